/* Sorts lines with a prefix into a backlog for each writer. For ranks.c alone. */
#ifndef COMMON_SORTER_H
#define COMMON_SORTER_H

#include "common/base/map.h"
#include "common/read/backlog.h"
#include "common/read/prefix_cut.h"
#include "common/read/turns.h"

typedef struct {
    uint32_t id; /* in order of appearance, and of its name */
    int32_t rank;
    size_t host_at, host_bytes; /* in its name */
    bool recognised;
    Backlog backlog;
    Buffer unfinished; /* the start of a line that the launcher broke off */
    Turns *turns;      /* under PREFIX_WITH_PIDS */
} Writer;

/* Writer 0 is live: its lines stay in memory, to be taken as they come. */
typedef struct Sorter {
    Input *labelled;
    PrefixCutter cutter;

    /* The rest starts as zeros. */
    Map names;
    VEC(Writer) writers;
    uint32_t last_writer;
    size_t unfinished_lines;
    uint64_t live_lines, other_lines, other_bytes;
    size_t bytes_in_memory; /* of the others */
    Spill spill;
    struct Sorter *whole, *next_spare; /* parts are used again, and their files stay open */
} Sorter;

static inline Buffer *sorter_live_runs(const Sorter *sorter)
{
    return &sorter->writers.items[0].backlog.runs;
}

void sorter_add_line(Sorter *sorter, Text line);

/* Until the live writer has something, or the input ends. */
void sorter_read_on(Sorter *sorter);

void sorter_free(Sorter *sorter);

#endif
