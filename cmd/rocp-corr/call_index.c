#include "call_index.h"

#include <stdatomic.h>

#include "common/read/parts.h"

enum { FIRST_BUCKET_COUNT = 256, CALLS_PER_BUCKET = 2, NEIGHBOUR_BITS = 10 };
enum { FEW_CALLS = 16, CALLS_PER_PART = 32768 };

static uint64_t counter_of(const Run *run, const Record *record)
{
    const Traits *traits = traits_of(run, record);
    return (uint64_t)traits->process * COUNTERS_MAX + traits->counter;
}

/* Ids come nearly in order, so neighbours get neighbouring buckets, which are then in cache. */
static _Atomic uint32_t *bucket_of(const CallIndex *index, uint64_t counter, uint64_t id)
{
    uint64_t neighbourhood = hash_integer((id >> NEIGHBOUR_BITS) ^ counter << 40);
    return &index->buckets[(neighbourhood + id) & (index->bucket_count - 1)];
}

void index_clear(CallIndex *index)
{
    vec_free(&index->next);
    free(index->buckets);
    *index = (CallIndex){0};
}

/* The order within a bucket depends on the threads, so a search must not. */
static void link_new_calls(void *state, uint64_t first, uint64_t end)
{
    const Run *run = state;
    const CallIndex *index = &run->index;
    for (size_t at = index->next.count + first; at < index->next.count + end; at++) {
        const Record *call = &run->calls.items[at];
        if (!(call->state & UNLISTED))
            index->next.items[at] =
                atomic_exchange_explicit(bucket_of(index, counter_of(run, call), call->id),
                                         (uint32_t)at + 1, memory_order_relaxed);
    }
}

void index_update(Run *run)
{
    CallIndex *index = &run->index;
    size_t count = run->calls.count;
    if (count > index->bucket_count * CALLS_PER_BUCKET) {
        index->bucket_count = FIRST_BUCKET_COUNT;
        while (count > index->bucket_count)
            index->bucket_count *= 2;
        free(index->buckets);
        index->buckets = ecalloc(index->bucket_count, sizeof *index->buckets);
        index->next.count = 0;
    }
    vec_reserve(&index->next, count);
    size_t news = count - index->next.count;
    if (news <= FEW_CALLS)
        link_new_calls(run, 0, news);
    else
        work_in_parts(news, CALLS_PER_PART, link_new_calls, NULL, run);
    index->next.count = count;
}

uint32_t index_find(const Run *run, const Record *record)
{
    const CallIndex *index = &run->index;
    if (!index->buckets || record->id == UNKNOWN)
        return NOWHERE;
    uint64_t counter = counter_of(run, record);
    uint32_t latest = 0;
    for (uint32_t link = *bucket_of(index, counter, record->id); link;
         link = index->next.items[link - 1]) {
        const Record *call = &run->calls.items[link - 1];
        if (link > latest && call->id == record->id && counter_of(run, call) == counter)
            latest = link;
    }
    return latest ? latest - 1 : NOWHERE;
}

uint32_t index_find_next(const Run *run, const Record *op, uint32_t *last)
{
    enum { LOOK_AHEAD = 16 };
    const Record *calls = run->calls.items;
    size_t end = *last + LOOK_AHEAD < run->calls.count ? *last + LOOK_AHEAD : run->calls.count;
    for (uint32_t at = *last; at < end; at++)
        if (calls[at].id == op->id && !(calls[at].state & UNLISTED) &&
            counter_of(run, &calls[at]) == counter_of(run, op))
            return *last = at;
    uint32_t found = index_find(run, op);
    return found == NOWHERE ? NOWHERE : (*last = found);
}
