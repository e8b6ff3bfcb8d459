/* Lines that wait their turn, each with its number: in memory, and then in a temporary file. */
#ifndef COMMON_BACKLOG_H
#define COMMON_BACKLOG_H

#include "common/base/alloc.h"

/* The file that any number of backlogs share. All zeros is none yet. */
typedef struct {
    bool is_open;
    int fd;
    uint64_t size;
    Buffer unwritten; /* its end */
} Spill;

typedef struct {
    int fd;
    uint32_t length;
    uint64_t offset;
} SpillExtent;

/* Runs of consecutive lines. All zeros is empty. */
typedef struct {
    VEC(SpillExtent) extents;
    Buffer runs;
    size_t last_run;    /* where it starts in `runs` */
    uint64_t next_line; /* the number that would continue it */
} Backlog;

typedef struct {
    uint64_t first_line;
    uint32_t lines, bytes;
} RunHead;

static inline void backlog_add(Backlog *backlog, uint64_t number, Text line, bool terminated)
{
    Buffer *runs = &backlog->runs;
    RunHead head = {number, 0, 0};
    vec_reserve(runs, runs->count + sizeof head + line.n + 1);
    if (runs->count && number == backlog->next_line) {
        memcpy(&head, runs->items + backlog->last_run, sizeof head);
    } else {
        backlog->last_run = runs->count;
        runs->count += sizeof head;
    }
    head.lines++;
    head.bytes += (uint32_t)line.n + terminated;
    memcpy(runs->items + backlog->last_run, &head, sizeof head);
    memcpy(runs->items + runs->count, line.p, line.n);
    runs->items[runs->count + line.n] = '\n';
    runs->count += line.n + terminated;
    backlog->next_line = number + 1;
}

/* Moves what is in memory to the file, and writes the file's end. False after reporting an error.
 */
bool backlog_spill(Backlog *backlog, Spill *spill);
bool spill_flush(Spill *spill);

/* Copies in what comes after it. If that has extents, the backlog must have nothing in memory. */
void backlog_append(Backlog *backlog, const Backlog *later);

/* All zeros is a backlog's start. */
typedef struct {
    size_t next;
    Buffer bytes;
} BacklogCursor;

/* The next runs, each a RunHead and its text; none at the end. Its spills must be flushed. */
bool backlog_read(const Backlog *backlog, BacklogCursor *cursor, Text *runs);

void backlog_free(Backlog *backlog);
void spill_free(Spill *spill);

#endif
