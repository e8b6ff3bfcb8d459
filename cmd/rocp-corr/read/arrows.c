#include "arrows.h"

#include "common/base/number.h"

static bool same_lane(const Spot *a, const Spot *b)
{
    return a->section == b->section && a->lane == b->lane;
}

static int compare_spots(const Spot *a, const Spot *b)
{
    if (a->section != b->section)
        return COMPARE(a->section, b->section);
    return a->lane != b->lane ? COMPARE(a->lane, b->lane) : COMPARE(a->time_us, b->time_us);
}

static int by_end(const void *left, const void *right)
{
    const DrawnCall *a = left, *b = right;
    int order = compare_spots(&a->end, &b->end);
    return order ? order : COMPARE(a->id, b->id);
}

static size_t first_call_ending_from(const Drawing *drawing, const Spot *spot)
{
    size_t low = 0, high = drawing->calls.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_spots(&drawing->calls.items[middle].end, spot) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* rocprof draws some arrows from the wrong call, so one is believed only if its ends agree. */
static bool could_start(Rocm *rocm, const DrawnCall *call, const Traits *op)
{
    Function function = meaning_of(rocm, call->name)->function;
    if (function.role == ROLE_GRAPH || op->kind == OP_BARRIER)
        return !function.is_hsa;
    if (op->kind == OP_KERNEL)
        return function.role == ROLE_LAUNCH &&
               (call->kernel == NO_NAME || call->kernel == op->name);
    return function.role == ROLE_TRANSFER && function.is_hsa == (op->origin == HSA_OP) &&
           (function.kind == OP_FILL) == (op->kind == OP_FILL);
}

/* `next` is the place after the call of the previous arrow between the same lane and section. */
static DrawnCall *call_of_arrow(Drawing *drawing, Rocm *rocm, const Arrow *arrow, const Traits *op,
                                size_t *next)
{
    enum { CALLS_TO_TRY = 256 };
    bool may_start_early = arrow->from.time_us == arrow->to.time_us;
    size_t first = first_call_ending_from(drawing, &arrow->from);
    if (may_start_early && *next > first)
        first = *next;
    for (size_t at = first; at < drawing->calls.count && at < first + CALLS_TO_TRY; at++) {
        DrawnCall *call = &drawing->calls.items[at];
        if (!same_lane(&call->end, &arrow->from) ||
            (call->start_us > arrow->from.time_us && !may_start_early))
            break;
        if (!call->has_arrow && could_start(rocm, call, op)) {
            call->has_arrow = true;
            *next = at + 1;
            return call;
        }
    }
    return NULL;
}

static Text key_of(const Spot *spot)
{
    return (Text){(const char *)spot, sizeof *spot};
}

/* Ops without an arrow belong to the next op of their lane, if its call can have several. */
static void link_earlier_parts(Drawing *drawing, bool *has_several)
{
    for (size_t i = drawing->ops.count; i-- > 1;) {
        DrawnOp *op = &drawing->ops.items[i - 1], *next = op + 1;
        if (op->event.id == UNKNOWN && has_several[i] && same_lane(&op->start, &next->start) &&
            op->event.traits.kind == next->event.traits.kind) {
            op->event.id = next->event.id;
            has_several[i - 1] = true;
        }
    }
}

void follow_arrows(Drawing *drawing, Rocm *rocm)
{
    Map starts = {0}, routes = {0};
    VEC(size_t) op_at_start = {0}, next_on_route = {0};
    bool *has_several = ecalloc(drawing->ops.count + 1, sizeof *has_several);
    for (size_t i = 0; i < drawing->ops.count; i++) {
        uint32_t start = map_intern(&starts, key_of(&drawing->ops.items[i].start));
        *vec_at(&op_at_start, start) = i;
    }
    vec_sort(&drawing->calls, by_end);

    for (size_t i = 0; i < drawing->arrows.count; i++) {
        const Arrow *arrow = &drawing->arrows.items[i];
        uint32_t start = map_find(&starts, key_of(&arrow->to));
        if (start >= op_at_start.count)
            continue;
        Event *op = &drawing->ops.items[op_at_start.items[start]].event;
        const uint64_t ends[] = {arrow->from.section, arrow->from.lane, arrow->to.section};
        uint32_t route = map_intern(&routes, (Text){(const char *)ends, sizeof ends});
        const DrawnCall *call =
            call_of_arrow(drawing, rocm, arrow, &op->traits, vec_at(&next_on_route, route));
        if (call) {
            Function function = meaning_of(rocm, call->name)->function;
            op->id = call->id;
            has_several[op_at_start.items[start]] =
                function.role == ROLE_GRAPH || function.kind == OP_FILL;
        }
    }
    link_earlier_parts(drawing, has_several);

    free(has_several);
    map_free(&starts);
    map_free(&routes);
    vec_free(&op_at_start);
    vec_free(&next_on_route);
}

void drawing_merge(Drawing *whole, const Drawing *part, const Renumbering *new)
{
    for (size_t i = 0; i < part->calls.count; i++) {
        DrawnCall call = part->calls.items[i];
        call.id = (uint32_t)whole->calls.count + 1;
        call.name = new->names.items[call.name];
        call.kernel = new->names.items[call.kernel];
        *vec_push(&whole->calls) = call;
    }
    for (size_t i = 0; i < part->ops.count; i++) {
        DrawnOp op = part->ops.items[i];
        op.event.traits.process = new->processes.items[op.event.traits.process];
        op.event.traits.name = new->names.items[op.event.traits.name];
        *vec_push(&whole->ops) = op;
    }
    vec_append(&whole->arrows, &part->arrows);
}

void drawing_free(Drawing *drawing)
{
    vec_free(&drawing->calls);
    vec_free(&drawing->ops);
    vec_free(&drawing->arrows);
}
