/*
 * With -c NUMBER, rows that have no header, such as those of `ls -l` for -c 5:
 *
 *     -rw-r--r-- 1 ann users  4096 Mar  3 09:30 in.dat
 *     -rw-r--r-- 1 ann users  1.5M Mar  3 09:31 out.dat
 *
 * Tabs, commas or semicolons separate if the first row has enough of them, and otherwise blanks.
 * From a 1.5M on, rows are held back until a k or K tells whether ls was given --si.
 */
#include "read_fields.h"

#include "readers.h"
#include "size_text.h"

enum { BLANKS = ' ' };

/* ls -S puts every k last. Other rows may be a live log's, so fewer are held. */
enum { HELD_LISTED_MAX = 100000, HELD_MAX = 1000 };

typedef struct {
    Text size;
    uint64_t line_number;
} Field;

typedef struct {
    Trace *trace;
    Input *in;
    Event event;
    Prefixes prefixes;
    bool may_be_si, is_listed;
    VEC(Field) held;
    Arena held_texts;
} Column;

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

static bool claims_fields(Text line, const Input *in, void *context)
{
    const Settings *settings = ((const Trace *)context)->settings;
    Text field;
    uint64_t bytes;
    return settings->column_number && !in->recognised &&
           delimiter_of(line, settings->column_number, &field) && size_from_text(field, 1, &bytes);
}

/* Like a row of du or ls -s, with a name after the size; or of ls -l, with a file's mode. */
static bool is_listed(Text line, uint64_t column_number)
{
    for (uint64_t number = 1; number < column_number; number++) {
        Text word = text_word(&line);
        if (word.n == 0)
            break;
        if (word.n >= 10 && text_find_byte(TEXT("r-"), word.p[1]) &&
            text_find_byte(TEXT("w-"), word.p[2]))
            return true;
    }
    return column_number == 1 && text_word(&line).n && text_word(&line).n;
}

static void take_field(Column *column, Field field)
{
    Event *event = &column->event;
    Place place = {column->in->name, field.line_number};
    Text size = field.size;
    if (column->may_be_si && has_bare_prefix(size))
        size = prefixes_resolve(&column->prefixes, size, column->is_listed, place);
    event->known = 0;
    event->form = size.n ? SIZE_EXACT : SIZE_UNKNOWN;
    if (size.n == 0 || size_from_text(size, column->trace->settings->unit_bytes, &event->bytes))
        trace_add(column->trace, column->in, event);
    else
        report_not_a_size(place, field.size);
}

static void take_held(Column *column)
{
    for (size_t i = 0; i < column->held.count; i++)
        take_field(column, column->held.items[i]);
    column->held.count = 0;
}

static void hold_or_take(Column *column, Field field)
{
    Prefixes *prefixes = &column->prefixes;
    bool is_in_doubt = column->may_be_si && has_bare_prefix(field.size) &&
                       prefixes->base == BASE_UNKNOWN && !prefixes->has_guessed;
    if (!is_in_doubt && column->held.count == 0) {
        take_field(column, field);
        return;
    }
    prefixes_learn(prefixes, field.size, column->is_listed);
    field.size = arena_copy(&column->held_texts, field.size);
    *vec_push(&column->held) = field;
    if (prefixes->base != BASE_UNKNOWN ||
        column->held.count == (column->is_listed ? HELD_LISTED_MAX : HELD_MAX))
        take_held(column);
}

static void read_fields(Input *in, void *context)
{
    Trace *trace = context;
    uint64_t number = trace->settings->column_number;
    Column column = {.trace = trace, .in = in, .event.kind = trace_kind(trace, TEXT(""), TEXT(""))};
    char delimiter = 0;
    for (Text line, field; input_line(in, &line);) {
        if (!delimiter) {
            delimiter = delimiter_of(line, number, &field);
            column.may_be_si = delimiter == BLANKS || delimiter == '\t';
            column.is_listed = is_listed(line, number);
        }
        if (text_trim(line).n == 0)
            continue;
        if (find_field(line, delimiter, number, &field))
            hold_or_take(&column, (Field){field, in->line_number});
        else
            input_error(in, "this row has no column %ju", (uintmax_t)number);
    }
    take_held(&column);
    vec_free(&column.held);
    arena_free(&column.held_texts);
    vec_free(&column.prefixes.scratch);
}

const Dialect fields_dialect = {
    .name = "fields",
    .what = "with -c NUMBER, rows that have no header",
    .form = DIALECT_LINES,
    .claims = claims_fields,
    .read = read_fields,
};
