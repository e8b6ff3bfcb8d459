#include "ranges.h"

#include "common/base/number.h"
#include "warm.h"

size_t keyed_below(const Keyed *items, size_t count, uint64_t key)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

enum { BLOCK = 16, LEVELS_MAX = 9 };

static Text key_bytes(const LaneKey *key)
{
    return (Text){(const char *)key, sizeof *key};
}

static bool same_key(const LaneKey *a, const LaneKey *b)
{
    return a->tid == b->tid && a->process == b->process && a->kind == b->kind &&
           a->reach == b->reach;
}

void ranges_add(Ranges *ranges, LaneKey key, NameId name, uint64_t start_ns, uint64_t end_ns)
{
    if (key.reach == REACH_PROCESS)
        key.tid = UNKNOWN;
    if (!ranges->lanes.count || !same_key(&ranges->lanes.items[ranges->last_lane].key, &key)) {
        ranges->last_lane = map_intern(&ranges->keys, key_bytes(&key));
        vec_at(&ranges->lanes, ranges->last_lane)->key = key;
        ranges->has_lanes[key.kind][key.reach] = true;
    }
    Lane *lane = &ranges->lanes.items[ranges->last_lane];

    /* Until the lane is sorted, `outer` keeps the order of arrival. */
    Range range = {start_ns, end_ns, name, (uint32_t)lane->ranges.count};
    if (lane->ranges.count == lane->ranges.capacity)
        reserve_long(&lane->ranges);
    *vec_push(&lane->ranges) = range;
}

static int outer_first(const void *left, const void *right)
{
    const Range *a = left, *b = right;
    if (a->start_ns != b->start_ns)
        return COMPARE(a->start_ns, b->start_ns);
    return a->end_ns != b->end_ns ? COMPARE(b->end_ns, a->end_ns) : COMPARE(a->outer, b->outer);
}

/* Most traces list ranges as they start or as they end, so few lie far from their places. */
static void sort_lane(Lane *lane)
{
    enum { MOVES_PER_RANGE = 16 };
    Range *all = lane->ranges.items;
    size_t moves = 0;
    for (size_t i = 1; i < lane->ranges.count; i++) {
        if (moves > MOVES_PER_RANGE * lane->ranges.count) {
            vec_sort(&lane->ranges, outer_first);
            return;
        }
        Range range = all[i];
        size_t at = i;
        for (; at && outer_first(&range, &all[at - 1]) < 0; at--, moves++)
            all[at] = all[at - 1];
        all[at] = range;
    }
}

static void drop_repeats(Lane *lane)
{
    Range *all = lane->ranges.items;
    size_t kept = 0;
    for (size_t i = 0; i < lane->ranges.count; i++) {
        const Range *last = kept ? &all[kept - 1] : NULL;
        if (!last || last->start_ns != all[i].start_ns || last->end_ns != all[i].end_ns ||
            last->name != all[i].name)
            all[kept++] = all[i];
    }
    lane->ranges.count = kept;
}

/* The chain of `outer` from the range before serves as the stack of open ranges. */
static void link_outer(Lane *lane)
{
    Range *all = lane->ranges.items;
    for (uint32_t i = 0; i < lane->ranges.count; i++) {
        uint32_t outer = i ? i - 1 : NOWHERE;
        while (outer != NOWHERE && all[outer].end_ns < all[i].end_ns)
            outer = all[outer].outer;
        all[i].outer = outer;
    }
}

/* Only whole blocks have a summary. Level 0 is the ranges themselves. */
static void note_latest_ends(Lane *lane)
{
    uint64_t *level = lane->latest = ecalloc(lane->ranges.count / (BLOCK - 1), sizeof *level);
    const uint64_t *below = level;
    for (size_t count = lane->ranges.count / BLOCK; count; count /= BLOCK) {
        for (size_t i = 0; i < count * BLOCK; i++) {
            uint64_t end_ns = below != level ? below[i] : lane->ranges.items[i].end_ns;
            level[i / BLOCK] = end_ns > level[i / BLOCK] ? end_ns : level[i / BLOCK];
        }
        below = level;
        level += count;
    }
}

static uint64_t shared_key(uint32_t process, unsigned kind)
{
    return (uint64_t)process << 16 | kind;
}

static void gather_crowds(Ranges *ranges)
{
    const Keyed *shared = ranges->shared.items;
    for (size_t i = 0, count = ranges->shared.count; i < count; i++) {
        if (keyed_below(shared, count, shared[i].key + 1) -
                keyed_below(shared, count, shared[i].key) <=
            FEW_LANES)
            continue;
        if (!ranges->crowds)
            ranges->crowds = ecalloc(1, sizeof *ranges->crowds);
        const Lane *lane = &ranges->lanes.items[shared[i].value];
        for (size_t at = 0; at < lane->ranges.count; at++)
            ranges_add(ranges->crowds, (LaneKey){lane->key.process, lane->key.kind, REACH_PROCESS},
                       (NameId)shared[i].value, lane->ranges.items[at].start_ns,
                       lane->ranges.items[at].end_ns);
    }
    if (ranges->crowds)
        ranges_seal(ranges->crowds);
}

