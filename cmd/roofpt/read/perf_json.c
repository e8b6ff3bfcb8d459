/*
 * perf stat -j: an object for each row.
 *
 *     {"interval" : 1.001, "cpu" : "0", "counter-value" : "2000000000.000000", "unit" : "",
 *      "event" : "fp_ret_sse_avx_ops.all", "event-runtime" : 1001000000, "pcnt-running" : 100.00}
 */
#include "in_parts.h"
#include "perf_run.h"

typedef struct {
    PerfRun *run;
    Buffer where, unit, event;
} Parser;

static void keep_text(Json *json, Buffer *buffer)
{
    buffer->count = 0;
    buffer_add_text(buffer, json_text(json));
}

static bool is_where(Text key)
{
    static const char *const keys[] = {"cpu", "core",   "cache", "cluster",
                                       "die", "socket", "node",  "thread"};
    for (size_t i = 0; i < LENGTH(keys); i++)
        if (text_is(key, keys[i]))
            return true;
    return false;
}

static void read_value(Json *json, long double *value)
{
    Text text = json_text(json);
    text_eat_end(&text, ".000000");
    if (!text_starts(text, "<not") && !parse_plain_number(text, value))
        json_error(json, "counter-value '%.*s' is not a number", TEXT_ARG(text));
}

static void read_object(Parser *parser, Json *json)
{
    PerfRow row = {.stamp_s = NAN, .value = NAN};
    double counted_pct = NAN;
    parser->where.count = parser->unit.count = parser->event.count = 0;
    Text key;
    for (json_object(json); json_key(json, &key);) {
        if (text_is(key, "counter-value"))
            read_value(json, &row.value);
        else if (text_is(key, "event"))
            keep_text(json, &parser->event);
        else if (text_is(key, "unit"))
            keep_text(json, &parser->unit);
        else if (text_is(key, "pcnt-running"))
            json_double(json, &counted_pct);
        else if (text_is(key, "interval"))
            json_double(json, &row.stamp_s);
        else if (is_where(key))
            keep_text(json, &parser->where);
        else
            json_skip(json);
    }
    row.where = buffer_text(&parser->where);
    row.unit = buffer_text(&parser->unit);
    row.event = buffer_text(&parser->event);
    row.counted_pct = counted_pct >= 0 && counted_pct <= 100 ? (float)counted_pct : NAN;
    if (!json->failed && row.event.n)
        perf_add_row(parser->run, &row);
}

/* An object, or the array that jq -s makes of them. */
static void read_document(Parser *parser)
{
    Json json = json_open(parser->run->in);
    if (json_peek(&json) == JSON_ARRAY)
        for (json_array(&json); json_item(&json);)
            read_object(parser, &json);
    else
        read_object(parser, &json);
    /* The intervals before a cut are whole. */
    if (json.failed)
        input_leaves_to_whole(json.in);
    parser->run->damaged |= json.failed && (!json.cut || isnan(parser->run->stamp_s));
    json_close(&json);
}

/* jq spreads an object over several lines, but so does ERT. */
static bool is_row(Input *in, Text line)
{
    if (text_is(line, "{")) {
        const Dialect *owner = dialect_claims(in, line);
        return !owner || owner == &perf_json_dialect;
    }
    return text_starts(line, "{") && (in->unterminated || text_has(line, "\"counter-value\""));
}

static void free_parser(Parser *parser)
{
    vec_free(&parser->where);
    vec_free(&parser->unit);
    vec_free(&parser->event);
}

static void read_rows(PerfRun *run)
{
    Parser parser = {run};
    Input *in = run->in;
    Text line;
    while (input_line(in, &line)) {
        Text start = text_trim(line);
        if (is_row(in, start)) {
            input_unread(in);
            read_document(&parser);
        } else if (text_starts(start, "# started on")) {
            perf_finish(parser.run, NAN);
        } else if (input_hands_back(in, line)) {
            break;
        }
    }
    free_parser(&parser);
}

static const char *row_start(Text text, const void *run)
{
    return first_line_that(text, opens_object);
}

static void read_perf_json(Input *in, void *readers)
{
    Parser parser = {perf_start(readers, in)};
    read_document(&parser);
    free_parser(&parser);
    perf_in_parts(parser.run, read_rows, row_start);
    perf_finish(parser.run, NAN);
}

static bool claims_perf_json(Text start, const Input *in, void *context)
{
    return json_has_key(start, "counter-value");
}

const Dialect perf_json_dialect = {.name = "perf-json",
                                   .what = "perf stat -j",
                                   .form = DIALECT_JSON,
                                   .claims = claims_perf_json,
                                   .read = read_perf_json};
