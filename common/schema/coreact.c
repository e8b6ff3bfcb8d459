#include "common/schema/findings.h"

static const Column summary[] = {
    {"host", COLUMN_KEPT, IS_KEY | KEEPS_APART | IS_NEEDED},
    {"samples"},
    {"cpus", COLUMN_SHOWN, IS_SETTING},
    {"cores", COLUMN_SPARE, IS_SETTING},
    {"active_cpus", COLUMN_SHOWN, IS_MAIN | ADDS_UP | TELLING},
    {"active_cores", 0, IS_MAIN | ADDS_UP | TELLING},
    {"touched_cpus", 0, ADDS_UP | OURS_ALONE},
    {"busy_p50"},
    {"busy_p95", 0, OURS_ALONE},
    {"busy_max"},
    {"demand_mean", COLUMN_KEPT, IS_MAIN | ADDS_UP | TELLING},
    {"demand_p95", COLUMN_SHOWN, OURS_ALONE},
    {"demand_max"},
    {"iowait_mean"},
    {"steal_mean"},
    {"pattern", COLUMN_SHOWN, IS_REMARK},
    {"need_cpus", COLUMN_KEPT, IS_MAIN | ADDS_UP | OURS_ALONE},
    {"need_cores", COLUMN_SPARE, ADDS_UP | OURS_ALONE},
    {"cpulist", 0, IS_REMARK},
    {"bind_cpulist", COLUMN_SHOWN, IS_REMARK | OURS_ALONE},
    {"nodelist", 0, IS_REMARK},
    {"sockets", 0, IS_SETTING},
    {"nodes", 0, IS_SETTING},
    {"model", 0, IS_REMARK},
    {"demand_ceil"},
    {"cpu_ids", 0, IS_REMARK},
    {"cpu_means", 0, IS_REMARK},
    {"threshold_pct", 0, IS_SETTING},
};
const Table coreact_summary =
    OUR_TABLE("coreact", "summary", summary, 0, "what each host needs, and which CPUs to bind");

static const Column cpus[] = {
    {"host", COLUMN_SHOWN, IS_KEY | KEEPS_APART},
    {"cpu", COLUMN_EXACT, IS_KEY | IS_NEEDED},
    {"core", COLUMN_EXACT, IS_REMARK},
    {"socket", COLUMN_EXACT, IS_REMARK},
    {"node", COLUMN_EXACT, IS_REMARK},
    {"samples"},
    {"mean_pct", COLUMN_BAR, IS_MAIN | TELLING},
    {"max_pct", COLUMN_SHOWN, TELLING},
    {"active", COLUMN_SHOWN},
    {"busy_samples"},
    {"user_pct", 0, TELLING},
    {"system_pct", 0, TELLING},
    {"soft_pct", 0, TELLING},
    {"iowait_pct", 0, TELLING},
    {"steal_pct", 0, TELLING},
    {"idle_pct", 0, TELLING},
    {"busy_mhz", COLUMN_SHOWN, TELLING},
    {"core_key", 0, IS_REMARK},
    {"threshold_pct", 0, IS_SETTING},
};
const Table coreact_cpus = OUR_TABLE("coreact", "cpus", cpus, 0, "each logical CPU");

static const Column cores[] = {
    {"host", COLUMN_SHOWN, IS_KEY | KEEPS_APART},
    {"core", COLUMN_EXACT, IS_KEY | IS_NEEDED | KEY_LATER(2)},
    {"socket", COLUMN_EXACT, IS_KEY},
    {"node", COLUMN_EXACT, IS_KEY | KEY_LATER(1)},
    {"samples"},
    {"mean_pct", COLUMN_SHOWN, IS_MAIN | TELLING},
    {"max_pct", COLUMN_SHOWN, TELLING},
    {"active", COLUMN_SHOWN},
    {"cpus"},
    {"cpulist", COLUMN_SHOWN, IS_REMARK},
    {"busiest_pct", COLUMN_BAR, TELLING},
    {"sum_pct"},
    {"demand_mean", 0, ADDS_UP},
    {"core_key", 0, IS_REMARK},
    {"die", 0, IS_KEY},
    {"threshold_pct", 0, IS_SETTING},
};
const Table coreact_cores = OUR_TABLE("coreact", "cores", cores, 0, "each physical core");

