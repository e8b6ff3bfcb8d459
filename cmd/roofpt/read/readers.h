/* The dialects, and what their readers keep from one claim to the next. */
#ifndef ROOFPT_READERS_H
#define ROOFPT_READERS_H

#include "cells.h"
#include "common/read/dialect.h"
#include "tally.h"

extern const Dialect sde_dialect, sde_mask_dialect, likwid_dialect, perf_dialect, perf_json_dialect,
    ncu_dialect, ncu_text_dialect, ncu_report_dialect, rocprof_dialect, table_dialect;
extern const Dialect ert_dialect, stream_dialect, stream_csv_dialect, likwid_bench_dialect,
    amd_roofs_dialect, nersc_dialect, roofs_dialect;

/* What tells the process of an SDE file from any other. */
typedef struct {
    uint64_t os_thread; /* 0 if the file does not say */
    uint32_t images, totals;
} SdeProcess;

/* The context of every reader. */
typedef struct {
    Study study;
    Tally cpu, nvidia, amd;

    struct PerfRun *perf; /* only for its memory */

    /* What may span several files, and is made on first use. */
    struct SdeRun *sde;
    VEC(struct RocprofTable *) rocprof;

    /* Of the present stream. */
    SdeProcess sde_process;
    const Profiler *likwid;
    uint32_t likwid_machine;
    bool had_false_start; /* a line was claimed that proved to be foreign */
    size_t found_before;
} Readers;

/* An empty one with the same settings, to be freed. */
Readers *readers_fork(const Readers *whole);

/* Frees what byte ranges use, which is nothing that spans files. */
void readers_free(Readers *readers);

/* A benchmark's kernel as a point, if --benchmarks asks for it. */
void add_benchmark(Study *study, const Input *in, Text name, const Record *measured);

#endif
