/*
 * bcc's biosnoop, in Python or on libbpf: a row as each request completes.
 *
 *     TIME(s)     COMM           PID     DISK      T    SECTOR     BYTES   QUE(ms) LAT(ms)
 *     0.000000    postgres       3120    nvme0n1   WS   81920      8192       0.01    0.21
 *     0.001304    Web Content    977     nvme0n1   R    2203648    131072     0.00    0.64
 *
 * COMM may hold blanks and DISK may be empty, so columns are counted from the right.
 */
#include "block.h"
#include "fingerprint.h"
#include "readers.h"

/* From T on; up to three more follow BYTES, the last of them LAT(ms). */
enum { FLAGS, SECTOR, BYTES, LAST_COLUMNS_MAX = 6 };

#define HOUR_NS (3600 * INT64_C(1000000000))

typedef struct {
    Reader reader;
    BlockKinds kinds;
    size_t columns;
    Clock clock;
    int64_t first_ns;
    bool has_rows;
    Repeat repeat;
} Biosnoop;

/* How many columns there are from T to the end; 0 if this is not the header. */
static size_t parse_header(Text line)
{
    if (!text_is_nocase(text_last_word(&line), "LAT(ms)"))
        return 0;
    for (size_t count = BYTES + 2; count <= LAST_COLUMNS_MAX; count++)
        if (text_is_nocase(text_last_word(&line), "BYTES"))
            return text_is_nocase(text_last_word(&line), "SECTOR") ? count : 0;
    return 0;
}

/* Seconds, or 17:58:57.814. */
static bool parse_time(Text text, int64_t *time_ns)
{
    uint64_t hours, minutes;
    if (parse_fixed(text, 9, time_ns))
        return *time_ns >= 0;
    if (!parse_u64(text_cut(&text, ':'), &hours) || !parse_u64(text_cut(&text, ':'), &minutes) ||
        !parse_fixed(text, 9, time_ns) || hours > 23 || minutes > 59 || text.n > 12 ||
        *time_ns < 0 || *time_ns > INT64_MAX / 2)
        return false;
    *time_ns += (int64_t)(hours * 60 + minutes) * 60 * 1000000000;
    return true;
}

/* TIME, COMM, PID and DISK. */
static void take_first_columns(const Biosnoop *biosnoop, Text start, Event *event)
{
    int64_t end_ns;
    if (parse_time(text_word(&start), &end_ns)) {
        bool is_next_day = !biosnoop->clock.origin && end_ns < biosnoop->first_ns - HOUR_NS;
        event->start_ns = end_ns + (is_next_day ? 24 * HOUR_NS : 0) - (int64_t)event->dur_ns;
        event->clock = biosnoop->clock;
        event->known |= HAS_START;
    }
    Text last = text_last_word(&start);
    bool has_disk = !parse_u64(last, &event->pid);
    event->file = has_disk && !text_is(last, "?") ? last : TEXT("");
    event->known |= known_if(!has_disk || parse_u64(text_last_word(&start), &event->pid), HAS_PID);
}

/* The first row shows which clock the times are on, and with a time of day which run this is. */
static bool take_first_row(Biosnoop *biosnoop, Input *in, Text line)
{
    Text rest = line, time = text_word(&rest);
    if (input_leaves_to_whole(in))
        return false;
    biosnoop->has_rows = true;
    parse_time(time, &biosnoop->first_ns);
    if (text_find_byte(time, ':'))
        return goes_on_with_run(in, line);
    biosnoop->clock = trace_own_clock(biosnoop->reader.trace, in);
    return true;
}

/* False if it is not a row. A request that has no sector has -1, signed or not. */
static bool take_row(Biosnoop *biosnoop, Input *in, Text line)
{
    Text fields[LAST_COLUMNS_MAX], start;
    size_t columns = biosnoop->columns;
    Event event = {.known = HAS_DURATION};
    uint64_t sector = UINT64_MAX;
    int64_t dur_ns;
    if (!split_last(line, fields, columns, &start) || !is_letter(fields[FLAGS].p[0]) ||
        !(field_u64(fields[SECTOR], &sector) || text_is(fields[SECTOR], "-1")) ||
        !field_u64(fields[BYTES], &event.bytes) || !parse_fixed(fields[columns - 1], 6, &dur_ns) ||
        dur_ns < 0)
        return false;
    Text decimals = fields[columns - 1];
    text_cut(&decimals, '.');
    if (in->unterminated && decimals.n < 2)
        return false;
    BlockOp op = block_op(fields[FLAGS]);
    bool is_flush = event.bytes == 0 && fields[FLAGS].p[0] == 'F';
    if ((!biosnoop->has_rows && !take_first_row(biosnoop, in, line)) ||
        (op == BLOCK_NO_DATA && !is_flush))
        return true;
    repeat_watch(&biosnoop->repeat, in, line, line.p);
    event.kind = is_flush ? biosnoop->kinds.sync : biosnoop->kinds.of[op];
    event.form = is_flush ? SIZE_NONE : SIZE_EXACT;
    event.dur_ns = (uint64_t)dur_ns;
    event.known |= block_offset(sector, &event.offset);
    if (biosnoop->reader.trace->wanted & (HAS_START | HAS_FILE | HAS_PID))
        take_first_columns(biosnoop, start, &event);
    trace_add(biosnoop->reader.trace, in, &event);
    return true;
}

static void read_rows(Input *in, void *state)
{
    for (Text line; input_line(in, &line);) {
        if (take_row(state, in, line))
            continue;
        if (input_hands_back(in, line))
            return;
        int64_t time_ns;
        if (text_has(line, "lost "))
            input_error(in, "biosnoop lost some requests here: trace one disk, with -d");
        else if (parse_time(text_word(&line), &time_ns))
            report_broken(in, "biosnoop row");
    }
}

/* Of a row that counts from the first: a time of day proves the run by itself. */
static bool seconds_in(Text line, uint64_t *time)
{
    int64_t time_ns = 0;
    bool has_time = parse_fixed(text_word(&line), 9, &time_ns);
    *time = (uint64_t)time_ns;
    return has_time;
}

static void read_biosnoop(Input *in, void *context)
{
    static const Splitting splitting = {sizeof(Biosnoop)};
    Repeat repeat = repeat_start(seconds_in);
    for (Text line; input_line(in, &line);) {
        Biosnoop biosnoop = {{context, &splitting},
                             block_kinds(context, LAYER_BLOCK),
                             .columns = parse_header(line),
                             .repeat = repeat};
        if (!biosnoop.columns)
            input_unread(in);
        if (!biosnoop.columns ||
            !goes_on_by_fingerprint(context, in, TEXT(LAYER_BLOCK), seconds_in))
            break;
        read_in_parts(in, read_rows, NULL, &reader_parting, &biosnoop);
        repeat = biosnoop.repeat;
    }
    repeat_free(&repeat);
}

static bool claims_biosnoop(Text line, const Input *in, void *context)
{
    return parse_header(line);
}

const Dialect biosnoop_dialect = {
    .name = "biosnoop",
    .what = "bcc's biosnoop",
    .form = DIALECT_LINES,
    .claims = claims_biosnoop,
    .read = read_biosnoop,
};
