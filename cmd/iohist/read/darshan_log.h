/* The header that darshan-parser and darshan-dxt-parser share, which says what job this is. */
#ifndef IOHIST_DARSHAN_LOG_H
#define IOHIST_DARSHAN_LOG_H

#include "cmd/iohist/trace.h"

static inline bool darshan_starts_log(Text line)
{
    return text_starts(line, "# darshan log version:");
}

static inline bool darshan_is_warning(Text line)
{
    return text_starts(line, "# *WARNING*: The ") || text_starts(line, "# *ERROR*: The ");
}

/* Takes any line that starts with '#'. */
void darshan_take_comment(Trace *trace, Input *in, Text line);

typedef enum { DARSHAN_COUNTERS, DARSHAN_DXT } DarshanForm;

/* Before each parser's records. False if the job has been read already: the stream is left out. */
bool darshan_is_new_job(Trace *trace, Input *in, DarshanForm form);

#endif
