/*
 * Lines with a prefix, sorted into a stream for each rank, host or container, without it. One
 * stream is passed on as it comes; the others wait, beyond a few megabytes in a temporary file.
 * Time stamps name no writer, so they leave one stream.
 */
#ifndef COMMON_RANKS_H
#define COMMON_RANKS_H

#include "common/read/backlog.h"
#include "common/read/prefix.h"

typedef struct Sorter Ranks;

/* From the input's next line on, whose writer is number 0. */
Ranks *ranks_start(Input *labelled, const PrefixForm *form);

/* Once writer 0 is done with. Returns how many others there are, from 1 and by rank. */
uint64_t ranks_sort_rest(Ranks *ranks, uint64_t *bytes);

/* One writer's lines. Those that have waited can be read in any thread, and more than once. */
typedef struct {
    Input in;
    Ranks *ranks;
    size_t writer;
    BacklogCursor cursor;
    Text runs, run;     /* still to be delivered */
    uint64_t next_line; /* as the stream counts, or 0 at its start */
} RankInput;

void ranks_open(Ranks *ranks, size_t writer, RankInput *rank);
void ranks_close(RankInput *rank, bool recognised);

/* Notes ranks that gave nothing where others did. Returns whether any was recognised. */
bool ranks_finish(Ranks *ranks);

#endif
