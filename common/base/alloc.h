/* Allocation that ends the program with a message when memory runs out, and growing arrays. */
#ifndef COMMON_ALLOC_H
#define COMMON_ALLOC_H

#include <stdlib.h>

#include "common/base/text.h"

_Noreturn void out_of_memory(void);
__attribute__((malloc, returns_nonnull)) void *ecalloc(size_t count, size_t size);
__attribute__((returns_nonnull)) void *erealloc(void *old, size_t count, size_t size);
__attribute__((format(printf, 1, 2), returns_nonnull)) char *easprintf(const char *format, ...);

/*
 * An array that grows; all zeros is an empty one. Growing moves the items, and the macros evaluate
 * their arguments more than once.
 *
 *     VEC(Row) rows = {0};
 *     *vec_push(&rows) = row;
 *     vec_at(&rows, id)->count++;
 */
#define VEC(type)               \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* Makes room for `wanted` items, without changing the count. */
#define vec_reserve(v, wanted)                                                                     \
    ((size_t)(wanted) > (v)->capacity                                                              \
         ? (void)((v)->items = vec_grow((v)->items, &(v)->capacity, (wanted), sizeof *(v)->items)) \
         : (void)0)

/* The address of one more item, which the caller must fill. */
#define vec_push(v) (vec_reserve(v, (v)->count + 1), &(v)->items[(v)->count++])

/* Adds all the items of another VEC. */
#define vec_append(v, other)                              \
    do {                                                  \
        for (size_t at_ = 0; at_ < (other)->count; at_++) \
            *vec_push(v) = (other)->items[at_];           \
    } while (0)

/* The address of an item, after adding zeroed items up to it. */
#define vec_at(v, index)                                                                \
    ((size_t)(index) >= (v)->count                                                      \
         ? (vec_reserve(v, (size_t)(index) + 1),                                        \
            vec_zero((v)->items, &(v)->count, (size_t)(index) + 1, sizeof *(v)->items)) \
         : (void)0,                                                                     \
     &(v)->items[index])

/* Just past the last item. An empty array may be NULL, to which even 0 cannot be added. */
#define vec_end(v) ((v)->count ? (v)->items + (v)->count : (v)->items)

#define vec_sort(v, compare) \
    ((v)->count > 1 ? qsort((v)->items, (v)->count, sizeof *(v)->items, compare) : (void)0)

#define vec_free(v) (free((v)->items), (v)->items = NULL, (void)((v)->count = (v)->capacity = 0))

__attribute__((returns_nonnull)) void *vec_grow(void *items, size_t *capacity, size_t wanted,
                                                size_t size);
void vec_zero(void *items, size_t *count, size_t wanted, size_t size);

/* Bytes put together piece by piece, such as a key of several fields. */
typedef VEC(char) Buffer;

static inline void buffer_add(Buffer *buffer, const void *bytes, size_t n)
{
    if (n == 0)
        return;
    vec_reserve(buffer, buffer->count + n);
    memcpy(buffer->items + buffer->count, bytes, n);
    buffer->count += n;
}

static inline void buffer_add_text(Buffer *buffer, Text t)
{
    buffer_add(buffer, t.p, t.n);
}

static inline Text buffer_text(const Buffer *buffer)
{
    return (Text){buffer->items, buffer->count};
}

/* Copies of texts that stay where they are until all are freed together; all zeros is empty. */
typedef struct {
    struct ArenaBlock *last;
    size_t used, size;
} Arena;

/* The copy is followed by a NUL. */
Text arena_copy(Arena *arena, Text t);

/* Forgets the copies, but keeps a block for the next ones. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#endif
