/* Each group's buckets in the order in which they are written. */
#include "shard.h"

/* Groups that are rounded give up the buckets that they had before. */
static void round_buckets(Shard *shard)
{
    size_t kept = 0;
    for (size_t i = 0; i < shard->buckets.count; i++) {
        const Bucket *bucket = &shard->buckets.items[i];
        Group *group = &shard->groups.items[bucket->group];
        if (group->rounded) {
            rounded_add(group->rounded, bucket->value, bucket->sums.count);
            group->bucket_count = 0;
        } else {
            shard->buckets.items[kept++] = *bucket;
        }
    }
    shard->buckets.count = kept;
}

/* Moves each group's buckets together and into the order of their values, in place. */
static void gather_buckets(Shard *shard)
{
    Group *groups = shard->groups.items;
    Bucket *buckets = shard->buckets.items;
    uint32_t end = 0;
    for (size_t id = 0; id < shard->groups.count; id++) {
        end += groups[id].is_lone ? 0 : groups[id].bucket_count;
        groups[id].buckets = buckets + end;
    }
    Keyed *by_value = erealloc(NULL, end, sizeof *by_value);
    for (uint32_t at = 0; at < end; at++)
        by_value[at] = (Keyed){buckets[at].value, (uint64_t)buckets[at].group << 32 | at};
    sort_keyed(by_value, end);
    uint32_t *places = ecalloc(end, sizeof *places);
    for (uint32_t i = end; i--;)
        places[(uint32_t)by_value[i].value] =
            (uint32_t)(--groups[by_value[i].value >> 32].buckets - buckets);
    free(by_value);
    for (uint32_t at = 0; at < end; at++) {
        for (uint32_t place; (place = places[at]) != at;) {
            Bucket displaced = buckets[place];
            buckets[place] = buckets[at];
            buckets[at] = displaced;
            places[at] = places[place];
            places[place] = place;
        }
    }
    free(places);
}

static void add_to_overview(Overview *overview, const Group *group, const Pattern *pattern)
{
    overview->groups += group_is_used(group);
    overview->errors += group->errors;
    overview->unknown += group->unknown;
    overview->is_timed |= group->all.sums.is_timed;
    overview->mixes_clocks |= pattern && pattern->period.mixes_clocks && pattern->spans;
}

void shard_sort(Shard *shard)
{
    bool has_patterns = shard->plan->has_patterns;
    intmap_free(&shard->bucket_ids);
    if (shard->rounded_groups.count)
        round_buckets(shard);
    if (shard->buckets.count)
        gather_buckets(shard);
    if (has_patterns && shard->groups.count)
        (void)vec_at(&shard->patterns, shard->groups.count - 1);
    for (size_t id = 0; id < shard->groups.count; id++) {
        Group *group = &shard->groups.items[id];
        if (group->is_lone || !group->bucket_count)
            group->buckets = &group->all;
        add_to_overview(&shard->overview, group, has_patterns ? &shard->patterns.items[id] : NULL);
    }
}

uint64_t group_percentile(const Group *group, unsigned percent)
{
    uint64_t count = group->all.sums.count - group->untimed;
    uint64_t rank = (uint64_t)(((__uint128_t)count * percent + 99) / 100);
    if (group->rounded)
        return rounded_at_rank(group->rounded, rank);
    const Bucket *bucket = group->buckets;
    for (; rank > bucket->sums.count; bucket++)
        rank -= bucket->sums.count;
    return bucket->value;
}
