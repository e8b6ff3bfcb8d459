/* Some or all of a tally: counts by group, and within each group by bin, by exact size or by
 * duration. */
#ifndef IOHIST_SHARD_H
#define IOHIST_SHARD_H

#include "common/read/input.h"
#include "groups.h"
#include "pattern.h"
#include "rounded.h"

typedef enum { BY_NOTHING, BY_BIN, BY_SIZE, BY_DURATION } Bucketing;

/* What a table needs to have kept. */
typedef struct {
    Bucketing bucketing;
    uint32_t exact_max; /* past so many buckets in a group, values are rounded; 0 for never */
    bool has_patterns, follows_offsets;
    uint64_t spans_max; /* see Pattern */
    bool counts_all;    /* a call without a size is in `count` too, and has its time */
} TallyPlan;

typedef struct {
    uint64_t count, total_bytes;
    uint64_t timed_bytes, total_ns;
    uint64_t unsummed; /* calls whose bytes are not in total_bytes, which is then unknown */
    bool is_timed;
} Sums;

typedef struct {
    uint64_t value; /* a size or duration that fell in it */
    Sums sums;
    uint32_t group;
} Bucket;

typedef struct {
    Bucket all; /* while the group `is_lone` it is also its only bucket, as for most files */
    uint64_t errors, unknown;
    uint64_t max_ns, untimed; /* only BY_DURATION */
    Rounded *rounded; /* once it has too many buckets: later values; after shard_sort, all */
    Bucket *buckets;  /* after shard_sort */
    uint32_t bucket_count;
    bool is_lone;
    bool is_binned; /* for some calls, the value that buckets go by is known only in bulk */
} Group;

/* Of the groups that hold anything. */
typedef struct {
    size_t groups;
    uint64_t errors, unknown;
    bool is_timed, mixes_clocks;
} Overview;

enum { HUGE_BITS = 56 };

/* All after `keys` starts as zeros. */
typedef struct {
    const TallyPlan *plan;
    const Settings *settings;
    Binning binning;
    Groups *keys;
    bool has_buckets;
    bool is_huge; /* some sum has more than HUGE_BITS, so that others could make it pass 64 */
    VEC(Group) groups;
    VEC(uint32_t) rounded_groups;
    VEC(Pattern) patterns;
    VEC(Bucket) buckets;
    IntMap bucket_ids, large_values;
    Sequence sequence;
    Overview overview; /* after shard_sort */
} Shard;

void shard_add(Shard *shard, const Input *in, const Event *event);

/* Prepares an empty part. */
void shard_fork(Shard *part, const Shard *whole);
void shard_merge(Shard *whole, const Shard *part);

/* Orders each group's buckets by value. Nothing may be added afterwards. */
void shard_sort(Shard *shard);

/* Frees its keys too. */
void shard_free(Shard *shard);

static inline bool group_is_used(const Group *group)
{
    return group->all.sums.count || group->errors || group->unknown;
}

static inline bool group_has_values(const Group *group)
{
    return group->all.sums.count > group->untimed && !group->is_binned;
}

/* The value at the nearest rank, in a sorted group that has some. */
uint64_t group_percentile(const Group *group, unsigned percent);

#endif
