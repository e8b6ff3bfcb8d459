/* Nsight Compute's numbers, in any locale and as spreadsheets save them. */
#include "ncu.h"

void ncu_start_launch(NcuLaunch *launch, const Input *in, Text kernel, Text capability)
{
    int64_t tenths = 0;
    parse_fixed(capability, 1, &tenths);
    launch->capability = (unsigned)tenths;
    launch->invocations = 1;
    launch->is_open = true;
    launch->is_rounded = launch->damaged = false;
    launch->place = input_place(in);
    launch->kernel.count = launch->values.count = 0;
    buffer_add_text(&launch->kernel, text_trim(kernel));
}

void ncu_launch_free(NcuLaunch *launch)
{
    vec_free(&launch->kernel);
    vec_free(&launch->values);
}

static bool parse_with_mark(Text cell, char mark, long double *value)
{
    uint64_t whole;
    double real;
    if (parse_local_u64(cell, mark, &whole))
        *value = whole;
    else if (parse_local_double(cell, mark, &real) && real >= 0)
        *value = real;
    else
        return false;
    return true;
}

/*
 * Separators follow the locale. Only a number such as 117.344 does not show which is which: it is
 * whole if it counts something in base units, since Nsight Compute never prints three decimals.
 */
static bool parse_value(Text cell, bool is_whole, char *known_mark, long double *value)
{
    enum { DOUBLE_DIGITS = 15 };
    double real;
    if (*known_mark == '.' && cell.n <= DOUBLE_DIGITS && is_digit(cell.p[0]) &&
        parse_padded_double(cell, &real)) {
        *value = real;
        return true;
    }
    if (*known_mark && parse_with_mark(cell, *known_mark, value))
        return true;
    char mark = decimal_mark_of(cell);
    if (mark)
        *known_mark = mark;
    else
        mark = is_whole && text_find_byte(cell, '.') ? ',' : '.';
    return parse_with_mark(cell, mark, value);
}

/* Spreadsheets save a long number as 2.12761E+11, or with fewer digits in a narrow column. */
static void judge_rounding(NcuLaunch *launch, Text cell, const Input *in)
{
    launch->is_rounded = true;
    if (cell.n < strlen("2.1276E+11")) {
        input_error(in, "a spreadsheet has rounded '%.*s': use ncu's own output", TEXT_ARG(cell));
        launch->damaged = true;
    }
}

/* A label may also stand for a percentage, or for a multiple that has lost its "/cycle". */
static bool suits(const NcuMetric *metric, NcuUnit unit)
{
    if (metric->kind >= ACTIVITY)
        return true;
    if (metric->kind == DURATION)
        return unit.is_time;
    return !unit.is_percent && (unit.is_quotient || !metric->is_label || metric->kind != PER_CYCLE);
}

void ncu_read_value(NcuLaunch *launch, const NcuMetric *metric, NcuUnit unit, Text cell,
                    const Input *in, char *mark)
{
    cell = text_trim(cell);
    if (!cell.n)
        return;
    /* A metric that failed may have no unit. */
    bool is_word = is_letter(cell.p[cell.n - 1]);
    bool failed = is_word && (text_ends(cell, "nan") || text_ends(cell, "inf"));
    if ((is_word && text_is(cell, "n/a")) || (!failed && !suits(metric, unit)))
        return;
    NcuValue *value = vec_push(&launch->values);
    value->value = NAN;
    value->metric = *metric;
    value->is_percent = unit.is_percent;
    value->is_coarse = cell.n > 3 && !is_digit(cell.p[cell.n - 3]);
    if (failed)
        return;
    bool is_whole =
        metric->kind == DURATION ? unit.scale < 1e-8 : unit.scale == 1 && metric->kind != PER_CYCLE;
    if (!parse_value(cell, is_whole, mark, &value->value)) {
        if (metric->kind == ACTIVITY)
            return;
        input_error(in, "'%.*s' is not a metric's value", TEXT_ARG(cell));
        launch->damaged = true;
    } else if (cell.n > 4 && cell.p[cell.n - 4] == 'E' && metric->kind != ACTIVITY) {
        judge_rounding(launch, cell, in);
    }
    if (unit.scale != 1)
        value->value *= unit.scale;
}

long double ncu_count(const NcuValue *value, const NcuTiming *timing)
{
    long double count = value->value;
    if (value->metric.kind == COUNT && timing->invocations == 1)
        return count < 0x1p52L ? rint((double)count) : count;
    if (value->metric.kind == PER_CYCLE)
        count *= timing->hz[value->metric.clock];
    return rintl(value->metric.kind == COUNT ? count * timing->invocations
                                             : count * timing->seconds);
}
