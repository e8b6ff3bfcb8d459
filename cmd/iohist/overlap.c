#include "overlap.h"

/* Most traces list calls as they end, so a call belongs among the last few spans. */
enum { NEARBY_SPANS = 64, UNMERGED_MIN = 4096, ADOPTED_MIN = 2 * NEARBY_SPANS };

/* Spans that are in order and apart, left where a part made them. */
struct Stretch {
    Stretch *before;
    Keyed *memory;
    const Keyed *spans;
    size_t count;
    size_t count_so_far; /* with all before it */
};

static void widen(Keyed *span, Keyed other)
{
    if (other.key < span->key)
        span->key = other.key;
    if (other.value > span->value)
        span->value = other.value;
}

static void append(Overlap *overlap, const Keyed *spans, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *vec_push(&overlap->spans) = spans[i];
}

static void drop_stretch(Overlap *overlap)
{
    Stretch *last = overlap->earlier;
    overlap->earlier = last->before;
    free(last->memory);
    free(last);
}

static void merge_all(Overlap *overlap)
{
    if (overlap->merged == overlap->spans.count)
        return;
    for (; overlap->earlier; drop_stretch(overlap))
        append(overlap, overlap->earlier->spans, overlap->earlier->count);
    sort_keyed(overlap->spans.items, overlap->spans.count);
    Keyed *spans = overlap->spans.items;
    size_t last = 0;
    for (size_t i = 1; i < overlap->spans.count; i++) {
        if (spans[i].key <= spans[last].value)
            widen(&spans[last], spans[i]);
        else
            spans[++last] = spans[i];
    }
    overlap->merged = overlap->spans.count = last + 1;
}

/* Puts the span in its place, joined with those that it touches, unless that is far back. */
static bool merge_near_end(Overlap *overlap, Keyed span)
{
    const Stretch *earlier = overlap->earlier;
    if (earlier && span.key <= earlier->spans[earlier->count - 1].value)
        return false;
    size_t count = overlap->spans.count, after = count;
    vec_reserve(&overlap->spans, count + 1);
    Keyed *spans = overlap->spans.items;
    while (after && spans[after - 1].key > span.value)
        if (count - --after > NEARBY_SPANS)
            return false;
    size_t at = after;
    while (at && spans[at - 1].value >= span.key)
        widen(&span, spans[--at]);
    if (after < count)
        memmove(spans + at + 1, spans + after, (count - after) * sizeof *spans);
    spans[at] = span;
    overlap->merged = overlap->spans.count = at + 1 + (count - after);
    return true;
}

static size_t earlier_count(const Overlap *overlap)
{
    return overlap->earlier ? overlap->earlier->count_so_far : 0;
}

void overlap_add(Overlap *overlap, uint64_t start_ns, uint64_t end_ns)
{
    Keyed span = {start_ns, end_ns};
    if (overlap->merged == overlap->spans.count && merge_near_end(overlap, span))
        return;
    *vec_push(&overlap->spans) = span;
    if (overlap->spans.count > 2 * overlap->merged + earlier_count(overlap) + UNMERGED_MIN)
        merge_all(overlap);
}

static void add_stretch(Overlap *overlap, Keyed *memory, const Keyed *spans, size_t count)
{
    Stretch *stretch = erealloc(NULL, 1, sizeof *stretch);
    *stretch = (Stretch){overlap->earlier, memory, spans, count, earlier_count(overlap) + count};
    overlap->earlier = stretch;
}

/* Takes over the memory, since fresh pages would be the merge's largest cost. */
static void adopt(Overlap *overlap, Keyed *memory, const Keyed *spans, size_t count)
{
    if (overlap->spans.count)
        add_stretch(overlap, overlap->spans.items, overlap->spans.items, overlap->spans.count);
    else
        free(overlap->spans.items);
    add_stretch(overlap, memory, spans, count - NEARBY_SPANS);
    *overlap = (Overlap){.merged = NEARBY_SPANS, .earlier = overlap->earlier};
    append(overlap, spans + count - NEARBY_SPANS, NEARBY_SPANS);
}

/* As a rule, all but the first few come after all that are here. */
static void merge_ordered(Overlap *overlap, Keyed *memory, const Keyed *spans, size_t count)
{
    for (; count; spans++, count--) {
        size_t own = overlap->spans.count;
        if (count >= ADOPTED_MIN && overlap->merged == own &&
            (own == 0 || overlap->spans.items[own - 1].value < spans->key)) {
            adopt(overlap, memory, spans, count);
            return;
        }
        overlap_add(overlap, spans->key, spans->value);
    }
    free(memory);
}

void overlap_merge(Overlap *overlap, Overlap *more)
{
    /* Those that are out of order go last, so that the others can be taken over. */
    VEC(Keyed) late = {0};
    for (size_t i = more->merged; i < more->spans.count; i++)
        *vec_push(&late) = more->spans.items[i];
    Stretch *first = NULL, *stretch;
    while ((stretch = more->earlier)) {
        more->earlier = stretch->before;
        stretch->before = first;
        first = stretch;
    }
    while ((stretch = first)) {
        first = stretch->before;
        merge_ordered(overlap, stretch->memory, stretch->spans, stretch->count);
        free(stretch);
    }
    merge_ordered(overlap, more->spans.items, more->spans.items, more->merged);
    for (size_t i = 0; i < late.count; i++)
        overlap_add(overlap, late.items[i].key, late.items[i].value);
    vec_free(&late);
    *more = (Overlap){0};
}

static uint64_t length_of(const Keyed *spans, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += spans[i].value - spans[i].key;
    return sum;
}

uint64_t overlap_busy_ns(Overlap *overlap)
{
    merge_all(overlap);
    uint64_t busy_ns = length_of(overlap->spans.items, overlap->spans.count);
    for (const Stretch *stretch = overlap->earlier; stretch; stretch = stretch->before)
        busy_ns += length_of(stretch->spans, stretch->count);
    return busy_ns;
}

void overlap_free(Overlap *overlap)
{
    while (overlap->earlier)
        drop_stretch(overlap);
    vec_free(&overlap->spans);
    overlap->merged = 0;
}
