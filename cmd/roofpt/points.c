#include "points.h"

#include "common/base/number.h"
#include "common/base/sort.h"
#include "common/read/parts.h"
#include "join.h"

enum { RECORDS_PER_PART = 2000 };

enum { HAS_RANK_OR_HOST = 1, IS_PARTIAL = 2, IS_KERNEL = 4, TRAIT_BITS = 8 };

typedef struct {
    size_t first, count; /* in `order` */
    uint32_t name;
    uint8_t traits;        /* of any of its records */
    double kernel_seconds; /* infinite unless it is a kernel, which keeps others in input order */
} Name;

/* What all parts share. */
typedef struct {
    const Study *study;
    size_t name_count;
    VEC(Name) slices;   /* the names, of which long ones may be cut */
    RecordPlace *order; /* by name */
    PointSink sink;
    void *context;
} Plan;

typedef struct {
    Point point;
    Ceilings ceilings;
} Sum;

typedef struct {
    const Plan *plan;
    Joiner joiner;
    Notes notes;
    bool time_was_used;
    VEC(Keyed) streams;

    /* For --sum and --ranks: a point for each level, if `summed` has its bit. */
    VEC(Sum) sums;
    Quantities summed;
} Maker;

/* The time in which all the FLOPs take place, when each precision goes at its own run's rate. */
static double flops_seconds(const Joined *joined)
{
    const Record *work = &joined->work;
    double flops = 0, flop_per_s = 0, seconds = work->seconds;
    int times = 0;
    for (Quantities left = work->known & ALL_FLOPS; left;) {
        Quantity q = take_quantity(&left);
        double own_seconds = isnan(joined->seconds[q]) ? work->seconds : joined->seconds[q];
        times += !times || own_seconds != seconds;
        seconds = own_seconds;
        flops += (double)work->amounts[q];
        flop_per_s += (double)work->amounts[q] / own_seconds;
    }
    return times > 1 && flop_per_s > 0 ? flops / flop_per_s : seconds;
}

static void hand_over(Maker *maker, Point *point)
{
    const Plan *plan = maker->plan;
    double given_seconds = plan->study->settings.seconds;
    Record *work = &point->work;
    bool lacks_time = isnan(work->seconds) && plan->name_count == 1;
    if (given_seconds > 0 && !work->rates_only && (work->scope == SCOPE_RUN || lacks_time)) {
        work->seconds = work->bytes_seconds = given_seconds;
        maker->time_was_used = true;
    }
    plan->sink(point, &maker->notes, plan->context);
}

/* Runs in turn have the mean of their ceilings; ranks each bring their own. */
static void add_ceilings(Sum *sum, const Record *more, bool concurrent)
{
    double share = more->seconds / (sum->point.work.seconds + more->seconds);
    if (!(share >= 0))
        share = 0.5;
    sum->ceilings.given &= more->ceilings ? more->ceilings->given : 0;
    for (Quantities left = more->ceilings ? sum->ceilings.given : 0; left;) {
        Quantity q = take_quantity(&left);
        double *value = &sum->ceilings.values[q], other = more->ceilings->values[q];
        *value += concurrent ? other : share * (other - *value);
    }
}

static void add_record(const Maker *maker, Sum *sum, const Record *more)
{
    bool concurrent = maker->plan->study->settings.ranks;
    add_ceilings(sum, more, concurrent);
    record_add(&sum->point.work, more, concurrent);
}

static void add_to_sum(Maker *maker, const Point *point)
{
    Sum *sum = vec_at(&maker->sums, point->level);
    if (maker->summed & ONLY(point->level)) {
        add_record(maker, sum, &point->work);
        sum->point.counted |= point->counted;
        return;
    }
    maker->summed |= ONLY(point->level);
    *sum = (Sum){*point, point->work.ceilings ? *point->work.ceilings : (Ceilings){0}};
}

/*
 * Runs that counted no bytes belong in the sum at every level, whose bytes are then unknown. But
 * memory controllers serve all ranks, so it is usual for only one rank to read them.
 */
static void add_levelless(const Maker *maker, Sum *sum)
{
    const Sum *others = &maker->sums.items[NO_QUANTITY];
    Record levelless = others->point.work;
    levelless.ceilings = &others->ceilings;
    if (maker->plan->study->settings.ranks && ONLY(sum->point.level) & SHARED_LEVELS) {
        record_set(&levelless, sum->point.level, 0);
        levelless.bytes_seconds = 0;
    }
    add_record(maker, sum, &levelless);
}

