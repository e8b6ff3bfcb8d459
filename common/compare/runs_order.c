/* Each key's rows side by side, by x: checked for being repeats, in one unit, and added up. */
#include "common/base/sort.h"
#include "common/compare/samples.h"

#define vec_set(v, to, n) ((v)->items = (to), (void)((v)->count = (v)->capacity = (n)))

/* The key of the total that a key counts towards. */
static Text total_key(const Runs *runs, uint32_t key, Buffer *text)
{
    const Layout *layout = &runs->layout;
    size_t named = layout->keys.count;
    for (size_t i = named; i--;)
        if (!(layout->keys.items[i].role & KEEPS_APART) &&
            (named == layout->keys.count || strcmp(layout->keys.items[named].name, "name") != 0))
            named = i;
    Text cells = key_cells(key_at(runs, key));
    text->count = 0;
    for (size_t i = 0; i < layout->keys.count; i++) {
        Text cell = unpack_cell(&cells);
        bool is_kept = layout->keys.items[i].role & KEEPS_APART;
        pack_cell(text, is_kept ? cell : i == named ? TEXT("total") : TEXT(""));
    }
    *vec_push(text) = KEY_TOTAL;
    return buffer_text(text);
}

/* Gives each run its group, and a row for its total, which comes after all other keys. */
static void add_total_rows(Runs *runs)
{
    Rows *rows = &runs->rows;
    Map totals = {0};
    Buffer text = {0};
    bool *has_total = ecalloc(runs->list.count + 1, sizeof *has_total);
    for (size_t i = 0, count = rows->list.count; i < count; i++) {
        Row row = rows->list.items[i];
        if (x_of(runs, &row) == LEFT_OUT || has_total[row.run])
            continue;
        has_total[row.run] = true;
        uint32_t group = map_intern(&totals, total_key(runs, row.key, &text));
        if (group == runs->groups.count)
            *vec_push(&runs->groups) = (Group){.total_key = rows_add_key(rows, buffer_text(&text))};
        runs->list.items[row.run].group = group;
        *vec_push(&rows->list) = (Row){runs->groups.items[group].total_key, row.run, MAP_NONE};
        for (size_t measure = 0; measure < runs->layout.measures.count; measure++)
            *vec_push(&rows->values) = NO_CELL;
    }
    map_free(&totals);
    vec_free(&text);
    free(has_total);
}

static void sort_runs(Runs *runs)
{
    size_t count = runs->list.count, kept = 0;
    Keyed *order = ecalloc(count + 1, sizeof *order);
    uint32_t *places = ecalloc(count + 1, sizeof *places);
    for (size_t i = 0; i < count; i++) {
        const Run *run = &runs->list.items[i];
        places[i] = MAP_NONE;
        if (run->x != LEFT_OUT)
            order[kept++] = (Keyed){(uint64_t)run->group << 32 | run->x, i};
    }
    sort_keyed(order, kept);
    Run *sorted = ecalloc(kept + 1, sizeof *sorted);
    for (uint32_t i = 0; i < kept; i++) {
        sorted[i] = runs->list.items[order[i].value];
        places[order[i].value] = i;
        Group *group = &runs->groups.items[sorted[i].group];
        group->first_run = group->end_run ? group->first_run : i;
        group->end_run = i + 1;
    }
    for (Row *row = runs->rows.list.items; row && row < vec_end(&runs->rows.list); row++)
        row->run = row->run == MAP_NONE ? MAP_NONE : places[row->run];
    free(runs->list.items);
    vec_set(&runs->list, sorted, kept);
    free(order);
    free(places);
}

typedef struct {
    const uint32_t *order;
    const Cell *from;
    Cell *to;
    size_t width; /* in cells */
} Move;

static void move_some(void *state, uint64_t first, uint64_t end)
{
    const Move *move = state;
    const Cell *from = move->from;
    size_t width = move->width;
    for (uint64_t i = first; i < end; i++) {
        if (i + 4 * FETCH_LEAD < end)
            __builtin_prefetch(from + move->order[i + 4 * FETCH_LEAD] * width);
        for (size_t cell = 0; cell < width; cell++)
            memcpy(move->to + i * width + cell, from + move->order[i] * width + cell, sizeof(Cell));
    }
}

/* The values go first, so that the rows can take their memory. */
static void sort_rows(Runs *runs)
{
    enum { PER_PART = 1 << 16 };
    _Static_assert(sizeof(Row) == sizeof(Cell), "a row is moved as a cell is");
    Rows *rows = &runs->rows;
    size_t count, measures = runs->layout.measures.count;
    uint32_t *order = rows_in_order(rows, rows_are_in_turn(rows) ? 0 : runs->list.count, &count);
    Cell *values = erealloc(NULL, count * measures + 1, sizeof *values);
    work_in_parts(count, PER_PART, move_some, NULL,
                  &(Move){order, rows->values.items, values, measures});
    void *list = erealloc(rows->values.items, count + 1, sizeof(Row));
    work_in_parts(count, PER_PART, move_some, NULL,
                  &(Move){order, (void *)rows->list.items, list, 1});
    free(rows->list.items);
    vec_set(&rows->list, list, count);
    vec_set(&rows->values, values, count * measures);
    free(order);
}

static Place place_of(const Runs *runs, const Row *row)
{
    return (Place){runs->list.items[row->run].place.name, row->line};
}

