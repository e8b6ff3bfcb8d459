#include "common/compare/rows.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static Key key_of(Text text)
{
    if (text.n >= 1 << 30)
        out_of_memory();
    return (Key){text.p, (uint32_t)text.n, (uint32_t)text.p[text.n - 1],
                 (uint32_t)XXH3_64bits_withSeed(text.p, text.n, map_seed)};
}

static bool holds(const Rows *rows, MapSlot slot, const Key *key)
{
    if (slot.hash != key->hash || !slot.id_plus_one || !rows->keys.items)
        return false;
    const Key *held = &rows->keys.items[slot.id_plus_one - 1];
    return held->size == key->size && !memcmp(held->bytes, key->bytes, key->size);
}

static MapSlot keep_key(Rows *rows, Key key)
{
    key.bytes = arena_copy(&rows->texts, (Text){key.bytes, key.size}).p;
    *vec_push(&rows->keys) = key;
    return (MapSlot){key.hash, (uint32_t)rows->keys.count};
}

uint32_t batch_add_key(Batch *batch, Text text)
{
    Key key = key_of(text);
    MapSlot *recent = &batch->recent[key.hash % RECENT_KEYS];
    if (!holds(&batch->rows, *recent, &key))
        *recent = keep_key(&batch->rows, key);
    return recent->id_plus_one - 1;
}

static uint32_t match_key(Rows *rows, const Key *key)
{
    MapIndex *index = &rows->index;
    while (rows->keys.count >= index->mask / 4 * 3)
        map_index_grow(index);
    uint32_t at = key->hash & index->mask;
    while (index->slots[at].id_plus_one && !holds(rows, index->slots[at], key))
        at = (at + 1) & index->mask;
    if (!index->slots[at].id_plus_one)
        index->slots[at] = keep_key(rows, *key);
    return index->slots[at].id_plus_one - 1;
}

uint32_t rows_add_key(Rows *rows, Text text)
{
    Key key = key_of(text);
    return match_key(rows, &key);
}

void rows_set_key_cell(Rows *rows, Row *row, size_t place, Text cell)
{
    const Key *key = &rows->keys.items[row->key];
    Text rest = key_cells(key);
    rows->scratch.count = 0;
    for (size_t i = 0; i < place && rest.n; i++)
        pack_cell(&rows->scratch, unpack_cell(&rest));
    if (rest.n)
        unpack_cell(&rest);
    pack_cell(&rows->scratch, cell);
    buffer_add_text(&rows->scratch, rest);
    *vec_push(&rows->scratch) = (char)key_kind(key);
    row->key = rows_add_key(rows, buffer_text(&rows->scratch));
}

/* The whole's id for each of the part's; to be freed. */
static uint32_t *merge_ids(Map *whole, const Map *part)
{
    uint32_t *ids = ecalloc(map_count(part) + 1, sizeof *ids);
    map_merge(whole, part, ids);
    return ids;
}

/* The key that is probably this one, or NULL. */
static const Key *likely_key(const Rows *rows, const Key *key)
{
    for (uint32_t at = key->hash;; at++) {
        MapSlot slot = rows->index.slots[at & rows->index.mask];
        if (!slot.id_plus_one || slot.hash == key->hash)
            return slot.id_plus_one ? &rows->keys.items[slot.id_plus_one - 1] : NULL;
    }
}

/*
 * The id of each; to be freed. Slots, the keys that they name and those keys' bytes lie all over
 * memory, so each is asked for ahead: the waits are else most of the time on a million keys.
 */
