/* Each rule judges subjects one by one. Those at fault make a case, if enough time is at stake. */
#include <sys/param.h>

#include "common/write/shorten.h"
#include "report.h"
#include "rules.h"

enum {
    LEAST_NS = 10000000, /* at stake */
    LEAST_PCT = 5,
    MANY_UNTIMED_CALLS = 10000,
    NAME_BYTES = 70,
};

typedef struct {
    const Rule *rule;
    const Subject *worst;
    uint64_t subjects, ns, worst_ns;
    Costs costs;
    uint64_t traced_ns, io_ns; /* of the streams that have a part in it */
    bool lacks_clock;
} Case;

typedef struct {
    const Settings *settings;
    Findings *findings;
    Subjects subjects;
    Map case_ids, said;
    VEC(Case) cases;
    Arena names;
} Judging;

static uint64_t io_ns_of(const Subject *stream)
{
    const Costs *costs = &stream->costs;
    return costs->transfers.ns + costs->syncs.ns + costs->opens.ns + costs->metadata.ns;
}

/* A map's id for these texts, which is new if it equals the count before the call. */
static uint32_t id_of(Map *map, const char *topic, const Subject *subject, Text layer)
{
    Text op = subject->level == OF_USE ? subject->kind->op : TEXT("");
    char *key = easprintf("%s\n%.*s\n%.*s\n%.*s", topic, (int)subject->scope.n, subject->scope.p,
                          TEXT_ARG(op), TEXT_ARG(layer));
    uint32_t id = map_intern(map, text_of(key));
    free(key);
    return id;
}

/* Returns the case, or MAP_NONE. */
static uint32_t judge(Judging *judging, const Rule *rule, const Subject *subject)
{
    uint64_t ns;
    if (subject->level != rule->level || !rule->judge(&subject->costs, judging->settings, &ns))
        return MAP_NONE;
    uint32_t id = id_of(&judging->case_ids, rule->topic, subject, subject->kind->layer);
    Case *found = vec_at(&judging->cases, id);
    if (!found->rule || ns > found->worst_ns) {
        found->worst = subject;
        found->worst_ns = ns;
    }
    found->rule = rule;
    found->subjects++;
    found->ns += ns;
    costs_add(&found->costs, &subject->costs);
    return id;
}

static void add_stream(Case *found, const Subject *stream)
{
    found->io_ns += io_ns_of(stream);
    found->traced_ns += MAX(period_ns(stream->period), io_ns_of(stream));
    found->lacks_clock |= period_ns(stream->period) == 0;
}

static void apply(Judging *judging, const Rule *rule)
{
    const Subjects *subjects = &judging->subjects;
    uint32_t *case_of = ecalloc(subjects->list.count, sizeof *case_of);
    for (size_t id = 0; id < subjects->list.count; id++)
        case_of[id] = judge(judging, rule, &subjects->list.items[id]);
    IntMap involved = {0};
    for (size_t i = 0; i < subjects->groups.count; i++) {
        const uint32_t *of = subjects->groups.items[i].of;
        uint64_t id = case_of[of[rule->level]], known = involved.keys.count;
        if (id != MAP_NONE && intmap_intern(&involved, id << 32 | of[OF_STREAM]) == known)
            add_stream(vec_at(&judging->cases, id), &subjects->list.items[of[OF_STREAM]]);
    }
    intmap_free(&involved);
    free(case_of);
}

/* NAN if too little is at stake. */
static double share_pct(const Case *found)
{
    double share = 100 * ratio(found->ns, found->lacks_clock ? found->io_ns : found->traced_ns);
    return found->ns >= LEAST_NS && share >= LEAST_PCT ? share : NAN;
}

/* "549 ms, 17 % of the traced time," to be freed. */
static char *describe_stake(const Case *found)
{
    return easprintf("%s, %.0f %% of the %s time,", human_ns((double)found->ns).s, share_pct(found),
                     found->lacks_clock ? "I/O" : "traced");
}

/* ", on FILE and 3 other files", or nothing; to be freed. */
static char *describe_place(Judging *judging, const Case *found)
{
    Text name = shorten_name(found->worst->name, (Room){NAME_BYTES}, &judging->names);
    bool is_directory = found->rule->level == OF_DIRECTORY;
    const char *word = is_directory ? "in" : "on";
    if (name.n == 0 || found->subjects == 1)
        return name.n ? easprintf(", %s %s", word, name.p) : text_dup(name);
    return easprintf(", %s %ju %s, above all %s", word, (uintmax_t)found->subjects,
                     is_directory                   ? "directories"
                     : found->worst->kind->is_block ? "disks"
                                                    : "files",
                     name.p);
}

/* Layers see the same calls, so only the costliest speaks. */
static bool is_first_of_its_layers(Judging *judging, const char *topic, const Subject *subject)
{
    uint32_t said = map_count(&judging->said);
    return id_of(&judging->said, topic, subject, TEXT("")) == said;
}

