#include "timeline.h"

#include <sys/param.h>

#include "common/base/format.h"
#include "common/base/number.h"

enum { USUAL_INTERVALS = 100, ROWS_MAX = 10000000, CROSSINGS_MAX = 1000000000 };

typedef struct {
    uint64_t start_ns, end_ns, bytes, group;
} Call;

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
    Call *call = spool_push(&timeline->calls, sizeof *call);
    *call = (Call){period.first_ns, period.last_ns, event->bytes, id};
}

/* The least of 1, 2, 5, 10 and so on that is no less. */
static uint64_t round_interval(uint64_t least_ns)
{
    uint64_t unit = 1;
    while (5 * unit < least_ns)
        unit *= 10;
    return unit >= least_ns ? unit : 2 * unit >= least_ns ? 2 * unit : 5 * unit;
}

/* A call counts where it starts, and moves its bytes evenly over its duration. */
static void spread_calls(Text records, void *context)
{
    const Timeline *timeline = context;
    uint64_t interval_ns = timeline->interval_ns;
    const Call *calls = (const void *)records.p;
    for (size_t i = 0; i < records.n / sizeof *calls; i++) {
        const Lane *lane = &timeline->lanes.items[calls[i].group];
        uint64_t start_ns = calls[i].start_ns - timeline->first_ns, moved = 0;
        uint64_t dur_ns = calls[i].end_ns - calls[i].start_ns;
        Interval *interval = &lane->intervals[start_ns / interval_ns - lane->first_interval];
        interval->count++;
        for (__uint128_t ns = interval_ns - start_ns % interval_ns; ns < dur_ns;
             ns += interval_ns) {
            uint64_t so_far = (uint64_t)(ns * calls[i].bytes / dur_ns);
            interval++->bytes += so_far - moved;
            moved = so_far;
        }
        interval->bytes += calls[i].bytes - moved;
    }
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
    spool_each(&timeline->calls, spread_calls, timeline);
    groups_sort(&timeline->keys, &timeline->order, false);
    if (timeline->calls.has_failed)
        timeline->order.count = 0;
}

void timeline_free(Timeline *timeline)
{
    for (size_t id = 0; id < timeline->lanes.count; id++)
        free(timeline->lanes.items[id].intervals);
    vec_free(&timeline->lanes);
    groups_free(&timeline->keys);
    spool_free(&timeline->calls);
    vec_free(&timeline->order);
}

static void *fork_timeline(void *whole)
{
    Timeline *part = ecalloc(1, sizeof *part);
    part->keys.kinds = ((const Timeline *)whole)->keys.kinds;
    return part;
}

typedef struct {
    Spool *to;
    uint32_t *ids;
} Move;

static void move_calls(Text records, void *context)
{
    const Move *move = context;
    const Call *calls = (const void *)records.p;
    Call *moved = records.n ? spool_push(move->to, records.n) : NULL;
    for (size_t i = 0; i < records.n / sizeof *calls; i++) {
        moved[i] = calls[i];
        moved[i].group = move->ids[calls[i].group];
    }
}

static bool merge_timeline(void *whole_state, void *part_state)
{
    Timeline *whole = whole_state, *part = part_state;
    Move move = {&whole->calls, groups_merge(&whole->keys, &part->keys, part->lanes.count)};
    bool fits = !part->calls.has_failed;
    for (uint32_t id = 0; id < part->lanes.count; id++) {
        fits &= vec_at(&whole->lanes, move.ids[id])->total_bytes <=
                UINT64_MAX - part->lanes.items[id].total_bytes;
    }
    for (uint32_t id = 0; fits && id < part->lanes.count; id++) {
        Lane *lane = &whole->lanes.items[move.ids[id]];
        period_add(&lane->period, part->lanes.items[id].period);
        lane->total_bytes += part->lanes.items[id].total_bytes;
    }
    if (fits) {
        spool_each(&part->calls, move_calls, &move);
        whole->calls_without_start += part->calls_without_start;
        whole->total_ns += part->total_ns;
        whole->tick_ns = MAX(whole->tick_ns, part->tick_ns);
    }
    free(move.ids);
    return fits;
}

static void free_timeline(void *part)
{
    timeline_free(part);
    free(part);
}

const Sink timeline_sink = {add_event, {fork_timeline, merge_timeline, free_timeline}};
