/* iohist's rates: the bandwidth, and the calls, in each interval. */
#include "picture.h"
#include "top.h"

enum { TIME_S = X, GB_PER_S = Y, CALLS, TOTAL_BYTES };
enum { BANDWIDTH_PANEL, CALLS_PANEL, PANELS };
enum { STEPS_MAX = 500, LINES_PER_PANEL = 11 };

typedef struct {
    double time_s, amounts[PANELS];
    uint32_t series;
} Interval;

typedef struct {
    double weight, last_s;
    size_t line;
} Group;

typedef struct {
    VEC(Interval) intervals;
    VEC(Group) groups;
    Range when;
    double interval_s; /* the least step in a group's time */
    double stated_s;   /* for want of that, what a row's bytes and rate imply */
    bool has[PANELS];
} Rates;

static void add(Scene *scene, const Row *row)
{
    Rates *rates = scene->state;
    const double *numbers = row->numbers;
    if (!is_known(numbers[TIME_S]))
        return;
    if (rates->intervals.count == 0)
        *rates = (Rates){.when = NO_RANGE, .interval_s = INFINITY, .stated_s = INFINITY};
    bool is_new = row->series >= rates->groups.count;
    Group *group = vec_at(&rates->groups, row->series);
    if (!is_new && numbers[TIME_S] != group->last_s)
        rates->interval_s = fmin(rates->interval_s, fabs(numbers[TIME_S] - group->last_s));
    *group = (Group){group->weight + fmax(0, numbers[GB_PER_S]), numbers[TIME_S]};
    range_add(&rates->when, numbers[TIME_S]);
    rates->has[BANDWIDTH_PANEL] |= is_known(numbers[GB_PER_S]);
    rates->has[CALLS_PANEL] |= is_known(numbers[CALLS]);
    *vec_push(&rates->intervals) = (Interval){
        numbers[TIME_S], {fmax(0, numbers[GB_PER_S]), fmax(0, numbers[CALLS])}, row->series};
    if (numbers[GB_PER_S] > 0 && numbers[TOTAL_BYTES] > 0 && isinf(rates->stated_s))
        rates->stated_s = numbers[TOTAL_BYTES] / numbers[GB_PER_S] / 1e9;
}

/* Returns how many lines there are: the groups that move most, and one for the sum of the others.
 */
static size_t choose_lines(Scene *scene, Text names[SERIES_MAX + 1])
{
    Rates *rates = scene->state;
    Top top = {.wanted = colours_wanted(scene, SERIES_MAX)};
    for (size_t i = 0; i < rates->groups.count; i++)
        top_offer(&top, i, rates->groups.items[i].weight);
    for (size_t i = 0; i < rates->groups.count; i++)
        rates->groups.items[i].line = top.count;
    for (size_t i = 0; i < top.count; i++) {
        rates->groups.items[top.best[i].id].line = i;
        names[i] = keys_brief(&scene->series, (uint32_t)top.best[i].id);
    }
    names[top.count] = TEXT("others");
    return top.count + (rates->groups.count > top.count);
}

static void draw_steps(Panel *panel, Ink ink, const double *heights, size_t steps, Range when)
{
    size_t first = 0, end = steps;
    while (first < end && heights[first] == 0)
        first++;
    while (end > first && heights[end - 1] == 0)
        end--;
    double width = (when.high - when.low) / (double)steps;
    Spot at = {when.low + (double)first * width, 0};
    for (size_t i = first; i <= end && first < end; i++) {
        Spot corner = {at.x, i < end ? heights[i] : 0},
             next = {when.low + (double)(i + 1) * width, corner.y};
        panel_line(panel, ink, at, corner);
        if (i < end)
            panel_line(panel, ink, corner, at = next);
    }
}

/* Intervals too many to see are averaged. */
static void draw_panel(const Rates *rates, size_t which, const Ink *inks, size_t lines,
                       Canvas *canvas, Rect cell)
{
    double intervals = round((rates->when.high - rates->when.low) / rates->interval_s) + 1;
    double per_step = ceil(intervals / STEPS_MAX), step_s = per_step * rates->interval_s;
    size_t steps = smaller((size_t)ceil(intervals / per_step), STEPS_MAX);
    double(*heights)[STEPS_MAX] = ecalloc(lines, sizeof *heights);
    Panel panel = {.x = {label_printf("time"),
                         {rates->when.low, rates->when.low + (double)steps * step_s},
                         UNIT_SECONDS,
                         .exact = true,
                         .grid = true},
                   .y = {label_printf(which == CALLS_PANEL ? "calls a second" : "bandwidth"),
                         {0, 0},
                         which == CALLS_PANEL ? UNIT_NONE : UNIT_GB_PER_S,
                         .grid = true}};
    for (const Interval *at = rates->intervals.items; at < vec_end(&rates->intervals); at++) {
        size_t step =
            (size_t)(round((at->time_s - rates->when.low) / rates->interval_s) / per_step);
        double *height = &heights[rates->groups.items[at->series].line][smaller(step, steps - 1)];
        *height += at->amounts[which] / (which == CALLS_PANEL ? step_s : per_step);
        range_add(&panel.y.range, *height);
    }
    Range when = panel.x.range;
    panel_open(&panel, canvas, cell);
    for (size_t line = lines; line--;)
        draw_steps(&panel, inks[line], heights[line], steps, when);
    panel_close(&panel);
    free(heights);
}

static bool draw(Scene *scene, Canvas *canvas)
{
    static const char *const titles[PANELS] = {"bandwidth", "calls"};
    Rates *rates = scene->state;
    size_t shown[PANELS], count = 0;
    rates->interval_s = isinf(rates->interval_s) ? rates->stated_s : rates->interval_s;
    for (size_t i = 0; i < PANELS && isfinite(rates->interval_s); i++)
        if (rates->has[i] && take_panel(scene, label_of(text_of(titles[i])), PANELS))
            shown[count++] = i;
    if (count == 0)
        return false;
    Text names[SERIES_MAX + 1];
    Ink inks[SERIES_MAX + 1];
    size_t lines = choose_lines(scene, names);
    inks_for_words(names, lines, inks);
    Legend legend = {0};
    legend_add_names(&legend, canvas, SHAPE_LINE, names, inks, lines);
    Rect area = canvas_body(canvas, 2 + (double)count * LINES_PER_PANEL);
    Label subtitle = label_printf("intervals of %s", quantity(rates->interval_s, UNIT_SECONDS).s);
    if (rates->when.high - rates->when.low > STEPS_MAX * rates->interval_s)
        label_add(&subtitle, "; ", "neighbours are averaged");
    canvas_heading(canvas, scene->plan.title, subtitle.s);
    legend_above(&legend, canvas, &area);
    for (size_t i = 0; i < count; i++)
        draw_panel(rates, shown[i], inks, lines, canvas, canvas_cell(canvas, area, 1, count, i));
    return true;
}

static void release(void *state)
{
    Rates *rates = state;
    vec_free(&rates->intervals);
    vec_free(&rates->groups);
}

static const Picture picture = {sizeof(Rates), add, draw, release, TAKES_TOP | TAKES_SERIES};

const Plan rates_plan = {
    .picture = &picture,
    .title = "I/O over time",
    .numbers = {"time_s", "gb_per_s", "count", "total_bytes"},
    .series.roles = IS_KEY | IS_ADDED,
    .needs = "time_s,gb_per_s|count",
    .form = CURVE_LINE,
};
