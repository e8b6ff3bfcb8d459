/* What perf's names of events say of who counted what, so that nothing is counted twice. */
#ifndef ROOFPT_PERF_NAMES_H
#define ROOFPT_PERF_NAMES_H

#include "perf_run.h"

/* The parts of cpu_core/NAME/u, NAME:u or NAME [uncore_imc_0]. */
typedef struct {
    Text pmu, event, modifier;
    Text rest; /* such as a cgroup */
} PerfName;

PerfName perf_name(Text name);

/* Sets `is_covered`, once the sums are known. */
void perf_mark_covered(PerfRun *run);

#endif
