#include "picture.h"

#include "common/write/cxx_name.h"

size_t colours_wanted(const Scene *scene, size_t by_default)
{
    if (scene->top > SERIES_MAX)
        say_note("--top: this picture has colours for only %d names", SERIES_MAX);
    return scene->top ? smaller(scene->top, SERIES_MAX) : by_default;
}

/* Whole words only, so that node1 is not node17. */
static bool has_words(const char *title, const char *words)
{
    size_t n = strlen(words);
    for (const char *at = title; n && (at = strcasestr(at, words)); at++)
        if ((at == title || !is_word_byte(at[-1])) && !is_word_byte(at[n]))
            return true;
    return false;
}

bool take_panel(Scene *scene, Label title, size_t most)
{
    Panels *panels = &scene->panels;
    uint64_t number;
    if (++panels->offered <= 12)
        label_add(&panels->titles, "; ", "%zu, %s", panels->offered, title.s);
    if (panels->wanted &&
        (parse_u64(text_of(panels->wanted), &number) ? number != panels->offered
                                                     : !has_words(title.s, panels->wanted)))
        return false;
    if (panels->taken == most) {
        panels->left_out++;
        return false;
    }
    panels->taken++;
    return true;
}

void admit_left_out(const Scene *scene, const char *noun, Label *subtitle)
{
    size_t shown = scene->panels.taken, count = shown + scene->panels.left_out;
    if (shown == count)
        return;
    label_add(subtitle, "; ", "%zu of %zu %ss", shown, count, noun);
    say_note("only %zu of %zu %ss are drawn: --panel chooses others", shown, count, noun);
}

size_t take_hosts(Scene *scene, uint32_t hosts[HOSTS_MAX])
{
    size_t count = 0;
    for (uint32_t host = 0; host < keys_count(&scene->series); host++)
        if (take_panel(scene, label_of(keys_whole(&scene->series, host)), HOSTS_MAX))
            hosts[count++] = host;
    return count;
}

Label describe_hosts(Scene *scene, const char *panel_noun)
{
    Label subtitle = {""};
    if (keys_count(&scene->series) == 1)
        subtitle = label_of(keys_whole(&scene->series, 0));
    else if (!scene->panels.left_out && !scene->panels.wanted)
        subtitle = counted(keys_count(&scene->series), "host");
    admit_left_out(scene, panel_noun, &subtitle);
    return text_is(text_of(subtitle.s), "-") ? (Label){""} : subtitle;
}

Label host_title(Scene *scene, uint32_t host)
{
    return label_of(keys_count(&scene->series) > 1 ? keys_brief(&scene->series, host) : TEXT(""));
}

Label describe_source(const Keys *keys)
{
    Text source = keys_cell(keys, 0, "source");
    for (uint32_t id = 1; id < keys_count(keys); id++)
        if (!text_equal(source, keys_cell(keys, id, "source")))
            return (Label){""};
    drop_shared_directories(&source, 1);
    return label_of(text_is(source, "-") ? TEXT("") : source);
}

size_t series_count(const Scene *scene)
{
    return keys_count(&scene->series) * scene->y_count;
}

Label y_column(const Scene *scene, size_t series)
{
    Text columns = text_of(scene->plan.numbers[Y]);
    for (size_t y = series % scene->y_count; y; y--)
        text_cut(&columns, ',');
    return label_of(text_trim(text_cut(&columns, ',')));
}

size_t name_series(Scene *scene, Text names[SERIES_MAX])
{
    size_t count = smaller(series_count(scene), SERIES_MAX);
    bool has_keys = keys_count(&scene->series) > 1 || scene->y_count == 1;
    for (size_t i = 0; i < count; i++)
        names[i] = has_keys ? keys_brief(&scene->series, (uint32_t)(i / scene->y_count)) : TEXT("");
    drop_shared_directories(names, count);
    for (size_t i = 0; i < count && scene->y_count > 1; i++) {
        Label name = label_of(names[i]), column = y_column(scene, i);
        bool has_unit = axis_for(scene, Y, NO_RANGE).unit.dimension;
        label_add(&name, ", ", "%s", has_unit ? words_of_column(column.s).s : column.s);
        names[i] = keys_keep(&scene->series, name);
    }
    return count;
}

void legend_add_names(Legend *legend, const Canvas *canvas, Shape shape, const Text *names,
                      const Ink *inks, size_t count)
{
    Label labels[SERIES_MAX + 1];
    canvas_fit_names(canvas, (Pen){.face = FACE_SMALL}, legend_name_width(canvas), names, count,
                     labels);
    for (size_t i = 0; i < count; i++)
        legend_add(legend, shape, inks ? inks[i] : series_ink(i), labels[i].s);
}

/* Columns in different units keep their whole names, which say what those are. */
Axis axis_for(const Scene *scene, size_t number, Range range)
{
    const Plan *plan = &scene->plan;
    if (number == X)
        return (Axis){words_of_column(plan->numbers[X] ? plan->numbers[X] : "row"), range,
                      scene->scales.x.unit, .log = plan->log_x, .grid = true};
    Axis axis = {
        .range = range, .unit = scene->scales.ys[0].unit, .log = plan->log_y, .grid = true};
    for (size_t y = 0; y < scene->y_count; y++) {
        label_add(&axis.title, ", ", "%s", words_of_column(y_column(scene, y).s).s);
        if (scene->scales.ys[y].is_known &&
            scene->scales.ys[y].unit.dimension != axis.unit.dimension)
            return (Axis){label_of(text_of(plan->numbers[Y])), range, .log = axis.log,
                          .grid = true};
    }
    if (plan->y_title)
        axis.title = label_of(text_of(plan->y_title));
    return axis;
}
