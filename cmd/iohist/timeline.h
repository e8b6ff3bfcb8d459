/* When each group moved its bytes. Intervals count from the first call, which may be read last. */
#ifndef IOHIST_TIMELINE_H
#define IOHIST_TIMELINE_H

#include "call_log.h"
#include "groups.h"
#include "pattern.h"
#include "trace.h"

typedef struct {
    _Atomic uint64_t count, bytes;
} Interval;

typedef struct {
    Period period;
    uint64_t total_bytes;
    uint64_t first_interval; /* these three after timeline_divide */
    size_t interval_count;
    Interval *intervals;
} Lane;

/* All but `keys.kinds` and `calls.spool` starts as zeros. */
typedef struct {
    Groups keys;
    VEC(Lane) lanes; /* by group */
    CallLog calls;
    uint64_t calls_without_start;
    __uint128_t total_ns;
    uint32_t tick_ns; /* of the coarsest clock */
    uint64_t first_ns, interval_ns;
    GroupOrder order;
} Timeline;

extern const Sink timeline_sink;

/* Fills the lanes' intervals and orders them; after an error, the order is empty. */
void timeline_divide(Timeline *timeline);

void timeline_free(Timeline *timeline);

#endif
