#include "timeline.h"

#include <stdatomic.h>
#include <sys/param.h>

#include "common/base/format.h"
#include "common/base/number.h"

enum { USUAL_INTERVALS = 100, ROWS_MAX = 10000000, CROSSINGS_MAX = 1000000000 };
enum { BLOCKS_PER_PART = 32, GATHERED_BITS = 10 };

static void add_event(void *state, const Input *in, const Event *event)
{
    Timeline *timeline = state;
    Period period;
    if (event->form == SIZE_FAILED || event->form == SIZE_UNKNOWN || event->form == SIZE_TOTAL)
        return;
    if (event->batch || !period_of(event, &period) || period.last_ns == 0) {
        timeline->calls_without_start += event_count(event);
        return;
    }
    uint32_t id = group_of(&timeline->keys, event);
    Lane *lane = vec_at(&timeline->lanes, id);
    if (!add_u64(&lane->total_bytes, event->bytes)) {
        input_error(in, "a sum would pass 64 bits, so this record is left out");
        return;
    }
    period_add(&lane->period, period);
    timeline->total_ns += period_ns(period);
    timeline->tick_ns = MAX(timeline->tick_ns, event->clock.tick_ns);
    call_log_add(&timeline->calls,
                 (LoggedCall){period.first_ns, period_ns(period), event->bytes, id});
}

/* The least of 1, 2, 5, 10 and so on that is no less. */
static uint64_t round_interval(uint64_t least_ns)
{
    uint64_t unit = 1;
    while (5 * unit < least_ns)
        unit *= 10;
    return unit >= least_ns ? unit : 2 * unit >= least_ns ? 2 * unit : 5 * unit;
}

/* What a thread has yet to add to an interval, which others may add to as well. */
typedef struct {
    Interval *interval;
    uint64_t count, bytes;
} Gathered;

static void hand_in(Gathered *gathered)
{
    if (gathered->count)
        atomic_fetch_add_explicit(&gathered->interval->count, gathered->count,
                                  memory_order_relaxed);
    if (gathered->bytes)
        atomic_fetch_add_explicit(&gathered->interval->bytes, gathered->bytes,
                                  memory_order_relaxed);
}

static inline void gather(Gathered *all, Interval *interval, uint64_t count, uint64_t bytes)
{
    Gathered *own = &all[hash_integer((uintptr_t)interval) >> (32 - GATHERED_BITS)];
    if (own->interval != interval) {
        hand_in(own);
        *own = (Gathered){interval};
    }
    own->count += count;
    own->bytes += bytes;
}

/* A call counts where it starts, and moves its bytes evenly over its duration. */
static void spread_call(const Timeline *timeline, LoggedCall call, Gathered *gathered)
{
    const Lane *lane = &timeline->lanes.items[call.group];
    uint64_t interval_ns = timeline->interval_ns, start_ns = call.start_ns - timeline->first_ns;
    uint64_t moved = 0, count = 1;
    Interval *interval = &lane->intervals[start_ns / interval_ns - lane->first_interval];
    for (__uint128_t ns = interval_ns - start_ns % interval_ns; ns < call.dur_ns;
         ns += interval_ns) {
        uint64_t so_far = (uint64_t)(ns * call.bytes / call.dur_ns);
        gather(gathered, interval++, count, so_far - moved);
        moved = so_far;
        count = 0;
    }
    gather(gathered, interval, count, call.bytes - moved);
}

static void spread_blocks(void *state, uint64_t first, uint64_t end)
{
    const Timeline *timeline = state;
    Gathered gathered[1 << GATHERED_BITS] = {0};
    Buffer room = {0};
    LoggedCalls calls = {0};
    for (; first < end; first++) {
        call_log_read(&timeline->calls, first, &room, &calls);
        for (size_t i = 0; i < calls.count; i++)
            spread_call(timeline, calls.items[i], gathered);
    }
    for (size_t i = 0; i < LENGTH(gathered); i++)
        hand_in(&gathered[i]);
    vec_free(&room);
    vec_free(&calls);
}

/* False after an error. */
static bool choose_interval(Timeline *timeline)
{
    Period all = {0};
    for (size_t id = 0; id < timeline->lanes.count; id++) {
        if (timeline->lanes.items[id].period.mixes_clocks) {
            say_error("these traces each count time from their own start: use --by source, with "
                      "rank or host if a launcher's labels tell them apart");
            return false;
        }
        period_add(&all, timeline->lanes.items[id].period);
    }
    uint64_t chosen_ns = timeline->keys.kinds->settings->interval_ns;
    uint64_t least_ns = MAX((all.last_ns - all.first_ns) / USUAL_INTERVALS + 1, timeline->tick_ns);
    timeline->first_ns = all.first_ns;
    timeline->interval_ns = chosen_ns ? chosen_ns : round_interval(least_ns);
    if (timeline->interval_ns >= timeline->tick_ns)
        return true;
    say_error("this trace gives times only to %s: use an --interval of at least that",
              human_ns(timeline->tick_ns).s);
    return false;
}

