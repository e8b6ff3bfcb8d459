/*
 * The rows that a spreadsheet or a report adds to a table. Its value proves one. The less its name
 * says, the more the arithmetic must.
 *
 *     a.dat,100
 *     b.dat,200
 *     Sum,300
 */
#include <math.h>

#include "common/parse/table_cells.h"

#define NOT_THE_TOTAL \
    "this row is called a total, but is not the sum of the others: remove or rename it"

/* Tolerances: for a sum of values rounded to a few digits, to many, and not at all. */
#define ROUNDED 0.02
#define PRINTED 1e-5
#define EXACT 1e-9

enum { SAMPLED_ROWS = 32 };

/* A sum that is fewer than this many steps of a round unit may have been met by chance. */
enum { CHANCE_MAX = 200 };

static bool sum_is(double sum, double value, double tolerance)
{
    return fabs(sum - value) <= tolerance * fabs(value);
}

/* The first letters of the commoner words, so that most rows need no closer look. */
static inline bool may_be_label(Text cell)
{
    if (cell.n < 3)
        return false;
    const char *p = cell.p + (cell.p[0] == '"');
    char a = (char)(p[0] | 0x20), b = (char)(p[1] | 0x20), c = (char)(p[2] | 0x20);
    return (a == 't' && b == 'o' && c == 't') || (a == 'm' && b == 'e' && c == 'a') ||
           (a == 'a' && b == 'v');
}

/* Sets the column that has it. */
static Summary label_of_row(const TableIn *table, int *column)
{
    for (*column = 0; (size_t)*column < table->cells; ++*column) {
        Summary label = summary_named(table_raw(table, *column));
        if (label)
            return label;
    }
    return SAYS_NOTHING;
}

enum { HAS_WORDS = 1, HAS_CAPITAL = 2, HAS_DIGIT = 4, HAS_PATH = 8, HAS_NON_ASCII = 16 };

/* What the row's cells look like that are no numbers. */
static unsigned shape_of(const TableIn *table)
{
    unsigned shape = 0;
    for (size_t column = 0; column < table->cells; column++) {
        Text cell = table_bare(table_raw(table, (int)column));
        for (size_t i = 0; i < cell.n && !is_digit(cell.p[0]); i++) {
            char c = cell.p[i];
            shape |= HAS_WORDS | (c != to_lower(c) ? HAS_CAPITAL : 0) |
                     (is_digit(c) ? HAS_DIGIT : 0) | (c == '.' || c == '/' ? HAS_PATH : 0) |
                     (c & 0x80 ? HAS_NON_ASCII : 0);
        }
    }
    return shape;
}

typedef struct {
    const TableIn *row;
    int column; /* of its label, or NO_COLUMN */
    bool is_followed;
} Search;

static bool seek_follower(const TableIn *row, void *state)
{
    Search *search = state;
    if (row != search->row)
        search->is_followed = search->column == NO_COLUMN
                                  ? !label_of_row(row, &(int){0})
                                  : text_equal(table_raw(row, search->column),
                                               table_raw(search->row, search->column));
    return !search->is_followed;
}

/* By a row with the same cell in that column; or, without one, by any that is no summary. */
static bool is_followed(TableIn *table, int column)
{
    Search search = {table, column};
    table_look_ahead(table, seek_follower, &search);
    return search.is_followed;
}

bool is_no_chance_sum(double value, double sum)
{
    if (!(value > 0 && value < 1e18) || !sum_is(sum, value, PRINTED))
        return false;
    while (value < 1e15 && !sum_is(round(value), value, 1e-12))
        value *= 10;
    uint64_t telling = (uint64_t)round(value);
    while (telling % 2 == 0 || telling % 5 == 0)
        telling /= telling % 2 ? 5 : 2;
    return telling >= CHANCE_MAX;
}

bool may_be_total(Text name, double value)
{
    return table_names_total(name) && (!is_vague_total(name) || is_no_chance_sum(value, value));
}

static bool leave_out(TableIn *table)
{
    input_note(table->in, "this row sums up the others, and is left out");
    return table->totals.has_summary = true;
}

/* A last row with any name. A file may well be others joined, and 300 may follow 100 and 200. */
static bool is_bare_sum(TableIn *table, double value)
{
    const Totals *totals = &table->totals;
    if (!(value > 0) || value < (1 - PRINTED) * (totals->sum + totals->before_part))
        return false;
    unsigned shape = shape_of(table);
    if (shape & HAS_PATH || input_leaves_to_whole(table->in) || totals->rows < 2)
        return false;
    for (int column = 0; totals->data_words && (size_t)column < table->cells; column++)
        if (text_in_list(table_bare(table_raw(table, column)), totals->data_words))
            return false;
    double times = round(value / totals->one_term);
    bool is_multiple = times < CHANCE_MAX && sum_is(times * totals->one_term, value, EXACT);
    bool is_sure = totals->rows > 2 && !is_multiple && is_no_chance_sum(value, totals->sum);
    bool stands_out =
        !(shape & HAS_DIGIT) && !(totals->shapes >> shape & 1) && sum_is(totals->sum, value, EXACT);
    if (!(is_sure || stands_out) || is_followed(table, NO_COLUMN))
        return false;
    if (is_sure)
        return leave_out(table);
    input_error(table->in, "this last row is the sum of the others: call it Total if it is their "
                           "total, or else move it up");
    return true;
}

