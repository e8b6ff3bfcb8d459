#include "perf_run.h"

#include "perf_names.h"

/* Multiplexed counts are scaled interval by interval, and once more as a whole. */
#define SUMMARY_TOLERANCE 0.05

static const Profiler perf = {
    .for_flops = "count the fp_arith_inst_retired.* events (Intel) or fp_ret_sse_avx_ops.all (AMD)",
    .for_bytes = "add -a -e uncore_imc/cas_count_read/,uncore_imc/cas_count_write/ (Intel) or "
                 "-a -e umc_cas_cmd.all (AMD) to perf stat",
    .for_time = "add -e duration_time to perf stat, or give --time",
    .hardware = CPU,
};

static CoreType core_type_of(Text event)
{
    if (text_starts(event, "cpu_core/"))
        return BIG_CORE;
    return text_starts(event, "cpu_atom/") || text_starts(event, "cpu_lowpower/") ? ATOM_CORE
                                                                                  : ANY_CORE;
}

/* S0, but not S0-D0-C1. */
static bool is_socket(Text where)
{
    uint64_t number;
    return text_eat(&where, "S") && parse_u64(where, &number);
}

/* Threads come and go, so their intervals differ in length. */
static bool lists_threads(const PerfRun *run)
{
    Text where = map_key(&run->wheres, 0);
    const char *dash = text_find_last_byte(where, '-');
    return dash && dash + 1 < text_end(where) && is_digit(dash[1]);
}

static long double total_of(const PerfEvent *event)
{
    return event->billionths ? event->sum + event->billionths / 1e9L : event->sum;
}

static void end_interval(PerfRun *run)
{
    for (size_t i = 0; i < run->events.count; i++) {
        PerfEvent *event = &run->events.items[i];
        long double count = event->in_interval,
                    whole = count < 0x1p52L ? (int64_t)(double)count : count;
        add_known(&event->sum, whole);
        if (count - whole > 0)
            event->billionths += llrintl((count - whole) * 1e9L);
        event->in_interval = NAN;
    }
    if (run->intervals == 1)
        run->rows_in_first_interval = run->rows_in_interval;
    run->rows_in_interval = 0;
    run->whole_stamp_s = run->stamp_s;
}

/* What its name alone says. */
static const PerfEvent *kind_of(PerfRun *run, Text name)
{
    static const PerfEvent uncounted = {.sum = NAN, .in_interval = NAN, .counted_pct = NAN};
    uint32_t id = map_intern(&run->spellings, name);
    if (id == run->kinds.count) {
        PerfEvent *kind = vec_push(&run->kinds);
        *kind = uncounted;
        kind->meaning = tally_find(&run->readers->cpu, perf_name(name).event);
        kind->core_type = core_type_of(name);
    }
    return &run->kinds.items[id];
}

PerfEvent *perf_event(PerfRun *run, Text where_text, Text name_text)
{
    uint32_t where = map_intern(&run->wheres, where_text);
    uint32_t name = map_intern(&run->event_names, name_text);
    uint32_t id = intmap_intern(&run->keys, (uint64_t)where << 32 | name);
    if (id == run->events.count) {
        PerfEvent *event = vec_push(&run->events);
        *event = *kind_of(run, name_text);
        event->where = where;
        event->event = name;
    }
    return &run->events.items[id];
}

/* perf may have turned cache lines into MiB. */
static long double count_in(const PerfRow *row, const PerfEvent *event)
{
    uint64_t unit_bytes =
        row->unit.n && event->meaning.counter != NO_COUNTER ? bytes_in_unit(row->unit) : 0;
    return unit_bytes ? row->value * unit_bytes / CACHE_LINE_BYTES : row->value;
}

static bool is_first_event(const PerfRun *run, const PerfRow *row)
{
    return text_equal(row->where, map_key(&run->wheres, 0)) &&
           text_equal(row->event, map_key(&run->event_names, 0));
}

static bool starts_another_run(const PerfRun *run, const PerfRow *row)
{
    if (run->headed || !run->intervals)
        return false;
    if (isnan(row->stamp_s) != isnan(run->stamp_s) || row->stamp_s < run->stamp_s)
        return true;
    return isnan(row->stamp_s) && is_first_event(run, row);
}