static void report_case(Judging *judging, const Case *found)
{
    const Rule *rule = found->rule;
    const Kind *kind = found->worst->kind;
    bool is_untimed = found->io_ns == 0 && rule->needs_no_time && kind->op.n &&
                      found->costs.small.count >= MANY_UNTIMED_CALLS;
    if ((!is_untimed && isnan(share_pct(found))) ||
        !is_first_of_its_layers(judging, rule->topic, found->worst))
        return;
    bool is_gpu = text_has(kind->op, "to") || text_is(kind->op, "fill");
    char *calls = easprintf("%s%s%s%scalls", kind->layer.p, kind->layer.n ? " " : "", kind->op.p,
                            kind->op.n ? " " : "");
    char *what = rule->describe(&found->costs, calls, judging->settings);
    char *stake = is_untimed ? text_dup(TEXT("An unknown time")) : describe_stake(found);
    char *place = describe_place(judging, found);
    findings_add(judging->findings, found->worst->source, rule->topic, share_pct(found),
                 is_gpu && rule->gpu_advice ? rule->gpu_advice : rule->advice, "%s went on %s%s.",
                 stake, what, place);
    free(calls);
    free(what);
    free(stake);
    free(place);
}

static int compare_cases(const void *left, const void *right)
{
    const Case *a = left, *b = right;
    int order = COMPARE(b->ns, a->ns);
    order = order ? order : COMPARE(a->rule, b->rule);
    return order ? order : COMPARE(a->worst, b->worst);
}

static bool share_a_layer(const Subject *a, const Subject *b)
{
    return text_equal(a->scope, b->scope) && text_equal(a->kind->layer, b->kind->layer);
}

/* Each layer's ranks together, the slowest first. */
static int compare_ranks(const void *left, const void *right)
{
    const Subject *a = *(const Subject *const *)left, *b = *(const Subject *const *)right;
    int order = text_compare(a->scope, b->scope);
    order = order ? order : text_compare(b->kind->layer, a->kind->layer);
    order = order ? order : COMPARE(io_ns_of(b), io_ns_of(a));
    return order ? order : COMPARE(a, b);
}

static void judge_straggler(Judging *judging, const Subject *const *ranks, size_t count)
{
    const Subject *slowest = ranks[0], *median = ranks[count / 2];
    Case found = {.ns = io_ns_of(slowest) - io_ns_of(median)};
    add_stream(&found, slowest);
    if (found.ns <= io_ns_of(median) || isnan(share_pct(&found)) ||
        !is_first_of_its_layers(judging, "straggler", slowest))
        return;
    char *stake = describe_stake(&found);
    findings_add(judging->findings, slowest->source, "straggler", share_pct(&found),
                 slowest->costs.bytes / 2 > median->costs.bytes
                     ? "Spread the data over the ranks, or use collective MPI-IO."
                     : "Look at that rank's node, and at the storage targets of its files.",
                 "%s went on rank %.*s taking %s for %s, where the median of %zu ranks took %s for "
                 "%s.",
                 stake, TEXT_ARG(slowest->name), human_ns((double)io_ns_of(slowest)).s,
                 human_bytes((double)slowest->costs.bytes).s, count,
                 human_ns((double)io_ns_of(median)).s, human_bytes((double)median->costs.bytes).s);
    free(stake);
}

static void find_stragglers(Judging *judging)
{
    VEC(const Subject *) ranks = {0};
    for (size_t id = 0; id < judging->subjects.list.count; id++) {
        const Subject *subject = &judging->subjects.list.items[id];
        if (subject->level == OF_STREAM && subject->name.n)
            *vec_push(&ranks) = subject;
    }
    vec_sort(&ranks, compare_ranks);
    for (size_t start = 0, end = 1; start < ranks.count; start = end++) {
        while (end < ranks.count && share_a_layer(ranks.items[start], ranks.items[end]))
            end++;
        judge_straggler(judging, ranks.items + start, end - start);
    }
    vec_free(&ranks);
}

void find_findings(Findings *findings, const Tally *tally, bool by_source)
{
    Judging judging = {tally->settings, findings, subjects_of(tally, by_source)};
    for (const Rule *rule = rules; rule->topic; rule++)
        apply(&judging, rule);
    vec_sort(&judging.cases, compare_cases);
    for (size_t i = 0; i < judging.cases.count; i++)
        report_case(&judging, &judging.cases.items[i]);
    find_stragglers(&judging);
    if (tally->order.count && !tally->overview.is_timed)
        say_note("the input does not say how long its calls took, so their cost is "
                 "unknown: " HOW_TO_TIME);
    subjects_free(&judging.subjects);
    map_free(&judging.case_ids);
    map_free(&judging.said);
    vec_free(&judging.cases);
    arena_free(&judging.names);
}
