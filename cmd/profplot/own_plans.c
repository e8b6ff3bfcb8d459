#include "own_plans.h"

#include "common/schema/schema.h"

#define PLAN(...)   \
    &(const Plan)   \
    {               \
        __VA_ARGS__ \
    }
#define BARS(heading, y, y_words)                                                     \
    .picture = &ranking_picture, .title = (heading), .numbers[Y] = (y), .needs = (y), \
    .y_title = (y_words)
#define STACKS(heading, y, y_words) BARS(heading, y, y_words), .stacked = true, .sum = true
#define XY(heading, x, y, y_words)                                                   \
    .picture = &xy_picture, .title = (heading), .numbers = {x, y}, .needs = x "," y, \
    .y_title = (y_words)
#define LOG_LOG .log_x = true, .log_y = true, .form = CURVE_POINTS

enum { ALL_KEYS = IS_KEY | IS_ADDED };

static const struct {
    const Table *schema;
    const Plan *plan;
} plans[] = {
    {&tp2json_timers,
     PLAN(BARS("Top timers", "excl_avg", "exclusive time, mean over ranks"),
          .numbers[LOW] = "excl_min", .numbers[HIGH] = "excl_max", .name = {"name,region"},
          .series.roles = OF_RUN, .group = {"region", OF_RUN}, .has_remainder = true)},
    {&tp2json_memory, PLAN(BARS("Memory by name", "max_bytes", "peak on the largest rank"),
                           .name = {"name,arena"}, .series.roles = OF_RUN)},
    {&tp2json_runs,
     PLAN(BARS("Run times", "total_avg", "run time, mean over ranks"), .numbers[LOW] = "total_min",
          .numbers[HIGH] = "total_max", .name.roles = OF_RUN)},
    {&rocp_corr_ops, &ops_plan},
    {&rocp_corr_summary, PLAN(STACKS("GPU time by name", "total_ns", "time on the GPU"),
                              .name.roles = ALL_KEYS, .series = {"op"}, .has_whole = true)},
    {&rocp_corr_devices, PLAN(STACKS("Where the GPU's time went",
                                     "compute_ns,exposed_comm_ns,exposed_copy_ns,idle_ns", "time"),
                              .name = {"rank,device,source,pid", OF_RUN}, .in_order = true)},
    {&rocp_corr_devices,
     PLAN(BARS("GPU activity", "busy_pct", NULL), .name = {"device,source,pid", OF_RUN})},
    {&rocp_corr_idle,
     PLAN(STACKS("Why the GPU was idle, by the host's range", "idle_ns", "idle time"),
          .name.roles = ALL_KEYS, .series = {"cause"}, .has_whole = true)},
    {&rocp_corr_gaps, PLAN(STACKS("Gaps on the GPU, by the host's range", "dur_ns", "idle time"),
                           .name = {"range"}, .series = {"cause"}, .has_whole = true)},
    {&rocp_corr_ranges,
     PLAN(BARS("GPU time by innermost range and operator", "self_gpu_ns", "time on the GPU"),
          .name.roles = ALL_KEYS, .series = {"kind"}, .sum = true)},
    {&rocp_corr_collectives,
     PLAN(BARS("Time in collectives, and waiting for the last rank", "total_ns,wait_ns", "time"),
          .name = {"name,bytes,ranks,last_rank", IS_ADDED}, .sum = true)},
    {&iohist_bins, &bins_plan},
    {&iohist_summary, PLAN(BARS("Bytes moved", "total_bytes", NULL), .name.roles = ALL_KEYS)},
    {&iohist_sizes,
     PLAN(XY("Calls of each size", "bytes", "count", "calls"), LOG_LOG, .series.roles = ALL_KEYS)},
    {&iohist_events, PLAN(XY("I/O time against size", "bytes", "dur_ns", "duration"), LOG_LOG,
                          .series = {"layer,op"})},
    {&iohist_time, PLAN(STACKS("Where the I/O time went", "total_ns", "time in calls"),
                        .name.roles = ALL_KEYS, .series = {"op"})},
    {&iohist_rates, &rates_plan},
    {&coreact_summary, &needs_plan},
    {&coreact_cpus, &cpus_plan},
    {&coreact_cores, &cores_plan},
    {&coreact_nodes, PLAN(BARS("Node activity", "mean_pct", "mean busy"), .name = {"host,node"},
                          .series.roles = IS_ADDED)},
    {&coreact_time, &time_plan},
    {&coreact_samples, &heat_plan},
    {&coreact_fit,
     PLAN(BARS("Busy cores by socket", "busy_cores_p95", "busy cores, 95th percentile"),
          .name = {"host,socket"}, .series.roles = IS_ADDED)},
    {&roofpt_points, &points_plan},
    {&roofpt_roofs, &roofs_plan},
    {&profdiff_changes, &changes_plan},
    {&profscale_scaling, &scaling_plan},
    {&proftrend_steps, &steps_plan},
    {&proftrend_series, &trend_plan},
};

const Plan *own_plan(const Table *schema, size_t choice)
{
    for (size_t i = 0; i < LENGTH(plans); i++)
        if (plans[i].schema == schema && choice-- == 0)
            return plans[i].plan;
    return NULL;
}
