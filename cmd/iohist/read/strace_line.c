#include "strace_line.h"

#include <sys/param.h>

#include "common/base/number.h"
#include "common/base/simd.h"

/* No pid is larger, so a larger number is a time in seconds since 1970. */
enum { PID_MAX = 1 << 22 };

static Text take_name(Text *t)
{
    size_t n = 0;
    for (unsigned more = 16; more == 16 && n < t->n; n += more) {
        Lanes bytes = lanes_load(t->p + n), lower = bytes | 0x20;
        more = lanes_first(((lower < 'a') | (lower > 'z')) & ((bytes < '0') | (bytes > '9')) &
                           (bytes != '_'));
    }
    Text name = {t->p, MIN(n, t->n)};
    *t = text_after(*t, name.n);
    return name;
}

/* Digits, blanks and a prefix's punctuation all come before ';' in ASCII. */
static Text skip_prefix(Text t)
{
    for (;;) {
        size_t n = 0;
        for (unsigned more = 16; more == 16 && n < t.n; n += more) {
            Lanes bytes = lanes_load(t.p + n);
            more = lanes_first((bytes >= ';') | (bytes < 0));
        }
        n = MIN(n, t.n);
        bool follows_digit = n && is_digit(t.p[n - 1]);
        t = text_after(t, n);
        if (text_starts(t, "["))
            text_cut(&t, ']');
        else if (follows_digit && text_starts(t, "<"))
            text_cut(&t, '>');
        else
            return t;
    }
}

void strace_line(Text line, StraceLine *parts)
{
    Text rest = skip_prefix(line);
    parts->type = LINE_FOREIGN;
    parts->prefix = (Text){line.p, line.n - rest.n};
    bool is_resumed = text_eat(&rest, "<... ");
    parts->name = take_name(&rest);
    /* A header such as TIME(s) is not a call. */
    if (text_eat(&rest, "(") && parts->name.n && (unsigned char)parts->name.p[0] >= '_')
        parts->type = LINE_CALL;
    else if (is_resumed && text_eat(&rest, " resumed>"))
        parts->type = LINE_RESUMED;
    else if ((text_is(parts->name, "exited") || text_is(parts->name, "killed")) &&
             text_eat_end(&parts->prefix, "+++ "))
        parts->type = LINE_EXIT;
    else if (text_starts(parts->name, "SIG") && text_eat_end(&parts->prefix, "--- "))
        parts->type = LINE_SIGNAL;
    parts->rest = rest;
}

/* Removes the ":34" of a time of day, and adds it to the larger units before it. */
static bool take_sixtieths(Text *t, uint64_t *whole)
{
    if (t->n < 3 || t->p[0] != ':' || !is_digit(t->p[1]) || t->p[1] > '6' || !is_digit(t->p[2]))
        return false;
    *whole = *whole * 60 + (uint64_t)((t->p[1] - '0') * 10 + t->p[2] - '0');
    *t = text_after(*t, 3);
    return true;
}

/* 12:34:56.789, 1700000000.123456 or 0.000123; `whole` is the number already taken from it. */
static bool take_time(Text *t, uint64_t whole, StracePrefix *prefix)
{
    prefix->clock = whole > PID_MAX ? CLOCK_EPOCH : CLOCK_DELTA;
    uint64_t fraction = 0;
    if (whole < 24 && take_sixtieths(t, &whole)) {
        if (!take_sixtieths(t, &whole))
            return false;
        prefix->clock = CLOCK_DAY;
    }
    prefix->tick_ns = 1000000000;
    if (text_eat(t, ".")) {
        size_t before = t->n;
        if (!take_u64(t, &fraction) || before - t->n > 9)
            return false;
        prefix->tick_ns = before - t->n < 6 ? (uint32_t)powers_of_ten[9 - (before - t->n)] : 0;
        fraction *= powers_of_ten[9 - (before - t->n)];
    }
    prefix->time_ns = (int64_t)(whole * 1000000000 + fraction);
    return whole < UINT32_MAX;
}

