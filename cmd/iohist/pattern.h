/* What a group's calls were like, beyond their sums: how large, where and when. */
#ifndef IOHIST_PATTERN_H
#define IOHIST_PATTERN_H

#include "overlap.h"
#include "sequence.h"

typedef struct {
    uint64_t count, ns;
} Cost;

static inline void cost_add(Cost *cost, Cost more)
{
    cost->count += more.count;
    cost->ns += more.ns;
}

/* Without a branch, since sizes come in no order. */
static inline Cost cost_if(bool applies, Cost cost)
{
    return (Cost){applies * cost.count, applies * cost.ns};
}

/* From the first start to the last end, as unsigned_time gives them. All zeros is empty. */
typedef struct {
    uint64_t first_ns, last_ns;
    uint32_t origin;
    bool mixes_clocks;
} Period;

/* All zeros is an empty one. */
typedef struct {
    uint64_t sized, min_bytes, max_bytes, size_aligned;
    Cost small;

    uint64_t with_offset, offset_aligned, end_offset;
    Cost unaligned; /* calls that are not small, at an offset that is not aligned */
    uint64_t steps, sequential_steps;

    Period period;
    uint64_t spans, span_bytes; /* of the calls with a duration and a fine start */
    Overlap overlap;            /* of those, unless they are more than `spans_max` */
} Pattern;

void pattern_add(Pattern *pattern, const Event *event, const Settings *settings,
                 uint64_t spans_max);
void pattern_merge(Pattern *whole, Pattern *part, uint64_t spans_max);

/* The time during which any call was in flight. False if that is unknown. */
bool pattern_busy_ns(Pattern *pattern, uint64_t *busy_ns);

/* False if the event has no start. */
bool period_of(const Event *event, Period *period);
void period_add(Period *period, Period more);

/* 0 if it is unknown. */
static inline uint64_t period_ns(Period period)
{
    return period.mixes_clocks ? 0 : period.last_ns - period.first_ns;
}

#endif