static void hand_over_sums(Maker *maker)
{
    bool has_levels = maker->summed & ALL_LEVELS;
    for (Quantities left = maker->summed & (has_levels ? ALL_LEVELS : ONLY(NO_QUANTITY)); left;) {
        Sum *sum = &maker->sums.items[take_quantity(&left)];
        if (has_levels && maker->summed & ONLY(NO_QUANTITY))
            add_levelless(maker, sum);
        sum->point.work.ceilings = sum->ceilings.given ? &sum->ceilings : NULL;
        sum->point.is_outermost = !left;
        hand_over(maker, &sum->point);
    }
    maker->summed = 0;
}

static void make_levels(Maker *maker, const Join *join)
{
    const Settings *settings = &maker->plan->study->settings;
    Joined joined;
    joiner_get(&maker->joiner, join, &joined);
    Point point;
    point.counted = maker->joiner.counted;
    record_copy(&point.work, &joined.work);
    point.work.seconds = flops_seconds(&joined);
    Quantities levels = joined.work.known & ALL_LEVELS;
    do {
        point.level = levels ? take_quantity(&levels) : NO_QUANTITY;
        point.is_outermost = !levels;
        if (point.level != NO_QUANTITY) {
            double own_seconds = joined.seconds[point.level];
            point.work.bytes_seconds = isnan(own_seconds) ? joined.work.seconds : own_seconds;
        }
        if ((settings->sum || settings->ranks) && !point.work.rates_only)
            add_to_sum(maker, &point);
        else
            hand_over(maker, &point);
    } while (levels);
}

static void make_joins(Maker *maker, const RecordPlace *records, size_t count)
{
    joiner_plan(&maker->joiner, records, count);
    for (size_t j = 0; j < maker->joiner.joins.count; j++)
        make_levels(maker, &maker->joiner.joins.items[j]);
}

/* The runs of different ranks or hosts never join. */
static void make_ranks(Maker *maker, RecordPlace *records, size_t count)
{
    vec_reserve(&maker->streams, count);
    Keyed *streams = maker->streams.items;
    for (size_t i = 0; i < count; i++) {
        Record record;
        study_get(maker->plan->study, records[i], &record);
        streams[i] = (Keyed){((uint64_t)record.rank + 1) << 32 | record.host, records[i]};
    }
    sort_keyed(streams, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (; end < count && streams[end].key == streams[first].key; end++)
            records[end] = streams[end].value;
        make_joins(maker, records + first, end - first);
    }
}

static void make_names(void *state, uint64_t first, uint64_t end)
{
    Maker *maker = state;
    const Plan *plan = maker->plan;
    for (const Name *name = &plan->slices.items[first]; name < &plan->slices.items[end]; name++) {
        if (name->traits & HAS_RANK_OR_HOST)
            make_ranks(maker, &plan->order[name->first], name->count);
        else
            make_joins(maker, &plan->order[name->first], name->count);
        hand_over_sums(maker);
    }
}

static Maker *new_maker(const Plan *plan)
{
    Maker *maker = ecalloc(1, sizeof *maker);
    maker->plan = plan;
    maker->joiner = (Joiner){.study = plan->study, .notes = &maker->notes};
    return maker;
}

static void *fork_maker(void *whole)
{
    return new_maker(((Maker *)whole)->plan);
}

static bool merge_maker(void *whole, void *part)
{
    Maker *maker = whole, *later = part;
    maker->time_was_used |= later->time_was_used;
    notes_merge(&maker->notes, &later->notes);
    return true;
}

static void free_maker(void *state)
{
    Maker *maker = state;
    joiner_free(&maker->joiner);
    notes_free(&maker->notes);
    vec_free(&maker->streams);
    vec_free(&maker->sums);
    free(maker);
}

static int longest_kernel_first(const void *left, const void *right)
{
    const Name *a = left, *b = right;
    int order = COMPARE(b->kernel_seconds, a->kernel_seconds);
    return order ? order : COMPARE(a->name, b->name);
}

typedef struct {
    const Study *study;
    Keyed *places; /* of all records, under their names and traits */
} Survey;

