#include "common/write/table_out.h"

#include "common/base/escape.h"
#include "common/base/held.h"
#include "common/write/output.h"
#include "common/write/table_sort.h"
#include "common/write/table_text.h"
#include "common/write/terminal.h"

/* A JSON key up to this long is copied with one move of a fixed size. */
enum { KEY_MOVE = 32 };

struct TableOut {
    Table table; /* with the tags' columns after the `own_count` of the program's */
    TableStyle style;
    size_t own_count;
    VEC(Column) columns;
    Cell *row; /* the tags' cells, after room for the others */
    Arena names;
    Places places;
    Buffer keys; /* {"a":,"b":... */
    VEC(size_t) key_ends;
    size_t row_room;
    uint64_t rows_left;
    bool has_rows, on_terminal;
    Sorter sorter;
    TextTable *text;
};

/* The count of columns, if there is none of that name. */
static size_t find_column(const TableOut *out, Text name)
{
    size_t place = 0;
    while (place < out->columns.count && !text_is_nocase(name, out->columns.items[place].name))
        place++;
    return place;
}

static size_t need_column(const TableOut *out, Text name)
{
    size_t place = find_column(out, name);
    if (place < out->columns.count)
        return place;
    Buffer list = {0};
    for (size_t i = 0; i < out->columns.count; i++) {
        buffer_add(&list, " ", i != 0);
        buffer_add_text(&list, text_of(out->columns.items[i].name));
    }
    say_usage("table %s has no column '%.*s'; it has: %.*s", out->table.name, TEXT_ARG(name),
              (int)list.count, list.items);
}

static void add_columns(TableOut *out)
{
    unsigned any_flags = 0;
    for (size_t i = 0; i < out->own_count; i++) {
        *vec_push(&out->columns) = out->table.columns[i];
        any_flags |= out->table.columns[i].flags;
    }
    for (size_t i = 0; i < out->own_count && !any_flags; i++)
        out->columns.items[i].flags = COLUMN_SHOWN;
    out->row = ecalloc(out->own_count + out->style.tag_count, sizeof *out->row);
    for (size_t i = 0; i < out->style.tag_count; i++) {
        Text value = text_of(out->style.tags[i]), key = text_trim(text_cut(&value, '='));
        if (find_column(out, key) < out->columns.count)
            say_usage("--tag: table %s already has a column '%.*s'", out->table.name,
                      TEXT_ARG(key));
        out->row[out->columns.count] = cell_text(value);
        *vec_push(&out->columns) = (Column){arena_copy(&out->names, key).p, COLUMN_SHOWN};
    }
    out->table.columns = out->columns.items;
    out->table.count = out->columns.count;
}

/* People are shown what the rows are sorted by. */
static void choose_order(TableOut *out)
{
    Text list = text_of(out->style.sort);
    do {
        Text name = text_trim(text_cut(&list, ','));
        bool falls = !text_eat(&name, "+") && text_eat(&name, "-");
        size_t place = need_column(out, name);
        *vec_push(&out->sorter.keys) = (SortKey){place, falls};
        unsigned *flags = &out->columns.items[place].flags;
        *flags = (*flags & ~(unsigned)(COLUMN_HIDDEN | COLUMN_SPARE)) | COLUMN_SHOWN | COLUMN_KEPT;
    } while (list.n);
    out->sorter.top = out->style.top;
}

static void choose_fields(TableOut *out)
{
    Text list = text_of(out->style.fields);
    do
        *vec_push(&out->places) = need_column(out, text_trim(text_cut(&list, ',')));
    while (list.n);
    for (size_t tag = out->own_count; tag < out->table.count; tag++) {
        size_t i = 0;
        while (i < out->places.count && out->places.items[i] != tag)
            i++;
        *vec_at(&out->places, i) = tag;
    }
}

static void choose_default(TableOut *out)
{
    for (size_t place = 0; place < out->table.count; place++) {
        unsigned flags = out->table.columns[place].flags;
        if (!style_is_for_people(&out->style) || (flags && !(flags & COLUMN_HIDDEN)))
            *vec_push(&out->places) = place;
    }
}

