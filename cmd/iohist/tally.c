#include "tally.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "common/base/threads.h"

/* So many parts that are not huge cannot make a sum pass 64 bits. */
enum { WAITING_MAX = 1 << (63 - HUGE_BITS) };
enum { SHARD_BITS_MAX = 6, FEW_ENTRIES = 1024, WAITING_ENTRIES_PER_THREAD = 1 << 15 };

static size_t shard_count(const Tally *tally)
{
    return (size_t)1 << tally->keys.bits;
}

Tally tally_start(const Kinds *kinds, const TallyPlan *plan)
{
    const Settings *settings = kinds->settings;
    Tally tally = {plan, settings, settings->binning};
    while (tally.file_column < settings->by.count &&
           settings->by.items[tally.file_column].part != HAS_FILE)
        tally.file_column++;
    /* Offsets follow the event's own file, which -c may have taken for the size. */
    if (tally.file_column < settings->by.count && !(settings->column && plan->follows_offsets) &&
        threads_allowed() > 1)
        tally.keys.bits = MIN(highest_bit(threads_allowed()) + 1, (unsigned)SHARD_BITS_MAX);
    tally.keys.shards = ecalloc(shard_count(&tally), sizeof(Groups));
    tally.shards = ecalloc(shard_count(&tally), sizeof(Shard));
    for (size_t i = 0; i < shard_count(&tally); i++) {
        tally.keys.shards[i].kinds = kinds;
        tally.shards[i] = (Shard){plan, settings, tally.binning, &tally.keys.shards[i]};
    }
    return tally;
}

static size_t entry_count(const Tally *tally)
{
    size_t count = 0;
    for (size_t i = 0; i < shard_count(tally); i++)
        count += tally->shards[i].groups.count + tally->shards[i].buckets.count;
    return count;
}

/* Threads are worth starting only for many groups and buckets. */
static void each_shard(Tally *tally, size_t entries, WorkOn work)
{
    if (entries < FEW_ENTRIES)
        work(tally, 0, shard_count(tally));
    else
        work_in_parts(shard_count(tally), 1, work, NULL, tally);
}

static void free_shards(void *state, uint64_t first, uint64_t end)
{
    for (; first < end; first++)
        shard_free(&((Tally *)state)->shards[first]);
}

static void merge_shards(void *state, uint64_t first, uint64_t end)
{
    Tally *tally = state;
    for (; first < end; first++) {
        for (size_t i = 0; i < tally->waiting.count; i++) {
            shard_merge(&tally->shards[first], &tally->waiting.items[i].shards[first]);
            shard_free(&tally->waiting.items[i].shards[first]);
        }
    }
}

static void merge_waiting(Tally *tally)
{
    each_shard(tally, tally->waiting_entries, merge_shards);
    for (size_t i = 0; i < tally->waiting.count; i++) {
        free(tally->waiting.items[i].shards);
        free(tally->waiting.items[i].keys.shards);
    }
    tally->waiting.count = tally->waiting_entries = 0;
}

void tally_free(Tally *tally)
{
    if (!tally->shards)
        return;
    merge_waiting(tally);
    each_shard(tally, entry_count(tally), free_shards);
    free(tally->shards);
    free(tally->keys.shards);
    vec_free(&tally->waiting);
    vec_free(&tally->order);
}

static void set_binning(Tally *tally, Binning binning)
{
    tally->binning = binning;
    for (size_t i = 0; i < shard_count(tally); i++)
        tally->shards[i].binning = binning;
}

static bool has_buckets(Tally *tally)
{
    for (size_t i = 0; i < shard_count(tally) && !tally->has_buckets; i++)
        tally->has_buckets = tally->shards[i].has_buckets;
    return tally->has_buckets;
}

/* Whether calls that are known only by their bin can go in this table; says so if not. */
static bool accept_bin(Tally *tally, const Input *in, BinRange range)
{
    BinRange darshan = darshan_bin_range(darshan_bin_of(range.min_bytes));
    bool is_darshan = range.min_bytes == darshan.min_bytes && range.max_bytes == darshan.max_bytes;
    if (is_darshan && !tally->binning.is_chosen && !has_buckets(tally))
        set_binning(tally, (Binning){.parts = 0});
    if (bin_of(tally->binning, range.min_bytes) == bin_of(tally->binning, range.max_bytes))
        return true;
    say_error_at((Place){in->name, 0},
                 "the bin that starts at %ju bytes does not fit in one of these bins: %s",
                 (uintmax_t)range.min_bytes,
                 is_darshan ? "use --bins darshan" : "use the same --bins, or merge -s sizes");
    return false;
}

