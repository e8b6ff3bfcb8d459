#include "warm.h"

#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/base/threads.h"

enum { STRETCH_BYTES = 512 << 10, LONG_BYTES = 3 << 20 };

void warm_start(void)
{
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, LONG_BYTES);
    mallopt(M_TRIM_THRESHOLD, 4 * LONG_BYTES);
#endif
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* A part does its warming long after it is forked, and the more threads, the longer. */
static size_t lead_of(size_t used_bytes)
{
    return least(used_bytes / 4, (threads_allowed() + 2) * (size_t)STRETCH_BYTES);
}

/* An array that will be long gets a mapping of its own while there is little to copy. */
size_t room_for(size_t used_bytes)
{
    size_t room = used_bytes + lead_of(used_bytes);
    return room > STRETCH_BYTES / 2 && room < LONG_BYTES ? LONG_BYTES : room;
}

Stretch stretch_of(void *array, size_t used_bytes, size_t *given)
{
    size_t from = *given > used_bytes ? *given : used_bytes;
    size_t to = least(from + STRETCH_BYTES, used_bytes + lead_of(used_bytes));
    if (to <= from)
        return (Stretch){0};
    *given = to;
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