/* False after an error. */
static bool measure_lanes(Timeline *timeline)
{
    uint64_t rows = 0;
    for (uint32_t id = 0; id < timeline->lanes.count && rows <= ROWS_MAX; id++) {
        Lane *lane = &timeline->lanes.items[id];
        if (lane->period.last_ns == 0)
            continue;
        lane->first_interval = (lane->period.first_ns - timeline->first_ns) / timeline->interval_ns;
        uint64_t last = (lane->period.last_ns - timeline->first_ns) / timeline->interval_ns;
        lane->interval_count = MIN(last - lane->first_interval, (uint64_t)ROWS_MAX) + 1;
        rows += lane->interval_count;
        *vec_push(&timeline->order) = (Keyed){lane->total_bytes, id};
    }
    if (rows <= ROWS_MAX && timeline->total_ns / timeline->interval_ns <= CROSSINGS_MAX)
        return true;
    say_error("intervals of %s pass the limit of %d rows, or of %d intervals within calls: give a "
              "longer --interval",
              human_ns((double)timeline->interval_ns).s, ROWS_MAX, CROSSINGS_MAX);
    timeline->order.count = 0;
    return false;
}

void timeline_divide(Timeline *timeline)
{
    uint64_t untimed = timeline->calls_without_start;
    if (untimed && timeline->lanes.count == 0)
        say_error("the input does not say when its calls started: use strace -tt -T, Darshan's DXT "
                  "or a column start_ns");
    else if (untimed)
        say_error("left out %ju calls whose start is unknown: give those apart, or choose the "
                  "others' layers with --layer",
                  (uintmax_t)untimed);
    if (!choose_interval(timeline) || !measure_lanes(timeline))
        return;
    for (size_t i = 0; i < timeline->order.count; i++) {
        Lane *lane = &timeline->lanes.items[timeline->order.items[i].value];
        lane->intervals = ecalloc(lane->interval_count, sizeof *lane->intervals);
    }
    call_log_seal(&timeline->calls);
    work_in_parts(timeline->calls.blocks.count, BLOCKS_PER_PART, spread_blocks, NULL, timeline);
    groups_sort((GroupShards){&timeline->keys}, &timeline->order, false);
    if (timeline->calls.has_failed)
        timeline->order.count = 0;
}

void timeline_free(Timeline *timeline)
{
    for (size_t id = 0; id < timeline->lanes.count; id++)
        free(timeline->lanes.items[id].intervals);
    vec_free(&timeline->lanes);
    groups_free(&timeline->keys);
    call_log_free(&timeline->calls);
    vec_free(&timeline->order);
}

static void *fork_timeline(void *whole)
{
    Timeline *part = ecalloc(1, sizeof *part);
    part->keys.kinds = ((const Timeline *)whole)->keys.kinds;
    part->calls.spool = ((const Timeline *)whole)->calls.spool;
    return part;
}

static bool merge_timeline(void *whole_state, void *part_state)
{
    Timeline *whole = whole_state, *part = part_state;
    uint32_t *ids = groups_merge(&whole->keys, &part->keys, part->lanes.count);
    call_log_seal(&part->calls);
    bool fits = !part->calls.has_failed;
    for (uint32_t id = 0; id < part->lanes.count; id++) {
        fits &= vec_at(&whole->lanes, ids[id])->total_bytes <=
                UINT64_MAX - part->lanes.items[id].total_bytes;
    }
    for (uint32_t id = 0; fits && id < part->lanes.count; id++) {
        Lane *lane = &whole->lanes.items[ids[id]];
        period_add(&lane->period, part->lanes.items[id].period);
        lane->total_bytes += part->lanes.items[id].total_bytes;
    }
    if (fits) {
        call_log_merge(&whole->calls, &part->calls, map_count(&part->keys.keys) ? ids : NULL,
                       part->lanes.count);
        whole->calls_without_start += part->calls_without_start;
        whole->total_ns += part->total_ns;
        whole->tick_ns = MAX(whole->tick_ns, part->tick_ns);
    }
    free(ids);
    return fits;
}

static void free_timeline(void *part)
{
    timeline_free(part);
    free(part);
}

const Sink timeline_sink = {add_event, {fork_timeline, merge_timeline, free_timeline}};
