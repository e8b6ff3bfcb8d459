/*
 * Our tables, for writers and readers alike. Each is stated once, in its program's file here, and
 * is then recognised by its header in every program that reads tables.
 */
#ifndef COMMON_SCHEMA_H
#define COMMON_SCHEMA_H

#include "common/parse/table_in.h"
#include "common/write/table_out.h"

/* Column.role. A column with none of the first four is a measure: a number that came out. */
enum {
    IS_KEY = 1 << 0,     /* says what was measured: a kernel, a size, a CPU */
    IS_SETTING = 1 << 1, /* says how the run was set up: threads, a problem size */
    IS_RUN = 1 << 2,     /* tells one run from another: a file, a job, a commit */
    IS_REMARK = 1 << 3,  /* may differ between runs of the same thing: an address, a status */
    NO_MEASURE = IS_KEY | IS_SETTING | IS_RUN | IS_REMARK,

    IS_MAIN = 1 << 4,       /* compared, followed and drawn unless the user names another */
    IS_TIME = 1 << 5,       /* the time that a scaling study goes by */
    ADDS_UP = 1 << 6,       /* its sum over a run's rows counts nothing twice */
    IN_REMAINDER = 1 << 7,  /* an unlisted timer lies between 0 and its run's remainder */
    KEEPS_APART = 1 << 8,   /* a key whose values overlap, so that each has its own total */
    IS_VERSION = 1 << 9,    /* with IS_RUN: it names the code that ran, not just the occasion */
    MOSTLY_EMPTY = 1 << 10, /* a key that is left out of others' tables where it is empty */

    MAY_BE_NUMBER = 1 << 11, /* a key only by its cells, which are like 1.5x */

    /*
     * A header may be a table's if it has one column that is OURS_ALONE, or each that IS_NEEDED and
     * one that is TELLING. So --fields may drop the others, and --by and --tag add any.
     */
    OURS_ALONE = 1 << 16,
    IS_NEEDED = 1 << 17,
    TELLING = 1 << 18,
};

/* Table.traits */
enum {
    ROWS_REPEAT = 1,  /* rows of one run may agree in every key, so they match by their order */
    BORROWS_KEYS = 2, /* it starts with the keys of the table that it was made from */
};

/* In a role: keys are written in their table's order, but those with a higher number (1 or 2)
 * later. */
#define KEY_LATER(number) ((unsigned)(number) << 12)

/* A foreign table's columns that say how a run ended. */
#define SUCCESS_NAMES "success,succeeded,ok,verified"
#define EXIT_CODE_NAMES "exit_code,exitcode,exit code,exit_status,exitval,return_code,returncode"

enum { OUR_COLUMNS_MAX = 48 };

#define OUR_TABLE(program, name, columns, traits, what)                           \
    {                                                                             \
        name, what, columns, LENGTH(columns), program "'s " name " table", traits \
    }

extern const Table tp2json_timers, tp2json_memory, tp2json_runs;
extern const Table rocp_corr_ops, rocp_corr_copies, rocp_corr_kernels, rocp_corr_summary,
    rocp_corr_devices, rocp_corr_idle, rocp_corr_gaps, rocp_corr_ranges, rocp_corr_calls,
    rocp_corr_collectives;
extern const Table iohist_bins, iohist_summary, iohist_sizes, iohist_events, iohist_time,
    iohist_rates;
extern const Table coreact_summary, coreact_cpus, coreact_cores, coreact_nodes, coreact_time,
    coreact_samples, coreact_fit;
extern const Table roofpt_points, roofpt_roofs, roofpt_counters;
extern const Table profdiff_changes;
extern const Table profscale_scaling;
extern const Table proftrend_steps, proftrend_series;

/* Each program's, ended by NULL, with the default first. */
extern const Table *const tp2json_tables[],
    *const rocp_corr_tables[], *const iohist_tables[], *const coreact_tables[],
                                                           *const roofpt_tables[],
                                                               *const profdiff_tables[],
                                                                   *const profscale_tables[],
                                                                       *const proftrend_tables[];

/* Which of ours a table is, or NULL. Of tables with the same columns, the first is given. */
const Table *schema_of(const TableIn *table);

/* The same for `claims`: from a header line, or the start of a JSON object. */
const Table *schema_of_header(Text start);

/* These take NULL for a foreign table. The title is for messages: "iohist's bins table". */
const char *schema_title(const Table *schema);
const Column *schema_column(const Table *schema, Text name);

/*
 * A column's role as the schema states it. That of a foreign column, or of one that --by or --tag
 * added, goes by its name and by whether it holds words. The table stands at a row.
 */
unsigned schema_role(const Table *schema, TableIn *table, int column);

/*
 * AMReX folds its smallest timers into one row, the remainder. It calls that Other, and so may a
 * real timer be called; the name decides only if --fields has dropped the column `remainder`.
 */
bool timer_is_remainder(TableIn *table, int name_column, int remainder_column);

#endif
