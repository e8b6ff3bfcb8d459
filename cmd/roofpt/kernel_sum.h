/* The launches of a kernel, added in whole numbers, so that any grouping of them gives the same. */
#ifndef ROOFPT_KERNEL_SUM_H
#define ROOFPT_KERNEL_SUM_H

#include "common/base/alloc.h"
#include "record.h"

/* A ceiling follows the clock, so a kernel's is the mean over the time of its launches. */
typedef struct {
    Quantity quantity;
    double lowest, highest;
    long double ns, possible; /* FLOPs or bytes in that time */
} MeanCeiling;

/* All zeros is empty. */
typedef struct {
    Record record;
    long double ps; /* its time */
    VEC(MeanCeiling) ceilings;
} KernelSum;

void kernel_sum_add(KernelSum *sum, const Record *launch);
void kernel_sum_merge(KernelSum *sum, const KernelSum *more);

/* Keeps its memory. */
static inline void kernel_sum_clear(KernelSum *sum)
{
    sum->record.profiler = NULL;
    sum->ps = sum->ceilings.count = 0;
}

/* Gives the record its time and, in this room, any ceilings. Frees the rest. */
void kernel_sum_finish(KernelSum *sum, Ceilings *room);

#endif
