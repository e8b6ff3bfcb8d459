#include "efficiency.h"

#include "cmd/profplot/draw/placer.h"

enum { FIGURES_MAX = 20 };

Step *study_step(Study *study, double count)
{
    size_t low = 0, high = study->steps.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (study->steps.items[middle].count < count)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < study->steps.count && study->steps.items[low].count == count)
        return &study->steps.items[low];
    if (study->steps.count == STEPS_MAX) {
        study->overflowed = true;
        return NULL;
    }
    Step *last = vec_push(&study->steps), *step = &study->steps.items[low];
    memmove(step + 1, step, (size_t)(last - step) * sizeof *step);
    *step = (Step){.count = count, .efficiency = NAN, .spread = {NAN, NAN}};
    return step;
}

static void draw_study(const Study *study, Ink ink, Placer *placer)
{
    Panel *panel = placer->panel;
    const Step *before = NULL, *end = vec_end(&study->steps);
    for (const Step *step = study->steps.items; step < end; step++) {
        if (before && is_known(step->efficiency))
            placer_draw_line(placer, (Ink){.rgb = ink.rgb, .glyph = '.', .weight = 1.2},
                             (Spot){before->count, before->efficiency},
                             (Spot){step->count, step->efficiency});
        before = is_known(step->efficiency) ? step : before;
    }
    for (const Step *step = study->steps.items; step < end; step++) {
        Spot low = {step->count, step->spread.low}, high = {step->count, step->spread.high};
        if (!(low.y < high.y))
            continue;
        panel_whisker(panel, (Ink){.rgb = ink.rgb, .weight = 0.6}, low, high,
                      0.7 * panel->canvas->em);
        placer_avoid_line(placer, panel_pixel(panel, low), panel_pixel(panel, high));
    }
    for (const Step *step = study->steps.items; step < end; step++)
        if (is_known(step->efficiency))
            placer_draw_marker(placer, ink, (Spot){step->count, step->efficiency});
}

static void write_figures(const Study *study, Placer *placer)
{
    for (const Step *step = study->steps.items; step < vec_end(&study->steps); step++)
        if (is_known(step->efficiency))
            place_beside(placer, (Pen){.face = FACE_SMALL},
                         panel_pixel(placer->panel, (Spot){step->count, step->efficiency}),
                         label_printf("%.0f", step->efficiency).s);
}

void efficiency_draw(Panel *panel, const Study *studies, size_t count, Canvas *canvas, Rect cell)
{
    Study all = {0};
    Range y = {0, 112};
    for (const Study *study = studies; study < studies + count; study++)
        for (size_t i = 0; i < study->steps.count; i++) {
            study_step(&all, study->steps.items[i].count);
            range_add(&y, 1.12 * fmax(study->steps.items[i].efficiency,
                                      study->steps.items[i].spread.high));
        }
    if (all.steps.count == 0)
        return;
    const Step *steps = all.steps.items, *last = steps + all.steps.count - 1;
    Tic *tics = ecalloc(all.steps.count, sizeof *tics);
    for (size_t i = 0; i < all.steps.count; i++)
        tics[i] = tic_make(steps[i].count, quantity(steps[i].count, UNIT_NONE));
    double margin = fmax(1.15, pow(last->count / steps->count, 0.08));
    panel->x = (Axis){panel->x.title,
                      {steps->count / margin, last->count * margin},
                      .log = true,
                      .offered = tics,
                      .offered_count = all.steps.count};
    panel->y = (Axis){label_printf("efficiency"), y, UNIT_PERCENT, .exact = true, .grid = true};
    panel_open(panel, canvas, cell);

    Placer placer = {.panel = panel};
    Spot from = {panel->x.range.high, 100}, to = {panel->x.range.low, 100};
    placer_draw_line(&placer, (Ink){.rgb = DARK_GREY, .glyph = '-', .weight = 0.6, .dashed = true},
                     from, to);
    for (size_t i = count; i--;)
        draw_study(&studies[i], series_ink(i), &placer);
    for (size_t i = 0; i < count && count * all.steps.count <= FIGURES_MAX; i++)
        write_figures(&studies[i], &placer);
    place_along(&placer, (Pen){.face = FACE_SMALL, .rgb = DARK_GREY}, BESIDE_LINE,
                panel_pixel(panel, from), panel_pixel(panel, to), "ideal");
    placer_free(&placer);
    panel_close(panel);
    vec_free(&all.steps);
    free(tics);
}
