/* Where readers leave their records: it selects them, and passes them on to a table's sink. */
#ifndef IOHIST_TRACE_H
#define IOHIST_TRACE_H

#include "common/read/parts.h"
#include "record.h"

typedef struct {
    void (*add)(void *state, const Input *in, const Event *event);
    Parting parting; /* all NULL if parts may share the state */
} Sink;

/* The header of the latest log in a stream, which two dialects share. */
typedef struct {
    uint64_t line;
    Buffer job; /* the lines that identify it, until its first record */
} DarshanLog;

typedef struct {
    const Settings *settings;
    Kinds *kinds;
    unsigned wanted; /* HAS_ and WANTS_ flags: readers need not work out the others */
    const Sink *sink;
    void *sink_state;

    Map passed_over; /* layers, by --layer; only until one is selected */
    uint64_t records, selected_records;
    uint64_t nameless_records; /* left out for want of a file name */
    uint32_t found_by_columns; /* a bit for each column of --by that some table had */
    IntMap darshan_forms;      /* each job's number, then a bit for the parser that gave it */

    /* Of the stream being read. */
    const char *explanation;
    Place explained_place;
    uint64_t records_before_stream;
    bool has_only_bins;
    DarshanLog darshan;
    Map stream_proofs; /* of the runs in this stream */
} Trace;

extern const Parting trace_parting;

static inline const Kind *trace_kind(const Trace *trace, Text layer, Text op)
{
    return kind_named(trace->kinds, layer, op);
}

/* For a dialect whose times count from its own start, so that no other stream's can be compared. */
Clock trace_own_clock(const Trace *trace, const Input *in);

/* Fills in the source, and a launcher's rank and host, if the event has none. */
void trace_add(Trace *trace, const Input *in, Event *event);

/* Says why the stream holds no sizes, if in the end it gives no records. */
void trace_explain(Trace *trace, const Input *in, const char *explanation);

/* The `begin` and `end` of a Reading. */
void trace_begin_stream(Input *in, void *trace);
void trace_end_stream(Input *in, void *trace);

/* Says so if an option named something that the input did not have, or a job came in two forms. */
void trace_check(const Trace *trace);

void trace_free(Trace *trace);

#endif
