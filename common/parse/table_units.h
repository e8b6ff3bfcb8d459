/*
 * A column of amounts, whose unit is in the cell, the header or a unit column, in that order.
 *
 *     UnitColumn time = table_units(&table, table_column_stem(&table, "time,elapsed", "s"), "s");
 *     while (table_row(&table))
 *         if (table_converted(&table, &time, &seconds)) ...
 */
#ifndef COMMON_TABLE_UNITS_H
#define COMMON_TABLE_UNITS_H

#include "common/base/units.h"
#include "common/parse/table_in.h"

#define UNIT_NAMES "unit,units,uom,einheit,unité,unidad,unità,单位"

typedef struct {
    int column;
    Unit wanted;
    Unit unit; /* the header's; else `wanted`. DIM_NONE if the header's is one that we don't know */
    Text symbol; /* the header's, or empty: so a caller can tell that the unit is only assumed */

    /* The rest is for common/ alone. */
    int unit_column;
    bool owns_unit_column, is_plain;
} UnitColumn;

/* table_open for anyone's table, whose header may have a row of units beneath it. */
void table_open_with_units(TableIn *table, Input *in);

/*
 * The first column whose name, less its unit, is in a comma-separated list, and whose unit, if it
 * has one that we know, suits `wanted`: "time" finds "Time (µs)" and "time_ms", not "Time (%)".
 */
int table_column_stem(const TableIn *table, const char *stems, const char *wanted);

/* The same for `claims`. */
bool table_has_stem(Text start, const char *stems, const char *wanted);

/* `wanted` is a unit such as "s", "ns", "B" or "GB/s"; or NULL, to take amounts as they come. */
UnitColumn table_units(const TableIn *table, int column, const char *wanted);

/* For an option such as --unit, which overrules the header and any unit column, but not a cell. */
void unit_column_force(UnitColumn *column, Unit unit);

typedef struct {
    double value; /* as written; a clock is in seconds */
    Unit unit;
    Text symbol; /* empty if none is stated; valid until the next row */
} Amount;

/* As table_double. A unit that we do not know is fine in a header or a unit column. */
bool table_amount(TableIn *table, const UnitColumn *column, Amount *amount);

/* In the wanted unit. A unit that is unknown, or of another dimension, is an error. */
bool table_any_converted(TableIn *table, const UnitColumn *column, double *value);
bool table_any_rounded(TableIn *table, const UnitColumn *column, uint64_t *value);

static inline bool table_converted(TableIn *table, const UnitColumn *column, double *value)
{
    Text cell = table_raw(table, column->column);
    return cell.n &&
           ((column->is_plain && table_has_point(table) && parse_padded_double(cell, value)) ||
            table_any_converted(table, column, value));
}

/* The same, to the nearest whole one; exact to 64 bits if no conversion is needed. */
static inline bool table_rounded(TableIn *table, const UnitColumn *column, uint64_t *value)
{
    Text cell = table_raw(table, column->column);
    return cell.n && ((column->is_plain && parse_padded_digits(cell, value)) ||
                      table_any_rounded(table, column, value));
}

#endif
