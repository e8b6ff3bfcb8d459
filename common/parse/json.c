#include "common/parse/json.h"

#include <math.h>

#include "common/base/number.h"

enum { END_OF_INPUT = JSON_FAILED, CODE_BYTES = 6 };

Json json_open(Input *in)
{
    input_enter_line(in);
    return (Json){.in = in, .first_line = in->line_number};
}

void json_error(Json *json, const char *format, ...)
{
    if (!json->failed && !json->quiet && !json->in->failed && !(json->cut && json->may_be_cut)) {
        va_list arguments;
        va_start(arguments, format);
        say_at(true, input_place(json->in), format, arguments);
        va_end(arguments);
    }
    json->failed = true;
}

static void fail_cut(Json *json)
{
    json->cut |= !json->failed;
    json_error(json, "the JSON ends too soon; the file is cut");
}

static void fail_expecting(Json *json, const char *expected)
{
    if (json->in->edge.is_at_end && !json->failed && !json->quiet)
        input_want(json->in, 20); /* or the quotation would end with the part */
    Text found = input_unread_text(json->in);
    if (found.n == 0) {
        fail_cut(json);
        return;
    }
    /* What follows the line may not have been read yet. */
    size_t in_line = (size_t)(next_newline(found.p) - found.p) + 1;
    found.n = found.n < in_line ? found.n : in_line;
    found.n = found.n < 20 ? found.n : 20;
    json_error(json, "damaged JSON: expected %s at '%.*s'", expected, TEXT_ARG(found));
}

static int peek_past_blanks(Json *json)
{
    Input *in = json->in;
    do {
        char *p = in->next;
        for (;; p++) {
            while (*p == ' ')
                p += lanes_first(lanes_load(p) != ' ');
            if (p == in->end || (*p != '\n' && *p != '\t' && *p != '\r'))
                break;
            input_count_lines(in, *p == '\n');
        }
        input_advance(in, p);
    } while (in->next == in->end && input_more(in));
    return in->next == in->end ? END_OF_INPUT : (unsigned char)*in->next;
}

static inline int peek(Json *json)
{
    unsigned char c = (unsigned char)*json->in->next;
    if (c == ' ') {
        input_take(json->in, 1);
        c = (unsigned char)*json->in->next;
    }
    return c > ' ' ? c : peek_past_blanks(json);
}

/* The first byte of the value that is due; END_OF_INPUT after a failure. */
static inline int peek_value(Json *json)
{
    if (json->needs_colon && !json->failed) {
        json->needs_colon = false;
        if (peek(json) == ':')
            input_take(json->in, 1);
        else
            fail_expecting(json, "a colon");
    }
    return json->failed ? END_OF_INPUT : peek(json);
}

/* The first quote, backslash or control character. The newline after the buffer is one. */
static inline const char *string_stop(const char *p)
{
    for (;; p += sizeof(Lanes)) {
        Lanes lanes = lanes_load(p);
        unsigned at = lanes_first((lanes == '"') | (lanes == '\\') | ((lanes & -32) == 0));
        if (at < sizeof(Lanes))
            return p + at;
    }
}

/* Of a \u and four digits; else -1. */
static int32_t code_of_escape(Text text)
{
    int32_t code = text.n >= CODE_BYTES && text_starts(text, "\\u") ? 0 : -1;
    for (size_t i = 2; i < CODE_BYTES && code >= 0; i++)
        code = hex_digit(text.p[i]) < 0 ? -1 : code << 4 | hex_digit(text.p[i]);
    return code;
}

char *json_take_escape(Text *text, char *to)
{
    static const char letters[] = "nt\"\\/rbf", meanings[] = "\n\t\"\\/\r\b\f";
    for (size_t i = 0; letters[i] && text->n >= 2; i++)
        if (text->p[1] == letters[i]) {
            *text = text_after(*text, 2);
            *to++ = meanings[i];
            return to;
        }
    int32_t code = code_of_escape(*text);
    if (code < 0)
        return NULL;
    *text = text_after(*text, CODE_BYTES);
    if (code >> 11 == 0xd800 >> 11) {
        int32_t low = code_of_escape(*text);
        bool paired = code < 0xdc00 && low >= 0xdc00 && low < 0xe000;
        code = paired ? 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff)) : 0xfffd;
        *text = text_after(*text, paired ? CODE_BYTES : 0);
    }
    return utf8_encode(to, (uint32_t)code);
}

/* Decodes the escape that is next in the input. */
static char *take_escape(Json *json, char *to)
{
    Input *in = json->in;
    input_want(in, 2);
    if (in->next[1] == 'u')
        input_want(in, (size_t)2 * CODE_BYTES);
    Text rest = input_unread_text(in);
    char *end = json_take_escape(&rest, to);
    input_advance(in, in->end - rest.n);
    if (!end && rest.n < CODE_BYTES && in->ended)
        fail_cut(json);
    if (!end)
        fail_expecting(json, "an escape");
    return end ? end : to;
}

