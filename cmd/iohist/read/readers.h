/* The dialects, one to a file. Each takes a Trace as its context. */
#ifndef IOHIST_READERS_H
#define IOHIST_READERS_H

#include "common/base/number.h"
#include "common/base/split.h"
#include "common/read/dialect.h"
#include "reader.h"

extern const Dialect nsys_sqlite_dialect, nsys_report_dialect, nsys_json_dialect, nsys_csv_dialect,
    nvprof_dialect, kineto_dialect, strace_dialect, fio_iolog_dialect, fio_log_dialect,
    blkparse_dialect, biosnoop_dialect, dxt_dialect, darshan_dialect, table_dialect, fields_dialect,
    sizes_dialect, sizeless_text_dialect, sizeless_binary_dialect;

/* parse_u64 with fewer branches, for a field of an Input's line. */
__attribute__((always_inline)) static inline bool field_u64(Text field, uint64_t *value)
{
    return parse_padded_digits(field, value) || parse_u64(field, value);
}

/* Reports a line that starts as a record does, but is not one. */
static inline void report_broken(const Input *in, const char *record)
{
    input_error(in, "this %s is %s, and is left out", record,
                in->unterminated ? "cut short" : "damaged");
}

static inline void report_repeat(Place place)
{
    say_error_at(place, "the same log starts again here, so it counts twice: give it once");
}

/* For a reader that starts anew at each log of a stream. */
static inline void refuse_repeat(Trace *trace, const Input *in, Text proof)
{
    size_t earlier = map_count(&trace->stream_proofs);
    if (map_intern(&trace->stream_proofs, proof) < earlier)
        report_repeat(input_place(in));
}

/* For a proof of which run this is. False if it has been read: then the stream is left out. */
static inline bool goes_on_with_run(Input *in, Text proof)
{
    bool is_new = input_is_new_run(in, proof);
    if (!is_new)
        input_leave_out(in);
    return is_new;
}

#endif
