#include "common/write/cxx_name.h"

/* Moves what is still to be read, up to `stop` or else all, to the end of what has been kept. */
static void keep_up_to(Buffer *name, Text *rest, const char *stop)
{
    size_t n = stop ? (size_t)(stop - rest->p) : rest->n;
    if (n && name->items + name->count != rest->p)
        memmove(name->items + name->count, rest->p, n);
    name->count += n;
    *rest = text_after(*rest, n);
}

void drop_noise(Buffer *name)
{
    Text rest = buffer_text(name);
    const char *type = text_starts(rest, "std::enable_if<") ? text_find(rest, ">::type ") : NULL;
    if (type)
        rest = text_span(type + strlen(">::type "), text_end(rest));
    text_eat(&rest, "void ");
    if (!text_eat_end(&rest, " [clone .kd]"))
        text_eat_end(&rest, ".kd");
    for (name->count = 0; rest.n;)
        if (!text_eat(&rest, "(anonymous namespace)::"))
            keep_up_to(name, &rest, text_find_byte(text_after(rest, 1), '('));
}

void drop_parameters(Buffer *name)
{
    Text text = buffer_text(name);
    text_eat_end(&text, " const");
    if (!text_ends(text, ")"))
        return;
    int depth = 0;
    for (size_t i = text.n - 1; i > 0; i--) {
        depth += (text.p[i] == ')') - (text.p[i] == '(');
        if (depth == 0) {
            /* After a blank it is a remark, as in "solve (coarse)". */
            name->count = is_blank(text.p[i - 1]) ? name->count : i;
            return;
        }
    }
}

void drop_inner_qualifiers(Buffer *name)
{
    Text rest = buffer_text(name);
    const char *open = text_find_byte(rest, '<');
    if (!open || !text_find_byte(text_span(open, text_end(rest)), ':'))
        return;
    char *kept = name->items;
    size_t count = 0, word_start = 0;
    for (int depth = 0; rest.n;) {
        if (depth > 0 && word_start < count && text_eat(&rest, "::")) {
            count = word_start;
            continue;
        }
        char c = kept[count++] = rest.p[0];
        rest = text_after(rest, 1);
        depth += (c == '<') - (c == '>');
        word_start = is_word_byte(c) ? word_start : count;
    }
    name->count = count;
}

/* How much the bracket that starts the text encloses: all the rest, if it is not closed. */
static size_t enclosed_length(Text text, char close)
{
    int depth = 0;
    for (size_t i = 0; i < text.n; i++) {
        depth += (text.p[i] == text.p[0]) - (text.p[i] == close);
        if (depth == 0)
            return i - 1;
    }
    return text.n - 1;
}

void collapse_brackets(Buffer *name, char open, char close, int depth)
{
    Text rest = buffer_text(name);
    for (name->count = 0; rest.n;) {
        const char *bracket = text_find_byte(rest, open);
        if (!bracket) {
            keep_up_to(name, &rest, NULL);
            return;
        }
        for (const char *p = rest.p; (p = text_find_byte(text_span(p, bracket), close)); p++)
            depth++;
        size_t enclosed = --depth ? 0 : enclosed_length(text_span(bracket, text_end(rest)), close);
        keep_up_to(name, &rest, bracket + 1);
        if (enclosed > strlen("...")) {
            buffer_add_text(name, TEXT("..."));
            rest = text_after(rest, enclosed);
        }
    }
}

void drop_arguments(Buffer *name)
{
    drop_noise(name);
    drop_parameters(name);
    Text rest = buffer_text(name);
    for (name->count = 0; rest.n;) {
        bool is_template =
            rest.p[0] == '<' && name->count && !is_blank(name->items[name->count - 1]);
        size_t length = is_template ? enclosed_length(rest, '>') + 2 : 0;
        if (length)
            rest = text_after(rest, length < rest.n ? length : rest.n);
        else
            keep_up_to(name, &rest, text_find_byte(text_after(rest, 1), '<'));
    }
}
