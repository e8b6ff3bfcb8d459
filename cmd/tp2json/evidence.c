#include "evidence.h"

/* The same time may be printed with four digits and with five. */
static const double rounding = 0.999;

/* The timers of a report's main tables. */
static size_t main_timer_count(const Report *report)
{
    const Section *first = report->sections.items;
    return report->sections.count && text_is(first->region, MAIN_REGION) ? first->count : 0;
}

bool has_left_main(const Report *report)
{
    for (size_t i = 0; i < main_timer_count(report); i++) {
        const Timer *timer = &report->timers.items[i];
        if (text_is(timer->name, "main()") || text_is(timer->name, "main") ||
            text_ends(timer->name, "::main()"))
            return timer->n_calls > 0;
    }
    return false;
}

bool time_fell(double before_s, double after_s)
{
    return after_s < before_s * rounding;
}

/* Time is booked when a call ends, so if every rank's rose, the mean number of calls did too. */
static bool timer_continues(const Timer *was, const Timer *now)
{
    if (now->n_calls == was->n_calls && time_fell(now->excl.seconds.min, was->excl.seconds.min))
        return false;
    return now->n_calls >= was->n_calls && !time_fell(was->excl.seconds.max, now->excl.seconds.max);
}

/*
 * Whether a timer that the later report lacks could be in its remainder. One with 99 % of the
 * earlier report is main() or its like, which has a time only once its run is over.
 */
static bool fits_remainder(const Timer *was, double remainder_s)
{
    if (isinf(remainder_s))
        return true;
    bool ended_its_run = was->incl.max_percent >= 99;
    return !ended_its_run && !time_fell(was->excl.seconds.max, remainder_s);
}

bool timers_continue(const Report *before, const Report *after, TimerIndex *later)
{
    size_t count = main_timer_count(after);
    /* A report that lost rows may lack any timer. */
    double remainder_s = count && after->sections.items[0].whole ? 0 : INFINITY;
    for (size_t i = 0; i < count; i++) {
        const Timer *now = &after->timers.items[i];
        if (now->remainder)
            remainder_s += now->excl.seconds.max;
        else
            *vec_at(later, now->name_id) = now;
    }
    bool continues = true;
    for (size_t i = 0; i < main_timer_count(before); i++) {
        const Timer *was = &before->timers.items[i], *now = *vec_at(later, was->name_id);
        if (!was->remainder)
            continues &= now ? timer_continues(was, now) : fits_remainder(was, remainder_s);
    }
    for (size_t i = 0; i < count; i++)
        *vec_at(later, after->timers.items[i].name_id) = NULL;
    return continues;
}

/* Fewer may have been rounded by whoever pasted them. */
static bool has_four_digits(double seconds)
{
    double three = seconds / pow(10, floor(log10(seconds)) - 2);
    return fabs(three - round(three)) > 0.05;
}

/* How many timers have a mean that no set of so many times with their least and most can have. */
static size_t count_impossible_means(const Report *report, uint64_t ranks)
{
    size_t count = 0;
    for (size_t i = 0; i < main_timer_count(report); i++) {
        Spread s = report->timers.items[i].excl.seconds;
        double least_gap = (s.max - s.min) / (double)ranks - 2 * (1 - rounding) * s.max - 1e-4;
        count += (s.avg - s.min < least_gap || s.max - s.avg < least_gap) && has_four_digits(s.avg);
    }
    return count;
}

/* The means of a report that was edited or made up prove nothing. */
static bool adds_up(const Report *report)
{
    double timed = 0;
    for (size_t i = 0; i < main_timer_count(report); i++)
        timed += report->timers.items[i].excl.seconds.avg;
    return timed > 0.8 * report->total.avg && !time_fell(timed, report->total.avg / rounding);
}

bool refutes_ranks(const Report *report, uint64_t ranks)
{
    if (ranks == 1 &&
        (report->total.min < report->total.max || report->memory_ranks == SEVERAL_RANKS))
        return true;
    return ranks > 1 && (report->memory_ranks == ONE_RANK ||
                         (adds_up(report) && count_impossible_means(report, ranks) > 1));
}

bool shows_ranks(const Report *report, uint64_t ranks)
{
    size_t uneven = 0;
    for (size_t i = 0; i < main_timer_count(report); i++)
        uneven += timer_imbalance(&report->timers.items[i]) > 1.01;
    return ranks == 1 ? !uneven : ranks == 2 && uneven && !count_impossible_means(report, ranks);
}
