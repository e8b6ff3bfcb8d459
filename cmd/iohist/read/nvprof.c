/*
 * nvprof --print-gpu-trace --csv (with most columns left out here). The row after the header holds
 * the units, in which KB and MB are powers of 1024.
 *
 *     ==4711== Profiling result:
 *     "Start","Duration","Grid X","Size","Throughput","Stream","Name"
 *     ms,us,,MB,GB/s,,
 *     310.250112,2.048000,,0.007812,3.725290,"7","[CUDA memcpy HtoD]"
 */
#include "common/base/units.h"
#include "cuda.h"
#include "fingerprint.h"
#include "readers.h"

/* Half of the last printed decimal. */
#define ROUNDING 0.0000005

/* Six decimals of a megabyte leave a byte in doubt, which a multiple of this wins. */
enum { ROUND_BYTES = 32 };

typedef struct {
    GpuRows rows;
    int size_at;
    bool has_units;
    double size_unit;
    Repeat repeat;
} Nvprof;

/* Each process has a header and a row of units of its own. */
static void take_units(Nvprof *nvprof, TableIn *table)
{
    GpuRows *rows = &nvprof->rows;
    Text start = table_text(table, rows->start.column);
    if (start.n == 0 || is_digit(start.p[0]) || unit_ratio(text_trim(start), "ns") == 0 ||
        input_leaves_to_whole(table->in))
        return;
    nvprof->has_units = true;
    unit_column_force(&rows->start, unit_named(text_trim(start), DIM_TIME));
    unit_column_force(&rows->duration,
                      unit_named(text_trim(table_text(table, rows->duration.column)), DIM_TIME));
    Text size = text_trim(table_text(table, nvprof->size_at));
    nvprof->size_unit = size.n ? (double)size_unit((Text){size.p, 1}) : 0;
}

static bool take_size(const Nvprof *nvprof, TableIn *table, uint64_t *bytes)
{
    double printed, unit = nvprof->size_unit;
    SizeRange range;
    if (unit == 0 || !table_double(table, nvprof->size_at, &printed) ||
        !size_range_around(printed * unit, unit * ROUNDING > 0.5 ? unit * ROUNDING : 0.5, &range))
        return false;
    *bytes = size_range_roundest(range);
    if (*bytes % ROUND_BYTES)
        *bytes = (uint64_t)(printed * unit + 0.5);
    return true;
}

static void read_rows(TableIn *table, void *state)
{
    Nvprof *nvprof = state;
    Event event = {0};
    while (table_row(table)) {
        if (!(event.kind = gpu_row_kind(&nvprof->rows, table))) {
            take_units(nvprof, table);
            continue;
        }
        if (!nvprof->has_units) {
            input_error(table->in, "nvprof's row of units is missing: it must follow the header");
            return;
        }
        Text row =
            text_span(table_raw(table, 0).p, text_end(table_raw(table, (int)table->columns - 1)));
        repeat_watch(&nvprof->repeat, table->in, row, row.p);
        gpu_row_times(&nvprof->rows, table, &event);
        event.form = take_size(nvprof, table, &event.bytes) ? SIZE_EXACT : SIZE_UNKNOWN;
        if (!table->bad_row)
            trace_add(nvprof->rows.reader.trace, table->in, &event);
    }
}

/* The start of a row, in millionths of its unit, whatever separates the cells. */
static bool start_in(Text line, uint64_t *time)
{
    uint64_t fraction;
    text_eat(&line, "\"");
    if (!take_u64(&line, time) || !(text_eat(&line, ".") || text_eat(&line, ",")) ||
        !take_u64(&line, &fraction))
        return false;
    *time = *time * 1000000 + fraction;
    return true;
}

static void read_nvprof(Input *in, void *context)
{
    static const Splitting splitting = {sizeof(Nvprof), gpu_rows_detach,
                                        .release = gpu_rows_release};
    if (!goes_on_by_fingerprint(context, in, TEXT("cuda"), start_in))
        return;
    TableIn table;
    table_open(&table, in);
    Nvprof nvprof = {{{context, &splitting},
                      cuda_kinds(context, "cuda"),
                      .name_at = table_column(&table, "Name"),
                      .start = table_units(&table, table_column(&table, "Start"), "ns"),
                      .duration = table_units(&table, table_column(&table, "Duration"), "ns"),
                      .clock = trace_own_clock(context, in)},
                     table_column(&table, "Size"),
                     .repeat = repeat_start(start_in)};
    table_in_parts(&table, read_rows, NULL, &reader_parting, &nvprof);
    gpu_rows_release(&nvprof);
    repeat_free(&nvprof.repeat);
    table_close(&table);
}

static bool claims_nvprof(Text start, const Input *in, void *context)
{
    const Trace *trace = context;
    return (in->forced || !trace->settings->column) &&
           table_has_all(start, "Start,Duration,Stream,Name") &&
           table_has_any(start, "Throughput,Grid X");
}

const Dialect nvprof_dialect = {
    .name = "nvprof",
    .what = "nvprof --print-gpu-trace --csv",
    .form = DIALECT_LINES,
    .claims = claims_nvprof,
    .read = read_nvprof,
};
