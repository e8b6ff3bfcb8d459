#include "timeline.h"

#include <float.h>

#include "common/base/sort.h"
#include "top.h"

enum { SPANS_ACROSS = 4000, COLUMN_PX = 2, KINDS = SERIES_MAX + 1 };

uint32_t timeline_kind(Timeline *timeline, Text name)
{
    return (uint32_t)smaller(map_intern(&timeline->kinds, name), SERIES_MAX);
}

static void track_add(Track *track, Span span, double finest)
{
    Span *last = track->spans.count ? &track->spans.items[track->spans.count - 1] : &span;
    Range both = last->when;
    range_add(&both, span.when.low);
    range_add(&both, span.when.high);
    if (last != &span && both.high - both.low <= finest)
        *last = (Span){both, last->busy + span.busy};
    else
        *vec_push(&track->spans) = span;
}

static void start_lane(Timeline *timeline, const Keys *keys, uint32_t lane)
{
    uint32_t source = map_intern(&timeline->sources, keys_cell(keys, lane, "source"));
    if (source == timeline->whens.count)
        *vec_push(&timeline->whens) = NO_RANGE;
    timeline->lanes.items[lane] = (Lane){.source = source, .is_used = true};
    timeline->lane_count++;
}

void timeline_add(Timeline *timeline, const Keys *keys, uint32_t lane, uint32_t kind, double start,
                  double duration)
{
    if (!is_known(start)) {
        timeline->untimed++;
        return;
    }
    double busy = duration > 0 ? duration : 0;
    if (!vec_at(&timeline->lanes, lane)->is_used)
        start_lane(timeline, keys, lane);
    timeline->count++;
    timeline->lanes.items[lane].busy += busy;
    Range *when = &timeline->whens.items[timeline->lanes.items[lane].source];
    range_add(when, start);
    range_add(when, start + busy);

    uint32_t id = intmap_intern(&timeline->ids, (uint64_t)lane * KINDS + kind);
    Track *track = vec_at(&timeline->tracks, id);
    track->lane = lane;
    track->kind = kind;
    double length = when->high - when->low;
    track_add(track, (Span){{start, start + busy}, busy},
              timeline->keeps_all ? 0 : length / SPANS_ACROSS);
}

