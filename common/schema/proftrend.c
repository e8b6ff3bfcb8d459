#include "common/schema/schema.h"

static const Column steps[] = {
    {"column", COLUMN_SHOWN, IS_KEY | IS_NEEDED},
    {"at", COLUMN_EXACT | COLUMN_KEPT, IS_KEY | IS_NEEDED},
    {"before", COLUMN_SHOWN, TELLING},
    {"after", COLUMN_SHOWN, TELLING},
    {"change_pct", COLUMN_KEPT, IS_MAIN | TELLING},
    {"p_value", COLUMN_SPARE},
    {"at_most", COLUMN_SHOWN},
    {"unit", COLUMN_SHOWN, IS_REMARK},
    {"status", COLUMN_KEPT, IS_REMARK},
};
const Table proftrend_steps = OUR_TABLE("proftrend", "steps", steps, BORROWS_KEYS,
                                        "where each value moved to a new level, the largest first");

static const Column series[] = {
    {"column", COLUMN_SHOWN, IS_KEY | IS_NEEDED},
    {"x", COLUMN_EXACT | COLUMN_KEPT, IS_KEY | IS_NEEDED},
    {"value", COLUMN_KEPT, IS_MAIN | TELLING},
    {"level", COLUMN_SHOWN, TELLING},
    {"unit", COLUMN_SHOWN, IS_REMARK},
};
const Table proftrend_series = OUR_TABLE("proftrend", "series", series, BORROWS_KEYS,
                                         "each value at each x, with its level; for profplot");

const Table *const proftrend_tables[] = {&proftrend_steps, &proftrend_series, NULL};
