/*
 * Any table with a header: TSV, CSV with commas or semicolons, Markdown, columns between blanks, or
 * JSON objects (one a line, spread over lines, or in an array). Names match in any letter case and
 * without surrounding blanks.
 *
 *     TableIn table;
 *     table_open(&table, in);
 *     int bytes_at = table_column(&table, "bytes");
 *     while (table_row(&table))
 *         if (table_u64(&table, bytes_at, &bytes)) ...
 *     table_close(&table);
 *
 * Empty rows and repeated headers are passed over, foreign lines are counted in a note, and a row
 * with too few or too many cells is an error. The table ends at a line that a dialect claims.
 */
#ifndef COMMON_TABLE_IN_H
#define COMMON_TABLE_IN_H

#include "common/base/map.h"
#include "common/base/number.h"
#include "common/parse/json.h"
#include "common/read/aligned.h"
#include "common/read/parts.h"

enum { TABLE_COLUMNS_MAX = 65536, UNPACKED_COLUMNS_MAX = 1024, NO_COLUMN = -1 };

typedef struct TableIn TableIn;

/* Takes one value from the JSON, and makes rows of it with table_put and table_end_row. */
typedef void (*Unpack)(TableIn *table, Json *json);

typedef struct {
    int column; /* NO_COLUMN ends a row */
    uint32_t start, size;
} QueuedCell;

typedef VEC(QueuedCell) QueuedCells;

typedef struct {
    QueuedCells cells, shared;
    size_t taken;
    unsigned depth; /* of the arrays around the values */
    int last_column;
    bool has_new_column;
} RowQueue;

typedef struct {
    bool stand_alone; /* set by a caller that lists or draws the rows, and does not add them up */
    bool adds_up;     /* and by one whose values do add up, so that a Total must show it */
    const char *data_words;   /* optional: a list of cells that a total of any name cannot have */
    double sum, before_group; /* the latter is the sum at the last subtotal */
    double before_part;       /* at most the sum of the rows that are not this part's */
    uint64_t rows;
    double one_term;
    uint32_t sampled, shapes; /* the first rows, and a bit for each shape among them */
    double leading;           /* a total that came first, and is checked at the end */
    uint64_t leading_line;
    bool leading_is_counted; /* it was only called Sum or All, as data may be */
    bool has_summary;
    bool has_unnamed_rows,
        has_such_names; /* data that looks like a summary, so looks prove nothing */
} Totals;

/* The line before this one, if it may be the start of a row. */
typedef struct {
    uint64_t line; /* or 0 */
    size_t cells;
    char initial;
    bool has_blank;
} Stub;

struct TableIn {
    Input *in;
    size_t columns;
    size_t cells;          /* in this row: differs from `columns` only if `ragged` */
    bool ragged;           /* set by a caller whose rows may be shorter or longer than the header */
    bool bad_row;          /* a cell of this row has been reported, so the row should be dropped */
    uint64_t damaged_rows; /* that have been reported and passed over */
    char delimiter;        /* 0 for JSON */
    char decimal_mark;     /* 0 until the table has shown it; a caller who knows may set it */

    /* The rest is for common/ alone. */
    const char *row;
    uint32_t *ends; /* -1, then the offset of each cell's end */
    bool quoted, padded, mark_is_assumed, looked_ahead, other_table_is_apart;
    bool in_array, finished, has_header, has_nested, has_fraction, has_nested_fraction;
    Alignment alignment;
    Map names;
    VEC(int) column_of_name;
    VEC(Text) spellings, unit_row;
    VEC(uint32_t) spans;
    Arena arena, row_texts;
    Text header;
    Buffer joined, unescaped;
    size_t cells_max, cells_before, numeric_column;
    size_t other_table_columns, other_numeric_column; /* of a table within this one */
    uint64_t other_row_line;
    Stub stub;
    uint64_t foreign_lines, first_foreign_line, blank_line;
    VEC(struct ColumnKind) kinds;
    Totals totals;
    Json json;
    Unpack unpack;
    RowQueue queue;
};

/* For `claims`, on the text that it is shown: whether a header line, or a JSON object's keys,
 * include this name. */
bool table_has(Text start, const char *name);

/* Whether they include all, or any, of a comma-separated list of names. */
bool table_has_all(Text start, const char *names);
bool table_has_any(Text start, const char *names);

/* The same, for any name that passes a test, which is shown them all. */
bool table_has_such(Text start, bool (*is_wanted)(Text name, const void *context),
                    const void *context);

/* Whether JSON is a document that holds tables, as a trace does, and so no row of one. */
bool table_is_within(Text start);

/* Takes the header, which is the next line or JSON value. */
void table_open(TableIn *table, Input *in);
void table_close(TableIn *table);

/*
 * For JSON documents that hold rows, one after another or in arrays. The names that the first one
 * puts are the header, and a later one that has another starts a new table. What is put `for_all`
 * goes into each of the document's rows that has no such cell, in whichever order it comes.
 */
void table_open_unpacked(TableIn *table, Input *in, Unpack unpack);
void table_put(TableIn *table, int column, Text cell, bool for_all);
void table_end_row(TableIn *table);

