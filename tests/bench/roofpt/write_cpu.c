/* Intel SDE, likwid-perfctr and perf stat. */
#include "generate.h"

static const char *const sde_rows[] = {
    "*stack-read",
    "*mem-read-4",
    "*mem-read-8",
    "*mem-read-32",
    "*mem-write-8",
    "*mem-write-32",
    "*mem-read",
    "*mem-write",
    "*isa-ext-AVX2",
    "*category-VFMA",
    "*elements_fp_single_1",
    "*elements_fp_double_1",
    "*elements_fp_double_4",
    "*dataxfer_fp_double_4",
    "ADD_GPRv_IMMb",
    "VFMADD213PD_YMMqq_YMMqq_MEMqq",
    "VFNMADD231SD_XMMdq_XMMq_XMMq",
    "VMOVUPD_YMMqq_MEMqq",
};

static void write_histogram(Generator *g, unsigned other_rows)
{
    emit(g, "#\n#       iform                 count\n#\n");
    for (size_t i = 0; i < LENGTH(sde_rows); i++)
        emit(g, "%-52s%20" PRIu64 "\n", sde_rows[i], some_count(g, 9));
    for (unsigned i = 0; i < other_rows && g->threads > 1; i++)
        emit(g, "%s%-40u%20" PRIu64 "\n", i < other_rows / 2 ? "*category-NO" : "MOV_GPRv_MEM", i,
             some_count(g, 9));
    emit(g, "%-52s%20" PRIu64 "\n", "*total", some_count(g, 11));
}

static void write_functions(Generator *g, unsigned thread, unsigned os_thread)
{
    emit(g, "# EMIT_PER_FUNCTION_STATS FOR TID %u  OS-TID %u EMIT# 1\n", thread, os_thread);
    for (unsigned i = 0; i < g->threads; i++) {
        emit(g,
             "#\n# $dynamic-counts-for-function: %s  IMG: /opt/solver at [0x401200, 0x401260)   "
             "9.050%%\n",
             g->names[i]);
        write_histogram(g, 70);
    }
    emit(g, "# END_PER_FUNCTION_STATS \n");
}

static void write_mix(Generator *g, uint64_t least_bytes)
{
    emit(g, "# Mix output version 10\n# Intel(R) SDE version: 9.33.0 external\n");
    for (unsigned t = 0; t < g->threads || g->bytes < least_bytes; t++) {
        emit(g, "# EMIT_TOP_BLOCK_STATS FOR TID %u  OS-TID %u EMIT # 1 EVENT=ICOUNT\n", t,
             4711 + t);
        for (unsigned i = 0; i < 16 * g->threads; i++)
            emit(g, "XDIS %016" PRIx64 ": BASE 4883C001                 add rax, 0x1\n",
                 some_count(g, 14));
        emit(g,
             "# END_TOP_BLOCK_STATS\n# EMIT_DYNAMIC_STATS FOR TID %u  OS-TID %u EMIT #1\n#\n# "
             "$dynamic-counts\n",
             t, 4711 + t);
        write_histogram(g, 300);
        emit(g, "# END_DYNAMIC_STATS\n");
        write_functions(g, t, 4711 + t);
    }
    write_functions(g, 0, 0);
    emit(g, "# EMIT_GLOBAL_DYNAMIC_STATS   EMIT# 1\n#\n# $global-dynamic-counts\n");
    write_histogram(g, 300);
    emit(g, "# END_GLOBAL_DYNAMIC_STATS\n");
}

void write_sde(Generator *g)
{
    write_mix(g, 0);
}

void write_sde_long(Generator *g)
{
    write_mix(g, g->wanted_bytes);
}

void write_sde_mask(Generator *g)
{
    if (g->step == 0)
        write_sde(g);
    emit(g,
         "<thread>\n  <thread-number> %" PRIu64 " </thread-number>\n  <summarytable>\n"
         "    masked  mask  512b  8elem  64b  fp  |  1000  %" PRIu64
         "  37.500\n  </summarytable>\n",
         g->step, some_count(g, 9));
    for (unsigned i = 0; i < 10 * g->threads; i++)
        emit(g,
             "  <instruction-details>\n    <IP> 0x401%03x </IP>\n    <disassembly> %s, zmm1, "
             "zmmword ptr [rax+0x40] </disassembly>\n"
             "    <execution-counts> 1000000 </execution-counts>\n    <computation-count> %" PRIu64
             " </computation-count>\n  </instruction-details>\n",
             i, i % 3 ? "vaddpd zmm0" : "vfmadd231pd zmm0{k1}", some_count(g, 7));
    emit(g, "</thread>\n");
}

static const char *const likwid_events[] = {"INSTR_RETIRED_ANY",
                                            "CPU_CLK_UNHALTED_CORE",
                                            "CPU_CLK_UNHALTED_REF",
                                            "PWR_PKG_ENERGY",
                                            "FP_ARITH_INST_RETIRED_128B_PACKED_DOUBLE",
                                            "FP_ARITH_INST_RETIRED_SCALAR_DOUBLE",
                                            "FP_ARITH_INST_RETIRED_256B_PACKED_DOUBLE",
                                            "CAS_COUNT_RD",
                                            "CAS_COUNT_WR",
                                            "CAS_COUNT_RD",
                                            "CAS_COUNT_WR",
                                            NULL};
