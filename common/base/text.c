#include "common/base/text.h"

#include "common/base/alloc.h"

const char *text_find_last_byte(Text t, char byte)
{
    return t.n ? memrchr(t.p, byte, t.n) : NULL;
}

const char *text_find(Text t, const char *needle)
{
    return t.n ? memmem(t.p, t.n, needle, strlen(needle)) : NULL;
}

bool text_starts_nocase(Text t, const char *prefix)
{
    size_t n = strlen(prefix);
    return t.n >= n && text_equal_nocase((Text){t.p, n}, (Text){prefix, n});
}

bool text_equal_nocase(Text a, Text b)
{
    if (a.n != b.n)
        return false;
    for (size_t i = 0; i < a.n; i++)
        if (to_lower(a.p[i]) != to_lower(b.p[i]))
            return false;
    return true;
}

bool text_in_list(Text word, const char *list)
{
    for (Text rest = text_of(list); rest.n;)
        if (text_equal_nocase(text_cut(&rest, ','), word))
            return true;
    return false;
}

int text_compare(Text a, Text b)
{
    size_t shared = a.n < b.n ? a.n : b.n;
    int order = shared ? memcmp(a.p, b.p, shared) : 0;
    return order ? order : (a.n > b.n) - (a.n < b.n);
}

char *text_dup(Text t)
{
    char *copy = ecalloc(t.n + 1, 1);
    if (t.n)
        memcpy(copy, t.p, t.n);
    return copy;
}

size_t utf8_decode(Text t, uint32_t *code_point)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (t.n == 0)
        return 0;
    uint32_t code = (unsigned char)t.p[0];
    size_t length = code < 0x80 ? 1 : code < 0xc0 ? 0 : code < 0xe0 ? 2 : code < 0xf0 ? 3 : 4;
    if (length == 0 || length > t.n || code > 0xf4)
        return 0;
    if (length > 1)
        code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((t.p[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (t.p[i] & 0x3f);
    }
    if (code < least[length] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
        return 0;
    *code_point = code;
    return length;
}

char *utf8_encode(char *to, uint32_t code_point)
{
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    unsigned more = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    *to++ = (char)(leads[more] | code_point >> 6 * more);
    while (more--)
        *to++ = (char)(0x80 | (code_point >> 6 * more & 0x3f));
    return to;
}
