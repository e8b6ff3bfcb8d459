#include "shard.h"

#include <sys/param.h>

#include "common/base/number.h"

/* False if they do not fit in 64 bits. */
static inline bool sums_of(const Event *event, SizeForm form, const Batch *batch, Sums *sums)
{
    bool is_timed = event->known & HAS_DURATION, is_exact = form == SIZE_EXACT;
    *sums = (Sums){1, is_exact ? event->bytes : 0, 0, is_timed ? event->dur_ns : 0, 0, is_timed};
    if (is_timed)
        sums->timed_bytes = batch ? batch->timed_bytes : sums->total_bytes;
    if (!batch)
        return true;
    sums->count = form == SIZE_TOTAL ? 0 : batch->count;
    sums->unsummed = form == SIZE_UNSUMMED ? batch->count : 0;
    sums->total_bytes = form == SIZE_UNSUMMED ? 0 : batch->total_bytes;
    return !is_exact || multiply_u64(event->bytes, batch->count, &sums->total_bytes);
}

static inline bool is_huge(const Sums *sums)
{
    return (sums->count | sums->total_bytes | sums->timed_bytes | sums->total_ns) >> HUGE_BITS;
}

static bool sums_fit(const Sums *sums, const Sums *more)
{
    return more->count <= UINT64_MAX - sums->count &&
           more->total_bytes <= UINT64_MAX - sums->total_bytes &&
           more->timed_bytes <= UINT64_MAX - sums->timed_bytes &&
           more->total_ns <= UINT64_MAX - sums->total_ns;
}

static inline void sums_add(Sums *sums, const Sums *more)
{
    sums->count += more->count;
    sums->total_bytes += more->total_bytes;
    sums->timed_bytes += more->timed_bytes;
    sums->total_ns += more->total_ns;
    sums->unsummed += more->unsummed;
    sums->is_timed |= more->is_timed;
}

/* 32 bits that tell a group's buckets apart. */
static inline uint32_t bucket_key(Shard *shard, uint64_t value)
{
    const uint32_t large = UINT32_C(1) << 31;
    if (shard->plan->bucketing == BY_BIN)
        return bin_of(shard->binning, value);
    return value < large ? (uint32_t)value : large | intmap_intern(&shard->large_values, value);
}

static Rounded *start_rounding(Shard *shard, uint32_t id)
{
    Group *group = vec_at(&shard->groups, id);
    if (!group->rounded) {
        group->rounded = ecalloc(1, sizeof *group->rounded);
        *vec_push(&shard->rounded_groups) = id;
    }
    return group->rounded;
}

static uint32_t new_bucket(Shard *shard, uint64_t key, uint32_t id, uint64_t value)
{
    Group *group = &shard->groups.items[id];
    *vec_push(&shard->buckets) = (Bucket){.value = value, .group = id};
    group->bucket_count++;
    if (shard->plan->exact_max && group->bucket_count > shard->plan->exact_max)
        start_rounding(shard, id);
    return intmap_add(&shard->bucket_ids, key);
}

static inline void add_to_bucket(Shard *shard, uint32_t id, uint64_t value, const Sums *sums)
{
    if (shard->groups.items[id].rounded) {
        rounded_add(shard->groups.items[id].rounded, value, sums->count);
        return;
    }
    uint64_t key = (uint64_t)id << 32 | bucket_key(shard, value);
    uint32_t at = intmap_find(&shard->bucket_ids, key);
    if (at == MAP_NONE)
        at = new_bucket(shard, key, id, value);
    sums_add(&shard->buckets.items[at].sums, sums);
}

/* Adds to the group's own sums, which then no longer stand for a bucket. */
static inline void add_to_group(Shard *shard, uint32_t id, const Sums *sums)
{
    Group *group = &shard->groups.items[id];
    if (group->is_lone) {
        group->is_lone = false;
        group->bucket_count = 0;
        add_to_bucket(shard, id, group->all.value, &group->all.sums);
    }
    sums_add(&group->all.sums, sums);
    shard->is_huge |= is_huge(&group->all.sums);
}

static inline void add_to_both(Shard *shard, uint32_t id, uint64_t value, const Sums *sums)
{
    Group *group = &shard->groups.items[id];
    bool is_first = group->all.sums.count == 0 && !group->is_binned && !group->rounded;
    add_to_group(shard, id, sums);
    if (is_first) {
        group->all.value = value;
        group->bucket_count = 1;
        group->is_lone = true;
    } else {
        add_to_bucket(shard, id, value, sums);
    }
    shard->has_buckets = true;
}

static void add_step(void *shard, uint32_t id, Step step)
{
    Pattern *pattern = vec_at(&((Shard *)shard)->patterns, id);
    pattern->steps += step != STEP_FIRST;
    pattern->sequential_steps += step == STEP_SEQUENTIAL;
}

static void add_to_pattern(Shard *shard, uint32_t id, const Event *event)
{
    Pattern *pattern = vec_at(&shard->patterns, id);
    pattern_add(pattern, event, shard->settings, shard->plan->spans_max);
    if (event->form == SIZE_EXACT && (event->known & HAS_OFFSET) && shard->plan->follows_offsets &&
        !event->is_out_of_turn)
        add_step(shard, id, sequence_step(&shard->sequence, event, id));
}

