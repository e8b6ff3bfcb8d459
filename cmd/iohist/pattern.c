#include "pattern.h"

#include <sys/param.h>

bool period_of(const Event *event, Period *period)
{
    uint64_t start_ns = unsigned_time(event->start_ns);
    *period = (Period){start_ns, start_ns, event->clock.origin};
    return (event->known & HAS_START) &&
           !((event->known & HAS_DURATION) &&
             __builtin_add_overflow(start_ns, event->dur_ns, &period->last_ns));
}

void period_add(Period *period, Period more)
{
    if (period->last_ns == 0)
        *period = more;
    else if (more.last_ns)
        *period =
            (Period){MIN(period->first_ns, more.first_ns), MAX(period->last_ns, more.last_ns),
                     period->origin,
                     period->mixes_clocks | more.mixes_clocks | (period->origin != more.origin)};
}

static bool is_aligned(uint64_t bytes, uint64_t align_bytes)
{
    bool is_power_of_two = (align_bytes & (align_bytes - 1)) == 0;
    return (is_power_of_two ? bytes & (align_bytes - 1) : bytes % align_bytes) == 0;
}

static void add_sizes(Pattern *pattern, uint64_t count, uint64_t min_bytes, uint64_t max_bytes)
{
    if (count && (pattern->sized == 0 || min_bytes < pattern->min_bytes))
        pattern->min_bytes = min_bytes;
    pattern->max_bytes = MAX(pattern->max_bytes, max_bytes);
    pattern->sized += count;
}

void pattern_add(Pattern *pattern, const Event *event, const Settings *settings, uint64_t spans_max)
{
    Period period;
    bool has_start = period_of(event, &period), is_timed = event->known & HAS_DURATION;
    if (has_start)
        period_add(&pattern->period, period);
    if (event->form != SIZE_EXACT)
        return;
    Cost cost = {event_count(event), is_timed ? event->dur_ns : 0};
    bool is_small = event->bytes < settings->small_bytes;
    add_sizes(pattern, cost.count, event->bytes, event->bytes);
    cost_add(&pattern->small, cost_if(is_small, cost));
    pattern->size_aligned += cost.count * is_aligned(event->bytes, settings->align_bytes);
    if (event->known & HAS_OFFSET) {
        bool starts_aligned = is_aligned(event->offset, settings->align_bytes);
        pattern->with_offset++;
        pattern->offset_aligned += starts_aligned;
        pattern->end_offset = MAX(pattern->end_offset, event->offset + event->bytes);
        cost_add(&pattern->unaligned, cost_if(!(starts_aligned | is_small), cost));
    }
    if (has_start && is_timed && !event->clock.tick_ns) {
        pattern->span_bytes += event->bytes;
        if (++pattern->spans <= spans_max)
            overlap_add(&pattern->overlap, period.first_ns, period.last_ns);
        else if (pattern->overlap.spans.count)
            overlap_free(&pattern->overlap);
    }
}

void pattern_merge(Pattern *whole, Pattern *part, uint64_t spans_max)
{
    add_sizes(whole, part->sized, part->min_bytes, part->max_bytes);
    whole->size_aligned += part->size_aligned;
    cost_add(&whole->small, part->small);
    whole->with_offset += part->with_offset;
    whole->offset_aligned += part->offset_aligned;
    whole->end_offset = MAX(whole->end_offset, part->end_offset);
    cost_add(&whole->unaligned, part->unaligned);
    whole->steps += part->steps;
    whole->sequential_steps += part->sequential_steps;
    period_add(&whole->period, part->period);
    whole->spans += part->spans;
    whole->span_bytes += part->span_bytes;
    if (whole->spans <= spans_max)
        overlap_merge(&whole->overlap, &part->overlap);
    else
        overlap_free(&whole->overlap);
}

bool pattern_busy_ns(Pattern *pattern, uint64_t *busy_ns)
{
    bool is_known = pattern->overlap.spans.count && !pattern->period.mixes_clocks;
    *busy_ns = is_known ? overlap_busy_ns(&pattern->overlap) : 0;
    return is_known;
}
