#include "scaling.h"

#include "columns.h"
#include "common/schema/schema.h"

static bool is_timers(const Runs *runs)
{
    return runs->layout.schema == &tp2json_timers;
}

/* AMReX's remainder and a timer called total get names that do not clash with others. */
Text name_of(const Runs *runs, uint32_t key, Buffer *name)
{
    if (key_kind(key_at(runs, key)) == KEY_REMAINDER)
        return TEXT("(other)");
    Text joined = key_name(runs, key, name);
    return is_timers(runs) && text_is(joined, "total") ? TEXT("total (timer)") : joined;
}

/* "Total time", "overall" or "wall", but not "total energy". */
static bool names_whole_run(Text label)
{
    Text word = take_letters(&label);
    bool is_so = word.n;
    for (; is_so && word.n; word = take_letters(&label))
        is_so = text_in_list(word, TIME_NAMES ",total,overall,clock");
    return is_so;
}

typedef enum { IS_PART, IN_DOUBT, IS_WHOLE } Proof;

/*
 * Whether each of the key's rows holds the sum of the others in its run, and not by chance. One
 * that is named for the whole may also hold what no other does.
 */
static Proof sums_the_others(const Runs *runs, uint32_t key, Text label)
{
    bool holds_more = false, is_meant = false;
    for (uint32_t row = runs->first_rows[key]; row < runs->first_rows[key + 1]; row++) {
        const Run *run = &runs->list.items[runs->rows.list.items[row].run];
        double own = cell_value(values_of(runs, row)),
               others = cell_value(values_of(runs, run->total)) - own;
        if (run->key_count < 3 || !(others <= 1.01 * own))
            return IS_PART;
        holds_more |= others < 0.99 * own;
        is_meant |= is_no_chance_sum(own, others);
    }
    if (names_whole_run(label) || (!holds_more && is_meant))
        return IS_WHOLE;
    return holds_more || !table_names_total(label) ? IS_PART
           : is_vague_total(label)                 ? IN_DOUBT
                                                   : IS_WHOLE;
}

/* Parts may overlap, so these need no proof. */
static bool is_called_total(Text label, Summary summary)
{
    return summary == SAYS_TOTAL ? !text_starts_nocase(label, "sub")
                                 : summary && names_whole_run(label);
}

/* Whether the key's rows are those of whole runs, and not of their parts. */
static Proof is_whole(const Runs *runs, uint32_t key, Buffer *name)
{
    if (runs->layout.keys.count == 0)
        return IS_WHOLE;
    Text label = name_of(runs, key, name);
    if (runs->layout.schema)
        return text_is_nocase(label, "total") ? IS_WHOLE : IS_PART;
    Summary summary = summary_named(label);
    Proof proof = is_called_total(label, summary) ? IS_WHOLE : sums_the_others(runs, key, label);
    if (proof == IN_DOUBT)
        say_note("'%.*s' is the sum of the other rows, perhaps by chance: call it Total if it is "
                 "their total, or else give --sum",
                 TEXT_ARG(label));
    return proof == IS_PART && summary == SAYS_MEAN ? IN_DOUBT : proof;
}

/* In our tables that add up, what a run does not list and cannot have folded did not run. */
static Estimate time_of(const Runs *runs, Estimate listed)
{
    if (listed.runs == 0 && runs->layout.schema && runs->layout.measures.items->role & ADDS_UP)
        listed.least = listed.most = 0;
    return listed;
}

static Figures measure(const Runs *runs, Repeats repeats, Samples *samples)
{
    Figures figures = {time_of(runs, estimate_of(repeats, samples)), NAN, NAN, NAN, NAN, NAN};
    for (size_t i = 0; i < repeats.count; i++) {
        double seconds = repeats.first[i].is_folded ? NAN : cell_value(&repeats.first[i].value);
        figures.min_s = seconds >= figures.min_s ? figures.min_s : fmin(figures.min_s, seconds);
        figures.max_s = seconds <= figures.max_s ? figures.max_s : fmax(figures.max_s, seconds);
    }
    if (figures.time.folded)
        figures.min_s = NAN;
    return figures;
}

