/*
 * rocprofv3's JSON: for each process, the tables of v3_json_tables.c and then its records.
 *
 *     {"rocprofiler-sdk-tool":[{...,"buffer_records":{
 *      "kernel_dispatch":[{"thread_id":41,"correlation_id":{"internal":7},"start_timestamp":2400,
 *        "end_timestamp":2900,"dispatch_info":{"agent_id":{"handle":37946},"kernel_id":5}}],
 *      "hip_api":[{"kind":1,"operation":0,"correlation_id":{"internal":4},...,
 *        "args":[{"type":"size_t","name":"sizeBytes","value":"4096"}]}],
 *      "memory_copy":[{"size":96,"kind":2,"operation":2,...,"bytes":4096}]}}]}
 *
 * A record's `size` is that of a C struct, not of a copy.
 */
#include "arguments.h"
#include "common/parse/json_parts.h"
#include "readers.h"
#include "v3_json_tables.h"

/* In the order in which they are written. */
typedef enum { COUNTED_KERNELS, KERNELS, CALLS, MARKERS, COPIES, OTHER_RECORDS } Section;

/* A record as it is written, with numbers for names. */
typedef struct {
    Section section;
    uint64_t kind, operation, kernel_id, grid[3], block[3];
    Event event;
    Arguments arguments;
} Raw;

/* Of one process. Parts only read it. */
typedef struct {
    JsonTables tables;
    Section section;
    VEC(Raw) early; /* records that came before the tables */
} Reader;

static void read_argument(Json *json, Rocm *rocm, Arguments *arguments)
{
    Buffer *name = &rocm->scratch[0], *value = &rocm->scratch[1];
    name->count = value->count = 0;
    Text key;
    for (json_object(json); json_key(json, &key);)
        if (text_is(key, "name"))
            buffer_add_text(name, json_text(json));
        else if (text_is(key, "value"))
            buffer_add_text(value, json_text(json));
        else
            json_skip(json);
    arguments_add(arguments, buffer_text(name), buffer_text(value));
}

static NameId name_under(Rocm *rocm, uint64_t key)
{
    return side_name(&((const Reader *)rocm->reader)->tables.names, rocm, key);
}

static bool needs_arguments(Rocm *rocm, const Raw *raw)
{
    if (!json_tables_are_whole(&((const Reader *)rocm->reader)->tables))
        return true;
    NameId name = name_under(rocm, operation_key(raw->kind, raw->operation));
    return name == NO_NAME || meaning_of(rocm, name)->function.role == ROLE_TRANSFER;
}

/* A number, {"handle":N}, or "0x7f00". */
static uint64_t read_address(Json *json)
{
    uint64_t address = 0;
    if (json_peek(json) == JSON_STRING) {
        Text text = json_text(json);
        take_hex_or_decimal(&text, &address);
    } else {
        address = json_handle(json);
    }
    return address ? address : UNKNOWN;
}

static void read_axes(Json *json, uint64_t sizes[3])
{
    Text key;
    for (json_object(json); json_key(json, &key);)
        if (key.n == 1 && key.p[0] >= 'x' && key.p[0] <= 'z') {
            uint64_t *size = &sizes[key.p[0] - 'x'];
            *size = json_number(json);
        } else {
            json_skip(json);
        }
}

static void read_dispatch_info(Json *json, Rocm *rocm, Raw *raw)
{
    bool wants_shape = rocm->run.needs->shapes;
    Text key;
    for (json_object(json); json_key(json, &key);)
        if (text_is(key, "agent_id"))
            raw->event.traits.device = json_handle(json);
        else if (text_is(key, "queue_id"))
            raw->event.traits.queue = json_handle(json);
        else if (text_is(key, "kernel_id"))
            raw->kernel_id = json_number(json);
        else if (wants_shape && text_is(key, "grid_size"))
            read_axes(json, raw->grid);
        else if (wants_shape && text_is(key, "workgroup_size"))
            read_axes(json, raw->block);
        else
            json_skip(json);
}

/* Reads the value of a key that describes a call or an op, else skips it. */
static void read_member(Json *json, Rocm *rocm, Raw *raw, Text key)
{
    Event *event = &raw->event;
    if (text_is(key, "kind"))
        raw->kind = json_number(json);
    else if (text_is(key, "operation"))
        raw->operation = json_number(json);
    else if (text_is(key, "thread_id"))
        event->traits.tid = json_number(json);
    else if (text_is(key, "correlation_id"))
        event->id = json_member(json, "internal");
    else if (text_is(key, "start_timestamp"))
        event->start_ns = json_number(json);
    else if (text_is(key, "end_timestamp"))
        event->end_ns = json_number(json);
    else if (text_is(key, "dispatch_info"))
        read_dispatch_info(json, rocm, raw);
    else if (text_is(key, "src_agent_id"))
        event->traits.src_agent = json_handle(json);
    else if (text_is(key, "dst_agent_id"))
        event->traits.dst_agent = json_handle(json);
    else if (text_is(key, "src_address"))
        event->transfer.src = read_address(json);
    else if (text_is(key, "dst_address"))
        event->transfer.dst = read_address(json);
    else if (text_is(key, "bytes"))
        event->transfer.bytes = json_number(json);
    else if (text_is(key, "args") && needs_arguments(rocm, raw))
        for (json_array(json); json_item(json);)
            read_argument(json, rocm, &raw->arguments);
    else
        json_skip(json);
}

