#include "common/write/terminal.h"

#include <bsd/stdlib.h>
#include <langinfo.h>
#include <locale.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

#include "common/base/escape.h"
#include "common/write/shorten.h"

/* Open MPI forwards a task's output through a pseudo-terminal, which nobody is looking at. */
static bool is_forwarded(void)
{
    return getenv("OMPI_COMM_WORLD_RANK") && tcgetpgrp(STDOUT_FILENO) < 0;
}

bool terminal_is_stdout(void)
{
    static int known = -1;
    if (known < 0)
        known = isatty(STDOUT_FILENO) && !is_forwarded();
    return known;
}

/* Only text for people depends on the locale, so it is loaded only then. */
bool terminal_is_utf8(void)
{
    static int known = -1;
    if (known < 0)
        known = setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    return known;
}

size_t terminal_columns(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col)
        return size.ws_col;
    const char *variable = getenv("COLUMNS");
    long long columns = variable ? strtonum(variable, 1, 65535, NULL) : 0;
    return columns ? (size_t)columns : 100;
}

/* Escapes the text into the output buffer without adding it, and measures it. */
static Text make_visible(Text t, size_t *width)
{
    char *start = out_room(escape_room(t.n));
    *width = t.n;
    if (copy_if_plain(start, t, '"'))
        return (Text){start, t.n};
    Text visible = text_span(start, escape_visible(start, t));
    *width = 0;
    for (size_t at = 0; at < visible.n;) {
        uint32_t code = 0;
        at += utf8_decode(text_after(visible, at), &code);
        int columns = code >= 0x80 && terminal_is_utf8() ? wcwidth((wchar_t)code) : 1;
        *width += columns < 0 ? 1 : (size_t)columns;
    }
    return visible;
}

size_t terminal_width(Text t)
{
    size_t width;
    make_visible(t, &width);
    return width;
}

double terminal_measure(Text t, const void *unused)
{
    return (double)terminal_width(t);
}

size_t terminal_put(Text t, size_t columns)
{
    size_t width;
    Text visible = make_visible(t, &width);
    if (width > columns) {
        Buffer cut = {0};
        add_cut_to_fit(&cut, t, (Room){(double)columns, terminal_measure});
        visible = make_visible((Text){cut.items, columns < 3 ? columns : cut.count}, &width);
        vec_free(&cut);
    }
    out_advance(text_end(visible));
    return width;
}

void terminal_wrap(Text t, size_t used, size_t indent, size_t columns)
{
    for (Text word; (word = text_word(&t)).n;) {
        if (used > indent && used + 1 + terminal_width(word) > columns) {
            out_newline();
            used = 0;
        }
        size_t gap = used <= indent ? indent - used : 1;
        terminal_pad(gap);
        used += gap + terminal_put(word, columns > indent ? columns - indent : 1);
    }
    out_newline();
}

static bool is_alphanumeric(char c)
{
    return is_letter(c) || is_digit(c);
}

/* An underscore within a word is no markup, but a bare address would become a link. */
static bool needs_backslash(Text t, size_t at)
{
    char c = t.p[at], next = (char)(at + 1 < t.n ? t.p[at + 1] : ' ');
    if (c == '_')
        return at == 0 || !is_alphanumeric(t.p[at - 1]) || !is_alphanumeric(next);
    if (c == ':' || c == '.')
        return c == ':' ? next == '/' : text_ends((Text){t.p, at}, "www");
    return c == '\\' || c == '`' || c == '*' || c == '[' || c == ']' || c == '|' || c == '~' ||
           c == '$' || c == '#' || c == '@';
}

/* The visible text is put past the room that its escaped form can take. */
void markdown_put(Text t)
{
    size_t most = (strlen("&amp;") + 1) * t.n;
    char *to = out_room(most + escape_room(t.n));
    t = text_span(to + most, escape_visible(to + most, t));
    for (size_t at = 0; at < t.n; at++) {
        char c = t.p[at];
        if (!is_alphanumeric(c) && needs_backslash(t, at))
            *to++ = '\\';
        if (c == '<' || c == '>' || c == '&')
            to = stpcpy(to, c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;");
        else
            *to++ = c;
    }
    out_advance(to);
}

size_t terminal_bar(double share, size_t columns)
{
    bool is_negative = share < 0;
    share = is_negative ? -share : share;
    if (!(share > 0) || columns == 0)
        return 0;
    size_t steps = terminal_is_utf8() && !is_negative ? 8 : 1;
    size_t length = (size_t)((share < 1 ? share : 1) * (double)(columns * steps) + 0.5);
    length += length == 0;
    char *to = out_room(3 * columns);
    if (steps == 1) {
        out_advance((char *)memset(to, is_negative ? '-' : '#', length) + length);
        return length;
    }
    for (size_t i = 0; i < length / 8; i++)
        to = mempcpy(to, "\u2588", 3);
    /* Each of the seven characters after that full block is an eighth narrower. */
    out_advance(length % 8 ? utf8_encode(to, 0x2588 + 8 - length % 8) : to);
    return (length + 7) / 8;
}

void terminal_bold(bool on)
{
    const char *no_color = getenv("NO_COLOR"), *term = getenv("TERM");
    if (terminal_is_stdout() && !(no_color && *no_color) && term && strcmp(term, "dumb") != 0)
        out_string(on ? "\033[1m" : "\033[m");
}
