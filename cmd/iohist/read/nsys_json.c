/*
 * nsys export --type json: the string table, then an object for each event. 64-bit numbers are
 * strings.
 *
 *     {"data":["[Unknown]","posix_host_read()"],"files":[]}
 *     {"Type":75,"NvtxEvent":{"Type":75,"Text":"libkvikio","GlobalTid":"16777217","DomainId":"1"}}
 *     {"Type":59,"NvtxEvent":{"Timestamp":"1000","Payload":{"Int64Value":"4096"},"TextId":1,...}}
 *     {"Type":80,"CudaEvent":{"startNs":"2000","endNs":"2600","memcpy":{"sizebytes":"65536",...}}}
 */
#include "common/parse/json.h"
#include "cuda.h"
#include "nvtx.h"
#include "readers.h"

typedef struct {
    Nvtx nvtx;
    Input *in;
    CudaKinds cuda;
    Buffer text;
    bool has_proof, has_moved_on; /* the latter: to a later time, since nested ranges share one */
    int64_t first_start_ns, first_end_or_thread;
} Export;

/* An object's event is added once all of it has been read. */
typedef struct {
    bool has_nvtx, has_transfer;
    NvtxEvent nvtx;
    Event transfer;
} Object;

/* The last line is another "data", which holds objects and is not the string table. */
static void read_strings(Export *export, Json *json)
{
    int64_t id = 0;
    if (input_leaves_to_whole(export->in))
        return;
    for (json_array(json); json_item(json); id++) {
        if (id == 0 && json_peek(json) == JSON_STRING) {
            nvtx_finish(&export->nvtx);
            export->nvtx =
                nvtx_start(export->nvtx.reader.trace, export->in, export->nvtx.reader.splitting);
        }
        nvtx_add_string(&export->nvtx, id, json_text(json));
    }
}

static void read_payload(Json *json, NvtxEvent *event)
{
    Text key;
    for (json_object(json); json_key(json, &key);) {
        Text value = json_text(json);
        text_eat_end(&value, ".0");
        event->payload_type = parse_i64(value, &event->payload) ? PAYLOAD_INTEGER : PAYLOAD_OTHER;
    }
}

static void read_nvtx(Export *export, Json *json, NvtxEvent *event)
{
    Text key;
    for (json_object(json); json_key(json, &key);) {
        if (text_is(key, "Type")) {
            json_i64(json, &event->type);
        } else if (text_is(key, "Timestamp")) {
            event->has_start = json_i64(json, &event->start_ns);
        } else if (text_is(key, "EndTimestamp")) {
            event->has_end = json_i64(json, &event->end_ns);
        } else if (text_is(key, "Payload")) {
            read_payload(json, event);
        } else if (text_is(key, "GlobalTid")) {
            json_i64(json, &event->global_tid);
        } else if (text_is(key, "DomainId")) {
            json_i64(json, &event->domain);
        } else if (text_is(key, "TextId")) {
            event->has_text_id = json_i64(json, &event->text_id);
        } else if (text_is(key, "Text")) {
            export->text.count = 0;
            buffer_add_text(&export->text, json_text(json));
            event->text = buffer_text(&export->text);
        } else {
            json_skip(json);
        }
    }
}

static void read_transfer(const Export *export, Json *json, bool is_fill, Event *event)
{
    int64_t copy_kind = 0;
    Text key;
    event->form = SIZE_UNKNOWN;
    for (json_object(json); json_key(json, &key);) {
        if (text_is(key, "sizebytes"))
            event->form = json_u64(json, &event->bytes) ? SIZE_EXACT : SIZE_UNKNOWN;
        else if (text_is(key, "copyKind"))
            json_i64(json, &copy_kind);
        else
            json_skip(json);
    }
    event->kind = is_fill ? export->cuda.fill : cuda_copy_kind(&export->cuda, copy_kind);
}

static void read_cuda(const Export *export, Json *json, Object *object)
{
    int64_t start_ns = 0, end_ns = 0, global_pid = 0;
    bool has_start = false, has_end = false;
    Text key;
    for (json_object(json); json_key(json, &key);) {
        if (text_is(key, "startNs")) {
            has_start = json_i64(json, &start_ns);
        } else if (text_is(key, "endNs")) {
            has_end = json_i64(json, &end_ns);
        } else if (text_is(key, "globalPid")) {
            json_i64(json, &global_pid);
        } else if (text_is(key, "memcpy") || text_is(key, "memset")) {
            object->has_transfer = true;
            read_transfer(export, json, text_is(key, "memset"), &object->transfer);
        } else {
            json_skip(json);
        }
    }
    object->transfer.pid = nsys_pid(global_pid);
    object->transfer.known = known_if(object->transfer.pid, HAS_PID);
    if (has_start && has_end)
        event_set_span(&object->transfer, start_ns, end_ns);
}