static bool is_proved(const Totals *totals, Summary label, double value)
{
    double tolerance = label == SAYS_TOTAL ? ROUNDED : label == SAYS_SUM ? 1e-3 : EXACT;
    if (label == SAYS_OTHER || isnan(value))
        return label == SAYS_TOTAL || (label && totals->has_summary);
    if (totals->rows < 2 - (label == SAYS_TOTAL))
        return false;
    if (label == SAYS_MEAN)
        return totals->has_summary || fabs(totals->sum / (double)totals->rows - value) <=
                                          (value == round(value) ? 0.5 : 0) + 1e-3 * value;
    return sum_is(totals->sum, value, tolerance) ||
           (label && sum_is(totals->sum - totals->before_group, value, tolerance));
}

static bool seek_vague_total(const TableIn *row, void *state)
{
    Search *search = state;
    search->is_followed = row != search->row && is_vague_total(table_raw(row, search->column));
    return !search->is_followed;
}

/* total_pressure may be the sum of a few round numbers by chance. Subtotals come in series. */
static bool judge_vague(TableIn *table, int column)
{
    Search series = {table, column};
    table_look_ahead(table, seek_vague_total, &series);
    if (table->totals.stand_alone || (!series.is_followed && is_followed(table, NO_COLUMN)))
        return false;
    input_error(table->in, "this row is the sum of those above it, perhaps by chance: call it "
                           "Total or Subtotal if it is one, or else move it up");
    return true;
}

/* Where rows stand alone, a name that comes again is a series, and a total may be of rates. */
static bool judge_alone(TableIn *table, Summary label, int column, double value)
{
    Totals *totals = &table->totals;
    bool is_summary = label == SAYS_TOTAL && !totals->adds_up
                          ? totals->rows || is_followed(table, NO_COLUMN)
                          : is_proved(totals, label, value);
    totals->has_such_names = is_summary ? is_followed(table, column) : totals->rows == 0;
    return is_summary && !totals->has_such_names && leave_out(table);
}

__attribute__((noinline)) static bool judge(TableIn *table, double value, bool is_unnamed)
{
    Totals *totals = &table->totals;
    int column;
    Summary label = label_of_row(table, &column);
    if (label > (totals->stand_alone ? SAYS_NOTHING : SAYS_TOTAL) && totals->has_such_names &&
        !totals->has_summary)
        return false;
    if (!label && (!is_unnamed || totals->has_unnamed_rows || shape_of(table)))
        return is_bare_sum(table, value);
    if (input_leaves_to_whole(table->in))
        return true;
    /* Among equal values, any is the mean. */
    if (label == SAYS_MEAN && !totals->has_summary && value == totals->one_term &&
        is_followed(table, NO_COLUMN))
        return false;
    if (label == SAYS_SUM && is_vague_total(table_raw(table, column)) &&
        is_proved(totals, label, value) && !totals->has_summary &&
        !is_no_chance_sum(value, totals->sum - totals->before_group))
        return !isnan(value) && judge_vague(table, column);
    if (label && totals->stand_alone)
        return judge_alone(table, label, column, value);
    if ((label == SAYS_TOTAL || label == SAYS_SUM) && totals->rows == 0 && !totals->leading_line &&
        !isnan(value)) {
        totals->leading = value;
        totals->leading_line = input_place(table->in).line;
        totals->leading_is_counted = label == SAYS_SUM;
        if (label == SAYS_TOTAL)
            return true;
    }
    bool is_total = is_proved(totals, label, value);
    if (is_total)
        leave_out(table);
    else if (label == SAYS_TOTAL)
        input_error(table->in, NOT_THE_TOTAL);
    if (is_total || label == SAYS_TOTAL)
        totals->before_group = totals->sum;
    totals->has_such_names |= !is_total && label > SAYS_TOTAL && totals->rows == 0;
    return is_total || label == SAYS_TOTAL;
}

bool table_is_total(TableIn *table, double value)
{
    Totals *totals = &table->totals;
    Text first = table_raw(table, 0);
    bool is_unnamed = first.n == 0 || text_is(first, "\"\"");
    /* A part's own sum is smaller than the whole's, so it looks at no fewer rows. */
    bool is_large = !(value < (1 - ROUNDED) * (totals->sum - totals->before_group));
    bool is_suspect = is_large && (value > 0 || !totals->stand_alone);
    is_suspect |= totals->has_summary || may_be_label(first) ||
                  (totals->stand_alone && may_be_label(table_raw(table, 1)));
    if (is_suspect && judge(table, value, is_unnamed))
        return true;
    totals->has_unnamed_rows |= is_unnamed;
    if (isnan(value))
        return false;
    if (totals->sampled < SAMPLED_ROWS) {
        if (input_leaves_to_whole(table->in))
            return true;
        totals->sampled++;
        totals->shapes |= 1U << shape_of(table);
        totals->one_term = totals->one_term > 0 ? totals->one_term : value;
    }
    totals->sum += value;
    totals->rows++;
    return false;
}

void table_check_leading_total(const TableIn *table)
{
    const Totals *totals = &table->totals;
    Place place = {table->in->name, totals->leading_line};
    if (!totals->leading_line)
        return;
    if (!totals->leading_is_counted && !sum_is(totals->sum, totals->leading, ROUNDED))
        say_error_at(place, NOT_THE_TOTAL);
    else if (totals->leading_is_counted && totals->rows > 2 && totals->leading > 0 &&
             sum_is(totals->sum - totals->leading, totals->leading, EXACT))
        say_error_at(place, "this row is the sum of the others, and has been counted with them: "
                            "remove it, or call it Total");
}