static void survey_batches(void *state, uint64_t first, uint64_t end)
{
    const Survey *survey = state;
    for (size_t b = first; b < end; b++) {
        const Batch *batch = &survey->study->batches.items[b];
        for (size_t i = 0, word = 0; i < batch->records; i++) {
            Record record;
            Keyed *place = &survey->places[batch->first_record + i];
            place->value = record_place(b, word);
            word = batch_record(batch, word, &record);
            place->key = (uint64_t)record.name << TRAIT_BITS |
                         (record.host || record.rank != NO_LABEL ? HAS_RANK_OR_HOST : 0) |
                         (is_whole_point(&record) ? 0 : IS_PARTIAL) |
                         (record.scope == SCOPE_KERNEL ? IS_KERNEL : 0);
        }
    }
}

static double kernel_seconds(const Study *study, Keyed place)
{
    Record record;
    if (!(place.key & IS_KERNEL))
        return INFINITY;
    study_get(study, place.value, &record);
    return fmax(record.seconds, 0);
}

/* Sets `order`, and returns a Name for each id. */
static Name *sort_by_name(Plan *plan)
{
    enum { BATCHES_PER_PART = 8 };
    const Study *study = plan->study;
    Name *names = ecalloc(map_count(&study->names), sizeof *names);
    Keyed *places = erealloc(NULL, study->record_count, sizeof *places);
    work_in_parts(study->batches.count, BATCHES_PER_PART, survey_batches, NULL,
                  &(Survey){study, places});
    for (size_t i = 0; i < study->record_count; i++) {
        Name *name = &names[places[i].key >> TRAIT_BITS];
        name->count++;
        name->traits |= (uint8_t)places[i].key;
        name->kernel_seconds += kernel_seconds(study, places[i]);
    }
    for (size_t id = 0, first = 0; id < map_count(&study->names); id++) {
        names[id].name = (uint32_t)id;
        names[id].first = first;
        first += names[id].count;
        names[id].count = 0;
    }
    plan->order = ecalloc(study->record_count, sizeof *plan->order);
    for (size_t i = 0; i < study->record_count; i++) {
        Name *name = &names[places[i].key >> TRAIT_BITS];
        plan->order[name->first + name->count++] = places[i].value;
    }
    free(places);
    return names;
}

/* Runs that are each a point of their own may go to different parts. */
static void add_slices(Plan *plan, Name name)
{
    const Settings *settings = &plan->study->settings;
    bool may_cut =
        !(name.traits & (HAS_RANK_OR_HOST | IS_PARTIAL)) && !settings->sum && !settings->ranks;
    for (size_t end = name.first + name.count; name.first < end; name.first += name.count) {
        name.count =
            may_cut && end - name.first > RECORDS_PER_PART ? RECORDS_PER_PART : end - name.first;
        *vec_push(&plan->slices) = name;
    }
}

/* The names that have records, in the order of listing. */
static void list_names(Plan *plan)
{
    Name *names = sort_by_name(plan);
    unsigned traits = 0;
    for (uint32_t id = 0; id < map_count(&plan->study->names); id++) {
        traits |= names[id].traits;
        if (names[id].count)
            names[plan->name_count++] = names[id];
    }
    if (traits & IS_KERNEL)
        qsort(names, plan->name_count, sizeof *names, longest_kernel_first);
    for (size_t i = 0; i < plan->name_count; i++)
        add_slices(plan, names[i]);
    free(names);
}

static void make(Plan plan, bool in_parts)
{
    static const Parting parting = {fork_maker, merge_maker, free_maker};
    size_t records = plan.study->record_count;
    if (records == 0)
        return;
    list_names(&plan);
    Maker *maker = new_maker(&plan);
    if (in_parts)
        work_in_parts(plan.slices.count, 1 + RECORDS_PER_PART * plan.slices.count / records,
                      make_names, &parting, maker);
    else
        make_names(maker, 0, plan.slices.count);
    notes_say(&maker->notes);
    if (plan.study->settings.seconds > 0 && !maker->time_was_used)
        say_note("--time is the time of a whole run, so it is not used for regions, functions or "
                 "kernels");
    free_maker(maker);
    vec_free(&plan.slices);
    free(plan.order);
}

void make_points(const Study *study, PointSink sink, void *context)
{
    make((Plan){.study = study, .sink = sink, .context = context}, false);
}

void make_points_in_parts(const Study *study, PointSink sink, void *context)
{
    make((Plan){.study = study, .sink = sink, .context = context}, true);
}