/* Where a time is only bounded, the loss or gain is the least that it can be. */
static void compare(const Scaling *scaling, Figures *figures, const Figures *base, double growth)
{
    double shrink = scaling->settings->weak ? 1 : growth;
    const Estimate *time = &figures->time;
    double least_s = time->least - base->time.most / shrink;
    double most_s = time->most - base->time.least / shrink;
    figures->lost_s = least_s > 0 || least_s == most_s ? least_s : most_s < 0 ? most_s : NAN;
    /* Perfect scaling would otherwise lose the last bit of the division. */
    if (fabs(figures->lost_s) < time->most * 1e-12)
        figures->lost_s = 0;
    figures->efficiency = cell_value(&base->time.median) / shrink / cell_value(&time->median);
    figures->speedup = figures->efficiency * growth;
}

static double growth_to(const Scaling *scaling, uint32_t base, uint32_t point)
{
    const Point *points = scaling->points.list.items;
    return (double)points[point].ranks / (double)points[base].ranks;
}

static void compare_all(const Study *study, Figures *figures)
{
    for (uint32_t point = study->first; point < study->end; point++)
        compare(study->scaling, &figures[point - study->first], figures,
                growth_to(study->scaling, study->first, point));
}

void figures_of(const Study *study, uint32_t key, Samples *samples, Figures *figures)
{
    const Runs *runs = study->scaling->runs;
    samples_of(runs, key, 0, study->first, study->end, samples);
    Repeats rest = all_repeats(samples);
    for (uint32_t point = study->first; point < study->end; point++)
        figures[point - study->first] = measure(runs, repeats_before(&rest, point + 1), samples);
    compare_all(study, figures);
}

typedef struct {
    size_t names;
    bool has_parts; /* some run has several names */
    bool is_mixed;  /* some point has several names */
    bool has_doubt; /* a name such as Mean, which may be no part */
    bool adds_up;
} Census;

/* Also makes a row called total, or the only row of a run, that run's total. */
static Census take_census(Runs *runs, const Points *points, bool *wholes)
{
    Census census = {0};
    uint32_t *seen = ecalloc(points->list.count + 1, sizeof *seen);
    Buffer name = {0};
    for (size_t i = 0; i < runs->list.count; i++) {
        census.has_parts |= runs->list.items[i].key_count > 1;
        if (!points->is_whole_run)
            runs->list.items[i].total_s = NAN;
    }
    for (uint32_t key = 0; key < key_count(runs); key++) {
        wholes[key] = key_kind(key_at(runs, key)) == KEY_TOTAL;
        if (wholes[key] || !has_values(runs, key, 0))
            continue;
        Proof proof = is_whole(runs, key, &name);
        bool is_total = wholes[key] = proof == IS_WHOLE;
        census.names += !is_total;
        census.has_doubt |= proof == IN_DOUBT;
        for (uint32_t row = runs->first_rows[key]; row < runs->first_rows[key + 1]; row++) {
            Run *run = &runs->list.items[runs->rows.list.items[row].run];
            if (is_total)
                run->total_s = cell_value(values_of(runs, row));
            census.is_mixed |= seen[run->x] && seen[run->x] != key + 1;
            seen[run->x] = key + 1;
        }
    }
    free(seen);
    vec_free(&name);
    return census;
}

/* Solvers or sizes are alternatives, whose sum means nothing. */
static bool names_alternatives(const KeyColumn *key)
{
    static const char parts[] = "phase,timer,region,section,stage,part,component,function,routine,"
                                "kernel,task,op,operation,step,level";
    static const char alternatives[] =
        "solver,case,testcase,test,benchmark,bench,problem,size,grid,mesh,matrix,input,dataset,"
        "workload,model,algorithm,algo,alg,method,scheme,strategy,impl,implementation,variant,"
        "version,mode,config,configuration,setup,scenario,experiment,backend,library,lib,compiler,"
        "flags,precision,schedule,machine,system,cluster,platform,arch,device,app,application,"
        "program,code,command,template,run,job,source,host";
    bool is_so = key->role & (IS_SETTING | MAY_BE_SETTING | IS_RUN);
    for (Text name = text_of(key->name), word; (word = take_letters(&name)).n;)
        is_so = !text_in_list(word, parts) && (is_so || text_in_list(word, alternatives));
    return is_so;
}