/* For an Unpack: the column of that name, which is added unless `if_known`. Or NO_COLUMN. */
int table_place(TableIn *table, Text name, bool if_known);

/* Both, for the value that follows a key; it is skipped if it has no column. */
void table_put_member(TableIn *table, Text key, bool if_known, Json *json, bool for_all);

/*
 * At the first row: true, after an error, if it is a lone JSON object with others nested in it; or,
 * for a caller that would take any numbers, if only nested values have fractions.
 */
bool table_refuses_document(TableIn *table, bool takes_any_column);

/* The first column of that name, or NO_COLUMN, which every reader of cells takes as empty. */
int table_column(const TableIn *table, const char *name);

/* The first of a comma-separated list of names that is there. */
int table_column_any(const TableIn *table, const char *names);

/* A column's name as the header spells it, unquoted and trimmed. Valid until table_close. */
static inline Text table_name(const TableIn *table, size_t column)
{
    return table->spellings.items[column];
}

bool table_row(TableIn *table);

/*
 * read_in_parts for a table whose header has been taken. `read` loops over table_row on the table
 * that it is given, which in a part is a copy.
 */
typedef void (*ReadRows)(TableIn *table, void *state);
void table_in_parts(TableIn *table, ReadRows read, RecordStart starts, const Parting *parting,
                    void *whole);

/* A cell as it was written, quotes and all. */
static inline Text table_raw(const TableIn *table, int column)
{
    if ((size_t)column >= table->cells)
        return (Text){"", 0};
    uint32_t start = table->ends[column] + 1;
    return (Text){table->row + start, table->ends[column + 1] - start};
}

Text table_unquote(TableIn *table, Text cell);

/* A cell, unquoted and unescaped. Valid until the next row. */
static inline Text table_text(TableIn *table, int column)
{
    Text cell = table_raw(table, column);
    return cell.n ? table_unquote(table, cell) : cell;
}

/*
 * Numbers, quoted or not, with the table's decimal mark and any thousands separators. False if the
 * cell is empty or says so (None, null, nan, NA, n/a, -). Also false, with an error that names the
 * cause and `bad_row` set, if it is not such a number, is ambiguous, or has lost digits.
 */
bool table_any_u64(TableIn *table, int column, uint64_t *value);
bool table_i64(TableIn *table, int column, int64_t *value);
bool table_any_double(TableIn *table, int column, double *value);

/*
 * A column's type, by this row and those in the next 256 KiB. It holds words if it has more kinds
 * of them than it has numbers, so that `timeout` among times does not make it one of names.
 */
bool table_holds_words(TableIn *table, int column);
bool table_all_numbers(TableIn *table, int column);

/* Whether most of its words are numbers with a mark, as 1.5x or "1.2 ± 0.1" are. */
typedef enum { NO_MARKS, MARKS_RATIOS, MARKS_OTHER } Marks;
Marks table_marks(TableIn *table, int column);

/* Whether no two of the same rows agree in all the columns that are true. */
bool table_rows_differ_in(TableIn *table, const bool *columns);

/* Whether it has several words such as "small" and "large", and no number, id or file's name. */
bool table_holds_choices(TableIn *table, int column);

typedef enum { SAYS_NOTHING, SAYS_TOTAL, SAYS_SUM, SAYS_MEAN, SAYS_OTHER } Summary;

Summary summary_named(Text cell);

/* Whether a cell is just a word such as Total, Sum or Mean. */
bool table_names_summary(Text cell);

/* Whether it hints at a total, as TOTAL_SIZE does too, so that a sum which fits is no chance. */
bool table_names_total(Text cell);

/* Whether such a hint may as well be a name: total_pressure, but not "Total time". */
bool is_vague_total(Text cell);

/* Whether a value is the sum to so many digits that it needs no such name. */
bool is_no_chance_sum(double value, double sum);

/* Whether a row of this name and value is a total, should the sum fit. */
bool may_be_total(Text name, double value);

/*
 * Call it on each row, with the value that adds up (NAN if the row has none), and drop the row if
 * it returns true: it is the total, subtotal or mean of the others, by its name and by its value.
 * A row called Total that has another value is an error, and is dropped too; but see
 * `totals.stand_alone`. The value must not be negative.
 */
bool table_is_total(TableIn *table, double value);

static inline bool table_u64(TableIn *table, int column, uint64_t *value)
{
    Text cell = table_raw(table, column);
    return cell.n && (parse_padded_digits(cell, value) || table_any_u64(table, column, value));
}

static inline bool table_has_point(const TableIn *table)
{
    return table->decimal_mark == '.' && !table->mark_is_assumed;
}

static inline bool table_double(TableIn *table, int column, double *value)
{
    Text cell = table_raw(table, column);
    uint64_t whole;
    if (cell.n == 0)
        return false;
    if (cell.n > 15 || !parse_padded_digits(cell, &whole))
        return (table_has_point(table) && parse_padded_double(cell, value)) ||
               table_any_double(table, column, value);
    *value = (double)(int64_t)whole;
    return true;
}

#endif
