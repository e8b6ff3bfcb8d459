#include "common/read/aligned.h"

#include "common/base/number.h"
#include "common/base/units.h"
#include "common/read/input_cursor.h"

enum { FOREIGN_LINES_MAX = 200, LOOK_AHEAD_MAX = 64 << 10, PROVING_ROWS = 2 };

typedef struct {
    size_t cells, numbers;
} Tally;

/* U+2500 to U+257F */
static bool starts_with_box_part(Text text)
{
    return text.n >= 3 && (text_starts(text, "\xe2\x94") || text_starts(text, "\xe2\x95"));
}

static size_t bar_bytes(Text text)
{
    if (!starts_with_box_part(text))
        return text_starts(text, "|");
    return text_in_list((Text){text.p, 3}, "│,┃,┆,║") ? 3 : 0;
}

bool is_ruled_line(Text line)
{
    line = text_trim(line);
    if (starts_with_box_part(line))
        return !bar_bytes(line) && starts_with_box_part(text_after(line, line.n - 3));
    for (size_t i = 0; i < line.n; i++)
        if (!text_find_byte(TEXT("-=+:|# \t,;"), line.p[i]))
            return false;
    return text_has(line, "--") || text_has(line, "==") || text_has(line, ":-") ||
           text_has(line, "-:");
}

static bool starts_like_number(Text word)
{
    size_t at = word.n > 1 && (word.p[0] == '-' || word.p[0] == '+' || word.p[0] == '.');
    return at < word.n && is_digit(word.p[at]);
}

/* Without quotes or Markdown's emphasis, and a mean without its error. */
static void add_cell(Buffer *tsv, Text cell, Tally *tally)
{
    static const char *const wrappers[] = {"**", "`", "\""};
    cell = text_trim(cell);
    for (size_t i = 0; i < LENGTH(wrappers); i++) {
        Text inner = cell;
        if (text_eat(&inner, wrappers[i]) && text_eat_end(&inner, wrappers[i]))
            cell = inner;
    }
    const char *error = starts_like_number(cell) ? text_find(cell, " ± ") : NULL;
    if (error && is_digit(cell.p[cell.n - 1]))
        cell = text_span(cell.p, error);
    buffer_add(tsv, "\t", tally->cells++ != 0);
    tally->numbers += starts_like_number(cell);
    for (size_t i = 0; i < cell.n; i++) {
        if (cell.p[i] == '\\' && i + 1 < cell.n &&
            text_find_byte(TEXT("\\|*_`<>[]#&~$"), cell.p[i + 1]))
            i++;
        buffer_add(tsv, "\\", cell.p[i] == '\\');
        *vec_push(tsv) = (char)(cell.p[i] == '\t' ? ' ' : cell.p[i]);
    }
}

static Tally cut_at_bars(Text line, Buffer *tsv)
{
    Tally tally = {0};
    line = text_trim(line);
    for (size_t bar; (bar = bar_bytes(line)) && bar < line.n;) {
        size_t n = 0;
        line = text_after(line, bar);
        while (n < line.n && !bar_bytes(text_after(line, n)))
            n += line.p[n] == '\\' && n + 1 < line.n ? 2 : 1;
        add_cell(tsv, (Text){line.p, n}, &tally);
        line = text_after(line, n);
    }
    return tally;
}

typedef enum { EACH_WORD, KEEPING_UNITS, AT_WIDE_GAPS } Cutting;

static bool goes_on(Text cell, Text word, Cutting cutting)
{
    bool is_close = word.p == text_end(cell) + 1 && word.p[-1] == ' ';
    if (cell.p[0] == '"' && (cell.n == 1 || !text_ends(cell, "\"")))
        return true;
    if (text_ends(cell, "±") || (cutting == KEEPING_UNITS && text_is(word, "±")))
        return true;
    if (cutting != KEEPING_UNITS)
        return cutting == AT_WIDE_GAPS && is_close;
    return (is_close && (word.p[0] == '(' || word.p[0] == '[')) ||
           (starts_like_number(cell) && unit_named(word, DIM_NONE).dimension);
}

static Tally cut_at_blanks(Text line, Cutting cutting, Buffer *tsv)
{
    Tally tally = {0};
    tsv->count = 0;
    for (Text cell = text_word(&line), word; cell.n; cell = word) {
        while ((word = text_word(&line)).n && goes_on(cell, word, cutting))
            cell = text_span(cell.p, text_end(word));
        add_cell(tsv, cell, &tally);
    }
    return tally;
}

