#include "plotter.h"

#include "cmd/profplot/write/picture.h"

static bool is_needed(const Plan *plan, const char *column)
{
    for (Text list = text_of(plan->needs); list.n;)
        for (Text choices = text_cut(&list, ','); choices.n;)
            if (text_is(text_cut(&choices, '|'), column))
                return true;
    return strchr(column, ',') != NULL;
}

static void explain_nothing(const Plotter *plotter)
{
    const Plan *plan = &plotter->scene.plan;
    const char *table = schema_title(plotter->first_schema);
    Label empty = {""}, needed = {""};
    for (size_t i = 0; i < NUMBERS_MAX; i++) {
        if (!plan->numbers[i] || !is_needed(plan, plan->numbers[i]))
            continue;
        label_add(&needed, " and ", "%s", plan->numbers[i]);
        if (!(plotter->numbers_seen >> i & 1))
            label_add(&empty, " or ", "%s", plan->numbers[i]);
    }
    Label why = label_printf("%s has no rows with %s", table, needed.s);
    if (plotter->row_count && empty.s[0])
        why = label_printf("no row of %s has a value for %s", table, empty.s);
    else if (plotter->row_count)
        why = label_printf("no row of %s has usable values for %s%s", table, needed.s,
                           plan->log_x || plan->log_y ? " (above 0, on a log scale)" : "");
    label_add(&why, "; ", "%s", plan->advice ? plan->advice : "");
    say_error("nothing to draw: %s", why.s);
}

static void note_unused_options(const Plotter *plotter, const Canvas *canvas)
{
    const Request *request = &plotter->request;
    const Scene *scene = &plotter->scene;
    unsigned takes = scene->plan.picture->takes;
    const struct {
        const char *option;
        bool is_unused;
    } options[] = {
        {"--log", request->log > LOG_NONE && !(takes & TAKES_LOG)},
        {"--sum", request->sum && !(takes & TAKES_SUM)},
        {"--top", scene->top && !(takes & TAKES_TOP)},
        {"--series", request->series && !(takes & TAKES_SERIES)},
        {"--xrange", canvas->axes[X].has_range && !canvas->axes[X].range_is_used},
        {"--yrange", canvas->axes[Y].has_range && !canvas->axes[Y].range_is_used},
    };
    for (size_t i = 0; i < LENGTH(options); i++)
        if (options[i].is_unused)
            say_note("%s does not apply to this picture, and has changed nothing",
                     options[i].option);
}

bool plotter_draw(Plotter *plotter, Canvas *canvas)
{
    Scene *scene = &plotter->scene;
    bool is_drawn = plotter->row_count && scene->plan.picture->draw(scene, canvas);
    if (scene->is_refused || canvas->axes[X].is_refused || canvas->axes[Y].is_refused)
        return false;
    if (is_drawn && scene->panels.offered == 0)
        take_panel(scene, label_of(text_of(scene->plan.title)), 1);
    if (scene->panels.wanted && scene->panels.offered && !scene->panels.taken) {
        say_error("--panel: there is none for '%s'; there are: %s", scene->panels.wanted,
                  scene->panels.titles.s);
        return false;
    }
    if (is_drawn) {
        note_unused_options(plotter, canvas);
        return true;
    }
    if (plotter->has_plan)
        explain_nothing(plotter);
    else
        say_empty_error("nothing to draw: the input has no table");
    return false;
}

void plotter_free(Plotter *plotter)
{
    Scene *scene = &plotter->scene;
    if (scene->state)
        scene->plan.picture->release(scene->state);
    free(scene->state);
    keys_free(&scene->names);
    keys_free(&scene->series);
    keys_free(&scene->groups);
    arena_free(&plotter->arena);
    reading_free(&plotter->reading);
}
