/* For traces that name no process and no moment: which run this is shows in the noise of its times.
 */
#ifndef IOHIST_FINGERPRINT_H
#define IOHIST_FINGERPRINT_H

#include "cmd/iohist/trace.h"

/* Stores a time or a duration, if the line has measured one. False if it is no part of the proof.
 */
typedef bool (*TimeInLine)(Text line, uint64_t *time);

/*
 * Looks at the first unread lines, until their times are too irregular for two runs to share. False
 * if that run has been read with the same `scope`, such as a layer: then the stream is left out.
 */
bool goes_on_by_fingerprint(const Trace *trace, Input *in, Text scope, TimeInLine time_in);

#endif
