/* What every dialect is reduced to: one I/O call, or several that a table has already counted. */
#ifndef IOHIST_RECORD_H
#define IOHIST_RECORD_H

#include "kinds.h"

typedef enum {
    SIZE_EXACT,
    SIZE_FAILED,   /* the call returned an error */
    SIZE_UNKNOWN,  /* the trace does not say */
    SIZE_NONE,     /* the call is not one that moves bytes */
    SIZE_TURN,     /* only a call's place among the offsets: it is counted later, out of turn */
    SIZE_BINNED,   /* from `bytes` to `max_bytes`, together `total_bytes` */
    SIZE_UNSUMMED, /* from `bytes` to `max_bytes`, with no total */
    SIZE_TOTAL,    /* the bytes and time of calls that were given without: `count` were UNSUMMED */
} SizeForm;

/* Calls that were counted before they came here. */
typedef struct {
    uint64_t count;
    uint64_t max_bytes, total_bytes;
    uint64_t timed_bytes; /* moved by those whose durations add up to `dur_ns` */
} Batch;

/* What a trace's times count from, and how finely. All zeros is a fine clock that all share. */
typedef struct {
    uint32_t origin;  /* from trace_own_clock, if times count from the trace's own start */
    uint32_t tick_ns; /* if starts are too coarse to show which calls overlap */
} Clock;

typedef struct {
    const Kind *kind;
    SizeForm form;
    unsigned known; /* HAS_START to HAS_RANK */
    uint64_t bytes, offset, dur_ns, pid, rank;
    int64_t start_ns;
    Clock clock;
    Text file, host;
    uint32_t descriptor; /* tells apart files that have no name */
    bool is_out_of_turn;
    Text destination;   /* of a copy, whose `file` is what it reads */
    Text source;        /* empty for the operand itself */
    Text error;         /* of SIZE_FAILED, such as ENOSPC */
    const Batch *batch; /* NULL for one call; all forms from SIZE_BINNED on have one */
    const Text *cells;  /* from a table: a value for each column of --by */
} Event;

static inline uint64_t event_count(const Event *event)
{
    return event->batch ? event->batch->count : 1;
}

/* Takes the start and duration from two times. An end before the start gives no duration. */
static inline void event_set_span(Event *event, int64_t start_ns, int64_t end_ns)
{
    event->start_ns = start_ns;
    event->dur_ns = (uint64_t)end_ns - (uint64_t)start_ns;
    event->known |= HAS_START | known_if(end_ns >= start_ns, HAS_DURATION);
}

#endif
