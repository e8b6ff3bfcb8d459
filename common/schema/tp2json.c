#include <math.h>

#include "common/schema/findings.h"

static const Column timers[] = {
    {"source", 0, IS_RUN},
    {"run", 0, IS_RUN},
    {"report", 0, IS_RUN},
    {"ranks", 0, IS_SETTING},
    {"region", 0, IS_KEY | KEEPS_APART | KEY_LATER(1)},
    {"name", COLUMN_SHOWN, IS_KEY | IS_NEEDED},
    {"n_calls", COLUMN_SHOWN, IN_REMAINDER | TELLING},
    {"excl_min", COLUMN_SECONDS | COLUMN_HIDDEN, IN_REMAINDER | TELLING},
    {"excl_avg", COLUMN_SECONDS | COLUMN_BAR, IS_MAIN | IS_TIME | ADDS_UP | IN_REMAINDER | TELLING},
    {"excl_max", COLUMN_SECONDS, IN_REMAINDER | TELLING},
    {"excl_max_percent", 0, IN_REMAINDER | TELLING},
    {"incl_min", COLUMN_SECONDS | COLUMN_HIDDEN, IN_REMAINDER | TELLING},
    {"incl_avg", COLUMN_SECONDS, IN_REMAINDER | TELLING},
    {"incl_max", COLUMN_SECONDS | COLUMN_HIDDEN, IN_REMAINDER | TELLING},
    {"incl_max_percent", 0, IN_REMAINDER | TELLING},
    {"imbalance", COLUMN_SHOWN, TELLING},
    {"imbalance_s", 0, IN_REMAINDER | TELLING},
    {"remainder", 0, IS_REMARK},
    {"total_avg", COLUMN_SECONDS | COLUMN_HIDDEN, IS_REMARK},
    {"total_max", COLUMN_SECONDS | COLUMN_HIDDEN, IS_REMARK},
    {"threads", 0, IS_SETTING},
    {"devices", 0, IS_SETTING},
    {"finished", 0, IS_REMARK},
};
const Table tp2json_timers =
    OUR_TABLE("tp2json", "timers", timers, 0, "exclusive and inclusive seconds of each timer");

/* From n_alloc to current_bytes, in the order of MemoryField. */
static const Column memory[] = {
    {"source", 0, IS_RUN},
    {"run", 0, IS_RUN},
    {"report", 0, IS_RUN},
    {"ranks", 0, IS_SETTING},
    {"arena", COLUMN_SHOWN, IS_KEY | KEEPS_APART | KEY_LATER(1) | TELLING},
    {"name", COLUMN_SHOWN, IS_KEY | IS_NEEDED},
    {"n_alloc", COLUMN_SHOWN, ADDS_UP | TELLING},
    {"n_free", COLUMN_SHOWN, ADDS_UP | TELLING},
    {"avg_bytes", COLUMN_SHOWN, ADDS_UP | TELLING},
    {"max_bytes", COLUMN_BAR, IS_MAIN},
    {"avg_min_bytes"},
    {"avg_max_bytes"},
    {"max_min_bytes"},
    {"max_avg_bytes"},
    {"current_bytes", COLUMN_SHOWN},
    {"threads", 0, IS_SETTING},
    {"devices", 0, IS_SETTING},
    {"finished", 0, IS_REMARK},
};
const Table tp2json_memory =
    OUR_TABLE("tp2json", "memory", memory, 0, "allocations by arena and timer");

static const Column runs[] = {
    {"source", COLUMN_SHOWN, IS_RUN},
    {"run", COLUMN_EXACT, IS_RUN | IS_KEY},
    {"ranks", COLUMN_EXACT, IS_SETTING},
    {"threads", COLUMN_EXACT, IS_SETTING},
    {"devices", COLUMN_EXACT, IS_SETTING},
    {"version", COLUMN_SHOWN, IS_REMARK},
    {"reports", COLUMN_SHOWN, IS_REMARK},
    {"finished", COLUMN_SHOWN, IS_REMARK},
    {"total_min", COLUMN_SECONDS | COLUMN_HIDDEN, TELLING},
    {"total_avg", COLUMN_SECONDS | COLUMN_HIDDEN, TELLING},
    {"total_max", COLUMN_SECONDS, IS_MAIN | IS_TIME | TELLING},
};
const Table tp2json_runs =
    OUR_TABLE("tp2json", "runs", runs, 0, "ranks, version and total time of each run");

const Table *const tp2json_tables[] = {&tp2json_timers, &tp2json_memory, &tp2json_runs,
                                       &findings_table, NULL};

bool timer_is_remainder(TableIn *table, int name_column, int remainder_column)
{
    uint64_t remainder;
    if (table_u64(table, remainder_column, &remainder))
        return remainder != 0;
    return text_is(table_text(table, name_column), "Other");
}
