#include "common/schema/findings.h"

static const Column changes[] = {
    {"column", COLUMN_SHOWN, IS_KEY | IS_NEEDED},
    {"old", COLUMN_SHOWN, TELLING},
    {"new", COLUMN_SHOWN, TELLING},
    {"change", COLUMN_SHOWN, IS_MAIN | TELLING},
    {"change_pct", COLUMN_KEPT, TELLING},
    {"status", COLUMN_KEPT, IS_REMARK},
    {"old_runs", COLUMN_SPARE, IS_REMARK},
    {"new_runs", COLUMN_SPARE, IS_REMARK},
    {"spread_pct", COLUMN_SHOWN},
    {"p_value", COLUMN_SHOWN},
    {"at_most", COLUMN_SHOWN},
    {"unit", COLUMN_SHOWN, IS_REMARK},
};
const Table profdiff_changes = OUR_TABLE("profdiff", "changes", changes, BORROWS_KEYS,
                                         "each value's change, after the key's columns");

const Table *const profdiff_tables[] = {&profdiff_changes, &findings_table, NULL};
