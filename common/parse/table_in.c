#include <inttypes.h>

#include "common/parse/table_cells.h"

enum { RAGGED_EXTRA = 64 };

static void open_delimited(TableIn *table)
{
    Text line;
    bool open = false;
    table->delimiter = '\t';
    if (!input_line(table->in, &line))
        return;
    table->alignment = input_alignment(table->in);
    if (table->alignment)
        line = aligned_to_tsv(line, table->alignment, 0, &table->joined);
    line = table->header = arena_copy(&table->arena, line);
    vec_free(&table->joined);
    table->delimiter = table_delimiter(line);
    /* Our own TSV has no quoting, and a cell of it may start with a quote. */
    table->quoted = table->delimiter != '\t' || (text_find_byte(line, '"') && !table->alignment);
    while (line.p) {
        Text cell = table_take_cell(&line, table->delimiter, table->quoted, &open);
        table->padded |= text_trim(cell).n != cell.n;
        if (!table_add_column(table, table_bare(cell)))
            return;
    }
}

void table_open(TableIn *table, Input *in)
{
    *table = (TableIn){.in = in};
    if (json_is_next(in))
        table_open_json(table);
    else
        open_delimited(table);
    table->cells_max = table->columns + RAGGED_EXTRA;
    table_make_room(table);
}

void table_open_unpacked(TableIn *table, Input *in, Unpack unpack)
{
    *table = (TableIn){
        .in = in, .decimal_mark = '.', .unpack = unpack, .cells_max = UNPACKED_COLUMNS_MAX};
    enum { TELLING_START = 10 };
    table_make_room(table);
    input_want(in, TELLING_START);
    Text start = input_unread_text(in);
    table->header = arena_copy(&table->arena,
                               (Text){start.p, start.n < TELLING_START ? start.n : TELLING_START});
    table_unpack(table);
    table->has_header = true;
}

void table_close(TableIn *table)
{
    if (table->in_array)
        json_close(&table->json);
    table_check_leading_total(table);
    table_check_last_row(table);
    vec_free(&table->kinds);
    vec_free(&table->unit_row);
    if (table->foreign_lines)
        say_note_at((Place){table->in->name, table->first_foreign_line},
                    "this line is not a row of the table; %" PRIu64 " such passed over",
                    table->foreign_lines);
    table_free_room(table);
    map_free(&table->names);
    vec_free(&table->column_of_name);
    vec_free(&table->spellings);
    arena_free(&table->arena);
}
