/*
 * There may be millions of groups. A sample splits them into ranges that fit in a cache, which all
 * threads sort: by one number after another, each among those that tie so far. Two numbers stand
 * for the kind and the weight, one for the first value as a number, and the rest for its bytes.
 */
#include <sys/param.h>

#include "common/base/number.h"
#include "common/read/workers.h"
#include "groups.h"

enum { NUMBERS = 3, LEVELS = 64 };
enum { GROUPS_PER_RANGE = 8192, RANGES_MAX = 1024, SAMPLES_PER_RANGE = 8, SLICES = 64 };

typedef struct {
    uint64_t numbers[NUMBERS];
    Text first;
    uint32_t id;
} Ranked;

typedef struct {
    GroupShards groups;
    uint32_t *kind_places;
    bool by_weight, has_weights;
    Keyed *order, *dealt;
    size_t count, ranges;
    Ranked *samples; /* every SAMPLES_PER_RANGE-th starts a range */
    size_t *places;  /* in `dealt`, for each slice of `order` and each range */
} Sorting;

static uint64_t number_in(Text value)
{
    uint64_t number = UINT64_MAX;
    parse_u64(value, &number);
    return number;
}

static Ranked ranked(const Sorting *sorting, Keyed item)
{
    Text values[BY_MAX];
    values[0] = TEXT("");
    Ranked group = {.id = (uint32_t)item.value};
    const Kind *kind = group_key(sorting->groups, group.id, values);
    group.numbers[sorting->by_weight] = sorting->kind_places[kind->id];
    group.numbers[!sorting->by_weight] = sorting->has_weights ? ~item.key : 0;
    group.numbers[NUMBERS - 1] = number_in(group.first = values[0]);
    return group;
}

static int compare_later_values(GroupShards groups, uint32_t left, uint32_t right)
{
    Text a[BY_MAX], b[BY_MAX];
    group_key(groups, left, a);
    group_key(groups, right, b);
    int order = 0;
    for (size_t i = 1; order == 0 && i < groups.shards->kinds->settings->by.count; i++) {
        uint64_t a_number = number_in(a[i]), b_number = number_in(b[i]);
        order = a_number != b_number ? COMPARE(a_number, b_number) : text_compare(a[i], b[i]);
    }
    return order;
}

static inline int compare_ranked(const void *left, const void *right, void *sorting)
{
    const Ranked *a = left, *b = right;
    for (size_t i = 0; i < NUMBERS; i++)
        if (a->numbers[i] != b->numbers[i])
            return COMPARE(a->numbers[i], b->numbers[i]);
    int order = text_compare(a->first, b->first);
    return order ? order : compare_later_values(((Sorting *)sorting)->groups, a->id, b->id);
}

/* Items of a range have their place in `groups` as their value. */
typedef struct {
    Sorting *sorting;
    VEC(Ranked) groups;
} Range;

static int compare_in_range(const void *a, const void *b, void *context)
{
    const Range *range = context;
    return compare_ranked(&range->groups.items[((const Keyed *)a)->value],
                          &range->groups.items[((const Keyed *)b)->value], range->sorting);
}

static uint64_t key_at_level(const Ranked *group, unsigned level)
{
    if (level < NUMBERS)
        return group->numbers[level];
    uint64_t word = 0;
    size_t at = (level - NUMBERS) * sizeof word;
    if (at + sizeof word <= group->first.n)
        memcpy(&word, group->first.p + at, sizeof word);
    else if (at < group->first.n)
        memcpy(&word, group->first.p + at, group->first.n - at);
    return be64toh(word);
}

static void sort_from_level(Range *range, Keyed *items, size_t count, unsigned level)
{
    if (level == LEVELS) {
        qsort_r(items, count, sizeof *items, compare_in_range, range);
        return;
    }
    for (size_t i = 0; i < count; i++)
        items[i].key = key_at_level(&range->groups.items[items[i].value], level);
    sort_keyed(items, count);
    for (size_t start = 0, end = 1; start < count; start = end++) {
        while (end < count && items[end].key == items[start].key)
            end++;
        bool has_ended = level >= NUMBERS && items[start].key == 0;
        if (end - start > 1)
            sort_from_level(range, items + start, end - start, has_ended ? LEVELS : level + 1);
    }
}

