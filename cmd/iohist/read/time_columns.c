#include "time_columns.h"

#include "common/parse/table_cells.h"

static bool is_time_unit(Text symbol)
{
    return unit_named(symbol, DIM_TIME).dimension == DIM_TIME;
}

static bool names_time(Text name, Text stem)
{
    if (name.n <= stem.n || !text_equal_nocase((Text){name.p, stem.n}, stem))
        return false;
    Text symbol = cut_unit_from_name(&name, DIM_TIME);
    return name.n == stem.n && is_time_unit(symbol);
}

UnitColumn time_column(const TableIn *table, const char *stems)
{
    for (Text list = text_of(stems), stem; (stem = text_cut(&list, ',')).n;)
        for (size_t column = 0; column < table->columns; column++)
            if (names_time(table_name(table, column), stem))
                return table_units(table, (int)column, "ns");
    UnitColumn bare = table_units(table, *stems ? table_column_any(table, stems) : NO_COLUMN, "ns");
    return bare.symbol.n && !is_time_unit(bare.symbol) ? (UnitColumn){NO_COLUMN} : bare;
}

bool row_states_time_unit(TableIn *table, const UnitColumn *column)
{
    Text number = table_bare(table_raw(table, column->column));
    return is_time_unit(cut_unit_from_number(&number)) ||
           (table_is_numeric(number) &&
            is_time_unit(table_bare(table_raw(table, column->unit_column))));
}
