/* What stands out in a report. tp2json(1) states each rule. */
#include "findings.h"

#include <inttypes.h>

#include "common/write/shorten.h"

/* Of the run's time. */
static const double imbalance_pct = 3, communication_pct = 20, output_pct = 10, untimed_pct = 20;

/* Less is the jitter of any machine. */
static const double least_s = 0.01, least_imbalance = 1.1;

enum { CAUSES_MAX = 3, NAME_COLUMNS = 70 };

/* In the names of AMReX's timers, and of most applications'. */
static const char *const communication_words[] = {
    "fillboundary", "parallelcopy", "redistribute", "communicate", "handshake", "barrier", "reduce",
    "bcast",        "mpi_",         "wait",         "halo",        "norm(",     "norm0",   "norm1",
    "norm2",        "norminf",      "::sum(",       "dot(",        NULL};
static const char *const output_words[] = {"vismf::",     "plotfile", "checkpoint",  "writetofile",
                                           "flushformat", "openpmd",  "writebinary", NULL};

typedef struct {
    Findings *findings;
    const Run *run;
    const Timer *timers;
    size_t count;
    double total_s;
    char *source;
    Arena names;
} Review;

static bool is_named(const Timer *timer, const char *const *words)
{
    for (; *words; words++)
        if (strcasestr(timer->name.p, *words))
            return true;
    return false;
}

static bool is_at_stake(const Review *review, double seconds, double pct)
{
    return seconds >= least_s && 100 * seconds >= pct * review->total_s;
}

/* The slowest rank waits for no one, so what the mean adds to the least may be waiting. */
static double slack_s(const Timer *timer)
{
    return timer->remainder ? NAN : timer->excl.seconds.avg - timer->excl.seconds.min;
}

static bool is_uneven(const Review *review, const Timer *timer)
{
    return is_at_stake(review, timer_imbalance_s(timer), imbalance_pct) &&
           timer_imbalance(timer) >= least_imbalance;
}

/* Where ranks wait for a timer, they lose what it gains, and more of the time is slack. */
static bool mirrors(const Timer *waiter, const Timer *cause)
{
    double ratio = slack_s(waiter) / timer_imbalance_s(cause);
    return ratio > 2.0 / 3 && ratio < 1.5 &&
           slack_s(waiter) / waiter->excl.seconds.max >
               slack_s(cause) / cause->excl.seconds.max + 0.05;
}

static bool waits(const Review *review, const Timer *timer)
{
    if (is_named(timer, communication_words))
        return true;
    if (!is_at_stake(review, slack_s(timer), imbalance_pct / 2))
        return false;
    for (const Timer *other = review->timers; other < review->timers + review->count; other++)
        if (is_uneven(review, other) && mirrors(timer, other) &&
            !is_named(other, communication_words) && !is_named(other, output_words))
            return true;
    return false;
}

static const char *name_of(Review *review, const Timer *timer)
{
    return shorten_name(timer->name, (Room){NAME_COLUMNS}, &review->names).p;
}

static Human human_s(double seconds)
{
    return human_ns(seconds * 1e9);
}

/* The timers of one kind: their time, and the longest. */
typedef struct {
    double seconds;
    const Timer *longest;
} Sum;

static void add_to(Sum *sum, const Timer *timer)
{
    sum->seconds += timer->excl.seconds.avg;
    if (!sum->longest || timer->excl.seconds.avg > sum->longest->excl.seconds.avg)
        sum->longest = timer;
}

typedef struct {
    VEC(const Timer *) causes;
    const Timer *waiter; /* with the most slack */
    Sum communication, output;
    double timed_s, slack_s;
} Kinds;

static int by_imbalance(const void *left, const void *right)
{
    const Timer *a = *(const Timer *const *)left, *b = *(const Timer *const *)right;
    int order = COMPARE(timer_imbalance_s(b), timer_imbalance_s(a));
    return order ? order : COMPARE(a, b);
}

static Kinds sort_timers(const Review *review)
{
    Kinds kinds = {0};
    for (const Timer *timer = review->timers; timer < review->timers + review->count; timer++) {
        kinds.timed_s += timer->excl.seconds.avg;
        if (timer->remainder)
            continue;
        if (is_named(timer, output_words)) {
            add_to(&kinds.output, timer);
        } else if (waits(review, timer)) {
            add_to(&kinds.communication, timer);
            kinds.slack_s += slack_s(timer);
            if (!kinds.waiter || slack_s(timer) > slack_s(kinds.waiter))
                kinds.waiter = timer;
        } else if (is_uneven(review, timer)) {
            *vec_push(&kinds.causes) = timer;
        }
    }
    vec_sort(&kinds.causes, by_imbalance);
    return kinds;
}

