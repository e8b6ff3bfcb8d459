/* How wide text will be, and making it fit. */
#include "canvas.h"

#include <math.h>

#include "common/write/shorten.h"
#include "common/write/terminal.h"

double canvas_font_size(const Canvas *canvas, Pen pen)
{
    return canvas->em * (pen.face == FACE_SMALL ? 0.85 : pen.face == FACE_TITLE ? 1.35 : 1);
}

/* In DejaVu Sans, the widest of the usual sans-serif fonts, so that text fits in any of them. */
static double byte_width_em(char c)
{
    unsigned char byte = (unsigned char)c;
    if (byte >= 0x80) /* a character's first byte stands for it; from 0xe2 on, most are square */
        return byte < 0xc0 ? 0 : byte < 0xe2 ? 0.68 : 1.05;
    if (strchr("ijlIJ.,:;'|/\\ ", c))
        return 0.32;
    if (strchr("ftr()[]-!", c))
        return 0.4;
    if (strchr("mwMW%@", c))
        return 0.95;
    if (strchr("<>=+#~^&", c))
        return 0.84;
    return c >= 'A' && c <= 'Z' ? 0.71 : strchr("cszkvxy_*", c) ? 0.56 : 0.635;
}

double canvas_text_width(const Canvas *canvas, Pen pen, Text text)
{
    if (canvas_is_text(canvas))
        return CELL_WIDTH * (double)terminal_width(text);
    double ems = 0;
    for (size_t i = 0; i < text.n; i++)
        ems += byte_width_em(text.p[i]);
    return ems * canvas_font_size(canvas, pen) * (pen.face >= FACE_BOLD ? 1.14 : 1);
}

typedef struct {
    const Canvas *canvas;
    Pen pen;
} Writing;

/* What a Label might not hold does not fit anywhere. */
static double label_width(Text text, const void *context)
{
    const Writing *writing = context;
    return text.n < sizeof(Label) / 2 ? canvas_text_width(writing->canvas, writing->pen, text)
                                      : INFINITY;
}

Label canvas_fit(const Canvas *canvas, Pen pen, Label label, double width)
{
    Buffer fitted = {0};
    add_cut_to_fit(&fitted, text_of(label.s), (Room){width, label_width, &(Writing){canvas, pen}});
    label = label_of(buffer_text(&fitted));
    vec_free(&fitted);
    return label;
}

/* Of "read, /a/long/path, rank 3", the longest part. Commas in brackets do not count. */
static Text longest_part(Text name)
{
    Text longest = {name.p, 0};
    int depth = 0;
    for (size_t start = 0, at = 0; at <= name.n; at++) {
        if (at < name.n)
            depth +=
                (name.p[at] == '(' || name.p[at] == '<') - (name.p[at] == ')' || name.p[at] == '>');
        if (at < name.n && (depth || !text_starts(text_after(name, at), ", ")))
            continue;
        longest = at - start > longest.n ? (Text){name.p + start, at - start} : longest;
        start = at + strlen(", ");
    }
    return longest;
}

/* A name may be several parts of a key, of which only the longest gives way if that is enough. */
void canvas_fit_names(const Canvas *canvas, Pen pen, double width, const Text *names, size_t count,
                      Label *labels)
{
    Text *parts = ecalloc(2 * count + 1, sizeof *parts), *fitted = parts + count;
    double others = 0;
    for (size_t i = 0; i < count; i++) {
        parts[i] = longest_part(names[i]);
        double whole = canvas_text_width(canvas, pen, names[i]);
        if (whole > width)
            others = fmax(others, whole - canvas_text_width(canvas, pen, parts[i]));
    }
    if (others > 0.6 * width)
        memcpy(parts, names, count * sizeof *parts);
    Arena arena = {0};
    Room room = {others > 0.6 * width ? width : width - others, label_width,
                 &(Writing){canvas, pen}};
    shorten_names(parts, count, room, &arena, fitted);
    for (size_t i = 0; i < count; i++)
        labels[i] =
            label_width(names[i], room.context) <= width
                ? label_of(names[i])
                : label_printf("%s%s%s", label_of(text_span(names[i].p, parts[i].p)).s,
                               label_of(fitted[i]).s,
                               label_of(text_span(text_end(parts[i]), text_end(names[i]))).s);
    free(parts);
    arena_free(&arena);
}

Label canvas_fit_clauses(const Canvas *canvas, Pen pen, Label label, char separator, double width)
{
    while (label.s[0] && canvas_text_width(canvas, pen, text_of(label.s)) > width) {
        char *last = label.s + strlen(label.s) - 1;
        while (last > label.s && !(last[0] == separator && last[1] == ' '))
            last--;
        *last = '\0';
    }
    return label;
}
