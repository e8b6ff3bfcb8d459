/*
 * likwid-bench. A peakflops test is a compute ceiling, and any other a memory ceiling.
 *
 *     LIKWID MICRO BENCHMARK
 *     Test: load_avx
 *     Time:                   1.250000e+00 sec
 *     Size (Byte):            2000000000
 *     Size per thread:        250000000
 *     Number of Flops:        0
 *     MFlops/s:               0.00
 *     Data volume (Byte):     200000000000
 *     MByte/s:                160000.00
 */
#include "in_parts.h"

typedef enum { SECONDS, SIZE, THREAD_SIZE, FLOPS, MFLOP_PER_S, BYTES, MB_PER_S, FIGURES } Figure;

static const char *const figure_labels[FIGURES] = {
    "Time",     "Size (Byte)",        "Size per thread", "Number of Flops",
    "MFlops/s", "Data volume (Byte)", "MByte/s",
};

/* The output does not give cache sizes, so only these sizes say which level a test ran in. */
static const struct {
    Quantity level;
    double least_thread_bytes, most_thread_bytes, least_bytes, most_bytes;
} levels[] = {
    {BYTES_L1, 0, 32 << 10, 0, INFINITY},          /* L1 has 32 to 64 KiB */
    {BYTES_L2, 96e3, 256 << 10, 0, INFINITY},      /* L2 has 256 KiB to 2 MiB */
    {BYTES_L3, 3e6, INFINITY, 0, 16 << 20},        /* L3 has 16 MiB or more, */
    {BYTES_DRAM, 13e6, INFINITY, 500e6, INFINITY}, /* but at most 12 MiB a core, */
    {BYTES_DRAM, 99e6, INFINITY, 0, INFINITY},     /* and 96 MiB for any one */
    {BYTES_DRAM, 0, INFINITY, 4e9, INFINITY},
};

typedef struct {
    Buffer name;
    long double figures[FIGURES];
} Test;

static Quantity level_of(const Test *test)
{
    long double thread_bytes = test->figures[THREAD_SIZE], bytes = test->figures[SIZE];
    for (size_t i = 0; i < LENGTH(levels); i++)
        if (thread_bytes >= levels[i].least_thread_bytes &&
            thread_bytes <= levels[i].most_thread_bytes && bytes >= levels[i].least_bytes &&
            bytes <= levels[i].most_bytes)
            return levels[i].level;
    return NO_QUANTITY;
}

static void add_test(Study *study, const Input *in, const Test *test)
{
    Text name = buffer_text(&test->name);
    Quantity level = level_of(test), precision = precision_in(name);
    if (precision == FLOPS_ANY)
        precision = FLOPS_FP64;
    double gb_per_s = (double)test->figures[MB_PER_S] / 1e3;
    Roof roof =
        text_starts(name, "peakflops")
            ? study_roof(study, in, precision, name, (double)test->figures[MFLOP_PER_S] / 1e3)
            : study_roof(study, in, level, name, gb_per_s);
    roof.hardware = CPU;
    if (roof.quantity != NO_QUANTITY)
        study_add_roof(study, roof);
    else
        input_note(in,
                   "which memory level holds %.0Lf bytes depends on the CPU: to use this test, "
                   "give --bandwidth LEVEL=%g",
                   test->figures[SIZE], gb_per_s);

    Record kernel = {.seconds = (double)test->figures[SECONDS]};
    if (!isnan(test->figures[FLOPS]))
        record_set(&kernel, precision, test->figures[FLOPS]);
    if (!isnan(test->figures[BYTES]) && level != NO_QUANTITY)
        record_set(&kernel, level, test->figures[BYTES]);
    add_benchmark(study, in, name, &kernel);
}

/* False if the line has a figure's label but no number. */
static bool read_line(Test *test, Text line)
{
    Text label = text_trim(text_cut(&line, ':')), value = text_word(&line);
    if (text_is(label, "Test") && !test->name.count)
        buffer_add_text(&test->name, value);
    for (Figure figure = 0; figure < FIGURES; figure++)
        if (label.n && label.p[0] == figure_labels[figure][0] &&
            text_is(label, figure_labels[figure]))
            return parse_plain_number(value, &test->figures[figure]);
    return true;
}

static bool is_banner(Text line)
{
    return text_is(text_trim(line), "LIKWID MICRO BENCHMARK");
}

static void read_test(Input *in, Readers *readers)
{
    Test test = {0};
    for (Figure figure = 0; figure < FIGURES; figure++)
        test.figures[figure] = NAN;
    Text line;
    input_line(in, &line);
    while (isnan(test.figures[MB_PER_S]) && input_line(in, &line) && !in->unterminated) {
        if (is_banner(line)) {
            input_unread(in);
            break;
        }
        if (!read_line(&test, line))
            break;
    }
    if (isnan(test.figures[MB_PER_S]) || !test.name.count)
        input_error(in, "likwid-bench's results are cut short or damaged");
    else
        add_test(&readers->study, in, &test);
    vec_free(&test.name);
}

static bool claims_likwid_bench(Text line, const Input *in, void *context)
{
    return is_banner(line);
}

static void read_likwid_bench(Input *in, void *readers)
{
    read_reports(in, readers, &(Reports){&likwid_bench_dialect, is_banner, read_test});
}

const Dialect likwid_bench_dialect = {.name = "likwid-bench",
                                      .what = "ceilings: likwid-bench",
                                      .form = DIALECT_LINES,
                                      .claims = claims_likwid_bench,
                                      .read = read_likwid_bench};
