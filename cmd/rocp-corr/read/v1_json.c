/*
 * rocprof's results.json, a Chrome trace. It has no correlation ids, only arrows from "s" to "t".
 *
 *     { "traceEvents":[{}
 *     ,{"ph":"X","pid":"2","tid":"41","ts":"1","args":{"BeginNs":"1000","EndNs":"9000",
 *       "pid":"41","tid":"41","Name":"hipMemcpy","args":"( dst(0x7f00) sizeBytes(4096) ...)"}}
 *     ,{"ph":"X","pid":"1","tid":"0","ts":"6","args":{"BeginNs":"6000","EndNs":"8000",
 *       "dev-id":"2","queue-id":"0","Name":"CopyHostToDevice","pid":"41"}}
 *     ,{"ts":5,"ph":"s","cat":"DataFlow","id":0,"pid":2,"tid":41,"name":"dep"}
 *     ,{"ts":6,"ph":"t","cat":"DataFlow","id":0,"pid":1,"tid":0,"name":"dep"}
 */
#include "arguments.h"
#include "arrows.h"
#include "common/parse/json_parts.h"
#include "proofs.h"
#include "readers.h"

typedef struct {
    char phase;
    Spot spot;
    uint64_t arrow_id;
    NameId name;
    uint64_t start_ns, end_ns, dispatch_ns, pid, old_pid, tid, device, queue, grid, block;
    bool has_arguments, is_dispatch;
} Entry;

typedef struct {
    Rocm *rocm;
    Buffer arguments;
    uint64_t dispatches;
    Drawing drawing;
    Entry arrow_start;
    bool lacks_start; /* an arrow ended before any had started */
} Reader;

enum { CALLS_TO_SEE = 64 };

/* rocprof writes "None" and -1 where it has no value. */
static uint64_t loose_number(Json *json)
{
    uint64_t number;
    return parse_u64(json_text(json), &number) ? number : UNKNOWN;
}

static void read_details(Json *json, Reader *reader, Entry *entry)
{
    Text key;
    for (json_object(json); json_key(json, &key);) {
        if (text_is(key, "BeginNs")) {
            entry->start_ns = json_number(json);
        } else if (text_is(key, "EndNs")) {
            entry->end_ns = json_number(json);
        } else if (text_is(key, "DispatchNs")) {
            entry->dispatch_ns = json_number(json);
        } else if (text_is(key, "pid")) {
            entry->pid = loose_number(json);
        } else if (text_is(key, "proc-id")) {
            entry->old_pid = loose_number(json);
        } else if (text_is(key, "tid")) {
            entry->tid = loose_number(json);
        } else if (text_is(key, "dev-id") || text_is(key, "gpu-id")) {
            entry->device = loose_number(json);
        } else if (text_is(key, "queue-id")) {
            entry->queue = loose_number(json);
        } else if (text_is(key, "Name") || text_is(key, "KernelName")) {
            entry->is_dispatch = key.p[0] == 'K';
            entry->name = name_of(&reader->rocm->run, json_text(json));
        } else if (text_is(key, "grd")) {
            entry->grid = loose_number(json);
        } else if (text_is(key, "wgr")) {
            entry->block = loose_number(json);
        } else if (text_is(key, "args")) {
            entry->has_arguments = true;
            reader->arguments.count = 0;
            buffer_add_text(&reader->arguments, json_text(json));
        } else {
            json_skip(json);
        }
    }
}

static Entry read_entry(Json *json, Reader *reader)
{
    Entry entry = {.start_ns = UNKNOWN,
                   .end_ns = UNKNOWN,
                   .dispatch_ns = UNKNOWN,
                   .pid = UNKNOWN,
                   .old_pid = UNKNOWN,
                   .tid = UNKNOWN,
                   .device = UNKNOWN,
                   .queue = UNKNOWN};
    Text key;
    for (json_object(json); json_key(json, &key);) {
        if (text_is(key, "ph")) {
            Text phase = json_text(json);
            if (phase.n == 1)
                entry.phase = phase.p[0];
        } else if (text_is(key, "pid")) {
            entry.spot.section = loose_number(json);
        } else if (text_is(key, "tid")) {
            entry.spot.lane = loose_number(json);
        } else if (text_is(key, "ts")) {
            entry.spot.time_us = loose_number(json);
        } else if (text_is(key, "id")) {
            entry.arrow_id = loose_number(json);
        } else if (text_is(key, "args")) {
            read_details(json, reader, &entry);
        } else {
            json_skip(json);
        }
    }
    return entry;
}

/* In old releases the pid is only the section again, and ops name their process as proc-id. */
static Event event_of(Reader *reader, const Entry *entry)
{
    Run *run = &reader->rocm->run;
    Event event = blank_event();
    if (entry->old_pid != UNKNOWN || entry->pid == entry->spot.section)
        process_set_pid(run, UNNAMED_PROCESS, entry->old_pid);
    else
        event.traits.process = process_of_pid(run, entry->pid);
    event.traits.tid = entry->tid;
    event.traits.device = entry->device;
    event.traits.queue = entry->queue;
    event.start_ns = entry->start_ns;
    event.end_ns = entry->end_ns;
    return event;
}

static void add_call(Input *in, Reader *reader, const Entry *entry)
{
    Event call = event_of(reader, entry);
    CallVerdict verdict =
        describe_call(reader->rocm, &call, entry->name, buffer_text(&reader->arguments));
    if (verdict == CALL_DAMAGED)
        input_error(in, "the size of this call is not a number, so it is left out");
    if (verdict == CALL_IDLE)
        rocm_add_call(reader->rocm, &call, 0);
    if (verdict != CALL_KEPT)
        return;
    call.id = reader->drawing.calls.count + 1;
    rocm_add_call(reader->rocm, &call, 0);

    /* The start and the duration were each rounded down. */
    Spot end = entry->spot;
    end.time_us += (entry->end_ns - entry->start_ns) / 1000 + 1;
    *vec_push(&reader->drawing.calls) =
        (DrawnCall){end, entry->spot.time_us, (uint32_t)call.id, entry->name, call.traits.kernel};
}

