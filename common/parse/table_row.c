/* The rows of a delimited table, told from damage and from foreign lines. */
#include "common/parse/table_cells.h"

enum { JOINED_LINES_MAX = 1000 };

/* Returns how many cells there are, of which those that fit are stored. */
static size_t split_loosely(TableIn *table, Text line, bool *open)
{
    size_t count = 0;
    table->row = line.p;
    *open = false;
    while (line.p) {
        Text cell = table_take_cell(&line, table->delimiter, table->quoted, open);
        if (++count <= table->cells_max)
            table->ends[count] = (uint32_t)(text_end(cell) - table->row);
    }
    return count;
}

/* A quoted cell may hold newlines. */
static size_t join_lines(TableIn *table, Text line, bool *open)
{
    Input *in = table->in;
    Buffer *joined = &table->joined;
    size_t count = 0;
    joined->count = 0;
    for (int lines = 0; lines < JOINED_LINES_MAX && joined->count < INPUT_LINE_MAX; lines++) {
        size_t length = joined->count + line.n;
        buffer_add_text(joined, text_span(line.p, in->next));
        vec_reserve(joined, joined->count + INPUT_PADDING);
        memset(joined->items + joined->count, '\n', INPUT_PADDING);
        if (text_find_byte(line, '"'))
            count = split_loosely(table, (Text){joined->items, length}, open);
        if (!*open) {
            /* Loose quoting is not believed over lines: it may be two stray quotes, rows apart. */
            *open = split_ends((Text){joined->items, length}, table->delimiter, true,
                               table->ends + 1, table->cells_max) != count;
            break;
        }
        if (!input_line_within(in, &line))
            break;
    }
    return count;
}

typedef enum { ROW_IS_DATA, ROW_IS_SKIPPED, ROW_ENDS_TABLE } Verdict;

typedef struct {
    size_t filled, first_numeric;
    bool has_prose;
} Contents;

static Contents contents_of(const TableIn *table)
{
    Contents contents = {0, SIZE_MAX};
    for (size_t i = 0; i < table->cells && contents.first_numeric == SIZE_MAX; i++) {
        Text cell = table_bare(table_raw(table, (int)i));
        contents.filled += cell.n != 0;
        contents.has_prose |= text_has(cell, ": ") || (cell.n && is_digit(cell.p[0]));
        if (table_is_amount(cell))
            contents.first_numeric = i;
    }
    return contents;
}

/*
 * A line with the wrong number of cells is damage if it looks like a row. It is foreign if it has
 * no number, or belongs to another table: one with a header, that a blank line sets apart or whose
 * numbers start in another column.
 */
static Verdict judge_misfit(TableIn *table, size_t count, Contents contents, bool follows_blank)
{
    bool has_number = contents.first_numeric != SIZE_MAX;
    if (!has_number && count > 2 && !contents.has_prose) {
        input_leaves_to_whole(table->in); /* the blank line may lie in the part before */
        table->other_table_columns = count;
        table->other_table_is_apart = follows_blank || table->other_table_is_apart;
    }
    bool is_like_ours = table->cells_before && contents.first_numeric == table->numeric_column;
    bool is_of_other =
        count == table->other_table_columns && (table->other_table_is_apart || !is_like_ours);
    bool is_cut = table->in->unterminated && count < table->columns && !table->other_table_columns;
    bool is_like_a_row =
        has_number && (count > 1 || (table->numeric_column == 0 && !table->other_table_columns));
    bool is_damaged = !is_of_other && (is_like_a_row || is_cut);
    table->damaged_rows += is_damaged;
    if (is_of_other && has_number && !table->other_row_line) {
        table->other_row_line = input_place(table->in).line;
        table->other_numeric_column = contents.first_numeric;
    }
    if (is_damaged)
        input_error(table->in, "the row has %zu cells and the header %zu; %s", count,
                    table->columns,
                    is_cut ? "the file is cut"
                           : "is it cut, or does a cell or a decimal comma need quotes?");
    else
        table_count_foreign(table);
    return ROW_IS_SKIPPED;
}

static bool is_message(const TableIn *table, Text line)
{
    static const char words[] = "warning,error,done,finished,ok,failed,killed,aborted,terminated,"
                                "start,starting,running,retrying,end";
    return text_has(line, ": ") || text_ends(line, ":") || text_ends(line, "...") ||
           text_starts(line, "#") || (text_has(line, ", ") && !table->padded) ||
           text_in_list(line, words);
}

/* A short line with no number may be a cut row, which the next row will show. */
static void keep_stub(TableIn *table, Text as_written, size_t count)
{
    Text line = text_trim(as_written), first = table_bare(table_raw(table, 0));
    bool has_cells = !table->alignment || (table->alignment == BY_BARS && text_starts(line, "|"));
    if (count < table->columns && first.n && has_cells && !is_message(table, line) &&
        !input_leaves_to_whole(table->in))
        table->stub = (Stub){input_place(table->in).line, count, first.p[0], text_has(first, " ")};
}

static int class_of(char initial)
{
    if (is_letter(initial))
        return initial == to_lower(initial) ? 'a' : 'A';
    return is_digit(initial) ? '0' : initial;
}