/* False if a sum would pass 64 bits. */
static inline bool add_counted(Shard *shard, uint32_t id, const Event *event, SizeForm form,
                               const Batch *batch)
{
    Group *group = &shard->groups.items[id];
    Bucketing bucketing = shard->plan->bucketing;
    Sums sums;
    if (!sums_of(event, form, batch, &sums) ||
        ((shard->is_huge || is_huge(&sums)) && !sums_fit(&group->all.sums, &sums)))
        return false;
    if (bucketing == BY_DURATION) {
        group->is_binned |= sums.is_timed && sums.count != 1;
        group->max_ns = MAX(group->max_ns, sums.total_ns);
        group->untimed += sums.is_timed ? 0 : sums.count;
        if (sums.is_timed && sums.count == 1)
            add_to_both(shard, id, event->dur_ns, &sums);
        else
            add_to_group(shard, id, &sums);
    } else {
        group->is_binned |= form >= SIZE_BINNED;
        if (bucketing != BY_NOTHING && form != SIZE_TOTAL)
            add_to_both(shard, id, event->bytes, &sums);
        else
            add_to_group(shard, id, &sums);
    }
    if (form == SIZE_TOTAL)
        group->all.sums.unsummed -= event_count(event);
    if (shard->plan->has_patterns)
        add_to_pattern(shard, id, event);
    return true;
}

static inline void add_any(Shard *shard, const Input *in, const Event *event, SizeForm form,
                           const Batch *batch)
{
    uint32_t id = group_of(shard->keys, event);
    Group *group = vec_at(&shard->groups, id);
    bool fits = true;
    if (form == SIZE_TURN) {
        add_step(shard, id, sequence_step(&shard->sequence, event, id));
    } else if ((form == SIZE_FAILED || form == SIZE_UNKNOWN) && !shard->plan->counts_all) {
        uint64_t *calls = form == SIZE_FAILED ? &group->errors : &group->unknown;
        fits = add_u64(calls, event_count(event));
        shard->is_huge |= *calls >> HUGE_BITS;
    } else {
        fits = add_counted(shard, id, event, form, batch);
    }
    if (!fits)
        input_error(in, "a sum would pass 64 bits, so this record is left out");
}

/* Twice over, so that the copy for one call of a known size loses the tests for all other forms. */
__attribute__((flatten)) void shard_add(Shard *shard, const Input *in, const Event *event)
{
    if (event->form == SIZE_EXACT && !event->batch)
        add_any(shard, in, event, SIZE_EXACT, NULL);
    else
        add_any(shard, in, event, event->form, event->batch);
}

void shard_free(Shard *shard)
{
    for (size_t i = 0; i < shard->patterns.count; i++)
        overlap_free(&shard->patterns.items[i].overlap);
    for (size_t i = 0; i < shard->rounded_groups.count; i++) {
        Rounded *rounded = shard->groups.items[shard->rounded_groups.items[i]].rounded;
        rounded_free(rounded);
        free(rounded);
    }
    vec_free(&shard->rounded_groups);
    groups_free(shard->keys);
    vec_free(&shard->groups);
    vec_free(&shard->patterns);
    vec_free(&shard->buckets);
    intmap_free(&shard->bucket_ids);
    intmap_free(&shard->large_values);
    sequence_free(&shard->sequence);
}

void shard_fork(Shard *part, const Shard *whole)
{
    part->sequence.is_part = true;
    for (size_t i = 0; i < whole->rounded_groups.count; i++)
        start_rounding(part, group_in(part->keys, whole->keys, whole->rounded_groups.items[i]));
}

static void merge_group(Shard *whole, uint32_t id, const Shard *part, uint32_t part_id)
{
    const Group *more = &part->groups.items[part_id];
    Group *group = vec_at(&whole->groups, id);
    group->errors += more->errors;
    group->unknown += more->unknown;
    whole->is_huge |= (group->errors | group->unknown) >> HUGE_BITS;
    if (more->is_lone)
        add_to_both(whole, id, more->all.value, &more->all.sums);
    else
        add_to_group(whole, id, &more->all.sums);
    group->max_ns = MAX(group->max_ns, more->max_ns);
    group->untimed += more->untimed;
    group->is_binned |= more->is_binned;
    if (more->rounded)
        rounded_merge(start_rounding(whole, id), more->rounded);
}

void shard_merge(Shard *whole, const Shard *part)
{
    whole->has_buckets |= part->has_buckets;
    uint32_t *ids = groups_merge(whole->keys, part->keys, part->groups.count);
    for (uint32_t id = 0; id < part->groups.count; id++)
        if (group_is_used(&part->groups.items[id]))
            merge_group(whole, ids[id], part, id);
    for (uint32_t id = 0; id < part->patterns.count; id++)
        pattern_merge(vec_at(&whole->patterns, ids[id]), &part->patterns.items[id],
                      whole->plan->spans_max);
    for (size_t i = 0; i < part->buckets.count; i++) {
        const Bucket *bucket = &part->buckets.items[i];
        add_to_bucket(whole, ids[bucket->group], bucket->value, &bucket->sums);
    }
    sequence_merge(&whole->sequence, &part->sequence, ids, add_step, whole);
    free(ids);
}
