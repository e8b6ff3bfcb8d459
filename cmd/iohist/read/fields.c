/*
 * With -c NUMBER, rows that have no header, such as those of `ls -l` for -c 5:
 *
 *     -rw-r--r-- 1 ann users  4096 Mar  3 09:30 in.dat
 *     drwxr-xr-x 2 ann users  4096 Mar  3 09:31 plots
 *     -rw-r--r-- 1 ann users  1.5M Mar  3 09:31 out.dat
 *
 * Tabs, commas or semicolons separate if the first row has enough of them, and otherwise blanks.
 */
#include "fields.h"

#include "common/parse/table_in.h"
#include "readers.h"
#include "size_text.h"

enum { BLANKS = ' ', FIRST_FIELDS = 8 };

/* ls -l writes K with -h and k with --si, but M with both, so rows wait for the first k or K. */
enum { HELD_MAX = 100000 };

typedef enum { BASE_UNKNOWN, BASE_GUESSED, BASE_1000, BASE_1024 } Base;

typedef struct {
    Text size;
    uint64_t line_number;
} Field;

typedef struct {
    Reader reader;
    Input *in;
    char delimiter;
    uint64_t mode_number; /* of the field that has a file's mode, in a listing; else 0 */
    Event event;
    Base base;
    uint64_t sum;
    Text line; /* if it may be a total */
    VEC(Field) held;
    Arena held_texts;
    Buffer decimal_size;
} SizeColumn;

/* The field of that number, from 1, without its quotes. False if there are fewer. */
static bool find_field(Text line, char delimiter, uint64_t number, Text *field)
{
    if (delimiter == BLANKS) {
        while (number-- && (*field = text_word(&line)).n)
            continue;
        return field->n;
    }
    size_t start = 0, at = 0;
    for (bool is_quoted = false; at < line.n; at++) {
        is_quoted ^= line.p[at] == '"' && delimiter != '\t';
        if (line.p[at] != delimiter || is_quoted)
            continue;
        if (number == 1)
            break;
        number--;
        start = at + 1;
    }
    *field = text_trim((Text){line.p + start, at - start});
    if (text_eat(field, "\""))
        text_eat_end(field, "\"");
    return number == 1;
}

static char delimiter_of(Text line, uint64_t number, Text *field)
{
    for (const char *delimiter = "\t;,"; *delimiter; delimiter++)
        if (text_find_byte(line, *delimiter) && find_field(line, *delimiter, number, field))
            return *delimiter;
    return find_field(line, BLANKS, number, field) ? BLANKS : 0;
}

bool is_numbered_header(Text line, const Input *in, const Settings *settings)
{
    Text field;
    char delimiter = delimiter_of(line, settings->column_number, &field);
    return !in->recognised && delimiter && delimiter != BLANKS && field.n &&
           !looks_like_number(field);
}

bool is_listed_path(Text line, const Settings *settings)
{
    return settings->column_number == 1 && looks_like_number(text_cut(&line, '\t')) &&
           !text_find_byte(line, '\t') && text_has(line, "/");
}

static bool claims_fields(Text line, const Input *in, void *context)
{
    const Settings *settings = ((const Trace *)context)->settings;
    Text field;
    uint64_t bytes;
    return settings->column_number && !in->recognised &&
           (in->forced || !is_listed_path(line, settings)) &&
           delimiter_of(line, settings->column_number, &field) && size_from_text(field, 1, &bytes);
}

static bool is_mode(Text word)
{
    const Text letters[] = {TEXT("r-"), TEXT("w-"), TEXT("xsStT-")};
    for (size_t i = 0; i < 9; i++)
        if (word.n < 10 || !text_find_byte(letters[i % 3], word.p[1 + i]))
            return false;
    return true;
}

/* Where one is expected, this much shows it. */
static bool starts_as_mode(Text word)
{
    return word.n >= 10 && (word.p[1] == 'r' || word.p[1] == '-') &&
           (word.p[2] == 'w' || word.p[2] == '-');
}

/* ls -l, find -ls and tar tv have one. Its number if that is below the limit, else 0. */
static uint64_t find_mode(Text line, uint64_t limit)
{
    for (uint64_t number = 1; number < limit; number++)
        if (is_mode(text_word(&line)))
            return number;
    return 0;
}

/* Directories, links and devices; and ls -R's "./plots:" and "total 12". */
static bool lists_no_file(Text line, uint64_t mode_number)
{
    Text mode = line, rest = line;
    if ((mode_number > 1 || !starts_as_mode(line)) &&
        (!find_field(line, BLANKS, mode_number, &mode) || !starts_as_mode(mode)))
        return text_ends(line, ":") ||
               (!looks_like_number(text_word(&rest)) && looks_like_number(text_trim(rest)));
    return mode.p[0] != '-';
}

/* Whether some cell calls the row a total, and it is the sum of those since the last. */
static bool is_total(SizeColumn *column, Text line, uint64_t bytes)
{
    Text cell;
    for (uint64_t number = 1; bytes >= column->sum && number <= FIRST_FIELDS &&
                              find_field(line, column->delimiter, number, &cell);
         number++)
        if (may_be_total(cell, (double)bytes))
            return input_leaves_to_whole(column->in) || (bytes == column->sum && bytes);
    return false;
}

