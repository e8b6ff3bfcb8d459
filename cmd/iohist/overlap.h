/* The time during which at least one of many things was going on. All zeros is an empty one. */
#ifndef IOHIST_OVERLAP_H
#define IOHIST_OVERLAP_H

#include "common/base/sort.h"

typedef struct Stretch Stretch;

typedef struct {
    VEC(Keyed) spans; /* each one's key is its start, and its value its end */
    size_t merged;    /* how many at the front are in order and apart */
    Stretch *earlier; /* than those; if there are any, so are there spans */
} Overlap;

/* A signed time, moved so that it keeps its order and its distances when unsigned. */
static inline uint64_t unsigned_time(int64_t time_ns)
{
    return (uint64_t)time_ns ^ UINT64_C(1) << 63;
}

void overlap_add(Overlap *overlap, uint64_t start_ns, uint64_t end_ns);

/* Empties `more`. */
void overlap_merge(Overlap *overlap, Overlap *more);
uint64_t overlap_busy_ns(Overlap *overlap);
void overlap_free(Overlap *overlap);

#endif
