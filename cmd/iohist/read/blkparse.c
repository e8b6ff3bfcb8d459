/*
 * blkparse's default output: device, CPU, sequence, seconds, pid, action, flags, sector + sectors.
 *
 *     259,0    2       41     0.104000210  3120  Q  WS 81920 + 16 [postgres]
 *     259,0    2       42     0.104001930  3120  G  WS 81920 + 16 [postgres]
 *     259,0    2       43     0.104006120  3120  D  WS 81920 + 16 [postgres]
 *     259,0    0       17     0.104220750     0  C  WS 81920 + 16 [0]
 *
 * Every action repeats the size, so Q (queued), D (sent to the device) and C (completed) are layers
 * of their own, and the others are not counted.
 */
#include "block.h"
#include "fingerprint.h"
#include "readers.h"
#include "requests.h"

enum { DEVICE, CPU, SEQUENCE, SECONDS, PID, ACTION, FLAGS, SECTOR, PLUS, SECTORS, REST, FIELDS };

/* A completion of what was sent before its part began. */
typedef struct {
    Event event;
    Request request;
    uint64_t sent_in_part;
} Completion;

typedef struct {
    Reader reader;
    Input *in;
    BlockKinds queued, issued, completed;
    Requests requests;
    uint64_t requeued; /* how many of them wait to be sent again */
    Event event;
    Repeat repeat;
    VEC(Completion) early;
    Arena early_devices;
} Blkparse;

static inline bool parse_device(Text text, uint64_t *device)
{
    uint64_t major, minor;
    if (!take_u64(&text, &major) || !text_eat(&text, ",") || !parse_u64(text, &minor))
        return false;
    *device = major << 20 | minor;
    return true;
}

/* False for a request that is being sent again, which counts once. */
static bool issue(Blkparse *blkparse, Request request)
{
    Requests *requests = &blkparse->requests;
    if (blkparse->requeued && input_leaves_to_whole(blkparse->in))
        return false;
    Request *sent = blkparse->requeued ? requests_find(requests, &request, 0) : NULL;
    bool is_again = sent && sent->is_requeued;
    blkparse->requeued -= is_again;
    requests_add(requests, request);
    return !is_again;
}

static void requeue(Blkparse *blkparse, const Request *request)
{
    Request *sent = requests_find(&blkparse->requests, request, 0);
    if (!input_leaves_to_whole(blkparse->in) && sent && !sent->is_requeued) {
        sent->is_requeued = true;
        blkparse->requeued++;
    }
}

/* A completion has the time since its D, and that line's pid: its own is whatever was running. */
static void complete(Blkparse *blkparse, Event *event, const Request *request, uint64_t later)
{
    Request *sent = requests_find(&blkparse->requests, request, later);
    if (sent) {
        sent->is_in_flight = false;
        event->pid = sent->pid;
        event->known |= HAS_PID;
        event_set_span(event, sent->start_ns, request->start_ns);
    }
    trace_add(blkparse->reader.trace, blkparse->in, event);
}

static void put_off(Blkparse *blkparse, const Request *request)
{
    Trace *trace = blkparse->reader.trace;
    Event *event = &blkparse->event;
    Completion *early = vec_push(&blkparse->early);
    *early = (Completion){*event, *request, blkparse->requests.sent};
    early->event.file = arena_copy(&blkparse->early_devices, event->file);
    early->event.is_out_of_turn = true;
    if (event->form == SIZE_EXACT && (event->known & trace->wanted & HAS_OFFSET)) {
        event->form = SIZE_TURN;
        trace_add(trace, blkparse->in, event);
    }
}

static void take_completion(Blkparse *blkparse, const Request *request, Text line)
{
    Event *event = &blkparse->event;
    Text error = text_last_word(&line);
    event->known &= HAS_OFFSET;
    if (text_eat(&error, "[") && text_eat_end(&error, "]") && !text_is(error, "0")) {
        event->form = SIZE_FAILED;
        event->error = error;
    }
    if (blkparse->reader.is_part && !requests_have_seen(&blkparse->requests, request)) {
        put_off(blkparse, request);
    } else {
        complete(blkparse, event, request, 0);
    }
}

/* False if the line is damaged. */
static bool take_request(Blkparse *blkparse, const Text *fields, Text line, BlockOp op)
{
    Event *event = &blkparse->event;
    char action = fields[ACTION].p[0];
    Request request = {.is_in_flight = true};
    uint64_t sectors;
    if (!parse_device(fields[DEVICE], &request.device) ||
        !parse_fixed(fields[SECONDS], 9, &request.start_ns) ||
        !field_u64(fields[PID], &request.pid) || !field_u64(fields[SECTOR], &request.sector) ||
        !field_u64(fields[SECTORS], &sectors) ||
        !multiply_u64(sectors, SECTOR_BYTES, &event->bytes))
        return false;
    event->form = SIZE_EXACT;
    event->file = fields[DEVICE];
    event->pid = request.pid;
    event->start_ns = request.start_ns;
    event->known = HAS_PID | HAS_START | block_offset(request.sector, &event->offset);
    if (action == 'R')
        requeue(blkparse, &request);
    if (action == 'R' || sectors == 0 || (action == 'D' && !issue(blkparse, request)))
        return true;
    event->kind = action == 'Q'   ? blkparse->queued.of[op]
                  : action == 'D' ? blkparse->issued.of[op]
                                  : blkparse->completed.of[op];
    if (action == 'C')
        take_completion(blkparse, &request, line);
    else
        trace_add(blkparse->reader.trace, blkparse->in, event);
    return true;
}

