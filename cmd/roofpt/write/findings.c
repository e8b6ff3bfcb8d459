/* The `findings` table. Each run is judged at the level where it comes closest to its roof. */
#include "cmd/roofpt/verdict.h"
#include "common/base/format.h"
#include "common/write/shorten.h"
#include "write.h"

#define STAKE_MIN_PCT 5
#define FAR_UNDER_PCT 50
#define SHORT_LAUNCH_S 10e-6
#define SLOW_FP64_RATIO 8
#define ABOVE_PCT 140 /* STREAM leaves out write-allocates, which add up to a third */

enum { NAME_BYTES = 60 };

typedef enum { UNDER, SHORT, SLOW_FP64, ABOVE, NO_CEILINGS, NO_COUNTS, RULES } Rule;

typedef struct {
    Verdict verdict;
    Quantity level;
    double seconds;
    uint64_t launches;
    const Profiler *profiler;
} Judged;

/* The runs of one name and source on which a rule fires, told by the one with most at stake. */
typedef struct {
    Rule rule;
    uint32_t source, name;
    double stake_s, most_s;
    Judged worst;
} Case;

typedef struct {
    const Study *study;
    Judged closest; /* of the present run's levels so far */
    bool is_open, has_verdict;
    double *seconds_of_source;
    Map keys;
    VEC(Case) cases;
} Finder;

static void add_case(Finder *finder, const Record *work, Rule rule, double stake_s)
{
    uint32_t key[] = {rule, work->source, work->name};
    if (rule >= NO_CEILINGS)
        key[1] = key[2] = 0;
    uint32_t id = map_intern(&finder->keys, (Text){(const char *)key, sizeof key});
    if (id == finder->cases.count)
        *vec_push(&finder->cases) = (Case){rule, work->source, work->name, 0, -1};
    Case *found = &finder->cases.items[id];
    found->stake_s += stake_s;
    if (stake_s > found->most_s) {
        found->most_s = stake_s;
        found->worst = finder->closest;
    }
}

static void apply_rules(Finder *finder, const Record *work)
{
    const Judged *run = &finder->closest;
    const Verdict *verdict = &run->verdict;
    bool is_judged = !isnan(verdict->roof_pct) && verdict->bound;
    finder->has_verdict |= is_judged;
    finder->seconds_of_source[work->source] += run->seconds;
    if (!is_judged) {
        bool has_counts = !isnan(verdict->gflop_per_s + verdict->gb_per_s) && isnan(verdict->ridge);
        add_case(finder, work, has_counts ? NO_CEILINGS : NO_COUNTS, 0);
        return;
    }
    double fp32_peak = roofs_find(&finder->study->roofs, work, FLOPS_FP32).value;
    if (verdict->precision == FLOPS_FP64 && verdict->peak_pct >= FAR_UNDER_PCT &&
        fp32_peak >= SLOW_FP64_RATIO * verdict->peak.value)
        add_case(finder, work, SLOW_FP64, run->seconds * fmin(verdict->peak_pct / 100, 1));
    if (verdict->roof_pct > ABOVE_PCT)
        add_case(finder, work, ABOVE, run->seconds);
    bool is_short = run->seconds < (double)run->launches * SHORT_LAUNCH_S;
    if (verdict->roof_pct < FAR_UNDER_PCT)
        add_case(finder, work, is_short ? SHORT : UNDER,
                 run->seconds * (1 - verdict->roof_pct / 100));
}

static double closeness(const Verdict *verdict)
{
    return verdict->bound && !isnan(verdict->roof_pct) ? verdict->roof_pct : -1;
}

static void take_point(const Point *point, Notes *notes, void *context)
{
    Finder *finder = context;
    const Record *work = &point->work;
    Verdict verdict = judge(finder->study, point);
    if (!finder->is_open || closeness(&verdict) >= closeness(&finder->closest.verdict))
        finder->closest =
            (Judged){verdict, point->level, fmax(work->seconds, 0), work->launches, work->profiler};
    finder->is_open = !point->is_outermost;
    if (point->is_outermost)
        apply_rules(finder, work);
}

