/*
 * All that a table counts. There may be millions of files, so with --by file they are dealt into
 * shards by their names, and threads merge and sort the shards at once.
 */
#ifndef IOHIST_TALLY_H
#define IOHIST_TALLY_H

#include "shard.h"
#include "trace.h"

typedef struct Tally Tally;

struct Tally {
    const TallyPlan *plan;
    const Settings *settings;
    Binning binning;
    bool has_buckets;
    GroupShards keys;
    Shard *shards;
    size_t file_column; /* of --by, if there are several shards */

    /* Parts that have been accepted, and wait to be merged together. */
    VEC(Tally) waiting;
    size_t waiting_entries;

    /* After tally_sort: the groups that hold anything, and what they have in all. */
    GroupOrder order;
    Overview overview;
};

extern const Sink tally_sink;

Tally tally_start(const Kinds *kinds, const TallyPlan *plan);
void tally_free(Tally *tally);

/* Orders the groups, and each one's buckets by value. Nothing may be added afterwards. */
void tally_sort(Tally *tally);

static inline Group *tally_group(const Tally *tally, uint32_t id)
{
    return &tally->shards[shard_of_id(tally->keys, id)].groups.items[id >> tally->keys.bits];
}

static inline Pattern *tally_pattern(const Tally *tally, uint32_t id)
{
    return &tally->shards[shard_of_id(tally->keys, id)].patterns.items[id >> tally->keys.bits];
}

#endif
