/* roofpt's points and roofs: a colour for each name, and a marker for each memory level. */
#include "common/schema/schema.h"
#include "picture.h"
#include "roofs.h"
#include "top.h"

enum { INTENSITY = X, GFLOP_PER_S = Y, PEAK, BANDWIDTH, TIME_S, ROOF_PCT, ROOF_VALUE };
enum { PRECISION = 0, LEVEL = 1, ROOF_KIND = 0, ROOF_NAME = 1 };
enum { CROWD = 200, PLOT_LINES = 25 };

/* A point that is this far out does not stretch the axes: it is drawn hollow, at their edge. */
#define LEAST_INTENSITY 0.005
#define LEAST_SHARE_OF_FASTEST 1e-4
#define MOST_TIMES_RIDGE 20

static const struct {
    const char *name;
    int marker;
} levels[] = {{"L1", TRIANGLE}, {"L2", SQUARE}, {"L3", DIAMOND},        {"LDS", PENTAGON},
              {"MALL", WEDGE},  {"DRAM", DISC}, {"other levels", CROSS}};

enum { LEVELS = LENGTH(levels), RANKS = SERIES_MAX + 1 };

typedef struct {
    Spot at;
    uint32_t name, level;
} Point;

typedef struct {
    double weight;   /* its time, by which names are ranked */
    double roof_pct; /* at the level where it comes closest */
    uint32_t rank_plus_one;
    bool drawn;
} Name;

typedef struct {
    VEC(Point) points;
    VEC(Name) names;
    Roofs roofs;
    uint64_t left_out, beyond;
    double fastest;
    bool has_level[LEVELS];
    Label other_levels;

    /* By rank, by whether they lie beyond the axes, and by level. The last rank takes the rest. */
    Curve curves[RANKS][2][LEVELS];
} Roofline;

static uint32_t note_level(Roofline *roofline, Text name)
{
    uint32_t level = 0;
    while (level < LEVELS - 1 && !text_is_nocase(name, levels[level].name))
        level++;
    if (level == LEVELS - 1 && !text_is(name, roofline->other_levels.s))
        roofline->other_levels =
            label_of(roofline->has_level[level] ? text_of(levels[level].name) : name);
    roofline->has_level[level] = true;
    return name.n ? level : LEVELS - 2;
}

static void add(Scene *scene, const Row *row)
{
    Roofline *roofline = scene->state;
    const double *numbers = row->numbers;
    Roofs *roofs = &roofline->roofs;
    if (row->table == &roofpt_roofs) {
        roof_add(text_is_nocase(row->words[ROOF_KIND], "peak") ? &roofs->peaks : &roofs->slopes,
                 row->words[ROOF_NAME], numbers[ROOF_VALUE]);
        return;
    }
    if (!(numbers[INTENSITY] > 0 && numbers[GFLOP_PER_S] > 0)) {
        roofline->left_out++;
        return;
    }
    roof_add(&roofs->peaks, row->words[PRECISION], numbers[PEAK]);
    roof_add(&roofs->slopes, row->words[LEVEL], numbers[BANDWIDTH]);
    *vec_push(&roofline->points) = (Point){{numbers[INTENSITY], numbers[GFLOP_PER_S]},
                                           row->name,
                                           note_level(roofline, row->words[LEVEL])};
    roofline->fastest = fmax(roofline->fastest, numbers[GFLOP_PER_S]);
    Name *name = vec_at(&roofline->names, row->name);
    name->weight = fmax(name->weight, numbers[TIME_S]);
    name->roof_pct = fmax(name->roof_pct, numbers[ROOF_PCT]);
    name->drawn = true;
}

/* Returns how many names have a point. */
static size_t rank_names(Roofline *roofline, Top *top)
{
    size_t count = 0;
    for (size_t i = 0; i < roofline->names.count; i++)
        if (roofline->names.items[i].drawn) {
            top_offer(top, i, roofline->names.items[i].weight);
            count++;
        }
    for (uint32_t i = 0; i < top->count; i++)
        roofline->names.items[top->best[i].id].rank_plus_one = i + 1;
    return count;
}

/* If all points are far out, none is. */
static void choose_ranges(const Roofline *roofline, Range *x, Range *y)
{
    double most_intensity = known_or(MOST_TIMES_RIDGE * roofs_ridge(&roofline->roofs), INFINITY);
    *x = *y = NO_RANGE;
    for (int takes_all = 0; takes_all <= 1 && x->low > x->high; takes_all++)
        for (size_t i = 0; i < roofline->points.count; i++) {
            Spot at = roofline->points.items[i].at;
            if (!takes_all &&
                (at.x < LEAST_INTENSITY || at.y < LEAST_SHARE_OF_FASTEST * roofline->fastest))
                continue;
            if (takes_all || at.x <= most_intensity)
                range_add(x, at.x);
            range_add(y, at.y);
        }
    *x = (Range){x->low / 1.5, x->high * 1.5};
    *y = (Range){y->low / 1.5, y->high * 1.5};
    roofs_extend(&roofline->roofs, x, y);
}

