/* What stops each study from scaling, in words. */
#include "common/schema/findings.h"

#include <inttypes.h>

#include "common/write/shorten.h"
#include "write.h"

enum {
    EFFICIENT_PCT = 80,
    SHARE_MIN_PCT = 5,    /* of the time on the most ranks */
    SLOWDOWN_MIN_PCT = 5, /* against the fastest count */
    NAMES_MAX = 3,
    NAME_BYTES = 70,
};

typedef struct {
    Study study;
    Findings findings;
    Buffer source;
    Text over;
    uint64_t fewest, most;
    const Figures *base, *last; /* of the total */
} Finder;

/* The operand, or what tells the study from the others. */
static void name_study(Finder *finder)
{
    const Scaling *scaling = finder->study.scaling;
    Text facts = scaling->points.list.items[finder->study.first].facts;
    finder->source.count = 0;
    if (map_count(&scaling->points.splits) == 0)
        buffer_add_text(&finder->source, last_source(scaling->runs));
    for (uint32_t i = 0; i < map_count(&scaling->points.splits); i++) {
        Text name = map_key(&scaling->points.splits, i), cell = fact_cell(facts, name);
        char *pair = easprintf("%s%s=%.*s", i ? " " : "", name.p, TEXT_ARG(cell));
        buffer_add_text(&finder->source, text_of(pair));
        free(pair);
    }
}

/* Whether a share of the last total is more than twice the spread of its repeats, or the base's. */
static bool is_beyond_noise(const Figures *a, const Figures *b, double share_pct)
{
    return !(share_pct < 2 * fmax(a->time.spread_pct, b->time.spread_pct));
}

static void find_slowdown(Finder *finder)
{
    const Figures *best = finder->base;
    for (const Figures *at = best; at < finder->last; at++)
        best = at->time.most < best->time.most ? at : best;
    double share_pct = 100 * (1 - best->time.most / finder->last->time.most);
    const Scaling *scaling = finder->study.scaling;
    uint64_t ranks = scaling->points.list.items[best - scaling->totals].ranks;
    if (!scaling->settings->weak && share_pct >= SLOWDOWN_MIN_PCT &&
        is_beyond_noise(best, finder->last, share_pct))
        findings_add(&finder->findings, buffer_text(&finder->source), "slowdown", share_pct,
                     "Use the smaller count, or a larger problem.",
                     "The run is slower with %" PRIu64 " %.*s (%s) than with %" PRIu64 " (%s).",
                     finder->most, TEXT_ARG(finder->over),
                     human_ns(finder->last->time.most * 1e9).s, ranks,
                     human_ns(best->time.most * 1e9).s);
}

/* Where there is no total, a name is a whole of its own. */
static void add_name(Finder *finder, Text name, const Figures *base, const Figures *last)
{
    bool has_total = !isnan(finder->last->efficiency),
         grows = last->time.least > 1.25 * base->time.most;
    double share_pct = 100 * last->lost_s / (has_total ? finder->last : last)->time.most;
    if (!(share_pct >= (has_total ? SHARE_MIN_PCT : 100 - EFFICIENT_PCT)) ||
        (!has_total && !is_beyond_noise(base, last, share_pct)))
        return;
    const char *advice =
        grows ? "Time that grows is mostly communication, or waiting for a slower rank: look at "
                "the imbalance of the other timers first."
              : "This work is not fully divided: look for a serial part, or a limit that all "
                "share, such as memory bandwidth.";
    findings_add(&finder->findings, buffer_text(&finder->source), grows ? "grows" : "serial",
                 share_pct, advice,
                 "%s loses %s: it takes %s%s with %" PRIu64 " and %s with %" PRIu64 " %.*s.",
                 name.p, human_ns(last->lost_s * 1e9).s, is_bounded(&base->time) ? "at most " : "",
                 human_ns(base->time.most * 1e9).s, finder->fewest,
                 human_ns(last->time.least * 1e9).s, finder->most, TEXT_ARG(finder->over));
}

static void find_names(Finder *finder)
{
    const Study *study = &finder->study;
    size_t points = study->end - study->first;
    Figures *figures = ecalloc(points, sizeof *figures), *last = &figures[points - 1];
    Samples samples = {0};
    Buffer name = {0};
    Arena texts = {0};
    for (size_t i = 0; i < study->keys.count && i < NAMES_MAX; i++) {
        uint32_t key = (uint32_t)study->keys.items[i].value;
        figures_of(study, key, &samples, figures);
        add_name(
            finder,
            shorten_name(name_of(study->scaling->runs, key, &name), (Room){NAME_BYTES}, &texts),
            figures, last);
    }
    free(figures);
    samples_free(&samples);
    vec_free(&name);
    arena_free(&texts);
}

static void find_in_study(Finder *finder)
{
    const Study *study = &finder->study;
    finder->fewest = study->scaling->points.list.items[study->first].ranks;
    finder->most = study->scaling->points.list.items[study->end - 1].ranks;
    finder->base = &study->scaling->totals[study->first];
    finder->last = &study->scaling->totals[study->end - 1];
    double efficiency_pct = 100 * finder->last->efficiency;
    name_study(finder);
    if (isnan(efficiency_pct))
        find_names(finder);
    if (!(efficiency_pct < EFFICIENT_PCT) ||
        !is_beyond_noise(finder->base, finder->last, 100 - efficiency_pct))
        return;
    findings_add(
        &finder->findings, buffer_text(&finder->source), "efficiency", 100 - efficiency_pct,
        "Mend what loses the most, or stay at a count whose efficiency you can afford.",
        "From %" PRIu64 " to %" PRIu64 " %.*s, efficiency falls to %.0f %%: %s of %s is lost.",
        finder->fewest, finder->most, TEXT_ARG(finder->over), efficiency_pct,
        human_ns(finder->last->lost_s * 1e9).s, human_ns(finder->last->time.most * 1e9).s);
    find_slowdown(finder);
    find_names(finder);
}

void write_findings(const Scaling *scaling, const TableStyle *style)
{
    Finder finder = {{scaling}, findings_open(style), .over = count_name(scaling->points.over)};
    while (next_study(&finder.study))
        find_in_study(&finder);
    findings_close(&finder.findings);
    vec_free(&finder.source);
}
