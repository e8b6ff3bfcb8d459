/* Which columns of a table hold the start and the duration. */
#ifndef IOHIST_TIME_COLUMNS_H
#define IOHIST_TIME_COLUMNS_H

#include "common/parse/table_units.h"

/* The first of these stems whose header names a unit of time; else one with no unit, if any. */
UnitColumn time_column(const TableIn *table, const char *stems);

bool row_states_time_unit(TableIn *table, const UnitColumn *column);

/* Where the header gives no unit, the cell or a unit column must. */
static inline bool has_time_unit(TableIn *table, const UnitColumn *column)
{
    return column->symbol.n || (column->column != NO_COLUMN && row_states_time_unit(table, column));
}

#endif
