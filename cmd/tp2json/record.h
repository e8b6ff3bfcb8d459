/* What a log holds: runs, each with a banner and reports. Times are seconds, NAN if unknown. */
#ifndef TP2JSON_RECORD_H
#define TP2JSON_RECORD_H

#include <math.h>

#include "common/base/alloc.h"
#include "common/base/message.h"

#define MAIN_REGION "main"

/* Over the ranks. */
typedef struct {
    double min, avg, max;
} Spread;

#define NO_SPREAD ((Spread){NAN, NAN, NAN})

typedef struct {
    Spread seconds;
    double max_percent;
} Times;

#define NO_TIMES ((Times){NO_SPREAD, NAN})

/* A name's rows of the exclusive and the inclusive table, joined. */
typedef struct {
    Text name;
    uint32_t name_id;
    bool remainder; /* the sum of the timers that AMReX found too small to print */
    uint64_t n_calls;
    Times excl, incl;
} Timer;

/* A pair of timer tables: for the whole run, or for the time spent in one region. */
typedef struct {
    Text region;
    size_t first, count; /* in Report.timers */
    bool whole;          /* no row is missing */
} Section;

typedef enum {
    MEMORY_N_ALLOC,
    MEMORY_N_FREE,
    MEMORY_AVG_AVG, /* the average over time; its average over the ranks */
    MEMORY_MAX_MAX, /* the peak over time; the largest rank's */
    MEMORY_AVG_MIN,
    MEMORY_AVG_MAX,
    MEMORY_MAX_MIN,
    MEMORY_MAX_AVG,
    MEMORY_CURRENT,
    MEMORY_FIELDS
} MemoryField;

typedef struct {
    Text arena, name;
    unsigned known; /* a bit for each MemoryField */
    uint64_t values[MEMORY_FIELDS];
} MemoryRow;

/* What is known of the run after a report. One that died did not end with that report either. */
typedef enum { RUN_MAY_END, RUN_ENDS, RUN_GOES_ON } Ending;

typedef struct {
    uint64_t number; /* in its run, from 1; 0 for the memory tables of an abort message */
    Place place;
    Spread total;
    Ending ending;
    enum { RANKS_UNSAID, ONE_RANK, SEVERAL_RANKS } memory_ranks; /* by its memory tables' labels */
    VEC(Section) sections;
    VEC(Timer) timers;
    VEC(MemoryRow) memory;
} Report;

/* The lines that AMReX prints around a run. */
typedef enum {
    BANNER_OPENING = 1,
    BANNER_RANKS = 2,
    BANNER_THREADS = 4,
    BANNER_DEVICES = 8,
    BANNER_INITIALIZED = 16,
    BANNER_FINALIZED = 32,
} BannerKind;

typedef struct {
    BannerKind kind;
    uint64_t count; /* of ranks, threads or devices */
    Text version;
} BannerLine;

/* Counts that are unknown are 0. */
typedef struct {
    Place place;     /* its name is the `source` column */
    uint64_t number; /* in its source, from 1 */
    unsigned banner; /* the BannerKinds seen */
    Text version;
    uint64_t ranks, threads, devices, reports;
    Spread total; /* of the last report */
    Ending ending;
} Run;

/* Which parts of a log the user asked for. */
typedef struct {
    bool timers, memory;
    bool all_reports, all_regions;
    const char *region;
    uint64_t ranks; /* for runs that do not tell */
} Selection;

static inline bool region_is_selected(const Selection *selection, Text region)
{
    return selection->timers && (selection->all_regions || text_is(region, selection->region));
}

/* The remainder's maximum is a sum of different ranks' maxima, so it says nothing of balance. */
static inline double timer_imbalance(const Timer *timer)
{
    const Spread *excl = &timer->excl.seconds;
    return timer->remainder || !(excl->avg > 0) ? NAN : excl->max / excl->avg;
}

static inline double timer_imbalance_s(const Timer *timer)
{
    return timer->remainder ? NAN : timer->excl.seconds.max - timer->excl.seconds.avg;
}

#endif