static uint32_t *match_keys(Rows *rows, const Key *keys, size_t count)
{
    uint32_t *ids = erealloc(NULL, count + 1, sizeof *ids);
    if (!rows->index.slots)
        map_index_grow(&rows->index);
    for (size_t i = 0, known = rows->keys.count; i < count; i++) {
        if (i + 3 * FETCH_LEAD < count)
            __builtin_prefetch(
                &rows->index.slots[keys[i + 3 * FETCH_LEAD].hash & rows->index.mask]);
        /* While every key is new, as in the first table, there is no other to fetch. */
        if (i + 2 * FETCH_LEAD < count && rows->keys.count - known < i) {
            __builtin_prefetch(likely_key(rows, &keys[i + 2 * FETCH_LEAD]));
            const Key *soon = likely_key(rows, &keys[i + FETCH_LEAD]);
            if (soon)
                key_fetch(soon);
        }
        ids[i] = match_key(rows, &keys[i]);
    }
    return ids;
}

void rows_take_batch(Rows *rows, Batch *batch)
{
    Rows *part = &batch->rows;
    uint32_t *keys = match_keys(rows, part->keys.items, part->keys.count);
    uint32_t *origins = merge_ids(&rows->origins, &part->origins);
    uint32_t *setups = merge_ids(&rows->setups, &part->setups);
    uint32_t *units = merge_ids(&rows->units, &part->units);
    if (rows->list.count + part->list.count > INT32_MAX)
        out_of_memory();
    for (size_t i = 0; i < part->list.count; i++) {
        Row row = part->list.items[i];
        *vec_push(&rows->list) =
            (Row){keys[row.key], origins[row.run], setups[row.setup], row.line};
    }
    for (size_t i = 0; i < part->values.count; i++) {
        Cell value = part->values.items[i];
        value.size = value.size ? 1 + units[value.size - 1] : 0;
        *vec_push(&rows->values) = value;
    }
    free(keys);
    free(origins);
    free(setups);
    free(units);
    part->list.count = part->values.count = part->keys.count = 0;
    map_clear(&part->origins);
    map_clear(&part->setups);
    map_clear(&part->units);
    arena_reset(&part->texts);
    memset(batch->recent, 0, sizeof batch->recent);
}

bool rows_are_in_turn(const Rows *rows)
{
    uint32_t *next_runs = ecalloc(rows->keys.count + 1, sizeof *next_runs);
    bool in_turn = true;
    for (size_t i = 0; in_turn && i < rows->list.count; i++) {
        const Row *row = &rows->list.items[i];
        in_turn = row->run >= next_runs[row->key];
        next_runs[row->key] = row->run == MAP_NONE ? next_runs[row->key] : row->run + 1;
    }
    free(next_runs);
    return in_turn;
}

/* A counting sort. `order` is freed; NULL stands for all rows as they lie. */
static uint32_t *sort_rows(const Row *rows, uint32_t *order, size_t *count, bool by_run,
                           size_t values)
{
    uint32_t *starts = ecalloc(values + 2, sizeof *starts);
    uint32_t *sorted = erealloc(NULL, *count + 1, sizeof *sorted);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < *count; i++) {
            uint32_t at = order ? order[i] : (uint32_t)i,
                     value = by_run ? rows[at].run : rows[at].key;
            if (rows[at].run == MAP_NONE)
                continue;
            if (pass == 0)
                starts[value + 1]++;
            else
                sorted[starts[value]++] = at;
        }
        for (size_t value = 0; pass == 0 && value < values; value++)
            starts[value + 1] += starts[value];
    }
    *count = starts[values];
    free(starts);
    free(order);
    return sorted;
}

uint32_t *rows_in_order(const Rows *rows, size_t runs, size_t *count)
{
    *count = rows->list.count;
    uint32_t *order = runs ? sort_rows(rows->list.items, NULL, count, true, runs) : NULL;
    return sort_rows(rows->list.items, order, count, false, rows->keys.count);
}

void rows_free(Rows *rows)
{
    vec_free(&rows->list);
    vec_free(&rows->values);
    vec_free(&rows->keys);
    vec_free(&rows->scratch);
    map_free(&rows->origins);
    map_free(&rows->setups);
    map_free(&rows->units);
    arena_free(&rows->texts);
    free(rows->index.slots);
}
