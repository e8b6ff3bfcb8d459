/* Names may hold anything, even numbers and dashes, so a row's fields are taken from the right. */
#include "rows.h"

#include "common/base/split.h"
#include "common/base/units.h"
#include "landmark.h"

Rows rows_after_header(Input *in, Text margin)
{
    Rows rows = {.in = in, .header_follows_text = text_trim(margin).n > 0};
    if (!rows.header_follows_text)
        rows.indent = margin.n;
    else if (margin.n <= sizeof rows.prefix)
        memcpy(rows.prefix, margin.p, rows.prefix_bytes = margin.n);
    return rows;
}

/* Of a number and the blanks that pad it; 0 if the text does not start with one. */
static size_t number_bytes(Text text)
{
    size_t blanks = text.n - text_trim_left(text).n, n = blanks;
    while (n < text.n && is_digit(text.p[n]))
        n++;
    return n > blanks ? n : 0;
}

/* Its numbers may differ from the header's and grow wider, but for one that touches the name. */
static bool take_prefix(const Rows *rows, Text *line)
{
    Text prefix = {rows->prefix, rows->prefix_bytes}, rest = *line;
    while (prefix.n && rest.n) {
        size_t theirs = number_bytes(prefix), ours = number_bytes(rest);
        if (theirs == prefix.n && ours > theirs)
            ours = theirs;
        if (!theirs || !ours) {
            if (prefix.p[0] != rest.p[0])
                return false;
            theirs = ours = 1;
        }
        prefix = text_after(prefix, theirs);
        rest = text_after(rest, ours);
    }
    if (!rows->prefix_bytes || text_trim(prefix).n)
        return false;
    *line = rest;
    return true;
}

Text rows_unframe(const Rows *rows, Text line)
{
    size_t n = 0;
    if (rows->prefix_bytes)
        take_prefix(rows, &line);
    while (n < rows->indent && n < line.n && is_blank(line.p[n]))
        n++;
    return text_trim_right(text_after(line, n));
}

static bool is_rule(Text line)
{
    return line.n > 3 && line.p[0] == '-' && memcmp(line.p, line.p + 1, line.n - 1) == 0;
}

static bool ends_like_row(Text line)
{
    return (line.n > 1 && text_ends(line, "%") && is_digit(line.p[line.n - 2])) ||
           text_ends(line, "iB") || text_ends(line, " B");
}

static void report_cut(Rows *rows)
{
    input_error(rows->in, "the table is cut short here; check that the log is complete");
    rows->damaged = true;
}

/* A table without rules, as people paste it, cannot be seen to be cut unless it has no rows. */
static bool end_without_rule(Rows *rows)
{
    if (rows->rule_bytes || rows->count == 0)
        report_cut(rows);
    return false;
}

static bool refuse_prefix(Rows *rows)
{
    input_error(rows->in, "the lines of this table start with prefixes that differ in more than "
                          "their numbers; remove them with cut or sed");
    input_abandon(rows->in);
    rows->damaged = true;
    return false;
}

/* A bare rule shows that the text before the header was only another rank's unfinished line. */
static bool check_margin(Rows *rows, Text first_line)
{
    rows->header_follows_text = false;
    if (take_prefix(rows, &first_line))
        return true;
    rows->prefix_bytes = 0;
    rows->indent = first_line.n - text_trim_left(first_line).n;
    return is_rule(text_trim(first_line)) || refuse_prefix(rows);
}

/* The next line that is not blank and not one of the table's rules. False at the table's end. */
static bool next_line(Rows *rows, Text *line)
{
    while (input_line(rows->in, line) || input_line_within(rows->in, line)) {
        if (rows->header_follows_text && text_trim(*line).n && !check_margin(rows, *line))
            return false;
        if (rows->count == 0 && is_rule(text_trim_right(*line)))
            rows->indent = 0;
        if (rows->prefix_bytes && ends_like_row(text_trim_right(*line)) &&
            !take_prefix(rows, &(Text){line->p, line->n}))
            return refuse_prefix(rows);
        *line = rows_unframe(rows, *line);
        if (line->n == 0) {
            if (rows->headless)
                return false;
        } else if (!is_rule(*line)) {
            return true;
        } else if (rows->count == 0 && !rows->rule_bytes) {
            rows->rule_bytes = line->n;
        } else if (line->n == rows->rule_bytes || !rows->rule_bytes) {
            return false; /* rules of another width are mpirun's or the application's */
        }
    }
    return end_without_rule(rows);
}

/* Deals with a line that is not a row. Returns whether the table goes on after it. */
static bool pass_other_line(Rows *rows, Text line, bool resembles_row)
{
    if (landmark_of(line).kind || (!rows->rule_bytes && rows->count && !resembles_row)) {
        end_without_rule(rows);
        input_unread(rows->in);
        return false;
    }
    if (rows->in->unterminated) {
        report_cut(rows);
        return false;
    }
    if (resembles_row) {
        input_error(rows->in, "left out a damaged row: '%.*s'", TEXT_ARG(line));
        rows->damaged = true;
    } else if (!text_ends(line, " CUPTI Trace Stats---")) {
        input_note(rows->in, "passed over a line in a table that is not a row");
    }
    return true;
}

void skip_rows(Rows *rows)
{
    for (Text line; next_line(rows, &line);)
        if (ends_like_row(line))
            rows->count++;
        else if (!pass_other_line(rows, line, false))
            return;
}

enum { TIMER_FIELDS = 5, TIME_WIDTH = 11, PERCENT_WIDTH = 8 };