static const char *advice_under(const Judged *run, bool is_memory_bound)
{
    if (run->launches)
        return is_memory_bound
                   ? "It waits for memory without using the bandwidth: check that accesses are "
                     "coalesced, and that the grid and occupancy keep enough of them in flight."
                   : "Check occupancy, divergence and stalls on dependent instructions, and that "
                     "multiplies and adds are fused.";
    return is_memory_bound
               ? "It waits for memory without using the bandwidth: check for strided or indirect "
                 "access, and that every core works on pages of its own NUMA node."
               : "Check that the hot loops are vectorised, with FMA, and that every core is busy.";
}

static void write_under(Findings *findings, Text source, Text name, const Case *found, double share)
{
    const Judged *run = &found->worst;
    const Verdict *verdict = &run->verdict;
    bool by_memory = strcmp(verdict->bound, "memory") == 0;
    Text roof = quantity_name(by_memory ? run->level : verdict->precision);
    if (found->rule == SHORT)
        findings_add(findings, source, "launch", share,
                     "Fuse it with its neighbours, or give each launch more work.",
                     "%s reached %.0f %% of its roof, in launches of only %s each.", name.p,
                     verdict->roof_pct, human_ns(run->seconds * 1e9 / (double)run->launches).s);
    else
        findings_add(
            findings, source, by_memory ? "memory" : "compute", share, advice_under(run, by_memory),
            "%s reached %.0f %% of its roof: %s %s, where the %s%s%s is %s.", name.p,
            verdict->roof_pct, human_number(by_memory ? verdict->gb_per_s : verdict->gflop_per_s).s,
            by_memory ? "GB/s" : "GFLOP/s", roof.p, roof.n ? " " : "",
            by_memory ? "bandwidth" : "peak",
            human_number(by_memory ? verdict->bandwidth.value : verdict->peak.value).s);
}

static void write_case(const Finder *finder, const Case *found, Findings *findings)
{
    double share = 100 * found->stake_s / finder->seconds_of_source[found->source];
    if (!(share >= STAKE_MIN_PCT))
        return;
    const Study *study = finder->study;
    const Verdict *verdict = &found->worst.verdict;
    Arena arena = {0};
    Text source = map_key(&study->sources, found->source);
    Text name = shorten_name(map_key(&study->names, found->name), (Room){NAME_BYTES}, &arena);
    if (found->rule == SLOW_FP64)
        findings_add(findings, source, "precision", share,
                     "Use single precision where it will do, also in literals such as 1.0f.",
                     "%s is held back by fp64, at %.0f %% of a peak of only %s GFLOP/s.", name.p,
                     verdict->peak_pct, human_number(verdict->peak.value).s);
    else if (found->rule == ABOVE)
        findings_add(findings, source, "ceilings", NAN,
                     "Give ceilings for as many cores, nodes or GPUs as were counted.",
                     "%s is at %.0f %% of its %s roof, so that ceiling is too low.", name.p,
                     verdict->roof_pct, quantity_name(found->worst.level).p);
    else
        write_under(findings, source, name, found, share);
    arena_free(&arena);
}

/* So that a run which could not be judged does not pass for a healthy one. */
static void write_unjudged(const Study *study, const Case *found, Findings *findings)
{
    Text source = map_key(&study->sources, found->source);
    if (found->rule == NO_COUNTS) {
        findings_add(findings, source, "counters", NAN,
                     "The notes on the points table say what to collect.",
                     "No point has the FLOPs, bytes and time that a verdict takes.");
        return;
    }
    char *advice = easprintf("To get them, %s.", how_to_measure(found->worst.profiler));
    findings_add(findings, source, "ceilings", NAN, advice,
                 "No point has both a peak and a bandwidth to be judged against.");
    free(advice);
}

void write_findings(const Study *study, Findings *findings)
{
    Finder finder = {.study = study};
    finder.seconds_of_source = ecalloc(map_count(&study->sources), sizeof(double));
    make_points(study, take_point, &finder);
    const Case *unjudged = NULL;
    for (size_t i = 0; i < finder.cases.count; i++) {
        const Case *found = &finder.cases.items[i];
        if (found->rule < NO_CEILINGS)
            write_case(&finder, found, findings);
        else if (!unjudged || found->rule == NO_CEILINGS)
            unjudged = found;
    }
    if (unjudged && !finder.has_verdict)
        write_unjudged(study, unjudged, findings);
    free(finder.seconds_of_source);
    map_free(&finder.keys);
    vec_free(&finder.cases);
}
