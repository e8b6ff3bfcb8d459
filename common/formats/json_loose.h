/*
 * JSON as a writer leaves it that pastes texts in unescaped: quotes, backslashes and control bytes
 * in strings, bare words, and keys with no value. These work on an Input's buffer, whose padding
 * they rely on. A failure with the cursor at or past `end` may only need more input.
 */
#ifndef COMMON_JSON_LOOSE_H
#define COMMON_JSON_LOOSE_H

#include "common/base/alloc.h"
#include "common/base/simd.h"

/* A cursor stays in registers only while no call is given its address. */
#define LOOSE_INLINE static inline __attribute__((always_inline))

typedef struct {
    const char *p, *end;
} Loose;

/* The next byte that is not blank, or a newline at the end. */
LOOSE_INLINE char loose_peek(Loose *at)
{
    if ((unsigned char)*at->p > ' ')
        return *at->p;
    if (*at->p == ' ')
        at->p++;
    while ((unsigned char)*at->p <= ' ' && at->p < at->end) {
        Lanes lanes = lanes_load(at->p);
        at->p += lanes_first((lanes > ' ') | (lanes < 0));
    }
    return *at->p;
}

LOOSE_INLINE bool loose_eat(Loose *at, char byte)
{
    if (*at->p != byte && loose_peek(at) != byte)
        return false;
    at->p++;
    return true;
}

/* Takes these very bytes, if the cursor is at them. */
LOOSE_INLINE bool loose_eat_exactly(Loose *at, const char *bytes)
{
    if (memcmp(at->p, bytes, strlen(bytes)) != 0)
        return false;
    at->p += strlen(bytes);
    return true;
}

/* The first of either byte, or a place at or past the end. */
LOOSE_INLINE const char *loose_find(const char *p, const char *end, char one, char other)
{
    for (; p < end; p += sizeof(Lanes)) {
        Lanes lanes = lanes_load(p);
        unsigned first = lanes_first((lanes == (signed char)one) | (lanes == (signed char)other));
        if (first < sizeof(Lanes))
            return p + first;
    }
    return end;
}

/* A key, as it is written, and its colon. */
LOOSE_INLINE bool loose_key(Loose *at, Text *key)
{
    if (!loose_eat(at, '"'))
        return false;
    const char *start = at->p;
    while (*(at->p = loose_find(at->p, at->end, '"', '\\')) == '\\')
        at->p += 2;
    *key = text_span(start, at->p++);
    return loose_eat(at, ':');
}

bool loose_odd_value(Loose *at, Text *value, Arena *unescaped);

/*
 * A member's value: the content of a string, else the value as it is written. A string with escapes
 * is decoded into the arena, unless that is NULL.
 */
LOOSE_INLINE bool loose_value(Loose *at, Text *value, Arena *unescaped)
{
    char first = loose_peek(at);
    const char *p = at->p;
    if (first == '"') {
        const char *stop = loose_find(p + 1, at->end, '"', '\\');
        if (memcmp(stop, "\", \"", 4) == 0 || memcmp(stop, "\",\n", 3) == 0 ||
            memcmp(stop, "\",\"", 3) == 0) {
            *value = text_span(p + 1, stop);
            at->p = stop + 1;
            return true;
        }
    } else if (first != '[' && first != '{') {
        for (unsigned count = sizeof(Lanes); count == sizeof(Lanes); at->p += count) {
            Lanes lanes = lanes_load(at->p);
            count = lanes_first((lanes <= '"') | (lanes == ',') | (lanes == '}'));
        }
        *value = text_span(p, at->p);
        return true;
    }
    Loose copy = *at;
    bool is_sound = loose_odd_value(&copy, value, unescaped);
    at->p = copy.p;
    return is_sound;
}

/* Whether the text is `{"key"`, which valid JSON cannot have within a string. */
LOOSE_INLINE bool loose_opens_object(Loose at)
{
    return loose_eat(&at, '{') && loose_eat(&at, '"') && is_letter(*at.p);
}

/*
 * Leaves an object that is an item of an array, looking at nothing but braces, and so not minding
 * damage. False, with the cursor unmoved, unless they are plain and another object follows.
 */
LOOSE_INLINE bool loose_leave_item(Loose *at)
{
    Loose ahead = {loose_find(at->p, at->end, '{', '}'), at->end};
    if (*ahead.p == '{') {
        ahead.p = loose_find(ahead.p + 1, ahead.end, '{', '}');
        if (*ahead.p != '}')
            return false;
        ahead.p = loose_find(ahead.p + 1, ahead.end, '{', '}');
    }
    const char *after = ahead.p + 1;
    if (*ahead.p++ != '}' || !loose_eat(&ahead, ',') || !loose_opens_object(ahead))
        return false;
    at->p = after;
    return true;
}

#endif