static inline bool is_plain_escape(const char *p)
{
    return p[0] == '\\' && (p[1] == 'n' || p[1] == 't');
}

/* Unescapes more of the open string, up to its end or that of what has been read so far. */
static size_t take_string_part(Json *json, char *to, size_t room)
{
    Input *in = json->in;
    char *start = to;
    while (json->in_string && !json->failed && (size_t)(to - start) + 4 < room) {
        size_t n = (size_t)(string_stop(in->next) - in->next),
               fits = room - 4 - (size_t)(to - start);
        to = mempcpy(to, in->next, n < fits ? n : fits);
        input_take(in, n < fits ? n : fits);
        if (n > fits || (in->next == in->end && to > start))
            break;
        if (in->next == in->end) {
            if (!input_more(in))
                fail_cut(json);
        } else if (to > start && *in->next != '"' && !is_plain_escape(in->next)) {
            break; /* so that damage is reported after whatever is wrong with the text before it */
        } else if (*in->next == '\\') {
            to = take_escape(json, to);
        } else if (*in->next == '"') {
            input_take(in, 1);
            json->in_string = false;
        } else {
            fail_expecting(json, "the string's closing quote");
        }
    }
    return (size_t)(to - start);
}

/* The rest of the open string. One that is not kept may be of any length. */
static Text finish_string(Json *json, bool keep)
{
    enum { PART = 16384 };
    Buffer *text = &json->unescaped;
    text->count = 0;
    do {
        if (text->count > INPUT_LINE_MAX) {
            input_refuse_length(json->in);
            json->failed = true;
        }
        text->count = keep ? text->count : 0;
        vec_reserve(text, text->count + PART + INPUT_PADDING);
        text->count += take_string_part(json, text->items + text->count, PART);
    } while (json->in_string && !json->failed);
    memset(text->items + text->count, '\n', INPUT_PADDING);
    return (Text){text->items, json->failed ? 0 : text->count};
}

static inline Text take_string(Json *json, bool keep)
{
    Input *in = json->in;
    const char *start = in->next + 1, *stop = string_stop(start);
    if (*stop == '"') {
        input_advance(in, stop + 1);
        return text_span(start, stop);
    }
    input_advance(in, start);
    json->in_string = true;
    return finish_string(json, keep);
}

static inline const char *skip_digits(const char *p)
{
    for (unsigned count = sizeof(Lanes); count == sizeof(Lanes); p += count) {
        Lanes lanes = lanes_load(p);
        count = lanes_first((lanes < '0') | (lanes > '9'));
    }
    return p;
}

/* Where a number, true, false or null ends, or goes wrong. */
static inline const char *scalar_end(const char *p, bool *valid)
{
    if (is_letter(*p)) {
        const char *start = p;
        while (is_letter(*p) && p - start < 6)
            p++;
        Text word = text_span(start, p);
        *valid = text_is(word, "null") || text_is(word, "true") || text_is(word, "false");
        return p;
    }
    p += *p == '-';
    *valid = is_digit(*p);
    p = *p == '0' ? p + 1 : skip_digits(p);
    if (*p == '.') {
        *valid &= is_digit(p[1]);
        p = skip_digits(p + 1);
    }
    if ((*p | 0x20) == 'e') {
        p += 1 + (p[1] == '-' || p[1] == '+');
        *valid &= is_digit(*p);
        p = skip_digits(p);
    }
    return p;
}

static inline Text take_scalar(Json *json)
{
    Input *in = json->in;
    bool valid;
    const char *end;
    while ((end = scalar_end(in->next, &valid)) == in->end && !in->ended)
        input_want(in, input_unread_text(in).n * 9 / 8 + 1);
    Text token = text_span(in->next, end);
    if (end == in->end && (json->depth || !valid))
        fail_cut(json);
    else if (!valid)
        fail_expecting(json, "a value");
    else
        input_take(in, token.n);
    return (Text){token.p, json->failed || token.p[0] == 'n' ? 0 : token.n};
}

int json_peek(Json *json)
{
    return peek_value(json);
}

static inline void enter(Json *json, int bracket)
{
    if (peek_value(json) != bracket) {
        json_skip(json);
        json->absent = true;
        return;
    }
    input_take(json->in, 1);
    json->at_first = true;
    if (++json->depth > JSON_DEPTH_MAX)
        json_error(json, "JSON is nested deeper than the limit of %d", JSON_DEPTH_MAX);
}

void json_object(Json *json)
{
    enter(json, '{');
}

void json_array(Json *json)
{
    enter(json, '[');
}

static inline bool next_member(Json *json, int bracket)
{
    if (json->failed || json->absent) {
        json->absent = false;
        return false;
    }
    int c = peek(json);
    bool at_first = json->at_first;
    json->at_first = false;
    if (c == bracket) {
        input_take(json->in, 1);
        json->depth--;
        return false;
    }
    if (at_first)
        return true;
    if (c == ',')
        input_take(json->in, 1);
    else
        fail_expecting(json, "a comma or a closing bracket");
    return c == ',';
}