/* "12:34:56", or else ten digits, from the end. */
static inline bool eat_usual_seconds(Text *t, StracePrefix *prefix, uint64_t *seconds)
{
    const uint64_t colons = 0x00000a00000a0000, colon_bytes = 0x0000ff0000ff0000;
    uint64_t word = load_digits(text_end(*t) - 8) ^ colons;
    if ((word & colon_bytes) || non_digits(word)) {
        prefix->clock = CLOCK_EPOCH;
        bool has_digits = t->n >= 10 && parse_padded_digits(text_after(*t, t->n - 10), seconds);
        t->n -= 10;
        return has_digits && *seconds > PID_MAX && *seconds < UINT32_MAX;
    }
    uint64_t pairs = word * 10 + (word >> 8), hours = pairs & 0xff;
    uint64_t minutes = pairs >> 24 & 0xff, within_minute = pairs >> 48 & 0xff;
    prefix->clock = CLOCK_DAY;
    *seconds = (hours * 60 + minutes) * 60 + within_minute;
    t->n -= 8;
    return hours < 24 && minutes < 60 && within_minute < 60;
}

/* Nearly every long trace is from -tt or -ttt, perhaps with -f -o: "813   12:34:56.789012 ". */
static inline bool is_usual_prefix(Text t, StracePrefix *prefix)
{
    const char *end = text_end(t);
    uint64_t microseconds, seconds = 0;
    if (t.n < 16 || end[-8] != '.' || end[-1] != ' ' || eight_digits(end - 7, &microseconds) != 6)
        return false;
    t.n -= 8;
    if (!eat_usual_seconds(&t, prefix, &seconds))
        return false;
    prefix->time_ns = (int64_t)(seconds * 1000000 + microseconds) * 1000;
    prefix->pid = prefix->tick_ns = 0;
    size_t digits = t.n ? eight_digits(t.p, &prefix->pid) : 0;
    return t.n == 0 || (digits && digits < t.n && prefix->pid <= PID_MAX && t.p[digits] == ' ' &&
                        text_trim_left(text_after(t, digits)).n == 0);
}

bool strace_prefix(Text text, StracePrefix *prefix)
{
    if (is_usual_prefix(text, prefix))
        return true;
    *prefix = (StracePrefix){0};
    Text t = text_trim_left(text);
    bool is_bracketed = text_eat(&t, "[pid ");
    t = text_trim_left(t);
    uint64_t number;
    bool has_number = take_u64(&t, &number);
    if (has_number && number <= PID_MAX && t.n && t.p[0] != '.' && t.p[0] != ':') {
        prefix->pid = number;
        if (text_starts(t, "<"))
            text_cut(&t, '>');
        if (!text_eat(&t, is_bracketed ? "] " : " "))
            return false;
        t = text_trim_left(t);
        has_number = take_u64(&t, &number);
    }
    if (has_number && (!take_time(&t, number, prefix) || !text_eat(&t, " ")))
        return false;
    /* What is left is (+ delta), [call number] and [address]. */
    for (t = text_trim_left(t); text_starts(t, "(+") || text_starts(t, "["); t = text_trim_left(t))
        text_cut(&t, t.p[0] == '(' ? ')' : ']');
    return t.n == 0;
}

/* Removes " <0.000012>". */
static bool eat_duration(Text *t, int64_t *dur_ns)
{
    if (!text_ends(*t, ">"))
        return false;
    const size_t usual = strlen(" <0.000012>");
    if (t->n >= usual && text_starts(text_after(*t, t->n - usual), " <0.")) {
        uint64_t word = load_digits(text_end(*t) - 9) & ~UINT64_C(0xffff);
        if (!non_digits(word)) {
            *dur_ns = (int64_t)value_of_digits(word) * 1000;
            t->n -= usual;
            return true;
        }
    }
    size_t end = t->n - 1, start = end;
    while (start && (is_digit(t->p[start - 1]) || t->p[start - 1] == '.'))
        start--;
    Text before = {t->p, start};
    if (!text_eat_end(&before, " <") || !parse_fixed((Text){t->p + start, end - start}, 9, dur_ns))
        return false;
    *t = before;
    return true;
}

/* Where the result's '=' is. A path that follows it holds no '<' but that of its device number. */
static const char *find_equals(Text t)
{
    text_eat_end(&t, "(deleted)");
    for (int open = text_ends(t, ">") + text_ends(t, ">>"); open && t.n; t.n--)
        open -= t.p[t.n - 1] == '<';
    for (; t.n >= 3; t.n--)
        if (text_ends(t, " = "))
            return t.p + t.n - 2;
    return NULL;
}