/* The first event that could be a record shows which run this is, and where it starts again. */
static bool is_of_new_run(Export *export, const Object *object)
{
    const Event *copy = &object->transfer;
    int64_t start_ns = object->has_nvtx ? object->nvtx.start_ns : copy->start_ns;
    int64_t end_or_thread =
        object->has_nvtx ? object->nvtx.global_tid : (int64_t)((uint64_t)start_ns + copy->dur_ns);
    if (export->has_proof) {
        if (start_ns == export->first_start_ns && start_ns > 0 &&
            end_or_thread == export->first_end_or_thread && export->has_moved_on)
            report_repeat(input_place(export->in));
        if (!export->has_moved_on && start_ns != export->first_start_ns &&
            !input_leaves_to_whole(export->in))
            export->has_moved_on = true;
        return true;
    }
    if (input_leaves_to_whole(export->in))
        return false;
    export->has_proof = true;
    export->first_start_ns = start_ns;
    export->first_end_or_thread = end_or_thread;
    bool is_new = is_new_nsys_run(export->in, start_ns, end_or_thread);
    if (!is_new)
        input_leave_out(export->in);
    return is_new;
}

static void read_object(Export *export)
{
    Json json = json_open(export->in);
    Object object = {.transfer.clock = export->nvtx.event.clock};
    Text key;
    for (json_object(&json); json_key(&json, &key);) {
        if (text_is(key, "NvtxEvent")) {
            object.has_nvtx = true;
            read_nvtx(export, &json, &object.nvtx);
        } else if (text_is(key, "CudaEvent")) {
            read_cuda(export, &json, &object);
        } else if (text_is(key, "data")) {
            read_strings(export, &json);
        } else {
            json_skip(&json);
        }
    }
    bool is_whole = !json.failed;
    json_close(&json);
    if (!is_whole || ((object.has_nvtx || object.has_transfer) && !is_of_new_run(export, &object)))
        return;
    if (object.has_nvtx)
        nvtx_add_event(&export->nvtx, &object.nvtx);
    if (object.has_transfer)
        trace_add(export->nvtx.reader.trace, export->in, &object.transfer);
}

/* Most lines are whole events of other sorts, such as kernels and API calls. */
static bool is_other_event(Text line)
{
    return text_starts(line, "{\"Type\":") && text_ends(line, "}}") &&
           !split_find_text(line, "\"NvtxEvent\"") && !split_find_text(line, "\"sizebytes\"");
}

static bool claims_export(Text start, const Input *in, void *context)
{
    if (json_has_key(start, "data"))
        return json_has_key(start, "files") || text_has(start, "\"[Unknown]\"");
    return json_has_key(start, "NvtxEvent") || json_has_key(start, "CudaEvent");
}

static void read_lines(Input *in, void *state)
{
    Export *export = state;
    export->nvtx.in = export->in = in;
    for (Text line; input_line(in, &line);) {
        if (is_other_event(line))
            continue;
        bool is_ours = text_starts(line, "{\"Type\":") || claims_export(line, in, NULL);
        /* An object spread over lines is claimed at its "{", and still needs the string table. */
        if (!is_ours && dialect_claims(in, line) != &nsys_json_dialect &&
            input_hands_back(in, line))
            return;
        if (text_starts(text_trim_left(line), "{")) {
            input_unread(in);
            read_object(export);
        }
    }
}

static const char *object_start(Text t, const void *state)
{
    const char *found = text_find(t, "\n{");
    return found ? found + 1 : NULL;
}

static void detach(void *state)
{
    nvtx_detach(state);
    ((Export *)state)->text = (Buffer){0};
}

static void release(void *state)
{
    nvtx_release(state);
    vec_free(&((Export *)state)->text);
}

static void read_export(Input *in, void *context)
{
    static const Splitting splitting = {sizeof(Export), detach, nvtx_follows, nvtx_take_over,
                                        release};
    Export export = {nvtx_start(context, in, &splitting), in, cuda_kinds(context, "cuda")};
    read_object(&export);
    read_in_parts(in, read_lines, object_start, &reader_parting, &export);
    nvtx_finish(&export.nvtx);
    vec_free(&export.text);
}

const Dialect nsys_json_dialect = {
    .name = "nsys-json",
    .what = "nsys export --type json",
    .form = DIALECT_JSON,
    .claims = claims_export,
    .read = read_export,
    .richness = 1,
};
