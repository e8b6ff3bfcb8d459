/* Which columns are keys, which are measured, and which describe the run. */
#ifndef COMMON_LAYOUT_H
#define COMMON_LAYOUT_H

#include "common/compare/rules.h"
#include "common/parse/table_units.h"
#include "common/schema/schema.h"

/* More roles, beside those of schema.h. */
enum {
    IS_TAG = 1 << 24,         /* it follows all the columns of one of our tables */
    IS_COUNT = 1 << 25,       /* its fact is a whole number, in plain digits */
    IS_WATCHED = 1 << 27,     /* it tells of the run, but is kept as no fact */
    MAY_BE_SETTING = 1 << 26, /* or may be an outcome: see runs_order */
};

/* What people call a column of times, less its unit. */
#define TIME_NAMES                                                             \
    "seconds,time,runtime,elapsed,wall,walltime,wall_time,real_time,duration," \
    "total_time,time_taken"

/* What sets one program's reading apart. */
typedef struct {
    /* Optional: changes the roles of a table's columns. False, after an error, if it is no use. */
    bool (*adjust_roles)(TableIn *table, const Table *schema, unsigned *roles, void *context);
    bool (*is_header)(Text start, void *context); /* optional: of a foreign table */
    void *context;
    const char *advice;   /* optional: for input that is not recognised */
    bool time_alone;      /* the one measure is each table's IS_TIME column */
    bool expects_repeats; /* rows with one key need no proof that they are of different runs */
} Purpose;

typedef struct {
    const char *name;
    unsigned role; /* with KEEPS_APART, each value has its own runs, total and remainder */
} KeyColumn;

/* The first table that has a row decides it for all. */
typedef struct {
    const Table *schema; /* NULL for a foreign table */
    VEC(KeyColumn) keys;
    bool counts_occurrences; /* in the last key, which no table has */
    VEC(Measure) measures;
    Arena arena;
} Layout;

typedef struct {
    int column;
    unsigned role;
} Bound;

typedef VEC(Bound) BoundList;

/* Where one table has them. */
typedef struct {
    BoundList keys, conditions;
    VEC(UnitColumn) measures;
    BoundList facts;                      /* rows that differ in these are of different runs */
    BoundList setup;                      /* repeats must agree in these */
    BoundList numbering;                  /* a foreign table's facts that start with a number */
    int name, remainder, report, total_s; /* of timers */
    int finished;                         /* or a foreign table's status */
    int success, exit_code;               /* of a foreign table */
    bool is_foreign;
} Binding;

/* The table stands at its first row. False, after an error, if it cannot be read. */
bool layout_bind(Layout *layout, Binding *binding, TableIn *table, const Rules *rules,
                 const Purpose *purpose);

/* "Mean [s]" is the Measure "Mean [ms]": tools choose the unit by the size of the values. */
bool is_measure_in_any_unit(Text name, const void *measure);

/* For when no table had a row. */
void layout_without_table(Layout *layout, const Rules *rules);

void layout_free(Layout *layout);
void binding_free(Binding *binding);

#endif
