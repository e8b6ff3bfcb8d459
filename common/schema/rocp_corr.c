#include "common/schema/findings.h"

static const Column ops[] = {
    {"source", 0, IS_RUN},
    {"pid", COLUMN_EXACT | COLUMN_HIDDEN, IS_REMARK},
    {"tid", COLUMN_EXACT | COLUMN_HIDDEN, IS_REMARK},
    {"id", COLUMN_EXACT, IS_REMARK},
    {"op", COLUMN_SHOWN, IS_KEY | IS_NEEDED},
    {"name", COLUMN_SHOWN, IS_KEY},
    {"call", COLUMN_SHOWN, IS_REMARK},
    {"device", COLUMN_EXACT | COLUMN_HIDDEN, IS_REMARK},
    {"queue", COLUMN_EXACT | COLUMN_HIDDEN, IS_REMARK},
    {"bytes", COLUMN_SHOWN, ADDS_UP | TELLING},
    {"start_ns", COLUMN_EXACT | COLUMN_HIDDEN, IS_REMARK},
    {"dur_ns", COLUMN_SHOWN, IS_MAIN | ADDS_UP | TELLING},
    {"gb_per_s", COLUMN_SHOWN},
    {"call_start_ns", COLUMN_EXACT | COLUMN_HIDDEN, IS_REMARK},
    {"call_dur_ns", COLUMN_SHOWN, TELLING},
    {"latency_ns", COLUMN_SHOWN, TELLING},
    {"range", COLUMN_SHOWN, IS_REMARK},
    {"src", 0, IS_REMARK},
    {"dst", 0, IS_REMARK},
    {"transfer_ns"},
    {"counted_elsewhere", COLUMN_SHOWN, IS_REMARK},
    {"rank", COLUMN_EXACT | COLUMN_HIDDEN, IS_REMARK},
    {"class", 0, IS_REMARK},
    {"operator", 0, IS_REMARK},
    {"step", COLUMN_EXACT | COLUMN_HIDDEN, IS_REMARK},
    {"grid", 0, IS_REMARK},
    {"block", 0, IS_REMARK},
};
const Table rocp_corr_ops =
    OUR_TABLE("rocp-corr", "ops", ops, ROWS_REPEAT, "each GPU op, with the call that started it");
const Table rocp_corr_copies =
    OUR_TABLE("rocp-corr", "copies", ops, ROWS_REPEAT, "the same, copies and fills only");
const Table rocp_corr_kernels =
    OUR_TABLE("rocp-corr", "kernels", ops, ROWS_REPEAT, "the same, kernels only");

static const Column summary[] = {
    {"op", COLUMN_SHOWN, IS_KEY},
    {"name", COLUMN_SHOWN, IS_KEY | IS_NEEDED},
    {"count", COLUMN_SHOWN, ADDS_UP},
    {"unmatched", 0, ADDS_UP | TELLING},
    {"total_bytes", COLUMN_SHOWN, ADDS_UP},
    {"total_ns", COLUMN_KEPT, IS_MAIN | IS_TIME | ADDS_UP | TELLING},
    {"gb_per_s", COLUMN_SHOWN},
    {"call_total_ns", COLUMN_KEPT, ADDS_UP | TELLING},
    {"call_gb_per_s"},
    {"min_ns"},
    {"mean_ns", 0, TELLING},
    {"max_ns"},
    {"mean_latency_ns"},
    {"time_pct", COLUMN_BAR | COLUMN_KEPT, ADDS_UP | TELLING},
    {"p50_ns", COLUMN_SPARE},
    {"stddev_ns"},
};
const Table rocp_corr_summary =
    OUR_TABLE("rocp-corr", "summary", summary, 0, "totals for each op and name, the longest first");

static const Column devices[] = {
    {"source", COLUMN_SPARE, IS_RUN},
    {"pid", COLUMN_EXACT, IS_REMARK},
    {"device", COLUMN_EXACT, IS_KEY | IS_NEEDED},
    {"ops", COLUMN_SPARE, ADDS_UP},
    {"span_ns", COLUMN_SHOWN, TELLING},
    {"busy_ns", 0, IS_MAIN | ADDS_UP | TELLING},
    {"busy_pct", 0, IS_MAIN | TELLING},
    {"gaps", COLUMN_SPARE, ADDS_UP | TELLING},
    {"longest_gap_ns", COLUMN_SPARE, TELLING},
    {"rank", COLUMN_EXACT, IS_KEY | MOSTLY_EMPTY},
    {"compute_ns", COLUMN_KEPT, ADDS_UP | TELLING},
    {"exposed_comm_ns", COLUMN_KEPT, ADDS_UP | TELLING},
    {"exposed_copy_ns", COLUMN_KEPT, ADDS_UP | TELLING},
    {"idle_ns", COLUMN_KEPT, ADDS_UP},
    {"comm_ns", 0, ADDS_UP},
    {"wait_ns", COLUMN_KEPT, ADDS_UP},
    {"compute_pct", 0, TELLING},
    {"exposed_comm_pct"},
    {"exposed_copy_pct"},
    {"idle_pct"},
    {"comm_pct"},
    {"wait_pct"},
};
const Table rocp_corr_devices =
    OUR_TABLE("rocp-corr", "devices", devices, ROWS_REPEAT,
              "each GPU's time: compute, communication, copies and idle");

