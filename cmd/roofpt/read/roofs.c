/*
 * Our own `roofs` table, which is also the way to keep a machine's ceilings by hand.
 *
 *     kind       name  value
 *     peak       fp64  2400
 *     bandwidth  DRAM  205
 */
#include "common/base/units.h"
#include "in_parts.h"

static Quantity quantity_of(const Input *in, Text kind, Text name)
{
    if (text_is_nocase(kind, "peak") || text_is_nocase(kind, "compute"))
        return precision_in(name);
    if (!text_is_nocase(kind, "bandwidth") && !text_is_nocase(kind, "memory")) {
        input_error(in, "the kind '%.*s' should be peak or bandwidth", TEXT_ARG(kind));
        return NO_QUANTITY;
    }
    return read_level(in, name);
}

/* What turns a value in this unit into GFLOP/s or GB/s. 0, after an error, if nothing does. */
static double unit_scale(const Input *in, Text unit, Quantity quantity)
{
    const char *wanted = is_flops(quantity) ? "GFLOP/s" : "GB/s";
    double scale = !unit.n || text_is(unit, wanted) ? 1 : unit_ratio(unit, wanted);
    /* Memory is not measured in bits, so Gb/s is more likely a slip. */
    if (unit.n && unit.p[0] < 'a' && text_ends(unit, "b/s"))
        scale = 0;
    if (scale == 0)
        input_error(in, "the unit '%.*s' should be one such as %s", TEXT_ARG(unit), wanted);
    return scale;
}

static void read_rows(TableIn *table, Study *study, const void *unused)
{
    const Input *in = table->in;
    int source_at = table_column(table, "source"), kind_at = table_column(table, "kind");
    int name_at = table_column(table, "name"), value_at = table_column(table, "value");
    int label_at = table_column(table, "label"), unit_at = table_column(table, "unit");
    while (table_row(table)) {
        Text source = table_text(table, source_at), name = text_trim(table_text(table, name_at));
        Text label = table_text(table, label_at);
        Quantity quantity = quantity_of(in, text_trim(table_text(table, kind_at)), name);
        Roof roof = {source.n ? study_word(study, source) : study_source(study, in),
                     study_word(study, quantity == FLOPS_ANY && !label.n ? name : label),
                     .quantity = (uint8_t)quantity};
        if (quantity == NO_QUANTITY || !table_double(table, value_at, &roof.value))
            continue;
        if (roof.value < 0)
            input_error(in, "a ceiling cannot be negative");
        roof.value *= unit_scale(in, text_trim(table_text(table, unit_at)), quantity);
        study_add_roof(study, roof);
    }
}

static void read_roofs(Input *in, void *readers)
{
    TableIn table;
    table_open(&table, in);
    read_rows_in_parts(&table, readers, read_rows, NULL);
    table_close(&table);
}

static bool claims_roofs(Text start, const Input *in, void *context)
{
    return has_delimiter(start) && table_has_all(start, "kind,name,value");
}

const Dialect roofs_dialect = {.name = "roofs",
                               .what = "ceilings: our roofs table",
                               .form = DIALECT_TABLE,
                               .claims = claims_roofs,
                               .read = read_roofs};
