/*
 * Keys to dense ids, given out from 0 in order of first use: for interning, grouping and joins.
 * The caller keeps its own array by id. All zeros is an empty map.
 */
#ifndef COMMON_MAP_H
#define COMMON_MAP_H

#include "common/base/alloc.h"

#define MAP_NONE UINT32_MAX

typedef struct {
    uint32_t hash, id_plus_one;
} MapSlot;

typedef struct {
    MapSlot *slots;
    uint32_t mask; /* with no slots yet: the one to start with, if many keys will come */
} MapIndex;

/* Doubles it, for a caller that keeps keys of its own. */
void map_index_grow(MapIndex *index);

/* Keys of any bytes. An entry costs its key and 28 to 38 bytes. */
typedef struct {
    MapIndex index;
    VEC(Text) keys;
    Arena arena;
} Map;

/* The key's id. It is new if it equals the count before the call. */
uint32_t map_intern(Map *map, Text key);

/* Interns all of a part's keys, in order, and stores each one's id at its id in the part. */
void map_merge(Map *map, const Map *part, uint32_t *ids);

uint32_t map_find(const Map *map, Text key);
void map_free(Map *map);

/* Forgets the keys. A small map keeps its memory for the next ones. */
void map_clear(Map *map);

static inline uint32_t map_count(const Map *map)
{
    return (uint32_t)map->keys.count;
}

/* Valid, and followed by a NUL, until the map is freed. */
static inline Text map_key(const Map *map, uint32_t id)
{
    return map->keys.items[id];
}

/* Integer keys: keys.items[id] is the key. An entry costs 19 to 30 bytes. */
typedef struct {
    MapIndex index;
    VEC(uint64_t) keys;
} IntMap;

/* Random, so that no file can be made of keys that collide. Ids do not depend on it. */
extern uint64_t map_seed;

/* Two multiplications, since these look-ups are in every reader's inner loop. */
static inline uint32_t hash_integer(uint64_t key)
{
    uint64_t mixed = (key ^ map_seed) * 0x9e3779b97f4a7c15;
    return (uint32_t)((mixed ^ mixed >> 32) * 0xd6e8feb86659fd93 >> 32);
}

static inline uint32_t intmap_find(const IntMap *map, uint64_t key)
{
    for (uint32_t hash = hash_integer(key), at = hash; map->index.slots; at++) {
        MapSlot slot = map->index.slots[at & map->index.mask];
        if (!slot.id_plus_one ||
            (slot.hash == hash && map->keys.items[slot.id_plus_one - 1] == key))
            return slot.id_plus_one - 1;
    }
    return MAP_NONE;
}

/* For a key that is not there yet. */
uint32_t intmap_add(IntMap *map, uint64_t key);

static inline uint32_t intmap_intern(IntMap *map, uint64_t key)
{
    uint32_t id = intmap_find(map, key);
    return id != MAP_NONE ? id : intmap_add(map, key);
}

void intmap_free(IntMap *map);
void intmap_clear(IntMap *map);

#endif
