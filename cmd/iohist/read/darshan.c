/*
 * darshan-parser, which has no calls but counts them in ten bins. Tabs separate module, rank,
 * record id, counter, value and file name. With --total the lines are as the last one here.
 *
 *     # darshan log version: 3.41
 *     POSIX   -1  4711  POSIX_BYTES_READ          41000     /scratch/in.h5  /scratch  lustre
 *     POSIX   -1  4711  POSIX_SIZE_READ_1K_10K    10        /scratch/in.h5  /scratch  lustre
 *     MPI-IO  2   4711  MPIIO_SIZE_READ_AGG_0_100 1         /scratch/in.h5  /scratch  lustre
 *     total_POSIX_SIZE_READ_1K_10K: 10
 *
 * The header, which darshan-dxt-parser writes too, is read here.
 */
#include "darshan_log.h"
#include "readers.h"

enum { MODULE, RANK, RECORD_ID, COUNTER, VALUE, FILE_NAME, FIELDS };
enum { READS, WRITES, METADATA };
enum { ALL_BINS = (1 << DARSHAN_BINS) - 1 };

typedef struct {
    Text record; /* module, rank and id; for totals, the counter's first word */
    Text rank, name, value, file;
    bool is_total;
} Counter;

typedef struct {
    uint64_t counts[DARSHAN_BINS], bytes;
    uint64_t unsized_calls; /* the STDIO module counts its calls, but not by size */
    int64_t total_ns;
    unsigned bins_seen; /* a bit for each */
    bool has_bytes, has_time;
} Direction;

typedef struct {
    Reader reader;
    Input *in;
    bool has_files; /* with --all, totals follow the files' records and repeat them */
    Buffer record, layer, file;
    Event event;
    Direction directions[3]; /* reads, writes, and calls that move no data */
} Darshan;

static bool parse_counter(Text line, Counter *counter)
{
    line = text_trim_left(line);
    *counter = (Counter){.is_total = text_eat(&line, "total_")};
    if (counter->is_total) {
        Text name = counter->name = text_cut(&line, ':');
        counter->record = text_cut(&name, '_');
        counter->value = text_trim(line);
        return name.n && counter->record.n && !(counter->record.p[0] & 0x20);
    }
    Text fields[FIELDS];
    uint64_t id;
    if (split_on(line, '\t', fields, FIELDS) < FIELDS || fields[COUNTER].n == 0 ||
        fields[MODULE].n == 0 || fields[COUNTER].p[0] != fields[MODULE].p[0] ||
        !field_u64(fields[RECORD_ID], &id))
        return false;
    *counter = (Counter){text_span(line.p, fields[COUNTER].p),
                         fields[RANK],
                         fields[COUNTER],
                         fields[VALUE],
                         fields[FILE_NAME],
                         false};
    return true;
}

static void add_batch(Darshan *darshan, Event *event, SizeForm form, Batch batch)
{
    event->form = form;
    event->batch = &batch;
    trace_add(darshan->reader.trace, darshan->in, event);
    event->batch = NULL;
}

static void add_direction(Darshan *darshan, const Direction *direction, int which)
{
    static const char *const ops[] = {"read", "write", "meta"};
    Event event = darshan->event;
    event.kind =
        trace_kind(darshan->reader.trace, buffer_text(&darshan->layer), text_of(ops[which]));
    Batch total = {.total_bytes = direction->bytes, .timed_bytes = direction->bytes};
    for (uint32_t bin = 0; bin < DARSHAN_BINS; bin++) {
        BinRange range = darshan_bin_range(bin);
        event.bytes = range.min_bytes;
        total.count += direction->counts[bin];
        if (direction->counts[bin])
            add_batch(darshan, &event, SIZE_UNSUMMED,
                      (Batch){direction->counts[bin], range.max_bytes});
    }
    if (direction->unsized_calls && which != METADATA)
        add_batch(darshan, &event, SIZE_UNKNOWN, (Batch){direction->unsized_calls});
    event.dur_ns = (uint64_t)direction->total_ns;
    event.known |= known_if(direction->has_time, HAS_DURATION);
    if (which == METADATA)
        add_batch(darshan, &event, SIZE_NONE, (Batch){direction->unsized_calls});
    else if (direction->has_bytes && (total.count || direction->unsized_calls))
        add_batch(darshan, &event, SIZE_TOTAL, total);
}

