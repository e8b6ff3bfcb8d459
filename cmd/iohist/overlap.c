#include "overlap.h"

/* Most traces list calls as they end, so a call belongs among the last few spans. */
enum { NEARBY_SPANS = 64, UNMERGED_MIN = 4096 };

static void widen(Keyed *span, Keyed other)
{
    if (other.key < span->key)
        span->key = other.key;
    if (other.value > span->value)
        span->value = other.value;
}

static void merge_all(Overlap *overlap)
{
    if (overlap->merged == overlap->spans.count)
        return;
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

void overlap_add(Overlap *overlap, uint64_t start_ns, uint64_t end_ns)
{
    Keyed span = {start_ns, end_ns};
    if (overlap->merged == overlap->spans.count && merge_near_end(overlap, span))
        return;
    *vec_push(&overlap->spans) = span;
    if (overlap->spans.count > 2 * overlap->merged + UNMERGED_MIN)
        merge_all(overlap);
}

void overlap_merge(Overlap *overlap, const Overlap *more)
{
    const Keyed *spans = more->spans.items;
    for (size_t i = 0; i < more->spans.count; i++) {
        size_t count = overlap->spans.count;
        /* The rest of those in order come after all that are here: as a rule nearly all of them. */
        if (i < more->merged && overlap->merged == count &&
            (count == 0 || overlap->spans.items[count - 1].value < spans[i].key)) {
            vec_reserve(&overlap->spans, count + more->merged - i);
            memcpy(overlap->spans.items + count, spans + i, (more->merged - i) * sizeof *spans);
            overlap->merged = overlap->spans.count += more->merged - i;
            i = more->merged - 1;
        } else {
            overlap_add(overlap, spans[i].key, spans[i].value);
        }
    }
}

Coverage overlap_coverage(Overlap *overlap)
{
    merge_all(overlap);
    Coverage coverage = {0};
    const Keyed *spans = overlap->spans.items;
    for (size_t i = 0; i < overlap->spans.count; i++) {
        coverage.span_ns = spans[i].value - spans[0].key;
        coverage.busy_ns += spans[i].value - spans[i].key;
    }
    return coverage;
}

void overlap_free(Overlap *overlap)
{
    vec_free(&overlap->spans);
}