/* `first` is the first cell of the row after it. */
static void judge_stub(TableIn *table, Stub stub, Text first, size_t first_numeric)
{
    bool starts_alike =
        first.n && (stub.has_blank ? first.p[0] == stub.initial && text_has(first, " ")
                                   : class_of(first.p[0]) == class_of(stub.initial));
    if (!stub.line || !first_numeric || stub.cells > first_numeric + 1 ||
        (stub.cells == 1 && !starts_alike))
        return;
    table->damaged_rows++;
    say_error_at((Place){table->in->name, stub.line},
                 "the row has %zu of the header's %zu cells, and no number; is it cut?", stub.cells,
                 table->columns);
}

void table_check_last_row(TableIn *table)
{
    if (table->cells_before)
        judge_stub(table, table->stub, TEXT(""), table->numeric_column);
}

static void end_other_table(TableIn *table)
{
    table->other_table_columns = table->other_row_line = 0;
    table->other_table_is_apart = false;
}

/* Our rows go on with no header, so those like them that were passed over were ours too. */
static void resume(TableIn *table, Contents contents)
{
    if (table->other_row_line && contents.first_numeric == table->other_numeric_column) {
        table->damaged_rows++;
        say_error_at((Place){table->in->name, table->other_row_line},
                     "the row has %zu cells and the header %zu", table->other_table_columns,
                     table->columns);
    }
    end_other_table(table);
}

/* `line` is what is split, and `as_written` differs from it in an aligned table. */
static Verdict judge_row(TableIn *table, Text line, Text as_written, size_t count)
{
    size_t count_before = table->cells_before;
    Stub stub = table->stub;
    table->stub.line = 0;
    bool open = false, follows_blank = table->blank_line + 1 == table->in->line_number;
    if (text_equal(line, table->header)) {
        end_other_table(table);
        return ROW_IS_SKIPPED;
    }
    if (count != table->columns)
        count = split_loosely(table, line, &open);
    table->cells = count < table->cells_max ? count : table->cells_max;
    Contents contents = contents_of(table);
    bool has_number = contents.first_numeric != SIZE_MAX;
    if (contents.filled == 0 || (!has_number && is_ruled_line(line))) {
        table->blank_line = table->in->line_number;
        return ROW_IS_SKIPPED;
    }
    bool is_unlike = !has_number || count != table->columns ||
                     (count_before && contents.first_numeric != table->numeric_column);
    if (is_unlike && (input_is_claimed(table->in, as_written) ||
                      (table->alignment && !has_number && input_is_claimed(table->in, line))))
        return ROW_ENDS_TABLE;
    if (open) {
        Place place = input_place(table->in);
        count = join_lines(table, line, &open);
        if (open || count > table->cells_max) {
            table->damaged_rows++;
            if (!table->in->failed)
                say_error_at(place, "a quote is never closed; is the file cut?");
            return ROW_IS_SKIPPED;
        }
        table->cells = count;
        contents = contents_of(table);
        has_number = true;
    }
    bool fits_ragged = table->ragged && count != table->other_table_columns && count > 1 &&
                       count <= table->cells_max && (has_number || count == count_before) &&
                       !(table->in->unterminated && count < count_before);
    if (count != table->columns && !fits_ragged) {
        if (!has_number && !follows_blank && !table->in->unterminated &&
            (count > 1 || count_before))
            keep_stub(table, as_written, count);
        return judge_misfit(table, count, contents, follows_blank);
    }
    if (has_number)
        judge_stub(table, stub, table_bare(table_raw(table, 0)), contents.first_numeric);
    resume(table, contents);
    if (contents.first_numeric < table->columns)
        table->numeric_column = contents.first_numeric;
    return ROW_IS_DATA;
}

/* A header has no numbers, so a row that has one where the last had needs no further look. */
static inline bool is_plain_row(const TableIn *table, size_t count, size_t count_before)
{
    bool fits = count == table->columns || count == count_before ||
                (table->ragged && count > table->columns && count <= table->cells_max);
    if (!fits || count <= table->numeric_column || table->other_table_columns | table->stub.line)
        return false;
    const char *cell = table->row + (uint32_t)(table->ends[table->numeric_column] + 1);
    return is_digit(cell[*cell == '"']);
}

bool table_row(TableIn *table)
{
    table->bad_row = false;
    if (table->row_texts.used)
        arena_reset(&table->row_texts);
    if (!table->delimiter)
        return table_json_row(table);
    for (Text as_written; input_line(table->in, &as_written);) {
        Text line = table->alignment ? aligned_to_tsv(as_written, table->alignment, table->columns,
                                                      &table->joined)
                                     : as_written;
        size_t count =
            split_ends(line, table->delimiter, table->quoted, table->ends + 1, table->cells_max);
        table->row = line.p;
        table->cells = count;
        Verdict verdict = is_plain_row(table, count, table->cells_before)
                              ? ROW_IS_DATA
                              : judge_row(table, line, as_written, count);
        if (verdict == ROW_IS_DATA) {
            table->cells_before = table->cells;
            return true;
        }
        if (verdict == ROW_ENDS_TABLE) {
            input_unread(table->in);
            break;
        }
    }
    table->cells = 0;
    return false;
}
