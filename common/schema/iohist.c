#include "common/schema/findings.h"

static const Column bins[] = {
    {"layer", COLUMN_SHOWN, IS_KEY | KEEPS_APART},
    {"op", COLUMN_SHOWN, IS_KEY},
    {"lo_bytes", COLUMN_SHOWN, IS_KEY | OURS_ALONE},
    {"hi_bytes", COLUMN_SHOWN, IS_REMARK | OURS_ALONE},
    {"count", COLUMN_BAR, IS_MAIN | ADDS_UP},
    {"total_bytes", COLUMN_SHOWN, IS_MAIN | ADDS_UP},
    {"count_pct", COLUMN_SHOWN},
    {"bytes_pct", COLUMN_SHOWN},
    {"cum_count_pct"},
    {"cum_bytes_pct"},
    {"timed_bytes", 0, ADDS_UP},
    {"total_ns", 0, ADDS_UP},
    {"gb_per_s", COLUMN_SHOWN},
    {"time_pct", COLUMN_SHOWN},
};
const Table iohist_bins = OUR_TABLE("iohist", "bins", bins, 0, "calls, bytes and time by size");

/* Text has room for whether calls are small, unaligned, scattered or slow. */
static const Column summary[] = {
    {"layer", COLUMN_SHOWN, IS_KEY | KEEPS_APART | IS_NEEDED},
    {"op", COLUMN_SHOWN, IS_KEY | IS_NEEDED},
    {"count", COLUMN_SHOWN, IS_MAIN | ADDS_UP | TELLING},
    {"total_bytes", COLUMN_SHOWN, IS_MAIN | ADDS_UP | TELLING},
    {"min_bytes"},
    {"p50_bytes", COLUMN_SHOWN, IS_MAIN | OURS_ALONE},
    {"p90_bytes", 0, OURS_ALONE},
    {"p99_bytes", 0, OURS_ALONE},
    {"max_bytes"},
    {"mean_bytes", 0, OURS_ALONE},
    {"errors"},
    {"unknown"},
    {"small_pct", COLUMN_SHOWN, OURS_ALONE},
    {"size_aligned_pct", COLUMN_SPARE},
    {"offset_aligned_pct"},
    {"sequential_pct", COLUMN_SPARE},
    {"total_ns", COLUMN_KEPT, IS_TIME | ADDS_UP | TELLING},
    {"gb_per_s", COLUMN_SHOWN, IS_MAIN | TELLING},
    {"busy_ns"},
    {"busy_gb_per_s", COLUMN_KEPT, OURS_ALONE},
};
const Table iohist_summary = OUR_TABLE("iohist", "summary", summary, 0,
                                       "percentiles, alignment, sequence and rates of each group");

static const Column sizes[] = {
    {"layer", COLUMN_SHOWN, IS_KEY | KEEPS_APART | IS_NEEDED},
    {"op", COLUMN_SHOWN, IS_KEY},
    {"bytes", COLUMN_EXACT, IS_KEY | IS_NEEDED},
    {"count", COLUMN_BAR, IS_MAIN | ADDS_UP | TELLING},
    {"timed_bytes"},
    {"total_ns", COLUMN_SHOWN, ADDS_UP | TELLING},
    {"total_bytes", COLUMN_SHOWN, ADDS_UP | TELLING},
    {"count_pct", COLUMN_SHOWN},
    {"gb_per_s", COLUMN_SHOWN, TELLING},
    {"errors", COLUMN_SHOWN},
    {"unknown", COLUMN_SHOWN},
};
const Table iohist_sizes = OUR_TABLE("iohist", "sizes", sizes, 0,
                                     "each exact size, the most frequent first; merges exactly");

static const Column events[] = {
    {"source", 0, IS_RUN},
    {"layer", COLUMN_SHOWN, IS_KEY | KEEPS_APART | IS_NEEDED},
    {"op", COLUMN_SHOWN, IS_KEY},
    {"bytes", COLUMN_EXACT, IS_MAIN | TELLING},
    {"start_ns", 0, IS_REMARK | TELLING},
    {"dur_ns", COLUMN_SHOWN, IS_MAIN | TELLING},
    {"offset", COLUMN_EXACT, IS_REMARK | TELLING},
    {"file", COLUMN_SHOWN, IS_KEY},
    {"pid", COLUMN_EXACT, IS_REMARK},
    {"rank", COLUMN_EXACT, IS_KEY},
    {"error", COLUMN_SHOWN, IS_REMARK},
    {"count"},
    {"host", COLUMN_SHOWN, IS_REMARK},
};
const Table iohist_events =
    OUR_TABLE("iohist", "events", events, ROWS_REPEAT, "each call, as it is read");

static const Column times[] = {
    {"layer", COLUMN_SHOWN, IS_KEY | KEEPS_APART | IS_NEEDED},
    {"op", COLUMN_SHOWN, IS_KEY | IS_NEEDED},
    {"count", COLUMN_SHOWN, IS_MAIN | ADDS_UP},
    {"total_ns", COLUMN_KEPT, IS_MAIN | IS_TIME | ADDS_UP},
    {"time_pct", COLUMN_BAR | COLUMN_KEPT, TELLING},
    {"p50_ns", COLUMN_SHOWN, TELLING},
    {"p99_ns", COLUMN_SPARE, TELLING},
    {"max_ns", COLUMN_SHOWN, TELLING},
};
const Table iohist_time =
    OUR_TABLE("iohist", "time", times, 0,
              "where the time went, with syncs, opens and stats; the largest first");

static const Column rates[] = {
    {"layer", COLUMN_SHOWN, IS_KEY | KEEPS_APART | IS_NEEDED},
    {"op", COLUMN_SHOWN, IS_KEY},
    {"time_s", COLUMN_EXACT, IS_KEY | IS_NEEDED},
    {"count", COLUMN_SHOWN, ADDS_UP | TELLING},
    {"total_bytes", COLUMN_SHOWN, ADDS_UP | TELLING},
    {"gb_per_s", COLUMN_BAR | COLUMN_KEPT, IS_MAIN | TELLING},
};
const Table iohist_rates =
    OUR_TABLE("iohist", "rates", rates, 0, "calls and bytes in each --interval");

const Table *const iohist_tables[] = {
    &iohist_bins, &iohist_summary, &iohist_sizes,   &iohist_events,
    &iohist_time, &iohist_rates,   &findings_table, NULL};
