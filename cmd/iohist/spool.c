#include "spool.h"

#include <errno.h>
#include <unistd.h>

#include "common/base/temp.h"

enum { MEMORY_BYTES = 2 << 20, PADDING = 8 };

static bool is_in_memory(Spooled spooled)
{
    return spooled.at + spooled.size <= MEMORY_BYTES;
}

bool spool_put(Spool *spool, Buffer *block, Spooled *spooled)
{
    Text rest = buffer_text(block);
    block->count = 0;
    pthread_mutex_lock(&spool->lock);
    *spooled = (Spooled){spool->bytes, rest.n};
    spool->bytes += rest.n;
    if (!spool->memory)
        spool->memory = ecalloc(1, MEMORY_BYTES + PADDING);
    if (!is_in_memory(*spooled) && spool->fd < 0)
        spool->fd = temp_file();
    int fd = spool->fd;
    pthread_mutex_unlock(&spool->lock);
    if (is_in_memory(*spooled)) {
        memcpy(spool->memory + spooled->at, rest.p, rest.n);
        return true;
    }
    while (fd >= 0 && rest.n) {
        ssize_t written = pwrite(fd, rest.p, rest.n, (off_t)(spooled->at + spooled->size - rest.n));
        if (written > 0) {
            rest = text_after(rest, (size_t)written);
        } else if (errno != EINTR) {
            temp_failed();
            return false;
        }
    }
    return fd >= 0;
}

Text spool_get(const Spool *spool, Spooled spooled, Buffer *room)
{
    if (is_in_memory(spooled))
        return (Text){spool->memory + spooled.at, spooled.size};
    vec_reserve(room, spooled.size + PADDING);
    if (pread(spool->fd, room->items, spooled.size, (off_t)spooled.at) == (ssize_t)spooled.size)
        return (Text){room->items, spooled.size};
    temp_failed();
    return TEXT("");
}

void spool_free(Spool *spool)
{
    if (spool->fd >= 0)
        close(spool->fd);
    free(spool->memory);
}
