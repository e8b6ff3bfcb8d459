#include "common/compare/keyed_table.h"
#include "write.h"
#include <math.h>

typedef struct {
    const Gate *gate;
    const TableStyle *style;
    KeyedTable table;
    size_t measure;
    KeyList keys;
} Writer;

KeyList keys_by_size(const Gate *gate, size_t measure)
{
    KeyList keys = {0};
    vec_reserve(&keys, key_count(gate->runs));
    for (uint32_t key = 0; key < key_count(gate->runs); key++) {
        const Verdict *verdict = verdict_of(gate, key, measure);
        bool is_total = key_kind(key_at(gate->runs, key)) == KEY_TOTAL;
        if (verdict->status != STATUS_NO_ROW)
            *vec_push(&keys) = (Keyed){~key_of_double(is_total ? -1 : verdict->size), key};
    }
    sort_keyed(keys.items, keys.count);
    return keys;
}

static void write_change(const Writer *writer, uint32_t key, Samples *samples, Cell *cells)
{
    const TableStyle *style = writer->style;
    Change change = gate_change(writer->gate, key, writer->measure, samples);
    bool shows_runs = change.old.runs > 1 || change.new.runs > 1 || !style_is_for_people(style);
    Cell *cell = keyed_cells(&writer->table, key, writer->measure, cells);
    Human bounds[2];
    cell = put_medians(cell, &change, style, bounds);
    *cell++ = change_cell(change.by, &change, style);
    *cell++ = cell_double(change.pct);
    *cell++ = cell_string(status_name(verdict_of(writer->gate, key, writer->measure)->status));
    *cell++ = cell_if(shows_runs, cell_u64(change.old.runs));
    *cell++ = cell_if(shows_runs, cell_u64(change.new.runs));
    *cell++ = cell_double(fmax(change.old.spread_pct, change.new.spread_pct));
    *cell++ = isnan(change.test.t) ? NO_CELL : p_value_cell(two_sided_p(change.test));
    put_bound_and_unit(cell, &change, style);
    table_write(writer->table.out, cells);
}

/* By size, the keys lie all over memory. What they point to is asked for once they have come. */
__attribute__((always_inline)) static inline void fetch_ahead(const Writer *writer, const Keyed *at)
{
    const Runs *runs = writer->gate->runs;
    uint32_t later = (uint32_t)at[2 * FETCH_LEAD].value, soon = (uint32_t)at[FETCH_LEAD].value;
    __builtin_prefetch(verdict_of(writer->gate, later, writer->measure));
    __builtin_prefetch(&runs->first_rows[later]);
    __builtin_prefetch(key_at(runs, later));
    uint32_t row = runs->first_rows[soon];
    key_fetch(key_at(runs, soon));
    __builtin_prefetch(&runs->rows.list.items[row]);
    __builtin_prefetch(&runs->rows.list.items[row + 1]);
    __builtin_prefetch(values_of(runs, row));
    __builtin_prefetch(values_of(runs, row + 1));
}

static void write_some(void *state, uint64_t first, uint64_t end)
{
    const Writer *writer = state;
    Samples samples = {0};
    Cell *cells = ecalloc(writer->table.table.count, sizeof *cells);
    for (uint64_t at = first; at < end; at++) {
        if (at + 2 * FETCH_LEAD < end)
            fetch_ahead(writer, writer->keys.items + at);
        write_change(writer, (uint32_t)writer->keys.items[at].value, &samples, cells);
    }
    samples_free(&samples);
    free(cells);
}

/* Returns how many. */
static size_t drop_small_keys(Writer *writer)
{
    size_t count = writer->keys.count;
    writer->keys.count = 0;
    for (size_t i = 0; i < count; i++) {
        Keyed key = writer->keys.items[i];
        const Verdict *verdict = verdict_of(writer->gate, (uint32_t)key.value, writer->measure);
        if (!verdict->is_small || verdict->status == STATUS_EMPTY)
            writer->keys.items[writer->keys.count++] = key;
    }
    return count - writer->keys.count;
}

void write_changes(const Gate *gate, const TableStyle *style)
{
    Writer writer = {gate, style};
    size_t hidden = 0;
    keyed_table_open(&writer.table, &profdiff_changes, gate->runs, style);
    for (; writer.measure < gate->runs->layout.measures.count; writer.measure++) {
        writer.keys = keys_by_size(gate, writer.measure);
        if (style_is_for_people(style))
            hidden += drop_small_keys(&writer);
        work_in_parts(writer.keys.count, keys_per_part(gate->runs) / 2 + 1, write_some, NULL,
                      &writer);
        vec_free(&writer.keys);
    }
    keyed_table_close(&writer.table);
    if (hidden)
        say_note("rows too small to matter are not shown (%zu); -o tsv has them", hidden);
}
