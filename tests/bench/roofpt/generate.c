/* generate KIND BYTES SEED: profilers' output for roofpt's benchmark. */
#include <stdio.h>
#include <stdlib.h>

#include "generate.h"

void emit(Generator *g, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int written = vprintf(format, arguments);
    va_end(arguments);
    if (written < 0)
        exit(1);
    g->bytes += (uint64_t)written;
}

uint64_t some_count(Generator *g, unsigned digits)
{
    uint64_t limit = 1000;
    for (uint64_t more = random_below(&g->random, digits - 2); more; more--)
        limit *= 10;
    return random_between(&g->random, 100, limit);
}

const char *some_kernel(Generator *g)
{
    return g->names[random_below(&g->random, 1 + random_below(&g->random, g->kernels))];
}

Grouped grouped(uint64_t value)
{
    Grouped text = {{0}};
    char digits[24];
    int count = snprintf(digits, sizeof digits, "%" PRIu64, value);
    for (int from = 0, to = 0; from < count; from++) {
        if (from && (count - from) % 3 == 0)
            text.s[to++] = ',';
        text.s[to++] = digits[from];
    }
    return text;
}

static void write_table(Generator *g)
{
    if (g->step == 0)
        emit(g, "name,flops,bytes,time_s\n");
    const char *name = some_kernel(g);
    uint64_t flops = some_count(g, 11), bytes = some_count(g, 10);
    emit(g, "\"%s\",%" PRIu64 ",%" PRIu64 ",%.6f\n", name, flops, bytes,
         0.001 + random_fraction(&g->random));
}

static double some_rate(Generator *g)
{
    return 1000 + 9000 * random_fraction(&g->random);
}

static void write_roofs(Generator *g)
{
    if (g->step == 0)
        emit(g, "source\tkind\tname\tvalue\n");
    emit(g, "results/node%04" PRIu64 "/roofline.json\t%s\t%.4f\n", g->step / 2 % 1000,
         g->step % 2 ? "peak\tfp64" : "bandwidth\tDRAM", some_rate(g));
}

static void write_ert(Generator *g)
{
    double rate = some_rate(g);
    emit(g,
         "{\n   \"empirical\": {\n      \"gbytes\": {\"data\": [[\"L1\", %.2f], [\"DRAM\", "
         "%.2f]]},\n"
         "      \"gflops\": {\"data\": [[\"FP64 GFLOPs\", %.2f]]},\n      \"metadata\": {\n",
         rate, rate / 20, rate / 3);
    for (int i = 0; i < 40; i++)
        emit(g,
             "         \"ERT_OPTION_%d\": [\n            \"-O3\",\n            \"-march=native\"\n "
             "        ],\n",
             i);
    emit(g, "         \"ERT_VERSION\": \"1.1.0\"\n      }\n   },\n   \"spec\": {}\n}\n");
}

static void write_stream(Generator *g)
{
    static const char *const functions[] = {"Copy:", "Scale:", "Add:", "Triad:"};
    emit(g, "STREAM version $Revision: 5.10 $\nThis system uses 8 bytes per array element.\n");
    for (int i = 0; i < 8; i++)
        emit(g, "Each test below will take on the order of 5327 microseconds.\n"
                "-------------------------------------------------------------\n");
    emit(g, "Function    Best Rate MB/s  Avg time     Min time     Max time\n");
    for (size_t i = 0; i < LENGTH(functions); i++)
        emit(g, "%-11s%12.1f     0.012576     0.010892     0.014994\n", functions[i],
             20 * some_rate(g));
}

static void write_likwid_bench(Generator *g)
{
    emit(g, "LIKWID MICRO BENCHMARK\nTest: load_avx\n");
    for (unsigned t = 0; t < g->threads; t++)
        emit(g,
             "Group: 0 Thread %u Global Thread %u running on hwthread %u - Vector length 2500 "
             "Offset 0\n",
             t, t, t);
    emit(g,
         "Time:\t\t\t1.250000e+00 sec\nSize (Byte):\t\t2000000000\nSize per thread:\t250000000\n"
         "Number of Flops:\t0\nMFlops/s:\t\t0.00\nData volume "
         "(Byte):\t200000000000\nMByte/s:\t\t%.2f\n",
         20 * some_rate(g));
}