void ranges_seal(Ranges *ranges)
{
    for (size_t i = 0; i < ranges->lanes.count; i++) {
        Lane *lane = &ranges->lanes.items[i];
        sort_lane(lane);
        if (ranges->drops_repeats)
            drop_repeats(lane);
        link_outer(lane);
        note_latest_ends(lane);
        lane->first = ranges->count;
        ranges->count += (uint32_t)lane->ranges.count;
        if (lane->key.reach != REACH_THREAD)
            *vec_push(&ranges->shared) = (Keyed){shared_key(lane->key.process, lane->key.kind), i};
    }
    sort_keyed(ranges->shared.items, ranges->shared.count);
    gather_crowds(ranges);
}

size_t lane_begun_by(const Lane *lane, uint64_t time_ns)
{
    size_t low = 0;
    for (size_t left = lane->ranges.count; left > 1; left -= left / 2)
        low += lane->ranges.items[low + left / 2].start_ns <= time_ns ? left / 2 : 0;
    return lane->ranges.count ? low + (lane->ranges.items[low].start_ns <= time_ns) : 0;
}

/* Walks back from the last range to start, over whole blocks that end too soon. */
const Range *lane_find(const Lane *lane, uint64_t start_ns, uint64_t end_ns)
{
    const uint64_t *levels[LEVELS_MAX] = {NULL, lane->latest};
    size_t counts[LEVELS_MAX] = {lane->ranges.count};
    size_t at = lane_begun_by(lane, start_ns), level = 0;
    for (bool is_found = false; at;) {
        while (!is_found && at % BLOCK == 0) {
            counts[level + 1] = counts[level] / BLOCK;
            if (level)
                levels[level + 1] = levels[level] + counts[level];
            level++;
            at /= BLOCK;
        }
        if ((level ? levels[level][at - 1] : lane->ranges.items[at - 1].end_ns) < end_ns) {
            at--;
        } else if (level == 0) {
            return &lane->ranges.items[at - 1];
        } else {
            is_found = true;
            level--;
            at *= BLOCK;
        }
    }
    return NULL;
}

static const Lane *lane_of(const Ranges *ranges, LaneKey key)
{
    if (!ranges->has_lanes[key.kind][key.reach])
        return NULL;
    uint32_t lane = map_find(&ranges->keys, key_bytes(&key));
    return lane == MAP_NONE ? NULL : &ranges->lanes.items[lane];
}

View ranges_view(const Ranges *ranges, RangeKind kind, uint32_t process, uint64_t tid)
{
    uint64_t shared = shared_key(process, kind);
    View view = {.first_shared = keyed_below(ranges->shared.items, ranges->shared.count, shared),
                 .end_shared = keyed_below(ranges->shared.items, ranges->shared.count, shared + 1)};
    for (Reach reach = REACH_THREAD; reach <= REACH_IDLE_THREADS; reach++)
        view.own[reach] = lane_of(ranges, (LaneKey){process, (uint16_t)kind, (uint16_t)reach, tid});
    if (ranges->crowds)
        view.crowd =
            lane_of(ranges->crowds, (LaneKey){process, (uint16_t)kind, REACH_PROCESS, UNKNOWN});
    return view;
}

typedef struct {
    const Lane *lane;
    const Range *range;
} Best;

static void try_lane(Best *best, const Lane *lane, uint64_t start_ns, uint64_t end_ns)
{
    const Range *range = lane ? lane_find(lane, start_ns, end_ns) : NULL;
    if (range && (!best->range || range->start_ns > best->range->start_ns))
        *best = (Best){lane, range};
}

Holder ranges_find(const Ranges *ranges, const View *view, uint64_t start_ns, uint64_t end_ns)
{
    Best best = {0};
    for (size_t i = 0; i < LENGTH(view->own); i++)
        try_lane(&best, view->own[i], start_ns, end_ns);
    bool is_held = best.range;
    const Range *in_crowd =
        view->crowd && !is_held ? lane_find(view->crowd, start_ns, end_ns) : NULL;
    if (in_crowd)
        try_lane(&best, &ranges->lanes.items[in_crowd->name], start_ns, end_ns);
    for (size_t i = view->first_shared; !is_held && !view->crowd && i < view->end_shared; i++)
        try_lane(&best, &ranges->lanes.items[ranges->shared.items[i].value], start_ns, end_ns);
    if (!best.range)
        return (Holder){NOWHERE, NO_NAME};
    return (Holder){best.lane->first + (uint32_t)(best.range - best.lane->ranges.items),
                    best.range->name};
}

void ranges_free(Ranges *ranges)
{
    for (size_t i = 0; i < ranges->lanes.count; i++) {
        vec_free(&ranges->lanes.items[i].ranges);
        free(ranges->lanes.items[i].latest);
    }
    if (ranges->crowds)
        ranges_free(ranges->crowds);
    free(ranges->crowds);
    vec_free(&ranges->lanes);
    vec_free(&ranges->shared);
    map_free(&ranges->keys);
}