static bool parse_timer_fields(Text *fields, TimerRow *row)
{
    Spread *seconds = &row->times.seconds;
    return text_eat_end(&fields[4], "%") && parse_u64(fields[0], &row->n_calls) &&
           parse_padded_double(fields[1], &seconds->min) &&
           parse_padded_double(fields[2], &seconds->avg) &&
           parse_padded_double(fields[3], &seconds->max) &&
           parse_padded_double(fields[4], &row->times.max_percent);
}

/* An application that leaves std::fixed on makes times from 100000.0000 fill their columns. */
static bool split_touching_columns(Text line, Text *fields, Text *name)
{
    for (size_t i = TIMER_FIELDS - 1; i > 0; i--) {
        size_t width = i == TIMER_FIELDS - 1 ? PERCENT_WIDTH : TIME_WIDTH;
        if (line.n < width || (width == TIME_WIDTH && line.p[line.n - 5] != '.'))
            return false;
        line.n -= width;
        fields[i] = text_trim_left((Text){line.p + line.n, width});
    }
    fields[0] = text_last_word(&line);
    *name = text_trim_right(line);
    return true;
}

bool parse_timer_row(Text line, TimerRow *row)
{
    Text fields[TIMER_FIELDS];
    return (split_last(line, fields, TIMER_FIELDS, &row->name) &&
            parse_timer_fields(fields, row)) ||
           (split_touching_columns(line, fields, &row->name) && parse_timer_fields(fields, row));
}

/* A line of progress may end in a percentage too, but has few words before it. */
static bool resembles_timer_row(Text line)
{
    Text fields[TIMER_FIELDS - 1], rest;
    return text_ends(line, "%") && split_last(line, fields, LENGTH(fields), &rest) &&
           is_digit(fields[1].p[0]) && is_digit(fields[2].p[0]);
}

bool next_timer_row(Rows *rows, TimerRow *row)
{
    for (Text line; next_line(rows, &line);) {
        if (parse_timer_row(line, row)) {
            rows->count++;
            return true;
        }
        if (!pass_other_line(rows, line, resembles_timer_row(line)))
            break;
    }
    return false;
}

#define FIELD(name) (1U << MEMORY_##name)

/* On one rank a label has no second word, and its value is the minimum, average and maximum. */
static const struct {
    const char *first, *second;
    unsigned fields;
} memory_labels[] = {
    {"Nalloc", NULL, FIELD(N_ALLOC)},
    {"Nfree", NULL, FIELD(N_FREE)},
    {"AvgMem", "min", FIELD(AVG_MIN)},
    {"AvgMem", "avg", FIELD(AVG_AVG)},
    {"AvgMem", "max", FIELD(AVG_MAX)},
    {"AvgMem", NULL, FIELD(AVG_MIN) | FIELD(AVG_AVG) | FIELD(AVG_MAX)},
    {"MaxMem", "min", FIELD(MAX_MIN)},
    {"MaxMem", "avg", FIELD(MAX_AVG)},
    {"MaxMem", "max", FIELD(MAX_MAX)},
    {"MaxMem", NULL, FIELD(MAX_MIN) | FIELD(MAX_AVG) | FIELD(MAX_MAX)},
    {"CurrentMem", "max", FIELD(CURRENT)},
    {"CurrentMem", NULL, FIELD(CURRENT)},
};

/* Removes the first label. Returns the fields that it fills, none if it is unknown. */
static unsigned take_memory_label(Text *labels)
{
    Text first = text_word(labels), rest = *labels, second = text_word(&rest);
    for (size_t i = 0; i < LENGTH(memory_labels); i++) {
        if (!text_is(first, memory_labels[i].first))
            continue;
        if (!memory_labels[i].second)
            return memory_labels[i].fields;
        if (text_is(second, memory_labels[i].second)) {
            *labels = rest;
            return memory_labels[i].fields;
        }
    }
    return 0;
}

bool parse_memory_header(Text labels, MemoryLayout *layout)
{
    *layout = (MemoryLayout){0};
    for (unsigned seen = 0; labels.n; layout->count++) {
        unsigned fields = take_memory_label(&labels);
        if (!fields || fields & seen)
            return false;
        seen |= fields;
        bool is_size = !(fields & (FIELD(N_ALLOC) | FIELD(N_FREE)));
        layout->columns[layout->count].fields = fields;
        layout->columns[layout->count].is_size = is_size;
        layout->words += is_size ? 2 : 1;
    }
    return true;
}

static bool scale_to_bytes(uint64_t *value, Text unit)
{
    uint64_t bytes = size_unit(unit);
    return bytes && text_ends(unit, "B") && multiply_u64(*value, bytes, value);
}

static bool parse_memory_row(Text line, const MemoryLayout *layout, MemoryRow *row)
{
    Text words[2 * MEMORY_FIELDS];
    if (!split_last(line, words, layout->words, &row->name))
        return false;
    const Text *word = words;
    for (size_t i = 0; i < layout->count; i++) {
        uint64_t value;
        if (!parse_u64(*word++, &value) ||
            (layout->columns[i].is_size && !scale_to_bytes(&value, *word++)))
            return false;
        row->known |= layout->columns[i].fields;
        for (unsigned fields = layout->columns[i].fields; fields; fields &= fields - 1)
            row->values[lowest_bit(fields)] = value;
    }
    return true;
}

/* No second table would show that a row was lost, so any line with a size in it counts. */
static bool resembles_memory_row(Text line)
{
    return text_has(line, "iB  ") || text_ends(line, "iB") || text_has(line, "   B");
}

bool next_memory_row(Rows *rows, const MemoryLayout *layout, MemoryRow *row)
{
    for (Text line; next_line(rows, &line);) {
        *row = (MemoryRow){0};
        if (parse_memory_row(line, layout, row)) {
            rows->count++;
            return true;
        }
        if (!pass_other_line(rows, line, resembles_memory_row(line)))
            break;
    }
    return false;
}
