/* Rows of tables, kept as they were read, and then matched by key. */
#ifndef COMMON_ROWS_H
#define COMMON_ROWS_H

#include "common/base/map.h"
#include "common/base/message.h"
#include "common/compare/facts.h"
#include "common/write/table_out.h"

/* A key is its packed cells, and then one of these as a byte. */
typedef enum {
    KEY_ITEM,
    KEY_REMAINDER,
    KEY_UNASKED, /* a remainder that --where left out, which still bounds the timers that it holds
                  */
    KEY_TOTAL,
} KeyKind;

typedef struct {
    const char *bytes;
    uint32_t size : 30, kind : 2, hash;
} Key;

static inline Text key_cells(const Key *key)
{
    return (Text){key->bytes, key->size - 1U};
}

static inline KeyKind key_kind(const Key *key)
{
    return (KeyKind)key->kind;
}

typedef struct {
    uint32_t key, run, setup, line;
} Row;

/* An origin is this, and then facts. It has no padding, since its bytes are hashed. */
typedef struct {
    uint64_t report; /* 0 if the table has none */
    double total_s;  /* NAN if the table has none */
    uint32_t ending; /* an Ending */
    uint32_t stream;
} OriginHead;

typedef enum { ENDING_UNKNOWN, ENDING_FINISHED, ENDING_UNFINISHED } Ending;

typedef struct {
    VEC(Row) list;
    VEC(Cell) values; /* by row, then measure. A number's `size` is 1 + its unit's id, or 0 */
    VEC(Key) keys;    /* in the order of first use */
    Map origins;      /* the facts of a run, or of several that agree in all; Row.run at first */
    Map setups;       /* facts */
    Map units;        /* a Unit, and then its symbol */
    MapIndex index;   /* of the keys */
    Buffer scratch;
    Arena texts;
} Rows;

enum { RECENT_KEYS = 2048 };

/* How many keys before its use a thing is asked of the memory. */
#define FETCH_LEAD ((size_t)8)

/* Inlined, since gcc drops a call that only prefetches. */
__attribute__((always_inline)) static inline void key_fetch(const Key *key)
{
    __builtin_prefetch(key->bytes);
    __builtin_prefetch(key->bytes + key->size / 2);
    __builtin_prefetch(key->bytes + key->size);
}

/* Rows whose keys have yet to be matched, which is faster for many at once. All zeros is empty. */
typedef struct {
    Rows rows;                   /* one key may be among these several times */
    MapSlot recent[RECENT_KEYS]; /* by hash, for the keys that come again and again */
} Batch;

uint32_t batch_add_key(Batch *batch, Text key);

/* Moves the batch's rows to the end of the others, and leaves it empty. */
void rows_take_batch(Rows *rows, Batch *batch);

uint32_t rows_add_key(Rows *rows, Text key);

/* Gives a row a key with another cell in that place, or past its end with one more. */
void rows_set_key_cell(Rows *rows, Row *row, size_t place, Text cell);

/* Whether the rows of each key are of ever later runs, as they mostly are. */
bool rows_are_in_turn(const Rows *rows);

/* The rows' numbers by key, and within it by run if `runs` is not 0; to be freed. Rows of no run
 * are left out. */
uint32_t *rows_in_order(const Rows *rows, size_t runs, size_t *count);

void rows_free(Rows *rows);

#endif
