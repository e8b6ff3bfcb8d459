/*
 * mpstat -o JSON and sadf -j.
 *
 *     {"sysstat": {"hosts": [{"nodename": "node01", "statistics": [
 *         {"timestamp": "16:20:02", "cpu-load": [
 *             {"cpu": "all", "usr": 46.00, "iowait": 0.00, "steal": 0.00, "idle": 49.75},
 *             {"cpu": "0", "core": "0", "socket": "0", "node": "0", "usr": 92.00, "idle": 0.00},
 *
 * sadf's timestamp is {"date": "2026-06-29", "time": "16:20:02", "utc": 1, "interval": 2}.
 */
#include "json_feed.h"
#include "readers.h"

static Stamp read_timestamp(Json *json)
{
    if (json_peek(json) != JSON_OBJECT)
        return stamp_parse(json_text(json));
    Buffer date = {0}, time = {0}, interval = {0};
    bool is_utc = false;
    Text key;
    for (json_object(json); json_key(json, &key);) {
        bool is_zone = text_is(key, "utc") || text_is(key, "tz");
        Buffer *part = text_is(key, "date")       ? &date
                       : text_is(key, "time")     ? &time
                       : text_is(key, "interval") ? &interval
                                                  : NULL;
        Text value = json_text(json);
        if (part)
            buffer_add_text(part, value);
        is_utc |= is_zone && (text_is(value, "1") || text_is(value, "UTC"));
    }
    buffer_add_text(&date, TEXT(" "));
    buffer_add_text(&date, buffer_text(&time));
    buffer_add_text(&date, is_utc ? TEXT(" UTC") : TEXT(""));
    Stamp stamp = stamp_parse(buffer_text(&date));
    stamp_set_length(&stamp, buffer_text(&interval));
    vec_free(&date);
    vec_free(&time);
    vec_free(&interval);
    return stamp;
}

static void read_loads(JsonFeed *document, Json *json)
{
    for (json_array(json); json_item(json);) {
        CpuRow row;
        row_clear(&row);
        Text key;
        json_object(json);
        for (size_t nth = 0; json_key(json, &key); nth++)
            field_from_json(json, key, nth, &document->keys, &row);
        if (row.of[FIELD_CPU] == UNKNOWN)
            continue;
        if (row.of[FIELD_IDLE] == UNKNOWN)
            json_error(json, "CPU %d has no \"idle\"", row.of[FIELD_CPU]);
        else if (document->rows.count > CPU_MAX)
            json_error(json, "a sample has more than %d CPUs", CPU_MAX + 1);
        *vec_push(&document->rows) = row;
    }
}

/* Old versions leave out the closing brackets when they are stopped, which loses nothing. */
static void read_sample(JsonFeed *document, Json *json)
{
    Stamp stamp = {0};
    Text key;
    if (json_peek(json) == JSON_FAILED) {
        json_skip(json);
        return;
    }
    json->may_be_cut = false;
    document->rows.count = 0;
    for (json_object(json); json_key(json, &key);)
        if (text_is(key, "timestamp"))
            stamp = read_timestamp(json);
        else if (text_is(key, "cpu-load") || text_is(key, "cpu-load-all"))
            read_loads(document, json);
        else
            json_skip(json);
    if (json->failed)
        return;
    json->may_be_cut = true;
    row_clear(vec_push(&document->rows)); /* as the row for all CPUs, it ends the sample */
    for (size_t i = 0; i < document->rows.count; i++)
        json_feed_add(document, &stamp, &document->rows.items[i]);
}

/* After the last closing brace before a time stamp. */
static const char *after_sample(Text t, const void *state)
{
    const char *brace = text_find_byte(t, '}');
    const char *time =
        brace ? split_find_text(text_span(brace, text_end(t)), "\"timestamp\"") : NULL;
    return time ? text_find_last_byte(text_span(brace, time), '}') + 1 : NULL;
}

static void read_host(JsonFeed *document)
{
    Json *json = &document->json;
    Capture *capture = document->feed.capture;
    Text key;
    document->is_named = false;
    for (json_object(json); json_key(json, &key);)
        if (text_is(key, "nodename"))
            json_feed_name(document, capture_track(capture, json_text(json)));
        else if (text_is(key, "date") && document->is_named)
            document->feed.track->novelty.day = day_of_text(json_text(json));
        else if (text_is(key, "statistics"))
            json_feed_array(document, after_sample);
        else
            json_skip(json);
    if (!document->is_named)
        json_feed_name(document, capture_track(capture, TEXT("")));
    track_stop(document->feed.track);
}

static void read_hosts(JsonFeed *document)
{
    Json *json = &document->json;
    Text key;
    for (json_object(json); json_key(json, &key);)
        if (text_is(key, "hosts"))
            for (json_array(json); json_item(json);)
                read_host(document);
        else
            json_skip(json);
}

static void read_sysstat_json(Input *in, void *context)
{
    JsonFeed document = json_feed_open(in, context, read_sample);
    Json *json = &document.json;
    Text key;
    for (json_object(json); json_key(json, &key);)
        if (text_is(key, "sysstat"))
            read_hosts(&document);
        else
            json_skip(json);
    if (json->cut && json->may_be_cut)
        input_note(in, "the capture was stopped after a whole sample, with its JSON still open");
    json_feed_close(&document);
}

static bool claims(Text start, const Input *in, void *context)
{
    return json_has_key(start, "sysstat");
}

const Dialect sysstat_json_dialect = {
    .name = "sysstat-json",
    .what = "mpstat -o JSON, sadf -j",
    .form = DIALECT_JSON,
    .claims = claims,
    .read = read_sysstat_json,
};