static void sort_ranges(void *state, uint64_t first, uint64_t end)
{
    Sorting *sorting = state;
    const size_t *ends = sorting->places + (SLICES - 1) * sorting->ranges;
    Range range = {sorting};
    for (; first < end; first++) {
        size_t start = first ? ends[first - 1] : 0, count = ends[first] - start;
        Keyed *items = sorting->dealt + start;
        vec_reserve(&range.groups, count);
        for (size_t i = 0; i < count; i++) {
            fetch_keys_ahead(sorting->groups, items + i, items + count);
            range.groups.items[i] = ranked(sorting, items[i]);
            items[i].value = i;
        }
        sort_from_level(&range, items, count, 0);
        for (size_t i = 0; i < count; i++)
            sorting->order[start + i].value = range.groups.items[items[i].value].id;
    }
    vec_free(&range.groups);
}

static size_t slice_start(const Sorting *sorting, uint64_t slice)
{
    return sorting->count * slice / SLICES;
}

/* Puts each item's range above its id, and counts those of each range. */
static void choose_ranges(void *state, uint64_t first, uint64_t end)
{
    Sorting *sorting = state;
    for (; first < end; first++) {
        for (size_t i = slice_start(sorting, first); i < slice_start(sorting, first + 1); i++) {
            Ranked group = ranked(sorting, sorting->order[i]);
            size_t low = 0;
            for (size_t high = sorting->ranges; high - low > 1;) {
                size_t middle = (low + high) / 2;
                const Ranked *start = &sorting->samples[middle * SAMPLES_PER_RANGE];
                *(compare_ranked(&group, start, sorting) < 0 ? &high : &low) = middle;
            }
            sorting->order[i].value |= (uint64_t)low << 32;
            sorting->places[first * sorting->ranges + low]++;
        }
    }
}

static void deal(void *state, uint64_t first, uint64_t end)
{
    Sorting *sorting = state;
    for (; first < end; first++) {
        size_t *places = sorting->places + first * sorting->ranges;
        for (size_t i = slice_start(sorting, first); i < slice_start(sorting, first + 1); i++)
            sorting->dealt[places[sorting->order[i].value >> 32]++] = sorting->order[i];
    }
}

/* Afterwards the last slice's places are where the ranges end. */
static void deal_into_ranges(Sorting *sorting)
{
    size_t samples = sorting->ranges * SAMPLES_PER_RANGE, place = 0;
    uint64_t per_part = sorting->ranges > 1 ? 1 : SLICES;
    sorting->samples = ecalloc(samples, sizeof *sorting->samples);
    for (size_t i = 0; i < samples; i++)
        sorting->samples[i] = ranked(sorting, sorting->order[i * sorting->count / samples]);
    qsort_r(sorting->samples, samples, sizeof *sorting->samples, compare_ranked, sorting);
    work_in_parts(SLICES, per_part, choose_ranges, NULL, sorting);
    for (size_t range = 0; range < sorting->ranges; range++) {
        for (size_t slice = 0; slice < SLICES; slice++) {
            size_t *at = &sorting->places[slice * sorting->ranges + range], count = *at;
            *at = place;
            place += count;
        }
    }
    work_in_parts(SLICES, per_part, deal, NULL, sorting);
    free(sorting->samples);
}

static uint32_t *places_of_kinds(const Kinds *kinds)
{
    size_t count = kinds->by_id.count;
    uint32_t *places = ecalloc(count, sizeof *places);
    const Kind **sorted = ecalloc(count, sizeof(Kind *));
    memcpy(sorted, kinds->by_id.items, count * sizeof(Kind *));
    qsort(sorted, count, sizeof(Kind *), compare_kinds);
    for (uint32_t place = 0; place < count; place++)
        places[sorted[place]->id] = place;
    free(sorted);
    return places;
}

void groups_sort(GroupShards groups, GroupOrder *order, bool by_weight)
{
    if (order->count < 2)
        return;
    const Kinds *kinds = groups.shards->kinds;
    const Settings *settings = kinds->settings;
    bool is_numbered = settings->by.count && (settings->by.items[0].part & (HAS_PID | HAS_RANK));
    size_t per_range = 2 + GROUPS_PER_RANGE * part_bytes() / USUAL_PART_BYTES;
    Sorting sorting = {groups,       places_of_kinds(kinds),
                       by_weight,    by_weight || !is_numbered,
                       order->items, erealloc(NULL, order->count, sizeof(Keyed)),
                       order->count, MIN(1 + order->count / per_range, (size_t)RANGES_MAX)};
    sorting.places = ecalloc(SLICES * sorting.ranges, sizeof *sorting.places);
    deal_into_ranges(&sorting);
    work_in_parts(sorting.ranges, 1, sort_ranges, NULL, &sorting);
    free(sorting.places);
    free(sorting.dealt);
    free(sorting.kind_places);
}
