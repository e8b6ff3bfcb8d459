#include "common/formats/json_loose.h"

#include "common/parse/json.h"

/* From an opening quote to just past the one that closes it by JSON's rules. */
static void skip_string(Loose *at)
{
    at->p++;
    while (*(at->p = loose_find(at->p, at->end, '"', '\\')) == '\\')
        at->p += 2;
    at->p++;
}

/* Damage must not carry it on through the rest of the input, so it checks what is cheap to check.
 */
static bool skip_container(Loose *at)
{
    enum { BYTES_MAX = INPUT_LINE_MAX / 4 };
    const char *start = at->p;
    uint64_t open = 1; /* after this first bit, one for each bracket: set for an object's */
    for (char before = ':'; at->p < at->end && at->p - start < BYTES_MAX;) {
        char c = loose_peek(at);
        if (before == '"' && c != ',' && c != ':' && c != ']' && c != '}')
            return false;
        if (c == '[' || c == '{') {
            if ((open & 1 && before != ':') || open >> 63)
                return false;
            open = open << 1 | (c == '{');
        } else if (c == ']' || c == '}') {
            if ((open & 1) != (c == '}'))
                return false;
            open >>= 1;
        }
        if (c == '"')
            skip_string(at);
        else
            at->p++;
        if (open == 1)
            return true;
        before = c;
    }
    return false;
}

/* Whether what follows a quote goes on with the object, or ends it. */
static bool ends_member(Loose *at)
{
    Text key;
    if (loose_eat(at, '}'))
        return loose_eat(at, ',') || loose_eat(at, '}') || loose_eat(at, ']');
    return loose_eat(at, ',') && loose_key(at, &key);
}

/* A string with bare quotes ends at the first that another key follows. It holds no object. */
static bool take_bare_string(Loose *at, Text *value)
{
    const char *start = at->p + 1;
    for (at->p = start; (at->p = loose_find(at->p, at->end, '"', '{')) < at->end; at->p++) {
        Loose ahead = {at->p + 1, at->end};
        Text key;
        if (*at->p == '{' && loose_key(&ahead, &key))
            return false;
        if (*at->p == '"' && ends_member(&ahead)) {
            *value = text_span(start, at->p++);
            return true;
        }
    }
    return false;
}

/* A text that has any backslash that is no escape, as in a Windows path, has no escapes. */
static Text unescape(Text raw, Arena *arena)
{
    if (!arena || !text_find_byte(raw, '\\'))
        return raw;
    char *start = (char *)arena_copy(arena, raw).p, *to = start;
    for (Text rest = raw; rest.n;) {
        if (rest.p[0] != '\\') {
            *to++ = rest.p[0];
            rest = text_after(rest, 1);
        } else if (!(to = json_take_escape(&rest, to))) {
            return raw;
        }
    }
    return text_span(start, to);
}

bool loose_odd_value(Loose *at, Text *value, Arena *unescaped)
{
    const char *start = at->p;
    if (*start != '"') {
        bool is_closed = skip_container(at);
        *value = text_span(start, at->p);
        return is_closed;
    }
    skip_string(at);
    Loose ahead = *at;
    if (at->p < at->end && ends_member(&ahead)) {
        *value = unescape(text_span(start + 1, at->p - 1), unescaped);
        return true;
    }
    if (ahead.p >= at->end) {
        at->p = at->end;
        return false;
    }
    at->p = start;
    return take_bare_string(at, value);
}