static void add_span(Input *in, Reader *reader, const Entry *entry)
{
    Rocm *rocm = reader->rocm;
    if (entry->has_arguments) {
        add_call(in, reader, entry);
    } else if (entry->is_dispatch) {
        Event op = event_of(reader, entry);
        op.id = reader->dispatches++;
        op.traits.shape = shape_of_dispatch(rocm, entry->grid, entry->block);
        name_op(rocm, &op, DISPATCH_OP, entry->name);
        rocm_add_dispatch(rocm, &op, entry->dispatch_ns, 0);
    } else if (entry->device != UNKNOWN ||
               text_is(name_text(&rocm->run, entry->name), "async-copy")) {
        DrawnOp op = {entry->spot, event_of(reader, entry)};
        op.event.traits.tid = UNKNOWN;
        name_op(rocm, &op.event, HIP_OP, entry->name);
        *vec_push(&reader->drawing.ops) = op;
    } else {
        Event range = event_of(reader, entry);
        range.traits.tid = entry->spot.lane;
        rocm_add_range(rocm, &range, name_text(&rocm->run, entry->name));
    }
}

/* rocprof makes it from results.db, so where both were found, its first calls are enough. */
static bool repeats_database(const Reader *reader)
{
    const Trace *trace = reader->rocm->trace;
    return trace && reader->drawing.calls.count == CALLS_TO_SEE && !trace->hints.is_named &&
           run_is_known(&trace->reading.identities, &reader->rocm->run);
}

static void read_item(Json *json, void *state)
{
    Reader *reader = state;
    Entry entry = read_entry(json, reader);
    if (json->failed)
        return;
    if (entry.phase == 'X' && entry.start_ns != UNKNOWN)
        add_span(json->in, reader, &entry);
    else if (entry.phase == 's')
        reader->arrow_start = entry;
    else if (entry.phase == 't' && !reader->arrow_start.phase)
        reader->lacks_start = true;
    else if (entry.phase == 't' && entry.arrow_id == reader->arrow_start.arrow_id)
        *vec_push(&reader->drawing.arrows) = (Arrow){reader->arrow_start.spot, entry.spot};
    if (entry.has_arguments && repeats_database(reader)) {
        reader->drawing.ops.count = 0;
        json->failed = true;
        input_abandon(json->in);
    }
}

/* Before a span or an arrow's start, each of which begins a line. */
static const char *item_start(Text t, const void *state)
{
    for (const char *at; (at = text_find(t, "}\n,{"));) {
        t = text_span(at + 1, text_end(t));
        Text line = text_after(t, 1);
        line = text_cut(&line, '\n');
        if (text_end(line) < text_end(t) && !text_has(line, "\"ph\":\"t\""))
            return t.p;
    }
    return NULL;
}

static void *fork_reader(void *whole)
{
    Reader *part = ecalloc(1, sizeof *part);
    part->rocm = rocm_fork(((Reader *)whole)->rocm);
    return part;
}

static bool merge_reader(void *whole_state, void *part_state)
{
    Reader *whole = whole_state, *part = part_state;
    if (part->lacks_start ||
        (whole->drawing.calls.count <= CALLS_TO_SEE && !whole->rocm->trace->hints.is_named))
        return false;
    Run *run = &part->rocm->run;
    uint64_t *offsets = ecalloc(run->traits.count, sizeof *offsets);
    for (size_t i = 0; i < run->traits.count; i++)
        if (run->traits.items[i].counter == DISPATCH_COUNTER)
            offsets[i] = whole->dispatches;
        else if (run->traits.items[i].role != ROLE_NONE)
            offsets[i] = whole->drawing.calls.count;
    run_offset_ids(run, offsets);
    drawing_merge(&whole->drawing, &part->drawing, rocm_merge_names(whole->rocm, part->rocm));
    whole->dispatches += part->dispatches;
    if (part->arrow_start.phase)
        whole->arrow_start = part->arrow_start;
    return true;
}

static void free_reader(void *state)
{
    Reader *part = state;
    rocm_free(part->rocm);
    drawing_free(&part->drawing);
    vec_free(&part->arguments);
    free(part);
}

static void read_document(Input *in, void *context)
{
    static const Parting parting = {fork_reader, merge_reader, free_reader};
    Json json = json_open(in);
    Reader reader = {.rocm = rocm_new(context, in)};
    reader.rocm->run.hides_ids = true;
    Text key;
    for (json_object(&json); json_key(&json, &key);)
        if (text_is(key, "traceEvents"))
            json_items_in_parts(&json, read_item, item_start, &parting, &reader);
        else
            json_skip(&json);
    json_close(&json);

    follow_arrows(&reader.drawing, reader.rocm);
    for (size_t i = 0; i < reader.drawing.ops.count; i++)
        rocm_add_op(reader.rocm, &reader.drawing.ops.items[i].event);
    drawing_free(&reader.drawing);
    vec_free(&reader.arguments);
    rocm_finish(reader.rocm);
}

static bool claims_document(Text start, const Input *in, void *context)
{
    return text_starts(start, "{ \"traceEvents\":[{}") ||
           (json_has_key(start, "traceEvents") && json_has_key(start, "BeginNs"));
}

const Dialect v1_json_dialect = {
    .name = "v1-json",
    .what = "rocprof's results.json",
    .form = DIALECT_JSON,
    .claims = claims_document,
    .read = read_document,
};
