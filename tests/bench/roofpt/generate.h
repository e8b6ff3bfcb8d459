/* What the writers of each dialect share. Each call of a writer adds one run, launch or row. */
#ifndef GENERATE_H
#define GENERATE_H

#include <inttypes.h>

#include "common/base/message.h"
#include "tests/bench/random.h"

enum { KERNELS_MAX = 200 };

typedef struct {
    Random random;
    uint64_t bytes, wanted_bytes;
    uint64_t step; /* how often the writer has been called */
    unsigned threads, kernels;
    char names[KERNELS_MAX][256];
} Generator;

PRINTF_LIKE(2, 3) void emit(Generator *g, const char *format, ...);

/* Of any order of magnitude up to 10^digits. */
uint64_t some_count(Generator *g, unsigned digits);
const char *some_kernel(Generator *g);

/* With commas between thousands. */
typedef struct {
    char s[32];
} Grouped;

Grouped grouped(uint64_t value);

void write_sde(Generator *g);
void write_sde_long(Generator *g);
void write_sde_mask(Generator *g);
void write_likwid(Generator *g);
void write_likwid_csv(Generator *g);
void write_perf(Generator *g);
void write_perf_csv(Generator *g);
void write_perf_json(Generator *g);
void write_ncu(Generator *g);
void write_ncu_raw(Generator *g);
void write_ncu_text(Generator *g);
void write_rocprof(Generator *g);
void write_rocprofv3(Generator *g);

#endif