/* After the intervals of -I, --summary gives their totals as if they were a run of their own. */
static bool starts_summary(const PerfRun *run, const PerfRow *row)
{
    if (isnan(run->stamp_s) || !isnan(row->stamp_s) || !is_first_event(run, row))
        return false;
    const PerfEvent *first = &run->events.items[0];
    long double total = total_of(first), last_digits = 0.01L * run->intervals;
    add_known(&total, first->in_interval);
    return fabsl(count_in(row, first) - total) <= SUMMARY_TOLERANCE * total + last_digits;
}

static void empty_run(PerfRun *run)
{
    run->command.count = run->events.count = 0;
    map_clear(&run->wheres);
    map_clear(&run->event_names);
    intmap_clear(&run->keys);
    *run = (PerfRun){.readers = run->readers,
                     .in = run->in,
                     .command = run->command,
                     .wheres = run->wheres,
                     .event_names = run->event_names,
                     .keys = run->keys,
                     .events = run->events,
                     .spellings = run->spellings,
                     .kinds = run->kinds};
}

PerfRun *perf_start(Readers *readers, Input *in)
{
    if (!readers->perf)
        readers->perf = ecalloc(1, sizeof *readers->perf);
    readers->perf->readers = readers;
    readers->perf->in = in;
    return readers->perf;
}

void perf_free(PerfRun *run)
{
    if (!run)
        return;
    vec_free(&run->command);
    vec_free(&run->events);
    vec_free(&run->first_counts);
    vec_free(&run->places);
    vec_free(&run->kinds);
    map_free(&run->spellings);
    map_free(&run->wheres);
    map_free(&run->event_names);
    intmap_free(&run->keys);
    free(run);
}

void perf_go_to(PerfRun *run, double stamp_s)
{
    if (run->intervals && !(stamp_s > run->stamp_s))
        return;
    if (run->intervals)
        end_interval(run);
    run->intervals++;
    run->stamp_s = stamp_s;
}

void perf_add_count(PerfRun *run, PerfEvent *event, long double count, float counted_pct)
{
    /* An event that is in several groups is listed with each. */
    if (event->interval == run->intervals && !isnan(event->in_interval))
        return;
    run->rows_in_interval += event->interval != run->intervals;
    event->interval = run->intervals;
    event->in_interval = count;
    if (counted_pct < 100 && !isnan(count))
        event->counted_pct = fminf(event->counted_pct, counted_pct);
}

void perf_add_row(PerfRun *run, const PerfRow *row)
{
    if (run->is_part) {
        if (!run->first_counts.count)
            run->first_stamp_s = run->stamp_s = row->stamp_s;
        if (!(row->stamp_s >= run->stamp_s) && input_leaves_to_whole(run->in))
            return;
    } else if (run->intervals && starts_summary(run, row)) {
        double summarised_s = run->stamp_s;
        empty_run(run);
        run->summarised_s = summarised_s;
    } else if (starts_another_run(run, row)) {
        perf_finish(run, NAN);
    }
    PerfEvent *event = perf_event(run, row->where, row->event);
    if (run->is_part && row->stamp_s == run->first_stamp_s) {
        *vec_push(&run->first_counts) = (PerfCount){(uint32_t)(event - run->events.items),
                                                    row->counted_pct, count_in(row, event)};
        return;
    }
    perf_go_to(run, row->stamp_s);
    perf_add_count(run, event, count_in(row, event), row->counted_pct);
}

static double duration_s(const PerfRun *run)
{
    double seconds = run->summarised_s > 0 ? run->summarised_s : NAN;
    for (size_t i = 0; i < run->events.count; i++) {
        const PerfEvent *event = &run->events.items[i];
        if (text_is(event->meaning.name, "duration_time"))
            seconds = fmax(seconds, (double)event->sum / 1e9);
    }
    return seconds;
}

typedef struct {
    const PerfEvent *first, *end;
    Tally *tally;
    Study *study;
} Events;

static bool counts_flops(const Events *events, const PerfEvent *event)
{
    int counter = event->meaning.counter;
    return counter != NO_COUNTER && is_flops(catalog_quantity_of(events->tally->catalog, counter));
}

/* Applies the formulas to the events of these types of core, a bit for each. */
static void weigh(const Events *events, unsigned core_types, Record *record)
{
    tally_clear(events->tally, UNKNOWN_CHIP);
    for (const PerfEvent *event = events->first; event < events->end; event++) {
        if (!(core_types >> event->core_type & 1) || event->is_covered)
            continue;
        tally_add(events->tally, &event->meaning, event->sum);
        if (event->meaning.counter == NO_COUNTER)
            continue;
        record->counted_pct = fminf(record->counted_pct, event->counted_pct);
        /* perf has scaled a multiplexed count up to the whole time. */
        if (!isnan(event->counted_pct) && counts_flops(events, event))
            record->accuracy = ESTIMATE;
    }
    tally_apply(events->tally, events->study, record);
    tally_name_doubts(events->tally, events->study, record);
}

