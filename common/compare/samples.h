/* What one key measured in each run, and what repeats say together. */
#ifndef COMMON_SAMPLES_H
#define COMMON_SAMPLES_H

#include "common/compare/runs.h"
#include "common/compare/statistics.h"
#include "common/read/parts.h"

typedef struct {
    const Run *run;
    Cell value;
    bool is_folded; /* into its run's remainder, so that it lies between 0 and `value` */
} Sample;

/* One of these serves for many keys in turn. All zeros is empty. */
typedef struct {
    VEC(Sample) list; /* by x */
    Unit unit;
    Text symbol;
    Numbers scratch;
} Samples;

/* Of the runs with an x from `from` up to `end`. */
void samples_of(const Runs *runs, uint32_t key, size_t measure, uint32_t from, uint32_t end,
                Samples *samples);
bool is_listed_between(const Runs *runs, uint32_t key, uint32_t from, uint32_t end);
void samples_free(Samples *samples);

typedef struct {
    const Sample *first;
    size_t count;
} Repeats;

static inline Repeats all_repeats(const Samples *samples)
{
    return (Repeats){samples->list.items, samples->list.count};
}

/* Removes and returns those with an x under `end`. */
Repeats repeats_before(Repeats *rest, uint32_t end);

typedef struct {
    Cell median;        /* empty if there is none, or folded values leave it open */
    double least, most; /* what it lies between; NAN if there is none */
    double spread_pct;  /* of the values that are known */
    uint32_t runs;      /* that have a value or a bound */
    uint32_t rows;      /* that list the key, even with an empty cell */
    bool has_gaps;      /* one of those cells is empty */
    bool folded;        /* some run may have it in its remainder */
} Estimate;

static inline bool is_bounded(const Estimate *estimate)
{
    return estimate->least < estimate->most;
}

/* An initialiser, which is built in place: copying one just after it was filled stalls the CPU. */
#define ESTIMATE_OF_ONE(cell)                                                            \
    {                                                                                    \
        *(cell), cell_value(cell), cell_value(cell), NAN, (cell)->type != CELL_EMPTY, 1, \
            (cell)->type == CELL_EMPTY, false                                            \
    }

Estimate estimate_of(Repeats repeats, Samples *samples);

/* For the ids in Rows.values. 0 is the header's unit. */
Unit unit_of_id(const Runs *runs, size_t measure, uint32_t id, Text *symbol);

#endif
