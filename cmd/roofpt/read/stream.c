/*
 * STREAM, and BabelStream, which has the same table. The best Triad rate is the DRAM ceiling.
 *
 *     This system uses 8 bytes per array element.
 *     Function    Best Rate MB/s  Avg time     Min time     Max time
 *     Copy:          150000.0     0.010800     0.010667     0.011000
 *     Triad:         160000.0     0.015200     0.015000     0.015500
 *
 * BabelStream's --csv may hold several sizes, of which the largest is the furthest from the caches.
 *
 *     function,num_times,n_elements,sizeof,max_mbytes_per_sec,min_runtime,max_runtime,avg_runtime
 *     Triad,100,33554432,8,500000,0.0016,0.0017,0.0016
 */
#include "common/base/units.h"
#include "in_parts.h"

/* a[i] = b[i] + s * c[i] */
enum { TRIAD_FLOPS = 2, TRIAD_ELEMENTS = 3 };

static bool parse_element_size(Text line, uint64_t *bytes)
{
    return text_eat(&line, "This system uses ") && take_u64(&line, bytes) &&
           text_starts(line, " bytes per ");
}

/* The GB/s in one of the header's unit; 0 if the line is not the header. */
static double header_scale(Text line)
{
    double scale = 0;
    if (!text_starts(line, "Function") || !text_is(text_word(&line), "Function"))
        return 0;
    for (Text word; scale == 0 && (word = text_word(&line)).n;) {
        if (text_eat(&word, "("))
            text_eat_end(&word, ")");
        if (text_is(word, "MB/s"))
            return 1e-3;
        scale = text_find_byte(word, '/') ? unit_ratio(word, "GB/s") : 0;
    }
    return scale;
}

static void add_triad(Study *study, const Input *in, long double gb_per_s, uint64_t element_bytes)
{
    study_add_roof(study, study_roof(study, in, BYTES_DRAM, TEXT("Triad"), (double)gb_per_s));
    Record triad = {.seconds = 1, .rates_only = true};
    record_set(&triad, BYTES_DRAM, gb_per_s * 1e9);
    if (element_bytes == 4 || element_bytes == 8)
        record_set(&triad, element_bytes == 8 ? FLOPS_FP64 : FLOPS_FP32,
                   gb_per_s * 1e9 * TRIAD_FLOPS / (TRIAD_ELEMENTS * element_bytes));
    add_benchmark(study, in, TEXT("Triad"), &triad);
}

static void read_run(Input *in, Readers *readers)
{
    uint64_t element_bytes = 0;
    double scale = 0; /* until the header */
    Text line;
    while (line_of_report(in, &line)) {
        Text rest = text_trim(line);
        if (scale == 0 &&
            (parse_element_size(rest, &element_bytes) || (scale = header_scale(rest)) > 0))
            continue;
        Text function = text_word(&rest);
        long double rate;
        if (scale > 0 && (text_is(function, "Triad:") || text_is(function, "Triad"))) {
            if (!parse_plain_number(text_word(&rest), &rate) || (!rest.n && in->unterminated))
                break;
            add_triad(&readers->study, in, rate * scale, element_bytes);
            return;
        }
        if (input_hands_back(in, line))
            break;
    }
    input_error(in, "STREAM's output has no whole Triad row");
}

static bool starts_run(Text line)
{
    return text_starts(line, "STREAM version") || text_starts(line, "BabelStream");
}

static bool claims_stream(Text line, const Input *in, void *context)
{
    uint64_t element_bytes;
    line = text_trim(line);
    return parse_element_size(line, &element_bytes) || header_scale(line) > 0;
}

static void read_stream(Input *in, void *readers)
{
    read_reports(in, readers, &(Reports){&stream_dialect, starts_run, read_run});
}

const Dialect stream_dialect = {.name = "stream",
                                .what = "ceilings: STREAM",
                                .form = DIALECT_LINES,
                                .claims = claims_stream,
                                .read = read_stream};

/* Sets the GB/s in one of its unit. */
static int rate_column(const TableIn *table, double *scale)
{
    for (size_t column = 0; column < table->columns; column++) {
        Text name = table_name(table, column);
        if (text_starts_nocase(name, "max_") &&
            (*scale = unit_ratio(text_after(name, strlen("max_")), "GB/s")) > 0)
            return (int)column;
    }
    return NO_COLUMN;
}

static void read_stream_csv(Input *in, void *context)
{
    TableIn table;
    table_open(&table, in);
    double scale = 0, rate;
    VEC(double) rates = {0};
    int function_at = table_column(&table, "function"), rate_at = rate_column(&table, &scale);
    int elements_at = table_column(&table, "n_elements"), size_at = table_column(&table, "sizeof");
    uint64_t most_elements = 0, element_bytes = 0, elements;
    while (table_row(&table)) {
        Text function = text_trim(table_text(&table, function_at));
        /* A row of perf's may have as many cells. */
        if (function.n && !is_letter(function.p[0])) {
            input_unread(in);
            break;
        }
        if (!text_is_nocase(function, "Triad") || !table_u64(&table, elements_at, &elements) ||
            !table_double(&table, rate_at, &rate) || elements < most_elements)
            continue;
        if (elements > most_elements)
            rates.count = 0;
        most_elements = elements;
        *vec_push(&rates) = rate * scale;
        table_u64(&table, size_at, &element_bytes);
    }
    for (size_t i = 0; i < rates.count; i++)
        add_triad(&((Readers *)context)->study, in, rates.items[i], element_bytes);
    if (!rates.count)
        input_error(in, "BabelStream's table has no Triad row with a rate");
    vec_free(&rates);
    table_close(&table);
}

static bool claims_stream_csv(Text line, const Input *in, void *context)
{
    return has_delimiter(line) && table_has_all(line, "n_elements,function");
}

const Dialect stream_csv_dialect = {.name = "stream-csv",
                                    .what = "ceilings: BabelStream's --csv",
                                    .form = DIALECT_LINES,
                                    .claims = claims_stream_csv,
                                    .read = read_stream_csv};
