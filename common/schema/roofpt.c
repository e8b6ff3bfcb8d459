#include "common/schema/findings.h"

static const Column points[] = {
    {"source", 0, IS_RUN},
    {"name", COLUMN_SHOWN, IS_KEY},
    {"level", COLUMN_SHOWN, IS_KEY | KEEPS_APART},
    {"precision", COLUMN_SPARE, IS_REMARK},
    {"flops", COLUMN_SPARE, OURS_ALONE},
    {"bytes", COLUMN_SPARE},
    {"time_s", COLUMN_SPARE, IS_TIME},
    {"intensity", COLUMN_SHOWN, IS_MAIN | OURS_ALONE},
    {"gflop_per_s", COLUMN_SHOWN, IS_MAIN | OURS_ALONE},
    {"gb_per_s", COLUMN_SPARE, IS_MAIN},
    {"fp64_flops"},
    {"fp32_flops"},
    {"fp16_flops"},
    {"matrix_flops"},
    {"peak_gflop_per_s"},
    {"peak_gb_per_s"},
    {"roof_pct", COLUMN_SHOWN | COLUMN_KEPT, OURS_ALONE},
    {"bound", COLUMN_SHOWN, IS_REMARK},
    {"accuracy", COLUMN_SHOWN, IS_REMARK},
    {"ridge"},
    {"peak_pct"},
    {"bandwidth_pct"},
    {"launches"},
    {"bytes_time_s"},
    {"counted_pct"},
    {"peak_source", 0, IS_REMARK},
    {"bandwidth_source", 0, IS_REMARK},
    {"host", COLUMN_SPARE, IS_REMARK},
    {"rank", COLUMN_SHOWN | COLUMN_EXACT, IS_KEY | MOSTLY_EMPTY},
};
const Table roofpt_points =
    OUR_TABLE("roofpt", "points", points, 0, "a row for each name and memory level");

static const Column roofs[] = {
    {"source", 0, IS_RUN},
    {"kind", 0, IS_KEY | KEEPS_APART | IS_NEEDED},
    {"name", 0, IS_KEY | IS_NEEDED},
    {"value", 0, IS_MAIN | TELLING},
    {"unit", 0, IS_REMARK},
    {"label", 0, IS_REMARK},
    {"ridge"},
};
const Table roofpt_roofs = OUR_TABLE("roofpt", "roofs", roofs, 0, "the ceilings that were given");

static const Column counters[] = {
    {"source", 0, IS_RUN},
    {"name", COLUMN_SHOWN, IS_KEY},
    {"counter", COLUMN_SHOWN, IS_KEY | IS_NEEDED},
    {"count", COLUMN_EXACT, IS_MAIN},
    {"weight", COLUMN_EXACT, IS_REMARK | TELLING},
    {"quantity", COLUMN_SHOWN, IS_KEY},
    {"amount", COLUMN_EXACT, TELLING},
};
const Table roofpt_counters =
    OUR_TABLE("roofpt", "counters", counters, 0, "the raw counts and weights behind the points");

const Table *const roofpt_tables[] = {&roofpt_points, &roofpt_roofs, &roofpt_counters,
                                      &findings_table, NULL};
