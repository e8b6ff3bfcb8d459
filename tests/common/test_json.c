#include "common/parse/json.h"
#include "tests/common/support.h"

static void flatten(Json *json, Buffer *flat)
{
    Text key;
    int type = json_peek(json);
    if (type == JSON_OBJECT) {
        for (json_object(json); json_key(json, &key); flatten(json, flat))
            buffer_add_text(flat, key);
    } else if (type == JSON_ARRAY) {
        for (json_array(json); json_item(json);)
            flatten(json, flat);
    } else {
        Text value = json_text(json);
        buffer_add_text(flat, value);
    }
    *vec_push(flat) = ' ';
}

/* The keys and scalars, then the messages. */
static char *parse(Text document, size_t piece, bool skip)
{
    Input in;
    Feed feed;
    Buffer flat = {0};
    feed_open(&in, &feed, document, piece);
    Capture capture = capture_start(STDERR_FILENO);
    Json json = json_open(&in);
    if (skip)
        json_skip(&json);
    else
        flatten(&json, &flat);
    json_close(&json);
    char *messages = capture_end(capture);
    assert_int_equal(json.failed, *messages != '\0');
    buffer_add(&flat, messages, strlen(messages) + 1);
    free(messages);
    input_close(&in);
    return flat.items;
}

static const char whole[] =
    "{\"a\" :\t[1, -0.5e+3,true ,null],\r\n \"b\\n\":{}, \"c\":"
    "\"\\u00e9\\ud83d\\ude00\\ud800x\\\"\\\\\\/\",\"d\":18446744073709551615}";

static void values_do_not_depend_on_how_reads_fall(void **state)
{
    for (size_t piece = 1; piece < sizeof whole; piece++) {
        char *flat = parse(text_of(whole), piece, false);
        assert_string_equal(
            flat, "a1 -0.5e+3 true   b\n c\u00e9\U0001f600\ufffdx\"\\/ d18446744073709551615  ");
        free(flat);
    }
}

static void every_cut_is_reported(void **state)
{
    for (size_t n = 0; n < 2 * strlen(whole); n++) {
        char *flat = parse((Text){whole, n / 2}, 7, n % 2);
        assert_contains(flat, "the file is cut");
        assert_null(strstr(flat, "d1"));
        free(flat);
    }
}

static void damage_is_reported_with_its_line(void **state)
{
    const char *bad[] = {"[\n1,]",       "[\n,1]",           "[\n1 2]",         "{\n\"a\" 1}",
                         "{\n\"a\":1,}", "{\na:1}",          "[\n01]",          "[\n1.]",
                         "[\n-]",        "[\n1e]",           "[\ntru]",         "[\nnulll]",
                         "[\n\"a\tb\"]", "[\n\"\\q12345\"]", "[\n\"\\u12g4\"]", "[\n1}",
                         "[\n.5]"};
    for (size_t i = 0; i < 2 * LENGTH(bad); i++) {
        char *flat = parse(text_of(bad[i / 2]), 100, i % 2);
        assert_contains(flat, "test: in:2: damaged JSON");
        free(flat);
    }
}

static void depth_is_limited(void **state)
{
    char deep[2 * JSON_DEPTH_MAX + 2];
    memset(deep, '[', JSON_DEPTH_MAX + 1);
    memset(deep + JSON_DEPTH_MAX + 1, ']', JSON_DEPTH_MAX + 1);
    char *allowed = parse((Text){deep + 1, sizeof deep - 2}, 100, true);
    char *refused = parse((Text){deep, sizeof deep}, 100, true);
    assert_string_equal(allowed, "");
    assert_contains(refused, "limit of 256");
    free(allowed);
    free(refused);
}

static void a_string_reads_as_lines(void **state)
{
    for (size_t piece = 1; piece < 40; piece++) {
        Input in, string;
        Feed feed;
        Text line;
        uint64_t number;
        feed_open(&in, &feed, TEXT("[\n\"one\\ttwo\\nthree\\nunread\", 5, \"12\"] \nafter"), piece);
        Json json = json_open(&in);
        json_array(&json);
        assert_true(json_item(&json));
        json_string_open(&json, &string);
        assert_true(input_line(&string, &line) && text_is(line, "one\ttwo"));
        assert_true(input_line(&string, &line) && text_is(line, "three"));
        assert_int_equal(string.line_number, 2);
        json_string_close(&json, &string);

        assert_true(json_item(&json));
        json_object(&json);
        assert_false(json_key(&json, &line));
        assert_true(json_item(&json) && json_u64(&json, &number) && number == 12);
        assert_false(json_item(&json) || json.failed);
        json_close(&json);
        assert_true(input_line(&in, &line) && text_is(line, "after") && in.line_number == 3);
        input_close(&in);
    }
}

static void keys_are_found_but_not_values(void **state)
{
    Text start = TEXT("{\"a\\\"\": \"value\", \"b\" : [{\"deep\"\n: 1}]}, \"outside\": 1");
    assert_true(json_has_key(start, "b") && json_has_key(start, "deep"));
    assert_false(json_has_key(start, "value") || json_has_key(start, "outside"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_do_not_depend_on_how_reads_fall),
        cmocka_unit_test(every_cut_is_reported),
        cmocka_unit_test(damage_is_reported_with_its_line),
        cmocka_unit_test(depth_is_limited),
        cmocka_unit_test(a_string_reads_as_lines),
        cmocka_unit_test(keys_are_found_but_not_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