static void read_record(Json *json, Rocm *rocm, Raw *raw)
{
    Text key;
    for (json_object(json); json_key(json, &key);)
        if (text_is(key, "dispatch_data")) /* a counter record holds its kernel's */
            for (json_object(json); json_key(json, &key);)
                read_member(json, rocm, raw, key);
        else
            read_member(json, rocm, raw, key);
}

static void add_op(Rocm *rocm, Raw *raw, NameId operation)
{
    const SideTable *agents = &((const Reader *)rocm->reader)->tables.agents;
    Traits *traits = &raw->event.traits;
    if (raw->section == COPIES) {
        name_op(rocm, &raw->event, COPY_OP, operation);
        traits->src_agent = side_number(agents, traits->src_agent);
        traits->dst_agent = side_number(agents, traits->dst_agent);
        set_copy_device(traits);
    } else {
        traits->shape = shape_of_threads(rocm, raw->grid, raw->block);
        name_op(rocm, &raw->event, raw->section == KERNELS ? KERNEL_OP : COUNTED_OP,
                name_under(rocm, kernel_key(raw->kernel_id)));
        traits->device = side_number(agents, traits->device);
    }
    rocm_add_op(rocm, &raw->event);
}

static void add_record(Rocm *rocm, Raw *raw)
{
    const JsonTables *tables = &((const Reader *)rocm->reader)->tables;
    Event *event = &raw->event;
    NameId operation = name_under(rocm, operation_key(raw->kind, raw->operation));
    event->traits.process = process_of_pid(&rocm->run, tables->pid);
    if (raw->section == CALLS) {
        Function function = name_call(rocm, event, operation);
        if (function.role == ROLE_TRANSFER)
            describe_transfer(event, function, &raw->arguments);
        rocm_add_call(rocm, event, 0);
    } else if (raw->section == MARKERS) {
        if (text_is(name_text(&rocm->run, operation), "roctxProcessRangeA"))
            event->traits.tid = ANY_THREAD;
        rocm_add_range(rocm, event, side_text(&tables->names, message_key(event->id)));
    } else {
        add_op(rocm, raw, operation);
    }
}

/* False if it is damaged. */
static bool read_raw(Json *json, Rocm *rocm, Raw *raw)
{
    *raw = (Raw){((const Reader *)rocm->reader)->section,
                 UNKNOWN,
                 UNKNOWN,
                 UNKNOWN,
                 .event = blank_event(),
                 no_arguments()};
    read_record(json, rocm, raw);
    return !json->failed;
}

static void read_item(Json *json, void *rocm)
{
    Raw raw;
    if (read_raw(json, rocm, &raw))
        add_record(rocm, &raw);
}

static const char *record_start(Text t, const void *state)
{
    const char *end = text_find(t, "},{\"size\":");
    return end ? end + 1 : NULL;
}

static Section section_named(const Rocm *rocm, Text key)
{
    if (text_is(key, "marker_api"))
        return rocm_wants_ranges(rocm) ? MARKERS : OTHER_RECORDS;
    if (text_is(key, "kernel_dispatch"))
        return KERNELS;
    if (text_is(key, "counter_collection"))
        return COUNTED_KERNELS;
    if (text_is(key, "memory_copy"))
        return COPIES;
    return text_ends(key, "_api") ? CALLS : OTHER_RECORDS;
}

static void keep_section(Json *json, Rocm *rocm, Reader *reader)
{
    Raw raw;
    for (json_array(json); json_item(json) && read_raw(json, rocm, &raw);)
        *vec_push(&reader->early) = raw;
}

static void read_sections(Json *json, Rocm *rocm, Reader *reader)
{
    Text key;
    for (json_object(json); json_key(json, &key);) {
        reader->section = section_named(rocm, key);
        if (reader->section == OTHER_RECORDS)
            json_skip(json);
        else if (json_tables_are_whole(&reader->tables))
            json_items_in_parts(json, read_item, record_start, &rocm_parting, rocm);
        else
            keep_section(json, rocm, reader);
    }
}

static void read_process(Json *json, Trace *trace)
{
    Reader reader = {.tables.pid = UNKNOWN};
    Rocm *rocm = rocm_new(trace, json->in);
    rocm->reader = &reader;
    Text key;
    for (json_object(json); json_key(json, &key);)
        if (text_is(key, "buffer_records") || text_is(key, "callback_records"))
            read_sections(json, rocm, &reader);
        else if (!json_tables_read(&reader.tables, json, key, rocm_wants_ranges(rocm)))
            json_skip(json);
    for (Section section = 0; section < OTHER_RECORDS; section++)
        for (size_t i = 0; i < reader.early.count; i++)
            if (reader.early.items[i].section == section)
                add_record(rocm, &reader.early.items[i]);
    vec_free(&reader.early);
    json_tables_free(&reader.tables);
    rocm_finish(rocm);
}

static void read_document(Input *in, void *context)
{
    Trace *trace = context;
    Json json = json_open(in);
    trace->has_records = true;
    Text key;
    for (json_object(&json); json_key(&json, &key);)
        if (text_is(key, "rocprofiler-sdk-tool"))
            for (json_array(&json); json_item(&json);)
                read_process(&json, trace);
        else
            json_skip(&json);
    json_close(&json);
}

static bool claims_document(Text start, const Input *in, void *context)
{
    return json_has_key(start, "rocprofiler-sdk-tool");
}

const Dialect v3_json_dialect = {
    .name = "v3-json",
    .what = "rocprofv3's results.json",
    .form = DIALECT_JSON,
    .claims = claims_document,
    .read = read_document,
};
