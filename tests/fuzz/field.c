/* What parses or escapes one field: numbers against libc, and text that must come back from JSON.
 */
#include <math.h>

#include "common/base/escape.h"
#include "common/base/format.h"
#include "common/base/units.h"
#include "common/parse/json.h"
#include "common/write/output.h"
#include "common/write/terminal.h"
#include "tests/fuzz/require.h"

static void check_numbers(Text t, const char *string)
{
    uint64_t whole;
    int64_t fixed, general;
    double real, back;
    char text[FORMAT_MAX];
    if (parse_u64(t, &whole))
        require(whole == strtoull(string, NULL, 10));
    if (parse_i64(t, &fixed))
        require(fixed == strtoll(string, NULL, 10));
    Text rest = t;
    if (parse_fixed(t, 2, &fixed))
        require(take_fixed(&rest, 2, &general) && fixed == general);
    if (parse_double(t, &real)) {
        require(real == strtod(string, NULL));
        require(parse_double(text_span(text, format_double(text, real)), &back));
        require(fabs(back - real) <= fabs(real) * 1e-8);
        require(human_bytes(real).s[0] && human_ns(real).s[0] && human_number(real).s[0]);
    }
    parse_size(t, &whole);
    parse_local_u64(t, decimal_mark_of(t) == ',' ? ',' : '.', &whole);
    take_hex_or_decimal(&t, &whole);
}

static void check_escapes(Text t)
{
    char *room = erealloc(NULL, escape_room(t.n), 1);
    bool is_utf8 = true;
    uint32_t code;
    for (size_t at = 0, length; is_utf8 && at < t.n; at += length)
        is_utf8 = (length = utf8_decode(text_after(t, at), &code)) != 0;
    escape_csv(room, t, t.n % 2);
    for (const char *p = room, *end = escape_tsv(room, t); p < end; p++)
        require((unsigned char)*p >= ' ');

    Input in;
    Feed feed;
    feed_open(&in, &feed, text_span(room, escape_json(room, t)), SIZE_MAX);
    Json json = json_open(&in);
    require(text_equal(json_text(&json), t) == is_utf8 && !json.failed);
    json_close(&json);
    input_close(&in);
    free(room);

    require(terminal_put(t, t.n % 23) <= t.n % 23);
    voice->output.count = 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text all = {(const char *)data, size < 600 ? size : 600},
         field = text_cut(&(Text){all.p, all.n}, '\n');
    char *string = text_dup(field);
    setenv("LC_ALL", "C.UTF-8", 1);
    check_numbers(field, string);
    check_escapes(all);
    free(string);
    return 0;
}
