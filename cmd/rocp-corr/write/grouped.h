/* What the tables that have a row for each group share: summary, idle, ranges and calls. */
#ifndef GROUPED_H
#define GROUPED_H

#include "common/compare/statistics.h"
#include "groups.h"
#include "tables.h"

typedef struct {
    uint32_t id, kind;
    Text name;
    void *totals;
} Group;

typedef struct {
    TotalsType type;
    Needs needs;
    unsigned splits; /* a bit for each By that it takes */
    void (*count)(Groups *groups, Rows *rows, const Window *window);

    /* Rows are ordered by `compare`, if there is one, then by falling weight, kind and name. */
    int (*compare)(const Group *a, const Group *b);
    uint64_t (*weight_ns)(const Group *group);
    void (*fill)(Cell *cells, const Group *group, double all_ns);
} GroupedTable;

Sink *grouped_open(const GroupedTable *table, const Request *request);

/* Reports a total that passed 64 bits. */
uint64_t total_of(Sum sum);

/* Durations, for their median. */
static inline void durations_add(Numbers *durations, uint64_t ns)
{
    if (ns != UNKNOWN)
        *vec_push(durations) = (double)ns;
}

void durations_merge(Numbers *durations, const Numbers *more);

/* Reorders them. */
Cell cell_of_median(Numbers *durations);

#endif
