/* One run of perf stat, put together from its rows in any of perf's formats. */
#ifndef ROOFPT_PERF_RUN_H
#define ROOFPT_PERF_RUN_H

#include "common/base/units.h"
#include "readers.h"

typedef struct {
    double stamp_s;    /* the end of its interval, or NAN */
    Text where;        /* the CPU, core, socket or thread, if they are listed apart */
    long double value; /* NAN if not counted */
    Text unit, event;
    float counted_pct; /* or NAN */
} PerfRow;

/* A hybrid CPU's two kinds of core have different events. */
typedef enum { ANY_CORE, BIG_CORE, ATOM_CORE } CoreType;

typedef struct {
    uint32_t where, event; /* ids */
    Meaning meaning;
    CoreType core_type;
    bool is_covered; /* by another event, which counts the same or more */
    long double sum, in_interval;
    int64_t billionths; /* kept out of the sum until the end, which is then exact in any order */
    uint64_t interval;  /* the last in which it was listed, from 1 */
    float counted_pct;
} PerfEvent;

typedef struct {
    uint32_t event; /* its place in `events` */
    float counted_pct;
    long double count;
} PerfCount;

typedef struct PerfRun {
    Readers *readers;
    Input *in;
    Map spellings; /* of the events of all runs so far */
    VEC(PerfEvent) kinds;

    Buffer command;

    Map wheres, event_names;
    IntMap keys;
    VEC(PerfEvent) events;
    uint64_t intervals;
    size_t rows_in_interval, rows_in_first_interval;
    double stamp_s, whole_stamp_s;
    double summarised_s; /* the length of the intervals that its rows sum up, or 0 */
    bool damaged;
    bool headed; /* a heading and an elapsed time set its rows apart from another run's */

    /* A part's first interval may have begun in the part before, so it is kept for the merge. */
    bool is_part;
    double first_stamp_s;
    VEC(PerfCount) first_counts;
    VEC(uint32_t) places; /* of its events among the whole's */
} PerfRun;

static inline uint64_t bytes_in_unit(Text unit)
{
    return text_is(unit, "MiB") ? 1 << 20 : size_unit(unit);
}

static inline void add_known(long double *sum, long double more)
{
    if (!isnan(more))
        *sum = isnan(*sum) ? more : *sum + more;
}

/* An empty run. Its memory serves the next, since a log may hold thousands. */
PerfRun *perf_start(Readers *readers, Input *in);

/* Without headings, finishes the run first if the row must belong to another. */
void perf_add_row(PerfRun *run, const PerfRow *row);

/* Adds the run's points, unless it is damaged, and empties it. The elapsed time may be NAN. */
void perf_finish(PerfRun *run, double elapsed_s);

/* Reads the rows of -I, calling `read` with a run or a part of it. Finishes nothing. */
typedef void (*ReadPerfRows)(PerfRun *run);
void perf_in_parts(PerfRun *run, ReadPerfRows read, RecordStart starts);

void perf_free(PerfRun *run);

/* The steps of perf_add_row, for a merge: the event, which is added if new; the interval that ends
 * at a time; and the count in that. */
PerfEvent *perf_event(PerfRun *run, Text where_text, Text name_text);
void perf_go_to(PerfRun *run, double stamp_s);
void perf_add_count(PerfRun *run, PerfEvent *event, long double count, float counted_pct);

#endif
