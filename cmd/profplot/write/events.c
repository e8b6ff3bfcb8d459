/* Any table of things that start and last, as a timeline. The series are its lanes. */
#include "timeline.h"

enum { START = X, DURATION = Y };
enum { CLASS, OP };

static double seconds_in(Scale scale)
{
    return scale.unit.dimension == DIM_TIME ? scale.unit.factor / UNIT_SECONDS.factor : 1;
}

static void add(Scene *scene, const Row *row)
{
    Timeline *timeline = scene->state;
    timeline->keeps_all = scene->is_zoomed;
    timeline_add(timeline, &scene->series, row->series,
                 timeline_kind(timeline, row->words[row->words[CLASS].n ? CLASS : OP]),
                 row->numbers[START] * seconds_in(scene->scales.x),
                 row->numbers[DURATION] * seconds_in(scene->scales.ys[0]));
}

static bool draw(Scene *scene, Canvas *canvas)
{
    Timeline *timeline = scene->state;
    Dimension dimension = scene->scales.x.unit.dimension;
    if (scene->scales.x.is_known && scene->scales.ys[0].is_known &&
        dimension != scene->scales.ys[0].unit.dimension) {
        say_error(
            "a timeline needs the units of both %s and %s: end their names with one, such as _ms",
            scene->plan.numbers[START], scene->plan.numbers[DURATION]);
        scene->is_refused = true;
        return false;
    }
    if (timeline->count == 0)
        return false;
    timeline_finish(timeline, dimension == DIM_TIME ? UNIT_SECONDS : UNIT_NONE);
    size_t wanted = scene->top ? scene->top : LANES_BY_DEFAULT;
    Legend legend = {0};
    timeline_legend(timeline, canvas, &legend);
    double lines = 2 + timeline_lines(timeline, canvas, wanted);
    canvas_shrink(canvas, 1.2 * lines);
    Rect area = canvas_body(canvas, lines);
    Label subtitle = describe_source(&scene->series);
    label_add(&subtitle, "; ", "%s", timeline_describe(timeline, "event").s);
    canvas_heading(canvas, scene->plan.title, subtitle.s);
    legend_above(&legend, canvas, &area);
    timeline_draw(timeline, &scene->series, wanted, (Label){""}, canvas, area);
    return true;
}

static void release(void *state)
{
    timeline_free(state);
}

static const Picture picture = {sizeof(Timeline), add, draw, release, TAKES_TOP | TAKES_SERIES};

#define TIMELINE(heading)                                                       \
    .picture = &picture, .title = (heading), .numbers = {"start_ns", "dur_ns"}, \
    .words = {[CLASS] = "class", [OP] = "op"}

const Plan ops_timeline_plan = {TIMELINE("GPU ops over time"), .series = GPU_LANES};

const Plan io_timeline_plan = {TIMELINE("I/O over time"), .series = {"layer,file"},
                               .advice = "the capture needs time stamps, as from strace -ttt -T"};

const Plan timeline_plan = {TIMELINE("Timeline"), .series.roles = IS_KEY};