static const Column idle[] = {
    {"cause", COLUMN_SHOWN, IS_KEY | IS_NEEDED},
    {"range", COLUMN_SHOWN, IS_KEY},
    {"gaps", COLUMN_SHOWN, TELLING},
    {"idle_ns", COLUMN_KEPT, IS_MAIN | IS_TIME | ADDS_UP | TELLING},
    {"idle_pct", COLUMN_BAR, ADDS_UP | TELLING},
};
const Table rocp_corr_idle =
    OUR_TABLE("rocp-corr", "idle", idle, 0, "idle time by its cause and the host's range");

static const Column gaps[] = {
    {"source", 0, IS_RUN},
    {"pid", COLUMN_EXACT | COLUMN_HIDDEN, IS_REMARK},
    {"rank", COLUMN_EXACT, IS_REMARK},
    {"device", COLUMN_EXACT, IS_REMARK},
    {"start_ns", COLUMN_EXACT | COLUMN_HIDDEN, IS_REMARK},
    {"dur_ns", COLUMN_KEPT, IS_MAIN | ADDS_UP | IS_NEEDED},
    {"cause", COLUMN_SHOWN, IS_KEY | TELLING},
    {"range", COLUMN_SHOWN, IS_KEY},
    {"call", COLUMN_SHOWN, IS_REMARK},
    {"before", 0, IS_REMARK},
    {"after", COLUMN_SHOWN, IS_REMARK},
};
const Table rocp_corr_gaps = OUR_TABLE("rocp-corr", "gaps", gaps, ROWS_REPEAT,
                                       "each time that a GPU stood idle, the longest first");

static const Column ranges[] = {
    {"kind", COLUMN_SHOWN, IS_KEY | KEEPS_APART},
    {"name", COLUMN_SHOWN, IS_KEY | IS_NEEDED},
    {"count", COLUMN_SHOWN, ADDS_UP},
    {"host_ns", COLUMN_SHOWN, TELLING},
    {"ops", COLUMN_SHOWN},
    {"self_gpu_ns", COLUMN_KEPT, IS_MAIN | IS_TIME | ADDS_UP | TELLING},
    {"gpu_ns", COLUMN_KEPT, TELLING},
};
const Table rocp_corr_ranges =
    OUR_TABLE("rocp-corr", "ranges", ranges, 0, "GPU time by range and by operator");

static const Column calls[] = {
    {"call", COLUMN_SHOWN, IS_KEY | IS_NEEDED},
    {"count", COLUMN_SHOWN, ADDS_UP},
    {"total_ns", COLUMN_BAR | COLUMN_KEPT, IS_MAIN | IS_TIME | ADDS_UP | TELLING},
    {"p50_ns", COLUMN_SHOWN, TELLING},
    {"max_ns", COLUMN_SHOWN},
    {"ops", COLUMN_SHOWN, ADDS_UP | TELLING},
};
const Table rocp_corr_calls =
    OUR_TABLE("rocp-corr", "calls", calls, 0, "the host's time in each function of the runtime");

static const Column collectives[] = {
    {"name", COLUMN_SHOWN, IS_KEY},
    {"bytes", COLUMN_SHOWN, IS_KEY},
    {"ranks", COLUMN_SHOWN, IS_KEY},
    {"count", COLUMN_SHOWN, ADDS_UP},
    {"total_ns", COLUMN_KEPT, IS_MAIN | IS_TIME | ADDS_UP},
    {"wait_ns", COLUMN_KEPT, ADDS_UP},
    {"gb_per_s", COLUMN_SHOWN},
    {"bus_gb_per_s", COLUMN_SHOWN, OURS_ALONE},
    {"last_rank", COLUMN_EXACT, IS_REMARK | OURS_ALONE},
};
const Table rocp_corr_collectives =
    OUR_TABLE("rocp-corr", "collectives", collectives, 0,
              "NCCL's and RCCL's collectives, matched across ranks");

const Table *const rocp_corr_tables[] = {
    &rocp_corr_ops,     &rocp_corr_copies,      &rocp_corr_kernels, &rocp_corr_summary,
    &rocp_corr_devices, &rocp_corr_idle,        &rocp_corr_gaps,    &rocp_corr_ranges,
    &rocp_corr_calls,   &rocp_corr_collectives, &findings_table,    NULL,
};
