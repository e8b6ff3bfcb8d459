#include "axis.h"

#include <stdio.h>

enum { ROUND_TICS_MAX = 12, SIZE_TICS_MAX = 16 };

#define SLACK 1e-9 /* lets a tic that rounding has put just outside the range count as inside */

Tic tic_make(double at, Label text)
{
    Tic tic = {.at = at};
    snprintf(tic.text, sizeof tic.text, "%.31s", text.s);
    return tic;
}

static double scaled(const Axis *axis, double value)
{
    return axis->log ? log(value) : value;
}

double axis_pixel(const Axis *axis, double value)
{
    double low = scaled(axis, axis->range.low), high = scaled(axis, axis->range.high);
    double share = (scaled(axis, value) - low) / (high - low);
    return axis->from_px + share * (axis->to_px - axis->from_px);
}

double axis_value(const Axis *axis, double pixel)
{
    double low = scaled(axis, axis->range.low), high = scaled(axis, axis->range.high);
    double value = low + (high - low) * (pixel - axis->from_px) / (axis->to_px - axis->from_px);
    return axis->log ? exp(value) : value;
}

/* Adds the tic, unless its label would crowd the one before. */
static bool add_tic(Axis *axis, const Canvas *canvas, Tic tic)
{
    if (axis->tic_count == TICS_MAX)
        return false;
    if (axis->tic_count) {
        const Tic *last = &axis->tics[axis->tic_count - 1];
        double widths = canvas_text_width(canvas, PLAIN_PEN, text_of(tic.text)) +
                        canvas_text_width(canvas, PLAIN_PEN, text_of(last->text));
        bool vertical = axis->to_px < axis->from_px;
        double needed = vertical ? 1.2 * canvas->line : widths / 2 + 0.7 * canvas->em;
        if (fabs(axis_pixel(axis, tic.at) - axis_pixel(axis, last->at)) < needed)
            return false;
    }
    axis->tics[axis->tic_count++] = tic;
    return true;
}

/* The numbers ... 0.5, 1, 2, 5, 10 ... by their place in that series; 1 is at 0. */
static double round_number(int place)
{
    int decade = (int)floor(place / 3.0), step = place - 3 * decade;
    return (step == 0 ? 1 : step == 1 ? 2 : 5) * pow(10, decade);
}

static int place_at_or_below(double value)
{
    int place = 3 * (int)floor(log10(value)) + 3;
    while (round_number(place) > value * (1 + SLACK))
        place--;
    return place;
}

static void round_range(Axis *axis, Range rounded)
{
    if (!axis->exact && !axis->low_is_fixed)
        axis->range.low = rounded.low;
    if (!axis->exact && !axis->high_is_fixed)
        axis->range.high = rounded.high;
}

/* Where the title is the user's and names no unit, each tic does. */
static bool try_linear_step(Axis *axis, const Canvas *canvas, double step, Multiple multiple)
{
    Range range = axis->range;
    double size = step * multiple.factor;
    round_range(axis, (Range){floor(range.low / size + SLACK) * size,
                              ceil(range.high / size - SLACK) * size});
    double first = ceil(axis->range.low / size - SLACK);
    double count = floor(axis->range.high / size + SLACK) - first + 1;
    bool fits = count <= ROUND_TICS_MAX, in_millions = !axis->unit.dimension && step >= 1e6;
    axis->tic_count = 0;
    for (int i = 0; fits && i < count; i++) {
        double number = (first + i) * step + 0.0;
        Label text = in_millions && number != 0 ? label_printf("%.14g M", number / 1e6)
                                                : label_printf("%.14g", number);
        if (axis->has_users_title && unit_has_multiples(axis->unit) && number != 0)
            label_add(&text, " ", "%s", multiple.symbol);
        fits = add_tic(axis, canvas, tic_make(number * multiple.factor, text));
    }
    if (!fits)
        axis->range = range;
    return fits;
}

static void choose_linear_tics(Axis *axis, const Canvas *canvas, Multiple multiple)
{
    int finest = place_at_or_below((axis->range.high - axis->range.low) / multiple.factor / 5.01);
    if (axis->whole && finest < 0)
        finest = 0;
    for (int place = finest; place < finest + 5; place++)
        if (try_linear_step(axis, canvas, round_number(place), multiple))
            break;
}

/* A log axis counts in one multiple; or, if that has no factor, each tic in its own. */
static bool is_binary(const Axis *axis, Multiple multiple)
{
    return axis->unit.dimension == DIM_BYTES && multiple.factor == 0;
}

static double log_step(const Axis *axis, Multiple multiple, int place)
{
    if (is_binary(axis, multiple))
        return exp2(place) / axis->unit.factor;
    return round_number(place) * (multiple.factor > 0 ? multiple.factor : 1);
}

static int log_place(const Axis *axis, Multiple multiple, double value)
{
    value /= log_step(axis, multiple, 0);
    return is_binary(axis, multiple) ? (int)floor(log2(value) + SLACK) : place_at_or_below(value);
}

/* If any number is too long to write out, all from 1000 on are shortened alike. */
static Label log_tic_text(const Axis *axis, Multiple multiple, double at)
{
    if (multiple.factor == 0)
        return quantity(at, axis->unit);
    double number = at / multiple.factor, thousands = floor(log10(number) / 3 + SLACK);
    if (axis->range.high / multiple.factor < 1e5 * (1 - SLACK) || thousands < 1 || thousands > 5)
        return label_printf("%.14g", number);
    return label_printf("%.14g %c", number / pow(1000, thousands), " kMGTP"[(int)thousands]);
}

