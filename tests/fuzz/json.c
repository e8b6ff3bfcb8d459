/* The JSON parser: every way of taking a value. */
#include "common/parse/json.h"
#include "tests/fuzz/require.h"

static void walk(Json *json, Buffer *result)
{
    Text text;
    int type = json_peek(json);
    if (result->count % 7 == 6) {
        json_skip(json);
    } else if (type == JSON_OBJECT) {
        for (json_object(json); json_key(json, &text); walk(json, result))
            buffer_add_text(result, text);
    } else if (type == JSON_ARRAY) {
        for (json_array(json); json_item(json);)
            walk(json, result);
    } else if (result->count % 3 == 0) {
        Input string;
        for (json_string_open(json, &string); input_line(&string, &text);)
            buffer_add_text(result, text);
        json_string_close(json, &string);
    } else {
        text = json_text(json);
        buffer_add_text(result, text);
    }
    *vec_push(result) = ' ';
}

static void describe(Input *in, Buffer *result)
{
    Json json = json_open(in);
    walk(&json, result);
    json_close(&json);
    buffer_add(result, &in->line_number, sizeof in->line_number);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    require_same_in_pieces((Text){(const char *)data, size}, describe);
    json_has_key((Text){(const char *)data, size}, "a");
    return 0;
}