static const char *const likwid_metrics[] = {"Runtime (RDTSC) [s]",
                                             "Runtime unhalted [s]",
                                             "Clock [MHz]",
                                             "CPI",
                                             "Energy [J]",
                                             "DP [MFLOP/s]",
                                             "AVX DP [MFLOP/s]",
                                             "Memory read bandwidth [MBytes/s]",
                                             "Memory bandwidth [MBytes/s]",
                                             "Memory data volume [GBytes]",
                                             NULL};
static const char *const likwid_info[] = {"RDTSC Runtime [s]", "call count", NULL};

static void write_border(Generator *g, unsigned columns)
{
    emit(g, "+-----------------------------------------------");
    for (unsigned i = 0; i < columns; i++)
        emit(g, "+-------------");
    emit(g, "+\n");
}

static void write_likwid_table(Generator *g, bool csv, const char *title, const char *const *rows,
                               bool statistics)
{
    static const char *const statistic_names[] = {"Sum", "Min", "Max", "Avg"};
    bool events = rows == likwid_events;
    unsigned columns = statistics ? LENGTH(statistic_names) : g->threads;
    int width = csv ? 0 : 11, name_width = csv ? 0 : 40;
    const char *open = csv ? "" : "| ", *between = csv ? "," : " | ", *close = csv ? "," : " |";
    for (const char *const *row = NULL; !row || *row; row = row ? row + 1 : rows) {
        if (!csv && (!row || row == rows))
            write_border(g, columns + events);
        emit(g, "%s%*s%s", open, name_width, row ? *row : title, row && statistics ? " STAT" : "");
        if (events)
            emit(g, "%s%*s", between, width, row ? "PMC0" : "Counter");
        for (unsigned i = 0; i < columns; i++) {
            if (row && events)
                emit(g, "%s%*" PRIu64, between, width, some_count(g, 10));
            else if (row)
                emit(g, "%s%*.4f", between, width, 1 + 99 * random_fraction(&g->random));
            else if (statistics)
                emit(g, "%s%*s", between, width, statistic_names[i]);
            else
                emit(g, "%sHWThread %u", between, i);
        }
        emit(g, "%s\n", close);
    }
    if (!csv)
        write_border(g, columns + events);
}

static void write_likwid_region(Generator *g, bool csv)
{
    uint64_t region = random_below(&g->random, g->kernels);
    if (csv)
        emit(g,
             "STRUCT,Info,3\nCPU type:,Intel Icelake SP processor,\nTABLE,Region step_%" PRIu64
             ",Group 1 Raw,MEM_DP,11\n",
             region);
    else
        emit(g, "\nRegion step_%" PRIu64 ", Group 1: MEM_DP\n", region);
    write_likwid_table(g, csv, "Region Info", likwid_info, false);
    write_likwid_table(g, csv, "Event", likwid_events, false);
    write_likwid_table(g, csv, "Event", likwid_events, true);
    if (csv)
        emit(g, "TABLE,Region step_%" PRIu64 ",Group 1 Metric,MEM_DP,10\n", region);
    write_likwid_table(g, csv, "Metric", likwid_metrics, false);
    write_likwid_table(g, csv, "Metric", likwid_metrics, true);
}

void write_likwid(Generator *g)
{
    write_likwid_region(g, false);
}

void write_likwid_csv(Generator *g)
{
    write_likwid_region(g, true);
}

static const char *const perf_events[] = {
    "cycles",
    "instructions",
    "cache-misses",
    "branch-misses",
    "fp_arith_inst_retired.scalar_double",
    "fp_arith_inst_retired.128b_packed_double",
    "fp_arith_inst_retired.256b_packed_double",
    "fp_arith_inst_retired.512b_packed_double",
    "unc_m_cas_count.rd",
    "unc_m_cas_count.wr",
};

void write_perf(Generator *g)
{
    emit(g, "\n Performance counter stats for './solver %" PRIu64 "':\n\n", g->step % g->kernels);
    for (size_t i = 0; i < LENGTH(perf_events); i++)
        emit(g, "%18s      %-44s #    1.680 M/sec                  (79.98%%)\n",
             grouped(some_count(g, 11)).s, perf_events[i]);
    emit(g, "\n%18.9f seconds time elapsed\n\n       2.097633000 seconds user\n\n",
         1 + random_fraction(&g->random));
}

static void write_perf_interval(Generator *g, bool json)
{
    for (size_t i = 0; i < LENGTH(perf_events); i++) {
        for (unsigned cpu = 0; cpu < g->threads; cpu++) {
            if (json)
                emit(g,
                     "{\"interval\" : %" PRIu64
                     ".000123456, \"cpu\" : \"%u\", \"counter-value\" : \"%" PRIu64
                     ".000000\", \"unit\" : \"\", "
                     "\"event\" : \"%s\", \"event-runtime\" : 799812345, \"pcnt-running\" : 79.98, "
                     "\"metric-value\" : 1.680000, \"metric-unit\" : \"M/sec\"}\n",
                     g->step + 1, cpu, some_count(g, 9), perf_events[i]);
            else
                emit(g,
                     "%6" PRIu64 ".000123456,CPU%u,%" PRIu64 ",,%s,799812345,79.98,1.680,M/sec\n",
                     g->step + 1, cpu, some_count(g, 9), perf_events[i]);
        }
    }
}

void write_perf_csv(Generator *g)
{
    write_perf_interval(g, false);
}

void write_perf_json(Generator *g)
{
    write_perf_interval(g, true);
}
