/*
 * Tables as runs: what each key measured in each run, along a scale `x` that is the program's own:
 * old and new, ranks, or commits.
 *
 *     Runs runs = {.rules = &rules, .purpose = &purpose};
 *     read_operands(&reading, operands);           with reading_of_runs
 *     runs_split(&runs);
 *     ... set each run's x ...
 *     runs_order(&runs, NULL);
 *     samples_of(&runs, key, measure, from, end, &samples);
 */
#ifndef COMMON_RUNS_H
#define COMMON_RUNS_H

#include "common/compare/layout.h"
#include "common/compare/rows.h"
#include "common/read/dialect.h"

enum { LEFT_OUT = INT32_MAX };

/* A run's rows in one group. A run with two regions is two of these. */
typedef struct {
    Place place;
    Text facts;
    uint32_t stream;
    uint32_t x; /* from 0 up, with no long gaps; or LEFT_OUT */
    uint32_t group;
    bool is_unfinished;
    double total_s; /* as its table states it, or NAN */

    /* After runs_order. */
    uint32_t key_count;
    uint32_t remainder, total; /* rows; MAP_NONE if there is no remainder */
} Run;

/* The keys that agree in the cells that keep rows apart, such as a region or a tag. */
typedef struct {
    uint32_t first_run, end_run;
    uint32_t key_count, total_key;
    bool has_remainder;
} Group;

typedef struct {
    const Rules *rules;
    const Purpose *purpose;
    Layout layout;
    Rows rows;
    VEC(const char *) streams; /* the names of operands, or of ranks within them */
    bool stream_has_rows, stream_has_prose;
    size_t title_cells;       /* of a line that was taken for a header, until a row follows */
    const char *first_column; /* of the first table, while the rows ahead tell its columns' types */

    VEC(Run) list; /* in the order of the input; after runs_order, by group and x */
    VEC(Group) groups;
    uint32_t *first_rows; /* by key, and one more */
} Runs;

/* The forms that a table of runs may come in. */
extern const Dialect *const run_dialects[];
Reading reading_of_runs(Runs *runs, const Dialect *forced);

/* For their readers: adds the rows of a table, which stands at its first. */
void gather_rows(Runs *runs, TableIn *table, const Binding *binding);

/* Tells the runs apart, and leaves out flushes that a later report replaces. */
void runs_split(Runs *runs);

/*
 * Leaves out the runs that did not finish. From the x `judged` on they fail any check, and stay if
 * their x has no other run. Returns how many failed.
 */
size_t runs_leave_out_unfinished(Runs *runs, uint32_t judged);

/* The names of the facts that differ between two runs with the same place, which is given by run.
 */
typedef bool (*FactFilter)(Fact fact, const void *context);
Map facts_that_vary(const Runs *runs, const uint64_t *places, FactFilter counts,
                    const void *context);

/* Those of our tables' settings that differ in one group at one x, or at any; none under --key. */
Map settings_that_vary(const Runs *runs, bool across_x);

/*
 * Makes those settings keys. A host or a command that is the only one at each x is taken for the
 * same one throughout.
 */
void runs_settle_keys(Runs *runs, bool across_x);

/*
 * Puts each key's rows together and in one unit, and adds the totals. Rows with one key and x that
 * are no repeats are errors, and left out; but they may differ in the columns named in `outcomes`.
 */
void runs_order(Runs *runs, const Map *outcomes);

void runs_free(Runs *runs);

static inline uint32_t key_count(const Runs *runs)
{
    return (uint32_t)runs->rows.keys.count;
}

static inline const Key *key_at(const Runs *runs, uint32_t key)
{
    return &runs->rows.keys.items[key];
}

static inline uint32_t x_of(const Runs *runs, const Row *row)
{
    return row->run == MAP_NONE ? LEFT_OUT : runs->list.items[row->run].x;
}

static inline Cell *values_of(const Runs *runs, size_t row)
{
    return &runs->rows.values.items[row * runs->layout.measures.count];
}

static inline const Group *group_of(const Runs *runs, uint32_t key)
{
    return &runs->groups
                .items[runs->list.items[runs->rows.list.items[runs->first_rows[key]].run].group];
}

/* Whether a key has rows that say something of a measure. A total must add several up. */
bool has_values(const Runs *runs, uint32_t key, size_t measure);

/* The name of the last operand, for findings. */
static inline Text last_source(const Runs *runs)
{
    return text_of(runs->streams.count ? vec_end(&runs->streams)[-1] : "");
}

/* For work_in_parts. */
static inline uint64_t keys_per_part(const Runs *runs)
{
    return 1 + (uint64_t)key_count(runs) * 16384 / (runs->rows.list.count + 1);
}

/* "name 'main()', region 'main'", for messages; to be freed. */
char *key_describe(const Runs *runs, uint32_t key);

/* Its cells between blanks, as a name for people. Valid until the buffer changes. */
Text key_name(const Runs *runs, uint32_t key, Buffer *name);

#endif
