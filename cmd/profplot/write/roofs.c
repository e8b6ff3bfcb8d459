#include "roofs.h"

#include "common/base/number.h"

enum { NAME_BYTES_MAX = 40 };

static const Pen roof_pen = {.face = FACE_SMALL};

typedef struct {
    Spot from, to;
} Segment;

void roof_add(RoofSet *set, Text name, double value)
{
    if (!(value > 0))
        return;
    name.n = name.n < NAME_BYTES_MAX ? name.n : NAME_BYTES_MAX;
    for (Roof *roof = set->items; roof < vec_end(set); roof++)
        if (text_is(name, roof->name.s)) {
            set->has_lower |= fmax(value, roof->value) > 1.5 * fmin(value, roof->value);
            roof->value = fmax(roof->value, value);
            return;
        }
    if (set->count < ROOFS_MAX)
        set->items[set->count++] = (Roof){label_of(name), value};
    else
        set->overflowed = true;
}

static int by_falling_value(const void *a, const void *b)
{
    const Roof *first = a, *second = b;
    return first->value != second->value ? COMPARE(second->value, first->value)
                                         : strcmp(first->name.s, second->name.s);
}

static void join_equal(RoofSet *set)
{
    qsort(set->items, set->count, sizeof *set->items, by_falling_value);
    size_t kept = 0;
    for (size_t i = 0; i < set->count; i++)
        if (kept && set->items[i].value == set->items[kept - 1].value)
            label_add(&set->items[kept - 1].name, ", ", "%s", set->items[i].name.s);
        else
            set->items[kept++] = set->items[i];
    set->count = kept;
}

void roofs_finish(Roofs *roofs)
{
    join_equal(&roofs->peaks);
    join_equal(&roofs->slopes);
}

static Range range_of(const RoofSet *set)
{
    Range range = NO_RANGE;
    for (size_t i = 0; i < set->count; i++)
        range_add(&range, set->items[i].value);
    return range;
}

double roofs_ridge(const Roofs *roofs)
{
    bool has_both = roofs->peaks.count && roofs->slopes.count;
    return has_both ? range_of(&roofs->peaks).high / range_of(&roofs->slopes).low : NAN;
}

void roofs_extend(const Roofs *roofs, Range *x, Range *y)
{
    Range peaks = range_of(&roofs->peaks), slopes = range_of(&roofs->slopes);
    if (roofs->peaks.count && roofs->slopes.count) {
        range_add(x, peaks.low / slopes.high / 8);
        range_add(x, peaks.high / slopes.low * 20);
    } else if (x->low > x->high) {
        *x = (Range){0.1, 100};
    }
    if (roofs->peaks.count) {
        range_add(y, peaks.low / 8);
        range_add(y, peaks.high * 1.9);
    } else if (roofs->slopes.count) {
        range_add(y, slopes.high * x->high);
    }
    if (roofs->slopes.count)
        range_add(y, slopes.low * x->low * 2);
}

/* A slope rises to the highest peak. */
static Segment slope_segment(const Roofs *roofs, const Panel *panel, double gb_per_s)
{
    Range x = panel->x.range, y = panel->y.range;
    double top = roofs->peaks.count ? range_of(&roofs->peaks).high : y.high;
    double left = fmax(x.low, y.low / gb_per_s), right = fmin(x.high, top / gb_per_s);
    right = fmax(left, fmin(right, y.high / gb_per_s));
    return (Segment){{left, left * gb_per_s}, {right, right * gb_per_s}};
}

/* A peak reaches back from the right to the steepest slope. */
static Segment peak_segment(const Roofs *roofs, const Panel *panel, double gflop_per_s)
{
    double left = roofs->slopes.count ? gflop_per_s / range_of(&roofs->slopes).high : 0;
    return (Segment){{panel->x.range.high, gflop_per_s},
                     {fmax(left, panel->x.range.low), gflop_per_s}};
}

