/*
 * fio's logs of each I/O: milliseconds, a value, direction and bytes; then the offset (with
 * log_offset), the priority (from fio 3.18) and the issue time (with log_issue_time).
 *
 *     3, 81240, 0, 4096, 1048576, 0
 *     3, 240113, 1, 65536, 8192, 0
 */
#include "block.h"
#include "fingerprint.h"
#include "fio_values.h"
#include "readers.h"

typedef struct {
    Reader reader;
    BlockKinds kinds;
    FioLog log;
    size_t last_count;
    bool fifth_is_offset;
    Clock clock;
    Repeat repeat;
} Fio;

/* False if it is not a row. */
static inline bool parse_row(Text line, FioRow *row)
{
    size_t count = 0;
    *row = (FioRow){0};
    line = text_trim(line);
    do {
        if (count == FIO_COLUMNS || !take_u64(&line, &row->values[count++]))
            return false;
        /* Only the priority is ever hexadecimal, and it is not used. */
        if (text_eat(&line, "x")) {
            line = text_after(line, line.n < 4 ? line.n : 4);
            row->has_hex = true;
        }
    } while (text_eat(&line, ", "));
    row->count = count;
    return line.n == 0 && count > FIO_BYTES && row->values[FIO_DIRECTION] < BLOCK_NO_DATA;
}

/* False at the end, or at another dialect's line. */
static inline bool next_row(Fio *fio, Input *in, size_t last_count, FioRow *row)
{
    for (Text line; input_line(in, &line);) {
        bool is_row = parse_row(line, row);
        if (is_row && !(in->unterminated && row->count < last_count)) {
            repeat_watch(&fio->repeat, in, line, line.p);
            return true;
        }
        if (!is_row && input_hands_back(in, line))
            break;
        if (text_trim(line).n && is_digit(text_trim(line).p[0]))
            report_broken(in, "row of fio's log");
    }
    return false;
}

/* A row's milliseconds are those of its end. */
static void take_rough_start(const FioRow *row, Event *event)
{
    event->clock.tick_ns = 1000000;
    event->known |= known_if(
        !__builtin_mul_overflow(row->values[FIO_MS], event->clock.tick_ns, &event->start_ns),
        HAS_START);
    if ((event->known & HAS_DURATION) && event->start_ns >= 0)
        event->start_ns -=
            event->dur_ns < (uint64_t)event->start_ns ? (int64_t)event->dur_ns : event->start_ns;
}

static inline void take_row(Fio *fio, Input *in, const FioRow *row, Event *event)
{
    const uint64_t *values = row->values;
    /* A fifth and last column is a priority of 0 or 1, or before fio 3.18 an offset. */
    bool has_offset = row->count > FIO_PRIORITY || values[FIO_OFFSET] > 1 ||
                      (row->count == fio->last_count && fio->fifth_is_offset);
    if (has_offset != fio->fifth_is_offset || row->count != fio->last_count) {
        if (input_leaves_to_whole(in))
            return;
        fio->fifth_is_offset = has_offset;
        fio->last_count = row->count;
    }
    event->kind = fio->kinds.of[values[FIO_DIRECTION]];
    event->form = values[FIO_BYTES] ? SIZE_EXACT : SIZE_UNKNOWN;
    event->bytes = values[FIO_BYTES];
    event->dur_ns = values[FIO_VALUE];
    event->offset = values[FIO_OFFSET];
    event->start_ns = (int64_t)values[FIO_ISSUE_NS];
    event->clock = fio->clock;
    event->known = known_if(fio->log.has_latencies, HAS_DURATION) |
                   known_if(has_offset, HAS_OFFSET) | known_if(event->start_ns, HAS_START);
    if ((fio->reader.trace->wanted & WANTS_ROUGH_START) && !event->start_ns)
        take_rough_start(row, event);
    trace_add(fio->reader.trace, in, event);
}

__attribute__((flatten)) static void read_rows(Input *in, void *state)
{
    Fio *fio = state;
    Event event = {0};
    for (FioRow row; next_row(fio, in, fio->last_count, &row);)
        take_row(fio, in, &row, &event);
}

/* An IOPS log's value is always 1, and its milliseconds may be another job's too. */
static bool value_in(Text line, uint64_t *value)
{
    FioRow row;
    bool is_row = parse_row(line, &row);
    *value = row.values[FIO_VALUE];
    return is_row;
}

static void read_log(Input *in, void *context)
{
    static const Splitting splitting = {sizeof(Fio)};
    Trace *trace = context;
    if (!goes_on_by_fingerprint(trace, in, text_of(fio_layer(in)), value_in))
        return;
    Fio fio = {{trace, &splitting}, .clock = trace_own_clock(trace, in), repeat_start(value_in)};
    VEC(FioRow) first = {0};
    FioRow row = {0};
    bool goes_on = true;
    while ((first.count == 0 || first.count < fio_rows_to_judge(in, first.items)) &&
           (goes_on = next_row(&fio, in, row.count, &row)))
        *vec_push(&first) = row;
    if (first.count && fio_judge(in, first.items, first.count, &fio.log)) {
        fio.kinds = block_kinds(trace, fio.log.layer);
        Event event = {0};
        for (size_t i = 0; i < first.count; i++)
            take_row(&fio, in, &first.items[i], &event);
        if (goes_on)
            read_in_parts(in, read_rows, NULL, &reader_parting, &fio);
    } else if (first.count) {
        input_abandon(in);
    }
    vec_free(&first);
    repeat_free(&fio.repeat);
}

static bool claims_log(Text line, const Input *in, void *context)
{
    const Trace *trace = context;
    FioRow row;
    return (in->forced || !trace->settings->column) && parse_row(line, &row);
}

const Dialect fio_log_dialect = {
    .name = "fio-log",
    .what = "fio's write_lat_log",
    .form = DIALECT_LINES,
    .claims = claims_log,
    .read = read_log,
};