static void prepare_keys(TableOut *out)
{
    Buffer *keys = &out->keys;
    for (size_t i = 0; i < out->places.count; i++) {
        Text name = text_of(out->table.columns[out->places.items[i]].name);
        vec_reserve(keys, keys->count + escape_room(name.n) + KEY_MOVE);
        char *to = keys->items + keys->count;
        *to++ = i ? ',' : '{';
        to = escape_json(to, name);
        *to++ = ':';
        memset(to, 0, KEY_MOVE);
        keys->count = (size_t)(to - keys->items);
        *vec_push(&out->key_ends) = keys->count;
    }
}

TableOut *table_out_open(const Table *table, const TableStyle *style)
{
    TableOut *out = ecalloc(1, sizeof *out);
    *out = (TableOut){.table = *table,
                      .style = *style,
                      .own_count = table->count,
                      .rows_left = style->top,
                      .on_terminal = terminal_is_stdout()};
    add_columns(out);
    if (style->sort)
        choose_order(out);
    if (style->fields)
        choose_fields(out);
    else
        choose_default(out);
    if (style->format == FORMAT_JSON)
        prepare_keys(out);
    if (style_is_for_people(style))
        out->text = text_table_open(&out->table, &out->places, style);
    out->sorter.written = &out->places;
    out->row_room = (out->places.count + 1) * (FORMAT_MAX + 1) + out->keys.count;
    return out;
}

static inline char *put_text(const TableOut *out, char *to, Text t, Format format)
{
    if (escape_room(t.n) > FORMAT_MAX) {
        out_advance(to);
        to = out_room(escape_room(t.n) + out->row_room);
    }
    if (format == FORMAT_CSV)
        return escape_csv(to, t, out->on_terminal);
    return format == FORMAT_JSON ? escape_json(to, t) : escape_tsv(to, t);
}

/* Inlined for each format, so that the tests of it vanish. The tags' cells are in `tagged`. */
__attribute__((always_inline)) static inline void put_row(const TableOut *out, const Cell *cells,
                                                          const Cell *tagged, Format format)
{
    char *to = out_room(out->row_room);
    const size_t *places = out->places.items, count = out->places.count, own_count = out->own_count;
    for (size_t i = 0, key_start = 0; i < count; i++) {
        const Cell *cell = (places[i] < own_count ? cells : tagged) + places[i];
        if (format == FORMAT_JSON) {
            size_t key_length = out->key_ends.items[i] - key_start;
            if (key_length <= KEY_MOVE)
                memcpy(to, out->keys.items + key_start, KEY_MOVE);
            else
                memcpy(to, out->keys.items + key_start, key_length);
            to += key_length;
            key_start += key_length;
        }
        if (cell->type == CELL_TEXT)
            to = put_text(out, to, (Text){cell->text, cell->size}, format);
        else if (cell->type != CELL_EMPTY)
            to = format_cell(to, cell);
        else if (format == FORMAT_JSON)
            to = mempcpy(to, "null", 4);
        if (format != FORMAT_JSON)
            *to++ = format == FORMAT_CSV ? ',' : '\t';
    }
    if (format == FORMAT_JSON)
        *to++ = '}';
    out_advance(to - (format != FORMAT_JSON));
}

static void put_for_programs(const TableOut *out, const Cell *cells, const Cell *tagged)
{
    if (out->style.format == FORMAT_JSON)
        put_row(out, cells, tagged, FORMAT_JSON);
    else if (out->style.format == FORMAT_CSV)
        put_row(out, cells, tagged, FORMAT_CSV);
    else
        put_row(out, cells, tagged, FORMAT_TSV);
}

