/* Counts, levels and words as several dialects write them. */
#ifndef ROOFPT_CELLS_H
#define ROOFPT_CELLS_H

#include "cmd/roofpt/quantity.h"
#include "common/base/split.h"
#include "common/parse/table_in.h"

/* Spares most foreign lines a search for each column's name. */
static inline bool has_delimiter(Text line)
{
    return split_has_any(line, ",\t;|");
}

/* Digits, perhaps with the decimals that Python or printf add to them. */
static inline bool parse_whole_count(Text cell, uint64_t *count)
{
    if (!text_eat_end(&cell, ".000000"))
        text_eat_end(&cell, ".0");
    return cell.n && (parse_padded_digits(cell, count) || (cell.n > 19 && parse_u64(cell, count)));
}

/* A count from a table: exact if it is an integer, but tools also write means and exponents. */
bool table_count(TableIn *table, int column, long double *count);

/* NO_QUANTITY, after an error, if the name is not a level's. */
Quantity read_level(const Input *in, Text name);

/* A number with either decimal mark and no thousands separators, in an Input's buffer. */
bool parse_plain_number(Text text, long double *value);

/* Without blanks and quotes around it. Inner quotes stay doubled. */
static inline Text unquoted(Text cell)
{
    cell = text_trim(cell);
    if (!text_eat(&cell, "\""))
        return cell;
    text_eat_end(&cell, "\"");
    return text_trim(cell);
}

/* A number that stands for a word in any letter case, and is the same in every part. */
uint32_t fingerprint(Text word);

#endif
