/* The groups of every table: a layer, an op, and a value for each column of --by. */
#ifndef IOHIST_GROUPS_H
#define IOHIST_GROUPS_H

#include "common/base/sort.h"
#include "record.h"

/* All but `kinds` starts as zeros. */
typedef struct {
    const Kinds *kinds;
    Map keys; /* the kind, then each value after its length; unused without --by */
    Buffer key;
} Groups;

/* The event's value for a column of --by that holds text. */
Text by_value(const Event *event, const Settings *settings, size_t column);

uint32_t group_by_columns(Groups *groups, const Event *event);

/* Ids are dense, though some may never be given out. */
static inline uint32_t group_of(Groups *groups, const Event *event)
{
    return groups->kinds->settings->by.count ? group_by_columns(groups, event) : event->kind->id;
}

/* The id here of a group that has that id among others. */
uint32_t group_in(Groups *groups, const Groups *others, uint32_t id);

/* The same for all of a part's, of which there are `count`; to be freed. */
uint32_t *groups_merge(Groups *whole, const Groups *part, size_t count);

/* The rest is for when all has been read. Ids then have a shard's number in their lowest bits. */
typedef struct {
    Groups *shards;
    unsigned bits;
} GroupShards;

static inline uint32_t shard_of_id(GroupShards groups, uint32_t id)
{
    return id & ((UINT32_C(1) << groups.bits) - 1);
}

/* Stores the value for each column of --by. */
const Kind *group_key(GroupShards groups, uint32_t id, Text *values);

static inline const Text *key_of_group(GroupShards groups, uint32_t id)
{
    return &groups.shards[shard_of_id(groups, id)].keys.keys.items[id >> groups.bits];
}

/*
 * For a pass over sorted groups, which lie all over memory: call it at each place, and it brings in
 * the keys that come soon. With a million files that makes iohist three times as fast.
 */
enum { GROUPS_AHEAD = 16 };
__attribute__((always_inline)) static inline void
fetch_keys_ahead(GroupShards groups, const Keyed *place, const Keyed *end)
{
    if (end - place <= GROUPS_AHEAD || groups.shards->kinds->settings->by.count == 0)
        return;
    Text nearer = *key_of_group(groups, (uint32_t)place[GROUPS_AHEAD / 2].value);
    __builtin_prefetch(key_of_group(groups, (uint32_t)place[GROUPS_AHEAD].value));
    __builtin_prefetch(nearer.p);
    __builtin_prefetch(nearer.p + nearer.n);
}

/* A group's weight as the key, and its id as the value. */
typedef VEC(Keyed) GroupOrder;

/*
 * By layer and op; then by number if --by starts with pid or rank, else the heaviest first; then by
 * their values, numbers first. With `by_weight`, the heaviest first of all. Only the ids, in the
 * low 32 bits, are kept.
 */
void groups_sort(GroupShards groups, GroupOrder *order, bool by_weight);

void groups_free(Groups *groups);

#endif
