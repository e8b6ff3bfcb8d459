/*
 * PerfSpect's HOST_telem.json: tables of records, with sorted keys and every value a string.
 *
 *     {"CPU Utilization Telemetry": [
 *       {"%idle": "0.00", "%iowait": "0.00", "%steal": "0.00", "%usr": "92.00",
 *        "CORE": "0", "CPU": "0", "NODE": "0", "SOCK": "0", "Time": "16:20:02"}],
 *      "System Summary": [{"CPU Model": "Intel(R) Xeon(R) 6776P", "Host Name": "node01"}]}
 *
 * The table is "CPU Utilization" before 3.6, which has no summary; that is "Brief System Summary"
 * until 3.13.
 */
#include "json_feed.h"
#include "readers.h"

static void read_record(JsonFeed *report, Json *json)
{
    Stamp stamp = {0};
    CpuRow row;
    row_clear(&row);
    Text key;
    json_object(json);
    for (size_t nth = 0; json_key(json, &key); nth++)
        if (text_is(key, "Time"))
            stamp = stamp_cached(&report->stamps, json_text(json));
        else
            field_from_json(json, key, nth, &report->keys, &row);
    if (row.of[FIELD_CPU] != UNKNOWN && row.of[FIELD_IDLE] == UNKNOWN)
        json_error(json, "CPU %d has no \"%%idle\"", row.of[FIELD_CPU]);
    if (!json->failed && row.of[FIELD_CPU] != UNKNOWN)
        json_feed_add(report, &stamp, &row);
}

static Text time_of(Text record)
{
    const char *key = split_find_text(record, "\"Time\"");
    Text rest = key ? text_span(key, text_end(record)) : TEXT("");
    return text_cut(&rest, ',');
}

static const char *after_sample(Text t, const void *state)
{
    Text before = TEXT("");
    for (const char *end; (end = text_find_byte(t, '}')); t = text_span(end + 1, text_end(t))) {
        Text time = time_of(text_span(t.p, end));
        if (keys_differ(before, time))
            return t.p;
        before = time;
    }
    return NULL;
}

static void name_host(JsonFeed *report, Text name)
{
    Track *track = capture_track(report->feed.capture, name);
    track->novelty.day = PERFSPECT_DAY;
    json_feed_name(report, track);
}

static void read_facts(JsonFeed *report, char **model)
{
    Json *json = &report->json;
    Text key;
    for (json_object(json); json_key(json, &key);)
        if (text_is(key, "Host Name") && !report->is_named)
            name_host(report, json_text(json));
        else if (text_is(key, "CPU Model") && !*model)
            *model = text_dup(json_text(json));
        else
            json_skip(json);
}

static void finish(JsonFeed *report, const char *model, bool is_cut_in_rows)
{
    if (!report->is_named)
        json_feed_name(report, capture_track(report->feed.capture, TEXT("")));
    Track *track = report->feed.track;
    if (model)
        host_set_model(track->host, text_of(model));
    if (is_cut_in_rows)
        track_break(track);
    track_stop(track);
    if (!report->has_rows && !report->json.failed)
        input_error(report->json.in, EMPTY_PERFSPECT_TABLE);
}

static void read_perfspect_json(Input *in, void *context)
{
    JsonFeed report = json_feed_open(in, context, read_record);
    Json *json = &report.json;
    char *model = NULL;
    bool is_cut_in_rows = false;
    Text key;
    for (json_object(json); json_key(json, &key);)
        if (is_perfspect_cpu_table(key)) {
            json_feed_array(&report, after_sample);
            is_cut_in_rows = json->failed;
        } else if (is_perfspect_summary(key)) {
            for (json_array(json); json_item(json);)
                read_facts(&report, &model);
        } else {
            json_skip(json);
        }
    finish(&report, model, is_cut_in_rows);
    json_feed_close(&report);
    free(model);
}

/* Tables that sort before the one we want may fill all that is in view. */
static bool claims(Text start, const Input *in, void *context)
{
    static const char *const keys[] = {
        "CPU Utilization Telemetry",
        "CPU Utilization",
        "Brief System Summary",
        "System Summary",
        "C6 Telemetry",
        "C-States Telemetry",
        "IRQ Rate Telemetry",
        "Average CPU Utilization",
    };
    for (size_t i = 0; i < LENGTH(keys); i++)
        if (json_has_key(start, keys[i]))
            return true;
    return false;
}

const Dialect perfspect_json_dialect = {
    .name = "perfspect-json",
    .what = "PerfSpect's HOST_telem.json",
    .form = DIALECT_JSON,
    .claims = claims,
    .read = read_perfspect_json,
};