/* The median of runs on different problem sizes, or of a run's parts, would mean nothing. */
static bool is_repeat(const Runs *runs, const Row *row, const Row *first, const Map *outcomes)
{
    if (row->setup == first->setup || runs->rules->repeats)
        return true;
    Text facts = map_key(&runs->rows.setups, row->setup);
    for (Fact fact; next_fact(&facts, &fact);) {
        Text other = fact_cell(map_key(&runs->rows.setups, first->setup), fact.name);
        if (!other.n || text_equal(other, fact.cell) ||
            (outcomes && map_find(outcomes, fact.name) != MAP_NONE))
            continue;
        Place place = place_of(runs, first);
        say_error_at(place_of(runs, row),
                     "left out: its %.*s is '%.*s', but '%.*s' at %s:%u; add that column to --key, "
                     "or give --repeats if these are repeats",
                     TEXT_ARG(fact.name), TEXT_ARG(fact.cell), TEXT_ARG(other),
                     shown_name(place.name), first->line);
        return false;
    }
    return true;
}

/* Into the unit of the key's first value, which is then remembered in `first`. */
static bool convert(const Runs *runs, const Row *row, size_t measure, Cell *first)
{
    Cell *value = &values_of(runs, (size_t)(row - runs->rows.list.items))[measure];
    if (first->type == CELL_EMPTY)
        *first = *value;
    if (value->type == CELL_EMPTY || value->size == first->size)
        return true;
    Text from_symbol, to_symbol;
    Unit from = unit_of_id(runs, measure, value->size, &from_symbol);
    Unit to = unit_of_id(runs, measure, first->size, &to_symbol);
    if (!from.dimension || from.dimension != to.dimension) {
        say_error_at(place_of(runs, row),
                     "left out: its unit is '%.*s', but another row with its key has '%.*s'",
                     TEXT_ARG(from_symbol), TEXT_ARG(to_symbol));
        return false;
    }
    *value = cell_double(cell_value(value) * from.factor / to.factor);
    value->size = first->size;
    return true;
}

static void add_to_total(Cell *total, const Cell *value)
{
    if (value->type != CELL_EMPTY)
        *total = cell_double(cell_value(value) + (total->type == CELL_EMPTY ? 0 : total->real));
}

typedef struct {
    Runs *runs;
    const Map *outcomes;
    Cell *units;  /* by measure: the key's first value */
    Cell *totals; /* by run, then measure */
    uint32_t kept;
} Walk;

static void keep_row(Walk *walk, size_t from, KeyKind kind)
{
    Runs *runs = walk->runs;
    Row row = runs->rows.list.items[from];
    Run *run = &runs->list.items[row.run];
    size_t measures = runs->layout.measures.count;
    Cell *totals = walk->totals + row.run * measures, *values = values_of(runs, walk->kept);
    for (size_t i = 0; i < measures; i++) {
        values[i] = kind == KEY_TOTAL ? totals[i] : values_of(runs, from)[i];
        if (kind < KEY_UNASKED && runs->layout.measures.items[i].role & ADDS_UP)
            add_to_total(&totals[i], &values[i]);
    }
    run->key_count += kind < KEY_UNASKED;
    if (kind == KEY_TOTAL)
        run->total = walk->kept;
    else if (kind != KEY_ITEM)
        run->remainder = walk->kept, runs->groups.items[run->group].has_remainder = true;
    runs->rows.list.items[walk->kept++] = row;
}

/* Returns where the next key's rows start. */
static size_t walk_key(Walk *walk, uint32_t key, size_t at)
{
    Runs *runs = walk->runs;
    KeyKind kind = key_kind(key_at(runs, key));
    size_t measures = runs->layout.measures.count;
    Row first = {.run = MAP_NONE}; /* at its x */
    memset(walk->units, 0, measures * sizeof(Cell));
    for (; at < runs->rows.list.count && runs->rows.list.items[at].key == key; at++) {
        const Row *row = &runs->rows.list.items[at];
        const Run *run = &runs->list.items[row->run];
        if (first.run == MAP_NONE)
            runs->groups.items[run->group].key_count += kind < KEY_UNASKED;
        if (first.run == MAP_NONE || runs->list.items[first.run].x != run->x)
            first = *row;
        bool is_good = is_repeat(runs, row, &first, walk->outcomes);
        for (size_t i = 0; is_good && map_count(&runs->rows.units) && i < measures; i++)
            is_good = convert(runs, row, i, &walk->units[i]);
        if (is_good)
            keep_row(walk, at, kind);
    }
    return at;
}

void runs_order(Runs *runs, const Map *outcomes)
{
    add_total_rows(runs);
    free(runs->rows.index.slots);
    runs->rows.index = (MapIndex){0};
    sort_runs(runs);
    sort_rows(runs);
    size_t measures = runs->layout.measures.count, at = 0;
    Walk walk = {runs, outcomes, ecalloc(measures + 1, sizeof(Cell)),
                 ecalloc(runs->list.count * measures + 1, sizeof(Cell))};
    runs->first_rows = ecalloc(key_count(runs) + 1, sizeof(uint32_t));
    for (uint32_t key = 0; key < key_count(runs); key++) {
        at = walk_key(&walk, key, at);
        runs->first_rows[key + 1] = walk.kept;
    }
    free(walk.units);
    free(walk.totals);
}

bool has_values(const Runs *runs, uint32_t key, size_t measure)
{
    const Measure *rule = &runs->layout.measures.items[measure];
    KeyKind kind = key_kind(key_at(runs, key));
    if (rule->use != USE_COMPARED || kind == KEY_UNASKED ||
        runs->first_rows[key] == runs->first_rows[key + 1])
        return false;
    return kind != KEY_TOTAL || (rule->role & ADDS_UP && rule->reference.type == CELL_EMPTY &&
                                 group_of(runs, key)->key_count > 1);
}
