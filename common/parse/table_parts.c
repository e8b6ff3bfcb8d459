/* A part reads with a copy of the table, and assumes that the rows before it taught nothing new. */
#include "common/parse/table_cells.h"

/* What earlier rows have shown, and the reading of later ones depends on. */
/* clang-format off */
#define FOR_EACH_LESSON(DO) \
    DO(decimal_mark) DO(mark_is_assumed) DO(looked_ahead) DO(cells_before) DO(numeric_column) \
    DO(other_table_columns) DO(other_table_is_apart) DO(totals.has_unnamed_rows) \
    DO(other_row_line) DO(other_numeric_column) DO(totals.has_summary) DO(totals.has_such_names) \
    DO(stub.line)
/* clang-format on */

typedef struct {
    TableIn *table;
    void *state;
    ReadRows read;
    RecordStart starts;
    const Parting *parting;
} Rows;

typedef struct {
    Rows rows;
    TableIn table, assumed;
} PartRows;

static void *fork_rows(void *whole)
{
    const Rows *rows = whole;
    PartRows *part = erealloc(NULL, 1, sizeof *part);
    *part = (PartRows){*rows, *rows->table, *rows->table};
    part->rows.table = &part->table;
    part->rows.state = rows->parting->fork(rows->state);
    part->table.foreign_lines = part->table.totals.rows = 0;
    part->table.totals.before_part += rows->table->totals.sum;
    part->table.totals.sum = part->table.totals.before_group = 0;
    table_make_room(&part->table);
    return part;
}

static bool merge_rows(void *whole, void *forked)
{
    const Rows *rows = whole;
    const PartRows *part = forked;
    TableIn *table = rows->table;
#define DIFFERS(field) table->field != part->assumed.field ||
    if (FOR_EACH_LESSON(DIFFERS) !rows->parting->merge(rows->state, part->rows.state))
        return false;
#define LEARN(field) table->field = part->table.field;
    FOR_EACH_LESSON(LEARN)
    if (table->foreign_lines == 0)
        table->first_foreign_line = part->table.first_foreign_line;
    table->foreign_lines += part->table.foreign_lines;
    table->blank_line = part->table.blank_line;
    table->totals.sum += part->table.totals.sum;
    table->totals.rows += part->table.totals.rows;
    return true;
}

static void free_rows(void *forked)
{
    PartRows *part = forked;
    part->rows.parting->free(part->rows.state);
    table_free_room(&part->table);
    free(part);
}

static void read_rows(Input *in, void *state)
{
    const Rows *rows = state;
    rows->table->in = in;
    rows->read(rows->table, rows->state);
}

static const char *row_start(Text t, const void *state)
{
    const Rows *rows = state;
    return rows->starts(t, rows->state);
}

void table_in_parts(TableIn *table, ReadRows read, RecordStart starts, const Parting *parting,
                    void *whole)
{
    static const Parting by_rows = {fork_rows, merge_rows, free_rows};
    Rows rows = {table, whole, read, starts, parting};
    if (table->in_array)
        read(table, whole);
    else
        read_in_parts(table->in, read_rows, starts ? row_start : NULL, &by_rows, &rows);
}