bool json_item(Json *json)
{
    return next_member(json, ']');
}

static inline bool next_key(Json *json, Text *key)
{
    if (!next_member(json, '}'))
        return false;
    if (peek(json) != '"') {
        fail_expecting(json, "a key");
        return false;
    }
    *key = take_string(json, true);
    /* Looking further for the colon might read more, and so move the key. */
    json->needs_colon = *json->in->next != ':';
    input_take(json->in, !json->needs_colon);
    return !json->failed;
}

bool json_key(Json *json, Text *key)
{
    return next_key(json, key);
}

static void skip_container(Json *json, int bracket);

static inline Text take_value(Json *json, bool keep)
{
    int c = peek_value(json);
    if (c == '"')
        return take_string(json, keep);
    if (c == '{' || c == '[')
        skip_container(json, c);
    else if (!json->failed)
        return take_scalar(json);
    return (Text){json->in->next, 0};
}

static void skip_container(Json *json, int bracket)
{
    Text key;
    for (enter(json, bracket); bracket == '{' ? next_key(json, &key) : next_member(json, ']');)
        take_value(json, false);
}

void json_skip(Json *json)
{
    take_value(json, false);
}

Text json_text(Json *json)
{
    return take_value(json, true);
}

/* Tools that hold every number as a double write 1e+06 or 4096.0. */
static bool parse_whole_double(Text t, double *value)
{
    return parse_double(t, value) && fabs(*value) < 0x1p53 && *value == (double)(int64_t)*value;
}

static bool not_a_number(Json *json, Text found, const char *expected)
{
    if (found.n)
        json_error(json, "'%.*s' is not %s", TEXT_ARG(found), expected);
    return false;
}

bool json_u64(Json *json, uint64_t *value)
{
    Text t = json_text(json);
    double number;
    if (parse_u64(t, value))
        return true;
    if (!parse_whole_double(t, &number) || number < 0)
        return not_a_number(json, t, "an exact whole number of 0 or more");
    *value = (uint64_t)number;
    return true;
}

bool json_i64(Json *json, int64_t *value)
{
    Text t = json_text(json);
    double number;
    if (parse_i64(t, value))
        return true;
    if (!parse_whole_double(t, &number))
        return not_a_number(json, t, "an exact whole number");
    *value = (int64_t)number;
    return true;
}

bool json_double(Json *json, double *value)
{
    Text t = json_text(json);
    return parse_double(t, value) || not_a_number(json, t, "a number");
}

static ssize_t read_string(Input *string, char *to, size_t room)
{
    Json *json = string->source;
    size_t n = take_string_part(json, to, room);
    if (json->in_string)
        input_follow_edge(string);
    return n || !json->failed ? (ssize_t)n : -1;
}

static void decode_string(const Input *string, Text *coded, Buffer *text, size_t wanted)
{
    vec_reserve(text, text->count + (coded->n < wanted ? coded->n : wanted) + CODE_BYTES);
    while (coded->n && text->count < wanted) {
        size_t n = (size_t)(string_stop(coded->p) - coded->p), room = wanted - text->count;
        n = n < room ? n : room;
        char *to = mempcpy(text->items + text->count, coded->p, n);
        *coded = text_after(*coded, n);
        text->count += n;
        if (n == room || coded->p[0] != '\\' || !(to = json_take_escape(coded, to)))
            return;
        text->count = (size_t)(to - text->items);
    }
}

void json_string_open(Json *json, Input *string)
{
    json->in_string = peek_value(json) == '"';
    if (json->in_string)
        input_take(json->in, 1);
    else
        json_skip(json);
    input_open_within(string, json->in, read_string, json);
    string->coding = (Coding){json->in, ' ', decode_string};
}

void json_string_close(Json *json, Input *string)
{
    input_close(string);
    finish_string(json, false);
}

void json_resume(Json *json)
{
    json->failed = json->absent = json->needs_colon = json->in_string = false;
    json->at_first = true;
    json->depth = 1;
}

static void skip_rest_of_line(Input *in)
{
    char *newline;
    while (!(newline = memchr(in->next, '\n', input_unread_text(in).n))) {
        input_advance(in, in->end);
        if (!input_more(in))
            return;
    }
    input_advance(in, newline + 1);
}

void json_close(Json *json)
{
    Input *in = json->in;
    bool is_whole = !json->failed && json->depth == 0;
    bool on_one_line = in->line_number == json->first_line;
    vec_free(&json->unescaped);
    while (is_whole && (in->next < in->end || input_more(in)) &&
           (is_blank(*in->next) || *in->next == '\r'))
        input_take(in, 1);
    bool ends_line = is_whole ? *in->next == '\n' : on_one_line;
    bool goes_on = is_whole || json->quiet;
    if (ends_line)
        skip_rest_of_line(in);
    else if (!goes_on)
        input_abandon(in);
    input_leave_line(in, ends_line || !goes_on);
}