static bool is_counted(Text action)
{
    return text_is(action, "Q") || text_is(action, "D") || text_is(action, "C") ||
           text_is(action, "R");
}

/* Flushes and SCSI commands have no "+ sectors". Every counted action ends in a bracket. */
static bool take_line(Blkparse *blkparse, const Text *fields, size_t count, Text line)
{
    if (count <= ACTION || !is_counted(fields[ACTION]))
        return count > ACTION;
    if (count <= SECTOR || !text_ends(text_trim_right(line), "]"))
        return false;
    repeat_watch(&blkparse->repeat, blkparse->in, line,
                 text_end(fields[SECONDS]) - sizeof(uint64_t));
    BlockOp op = block_op(fields[FLAGS]);
    return count <= PLUS || !text_is(fields[PLUS], "+") || op == BLOCK_NO_DATA ||
           (count > REST && take_request(blkparse, fields, line, op));
}

static void read_lines(Input *in, void *state)
{
    Blkparse *blkparse = state;
    blkparse->in = in;
    for (Text line, fields[FIELDS]; input_line(in, &line);) {
        size_t count = split_blanks(line, fields, FIELDS);
        uint64_t device;
        if (count == 0 || !parse_device(fields[DEVICE], &device)) {
            if (input_hands_back(in, line))
                return;
            if (text_eat(&line, "Skips: ") && text_has(line, " forward") && !text_starts(line, "0"))
                input_error(in, "blktrace dropped some events: give it larger buffers, with -b");
        } else if (!take_line(blkparse, fields, count, line)) {
            report_broken(in, "blkparse line");
        }
    }
}

static void detach(void *state)
{
    ((Blkparse *)state)->requests = (Requests){.keeps_all = true};
}

static void take_over(void *whole_state, void *part_state)
{
    Blkparse *whole = whole_state, *part = part_state;
    for (size_t i = 0; i < part->early.count; i++) {
        Completion *early = &part->early.items[i];
        complete(whole, &early->event, &early->request, early->sent_in_part);
    }
    requests_merge(&whole->requests, &part->requests);
}

static void release(void *state)
{
    Blkparse *blkparse = state;
    requests_free(&blkparse->requests);
    vec_free(&blkparse->early);
    arena_free(&blkparse->early_devices);
}

static bool time_in(Text line, uint64_t *time)
{
    Text fields[FIELDS];
    int64_t time_ns = 0;
    bool has_time =
        split_blanks(line, fields, FIELDS) > ACTION && parse_fixed(fields[SECONDS], 9, &time_ns);
    *time = (uint64_t)time_ns;
    return has_time;
}

static void read_blkparse(Input *in, void *context)
{
    static const Splitting splitting = {sizeof(Blkparse), detach, NULL, take_over, release};
    Trace *trace = context;
    if (!goes_on_by_fingerprint(trace, in, TEXT(LAYER_BLOCK), time_in))
        return;
    Blkparse blkparse = {{trace, &splitting},
                         in,
                         block_kinds(trace, LAYER_BLOCK ":Q"),
                         block_kinds(trace, LAYER_BLOCK ":D"),
                         block_kinds(trace, LAYER_BLOCK ":C"),
                         .event.clock = trace_own_clock(trace, in),
                         .repeat = repeat_start(time_in)};
    if (trace->wanted & WANTS_ORDER)
        read_lines(in, &blkparse);
    else
        read_in_parts(in, read_lines, NULL, &reader_parting, &blkparse);
    release(&blkparse);
    repeat_free(&blkparse.repeat);
}

static bool claims_blkparse(Text line, const Input *in, void *context)
{
    uint64_t number;
    if (!parse_device(text_word(&line), &number))
        return false;
    Text fields[FIELDS];
    return split_blanks(line, fields + CPU, FIELDS - CPU) >= FLAGS &&
           field_u64(fields[SEQUENCE], &number) && text_has(fields[SECONDS], ".") &&
           field_u64(fields[PID], &number) && is_letter(fields[ACTION].p[0]);
}

const Dialect blkparse_dialect = {
    .name = "blkparse",
    .what = "blkparse's default output",
    .form = DIALECT_LINES,
    .claims = claims_blkparse,
    .read = read_blkparse,
};
