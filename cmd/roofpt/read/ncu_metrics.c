/* The names, labels and units of Nsight Compute's metrics. */
#include "common/base/units.h"
#include "ncu.h"

#define PER_CYCLE_LABEL(upper, lower)                                                  \
    {                                                                                  \
        "Predicated-On " upper " Thread Instructions Executed Per Cycle",              \
            "sm__sass_thread_inst_executed_op_" lower "_pred_on.sum.per_cycle_elapsed" \
    }
#define PEAK_LABEL(upper, lower)                                                    \
    {                                                                               \
        "Theoretical Predicated-On " upper " Thread Instructions Executed",         \
            "sm__sass_thread_inst_executed_op_" lower "_pred_on.sum.peak_sustained" \
    }

/* What the details page calls them, unless it is given --print-metric-name name. */
static const struct {
    const char *label, *name;
} labels[] = {
    PER_CYCLE_LABEL("DADD", "dadd"),
    PER_CYCLE_LABEL("DMUL", "dmul"),
    PER_CYCLE_LABEL("DFMA", "dfma"),
    PER_CYCLE_LABEL("FADD", "fadd"),
    PER_CYCLE_LABEL("FMUL", "fmul"),
    PER_CYCLE_LABEL("FFMA", "ffma"),
    PER_CYCLE_LABEL("FADD2", "fadd2"),
    PER_CYCLE_LABEL("FMUL2", "fmul2"),
    PER_CYCLE_LABEL("FFMA2", "ffma2"),
    PER_CYCLE_LABEL("HADD", "hadd"),
    PER_CYCLE_LABEL("HMUL", "hmul"),
    PER_CYCLE_LABEL("HFMA", "hfma"),
    PEAK_LABEL("DFMA", "dfma"),
    PEAK_LABEL("FFMA", "ffma"),
    PEAK_LABEL("HFMA", "hfma"),
    {"Duration", "gpu__time_duration.sum"},
    {"SM Frequency", "sm__cycles_elapsed.avg.per_second"},
    {"L1/TEX Cache Frequency", "l1tex__cycles_elapsed.avg.per_second"},
    {"L2 Cache Frequency", "lts__cycles_elapsed.avg.per_second"},
    {"DRAM Frequency", "dram__cycles_elapsed.avg.per_second"},
    {"Memory Frequency", "dram__cycles_elapsed.avg.per_second"},
    {"DRAM Bandwidth", "dram__bytes.sum.per_second"},
    {"Memory Throughput", "dram__bytes.sum.per_second"},
    {"Theoretical DRAM Bytes Accessible", "dram__bytes.sum.peak_sustained"},
    {"L2 active writeback cycles per second", "lts__lts2xbar_cycles_active.sum.per_second"},
    {"L2 peak writeback cycles", "lts__lts2xbar_cycles_active.sum.peak_sustained"},
    {"L1/TEX active writeback cycles per second", "l1tex__lsu_writeback_active.sum.per_second"},
    {"L1/TEX peak writeback cycles", "l1tex__lsu_writeback_active.sum.peak_sustained"},
    {"L1/TEX active local/global writeback cycles per second",
     "l1tex__lsu_writeback_active_mem_lg.sum.per_second"},
    {"L1/TEX peak local/global writeback cycles",
     "l1tex__lsu_writeback_active_mem_lg.sum.peak_sustained"},
    {"L2 Cache Bandwidth", "derived__lts__lts2xbar_bytes.sum.per_second"},
    {"Theoretical L2 Cache Bytes Accessible", "derived__lts__lts2xbar_bytes.sum.peak_sustained"},
    {"L1/TEX Cache Bandwidth", "derived__l1tex__lsu_writeback_bytes.sum.per_second"},
    {"Theoretical L1/TEX Cache Bytes Accessible",
     "derived__l1tex__lsu_writeback_bytes.sum.peak_sustained"},
};

