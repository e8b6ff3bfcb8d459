#include "points.h"

#include "columns.h"
#include "common/base/sort.h"
#include "outcomes.h"

static Text region_of(const Run *run)
{
    Text region = fact_cell(run->facts, TEXT("region"));
    return region.n ? region : TEXT("main");
}

/* Regions overlap one another and the whole run, so only one can be followed. */
static bool choose_region(Runs *runs)
{
    Text chosen = {0};
    bool has_others = false;
    for (size_t i = 0; runs->layout.schema && i < runs->list.count; i++)
        if (!chosen.n || text_is(region_of(&runs->list.items[i]), "main"))
            chosen = region_of(&runs->list.items[i]);
    for (size_t i = 0; chosen.n && i < runs->list.count; i++)
        if (!text_equal(region_of(&runs->list.items[i]), chosen))
            runs->list.items[i].x = LEFT_OUT, has_others = true;
    if (has_others)
        say_note("only region '%.*s' is used; tp2json --region gives another", TEXT_ARG(chosen));
    return !chosen.n || text_is(chosen, "main");
}

/* sacct lists the job 101, and then its parts 101.batch and 101.0. */
static void leave_out_job_steps(Runs *runs)
{
    Map jobs = {0};
    size_t steps = 0;
    for (size_t i = 0; i < runs->list.count; i++) {
        Text step = fact_cell(runs->list.items[i].facts, TEXT("jobid")), job = text_cut(&step, '.');
        if (!step.n)
            map_intern(&jobs, job);
        else if (map_find(&jobs, job) != MAP_NONE)
            runs->list.items[i].x = LEFT_OUT, steps++;
    }
    if (steps)
        say_note("the steps of jobs are left out (%zu)", steps);
    map_free(&jobs);
}

static bool is_count(Fact fact, const void *context)
{
    return fact.role & IS_COUNT;
}

/* The name of that count, or of any if it is empty, in text that lasts as long as the runs. */
static Text spelling_of(const Runs *runs, Text name)
{
    for (size_t i = 0; i < runs->list.count; i++) {
        Text facts = runs->list.items[i].facts;
        for (Fact fact; next_fact(&facts, &fact);)
            if (fact.role & IS_COUNT && (!name.n || text_equal(fact.name, name)))
                return fact.name;
    }
    return TEXT("ranks");
}

/* Where each node has as many cores, either count gives the same efficiency. */
static bool are_in_proportion(const Runs *runs, Text one, Text other)
{
    double ratio = NAN, a, b;
    for (size_t i = 0; i < runs->list.count; i++) {
        const Run *run = &runs->list.items[i];
        if (run->x == LEFT_OUT)
            continue;
        if (!parse_double(fact_cell(run->facts, one), &a) ||
            !parse_double(fact_cell(run->facts, other), &b) || (!isnan(ratio) && a / b != ratio))
            return false;
        ratio = a / b;
    }
    return true;
}

/* The column of ranks; but if they are all the same or unknown, the one other count that varies. */
static Text choose_count(const Runs *runs, const uint64_t *zeros, const Settings *settings)
{
    if (settings->ranks_column)
        return spelling_of(runs, TEXT(""));
    Map varying = facts_that_vary(runs, zeros, is_count, NULL);
    bool has_one = map_count(&varying) && !settings->ranks.count;
    for (uint32_t id = 1; id < map_count(&varying); id++)
        has_one &= !text_is_nocase(map_key(&varying, id), "ranks") &&
                   are_in_proportion(runs, map_key(&varying, 0), map_key(&varying, id));
    Text over = has_one ? spelling_of(runs, map_key(&varying, 0)) : TEXT("ranks");
    map_free(&varying);
    return over;
}

/* --ranks has a count for each run, for each that lacks one, or one for all that do. */
static void supply_ranks(Runs *runs, uint64_t *ranks, const Settings *settings)
{
    size_t count = 0, unknown = 0, given = settings->ranks.count, used = 0;
    for (size_t i = 0; i < runs->list.count; i++)
        if (runs->list.items[i].x != LEFT_OUT)
            count++, unknown += !ranks[i];
    bool fits = given <= 1 || !count || given == unknown || given == count;
    if (!fits)
        say_error("--ranks has %zu counts, but there are %zu runs, of which %zu lack one", given,
                  count, unknown);
    uint32_t told = MAP_NONE; /* the stream */
    for (size_t i = 0; i < runs->list.count; i++) {
        Run *run = &runs->list.items[i];
        if (run->x != LEFT_OUT && given && fits && (!ranks[i] || given == count))
            ranks[i] = settings->ranks.items[used++ % given];
        if (run->x != LEFT_OUT && !ranks[i] && fits && (run->stream != told || unknown < count)) {
            say_error_at(run->place, "this run's rank count is unknown; give it with --ranks, or "
                                     "name its column with --ranks-column");
            told = run->stream;
        }
        if (!ranks[i])
            run->x = LEFT_OUT;
    }
}

/* A spreadsheet's last row may hold the sum of each column, that of the counts among them. */
static void leave_out_sums(Runs *runs, const uint64_t *ranks)
{
    size_t rows = runs->rows.list.count;
    const Row *list = runs->rows.list.items;
    double seconds = 0;
    uint64_t counts = 0;
    for (size_t i = 0; i + 1 < rows; i++) {
        seconds += cell_value(values_of(runs, i));
        counts += list[i].run == MAP_NONE ? 0 : ranks[list[i].run];
    }
    if (rows < 3 || !counts || x_of(runs, &list[rows - 1]) == LEFT_OUT)
        return;
    uint64_t own_count = ranks[list[rows - 1].run];
    double own_s = cell_value(values_of(runs, rows - 1));
    Buffer name = {0};
    /* 3 ranks may well follow 1 and 2. */
    bool is_meant = rows > 3 || is_no_chance_sum(own_s, seconds) ||
                    table_names_total(key_name(runs, list[rows - 1].key, &name));
    bool is_sum = !own_count || (own_count == counts && is_meant);
    vec_free(&name);
    if (!is_sum || fabs(own_s - seconds) > seconds / 1000)
        return;
    Run *run = &runs->list.items[list[rows - 1].run];
    say_note_at(run->place, "this row is the sum of the others, and is left out");
    run->x = LEFT_OUT;
}