static void write_rocprof_roofs(Generator *g)
{
    static const char *const columns[] = {"HBMBw",     "L2Bw",      "L1Bw",         "LDSBw",
                                          "FP32Flops", "FP64Flops", "MFMAF64Flops", "MFMAI8Ops"};
    for (size_t i = 0; i < LENGTH(columns) && g->step == 0; i++)
        emit(g, "%s,%s,%sLow,%sHigh", i ? "" : "device", columns[i], columns[i], columns[i]);
    emit(g, "%s%" PRIu64, g->step ? "" : "\n", g->step);
    for (size_t i = 0; i < 3 * LENGTH(columns); i++)
        emit(g, ",%.4f", some_rate(g));
    emit(g, "\n");
}

static void write_nersc(Generator *g)
{
    static const char *const keywords[] = {"AI_HBM", "AI_L2", "FLOPS"};
    emit(g, "memroofs 29967.7 8287.58\nmem_roof_names 'L2' 'HBM'\ncomproofs "
            "70688.6\ncomp_roof_names 'FMA'\n");
    for (size_t k = 0; k < LENGTH(keywords); k++) {
        emit(g, "%s", keywords[k]);
        for (int i = 0; i < 8; i++)
            emit(g, " %.9f", some_rate(g) / (k < 2 ? 500 : 1));
        emit(g, "\n");
    }
    emit(g, "labels");
    for (int i = 0; i < 8; i++)
        emit(g, " '%s'", some_kernel(g));
    emit(g, "\n");
}

static const struct {
    const char *kind;
    void (*write)(Generator *g);
} writers[] = {
    {"sde", write_sde},
    {"sde-long", write_sde_long},
    {"sde-mask", write_sde_mask},
    {"likwid", write_likwid},
    {"likwid-csv", write_likwid_csv},
    {"perf", write_perf},
    {"perf-csv", write_perf_csv},
    {"perf-json", write_perf_json},
    {"ncu", write_ncu},
    {"ncu-raw", write_ncu_raw},
    {"ncu-text", write_ncu_text},
    {"rocprof", write_rocprof},
    {"rocprofv3", write_rocprofv3},
    {"table", write_table},
    {"roofs", write_roofs},
    {"ert", write_ert},
    {"stream", write_stream},
    {"likwid-bench", write_likwid_bench},
    {"rocprof-roofs", write_rocprof_roofs},
    {"nersc", write_nersc},
};

static void name_kernels(Generator *g)
{
    static const char *const verbs[] = {"advect", "reduce", "smooth", "restrict", "pack_halo"};
    for (unsigned i = 0; i < g->kernels; i++) {
        const char *verb = verbs[random_below(&g->random, LENGTH(verbs))];
        if (random_chance(&g->random, 40))
            snprintf(g->names[i], sizeof g->names[i], "%s_gpu_%u", verb, i);
        else
            snprintf(g->names[i], sizeof g->names[i],
                     "void solver::launch<solver::%s_%u<double, %u>, solver::Box<3> "
                     ">(solver::Box<3>, double const*, double*)",
                     verb, i, 64U << i % 4);
    }
}

int main(int argc, char **argv)
{
    static Generator g;
    for (size_t i = 0; i < LENGTH(writers) && argc == 4; i++) {
        if (strcmp(argv[1], writers[i].kind) != 0)
            continue;
        g.wanted_bytes = strtoull(argv[2], NULL, 10);
        g.random.state = strtoull(argv[3], NULL, 10);
        g.threads = g.wanted_bytes < 1000000 ? 1 : 8U << g.random.state % 2;
        g.kernels = (unsigned)random_between(&g.random, 40, KERNELS_MAX);
        name_kernels(&g);
        do {
            writers[i].write(&g);
            g.step++;
        } while (g.bytes < g.wanted_bytes);
        return fflush(stdout) != 0;
    }
    fprintf(stderr, "usage: generate KIND BYTES SEED\n");
    return 2;
}
