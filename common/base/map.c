#include "common/base/map.h"

#include <bsd/stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t map_seed;

__attribute__((constructor)) static void choose_seed(void)
{
    arc4random_buf(&map_seed, sizeof map_seed);
}

static MapSlot *free_slot(const MapIndex *index, uint32_t hash)
{
    while (index->slots[hash & index->mask].id_plus_one)
        hash++;
    return &index->slots[hash & index->mask];
}

void map_index_grow(MapIndex *index)
{
    if (index->mask > UINT32_MAX / 2)
        out_of_memory();
    MapIndex grown = {.mask = index->slots ? 2 * index->mask + 1 : index->mask | 7};
    grown.slots = ecalloc((size_t)grown.mask + 1, sizeof *grown.slots);
    for (size_t old = 0; index->slots && old <= index->mask; old++)
        if (index->slots[old].id_plus_one)
            *free_slot(&grown, index->slots[old].hash) = index->slots[old];
    free(index->slots);
    *index = grown;
}

static uint32_t index_add(MapIndex *index, uint32_t hash, size_t count)
{
    /* Small maps are kept sparse: a probe that misses costs a branch, and memory there is free. */
    if (!index->slots ||
        count >= (index->mask < 16384 && count > 8 ? index->mask / 8 : index->mask / 4 * 3))
        map_index_grow(index);
    *free_slot(index, hash) = (MapSlot){hash, (uint32_t)count + 1};
    return (uint32_t)count;
}

static inline bool same_word(const char *a, const char *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

/* Most keys are short, and two overlapping words compare them faster than a call would. */
static inline bool same_key(Text a, Text b)
{
    if (a.n != b.n || a.n < 4 || a.n > 32)
        return text_equal(a, b);
    if (a.n >= 16)
        return same_word(a.p, b.p, 16) && same_word(a.p + a.n - 16, b.p + a.n - 16, 16);
    if (a.n >= 8)
        return same_word(a.p, b.p, 8) && same_word(a.p + a.n - 8, b.p + a.n - 8, 8);
    return same_word(a.p, b.p, 4) && same_word(a.p + a.n - 4, b.p + a.n - 4, 4);
}

__attribute__((flatten)) static inline uint32_t hash_text(Text key)
{
    return (uint32_t)XXH3_64bits_withSeed(key.p, key.n, map_seed);
}

static inline uint32_t find_text(const Map *map, Text key, uint32_t hash)
{
    for (uint32_t at = hash; map->index.slots; at++) {
        MapSlot slot = map->index.slots[at & map->index.mask];
        if (!slot.id_plus_one ||
            (slot.hash == hash && same_key(map->keys.items[slot.id_plus_one - 1], key)))
            return slot.id_plus_one - 1;
    }
    return MAP_NONE;
}

uint32_t map_find(const Map *map, Text key)
{
    return find_text(map, key, hash_text(key));
}

static inline uint32_t intern_hashed(Map *map, Text key, uint32_t hash)
{
    uint32_t id = find_text(map, key, hash);
    if (id != MAP_NONE)
        return id;
    id = index_add(&map->index, hash, map->keys.count);
    Text copy = arena_copy(&map->arena, key);
    *vec_push(&map->keys) = copy;
    return id;
}

uint32_t map_intern(Map *map, Text key)
{
    return intern_hashed(map, key, hash_text(key));
}

/* No other thread can share this work, so it reuses the part's hashes and asks for slots early. */
void map_merge(Map *map, const Map *part, uint32_t *ids)
{
    enum { AHEAD = 16 };
    for (size_t at = 0; part->index.slots && at <= part->index.mask; at++)
        if (part->index.slots[at].id_plus_one)
            ids[part->index.slots[at].id_plus_one - 1] = part->index.slots[at].hash;
    for (uint32_t id = 0; id < map_count(part); id++) {
        if (map->index.slots && id + AHEAD < map_count(part))
            __builtin_prefetch(&map->index.slots[ids[id + AHEAD] & map->index.mask]);
        ids[id] = intern_hashed(map, map_key(part, id), ids[id]);
    }
}

void map_free(Map *map)
{
    free(map->index.slots);
    vec_free(&map->keys);
    arena_free(&map->arena);
    *map = (Map){0};
}

static void index_clear(MapIndex *index)
{
    enum { KEPT_SLOTS_MAX = 1024 };
    if (index->slots && index->mask < KEPT_SLOTS_MAX) {
        memset(index->slots, 0, (index->mask + 1) * sizeof *index->slots);
    } else {
        free(index->slots);
        *index = (MapIndex){0};
    }
}

void map_clear(Map *map)
{
    index_clear(&map->index);
    map->keys.count = 0;
    arena_reset(&map->arena);
}

void intmap_clear(IntMap *map)
{
    index_clear(&map->index);
    map->keys.count = 0;
}

uint32_t intmap_add(IntMap *map, uint64_t key)
{
    uint32_t id = index_add(&map->index, hash_integer(key), map->keys.count);
    *vec_push(&map->keys) = key;
    return id;
}

void intmap_free(IntMap *map)
{
    free(map->index.slots);
    vec_free(&map->keys);
    *map = (IntMap){0};
}
