/* The tables, and the lines of NERSC's parse-sde.sh. */
#ifndef ROOFPT_WRITE_H
#define ROOFPT_WRITE_H

#include "cmd/roofpt/study.h"
#include "common/schema/findings.h"

enum { ROWS_PER_PART = 5000 };

typedef struct {
    const Study *study;
    TableOut *out;
} Writer;

/* Empty unless one of the quantities is known and none is missing. */
static inline Cell amount_cell(const Record *work, Quantities quantities)
{
    Quantities known = work->known & quantities;
    if (!known || work->rates_only || work->missing & quantities)
        return NO_CELL;
    uint64_t sum = work->amounts[__builtin_ctzll(known)];
    bool is_one = !(known & (known - 1));
    return is_one || round_count(record_sum(work, known), &sum) ? cell_u64(sum) : NO_CELL;
}

void write_points(const Study *study, TableOut *out);
void write_roofs(const Study *study, TableOut *out);
void write_counters(const Study *study, TableOut *out);
void write_findings(const Study *study, Findings *findings);
void write_sde_totals(const Study *study);

#endif