static void sort_into_curves(Roofline *roofline, const Panel *panel)
{
    for (size_t i = 0; i < roofline->points.count; i++) {
        Point point = roofline->points.items[i];
        Spot at = {axis_clamp(&panel->x, point.at.x), axis_clamp(&panel->y, point.at.y)};
        bool is_beyond = at.x != point.at.x || at.y != point.at.y;
        uint32_t rank_plus_one = roofline->names.items[point.name].rank_plus_one;
        Curve *curve =
            &roofline
                 ->curves[rank_plus_one ? rank_plus_one - 1 : SERIES_MAX][is_beyond][point.level];
        curve->form = CURVE_POINTS;
        curve->log_x = curve->log_y = true;
        curve_add(curve, at.x, at.y);
        roofline->beyond += is_beyond;
    }
}

/* In text a point is its name's number, and its level is not shown. */
static Ink point_ink(size_t rank, size_t level, bool is_hollow)
{
    int marker = levels[level].marker;
    return (Ink){.rgb = series_ink(rank).rgb,
                 .glyph = (char)(is_hollow           ? '?'
                                 : rank < SERIES_MAX ? '1' + rank
                                                     : 'o'),
                 .marker = marker - (is_hollow && marker != CROSS),
                 .weight = rank < SERIES_MAX ? 1.25 : 0.9};
}

/* A stripe, since any marker would also name a level. */
static Ink name_ink(size_t rank)
{
    Ink ink = point_ink(rank, 0, false);
    ink.weight = 3;
    return ink;
}

static void add_names(Legend *legend, Scene *scene, const Canvas *canvas, const Top *top,
                      size_t all)
{
    const Roofline *roofline = scene->state;
    Pen pen = {.face = FACE_SMALL};
    Text names[SERIES_MAX];
    Label labels[SERIES_MAX];
    for (size_t i = 0; i < top->count; i++)
        names[i] = keys_brief(&scene->names, (uint32_t)top->best[i].id);
    double width = legend_column_width(canvas) -
                   canvas_text_width(canvas, pen, TEXT("8  : 88.8 % of its roof"));
    canvas_fit_names(canvas, pen, width, names, top->count, labels);
    for (size_t i = 0; i < top->count; i++) {
        Label text = top->count > 1 && !canvas_is_text(canvas)
                         ? label_printf("%zu  %s", i + 1, labels[i].s)
                         : labels[i];
        double roof_pct = roofline->names.items[top->best[i].id].roof_pct;
        if (roof_pct > 0)
            label_add(&text, ": ", "%s of its roof", quantity(roof_pct, UNIT_PERCENT).s);
        legend_add(legend, SHAPE_LINE, name_ink(i), text.s);
    }
    if (all > top->count)
        legend_add(legend, SHAPE_LINE, name_ink(SERIES_MAX),
                   counted((double)(all - top->count), "other").s);
}

static void add_levels(const Roofline *roofline, Legend *legend)
{
    for (size_t level = 0; level < LEVELS; level++) {
        const char *name = level == LEVELS - 1 ? roofline->other_levels.s : levels[level].name;
        if (roofline->has_level[level] && name[0])
            legend_add(legend, SHAPE_MARKER,
                       (Ink){.rgb = DARK_GREY, .marker = levels[level].marker}, name);
    }
}

static void draw_points(Roofline *roofline, Placer *placer, size_t rank)
{
    Panel *panel = placer->panel;
    for (int is_beyond = 0; is_beyond <= 1; is_beyond++) {
        Curve *curves = roofline->curves[rank][is_beyond];
        curves_finish(curves, LEVELS, panel->x.range, panel->y.range);
        for (size_t level = 0; level < LEVELS; level++) {
            const Curve *curve = &curves[level];
            curve_draw(curve, panel, point_ink(rank, level, is_beyond));
            /* Labels may lie on a crowd, or there would be no place for them. */
            for (size_t i = 0; curve->points.count <= CROWD && i < curve->points.count; i++)
                placer_avoid_marker(placer, panel_pixel(panel, curve->points.items[i].mean));
        }
    }
}

/* So that colour is not all that tells names apart. One number will do for each level. */
static void number_points(const Roofline *roofline, Placer *placer, size_t rank)
{
    Spot last = {INFINITY, INFINITY};
    for (size_t level = LEVELS; level--;) {
        const Curve *inside = &roofline->curves[rank][0][level];
        const Curve *curve = inside->points.count ? inside : &roofline->curves[rank][1][level];
        if (curve->points.count == 0 || (curve != inside && isfinite(last.x)))
            continue;
        Spot at = panel_pixel(placer->panel, curve->points.items[0].mean);
        if (hypot(at.x - last.x, at.y - last.y) > 3 * placer->panel->canvas->em &&
            place_beside(placer, (Pen){.face = FACE_SMALL}, at, label_printf("%zu", rank + 1).s))
            last = at;
    }
}

