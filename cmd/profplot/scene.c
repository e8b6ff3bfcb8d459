#include "scene.h"

#include "common/schema/schema.h"

Unit unit_of_column(const Column *column)
{
    Text name = text_of(column->name);
    return column->flags & COLUMN_SECONDS
               ? UNIT_SECONDS
               : unit_named(cut_unit_from_name(&name, DIM_NONE), DIM_NONE);
}

/* tp2json keeps TinyProfiler's names, which are in seconds but do not say so. */
Unit unit_of_row(Text unit, Text column)
{
    const Column *stated = schema_column(&tp2json_timers, column);
    Label name = label_of(column);
    if (unit.n)
        return unit_named(unit, DIM_NONE);
    return unit_of_column(stated ? stated : &(Column){name.s});
}
