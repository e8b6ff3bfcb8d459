/* coreact's cpus and cores: how busy all were, node by node, and the busiest. */
#include "common/schema/schema.h"
#include "cpu_chart.h"

enum { ID = X, BUSY_PCT = Y, SOCKET, NODE, ACTIVE, THRESHOLD_PCT };
enum { LINES_PER_ROW = 10 };

/* The CPUs, or the cores, of one host. */
typedef struct {
    CpuChart chart;
    size_t active_count;
    bool activity_is_known;
    bool shows_all, shows_busiest;
} Section;

typedef VEC(Section) Sections; /* two for each host */

static void add(Scene *scene, const Row *row)
{
    const double *numbers = row->numbers;
    if (!is_known(numbers[ID]) || !is_known(numbers[BUSY_PCT]))
        return;
    bool is_core = row->table == &coreact_cores;
    Section *section = vec_at((Sections *)scene->state, 2 * row->series + is_core);
    CpuChart *chart = &section->chart;
    Processor processor = {numbers[ID], known_or(numbers[SOCKET], -1), known_or(numbers[NODE], -1),
                           fmin(fmax(numbers[BUSY_PCT], 0), 100), numbers[ACTIVE] != 0};
    *vec_push(&chart->all) = processor;
    chart->noun = is_core ? "core" : "CPU";
    chart->threshold_pct = numbers[THRESHOLD_PCT];
    chart->by_socket |= is_core && processor.socket != chart->all.items[0].socket;
    section->active_count += processor.is_marked;
    section->activity_is_known = is_known(numbers[ACTIVE]);
}

static Label title_of(Scene *scene, size_t section, const char *which)
{
    Label title = host_title(scene, (uint32_t)(section / 2));
    label_add(&title, ": ", "%s %ss", which, section % 2 ? "core" : "CPU");
    return title;
}

/* A lone section has its two charts one above the other; several have a row each. */
static void draw_section(Scene *scene, size_t index, bool is_alone, Canvas *canvas, Rect cell)
{
    Section *section = &((Sections *)scene->state)->items[index];
    Rect all = cell, busiest = cell;
    bool has_both = section->shows_all && section->shows_busiest;
    if (has_both && is_alone) {
        all = canvas_take_top(canvas, &busiest, 0.5);
    } else if (has_both) {
        all.right = all.left + 0.62 * rect_width(all);
        busiest.left = all.right + canvas->em;
    }
    if (section->activity_is_known)
        section->chart.remark =
            label_printf("%zu of %zu active", section->active_count, section->chart.all.count);
    if (section->shows_all)
        cpu_chart_draw(&section->chart, title_of(scene, index, "all"), canvas, all);
    if (section->shows_busiest)
        cpu_chart_draw_busiest(&section->chart, scene->top,
                               has_both ? (Label){""} : host_title(scene, (uint32_t)(index / 2)),
                               canvas, busiest);
}

static bool draw(Scene *scene, Canvas *canvas)
{
    Sections *sections = scene->state;
    size_t shown[2 * HOSTS_MAX], count = 0;
    for (size_t i = 0; i < sections->count; i++) {
        Section *section = &sections->items[i];
        if (section->chart.all.count == 0)
            continue;
        section->shows_all = take_panel(scene, title_of(scene, i, "all"), LENGTH(shown));
        section->shows_busiest = take_panel(scene, title_of(scene, i, "busiest"), LENGTH(shown));
        if (section->shows_all || section->shows_busiest)
            shown[count++] = i;
    }
    if (count == 0)
        return false;

    const Section *first = &sections->items[shown[0]];
    double row_lines = LINES_PER_ROW + 4 * canvas_is_text(canvas);
    Rect area = canvas_body(canvas, 1 + row_lines * fmax(2, (double)count));
    canvas_heading(canvas, count > 1 ? "CPU activity" : scene->plan.title,
                   describe_hosts(scene, "chart").s);
    cpu_chart_legend(&first->chart, first->activity_is_known ? "active" : NULL, "not active",
                     canvas, &area);
    for (size_t i = 0; i < count; i++)
        draw_section(scene, shown[i], count == 1, canvas, canvas_cell(canvas, area, 1, count, i));
    return true;
}

static void release(void *state)
{
    Sections *sections = state;
    for (size_t i = 0; i < sections->count; i++)
        vec_free(&sections->items[i].chart.all);
    vec_free(sections);
}

static const Picture picture = {sizeof(Sections), add, draw, release,
                                TAKES_TWO_TABLES | TAKES_TOP | TAKES_SERIES};

const Plan cpus_plan = {
    .picture = &picture,
    .title = "CPU activity",
    .numbers = {"cpu", "mean_pct", "socket", "node", "active", "threshold_pct"},
    .series = {"host", IS_ADDED},
    .needs = "cpu,mean_pct",
};

const Plan cores_plan = {
    .picture = &picture,
    .title = "Core activity, by each core's busiest CPU",
    .numbers = {"core", "busiest_pct", "socket", "node", "active", "threshold_pct"},
    .series = {"host", IS_ADDED},
    .needs = "core,busiest_pct",
    .advice = "coreact --topology tells which CPUs share a core",
};
