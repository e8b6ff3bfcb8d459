#include "warm.h"

#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#include "common/base/threads.h"
#include "common/read/workers.h"

enum { STRETCH_BYTES = 512 << 10, LONG_BYTES = 3 << 20 };

void warm_start(void)
{
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, LONG_BYTES);
    mallopt(M_TRIM_THRESHOLD, 4 * LONG_BYTES);
#endif
}

/* An array that will be long gets a mapping of its own while there is little to copy. */
size_t room_for(size_t bytes)
{
    return bytes > STRETCH_BYTES / 2 && bytes < LONG_BYTES ? LONG_BYTES : bytes;
}

/* As far as the parts that are under way will fill it, if they go on like the last. */
size_t room_to_warm(Warming *warming, size_t used_bytes)
{
    size_t growth = used_bytes - MIN(warming->used_bytes, used_bytes);
    growth = MIN(growth, (size_t)2 * STRETCH_BYTES);
    warming->used_bytes = used_bytes;
    warming->lead_bytes = MIN(used_bytes, growth * worker_slots());
    return room_for(used_bytes + warming->lead_bytes);
}

Stretch stretch_of(Warming *warming, void *array)
{
    /* Stretches that were on their way when the array moved have missed it. */
    if (warming->array != array || warming->given_bytes < warming->used_bytes)
        warming->given_bytes = warming->used_bytes;
    warming->array = array;
    size_t from = warming->given_bytes;
    size_t to = MIN(from + 4 * STRETCH_BYTES, warming->used_bytes + warming->lead_bytes);
    if (to <= from)
        return (Stretch){0};
    warming->given_bytes = to;
    return (Stretch){(char *)array + from, to - from};
}

void warm(Stretch stretch)
{
#ifdef MADV_POPULATE_WRITE
    size_t offset = (uintptr_t)stretch.start % (size_t)getpagesize();
    if (stretch.bytes)
        madvise(stretch.start - offset, stretch.bytes + offset, MADV_POPULATE_WRITE);
#endif
}

static void drop_stretches(void *start, uint64_t first, uint64_t end)
{
    madvise((char *)start + first * STRETCH_BYTES, (end - first) * STRETCH_BYTES, MADV_DONTNEED);
}

void cool(void *array, size_t bytes)
{
    enum { STRETCHES_PER_PART = 8 };
    size_t skipped = -(uintptr_t)array % STRETCH_BYTES;
    if (bytes > 4 * LONG_BYTES && thread_is_spare())
        work_in_parts((bytes - skipped) / STRETCH_BYTES, STRETCHES_PER_PART, drop_stretches, NULL,
                      (char *)array + skipped);
}
