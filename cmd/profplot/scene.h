/* What readers and pictures share: the plan, the rows that it names, and what they add up to. */
#ifndef PROFPLOT_SCENE_H
#define PROFPLOT_SCENE_H

#include "cmd/profplot/draw/curve.h"
#include "common/schema/schema.h"
#include "keys.h"

/* Every picture's first two numbers are x and y. Bars' whiskers follow; others name their own. */
enum { X, Y, LOW, HIGH, NUMBERS_MAX = 10, WORDS_MAX = 4 };

/* Roles beside the schema's. --by and --tag add columns to a table, and profdiff borrows some. */
enum { IS_ADDED = 1 << 30, OF_RUN = IS_RUN | IS_SETTING | IS_ADDED };

/* Columns: those that are named, between commas, and then those with these roles that are left. */
typedef struct {
    const char *names;
    unsigned roles;
} Naming;

typedef struct Picture Picture;

/* Which picture to draw, and from which columns. Only those that it needs have to be there. */
typedef struct {
    const Picture *picture; /* NULL until the table shows whether x holds numbers or names */
    const char *title;
    const char *y_title;
    const char *numbers[NUMBERS_MAX]; /* y may be several, between commas: each is a series */
    const char *words[WORDS_MAX];     /* columns whose cells are handed over as they are */
    Naming name, series, group;
    const char *needs;  /* names between commas, with alternatives between bars */
    const char *advice; /* for when nothing can be drawn */
    bool log_x, log_y;
    unsigned
        stamps; /* a bit for each number that is too long for a double: it counts from the first */
    bool x_is_name;     /* lines or points over the names, in the order in which they come */
    bool sum;           /* rows of one name add up; otherwise their mean is drawn */
    bool stacked;       /* the series are parts of one bar */
    bool has_whole;     /* the stacks do not overlap, so each is a share of their sum */
    bool in_order;      /* bars keep the table's order */
    bool has_remainder; /* the names are AMReX's timers; the group is the run */
    CurveForm form;
} Plan;

typedef struct {
    const Table *table;
    double numbers[NUMBERS_MAX]; /* NAN if unknown */
    Text words[WORDS_MAX];
    uint32_t name, series, group;
    bool is_remainder;
} Row;

/* The unit in which a column's numbers are handed over. */
typedef struct {
    Unit unit;
    bool is_known;
} Scale;

typedef struct {
    Scale x, ys[SERIES_MAX];
    bool has_origin; /* of time stamps */
    int64_t origin;
} Scales;

/* Which of a picture's panels are drawn. */
typedef struct {
    const char *wanted; /* from --panel, or NULL */
    size_t offered, taken, left_out;
    Label titles;
} Panels;

typedef struct {
    Plan plan;
    size_t top;     /* from --top, or 0 */
    size_t y_count; /* a row's series is its key in `series` times this, plus which y it has */
    Scales scales;
    Keys names, series, groups;
    Panels panels;
    bool is_zoomed;  /* by --xrange */
    void *state;     /* the picture's own, which starts as zeros */
    bool is_refused; /* after an error that says why it cannot be drawn */
} Scene;

/* What a picture can do with; the user is told of an option that it cannot. */
enum { TAKES_TWO_TABLES = 1, TAKES_LOG = 2, TAKES_SUM = 4, TAKES_TOP = 8, TAKES_SERIES = 16 };

struct Picture {
    size_t state_size;
    void (*add)(Scene *scene, const Row *row);
    bool (*draw)(Scene *scene, Canvas *canvas); /* false if there is nothing to draw */
    void (*release)(void *state);
    unsigned takes;
};

static inline bool is_known(double number)
{
    return !isnan(number);
}

static inline double known_or(double number, double otherwise)
{
    return is_known(number) ? number : otherwise;
}

static inline size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The unit of one of our columns. */
Unit unit_of_column(const Column *column);

/* For a table with rows of many columns: from its cell `unit`, or else the column's name. */
Unit unit_of_row(Text unit, Text column);

#endif
