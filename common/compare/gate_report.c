/* The gate's verdict in words. */
#include "common/compare/gate.h"

typedef struct {
    size_t count;
    double size;
    uint32_t largest; /* the key that has it */
} Tally;

/* A total is named only if nothing else can be. */
static void count_key(Tally *tally, const Gate *gate, uint32_t key, const Verdict *verdict)
{
    double size = key_kind(key_at(gate->runs, key)) == KEY_TOTAL ? -1 : verdict->size;
    if (tally->count++ == 0 || size > tally->size)
        tally->size = size, tally->largest = key;
}

/* "the row with name 'a' is ...", or "3 rows are ..., the largest with name 'a'"; to be freed. */
static char *describe(const Gate *gate, Tally tally, const char *what)
{
    char *key = key_describe(gate->runs, tally.largest);
    char *words = tally.count == 1
                      ? easprintf("the row with %s is %s", key, what)
                      : easprintf("%zu rows are %s, the largest with %s", tally.count, what, key);
    free(key);
    return words;
}

static void report_failures(const Gate *gate, Tally tally, const char *check, const char *what)
{
    if (tally.count == 0)
        return;
    char *words = describe(gate, tally, what);
    say_check_failed("%s: %s", check, words);
    free(words);
}

static void report_unsettled(const Gate *gate, Tally tally, size_t measure)
{
    if (tally.count == 0)
        return;
    const Measure *rule = &gate->runs->layout.measures.items[measure];
    Samples samples = {0};
    Change change = gate_change(gate, tally.largest, measure, &samples);
    double sides = isfinite(rule->lower.value) && isfinite(rule->upper.value) ? 2 : 1;
    unsigned runs = runs_to_settle(change.test, gate->threshold / sides);
    char *words = describe(gate, tally, "outside the limits");
    say_note("%s: %s, but noise could explain it; %s %u runs a side would settle that", rule->check,
             words, runs < RUNS_MAX ? "about" : "only more than",
             runs < RUNS_MAX ? runs : RUNS_MAX);
    free(words);
    samples_free(&samples);
}

static void report_check(Gate *gate, size_t measure)
{
    Tally tallies[STATUS_COUNT] = {0};
    size_t compared = 0;
    for (uint32_t key = 0; key < key_count(gate->runs); key++) {
        const Verdict *verdict = verdict_of(gate, key, measure);
        count_key(&tallies[verdict->status], gate, key, verdict);
        compared += verdict->is_compared || verdict->status == STATUS_EMPTY;
    }
    const char *check = gate->runs->layout.measures.items[measure].check;
    report_failures(gate, tallies[STATUS_FAIL], check, "outside the limits");
    report_failures(gate, tallies[STATUS_EMPTY], check, "empty in this column, or lack it");
    report_unsettled(gate, tallies[STATUS_UNSETTLED], measure);
    gate->vacuous_checks += !compared;
    if (!compared)
        say_check_failed("%s: nothing was compared; %s", check,
                         tallies[STATUS_NOISE].count
                             ? "every row is noise, so lower --floor"
                             : "no row was on both sides (see --key), or matched --where");
}

static void report_missing(Gate *gate)
{
    const Runs *runs = gate->runs;
    Tally missing = {0};
    for (uint32_t key = 0; key < key_count(runs); key++)
        for (size_t i = 0; i < runs->layout.measures.count; i++) {
            const Verdict *verdict = verdict_of(gate, key, i);
            if (verdict->is_missing && (runs->rules->missing_fails || !verdict->is_compared)) {
                count_key(&missing, gate, key, verdict);
                break;
            }
        }
    size_t matched = gate->counts[STATUS_UNCHECKED] + gate->counts[STATUS_OK] +
                     gate->counts[STATUS_FAIL] + gate->counts[STATUS_NOISE] +
                     gate->counts[STATUS_UNSETTLED];
    if (!runs->rules->missing_fails) {
        if (missing.count && matched)
            say_note("rows that are on only one side were not checked (%zu)", missing.count);
        return;
    }
    gate->missing = missing.count;
    report_failures(gate, missing, "--missing fail", "in only one table");
    gate->vacuous_checks += !matched && !missing.count;
    if (!matched && !missing.count)
        say_check_failed("--missing fail: nothing was compared");
}

/* To be freed. */
static char *closing_line(const Gate *gate)
{
    const size_t *counts = gate->counts;
    size_t failed = counts[STATUS_FAIL] + counts[STATUS_EMPTY];
    size_t checked = failed + counts[STATUS_OK] + counts[STATUS_UNSETTLED];
    if (!result_is_whole())
        return easprintf("ERROR: the input was not read whole, so there is no verdict");
    if (!rules_have_checks(gate->runs->rules))
        return easprintf(
            "NOT CHECKED: %zu values compared, %zu of them noise, %zu added, %zu removed",
            counts[STATUS_UNCHECKED] + counts[STATUS_NOISE], counts[STATUS_NOISE],
            counts[STATUS_ADDED], counts[STATUS_REMOVED]);
    if (gate->unfinished)
        return easprintf("FAIL: a run did not finish");
    if (failed)
        return easprintf("FAIL: %zu of %zu values broke their limits", failed, checked);
    if (gate->missing)
        return easprintf("FAIL: rows came or went (%zu)", gate->missing);
    if (gate->vacuous_checks)
        return easprintf("FAIL: a check compared nothing");
    if (counts[STATUS_UNSETTLED])
        return easprintf(
            "PASS: %zu of %zu values kept their limits, and noise could explain the rest",
            counts[STATUS_OK], checked);
    return checked ? easprintf("PASS: %zu of %zu values kept their limits", checked, checked)
                   : easprintf("PASS: no row came or went");
}

void gate_close(Gate *gate, const TableStyle *style)
{
    const Runs *runs = gate->runs;
    for (size_t measure = 0; measure < runs->layout.measures.count; measure++)
        if (runs->layout.measures.items[measure].check)
            report_check(gate, measure);
    if (rules_have_checks(runs->rules))
        report_missing(gate);
    char *line = closing_line(gate);
    table_footer(style, text_of(line));
    free(line);
}