static bool names_are_parts(const Runs *runs)
{
    for (size_t i = 0; i < runs->layout.keys.count; i++)
        if (names_alternatives(&runs->layout.keys.items[i]))
            return false;
    return true;
}

/* A foreign run that lacks a name has no sum, unless names merely label the runs. */
static Cell total_of(const Runs *runs, const Run *run, const Census *census)
{
    if (!isnan(run->total_s))
        return cell_double(run->total_s);
    bool is_complete =
        census->has_parts ? census->adds_up && run->key_count == census->names : !census->is_mixed;
    return cell_if(runs->layout.schema || is_complete, *values_of(runs, run->total));
}

static int by_point(const void *left, const void *right)
{
    const Sample *a = left, *b = right;
    return a->run->x != b->run->x ? COMPARE(a->run->x, b->run->x) : COMPARE(a->run, b->run);
}

Scaling scaling_of(Runs *runs, const Settings *settings)
{
    Scaling scaling = {runs, settings, points_of(runs, settings)};
    scaling.wholes = ecalloc(key_count(runs) + 1, sizeof *scaling.wholes);
    Census census = take_census(runs, &scaling.points, scaling.wholes);
    census.adds_up = settings->sum || (names_are_parts(runs) && !census.has_doubt);
    Samples totals = {0};
    for (size_t i = 0; i < runs->list.count; i++)
        *vec_push(&totals.list) =
            (Sample){&runs->list.items[i], total_of(runs, &runs->list.items[i], &census)};
    if (runs->groups.count > 1)
        vec_sort(&totals.list, by_point);
    Repeats rest = all_repeats(&totals);
    scaling.totals = ecalloc(scaling.points.list.count + 1, sizeof(Figures));
    for (uint32_t point = 0; point < scaling.points.list.count; point++)
        scaling.totals[point] = measure(runs, repeats_before(&rest, point + 1), &totals);
    if (scaling.points.list.count == 1)
        say_note("every run has the same rank count, so there is no scaling to show");
    samples_free(&totals);
    return scaling;
}

void scaling_free(Scaling *scaling)
{
    points_free(&scaling->points);
    free(scaling->totals);
    free(scaling->wholes);
}

static Figures figures_at(const Runs *runs, uint32_t key, uint32_t point, Samples *samples)
{
    samples_of(runs, key, 0, point, point + 1, samples);
    return measure(runs, all_repeats(samples), samples);
}

static void rank_keys(void *state, uint64_t first, uint64_t end)
{
    const Study *study = state;
    const Runs *runs = study->scaling->runs;
    Samples samples = {0};
    for (uint64_t i = first; i < end; i++) {
        Keyed *at = &study->keys.items[i];
        Figures base = figures_at(runs, (uint32_t)at->value, study->first, &samples);
        Figures last = figures_at(runs, (uint32_t)at->value, study->end - 1, &samples);
        compare(study->scaling, &last, &base,
                growth_to(study->scaling, study->first, study->end - 1));
        /* Bounds that overlap are no loss. An unknown one comes last. */
        bool is_level =
            last.lost_s == 0 || (isnan(last.lost_s) && last.time.runs && base.time.runs);
        at->key = key_of_double(is_level ? 0 : -last.lost_s);
    }
    samples_free(&samples);
}

bool next_study(Study *study)
{
    const Scaling *scaling = study->scaling;
    const Runs *runs = scaling->runs;
    const Point *points = scaling->points.list.items;
    vec_free(&study->keys);
    study->first = study->end;
    while (study->end < scaling->points.list.count &&
           points[study->end].study == points[study->first].study)
        study->end++;
    if (study->first == study->end)
        return false;
    compare_all(study, scaling->totals + study->first);

    for (uint32_t key = 0; key < key_count(runs); key++)
        if (!scaling->wholes[key] && is_listed_between(runs, key, study->first, study->end))
            *vec_push(&study->keys) = (Keyed){0, key};
    work_in_parts(study->keys.count, keys_per_part(runs), rank_keys, NULL, study);
    sort_keyed(study->keys.items, study->keys.count);
    return true;
}
