/*
 * nsys stats -r cuda_gpu_trace, as CSV, TSV or JSON (with most columns left out here):
 *
 *     Start (ns),Duration (ns),CorrId,Bytes (MB),Throughput (MB/s),Strm,Name
 *     1000,1600,12,0.004,2560.000,7,[CUDA memcpy Host-to-Device]
 *     3000,52000,13,,,7,"add(int, float *)"
 *
 * Sizes have three decimals of a megabyte unless the user asked for bytes, so 4096 reads as 4000.
 * The throughput is bytes * floor(10^9 / duration), and carries the digits that were lost.
 */
#include "common/base/units.h"
#include "cuda.h"
#include "readers.h"
#include "time_columns.h"

/* Half of the last printed decimal: KB and KiB have two, and larger units three. */
static double rounding_bytes(double unit_bytes)
{
    return unit_bytes * (unit_bytes <= 1024 ? 0.005 : 0.0005);
}

typedef struct {
    GpuRows rows;
    TableIn *table;
    bool has_copies;
    int64_t first_start_ns;
    uint64_t first_dur_ns;
    int bytes_at, rate_at;
    double bytes_unit, rate_unit;
    uint64_t estimates, vague_sizes; /* within 0.1 %, and not */
} GpuTrace;

/* Headers in lower case lose the difference between "mb" and "MB"; nsys has no millibits. */
static double bytes_in(Text unit)
{
    char upper[8];
    if (size_unit(unit) || unit.n != 2)
        return (double)size_unit(unit);
    for (size_t i = 0; i < unit.n; i++)
        upper[i] = (char)(unit.p[i] & ~0x20);
    return (double)size_unit((Text){upper, unit.n});
}

static int find_column(const TableIn *table, const char *stem, Text *unit)
{
    int column = table_column_stem(table, stem, NULL);
    *unit = table_units(table, column, NULL).symbol;
    return column;
}

static void find_columns(GpuTrace *gpu, const TableIn *table)
{
    Text unit;
    gpu->rows.name_at = table_column(table, "Name");
    gpu->rows.start = time_column(table, "Start");
    gpu->rows.duration = time_column(table, "Duration");
    gpu->bytes_at = find_column(table, "Bytes", &unit);
    gpu->bytes_unit = bytes_in(unit);
    gpu->rate_at = find_column(table, "Throughput", &unit);
    gpu->rate_unit = unit.n > 2 ? bytes_in((Text){unit.p, unit.n - 2}) : 0; /* "/s" or "ps" */
}

/* Narrows the range to the sizes that also give the printed throughput, if any do. */
static bool narrow_by_rate(GpuTrace *gpu, uint64_t dur_ns, SizeRange *range)
{
    double rate;
    if (dur_ns - 1 >= 1000000000 || !table_double(gpu->table, gpu->rate_at, &rate))
        return false;
    uint32_t per_second = 1000000000 / (uint32_t)dur_ns;
    double unit = gpu->rate_unit / per_second, error = rounding_bytes(gpu->rate_unit) / per_second;
    SizeRange by_rate;
    if (unit == 0 || !size_range_around(rate * unit, error, &by_rate) ||
        by_rate.min_bytes > range->max_bytes || by_rate.max_bytes < range->min_bytes)
        return false;
    if (by_rate.min_bytes > range->min_bytes)
        range->min_bytes = by_rate.min_bytes;
    if (by_rate.max_bytes < range->max_bytes)
        range->max_bytes = by_rate.max_bytes;
    return true;
}

/* Programs copy round amounts: in powers of two, or failing that of ten. */
static uint64_t likeliest(SizeRange range, uint64_t printed_bytes)
{
    uint64_t binary = size_range_roundest(range), decimal_factor = 1;
    if (printed_bytes == 0 || printed_bytes < range.min_bytes || printed_bytes > range.max_bytes)
        return binary;
    while (printed_bytes / decimal_factor % 10 == 0)
        decimal_factor *= 10;
    return (binary & -binary) > decimal_factor ? binary : printed_bytes;
}

static bool take_size(GpuTrace *gpu, Event *event)
{
    if (gpu->bytes_unit == 1)
        return table_u64(gpu->table, gpu->bytes_at, &event->bytes);
    double printed;
    SizeRange range;
    if (!table_double(gpu->table, gpu->bytes_at, &printed) ||
        !size_range_around(printed * gpu->bytes_unit, rounding_bytes(gpu->bytes_unit), &range))
        return false;
    bool is_narrowed = (event->known & HAS_DURATION) && narrow_by_rate(gpu, event->dur_ns, &range);
    if (!is_narrowed && printed == 0)
        return false;
    event->bytes = range.min_bytes;
    if (range.min_bytes != range.max_bytes) {
        bool is_vague = (range.max_bytes - range.min_bytes) / 2 > range.min_bytes / 1000;
        gpu->estimates += !is_vague;
        gpu->vague_sizes += is_vague;
        event->bytes = likeliest(range, (uint64_t)(printed * gpu->bytes_unit + 0.5));
    }
    return true;
}

