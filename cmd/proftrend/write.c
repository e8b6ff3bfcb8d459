#include "write.h"

#include "common/base/sort.h"
#include "common/compare/keyed_table.h"

typedef struct {
    const Report *report;
    const Runs *runs;
    KeyedTable table;
    Steps steps;
    VEC(Keyed) order; /* of steps, or of histories */
} Writer;

/* A rise from 0 has no percentage, and comes first. */
static uint64_t rank_of(const Step *step)
{
    return ~key_of_double(fabs(step->pct));
}

static uint64_t place_of(const Runs *runs, const Step *step, uint32_t x)
{
    uint64_t group = (uint64_t)(group_of(runs, step->key) - runs->groups.items);
    return (group * runs->layout.measures.count + step->measure) << 32 | x;
}

/* Totals come last, and have a step of their own only where none of their parts has one near. */
static void gather_steps(Writer *writer)
{
    const Histories *histories = writer->report->histories;
    IntMap explained = {0};
    for (size_t i = 0; i < histories->count; i++)
        for (size_t j = 0; j < histories->list[i].steps.count; j++) {
            const Step *step = &histories->list[i].steps.items[j];
            uint32_t at = step->span.at;
            bool is_total = key_kind(key_at(writer->runs, step->key)) == KEY_TOTAL;
            for (uint32_t x = at - 1; !is_total && x <= at + 1; x++)
                intmap_intern(&explained, place_of(writer->runs, step, x));
            if (!is_total || intmap_find(&explained, place_of(writer->runs, step, at)) == MAP_NONE)
                *vec_push(&writer->steps) = *step;
        }
    intmap_free(&explained);
}

static void write_step(const Writer *writer, const Step *step, const Change *change, Status status)
{
    const TableStyle *style = writer->report->style;
    Cell *cells = ecalloc(writer->table.table.count, sizeof *cells);
    Cell *cell = keyed_cells(&writer->table, step->key, step->measure, cells);
    *cell++ = cell_text(writer->report->axis->labels.items[step->span.at]);
    Human bounds[2];
    cell = put_medians(cell, change, style, bounds);
    *cell++ = cell_double(change->pct);
    *cell++ = p_value_cell(step->p_value);
    cell = put_bound_and_unit(cell, change, style);
    *cell = cell_string(status_name(status));
    table_write(writer->table.out, cells);
    free(cells);
}

/* Each value of the last x that is outside its limits. */
static void add_failures(Writer *writer, Samples *samples)
{
    const Histories *histories = writer->report->histories;
    for (size_t i = 0; writer->report->gate && i < histories->count; i++) {
        Step step = {(uint32_t)(i % key_count(writer->runs)),
                     (uint32_t)(i / key_count(writer->runs)), histories->list[i].newest};
        Status status = verdict_of(writer->report->gate, step.key, step.measure)->status;
        if (status != STATUS_FAIL && status != STATUS_EMPTY && status != STATUS_UNSETTLED)
            continue;
        Change change = newest_change(histories, step.key, step.measure, samples);
        step.pct = change.pct;
        step.p_value = two_sided_p(change.test);
        *vec_push(&writer->steps) = step;
    }
}

void write_steps(const Report *report)
{
    Writer writer = {report, report->histories->runs};
    Samples samples = {0};
    keyed_table_open(&writer.table, &proftrend_steps, writer.runs, report->style);
    gather_steps(&writer);
    size_t found = writer.steps.count;
    add_failures(&writer, &samples);
    for (size_t i = 0; i < writer.steps.count; i++)
        *vec_push(&writer.order) = (Keyed){rank_of(&writer.steps.items[i]), i};
    sort_keyed(writer.order.items, writer.order.count);
    for (size_t i = 0; i < writer.order.count; i++) {
        const Step *step = &writer.steps.items[writer.order.items[i].value];
        Change change = change_between(writer.runs, step->key, step->measure, step->span, &samples);
        bool is_judged = writer.order.items[i].value >= found;
        write_step(&writer, step, &change,
                   is_judged ? verdict_of(report->gate, step->key, step->measure)->status
                             : STATUS_UNCHECKED);
    }
    keyed_table_close(&writer.table);
    samples_free(&samples);
    vec_free(&writer.steps);
    vec_free(&writer.order);
}

static void write_history(const Writer *writer, size_t index, Samples *samples, Cell *cells)
{
    const Steps *steps = &writer->report->histories->list[index].steps;
    const TableStyle *style = writer->report->style;
    uint32_t key = (uint32_t)(index % key_count(writer->runs));
    size_t measure = index / key_count(writer->runs);
    samples_of(writer->runs, key, measure, 0, LEFT_OUT, samples);
    const Change units = {.unit = samples->unit, .symbol = samples->symbol};
    Cell *cell = keyed_cells(&writer->table, key, measure, cells);
    Repeats rest = all_repeats(samples);
    for (size_t i = 0; i <= steps->count; i++) {
        Repeats level =
            repeats_before(&rest, i < steps->count ? steps->items[i].span.at : LEFT_OUT);
        cell[2] = change_cell(cell_double(estimate_of(level, samples).most), &units, style);
        cell[3] = change_unit_cell(&units, style);
        while (level.count) {
            uint32_t x = level.first->run->x;
            cell[0] = cell_text(writer->report->axis->labels.items[x]);
            cell[1] = change_cell(estimate_of(repeats_before(&level, x + 1), samples).median,
                                  &units, style);
            table_write(writer->table.out, cells);
        }
    }
}

static void write_histories(void *state, uint64_t first, uint64_t end)
{
    const Writer *writer = state;
    Samples samples = {0};
    Cell *cells = ecalloc(writer->table.table.count, sizeof *cells);
    for (uint64_t i = first; i < end; i++)
        write_history(writer, writer->order.items[i].value, &samples, cells);
    samples_free(&samples);
    free(cells);
}

/* Those with steps by their largest, and then the others by their first value. */
static uint64_t history_rank(const Writer *writer, size_t index)
{
    const Runs *runs = writer->runs;
    const Steps *steps = &writer->report->histories->list[index].steps;
    const Cell *first =
        &values_of(runs, runs->first_rows[index % key_count(runs)])[index / key_count(runs)];
    uint64_t rank = ~key_of_double(fmax(0, fabs(cell_value(first)))) | UINT64_C(1) << 63;
    for (size_t i = 0; i < steps->count; i++)
        rank = rank_of(&steps->items[i]) < rank ? rank_of(&steps->items[i]) : rank;
    return rank;
}

void write_series(const Report *report)
{
    const Runs *runs = report->histories->runs;
    Writer writer = {report, runs};
    keyed_table_open(&writer.table, &proftrend_series, runs, report->style);
    for (size_t i = 0; i < report->histories->count; i++)
        if (has_values(runs, (uint32_t)(i % key_count(runs)), i / key_count(runs)))
            *vec_push(&writer.order) = (Keyed){history_rank(&writer, i), i};
    sort_keyed(writer.order.items, writer.order.count);
    work_in_parts(writer.order.count, keys_per_part(runs) / 2 + 1, write_histories, NULL, &writer);
    keyed_table_close(&writer.table);
    vec_free(&writer.order);
}