__attribute__((noinline)) static void deal_event(Tally *tally, const Input *in, const Event *event)
{
    if (tally->waiting.count)
        merge_waiting(tally);
    if ((event->form == SIZE_BINNED || event->form == SIZE_UNSUMMED) &&
        tally->plan->bucketing == BY_BIN &&
        !accept_bin(tally, in, (BinRange){event->bytes, event->batch->max_bytes}))
        return;
    Text file = tally->keys.bits ? by_value(event, tally->settings, tally->file_column) : TEXT("");
    size_t at = file.n ? shard_of_id(tally->keys, (uint32_t)XXH3_64bits(file.p, file.n)) : 0;
    shard_add(&tally->shards[at], in, event);
}

static void add_event(void *state, const Input *in, const Event *event)
{
    Tally *tally = state;
    if (tally->keys.bits || event->batch)
        deal_event(tally, in, event);
    else
        shard_add(tally->shards, in, event);
}

static void *fork_tally(void *state)
{
    const Tally *whole = state;
    Tally *part = ecalloc(1, sizeof *part);
    *part = tally_start(whole->keys.shards->kinds, whole->plan);
    set_binning(part, whole->binning);
    for (size_t i = 0; i < shard_count(whole); i++)
        shard_fork(&part->shards[i], &whole->shards[i]);
    return part;
}

static bool is_huge(const Tally *tally)
{
    for (size_t i = 0; i < shard_count(tally); i++)
        if (tally->shards[i].is_huge)
            return true;
    return false;
}

static bool merge_tally(void *whole_state, void *part_state)
{
    Tally *whole = whole_state, *part = part_state;
    merge_waiting(part);
    if (is_huge(whole) || is_huge(part))
        return false;
    if (has_buckets(part) && part->binning.parts != whole->binning.parts) {
        if (has_buckets(whole))
            return false;
        set_binning(whole, part->binning);
    }
    whole->has_buckets |= part->has_buckets;
    whole->waiting_entries += entry_count(part);
    vec_free(&part->waiting);
    *vec_push(&whole->waiting) = *part;
    part->shards = NULL;
    if (!whole->keys.bits || whole->waiting.count == WAITING_MAX - 1 ||
        whole->waiting_entries >= (size_t)threads_allowed() * WAITING_ENTRIES_PER_THREAD)
        merge_waiting(whole);
    return true;
}

static void free_tally(void *part)
{
    tally_free(part);
    free(part);
}

const Sink tally_sink = {add_event, {fork_tally, merge_tally, free_tally}};

static void sort_shards(void *state, uint64_t first, uint64_t end)
{
    for (; first < end; first++)
        shard_sort(&((Tally *)state)->shards[first]);
}

static void list_groups(void *state, uint64_t first, uint64_t end)
{
    Tally *tally = state;
    Keyed *to = tally->order.items;
    for (size_t i = 0; i < first; i++)
        to += tally->shards[i].overview.groups;
    for (; first < end; first++) {
        const Shard *shard = &tally->shards[first];
        for (uint64_t id = 0; id < shard->groups.count; id++) {
            const Sums *sums = &shard->groups.items[id].all.sums;
            if (group_is_used(&shard->groups.items[id]))
                *to++ = (Keyed){tally->plan->bucketing == BY_DURATION ? sums->total_ns
                                                                      : sums->total_bytes,
                                id << tally->keys.bits | first};
        }
    }
}

void tally_sort(Tally *tally)
{
    merge_waiting(tally);
    each_shard(tally, entry_count(tally), sort_shards);
    Overview *all = &tally->overview;
    for (size_t i = 0; i < shard_count(tally); i++) {
        const Overview *more = &tally->shards[i].overview;
        *all = (Overview){all->groups + more->groups, all->errors + more->errors,
                          all->unknown + more->unknown, all->is_timed | more->is_timed,
                          all->mixes_clocks | more->mixes_clocks};
    }
    vec_reserve(&tally->order, all->groups + 1);
    tally->order.count = all->groups;
    each_shard(tally, all->groups, list_groups);
    groups_sort(tally->keys, &tally->order, tally->plan->bucketing == BY_DURATION);
}