static inline void take_field(SizeColumn *column, Field field)
{
    Event *event = &column->event;
    Text size = column->base == BASE_1000 ? with_decimal_unit(field.size, &column->decimal_size)
                                          : field.size;
    event->known = 0;
    event->form = size.n ? SIZE_EXACT : SIZE_UNKNOWN;
    event->bytes = 0;
    if (size.n &&
        !size_from_text(size, column->reader.trace->settings->unit_bytes, &event->bytes)) {
        report_not_a_size(input_place_of(column->in, field.line_number), field.size);
    } else if (column->line.n && is_total(column, column->line, event->bytes)) {
        column->sum = 0;
    } else {
        column->sum += event->bytes;
        trace_add(column->reader.trace, column->in, event);
    }
}

static void take_held(SizeColumn *column)
{
    for (size_t i = 0; i < column->held.count; i++)
        take_field(column, column->held.items[i]);
    column->held.count = 0;
}

static void take_listed(SizeColumn *column, Field field)
{
    bool has_prefix = has_bare_prefix(field.size), is_decimal = text_ends(field.size, "k");
    if (!has_prefix && column->held.count == 0) {
        take_field(column, field);
        return;
    }
    Base shown = is_decimal ? BASE_1000 : text_ends(field.size, "K") ? BASE_1024 : column->base;
    if ((column->held.count || !shown || shown != column->base) &&
        input_leaves_to_whole(column->in))
        return;
    if (has_prefix && (is_decimal || text_ends(field.size, "K"))) {
        if (is_decimal && column->base == BASE_GUESSED)
            input_error(column->in,
                        "'%.*s' is from --si, but earlier sizes were read in powers of 1024; list "
                        "the sizes in bytes",
                        TEXT_ARG(field.size));
        column->base = is_decimal ? BASE_1000 : BASE_1024;
    } else if (column->held.count == HELD_MAX) {
        column->base = BASE_GUESSED;
    } else if (column->base == BASE_UNKNOWN && (has_prefix || column->held.count)) {
        field.size = arena_copy(&column->held_texts, field.size);
        *vec_push(&column->held) = field;
        return;
    }
    take_held(column);
    take_field(column, field);
}

/* ls -ls and find -ls give a file's blocks before its mode; with -h, in a unit. */
static bool counts_blocks(const SizeColumn *column, Text field)
{
    const Settings *settings = column->reader.trace->settings;
    return column->mode_number > settings->column_number && !settings->unit_bytes &&
           is_digit(field.p[field.n - 1]) && !text_is(field, "0");
}

static void refuse_blocks(Input *in)
{
    input_error(in, "the column before a file's mode counts blocks: give --unit K, or name the "
                    "column of bytes with -c");
    if (!input_leaves_to_whole(in))
        input_abandon(in);
}

static void read_lines(Input *in, void *state)
{
    SizeColumn *column = state;
    uint64_t number = column->reader.trace->settings->column_number;
    column->in = in;
    for (Text line, field; input_line(in, &line);) {
        if (!column->delimiter && !input_leaves_to_whole(in)) {
            column->delimiter = delimiter_of(line, number, &field);
            column->mode_number = column->delimiter == BLANKS ? find_mode(line, number + 2) : 0;
        }
        if (text_trim(line).n == 0 ||
            (column->mode_number && lists_no_file(line, column->mode_number)))
            continue;
        column->line = column->mode_number ? TEXT("") : line;
        if (!find_field(line, column->delimiter, number, &field))
            input_error(in, "this row has no column %ju", (uintmax_t)number);
        else if (counts_blocks(column, field))
            refuse_blocks(in);
        else if (column->mode_number)
            take_listed(column, (Field){field, in->line_number});
        else
            take_field(column, (Field){field, in->line_number});
    }
}

/* A part never holds rows, but sees whether the whole does. */
static void detach(void *state)
{
    SizeColumn *part = state;
    part->decimal_size = (Buffer){0};
    part->sum = 0;
}

static void take_over(void *whole, void *part)
{
    ((SizeColumn *)whole)->sum += ((SizeColumn *)part)->sum;
}

static void release(void *state)
{
    vec_free(&((SizeColumn *)state)->decimal_size);
}

static void read_fields(Input *in, void *context)
{
    static const Splitting splitting = {sizeof(SizeColumn), detach, NULL, take_over, release};
    SizeColumn column = {{context, &splitting},
                         .event.kind = trace_kind(context, TEXT(""), TEXT(""))};
    read_in_parts(in, read_lines, NULL, &reader_parting, &column);
    take_held(&column);
    vec_free(&column.held);
    arena_free(&column.held_texts);
    release(&column);
}

const Dialect fields_dialect = {
    .name = "fields",
    .what = "with -c NUMBER, rows that have no header",
    .form = DIALECT_LINES,
    .claims = claims_fields,
    .counts_fields = true,
    .read = read_fields,
};