static bool is_cut(const Direction *direction)
{
    return direction->has_bytes && direction->bins_seen && direction->bins_seen != ALL_BINS;
}

static void end_record(Darshan *darshan)
{
    for (int which = READS; which <= METADATA; which++) {
        const Direction *direction = &darshan->directions[which];
        if (is_cut(direction))
            input_error(darshan->in, "the record that ends here lacks some of its size counters");
        else if (direction->bins_seen || direction->unsized_calls)
            add_direction(darshan, direction, which);
    }
    memset(darshan->directions, 0, sizeof darshan->directions);
    darshan->record.count = 0;
}

static void start_record(Darshan *darshan, const Counter *counter)
{
    darshan->file.count = darshan->layer.count = 0;
    buffer_add_text(&darshan->record, counter->record);
    buffer_add_text(&darshan->file, counter->file);
    darshan->event = (Event){.file = buffer_text(&darshan->file)};
    /* A file that all ranks share has the rank -1. */
    darshan->event.known = known_if(parse_u64(counter->rank, &darshan->event.rank), HAS_RANK);
}

static void name_layer(Darshan *darshan, Text words)
{
    darshan->layer.count = 0;
    for (size_t i = 0; i < words.n; i++)
        *vec_push(&darshan->layer) = to_lower(words.p[i]);
}

/* POSIX_SIZE_READ_0_100, MPIIO_SIZE_WRITE_AGG_1G_PLUS: the words before SIZE name the layer. */
static void take_bin(Darshan *darshan, Text name, uint64_t count)
{
    static const char *const bins[DARSHAN_BINS] = {"0_100",   "100_1K", "1K_10K", "10K_100K",
                                                   "100K_1M", "1M_4M",  "4M_10M", "10M_100M",
                                                   "100M_1G", "1G_PLUS"};
    const char *size = split_find_text(name, "_SIZE_");
    if (!size)
        return;
    Text rest = text_span(size + strlen("_SIZE_"), text_end(name));
    bool writes = text_eat(&rest, "WRITE_");
    if (!writes && !text_eat(&rest, "READ_"))
        return;
    text_eat(&rest, "AGG_");
    uint32_t bin = 0;
    while (bin < DARSHAN_BINS && !text_is(rest, bins[bin]))
        bin++;
    if (bin == DARSHAN_BINS)
        return;
    darshan->directions[writes].counts[bin] = count;
    darshan->directions[writes].bins_seen |= 1u << bin;
    name_layer(darshan, text_span(name.p, size));
}

static void take_unsized_calls(Darshan *darshan, Text name, int which, uint64_t count)
{
    darshan->directions[which].unsized_calls += count;
    if (darshan->layer.count == 0)
        name_layer(darshan, text_cut(&name, '_'));
}

/* A value of -1 means that Darshan did not count it. */
static void take_counter(Darshan *darshan, const Counter *counter)
{
    Text name = counter->name;
    bool writes = text_ends(name, "_BYTES_WRITTEN") || text_ends(name, "_F_WRITE_TIME");
    bool is_metadata = text_ends(name, "_F_META_TIME");
    Direction *direction = &darshan->directions[is_metadata ? METADATA : writes];
    uint64_t count;
    if (!text_equal(counter->record, buffer_text(&darshan->record))) {
        end_record(darshan);
        start_record(darshan, counter);
    }
    if (is_metadata || text_ends(name, "_F_READ_TIME") || text_ends(name, "_F_WRITE_TIME"))
        direction->has_time =
            parse_fixed(counter->value, 9, &direction->total_ns) && direction->total_ns >= 0;
    else if (writes || text_ends(name, "_BYTES_READ"))
        direction->has_bytes = parse_u64(counter->value, &direction->bytes);
    else if (!field_u64(counter->value, &count))
        return;
    else if (text_is(name, "STDIO_READS") || text_is(name, "STDIO_WRITES"))
        take_unsized_calls(darshan, name, text_ends(name, "WRITES"), count);
    else if (text_ends(name, "_OPENS") || text_ends(name, "_STATS") || text_ends(name, "_SEEKS"))
        take_unsized_calls(darshan, name, METADATA, count);
    else
        take_bin(darshan, name, count);
}