/* Removes " = 4096", if it has fewer than eight digits, with no branch on how many. */
static inline bool eat_short_result(Text *t, uint64_t *value)
{
    if (t->n < 8)
        return false;
    uint64_t word = load_digits(text_end(*t) - 8), others = non_digits(word);
    unsigned skipped = highest_bit(others | 1) / 8 + 1;
    Text before = {t->p, t->n - 8 + skipped};
    if (skipped == 8 || !text_eat_end(&before, " = "))
        return false;
    *value = value_of_digits(word >> 8 * skipped << 8 * skipped);
    *t = before;
    return true;
}

bool strace_result(Text rest, StraceResult *result)
{
    rest = text_trim_right(rest);
    result->has_duration = eat_duration(&rest, &result->dur_ns);
    if (eat_short_result(&rest, &result->value)) {
        result->outcome = RETURNED;
        result->detail = TEXT("");
        result->arguments = text_trim_right(rest);
        return text_eat_end(&result->arguments, ")");
    }
    const char *equals = find_equals(rest);
    if (!equals)
        return false;
    result->arguments = text_trim_right(text_span(rest.p, equals));
    Text value = text_span(equals + 2, text_end(rest));
    if (text_eat(&value, "-1 "))
        result->outcome = FAILED;
    else if (text_eat(&value, "?"))
        result->outcome = NOT_RETURNED;
    else if (take_hex_or_decimal(&value, &result->value))
        result->outcome = RETURNED;
    else
        return false;
    result->detail = value;
    return text_eat_end(&result->arguments, ")") &&
           (result->outcome != RETURNED || value.n == 0 || value.p[0] == ' ' || value.p[0] == '<');
}

/* Where the string that starts at `at` ends. */
static size_t skip_string(Text t, size_t at)
{
    for (at++; at < t.n; at += 1 + (t.p[at] == '\\'))
        if (t.p[at] == '"')
            return at;
    return t.n - 1;
}

/* The same for a path. Sockets have "->" between their addresses. */
static size_t skip_path(Text t, size_t at)
{
    for (const char *end; (end = text_find_byte(text_after(t, at + 1), '>'));) {
        at = (size_t)(end - t.p);
        if (at + 1 == t.n || end[1] == ',' || end[1] == ' ' || end[1] == '(')
            return at;
    }
    return t.n - 1;
}

Text strace_argument(Text *arguments)
{
    Text t = text_trim_left(*arguments);
    size_t n = 0;
    for (; n < t.n && t.p[n] != ','; n++)
        if (t.p[n] == '"' || t.p[n] == '<')
            n = t.p[n] == '"' ? skip_string(t, n) : skip_path(t, n);
    *arguments = text_after(t, n + (n < t.n));
    return (Text){t.p, n};
}

Text strace_last_argument(Text *arguments)
{
    size_t start = arguments->n;
    while (start && arguments->p[start - 1] != ',')
        start--;
    Text last = text_trim(text_after(*arguments, start));
    arguments->n = start - (start > 0);
    return last;
}

Text strace_path_of(Text descriptor)
{
    text_cut(&descriptor, '<');
    descriptor = text_trim_right(descriptor);
    text_eat_end(&descriptor, "(deleted)");
    if (!text_eat_end(&descriptor, ">"))
        return TEXT("");
    /* -yy adds a device's number: /dev/null<char 1:3> */
    return text_ends(descriptor, ">") ? text_cut(&descriptor, '<') : descriptor;
}

/* Removes what follows a backslash, which is not empty, and returns the byte that it means. */
static char take_escape(Text *t)
{
    const Text controls = TEXT("tnvfr"); /* in ASCII's order, from the tab */
    int base = text_eat(t, "x") ? 16 : 8, value = 0;
    size_t n = 0;
    for (; n < t->n && n < (base == 16 ? 2 : 3) && hex_digit(t->p[n]) >= 0 &&
           hex_digit(t->p[n]) < base;
         n++)
        value = value * base + hex_digit(t->p[n]);
    if (n == 0 && base == 8) {
        const char *letter = text_find_byte(controls, t->p[n++]);
        value = letter ? '\t' + (int)(letter - controls.p) : t->p[0];
    }
    *t = text_after(*t, n);
    return (char)value;
}

void strace_unescape(Buffer *to, Text escaped)
{
    while (escaped.n) {
        buffer_add_text(to, text_cut(&escaped, '\\'));
        if (escaped.n) {
            char byte = take_escape(&escaped);
            buffer_add(to, &byte, 1);
        }
    }
}