static void put_header(const TableOut *out)
{
    if (out->style.no_header || out->style.format == FORMAT_JSON || out->text)
        return;
    Cell *names = ecalloc(out->table.count, sizeof *names);
    for (size_t place = 0; place < out->table.count; place++)
        names[place] = cell_string(out->table.columns[place].name);
    put_for_programs(out, names, names);
    out_newline();
    free(names);
}

static const Cell *with_tags(TableOut *out, const Cell *cells)
{
    return out->style.tag_count ? memcpy(out->row, cells, out->own_count * sizeof *cells) : cells;
}

static void put_whole_row(const Cell *cells, void *context)
{
    TableOut *out = context;
    if (out->text) {
        text_table_row(out->text, cells);
    } else {
        put_for_programs(out, cells, cells);
        out_newline();
    }
}

static void start_rows(TableOut *out)
{
    if (!out->has_rows)
        put_header(out);
    out->has_rows = true;
}

static void deliver_lines(void *out, Text lines)
{
    start_rows(out);
    out_lines(NULL, lines);
}

/* Each row is its cells, and then their texts. */
static void deliver_cells(void *context, Text rows)
{
    TableOut *out = context;
    Cell *cells = ecalloc(out->own_count, sizeof *cells);
    while (rows.n) {
        memcpy(cells, rows.p, out->own_count * sizeof *cells);
        rows = text_after(rows, out->own_count * sizeof *cells);
        for (Cell *cell = cells; cell < cells + out->own_count; cell++)
            if (cell->type == CELL_TEXT) {
                cell->text = rows.p;
                rows = text_after(rows, cell->size);
            }
        table_write(out, cells);
    }
    free(cells);
}

/* A part formats its rows itself, unless how they look or whether they stay depends on others. */
static void hold_row(TableOut *out, const Cell *cells)
{
    if (!out->style.sort && !out->style.top && !out->text) {
        put_for_programs(out, cells, out->row);
        out_char('\n');
        held_seal(deliver_lines, out);
        return;
    }
    buffer_add(&voice->output, cells, out->own_count * sizeof *cells);
    for (const Cell *cell = cells; cell < cells + out->own_count; cell++)
        if (cell->type == CELL_TEXT)
            buffer_add(&voice->output, cell->text, cell->size);
    held_seal(deliver_cells, out);
}

void table_write(TableOut *out, const Cell *cells)
{
    if (voice->is_held) {
        hold_row(out, cells);
        return;
    }
    start_rows(out);
    if (out->style.sort) {
        sorter_add(&out->sorter, with_tags(out, cells));
    } else if (!out->style.top || out->rows_left) {
        put_whole_row(with_tags(out, cells), out);
        out->rows_left -= out->style.top != 0;
    }
}

static void deliver_headings(void *out, Text headings)
{
    while (headings.n)
        table_heading(out, text_cut(&headings, '\0'));
}

void table_heading(TableOut *out, Text heading)
{
    if (!out->text)
        return;
    if (voice->is_held) {
        out_text(heading);
        out_char('\0');
        held_seal(deliver_headings, out);
        return;
    }
    sorter_release(&out->sorter, put_whole_row, out);
    out->rows_left = out->style.top;
    text_table_heading(out->text, heading);
}

void table_out_close(TableOut *out)
{
    bool is_empty = !out->has_rows && result_is_whole();
    if (is_empty) {
        put_header(out);
        say_note("the input has no rows for table %s", out->table.name);
    }
    sorter_release(&out->sorter, put_whole_row, out);
    if (out->text)
        text_table_close(out->text, is_empty);
    vec_free(&out->sorter.keys);
    vec_free(&out->columns);
    vec_free(&out->places);
    vec_free(&out->keys);
    vec_free(&out->key_ends);
    arena_free(&out->names);
    free(out->row);
    free(out);
}

void table_footer(const TableStyle *style, Text line)
{
    if (style->format == FORMAT_TEXT) {
        terminal_wrap(line, 0, 0, terminal_columns());
    } else if (style->format == FORMAT_MARKDOWN) {
        out_newline();
        markdown_put(line);
        out_newline();
    }
}