static const struct {
    const char *suffix;
    MetricKind kind;
} rollups[] = {
    {"sum", COUNT},
    {"sum.per_cycle_elapsed", PER_CYCLE},
    {"sum.per_second", PER_SECOND},
    {"sum.peak_sustained", PEAK_PER_CYCLE},
    {"sum.peak_sustained_elapsed.per_second", PEAK_PER_SECOND},
};

static const char *const clock_prefixes[CLOCK_COUNT] = {
    [CLOCK_SM] = "sm__", [CLOCK_L1] = "l1tex__", [CLOCK_L2] = "lts__", [CLOCK_DRAM] = "dram__"};

static MetricKind kind_of_rollup(Text rollup)
{
    for (size_t i = 0; i < LENGTH(rollups); i++)
        if (text_is_nocase(rollup, rollups[i].suffix))
            return rollups[i].kind;
    return UNUSED_METRIC;
}

/* Sets the clock of the unit that counts it, and returns the rest of its name. */
static Text find_clock(Text counter, Clock *found)
{
    text_eat(&counter, "derived__");
    for (Clock clock = 0; clock < CLOCK_COUNT; clock++) {
        if (text_starts_nocase(counter, clock_prefixes[clock])) {
            *found = clock;
            return text_after(counter, strlen(clock_prefixes[clock]));
        }
    }
    return TEXT("");
}

static MetricKind kind_of_time(Text counter, Text rollup, Text event, Clock clock)
{
    bool is_mean = text_is_nocase(rollup, "avg");
    if (text_is_nocase(event, "cycles_elapsed") && text_is_nocase(rollup, "avg.per_second"))
        return CLOCK_HZ;
    if (text_is_nocase(event, "cycles_elapsed") && is_mean && clock == CLOCK_SM)
        return CYCLES;
    if (text_is_nocase(counter, "gpu__time_duration") && (is_mean || text_is_nocase(rollup, "sum")))
        return DURATION;
    return UNUSED_METRIC;
}

static NcuMetric tensor_activity(const Catalog *catalog)
{
    return (NcuMetric){ACTIVITY, .meaning = catalog_find(catalog, TEXT("sm__pipe_tensor"))};
}

static NcuMetric metric_of_counter(const Catalog *catalog, Text counter, Text rollup)
{
    NcuMetric metric = {kind_of_rollup(rollup), .meaning = catalog_find(catalog, counter)};
    Text event = find_clock(counter, &metric.clock), path = event;
    bool shows_activity =
        (text_starts(rollup, "sum") || text_starts(rollup, "avg")) && !text_has(rollup, ".peak_");
    if (text_eat(&path, "ops_path_tensor_") && (metric.path = tensor_path(path)).sources) {
        if (metric.kind == UNUSED_METRIC && shows_activity && !text_has(rollup, ".per_"))
            return tensor_activity(catalog);
    } else if (metric.meaning.counter != NO_COUNTER && metric.kind != UNUSED_METRIC) {
        return metric;
    } else if (metric.meaning.doubt) {
        metric.meaning.counter = NO_COUNTER;
        metric.kind = shows_activity ? ACTIVITY : UNUSED_METRIC;
    } else {
        metric.kind = kind_of_time(counter, rollup, event, metric.clock);
    }
    return metric;
}

static NcuMetric metric_named(const Catalog *catalog, Text name)
{
    /* An SM's sub-partitions add up to it. */
    Buffer spelling = {0};
    if (text_starts_nocase(name, "smsp__")) {
        buffer_add_text(&spelling, TEXT("sm"));
        name = text_after(name, strlen("smsp"));
    }
    buffer_add_text(&spelling, name);
    Text rollup = buffer_text(&spelling), counter = text_cut(&rollup, '.');
    NcuMetric metric = metric_of_counter(catalog, counter, rollup);
    vec_free(&spelling);
    return metric;
}

