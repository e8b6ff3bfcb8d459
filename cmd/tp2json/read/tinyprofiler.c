/*
 * A log (lines.c has a sample) in parts. In a long run these are the application's output, which is
 * only passed over. Where runs prove to be short and many, each part reads and writes some of them.
 */
#include "tinyprofiler.h"

#include "landmark.h"
#include "lines.h"

enum { MANY_RUNS = 4, SHORT_RUN_BYTES = 1 << 20 };

typedef struct {
    Reader reader;
    uint64_t runs_at_edge; /* of the whole, when it last read */
    bool is_part;
} Runs;

static void read_runs(Input *in, void *state)
{
    Runs *runs = state;
    Reader *reader = &runs->reader;
    reader->in = in;
    if (runs->is_part)
        reader->log->runs = reader->log->runs_before = runs->runs_at_edge + in->records_before;
    Text line;
    do
        reader_skip(reader);
    while (input_line(in, &line) && reader_take(reader, line));
    runs->runs_at_edge = reader->log->runs;
}

static const char *after_run(Text t, const void *state)
{
    const char *end = split_find_text(t, ") finalized");
    end = end ? text_find_byte(text_span(end, text_end(t)), '\n') : NULL;
    return end ? end + 1 : NULL;
}

/* A run that dies has this line too. */
static uint64_t count_runs(Text t)
{
    uint64_t count = 0;
    for (const char *at; (at = split_find_text(t, ") initialized")); count++)
        t = text_span(at + 1, text_end(t));
    return count;
}

static void *fork_runs(void *state)
{
    const Runs *whole = state;
    Runs *part = ecalloc(1, sizeof *part);
    *part = (Runs){{.log = log_parting.fork(whole->reader.log)}, whole->runs_at_edge, true};
    return part;
}

static bool merge_runs(void *whole, void *part)
{
    return log_parting.merge(((Runs *)whole)->reader.log, ((Runs *)part)->reader.log);
}

static void free_runs(void *forked)
{
    Runs *part = forked;
    log_parting.free(part->reader.log);
    reader_free(&part->reader);
    free(part);
}

/* A part that holds a mark hands back. */
static void skip_to_report(Input *in, void *unused)
{
    input_skip_to(in, running_marks);
}

static void read_log(Input *in, void *context)
{
    static const Parting by_runs = {fork_runs, merge_runs, free_runs, count_runs};
    Runs runs = {{in, context}};
    Reader *reader = &runs.reader;
    for (Text line; input_line(in, &line) && reader_take(reader, line);) {
        uint64_t count = reader->log->runs;
        if (count >= MANY_RUNS && in->bytes_in / count < SHORT_RUN_BYTES) {
            read_in_parts(in, read_runs, after_run, &by_runs, &runs);
            break;
        }
        if (reader->report == NO_REPORT)
            read_in_parts(in, skip_to_report, NULL, NULL, NULL);
        else
            reader_skip(reader);
    }
    reader_finish(reader);
    reader_free(reader);
}

static bool claims_log(Text line, const Input *in, void *context)
{
    return starts_log(line);
}

const Dialect tinyprofiler_dialect = {
    .name = "tinyprofiler",
    .what = "the output of an AMReX application with TinyProfiler, or its report file",
    .form = DIALECT_LINES,
    .claims = claims_log,
    .read = read_log,
    .marks = opening_marks,
};
