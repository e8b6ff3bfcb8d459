/*
 * Merging parts into a long array is the one thing that threads cannot share, and most of its time
 * goes to page faults. So each part has the kernel prepare a stretch of the array's spare room.
 * That is also cheaper than a fault for each page, so a lone thread does the same for itself.
 */
#ifndef WARM_H
#define WARM_H

#include "common/base/alloc.h"

typedef struct {
    char *start;
    size_t bytes;
} Stretch;

/* Of one array. All zeros at first. */
typedef struct {
    void *array;
    size_t used_bytes, given_bytes, lead_bytes;
} Warming;

/* Before any thread starts: long arrays then grow without being copied. */
void warm_start(void);

/* Room for one more item in a VEC that may grow long, so that it leaves few holes in the heap. */
#define reserve_long(v) \
    vec_reserve(v, room_for((v)->count * sizeof *(v)->items) / sizeof *(v)->items + 1)

/* The next stretch of a VEC, which may grow for it. */
#define warm_next(v, warming)                                                                      \
    (vec_reserve(v,                                                                                \
                 room_to_warm(warming, (v)->count * sizeof *(v)->items) / sizeof *(v)->items + 1), \
     stretch_of(warming, (v)->items))

size_t room_for(size_t bytes);
size_t room_to_warm(Warming *warming, size_t used_bytes);
Stretch stretch_of(Warming *warming, void *array);

/* On any thread. It changes no byte, so it does no harm if the array has moved meanwhile. */
void warm(Stretch stretch);

/* Before a long array is freed: all threads give its pages back, which loses what they hold. */
void cool(void *array, size_t bytes);

#endif
