#include "common/compare/samples.h"

Unit unit_of_id(const Runs *runs, size_t measure, uint32_t id, Text *symbol)
{
    Unit unit = runs->layout.measures.items[measure].unit;
    *symbol = runs->layout.measures.items[measure].symbol;
    if (id) {
        Text packed = map_key(&runs->rows.units, id - 1);
        unit.dimension = (Dimension)unpack_number(&packed);
        memcpy(&unit.factor, packed.p, sizeof unit.factor);
        *symbol = text_after(packed, sizeof unit.factor);
    }
    return unit;
}

/* For the runs from `run` up to `end`, which do not list the key. */
static void add_folded(const Runs *runs, uint32_t run, uint32_t end, size_t measure,
                       Samples *samples)
{
    for (const Run *at = runs->list.items + run; at < runs->list.items + end; at++) {
        if (at->remainder == MAP_NONE)
            continue;
        bool is_bound = runs->layout.measures.items[measure].role & IN_REMAINDER;
        double most = is_bound ? cell_value(&values_of(runs, at->remainder)[measure]) : NAN;
        *vec_push(&samples->list) = (Sample){at, cell_double(most), true};
    }
}

/* The first of a group's runs that has at least this x. */
static uint32_t run_at(const Runs *runs, const Group *group, uint32_t x)
{
    uint32_t low = group->first_run, high = group->end_run;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (runs->list.items[middle].x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The first of a key's rows that is of this run, or of a later one. */
static uint32_t row_at(const Runs *runs, uint32_t key, uint32_t run)
{
    uint32_t low = runs->first_rows[key], high = runs->first_rows[key + 1];
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (runs->rows.list.items[middle].run < run)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool is_listed_between(const Runs *runs, uint32_t key, uint32_t from, uint32_t end)
{
    return runs->first_rows[key] < runs->first_rows[key + 1] &&
           row_at(runs, key, run_at(runs, group_of(runs, key), from)) <
               row_at(runs, key, run_at(runs, group_of(runs, key), end));
}

void samples_of(const Runs *runs, uint32_t key, size_t measure, uint32_t from, uint32_t end,
                Samples *samples)
{
    samples->list.count = 0;
    if (runs->first_rows[key] == runs->first_rows[key + 1])
        return;
    const Group *group = group_of(runs, key);
    const Row *rows = runs->rows.list.items;
    bool may_fold = group->has_remainder && key_kind(key_at(runs, key)) == KEY_ITEM;
    uint32_t next_run = run_at(runs, group, from), end_run = run_at(runs, group, end), unit = 0;
    for (uint32_t row = row_at(runs, key, next_run);
         row < runs->first_rows[key + 1] && rows[row].run < end_run; row++) {
        if (may_fold)
            add_folded(runs, next_run, rows[row].run, measure, samples);
        next_run = rows[row].run + 1;
        Cell value = values_of(runs, row)[measure];
        unit |= value.size;
        *vec_push(&samples->list) = (Sample){&runs->list.items[rows[row].run], value};
    }
    if (may_fold)
        add_folded(runs, next_run, end_run, measure, samples);
    samples->unit = unit_of_id(runs, measure, unit, &samples->symbol);
}

void samples_free(Samples *samples)
{
    vec_free(&samples->list);
    vec_free(&samples->scratch);
}

Repeats repeats_before(Repeats *rest, uint32_t end)
{
    Repeats taken = {rest->first, 0};
    for (; rest->count && rest->first->run->x < end; rest->first++, rest->count--)
        taken.count++;
    return taken;
}

/* The known values, and then each folded one as this share of its bound. Returns the first count.
 */
static size_t gather_values(Repeats repeats, double share, Numbers *values)
{
    size_t known = 0;
    values->count = 0;
    for (int folded = 0; folded < 2; folded++) {
        known = values->count;
        for (size_t i = 0; i < repeats.count; i++) {
            const Sample *sample = &repeats.first[i];
            if (sample->is_folded == folded && sample->value.type != CELL_EMPTY)
                *vec_push(values) = cell_value(&sample->value) * (folded ? share : 1);
        }
    }
    return known;
}

Estimate estimate_of(Repeats repeats, Samples *samples)
{
    if (repeats.count == 1 && !repeats.first->is_folded)
        return (Estimate)ESTIMATE_OF_ONE(&repeats.first->value);
    Numbers *values = &samples->scratch;
    size_t known = gather_values(repeats, 1, values);
    Estimate estimate = {.spread_pct = spread_pct(values->items, known),
                         .runs = (uint32_t)values->count};
    estimate.least = estimate.most = median(values->items, values->count);
    if (known < values->count) {
        gather_values(repeats, 0, values);
        estimate.least = median(values->items, values->count);
    }
    estimate.median = cell_if(estimate.least == estimate.most, cell_double(estimate.most));
    for (size_t i = 0; i < repeats.count; i++)
        estimate.rows += !repeats.first[i].is_folded;
    estimate.folded = estimate.rows < repeats.count;
    estimate.has_gaps = estimate.rows > known;
    return estimate;
}