static NcuMetric metric_labelled(const Catalog *catalog, Text label)
{
    NcuMetric metric = {.meaning.counter = NO_COUNTER};
    for (size_t i = 0; i < LENGTH(labels); i++) {
        if (to_lower(label.p[0]) == to_lower(labels[i].label[0]) &&
            text_is_nocase(label, labels[i].label)) {
            metric = metric_named(catalog, text_of(labels[i].name));
            metric.is_label = true;
            return metric;
        }
    }
    bool is_peak = text_is_nocase(label, "Theoretical Tensor Operations");
    if (is_peak || text_is_nocase(label, "Tensor Operations Per Cycle")) {
        metric.kind = is_peak ? PEAK_PER_CYCLE : PER_CYCLE;
        metric.takes_path = true;
    } else if (text_has(label, "Src:") && (metric.path = tensor_path(label)).sources) {
        metric.kind = TENSOR_ROW;
    } else if (text_has(label, "Pipe Tensor") || text_starts(label, "Tensor (")) {
        metric = tensor_activity(catalog);
    }
    return metric;
}

/* --print-metric-name label-name gives "Duration (gpu__time_duration.sum)", which text may cut. */
static NcuMetric metric_of(const Catalog *catalog, Text text)
{
    const char *open = text_find_last_byte(text, '(');
    Text name = open ? text_span(open + 1, text_end(text)) : text;
    if (!text_has(name, "__"))
        return text.n ? metric_labelled(catalog, text) : (NcuMetric){UNUSED_METRIC};
    if (!open || text_eat_end(&name, ")") || open == text.p)
        return metric_named(catalog, name);
    return metric_labelled(catalog, text_trim(text_span(text.p, open)));
}

const NcuMetric *ncu_metric(NcuWords *words, const Catalog *catalog, Text name)
{
    uint32_t id = map_intern(&words->metric_names, name);
    if (id == words->metrics.count) {
        name = unquoted(map_key(&words->metric_names, id));
        NcuMetric metric = metric_of(catalog, name);
        metric.meaning.name = name;
        *vec_push(&words->metrics) = metric;
    }
    return &words->metrics.items[id];
}

TensorPath ncu_item_path(NcuWords *words, Text label)
{
    text_cut(&label, '(');
    Text name = text_cut(&label, ')');
    uint32_t id = map_intern(&words->path_names, name);
    if (id == words->paths.count)
        *vec_push(&words->paths) = tensor_path(name);
    return words->paths.items[id];
}

/* "Gbyte/s", "cycle/nsecond", "Kbyte/cycle", "Ghz", "inst", "usecond", "%" */
static NcuUnit unit_of(Text symbol)
{
    Text per = symbol, what = text_cut(&per, '/');
    Unit top = unit_named(what, DIM_NONE), bottom = unit_named(per, DIM_NONE);
    NcuUnit unit = {top.dimension == DIM_NONE ? 1 : top.factor, top.dimension == DIM_TIME && !per.n,
                    top.dimension == DIM_PERCENT, per.n > 0};
    if (top.dimension == DIM_TIME)
        unit.scale /= 1e9;
    if (bottom.dimension == DIM_TIME)
        unit.scale *= 1e9 / bottom.factor;
    return unit;
}

NcuUnit ncu_unit(NcuWords *words, Text symbol)
{
    if (words->units.count && text_equal(symbol, map_key(&words->unit_names, words->last_unit)))
        return words->units.items[words->last_unit];
    uint32_t id = words->last_unit = map_intern(&words->unit_names, symbol);
    if (id == words->units.count)
        *vec_push(&words->units) = unit_of(unquoted(symbol));
    return words->units.items[id];
}

void ncu_words_free(NcuWords *words)
{
    map_free(&words->metric_names);
    map_free(&words->unit_names);
    vec_free(&words->metrics);
    vec_free(&words->units);
    map_free(&words->path_names);
    vec_free(&words->paths);
}