/* The FLOPs of a hybrid CPU's types of core add. One on which nothing ran has none. */
static void weigh_each_core_type(const Events *events, Record *record)
{
    unsigned ran = 0, counted = 0, big = 1U << BIG_CORE, atom = 1U << ATOM_CORE;
    for (const PerfEvent *event = events->first; event < events->end; event++) {
        if (event->core_type == ANY_CORE)
            continue;
        ran |= (unsigned)(event->sum > 0) << event->core_type;
        counted |= (unsigned)(!isnan(event->sum) && counts_flops(events, event))
                   << event->core_type;
    }
    Record atoms;
    if (counted == (big | atom)) {
        atoms = *record;
        weigh(events, atom, &atoms);
    }
    weigh(events, !counted ? ~0U : 1U << ANY_CORE | (counted & big ? big : atom), record);
    if (counted == (big | atom)) {
        for (Quantities left = atoms.known & ALL_FLOPS & ~record->missing; left;) {
            Quantity q = take_quantity(&left);
            record_set(record, q, record_sum(record, ONLY(q)) + atoms.amounts[q]);
        }
        record->missing |= atoms.missing & ALL_FLOPS;
        record->known &= ~record->missing;
        record->accuracy |= atoms.accuracy;
    } else if (counted && ran & ~counted) {
        record->accuracy |= AT_LEAST;
        study_note(events->study, record, TEXT("hybrid"),
                   "the FLOPs of %s were not counted, so the sum is a lower bound",
                   counted == big ? "cpu_atom" : "cpu_core");
    }
}

static void add_point(const PerfRun *run, const PerfEvent *first, size_t count, Record record)
{
    Events events = {first, first + count, &run->readers->cpu, &run->readers->study};
    for (size_t i = 0; i < count && events.study->settings.keep_readings; i++)
        if (!means_work(&first[i].meaning) && !isnan(first[i].sum))
            study_add_reading(events.study, &record, first[i].meaning.name, first[i].sum, NAN,
                              NO_QUANTITY);
    weigh_each_core_type(&events, &record);
    if (count < run->events.count && !is_socket(map_key(&run->wheres, first->where)))
        record_forget(&record, SHARED_LEVELS);
    study_add(events.study, &record);
}

static int by_where(const void *left, const void *right)
{
    const PerfEvent *a = left, *b = right;
    return a->where != b->where ? COMPARE(a->where, b->where) : COMPARE(a->event, b->event);
}

static void add_points(PerfRun *run, double seconds)
{
    Study *study = &run->readers->study;
    Text name = run->command.count ? buffer_text(&run->command) : TEXT("perf");
    Record record = study_new_run(study, run->in, &perf, SCOPE_RUN);
    record.seconds = seconds;
    perf_mark_covered(run);
    if (study->settings.by != BY_THREAD || !map_key(&run->wheres, 0).n) {
        record.name = study_name(study, name);
        add_point(run, run->events.items, run->events.count, record);
        return;
    }
    study->refined = true;
    vec_sort(&run->events, by_where);
    const PerfEvent *events = run->events.items;
    for (size_t first = 0, end = 0; first < run->events.count; first = end) {
        while (end < run->events.count && events[end].where == events[first].where)
            end++;
        record.name =
            study_part_name(study, name, "on", map_key(&run->wheres, events[first].where));
        add_point(run, events + first, end - first, record);
    }
}

void perf_finish(PerfRun *run, double elapsed_s)
{
    if (run->is_part && input_leaves_to_whole(run->in))
        return;
    if (run->rows_in_interval < run->rows_in_first_interval && !lists_threads(run) && !run->damaged)
        input_error(run->in, "perf's last interval is cut short, and is left out");
    else
        end_interval(run);
    for (size_t i = 0; i < run->events.count; i++)
        run->events.items[i].sum = total_of(&run->events.items[i]);
    if (isnan(elapsed_s))
        elapsed_s = isnan(run->whole_stamp_s) ? duration_s(run) : run->whole_stamp_s;
    if (run->events.count && !run->damaged)
        add_points(run, elapsed_s);
    empty_run(run);
}