typedef struct {
    const Settings *settings;
    Text over;
    bool is_ours;
} Splitting;

/*
 * Runs on as many ranks that differ in a tag or a setting are no repeats, but of two studies. With
 * --weak a size must grow with the ranks, so which sizes belong together cannot be told.
 */
static bool may_split(Fact fact, const void *context)
{
    const Splitting *splitting = context;
    double size;
    if (splitting->settings->rules.repeats || text_equal_nocase(fact.name, splitting->over))
        return false;
    bool may_be_size = !(fact.role & IS_COUNT) && parse_double(fact.cell, &size);
    return fact.role & IS_VERSION || (splitting->is_ours && fact.role & IS_SETTING &&
                                      !(splitting->settings->weak && may_be_size));
}

static void place_runs(Points *points, Runs *runs, const uint64_t *ranks)
{
    Map studies = {0};
    Buffer study = {0};
    VEC(Keyed) order = {0};
    for (size_t i = 0; i < runs->list.count; i++) {
        Run *run = &runs->list.items[i];
        if (run->x == LEFT_OUT)
            continue;
        study.count = 0;
        for (uint32_t split = 0; split < map_count(&points->splits); split++)
            pack_cell(&study, fact_cell(run->facts, map_key(&points->splits, split)));
        run->x = map_intern(&studies, buffer_text(&study));
        *vec_push(&order) = (Keyed){ranks[i], i};
    }
    sort_keyed(order.items, order.count);
    for (size_t i = 0; i < order.count; i++)
        order.items[i].key = runs->list.items[order.items[i].value].x;
    sort_keyed(order.items, order.count);
    for (size_t i = 0; i < order.count; i++) {
        Point point = {(uint32_t)order.items[i].key, ranks[order.items[i].value],
                       runs->list.items[order.items[i].value].facts};
        if (i == 0 || point.study != vec_end(&points->list)[-1].study ||
            point.ranks != vec_end(&points->list)[-1].ranks)
            *vec_push(&points->list) = point;
        runs->list.items[order.items[i].value].x = (uint32_t)points->list.count - 1;
    }
    map_free(&studies);
    vec_free(&study);
    vec_free(&order);
}

/* Efficiency is wrong if each rank's threads change with the ranks, or a fixed problem grows. */
static bool spoils_ideal(const Points *points, size_t at, const Settings *settings, bool is_foreign)
{
    const Point *before = &points->list.items[at - 1], *point = before + 1;
    Text facts = point->facts;
    for (Fact fact; point->study == before->study && next_fact(&facts, &fact);) {
        Text earlier = fact_cell(before->facts, fact.name);
        double from, to;
        if (text_equal(fact.name, points->over) || !parse_double(earlier, &from) ||
            !parse_double(fact.cell, &to))
            continue;
        /* MPI's size is the rank count. Threads may be those of all ranks, or be in --ranks. */
        bool is_in_step = from * (double)point->ranks == to * (double)before->ranks;
        bool is_size = !settings->weak && to > from &&
                       text_in_list(fact.name, "n,size,problem_size") &&
                       !(is_in_step && to == (double)point->ranks);
        bool are_threads = to != from && text_is_nocase(what_is_counted(fact.name), "threads") &&
                           !settings->ranks.count && !(is_in_step && is_foreign);
        if (!is_size && !are_threads)
            continue;
        say_error(
            "%.*s goes from %.*s to %.*s along with %.*s: give %s-x %.*s if that does not matter",
            TEXT_ARG(fact.name), TEXT_ARG(earlier), TEXT_ARG(fact.cell), TEXT_ARG(points->over),
            is_size ? "--weak if the work grew, or " : "", TEXT_ARG(count_name(points->over)));
        return true;
    }
    return false;
}

Points points_of(Runs *runs, const Settings *settings)
{
    runs_split(runs);
    Points points = {.is_whole_run = choose_region(runs)};
    leave_out_job_steps(runs);
    uint64_t *ranks = ecalloc(runs->list.count + 1, sizeof *ranks);
    points.over = choose_count(runs, ranks, settings);
    for (size_t i = 0; i < runs->list.count; i++)
        parse_u64(fact_cell(runs->list.items[i].facts, points.over), &ranks[i]);
    leave_out_sums(runs, ranks);
    supply_ranks(runs, ranks, settings);
    runs_leave_out_unfinished(runs, LEFT_OUT);
    points.splits = facts_that_vary(runs, ranks, may_split,
                                    &(Splitting){settings, points.over, runs->layout.schema});
    place_runs(&points, runs, ranks);
    free(ranks);
    bool is_told = settings->ranks_column || settings->rules.keys || settings->rules.repeats;
    for (size_t i = 1; !is_told && i < points.list.count; i++)
        is_told = spoils_ideal(&points, i, settings, !runs->layout.schema);

    Map outcomes = find_outcomes(runs);
    runs_order(runs, &outcomes);
    map_free(&outcomes);
    return points;
}

void points_free(Points *points)
{
    vec_free(&points->list);
    map_free(&points->splits);
}
