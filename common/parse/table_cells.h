/* What the files of table_in share. */
#ifndef COMMON_TABLE_CELLS_H
#define COMMON_TABLE_CELLS_H

#include "common/parse/table_in.h"

/* What follows a ratio, as in 1.5x. */
#define RATIO_MARKS "x,×"

/*
 * Takes the next cell of a line that may be quoted loosely; after the last, the line's pointer is
 * NULL. Sets `open` if a quote never closes.
 */
Text table_take_cell(Text *line, char delimiter, bool quoted, bool *open);

/* A tab if there is one; else the commonest of comma, semicolon and bar, outside quotes. */
char table_delimiter(Text header);

/* Without surrounding blanks and quotes. */
Text table_bare(Text cell);

/* Whether a cell is digits, with nothing but the signs and marks that numbers have. */
bool table_is_numeric(Text cell);

/* The same, or that with a unit that we know, or a clock. */
bool table_is_amount(Text cell);
bool table_means_unknown(Text cell);

/* False, after an error, past the limit. */
bool table_add_column(TableIn *table, Text name);
int table_find_column(const TableIn *table, Text name);

/* A quick test, in any letter case, that spares most foreign lines from being split. */
bool table_mentions(Text line, Text name);

/* Reports a cell, sets `bad_row` and returns false. */
bool table_refuse(TableIn *table, int column, Text cell, const char *why);

/* What the column's meaning says of a number such as "1,234". */
typedef enum { ANY_FRACTION, MOSTLY_WHOLE, ALWAYS_WHOLE } Wholeness;

/* As table_double, for a bare cell or the start of one. */
bool table_number(TableIn *table, int column, Text cell, Wholeness wholeness, double *value);

void table_open_json(TableIn *table);
bool table_json_row(TableIn *table);
bool table_unpack(TableIn *table);

/* Shows this row, and then those ahead, for as long as `look` returns true. Nothing is reported. */
void table_look_ahead(TableIn *table, bool (*look)(const TableIn *row, void *state), void *state);

/* Sets the decimal mark if the rows ahead prove it, or hint at it. */
void table_look_for_mark(TableIn *table, int column);

/* Once all rows have been read. */
void table_check_leading_total(const TableIn *table);
void table_check_last_row(TableIn *table);

/* What holds one row, of which each part has its own. */
void table_make_room(TableIn *table);
void table_free_room(TableIn *table);
void table_count_foreign(TableIn *table);

#endif