/* From the axis up to where the slowest memory meets the highest peak. */
static Segment ridge_segment(const Roofs *roofs, const Panel *panel)
{
    double ridge = roofs_ridge(roofs);
    return (Segment){{ridge, panel->y.range.low}, {ridge, range_of(&roofs->peaks).high}};
}

static void draw_segment(Placer *placer, Ink ink, Segment segment)
{
    placer_draw_line(placer, ink, segment.from, segment.to);
}

void roofs_draw(const Roofs *roofs, Placer *placer)
{
    const Panel *panel = placer->panel;
    Segment ridge = ridge_segment(roofs, panel);
    if (!isnan(ridge.to.x)) /* faint, so that labels may cross it */
        panel_line(placer->panel, (Ink){.rgb = GREY, .glyph = ':', .weight = 0.5, .dashed = true},
                   ridge.from, ridge.to);
    for (size_t i = 0; i < roofs->slopes.count; i++)
        draw_segment(placer, (Ink){.rgb = DARK_GREY, .glyph = '.', .weight = 0.7},
                     slope_segment(roofs, panel, roofs->slopes.items[i].value));
    for (size_t i = 0; i < roofs->peaks.count; i++)
        draw_segment(placer, (Ink){.rgb = DARK_GREY, .glyph = '-', .weight = 0.7},
                     peak_segment(roofs, panel, roofs->peaks.items[i].value));
}

static Label roof_text(const Roof *roof, Unit unit)
{
    Label text = roof->name;
    label_add(&text, ": ", "%s", quantity(roof->value, unit).s);
    return text;
}

static bool label_segment(Placer *placer, Siding siding, Segment segment, const char *text)
{
    return place_along(placer, roof_pen, siding, panel_pixel(placer->panel, segment.from),
                       panel_pixel(placer->panel, segment.to), text);
}

static void label_roof(Placer *placer, Segment segment, Label text)
{
    if (!label_segment(placer, BESIDE_LINE, segment, text.s))
        say_note("there is no room to label the roof %s: try a larger --size", text.s);
}

/* Above the line; else where it would go on to the left; else anywhere near. */
static void label_peak(Placer *placer, Segment line, Label text)
{
    Spot edge = {placer->panel->x.range.low, line.to.y};
    if (!label_segment(placer, ABOVE_LINE, line, text.s) &&
        !label_segment(placer, ON_LINE, (Segment){line.to, edge}, text.s))
        label_roof(placer, (Segment){line.from, edge}, text);
}

static void label_ridge(const Roofs *roofs, Placer *placer)
{
    Segment ridge = ridge_segment(roofs, placer->panel);
    Label text = label_printf("ridge %s FLOP/byte", quantity(ridge.to.x, UNIT_NONE).s);
    if (!label_segment(placer, BESIDE_LINE, ridge, text.s))
        label_segment(placer, BESIDE_LINE, ridge, label_printf("ridge %.3g", ridge.to.x).s);
}

void roofs_label(const Roofs *roofs, Placer *placer)
{
    const Panel *panel = placer->panel;
    const Roof *peaks = roofs->peaks.items, *slopes = roofs->slopes.items;
    /* Peaks too close to have a label between them have theirs in a row, along the highest. */
    for (size_t i = 0, highest = 0; i < roofs->peaks.count; i++) {
        if (peaks[i].value != axis_clamp(&panel->y, peaks[i].value))
            continue;
        double gap_px =
            axis_pixel(&panel->y, peaks[i].value) - axis_pixel(&panel->y, peaks[highest].value);
        highest = gap_px < 0.5 * panel->canvas->em ? highest : i;
        Segment level = peak_segment(roofs, panel, peaks[highest].value);
        label_peak(placer, level, roof_text(&peaks[i], UNIT_GFLOP_PER_S));
    }
    for (size_t i = 0; i < roofs->slopes.count; i++)
        label_roof(placer, slope_segment(roofs, panel, slopes[i].value),
                   roof_text(&slopes[i], UNIT_GB_PER_S));
    if (roofs->peaks.count && roofs->slopes.count)
        label_ridge(roofs, placer);
}
