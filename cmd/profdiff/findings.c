/* The changes that cost or save the most time, in words. */
#include "common/schema/findings.h"

#include "common/write/shorten.h"
#include "write.h"

enum {
    CHANGE_MIN_PCT = 10, /* of the row's own old value */
    SHARE_MIN_PCT = 3,   /* of the longer total */
    FINDINGS_MAX = 5,    /* for each column */
    NAME_BYTES = 70,
};

typedef struct {
    const Gate *gate;
    Findings findings;
    Text source;
    size_t measure;
    bool has_times;
    Samples samples;
    Buffer name;
    Arena texts;
} Finder;

static const char *name_of(Finder *finder, uint32_t key)
{
    Text name = key_name(finder->gate->runs, key, &finder->name);
    return shorten_name(name.n ? name : TEXT("The run"), (Room){NAME_BYTES}, &finder->texts).p;
}

static bool is_rate(Unit unit)
{
    return unit.dimension == DIM_BYTE_RATE || unit.dimension == DIM_FLOP_RATE ||
           unit.dimension == DIM_RATE;
}

static bool is_timed(Finder *finder, Unit unit)
{
    const char *column = finder->gate->runs->layout.measures.items[finder->measure].name;
    bool is_so =
        unit.dimension == DIM_TIME || is_rate(unit) || text_in_list(text_of(column), TIME_NAMES);
    finder->has_times |= is_so;
    return is_so;
}

/* Negative for a gain. Where rows do not add up, each is a whole of its own. */
static double share_pct_of(Finder *finder, uint32_t key, const Change *change)
{
    const Runs *runs = finder->gate->runs;
    uint32_t total = group_of(runs, key)->total_key;
    double by = cell_value(&change->by), whole = fmax(change->old.most, change->new.most);
    bool adds_up = has_values(runs, total, finder->measure);
    if (adds_up) {
        Change all = gate_change(finder->gate, total, finder->measure, &finder->samples);
        whole = fmax(all.old.most, all.new.most);
    }
    if (adds_up && (isnan(change->old.most) || isnan(change->new.most)))
        by = isnan(change->old.most) ? change->new.least : -change->old.least;
    return 100 * (is_rate(change->unit) ? -by : by) / whole;
}

static void add_coming_or_going(Finder *finder, uint32_t key, const Change *change,
                                double share_pct)
{
    if (share_pct > 0)
        findings_add(
            &finder->findings, finder->source, "added", share_pct,
            "If it replaces a row that is gone, compare the two; else find what calls it now.",
            "%s is new, or was too small to be listed, and takes %s.", name_of(finder, key),
            human_value(change->new.least, change).s);
    else
        findings_add(&finder->findings, finder->source, "removed", share_pct, NULL,
                     "%s, which took %s, is gone or too small to be listed.", name_of(finder, key),
                     human_value(change->old.least, change).s);
}

static void add_change(Finder *finder, uint32_t key, const Change *change, double share_pct)
{
    Status status = verdict_of(finder->gate, key, finder->measure)->status;
    const char *topic = share_pct > 0 ? "slower" : "faster", *advice = NULL;
    if (status == STATUS_UNSETTLED)
        topic = "noise", advice = "Noise could explain this. Add runs, or use a quieter machine.";
    else if (share_pct > 0 && isnan(change->test.t))
        advice = "Run each side five times to rule out noise, then look at what changed there.";
    else if (share_pct > 0)
        advice = "This is more than the noise. proftrend finds the commit in a history.";
    findings_add(&finder->findings, finder->source, topic, share_pct, advice,
                 "%s is %s: %s went from %s to %s (%+.0f %%).", name_of(finder, key),
                 share_pct > 0 ? "slower" : "faster",
                 finder->gate->runs->layout.measures.items[finder->measure].name,
                 human_value(change->old.most, change).s, human_value(change->new.most, change).s,
                 change->pct);
}

static bool add_finding(Finder *finder, uint32_t key)
{
    const Verdict *verdict = verdict_of(finder->gate, key, finder->measure);
    bool is_noise = verdict->status != STATUS_UNSETTLED && verdict->may_be_noise;
    Change change = gate_change(finder->gate, key, finder->measure, &finder->samples);
    double share_pct = is_timed(finder, change.unit) ? share_pct_of(finder, key, &change) : NAN;
    if (verdict->is_small || is_noise || key_kind(key_at(finder->gate->runs, key)) == KEY_TOTAL)
        return false;
    if (!(fabs(share_pct) >= SHARE_MIN_PCT) || fabs(change.pct) < CHANGE_MIN_PCT)
        return false;
    if (change.old.rows && change.new.rows)
        add_change(finder, key, &change, share_pct);
    else
        add_coming_or_going(finder, key, &change, share_pct);
    return true;
}

void write_findings(const Gate *gate, const TableStyle *style)
{
    Finder finder = {gate, findings_open(style), last_source(gate->runs)};
    for (; finder.measure < gate->runs->layout.measures.count; finder.measure++) {
        KeyList keys = keys_by_size(gate, finder.measure);
        for (size_t i = 0, found = 0; i < keys.count && found < FINDINGS_MAX; i++)
            found += add_finding(&finder, (uint32_t)keys.items[i].value);
        vec_free(&keys);
    }
    if (!finder.has_times && key_count(gate->runs))
        say_error(
            "findings are of times and rates, and no such column was compared; see --columns");
    findings_close(&finder.findings);
    samples_free(&finder.samples);
    vec_free(&finder.name);
    arena_free(&finder.texts);
}