void timeline_finish(Timeline *timeline, Unit unit)
{
    Range *whens = timeline->whens.items, shared = {-INFINITY, -INFINITY};
    size_t count = timeline->whens.count;
    Keyed *order = ecalloc(count + 1, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = (Keyed){key_of_double(whens[i].low), i};
    sort_keyed(order, count);
    for (size_t i = 0; i < count; i++) {
        Range *when = &whens[order[i].value];
        if (when->low > shared.high) {
            shared = *when;
            timeline->has_several_starts = i > 0;
        }
        range_add(&shared, when->high);
        when->low = shared.low;
        timeline->length = fmax(timeline->length, shared.high - shared.low);
    }
    timeline->unit = unit;
    free(order);
}

static size_t name_kinds(const Timeline *timeline, Text names[KINDS])
{
    size_t count = smaller(map_count(&timeline->kinds), KINDS);
    for (uint32_t i = 0; i < count; i++)
        names[i] = i < SERIES_MAX ? map_key(&timeline->kinds, i) : TEXT("others");
    return count;
}

void timeline_inks(const Timeline *timeline, Ink inks[KINDS])
{
    Text names[KINDS];
    inks_for_words(names, name_kinds(timeline, names), inks);
}

void timeline_legend(const Timeline *timeline, const Canvas *canvas, Legend *legend)
{
    Text names[KINDS];
    Ink inks[KINDS];
    size_t count = name_kinds(timeline, names);
    timeline_inks(timeline, inks);
    if (count > 1 || (count && names[0].n))
        legend_add_names(legend, canvas, SHAPE_BOX, names, inks, count);
}

double timeline_lines(const Timeline *timeline, const Canvas *canvas, size_t wanted)
{
    double rows = (double)smaller(timeline->lane_count, wanted + 1);
    return canvas_is_text(canvas) ? 5 + rows : 4.5 + fmax(3, 1.35 * rows);
}

Label timeline_describe(const Timeline *timeline, const char *noun)
{
    Label subtitle = counted((double)timeline->count, noun);
    if (timeline->has_several_starts)
        label_add(&subtitle, "; ", "runs that do not overlap each start at 0");
    else
        label_add(&subtitle, " in ", "%s", quantity(timeline->length, timeline->unit).s);
    if (timeline->untimed)
        label_add(&subtitle, "; ", "%s more with no start",
                  quantity((double)timeline->untimed, UNIT_NONE).s);
    return subtitle;
}

/* What one row of the panel shows. */
typedef struct {
    Text name;
    size_t lane;
    double busy;
} LaneRow;

static int by_name(const void *a, const void *b)
{
    return strverscmp(((const LaneRow *)a)->name.p, ((const LaneRow *)b)->name.p);
}

/* The busiest lanes by their names, then one for all others. Returns how many. */
static size_t choose_rows(const Timeline *timeline, Keys *keys, size_t wanted, LaneRow *rows,
                          size_t *row_of_lane)
{
    size_t lanes = timeline->lane_count;
    Top top = {.wanted = lanes == wanted + 1 && wanted < TOP_MAX ? lanes : wanted};
    for (size_t i = 0; i < timeline->lanes.count; i++) {
        row_of_lane[i] = smaller(lanes, top.wanted);
        if (timeline->lanes.items[i].is_used)
            top_offer(&top, i, timeline->lanes.items[i].busy);
    }
    for (size_t i = 0; i < top.count; i++)
        rows[i] = (LaneRow){keys_brief(keys, (uint32_t)top.best[i].id), top.best[i].id};
    qsort(rows, top.count, sizeof *rows, by_name);
    for (size_t i = 0; i < top.count; i++)
        row_of_lane[rows[i].lane] = i;
    Label others = counted((double)(lanes - top.count), "other");
    rows[top.count] = (LaneRow){keys_keep(keys, others)};
    for (size_t i = 0; i < timeline->lanes.count; i++)
        rows[row_of_lane[i]].busy += timeline->lanes.items[i].busy;
    return top.count + (lanes > top.count);
}

/* For each column of a row, the share of it that each kind fills; above 0 wherever it has an event.
 */
typedef struct {
    float shares[KINDS];
} Slot;

static void fill_slots(const Track *track, Range window, Slot *slots, size_t columns)
{
    double scale = (double)columns / fmax(window.high - window.low, FLT_MIN);
    for (const Span *span = track->spans.items; span < vec_end(&track->spans); span++) {
        double from = (span->when.low - window.low) * scale,
               to = (span->when.high - window.low) * scale;
        if (to < 0 || from > (double)columns)
            continue;
        double density =
            span->when.high > span->when.low ? span->busy / (span->when.high - span->when.low) : 0;
        size_t column = smaller((size_t)fmax(0, from), columns - 1);
        do {
            double overlap = fmin(to, (double)column + 1) - fmax(from, (double)column);
            slots[column].shares[track->kind] += (float)fmax(overlap * density, FLT_MIN);
        } while (++column < columns && (double)column < to);
    }
}

/* The rows of pixels that a kind fills. Overlapping events share the lane. */
static Range filled_by(const Slot *slot, size_t kind, double height_px)
{
    double below = 0, total = 0;
    for (size_t i = 0; i < KINDS; i++) {
        below += i < kind ? slot->shares[i] : 0;
        total += slot->shares[i];
    }
    double scale = height_px / fmax(1, total);
    return (Range){round(below * scale) / height_px,
                   round((below + slot->shares[kind]) * scale) / height_px};
}

/* The whole height, if the kind is the main one. */
static Range touched_by(const Slot *slot, size_t kind, double height_px)
{
    for (size_t i = 0; i < KINDS; i++)
        if (slot->shares[i] > slot->shares[kind] ||
            (i < kind && slot->shares[i] == slot->shares[kind]))
            return (Range){0, 0};
    return (Range){0, slot->shares[kind] > 0};
}

/* In text, a column is a character: the main kind's, if the lane is busy for half of it. */
static Range mainly(const Slot *slot, size_t kind, double height_px)
{
    double total = 0;
    for (size_t i = 0; i < KINDS; i++)
        total += slot->shares[i];
    return total < 0.5 ? (Range){0, 0} : touched_by(slot, kind, height_px);
}

/* Neighbours of one height are one box. */
static void draw_layer(Panel *panel, const Slot *slots, size_t columns, Range lane, size_t kind,
                       Ink ink, Range (*extent)(const Slot *slot, size_t kind, double height_px))
{
    double height = lane.high - lane.low,
           step = (panel->x.range.high - panel->x.range.low) / (double)columns;
    double height_px =
        fmax(1, round(axis_pixel(&panel->y, lane.low) - axis_pixel(&panel->y, lane.high)));
    for (size_t first = 0, end; first < columns; first = end) {
        Range y = extent(&slots[first], kind, height_px), next;
        for (end = first + 1; end < columns; end++)
            if (next = extent(&slots[end], kind, height_px),
                next.low != y.low || next.high != y.high)
                break;
        panel_box(panel, ink,
                  (Range){panel->x.range.low + (double)first * step,
                          panel->x.range.low + (double)end * step},
                  (Range){lane.low + y.low * height, lane.low + y.high * height});
    }
}

static void draw_row(const Timeline *timeline, Panel *panel, const Slot *slots, size_t columns,
                     double y)
{
    bool is_text = canvas_is_text(panel->canvas);
    double half =
        fmin(0.43, 1.6 * panel->canvas->line * panel->y.range.high / rect_height(panel->area));
    Range lane = {y - half, y + half};
    Ink inks[KINDS];
    size_t kinds = smaller(map_count(&timeline->kinds), KINDS);
    timeline_inks(timeline, inks);
    for (size_t kind = 0; kind < kinds; kind++)
        draw_layer(panel, slots, columns, lane, kind,
                   is_text ? (Ink){.glyph = '.'} : pale_ink(inks[kind]), touched_by);
    for (size_t kind = 0; kind < kinds; kind++)
        draw_layer(panel, slots, columns, lane, kind, inks[kind], is_text ? mainly : filled_by);
}

static void open_panel(const Timeline *timeline, Panel *panel, size_t rows, Canvas *canvas,
                       Rect cell)
{
    bool is_text = canvas_is_text(canvas);
    panel->x = (Axis){label_printf("time from the first start"),
                      {0, timeline->length},
                      timeline->unit,
                      .exact = true,
                      .grid = true};
    panel->y = (Axis){.range = {0, (double)rows + (is_text ? 1 : 0.2)}, .is_list = true};
    panel->remark = label_printf(is_text ? "a dot: busy for under half"
                                         : "pale: some activity, solid: the share of time busy");
    cell.right -= canvas_text_width(canvas, PLAIN_PEN, TEXT("1.23 ms "));
    if (is_text)
        cell.bottom = cell.top + (5 + (double)rows) * canvas->line;
    panel_open(panel, canvas, cell);
}

void timeline_draw(const Timeline *timeline, Keys *keys, size_t wanted, Label title, Canvas *canvas,
                   Rect cell)
{
    LaneRow rows[TOP_MAX + 1];
    Text names[TOP_MAX + 1];
    size_t *row_of_lane = ecalloc(timeline->lanes.count, sizeof *row_of_lane);
    size_t room = (size_t)fmax(
        1, (rect_height(cell) / canvas->line - 4) / (canvas_is_text(canvas) ? 1 : 0.8) - 1);
    size_t count = choose_rows(timeline, keys, smaller(wanted, room), rows, row_of_lane);
    Label *labels = ecalloc(count, sizeof *labels);
    for (size_t i = 0; i < count; i++)
        names[i] = rows[i].name;
    if (map_count(&timeline->sources) > 1)
        drop_shared_directories(names, smaller(count, wanted));
    Panel panel = {title};
    panel_fit_names(&panel, canvas, 0.26 * canvas->width, names, count, labels);
    open_panel(timeline, &panel, count, canvas, cell);

    size_t columns =
        (size_t)fmax(1, rect_width(panel.area) / (canvas_is_text(canvas) ? CELL_WIDTH : COLUMN_PX));
    Slot *slots = ecalloc(count * columns, sizeof *slots);
    for (const Track *track = timeline->tracks.items; track < vec_end(&timeline->tracks); track++) {
        double start = timeline->whens.items[timeline->lanes.items[track->lane].source].low;
        fill_slots(track, (Range){start + panel.x.range.low, start + panel.x.range.high},
                   slots + row_of_lane[track->lane] * columns, columns);
    }
    for (size_t i = 0; i < count; i++) {
        double y = (double)(count - i) - (canvas_is_text(canvas) ? 0 : 0.4);
        draw_row(timeline, &panel, slots + i * columns, columns, y);
        panel_write_beside(&panel, y, labels[i].s);
        if (rows[i].busy > 0 && !timeline->keeps_all)
            canvas_write(canvas, (Pen){.face = FACE_SMALL, .rgb = DARK_GREY},
                         (Spot){panel.area.right +
                                    (canvas_is_text(canvas) ? 2 * CELL_WIDTH : 0.7 * canvas->em),
                                axis_pixel(&panel.y, y)},
                         quantity(rows[i].busy, timeline->unit).s);
    }
    panel_close(&panel);
    free(slots), free(labels), free(row_of_lane);
}

void timeline_free(Timeline *timeline)
{
    for (size_t i = 0; i < timeline->tracks.count; i++)
        vec_free(&timeline->tracks.items[i].spans);
    vec_free(&timeline->tracks);
    vec_free(&timeline->lanes);
    intmap_free(&timeline->ids);
    map_free(&timeline->kinds);
    map_free(&timeline->sources);
    vec_free(&timeline->whens);
}
