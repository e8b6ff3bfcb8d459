/* For traces that name no process and no moment: which run this is shows in the noise of its times.
 */
#ifndef IOHIST_FINGERPRINT_H
#define IOHIST_FINGERPRINT_H

#include "cmd/iohist/trace.h"

/* Stores a time or a duration, if the line has measured one. False if it is no part of the proof.
 */
typedef bool (*TimeInLine)(Text line, uint64_t *time);

/* Adds the first unread lines, until their times are too irregular for two runs to share, if ever.
 */
bool peek_at_fingerprint(Input *in, TimeInLine time_in, Buffer *proof);

/* False if that run has been read with the same `scope`, such as a layer: the stream is left out.
 */
bool goes_on_by_fingerprint(const Trace *trace, Input *in, Text scope, TimeInLine time_in);

/* The same evidence, gathered line by line, for a log that starts again within its stream. */
typedef struct {
    TimeInLine time_in;
    bool is_busy;  /* gathering the proof, or comparing with it */
    uint64_t mark; /* of its first line */
    struct Noise *noise;
} Repeat;

Repeat repeat_start(TimeInLine time_in);
void repeat_free(Repeat *repeat);
void repeat_take(Repeat *repeat, Input *in, Text line, uint64_t mark);

/* For each record. `telling` points to eight bytes of the line in which most lines differ. */
static inline void repeat_watch(Repeat *repeat, Input *in, Text line, const char *telling)
{
    uint64_t mark;
    memcpy(&mark, telling, sizeof mark);
    if (mark == repeat->mark || repeat->is_busy)
        repeat_take(repeat, in, line, mark);
}

#endif