/* False if the first copy shows that this run has been read. */
static bool take_first_copy(GpuTrace *gpu, TableIn *table, const Event *event)
{
    int64_t start_ns, end_ns;
    if (input_leaves_to_whole(table->in))
        return false;
    gpu->has_copies = true;
    if (!(event->known & HAS_DURATION) ||
        !parse_i64(table_raw(table, gpu->rows.start.column), &start_ns) ||
        __builtin_add_overflow(start_ns, event->dur_ns, &end_ns))
        return true;
    gpu->first_start_ns = start_ns;
    gpu->first_dur_ns = event->dur_ns;
    if (is_new_nsys_run(table->in, start_ns, end_ns)) {
        const int64_t span[] = {start_ns, end_ns};
        refuse_repeat(gpu->rows.reader.trace, table->in, (Text){(const char *)span, sizeof span});
        return true;
    }
    input_leave_out(table->in);
    return false;
}

static bool is_first_again(const GpuTrace *gpu, const Event *event)
{
    int64_t start_ns;
    return event->dur_ns == gpu->first_dur_ns && gpu->first_dur_ns &&
           parse_i64(table_raw(gpu->table, gpu->rows.start.column), &start_ns) &&
           start_ns == gpu->first_start_ns;
}

static void read_rows(TableIn *table, void *state)
{
    GpuTrace *gpu = state;
    gpu->table = table;
    Event event = {0};
    while (table_row(table)) {
        if (!(event.kind = gpu_row_kind(&gpu->rows, table)))
            continue;
        gpu_row_times(&gpu->rows, table, &event);
        if (is_first_again(gpu, &event))
            report_repeat(input_place(table->in));
        if (!gpu->has_copies && !take_first_copy(gpu, table, &event))
            return;
        event.form = take_size(gpu, &event) ? SIZE_EXACT : SIZE_UNKNOWN;
        if (!table->bad_row)
            trace_add(gpu->rows.reader.trace, table->in, &event);
    }
}

static void detach(void *state)
{
    GpuTrace *part = state;
    gpu_rows_detach(part);
    part->estimates = part->vague_sizes = 0;
}

static void take_over(void *whole_state, void *part_state)
{
    GpuTrace *whole = whole_state, *part = part_state;
    whole->estimates += part->estimates;
    whole->vague_sizes += part->vague_sizes;
}

static void read_gpu_trace(Input *in, void *context)
{
    static const Splitting splitting = {sizeof(GpuTrace), detach, NULL, take_over,
                                        gpu_rows_release};
    GpuTrace gpu = {{{context, &splitting},
                     cuda_kinds(context, "cuda"),
                     .clock = trace_own_clock(context, in)}};
    TableIn table;
    table_open(&table, in);
    find_columns(&gpu, &table);
    if (gpu.bytes_at == NO_COLUMN || gpu.bytes_unit == 0)
        input_error(in, "this trace has no Bytes column in a known unit: write it with "
                        "nsys stats -r cuda_gpu_trace -f csv:mem=B");
    else
        table_in_parts(&table, read_rows, NULL, &reader_parting, &gpu);
    Place place = {in->name, 0};
    if (gpu.vague_sizes)
        say_error_at(
            place,
            "nsys rounded %ju sizes by more than 0.1 %%: nsys stats -f csv:mem=B writes exact ones",
            (uintmax_t)gpu.vague_sizes);
    if (gpu.estimates)
        say_note_at(place,
                    "%ju sizes are known only within 0.1 %%, and are the roundest that fit; nsys "
                    "stats -f csv:mem=B writes exact ones",
                    (uintmax_t)gpu.estimates);
    gpu_rows_release(&gpu);
    table_close(&table);
}

static bool claims_gpu_trace(Text start, const Input *in, void *context)
{
    const Trace *trace = context;
    return (in->forced || !trace->settings->column) && table_has_all(start, "CorrId,Strm,Name");
}

const Dialect nsys_csv_dialect = {
    .name = "nsys-csv",
    .what = "nsys stats -r cuda_gpu_trace, as CSV, TSV or JSON",
    .form = DIALECT_TABLE,
    .claims = claims_gpu_trace,
    .read = read_gpu_trace,
};
