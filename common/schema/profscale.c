#include "common/schema/findings.h"

static const Column scaling[] = {
    {"name", COLUMN_SHOWN, IS_KEY},
    {"ranks", COLUMN_EXACT | COLUMN_KEPT, IS_KEY | IS_NEEDED},
    {"time_s", COLUMN_KEPT, IS_TIME},
    {"speedup", COLUMN_SHOWN, TELLING},
    {"efficiency", COLUMN_KEPT, IS_MAIN | TELLING},
    {"lost_s", COLUMN_BAR | COLUMN_KEPT, TELLING},
    {"lost_pct", COLUMN_SHOWN, TELLING},
    {"runs", 0, IS_REMARK},
    {"min_s"},
    {"max_s"},
    {"spread_pct", COLUMN_SHOWN},
    {"at_most_s", COLUMN_SHOWN},
    {"over", COLUMN_SPARE, IS_REMARK},
};
const Table profscale_scaling = OUR_TABLE("profscale", "scaling", scaling, 0,
                                          "speed-up, efficiency and time lost, by name and ranks");

const Table *const profscale_tables[] = {&profscale_scaling, &findings_table, NULL};
