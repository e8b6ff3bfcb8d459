/* What the readers of Nsight Compute's CSV and text share: its metrics, launches and runs. */
#ifndef ROOFPT_NCU_H
#define ROOFPT_NCU_H

#include "readers.h"

typedef enum { CLOCK_SM, CLOCK_L1, CLOCK_L2, CLOCK_DRAM, CLOCK_COUNT } Clock;

typedef enum {
    UNUSED_METRIC,
    COUNT, /* the forms of a counter, the most precise first */
    PER_SECOND,
    PER_CYCLE,
    PEAK_PER_SECOND,
    PEAK_PER_CYCLE,
    CLOCK_HZ,
    CYCLES,
    DURATION,
    ACTIVITY,   /* of a counter that has only a doubt */
    TENSOR_ROW, /* any of a path's figures in the details page's table, which labels them alike */
} MetricKind;

typedef enum { ANY_SPARSITY, DENSE, SPARSE } Sparsity;

/* A way through the tensor cores. A field that is 0 is not stated, so the path holds all such. */
typedef struct {
    uint32_t operation;
    uint16_t sources; /* a bit for each type; 0 if this is no path */
    uint8_t destination, sparsity;
} TensorPath;

/* From "op_hmma_src_fp16_dst_fp32_sparsity_off", or from "Op:hmma Src:fp16 ...". */
TensorPath tensor_path(Text words);

typedef struct {
    MetricKind kind;
    Clock clock; /* of the unit that counts it */
    TensorPath path;
    Meaning meaning;
    bool is_label;
    bool takes_path; /* from the label of its body item */
} NcuMetric;

typedef struct {
    double scale; /* to bytes, seconds, hertz or ones */
    bool is_time, is_percent, is_quotient;
} NcuUnit;

/* The names and units that have been met. All zeros is none. */
typedef struct {
    Map metric_names, unit_names, path_names;
    VEC(TensorPath) paths;
    VEC(NcuMetric) metrics;
    VEC(NcuUnit) units;
    uint32_t last_unit;
} NcuWords;

/* From a name or a label, quoted or not. Valid until the next call; its texts last. */
const NcuMetric *ncu_metric(NcuWords *words, const Catalog *catalog, Text name);
NcuUnit ncu_unit(NcuWords *words, Text symbol);
void ncu_words_free(NcuWords *words);

/* The path in a label such as "DRAM Roofline (Src:fp64)". */
TensorPath ncu_item_path(NcuWords *words, Text label);

typedef struct {
    long double value; /* NAN if the launch did not yield it */
    NcuMetric metric;
    bool is_percent;
    bool is_coarse; /* printed with two decimals */
} NcuValue;

/* A metric may be listed many times. The first counts. */
typedef struct {
    uint64_t id;
    uint64_t invocations; /* of which the values are the mean: 1, but in a summary */
    Buffer kernel;
    Place place;
    unsigned capability; /* 90 for 9.0; 0 if it is not given */
    bool is_open, is_rounded, damaged;
    VEC(NcuValue) values;
} NcuLaunch;

void ncu_start_launch(NcuLaunch *launch, const Input *in, Text kernel, Text capability);
void ncu_launch_free(NcuLaunch *launch);

/* Adds a cell, if its unit suits the metric. The mark is the decimal one, or 0 until it shows. */
void ncu_read_value(NcuLaunch *launch, const NcuMetric *metric, NcuUnit unit, Text cell,
                    const Input *in, char *mark);

/* A launch's time and clocks; NAN for those that it lacks. */
typedef struct {
    long double hz[CLOCK_COUNT];
    double seconds; /* of all invocations */
    uint64_t invocations;
} NcuTiming;

/* The whole count that a value of one of the first three kinds stands for. */
long double ncu_count(const NcuValue *value, const NcuTiming *timing);

/* Adds the tensor cores' operations to the record, and their peaks to the ceilings. */
void ncu_add_tensors(NcuLaunch *launch, const NcuTiming *timing, Study *study, Record *record,
                     Ceilings *ceilings);

typedef struct {
    KernelSum sum, pending;
} HelperSums;

/* Serves one part after another, and adds up the kernels that the whole has had from it before. */
typedef struct {
    NcuWords words;
    Map names;
    uint32_t known;
    VEC(HelperSums) kernels;
    bool is_merged; /* its last part, whose launches are pending */
} NcuHelper;

typedef VEC(NcuHelper *) NcuHelpers;

typedef struct {
    NcuHelper *helper; /* in a part */
    Study *study;
    Tally *tally;
    Record record;    /* what its launches share */
    Ceilings highest; /* of all its launches */
    NcuLaunch launch;
    size_t previous_values; /* how many the last whole launch had */
    bool has_used_ids;      /* of its launches, in a name or a message */
} NcuRun;

void ncu_start_run(NcuRun *run, Readers *readers, const Input *in);

/* Adds the open launch to the study, unless it is damaged, or reports that it failed. */
void ncu_finish_launch(NcuRun *run);
void ncu_finish_run(NcuRun *run);

/* A part's `free` puts it back. */
NcuHelper *ncu_helper_take(NcuHelpers *idle);

/* Before a part is read: keeps what was pending, if its part was merged. */
void ncu_helper_settle(NcuHelper *helper);

/* NULL if the kernel's launches must go to the part's study. */
KernelSum *ncu_helper_sum(NcuHelper *helper, Text kernel);

/* Adds their sums to the run and frees them, before the whole reads on or ends. */
void ncu_helpers_finish(NcuHelpers *idle, const NcuRun *run);

/* Adds the launches that a part has finished. */
void ncu_merge_run(NcuRun *whole, NcuRun *part);

#endif
