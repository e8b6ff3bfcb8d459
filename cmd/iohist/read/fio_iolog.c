/*
 * fio's write_iolog. Version 2 has no times, which version 3 gives in microseconds:
 *
 *     fio version 3 iolog
 *     21 /data/a.dat add
 *     540 /data/a.dat write 1048576 65536
 *     910 /data/a.dat sync 1048576 0
 */
#include "block.h"
#include "fingerprint.h"
#include "readers.h"

typedef struct {
    Reader reader;
    BlockKinds kinds;
    Clock clock;
    Repeat repeat;
    bool has_times;
} Iolog;

static BlockOp op_of(Text action)
{
    return text_is(action, "read")    ? BLOCK_READ
           : text_is(action, "write") ? BLOCK_WRITE
           : text_is(action, "trim")  ? BLOCK_TRIM
                                      : BLOCK_NO_DATA;
}

/* The length of a wait can be other than 0, but it is not I/O. */
static bool moves_nothing(Text line)
{
    Text last = text_last_word(&line);
    text_last_word(&line);
    Text action = text_last_word(&line);
    return text_is(last, "add") || text_is(last, "open") || text_is(last, "close") ||
           text_is(action, "wait") || text_has(action, "sync");
}

static bool take_time_and_file(Text start, bool has_times, Event *event)
{
    uint64_t start_us;
    start = text_trim_left(start);
    if (has_times &&
        (!take_u64(&start, &start_us) || __builtin_mul_overflow(start_us, 1000, &event->start_ns)))
        return false;
    event->file = text_trim_left(start);
    return event->file.n;
}

static bool has_header(Text line, bool *has_times)
{
    line = text_trim(line);
    if (!text_starts_nocase(line, "fio version "))
        return false;
    *has_times = text_is_nocase(line, "fio version 3 iolog");
    return *has_times || text_is_nocase(line, "fio version 2 iolog");
}

static bool is_record(Text line)
{
    for (Text word; (word = text_word(&line)).n;)
        if (op_of(word) != BLOCK_NO_DATA)
            return text_trim(line).n == 0 || is_digit(*text_trim(line).p);
    return false;
}

static void read_lines(Input *in, void *state)
{
    Iolog *iolog = state;
    bool has_times = iolog->has_times;
    Event event = {.clock = iolog->clock};
    for (Text line, fields[3], start; input_line(in, &line);) {
        BlockOp op = split_last(line, fields, 3, &start) ? op_of(fields[0]) : BLOCK_NO_DATA;
        /* The length comes last, so only a round one shows that the last line is whole. */
        if (op != BLOCK_NO_DATA && field_u64(fields[1], &event.offset) &&
            field_u64(fields[2], &event.bytes) && take_time_and_file(start, has_times, &event) &&
            (!in->unterminated || event.bytes % SECTOR_BYTES == 0)) {
            repeat_watch(&iolog->repeat, in, line, line.p);
            event.kind = iolog->kinds.of[op];
            event.known = HAS_OFFSET | known_if(has_times, HAS_START);
            trace_add(iolog->reader.trace, in, &event);
        } else if (has_header(line, &has_times)) {
            if (!input_leaves_to_whole(in))
                iolog->has_times = has_times;
        } else if (moves_nothing(line)) {
            continue;
        } else if (input_hands_back(in, line)) {
            return;
        } else if (is_record(line)) {
            report_broken(in, "iolog line");
        }
    }
}

static bool microseconds_in(Text line, uint64_t *time)
{
    return parse_u64(text_word(&line), time);
}

static void read_iolog(Input *in, void *context)
{
    static const Splitting splitting = {sizeof(Iolog)};
    Trace *trace = context;
    if (!goes_on_by_fingerprint(trace, in, TEXT("fio:iolog"), microseconds_in))
        return;
    Iolog iolog = {{trace, &splitting},
                   block_kinds(trace, "fio:iolog"),
                   trace_own_clock(trace, in),
                   repeat_start(microseconds_in)};
    read_in_parts(in, read_lines, NULL, &reader_parting, &iolog);
    repeat_free(&iolog.repeat);
}

static bool claims_iolog(Text line, const Input *in, void *context)
{
    bool has_times;
    return has_header(line, &has_times);
}

const Dialect fio_iolog_dialect = {
    .name = "fio-iolog",
    .what = "fio's write_iolog",
    .form = DIALECT_LINES,
    .claims = claims_iolog,
    .read = read_iolog,
};
