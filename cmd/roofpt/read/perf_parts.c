/* The intervals of one run of perf stat -I, in parts. */
#include "perf_run.h"

typedef struct {
    PerfRun *run;
    ReadPerfRows read;
    uint32_t assumed_names;

    /* A large node has thousands of events, so a part that has been merged serves again. */
    VEC(PerfRun *) spares;
} Share;

static void free_run(PerfRun *part)
{
    Readers *readers = part->readers;
    perf_free(part);
    readers_free(readers);
}

static void free_spares(Share *whole)
{
    while (whole->spares.count)
        free_run(whole->spares.items[--whole->spares.count]);
}

static void forget_counts(PerfRun *part)
{
    for (size_t i = 0; i < part->events.count; i++) {
        PerfEvent *event = &part->events.items[i];
        event->sum = event->in_interval = event->counted_pct = NAN;
        event->billionths = 0;
        event->interval = 0;
    }
    part->intervals = part->rows_in_interval = part->first_counts.count = 0;
}

/* It knows the whole's events by name, which tell a damaged row from a foreign line. */
static void *fork_share(void *state)
{
    Share *whole = state, *part = erealloc(NULL, 1, sizeof *part);
    const Map *names = &whole->run->event_names;
    *part = (Share){whole->spares.count ? whole->spares.items[--whole->spares.count]
                                        : perf_start(readers_fork(whole->run->readers), NULL),
                    whole->read, map_count(names)};
    part->run->is_part = true;
    for (uint32_t id = 0; id < map_count(names); id++)
        map_intern(&part->run->event_names, map_key(names, id));
    return part;
}

/* Finds the events that are new in the part among the whole's. */
static void place_events(PerfRun *whole, PerfRun *part)
{
    for (size_t i = part->places.count; i < part->events.count; i++) {
        const PerfEvent *event = &part->events.items[i];
        const PerfEvent *same = perf_event(whole, map_key(&part->wheres, event->where),
                                           map_key(&part->event_names, event->event));
        *vec_push(&part->places) = (uint32_t)(same - whole->events.items);
    }
}

/* The part's intervals after its first. */
static void add_intervals(PerfRun *whole, const PerfRun *part)
{
    perf_go_to(whole, part->stamp_s);
    for (size_t i = 0; i < part->events.count; i++) {
        const PerfEvent *more = &part->events.items[i];
        PerfEvent *event = &whole->events.items[part->places.items[i]];
        add_known(&event->sum, more->sum);
        event->billionths += more->billionths;
        event->in_interval = more->in_interval;
        event->interval = whole->intervals - 1 + more->interval;
        event->counted_pct = fminf(event->counted_pct, more->counted_pct);
    }
    whole->intervals += part->intervals - 1;
    whole->rows_in_interval = part->rows_in_interval;
    if (part->intervals > 1)
        whole->whole_stamp_s = part->whole_stamp_s;
}

static bool merge_share(void *whole_state, void *part_state)
{
    Share *share = whole_state, *later = part_state;
    PerfRun *whole = share->run, *part = later->run;
    if (part->damaged || map_count(&whole->event_names) != later->assumed_names)
        return false;
    if (!part->first_counts.count)
        return true;
    if (!whole->intervals || !(part->first_stamp_s >= whole->stamp_s))
        return false;
    place_events(whole, part);
    perf_go_to(whole, part->first_stamp_s);
    for (size_t i = 0; i < part->first_counts.count; i++) {
        const PerfCount *row = &part->first_counts.items[i];
        perf_add_count(whole, &whole->events.items[part->places.items[row->event]], row->count,
                       row->counted_pct);
    }
    if (part->intervals)
        add_intervals(whole, part);
    *vec_push(&share->spares) = part;
    later->run = NULL;
    return true;
}

static void free_share(void *state)
{
    Share *part = state;
    if (part->run)
        free_run(part->run);
    free(part);
}

static void read_share(Input *in, void *state)
{
    Share *share = state;
    share->run->in = in;
    if (share->run->is_part)
        forget_counts(share->run);
    else
        free_spares(share); /* the run that they know may now end */
    share->read(share->run);
}

void perf_in_parts(PerfRun *run, ReadPerfRows read, RecordStart starts)
{
    static const Parting parting = {fork_share, merge_share, free_share};
    Share whole = {run, read};
    read_in_parts(run->in, read_share, starts, &parting, &whole);
    free_spares(&whole);
    vec_free(&whole.spares);
}