static Label describe(const Roofline *roofline, const Canvas *canvas)
{
    const Roofs *roofs = &roofline->roofs;
    Label subtitle = roofline->points.count ? counted((double)roofline->points.count, "point")
                                            : label_printf("the roofs alone");
    if (roofline->beyond)
        label_add(&subtitle, "; ", "%.0f beyond the axes, %s at their edge",
                  (double)roofline->beyond, canvas_is_text(canvas) ? "as ?" : "hollow");
    if (roofline->left_out)
        label_add(&subtitle, "; ", "%s without FLOPs, bytes or time",
                  counted((double)roofline->left_out, "row").s);
    if (roofs->peaks.count + roofs->slopes.count == 0)
        label_add(&subtitle, "; ", "no roofs are known");
    if (roofs->peaks.has_lower || roofs->slopes.has_lower)
        label_add(&subtitle, "; ", "each roof is the highest of its name");
    if (roofs->peaks.overflowed || roofs->slopes.overflowed)
        label_add(&subtitle, "; ", "only the first %d roofs of a kind", ROOFS_MAX);
    return subtitle;
}

static void open_panel(Scene *scene, Panel *panel, Canvas *canvas, const Top *top, size_t names)
{
    Roofline *roofline = scene->state;
    Legend above = {0}, below = {0};
    if (!canvas_is_text(canvas))
        add_levels(roofline, &above);
    add_names(&below, scene, canvas, top, names);
    Rect area = canvas_body(canvas, PLOT_LINES + (double)below.count / 2);
    legend_above(&above, canvas, &area);
    legend_below(&below, canvas, &area);
    panel->x = (Axis){label_printf("arithmetic intensity (FLOP/byte)"), .log = true, .exact = true,
                      .grid = true};
    panel->y = (Axis){label_printf("performance"), .unit = UNIT_GFLOP_PER_S, .log = true,
                      .exact = true, .grid = true};
    choose_ranges(roofline, &panel->x.range, &panel->y.range);
    panel_open(panel, canvas, area);
}

static bool draw(Scene *scene, Canvas *canvas)
{
    Roofline *roofline = scene->state;
    Roofs *roofs = &roofline->roofs;
    roofs_finish(roofs);
    if (roofline->points.count + roofs->peaks.count + roofs->slopes.count == 0)
        return false;
    Top top = {.wanted = colours_wanted(scene, SERIES_MAX - 1)};
    size_t names = rank_names(roofline, &top);
    Panel panel = {0};
    open_panel(scene, &panel, canvas, &top, names);
    sort_into_curves(roofline, &panel);
    canvas_heading(canvas, scene->plan.title, describe(roofline, canvas).s);

    Placer placer = {.panel = &panel};
    draw_points(roofline, &placer, SERIES_MAX);
    roofs_draw(roofs, &placer);
    for (size_t rank = top.count; rank--;)
        draw_points(roofline, &placer, rank);
    roofs_label(roofs, &placer);
    for (size_t rank = 0; rank < top.count && top.count > 1 && !canvas_is_text(canvas); rank++)
        number_points(roofline, &placer, rank);
    placer_free(&placer);
    panel_close(&panel);
    return true;
}

static void release(void *state)
{
    Roofline *roofline = state;
    vec_free(&roofline->points);
    vec_free(&roofline->names);
    for (size_t rank = 0; rank < RANKS; rank++)
        for (size_t i = 0; i < 2 * (size_t)LEVELS; i++)
            curve_free(&roofline->curves[rank][i / LEVELS][i % LEVELS]);
}

static const Picture picture = {sizeof(Roofline), add, draw, release, TAKES_TWO_TABLES | TAKES_TOP};

const Plan points_plan = {
    .picture = &picture,
    .title = "Roofline",
    .numbers = {"intensity", "gflop_per_s", "peak_gflop_per_s", "peak_gb_per_s", "time_s",
                "roof_pct"},
    .words = {[PRECISION] = "precision", [LEVEL] = "level"},
    .name = {"name", IS_ADDED},
    .series = {"level"},
    .needs = "intensity,gflop_per_s",
    .advice = "a point needs FLOPs, bytes and a time, which roofpt --time can give",
    .log_x = true,
    .log_y = true,
};

const Plan roofs_plan = {
    .picture = &picture,
    .title = "Roofline",
    .numbers = {[ROOF_VALUE] = "value"},
    .words = {[ROOF_KIND] = "kind", [ROOF_NAME] = "name"},
    .needs = "kind,value",
};