static bool try_log_stride(Axis *axis, const Canvas *canvas, Multiple multiple, int stride)
{
    int first = log_place(axis, multiple, axis->range.low * (1 - 10 * SLACK)) + 1;
    int last = log_place(axis, multiple, axis->range.high);
    axis->tic_count = 0;
    for (int place = first; place <= last; place++) {
        double at = log_step(axis, multiple, place);
        if (place % stride == 0 &&
            !add_tic(axis, canvas, tic_make(at, log_tic_text(axis, multiple, at))))
            return false;
    }
    return axis->tic_count <= (is_binary(axis, multiple) ? SIZE_TICS_MAX : ROUND_TICS_MAX);
}

static void choose_log_tics(Axis *axis, const Canvas *canvas, Multiple multiple)
{
    static const int decimal_strides[] = {1, 3, 6, 9, 18, 36}, binary[] = {1, 2, 5, 10, 20, 40};
    int low = log_place(axis, multiple, axis->range.low / 1.1);
    int high = log_place(axis, multiple, axis->range.high * 1.1) + 1;
    round_range(axis, (Range){log_step(axis, multiple, low), log_step(axis, multiple, high)});
    const int *strides = is_binary(axis, multiple) ? binary : decimal_strides;
    for (size_t i = 0; i < LENGTH(binary); i++)
        if (try_log_stride(axis, canvas, multiple, strides[i]))
            break;
}

static Multiple choose_multiple(const Axis *axis)
{
    double size = fmax(fabs(axis->range.low), fabs(axis->range.high));
    Multiple named =
        axis->has_users_title ? multiple_in_title(axis->unit, axis->title.s) : (Multiple){0, ""};
    if (named.factor > 0)
        return named;
    if (!axis->log || !unit_has_multiples(axis->unit))
        return unit_multiple(axis->unit, size);
    bool is_rate = axis->unit.dimension == DIM_BYTE_RATE || axis->unit.dimension == DIM_FLOP_RATE;
    return is_rate && !axis->has_users_title ? unit_multiple(axis->unit, size / 10)
                                             : (Multiple){0, ""};
}

/* One value alone, or values that differ only in their last digits, still need a range. */
static Range widened(Range range, bool is_log)
{
    double size = fmax(fabs(range.low), fabs(range.high));
    if (range.high - range.low > size * 1e-12)
        return range;
    if (size == 0)
        return (Range){0, 1};
    return is_log ? (Range){size / 2, size * 2}
                  : (Range){range.low - size / 2, range.high + size / 2};
}

/* Infinite if its unit is of another dimension. */
static double limit_on(const Axis *axis, Limit limit, double otherwise)
{
    if (!limit.unit.dimension)
        return isnan(limit.value) ? otherwise : limit.value;
    return limit.unit.dimension == axis->unit.dimension
               ? limit.value * limit.unit.factor / axis->unit.factor
               : INFINITY;
}

static void choose_range(Axis *axis, AxisChoice *choice)
{
    Range own = widened(axis->range, axis->log);
    Range range = {limit_on(axis, choice->low, own.low), limit_on(axis, choice->high, own.high)};
    choice->range_is_used = true;
    if (isinf(range.low) || isinf(range.high)) {
        say_error("the range's unit does not suit the axis '%s'", axis->title.s);
    } else if (!(range.low < range.high) || (axis->log && range.low < 1e-30)) {
        say_error("the axis '%s' cannot run from %g to %g%s", axis->title.s, range.low, range.high,
                  axis->log ? " on a log scale" : "");
    } else {
        axis->range = range;
        axis->low_is_fixed = !isnan(choice->low.value);
        axis->high_is_fixed = !isnan(choice->high.value);
        axis->offered = axis->log ? axis->offered : NULL;
        return;
    }
    choice->is_refused = true;
}

void axis_choose(Axis *axis, AxisChoice *choice)
{
    if (!choice->is_claimed)
        choice->claimant = axis->title;
    choice->is_claimed = true;
    if (axis->has_users_title || strcmp(choice->claimant.s, axis->title.s) != 0)
        return;
    if (choice->has_range && !axis->is_list)
        choose_range(axis, choice);
    if (choice->label)
        axis->title = label_of(text_of(choice->label));
    axis->has_users_title = choice->label;
}

void axis_lay_out(Axis *axis, const Canvas *canvas, double from_px, double to_px)
{
    axis->from_px = from_px;
    axis->to_px = to_px;
    axis->range = widened(axis->range, axis->log);
    Multiple multiple = choose_multiple(axis);
    if (axis->offered) {
        for (size_t i = 0; i < axis->offered_count; i++)
            if (axis->offered[i].at >= axis->range.low * (1 - SLACK) - SLACK &&
                axis->offered[i].at <= axis->range.high * (1 + SLACK))
                add_tic(axis, canvas, axis->offered[i]);
    } else if (axis->log) {
        choose_log_tics(axis, canvas, multiple);
    } else if (!axis->is_list) {
        choose_linear_tics(axis, canvas, multiple);
    }
    if (multiple.symbol[0] && axis->title.s[0] && !axis->has_users_title)
        label_add(&axis->title, " ", "(%s)", multiple.symbol);
}

size_t label_stride(size_t count, double length_px, double label_px)
{
    size_t stride = 1;
    while (stride < count && (double)stride * length_px / (double)count < label_px)
        stride *= 2;
    return stride;
}