static const Column nodes[] = {
    {"host", COLUMN_SHOWN, IS_KEY | KEEPS_APART},
    {"node", COLUMN_EXACT, IS_KEY | KEY_LATER(1) | IS_NEEDED},
    {"socket", COLUMN_EXACT, IS_KEY},
    {"samples"},
    {"mean_pct", COLUMN_BAR, IS_MAIN | TELLING},
    {"max_pct", 0, TELLING},
    {"active"},
    {"cpus", COLUMN_SHOWN},
    {"cores", COLUMN_SHOWN},
    {"active_cpus", COLUMN_SHOWN, ADDS_UP | TELLING},
    {"active_cores", COLUMN_SHOWN, ADDS_UP},
    {"demand_mean", COLUMN_SHOWN, ADDS_UP | TELLING},
    {"demand_ceil"},
    {"cpulist", 0, IS_REMARK},
};
const Table coreact_nodes = OUR_TABLE("coreact", "nodes", nodes, 0, "each NUMA node");

static const Column time[] = {
    {"host", COLUMN_SHOWN, IS_KEY | KEEPS_APART},  {"sample", COLUMN_EXACT, IS_KEY | TELLING},
    {"time_s", COLUMN_EXACT, IS_REMARK | TELLING}, {"busy_cpus", COLUMN_SHOWN, OURS_ALONE},
    {"busy_cores", COLUMN_SHOWN, OURS_ALONE},      {"demand", COLUMN_BAR, IS_MAIN | IS_NEEDED},
};
const Table coreact_time = OUR_TABLE("coreact", "time", time, 0, "each sample, as it arrives");

static const Column samples[] = {
    {"host", COLUMN_SHOWN, IS_KEY | KEEPS_APART},
    {"sample", COLUMN_EXACT, IS_KEY | IS_NEEDED},
    {"time_s", COLUMN_EXACT, IS_REMARK | TELLING},
    {"cpu", COLUMN_EXACT, IS_KEY | IS_NEEDED},
    {"core", COLUMN_EXACT, IS_REMARK},
    {"socket", COLUMN_EXACT, IS_REMARK},
    {"node", COLUMN_EXACT, IS_REMARK},
    {"busy_pct", COLUMN_BAR, IS_MAIN | TELLING},
    {"user_pct", 0, TELLING},
    {"system_pct", 0, TELLING},
    {"soft_pct", 0, TELLING},
    {"iowait_pct", 0, TELLING},
    {"steal_pct", 0, TELLING},
    {"idle_pct", 0, TELLING},
    {"busy_mhz", COLUMN_SHOWN, TELLING},
    {"interval_s", 0, IS_REMARK},
    {"die", 0, IS_REMARK},
};
const Table coreact_samples =
    OUR_TABLE("coreact", "samples", samples, 0, "each CPU in each sample; reads back in");

static const Column fit[] = {
    {"host", 0, IS_KEY | KEEPS_APART},
    {"socket", 0, IS_KEY},
    {"budget", 0, IS_SETTING},
    {"busy_cores_p95", 0, IS_MAIN | OURS_ALONE},
    {"fits"},
    {"outside_pct", 0, IS_MAIN | OURS_ALONE},
};
const Table coreact_fit =
    OUR_TABLE("coreact", "fit", fit, 0, "whether each socket's work fits --priority or --budget");

const Table *const coreact_tables[] = {&coreact_summary, &coreact_cpus,   &coreact_cores,
                                       &coreact_nodes,   &coreact_time,   &coreact_samples,
                                       &coreact_fit,     &findings_table, NULL};