static void add_imbalance(Review *review, const Timer *cause, const Timer *waiter)
{
    const Spread *excl = &cause->excl.seconds;
    bool is_matched = waiter && slack_s(waiter) >= timer_imbalance_s(cause) / 2;
    findings_add(review->findings, text_of(review->source), "imbalance",
                 100 * timer_imbalance_s(cause) / review->total_s,
                 "Spread this work evenly: smaller boxes (amr.max_grid_size), or load balancing "
                 "by measured cost.",
                 "%s takes %s on the slowest rank and %s on average, which costs %s%s%s.",
                 name_of(review, cause), human_s(excl->max).s, human_s(excl->avg).s,
                 human_s(timer_imbalance_s(cause)).s,
                 is_matched ? "; the other ranks wait mostly in " : "",
                 is_matched ? name_of(review, waiter) : "");
}

/* What the uneven timers explain is theirs, so that the cause stands before the wait. */
static void find_waiting(Review *review, const Kinds *kinds)
{
    double explained_s = 0;
    for (size_t i = 0; i < kinds->causes.count; i++) {
        explained_s += timer_imbalance_s(kinds->causes.items[i]);
        if (i < CAUSES_MAX)
            add_imbalance(review, kinds->causes.items[i], kinds->waiter);
    }
    double seconds = kinds->communication.seconds - fmin(explained_s, kinds->slack_s);
    if (review->run->ranks == 1 || !is_at_stake(review, seconds, communication_pct))
        return;
    const Timer *longest = kinds->communication.longest;
    findings_add(
        review->findings, text_of(review->source), "communication", 100 * seconds / review->total_s,
        review->run->devices
            ? "Give each GPU more cells, and try amrex.use_gpu_aware_mpi=1. Kernels end "
              "in such timers too, unless tiny_profiler.device_synchronize_around_region=1."
            : "Give each rank more cells: fewer ranks, or larger boxes "
              "(amr.blocking_factor, amr.max_grid_size).",
        "Communication takes %s%s; the longest is %s, with %s.", human_s(seconds).s,
        explained_s > 0 ? " beyond the wait for uneven work" : "", name_of(review, longest),
        human_s(longest->excl.seconds.avg).s);
}

static void find_output(Review *review, const Sum *output)
{
    if (is_at_stake(review, output->seconds, output_pct))
        findings_add(review->findings, text_of(review->source), "output",
                     100 * output->seconds / review->total_s,
                     "Write less often or fewer fields, or in the background (amrex.async_out=1).",
                     "Plotfiles and checkpoints take %s; the longest is %s, with %s.",
                     human_s(output->seconds).s, name_of(review, output->longest),
                     human_s(output->longest->excl.seconds.avg).s);
}

static void find_untimed(Review *review, double untimed_s)
{
    if (is_at_stake(review, untimed_s, untimed_pct))
        findings_add(review->findings, text_of(review->source), "untimed",
                     100 * untimed_s / review->total_s,
                     "Put BL_PROFILE in main() and in the functions that it calls.",
                     "No timer covers %s of the run's %s.", human_s(untimed_s).s,
                     human_s(review->total_s).s);
}

static char *source_of_run(const Run *run)
{
    return run->number > 1 ? easprintf("%s, run %" PRIu64, run->place.name, run->number)
                           : text_dup(text_of(run->place.name));
}

void find_in_timers(Findings *findings, const Run *run, const Report *report,
                    const Section *section)
{
    Review review = {findings,
                     run,
                     report->timers.items + section->first,
                     section->count,
                     report->total.max,
                     source_of_run(run)};
    /* An excerpt has no total, but each percentage in it tells that. */
    if (isnan(review.total_s))
        review.total_s = 100 * review.timers->excl.seconds.max / review.timers->excl.max_percent;
    Kinds kinds = sort_timers(&review);
    find_waiting(&review, &kinds);
    find_output(&review, &kinds.output);
    /* The timers that are open at a flush show no time. */
    if (text_is(section->region, MAIN_REGION) && section->whole && report->ending != RUN_GOES_ON)
        find_untimed(&review, report->total.avg - kinds.timed_s);
    vec_free(&kinds.causes);
    arena_free(&review.names);
    free(review.source);
}

void find_in_run(Findings *findings, const Run *run)
{
    if (run->ending != RUN_GOES_ON)
        return;
    char *source = source_of_run(run);
    const char *advice = "Look at the end of its log, or wait for the job.";
    if (run->reports)
        findings_add(findings, text_of(source), "unfinished", NAN, advice,
                     "The run did not finish: its last report is of the first %s.",
                     human_s(run->total.max).s);
    else
        findings_add(findings, text_of(source), "unfinished", NAN, advice,
                     "The run did not finish, and left no report.");
    free(source);
}