/* A row that fits no way is left in cells, as damage, unless it is plainly a sentence. */
static Tally cut_row(Text line, size_t columns, Buffer *tsv)
{
    for (Cutting cutting = EACH_WORD; cutting <= AT_WIDE_GAPS; cutting++) {
        Tally tally = cut_at_blanks(line, cutting, tsv);
        if (tally.cells == columns)
            return tally;
    }
    const char *comment = text_find(line, " # ");
    if (comment && cut_at_blanks(text_span(line.p, comment), EACH_WORD, tsv).cells == columns)
        line = text_span(line.p, comment);
    Tally tally = cut_at_blanks(line, EACH_WORD, tsv);
    return tally.cells <= columns + 1 || tally.numbers + 1 >= columns + (columns < 3) ? tally
                                                                                      : (Tally){0};
}

static Tally cut(Text line, Alignment alignment, size_t columns, Buffer *tsv)
{
    Text rest = text_trim_left(line);
    tsv->count = 0;
    if (alignment == BY_BARS)
        return cut_at_bars(line, tsv);
    if (text_eat(&rest, "#") && columns)
        return (Tally){1};
    if (!columns)
        return cut_at_blanks(rest, alignment == BY_WIDE_GAPS ? AT_WIDE_GAPS : KEEPING_UNITS, tsv);
    if (alignment == BY_BLANKS_AFTER_INDEX && rest.n && is_digit(rest.p[0]))
        text_word(&rest);
    return cut_row(rest, columns, tsv);
}

Text aligned_to_tsv(Text line, Alignment alignment, size_t columns, Buffer *tsv)
{
    Tally tally = cut(line, alignment, columns, tsv);
    if (tally.cells == 0) {
        tsv->count = 0;
        add_cell(tsv, line, &tally);
    }
    vec_reserve(tsv, tsv->count + INPUT_PADDING);
    memset(tsv->items + tsv->count, '\n', INPUT_PADDING);
    return buffer_text(tsv);
}

/* A program's own output, far down or after a profiler's, is not taken for the user's table. */
Alignment aligned_may_be(const Input *in, Text line, Alignment after)
{
    if ((in->recognised && !in->alignment) || in->foreign_lines > FOREIGN_LINES_MAX)
        return NOT_ALIGNED;
    bool is_indented = text_starts(line, "  ");
    line = text_trim(line);
    if (bar_bytes(line))
        return after ? NOT_ALIGNED : BY_BARS;
    if (after == BY_BLANKS && text_has(line, "  "))
        return BY_WIDE_GAPS;
    if (after == BY_BLANKS || after == BY_WIDE_GAPS)
        return is_indented ? BY_BLANKS_AFTER_INDEX : NOT_ALIGNED;
    return !after && text_find_byte(line, ' ') && !text_ends(line, ":") && !text_has(line, ": ")
               ? BY_BLANKS
               : NOT_ALIGNED;
}

/* A whole number that ends before the header starts. */
static bool has_index(Text row, size_t header_indent)
{
    Text rest = row, index = text_word(&rest);
    return parse_u64(index, &(uint64_t){0}) && (size_t)(text_end(index) - row.p) < header_indent;
}

static bool ends_with_unit(Text line)
{
    Text word = text_last_word(&line), bracketed = cut_unit_from_name(&(Text){word.p, word.n}, 0);
    return unit_named(bracketed.n ? bracketed : word, DIM_NONE).dimension;
}

bool aligned_prove(Input *in, Text header, Alignment alignment, bool needs_names)
{
    Buffer tsv = {0};
    Tally names = cut(header, alignment, 0, &tsv);
    size_t rows = 0, at = 0, indent = header.n - text_trim_left(header).n;
    bool fits = names.cells > (alignment != BY_BARS) && names.numbers < names.cells;
    char room[INPUT_PEEK_ROOM];
    for (Text line;
         fits && rows < PROVING_ROWS && at < LOOK_AHEAD_MAX && input_peek(in, &at, room, &line);) {
        bool is_cut = line.n == INPUT_PEEK_BYTES;
        bool is_indexed = alignment == BY_BLANKS_AFTER_INDEX && has_index(line, indent);
        line = text_trim(line);
        if (rows && (line.n == 0 || line.p[0] == '#'))
            break;
        if (line.n == 0 || is_ruled_line(line))
            continue;
        Tally row = cut(line, alignment, names.cells, &tsv);
        bool has_all = row.cells == names.cells || (is_cut && row.cells);
        if (!rows && has_all && !row.numbers && ends_with_unit(line))
            continue;
        if (alignment == BY_BARS)
            fits = rows || has_all;
        else
            fits = row.numbers ? has_all : rows;
        if (alignment == BY_BLANKS_AFTER_INDEX)
            fits &= is_indexed || (rows && !row.numbers);
        fits &= !needs_names || !starts_like_number(line);
        rows++;
    }
    vec_free(&tsv);
    if (!fits || rows == 0)
        return false;
    in->aligned_line = in->line_number;
    in->alignment = (int)alignment;
    return true;
}
