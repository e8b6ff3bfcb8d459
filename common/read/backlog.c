#include "common/read/backlog.h"

#include <unistd.h>

#include "common/base/system.h"
#include "common/base/temp.h"

enum { WRITE_BYTES = 256 << 10 };

bool spill_flush(Spill *spill)
{
    if (spill->unwritten.count == 0)
        return true;
    lseek(spill->fd, (off_t)(spill->size - spill->unwritten.count), SEEK_SET); /* past a failure */
    bool written = write_all(spill->fd, spill->unwritten.items, spill->unwritten.count);
    if (!written)
        temp_failed();
    spill->unwritten.count = 0;
    return written;
}

bool backlog_spill(Backlog *backlog, Spill *spill)
{
    if (backlog->runs.count == 0)
        return true;
    if (!spill->is_open && (spill->fd = temp_file()) < 0)
        return false;
    spill->is_open = true;
    *vec_push(&backlog->extents) =
        (SpillExtent){spill->fd, (uint32_t)backlog->runs.count, spill->size};
    spill->size += backlog->runs.count;
    buffer_add_text(&spill->unwritten, buffer_text(&backlog->runs));
    vec_free(&backlog->runs);
    return spill->unwritten.count < WRITE_BYTES || spill_flush(spill);
}

void backlog_append(Backlog *backlog, const Backlog *later)
{
    vec_append(&backlog->extents, &later->extents);
    buffer_add_text(&backlog->runs, buffer_text(&later->runs));
    backlog->next_line = 0;
}

bool backlog_read(const Backlog *backlog, BacklogCursor *cursor, Text *runs)
{
    size_t next = cursor->next++;
    if (next >= backlog->extents.count) {
        *runs = next == backlog->extents.count ? buffer_text(&backlog->runs) : TEXT("");
        return true;
    }
    SpillExtent extent = backlog->extents.items[next];
    vec_reserve(&cursor->bytes, extent.length);
    if (pread(extent.fd, cursor->bytes.items, extent.length, (off_t)extent.offset) !=
        (ssize_t)extent.length) {
        temp_failed();
        return false;
    }
    *runs = (Text){cursor->bytes.items, extent.length};
    return true;
}

void backlog_free(Backlog *backlog)
{
    vec_free(&backlog->extents);
    vec_free(&backlog->runs);
}

void spill_free(Spill *spill)
{
    if (spill->is_open)
        close(spill->fd);
    vec_free(&spill->unwritten);
}
