/*
 * rocprofiler-compute's roofline.csv: a row for each GPU, in GB/s and GFLOP/s. A type that the GPU
 * lacks has 0.
 *
 *     device,HBMBw,HBMBwLow,hbmBwHigh,L2Bw,...,FP64Flops,...,MFMABF16Flops,...,MFMAI8Ops
 *     0,1400.5,1399.0,1402.0,5000.2,...,19000.7,...,150000.3,...,160000.1
 */
#include "in_parts.h"

/* NO_QUANTITY for confidence limits and the vector units' integer rates. */
static Quantity quantity_of(Text column)
{
    for (size_t n = 1; n < column.n; n++) {
        Text what = {column.p, n}, unit = text_after(column, n);
        if (text_is_nocase(unit, "Bw"))
            return level_named(what);
        if (text_is_nocase(unit, "Ops") && text_is_nocase(what, "MFMAI8"))
            return MATRIX_INT8;
        if (!text_is_nocase(unit, "Flops"))
            continue;
        bool is_matrix = text_starts_nocase(what, "MFMA") || text_starts_nocase(what, "WMMA");
        Quantity precision = precision_in(text_after(what, is_matrix ? strlen("MFMA") : 0));
        if (precision != FLOPS_ANY)
            return is_matrix ? matrix_precision(precision) : precision;
    }
    return NO_QUANTITY;
}

typedef struct {
    int column;
    Roof roof;
} Wanted;

static void read_rows(TableIn *table, Study *study, const void *unused)
{
    VEC(Wanted) wanted = {0};
    for (size_t column = 0; column < table->columns; column++) {
        Text label = table_name(table, column);
        Quantity quantity = quantity_of(label);
        if (quantity == NO_QUANTITY)
            continue;
        Roof roof = study_roof(study, table->in, quantity, label, 0);
        roof.hardware = AMD_GPU;
        *vec_push(&wanted) = (Wanted){(int)column, roof};
    }
    while (table_row(table)) {
        for (size_t i = 0; i < wanted.count; i++)
            if (!table_double(table, wanted.items[i].column, &wanted.items[i].roof.value))
                wanted.items[i].roof.value = 0;
        for (size_t i = 0; i < wanted.count && !table->bad_row; i++)
            study_add_roof(study, wanted.items[i].roof);
    }
    vec_free(&wanted);
}

static void read_amd_roofs(Input *in, void *readers)
{
    TableIn table;
    table_open(&table, in);
    read_rows_in_parts(&table, readers, read_rows, NULL);
    table_close(&table);
}

static bool claims_amd_roofs(Text line, const Input *in, void *context)
{
    return has_delimiter(line) && table_has_all(line, "HBMBw,device");
}

const Dialect amd_roofs_dialect = {.name = "rocprof-roofs",
                                   .what = "ceilings: rocprofiler-compute's roofline.csv",
                                   .form = DIALECT_LINES,
                                   .claims = claims_amd_roofs,
                                   .read = read_amd_roofs};