static bool claims_darshan(Text line, const Input *in, void *context)
{
    Counter counter;
    line = text_trim_left(line);
    return darshan_starts_log(line) || darshan_is_warning(line) ||
           ((split_find_text(line, "_SIZE_") || split_find_text(line, "_BYTES_")) &&
            parse_counter(line, &counter));
}

static void take_line(Darshan *darshan, Input *in, const Counter *counter)
{
    Trace *trace = darshan->reader.trace;
    if (trace->darshan.job.count && !darshan_is_new_job(trace, in, DARSHAN_COUNTERS))
        return;
    if (!counter->is_total && !darshan->has_files && !input_leaves_to_whole(in))
        darshan->has_files = true;
    if (in->unterminated && counter->is_total && !text_is(counter->value, "0"))
        report_broken(in, "counter");
    else if (counter->is_total != darshan->has_files)
        take_counter(darshan, counter);
}

static void read_lines(Input *in, void *state)
{
    Darshan *darshan = state;
    darshan->in = in;
    for (Text line; input_line(in, &line);) {
        Counter counter;
        if (parse_counter(line, &counter)) {
            take_line(darshan, in, &counter);
            continue;
        }
        if (!claims_darshan(line, in, NULL) && input_hands_back(in, line))
            return;
        if (darshan_starts_log(text_trim_left(line))) {
            end_record(darshan);
            darshan->has_files = false;
        }
        darshan_take_comment(darshan->reader.trace, in, text_trim_left(line));
        if (in->unterminated && darshan->record.count && !text_has(line, "#"))
            report_broken(in, "counter");
    }
    /* An edge lies between two records. One that is cut is reported at the next one's line. */
    if (!input_at_edge(in))
        return;
    if (is_cut(&darshan->directions[READS]) || is_cut(&darshan->directions[WRITES]))
        input_leaves_to_whole(in);
    else
        end_record(darshan);
}

static const char *record_start(Text t, const void *state)
{
    Counter counter, before = {0};
    for (text_cut(&t, '\n'); text_find_byte(t, '\n'); before = counter) {
        const char *start = t.p;
        if (!parse_counter(text_cut(&t, '\n'), &counter) || counter.is_total)
            counter = (Counter){0};
        else if (before.record.n && !text_equal(counter.record, before.record))
            return start;
    }
    return NULL;
}

static void detach(void *state)
{
    Darshan *part = state;
    part->record = part->layer = part->file = (Buffer){0};
}

static bool follows(const void *state, const void *part)
{
    const Darshan *whole = state;
    return whole->record.count == 0 && whole->reader.trace->darshan.job.count == 0;
}

static void release(void *state)
{
    Darshan *darshan = state;
    vec_free(&darshan->record);
    vec_free(&darshan->layer);
    vec_free(&darshan->file);
}

static void read_darshan(Input *in, void *context)
{
    static const Splitting splitting = {sizeof(Darshan), detach, follows, NULL, release};
    Darshan darshan = {{context, &splitting}};
    read_in_parts(in, read_lines, record_start, &reader_parting, &darshan);
    end_record(&darshan);
    release(&darshan);
}

const Dialect darshan_dialect = {
    .name = "darshan",
    .what = "darshan-parser's size counters",
    .form = DIALECT_LINES,
    .claims = claims_darshan,
    .read = read_darshan,
    .may_be_preamble = true,
};
