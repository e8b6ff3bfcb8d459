/*
 * sadf -p, which is also plain sadf: one value to a line, between tabs.
 *
 *     node01  2  2026-06-29 16:20:02 UTC  all   %idle    49.75
 *     node01  2  2026-06-29 16:20:02 UTC  cpu0  %user    92.00
 *     node01  2  2026-06-29 16:20:02 UTC  cpu0  %iowait  0.00
 *     node01  2  2026-06-29 16:20:02 UTC  cpu0  %idle    0.00
 *
 * %idle is the last of a CPU's values. Other figures, some of them also by CPU, lie between.
 */
#include "cmd/coreact/stamp.h"
#include "readers.h"

typedef struct {
    Text host, interval, time, cpu, name, value;
} Line;

typedef struct {
    Feed feed;
    StampCache stamps;
    Track *track; /* of the row that is being gathered, or NULL */
    CpuRow row;
    Stamp stamp;
    bool is_damaged;
} Sadf;

/* The time has one to three words. */
static bool parse_line(Text text, Line *line)
{
    Text words[8];
    size_t count = split_blanks(text, words, LENGTH(words));
    if (count < 6 || count > LENGTH(words) || !is_digit(words[1].p[0]) || !is_digit(words[2].p[0]))
        return false;
    *line = (Line){
        .host = words[0],
        .interval = words[1],
        .time = text_span(words[2].p, text_end(words[count - 4])),
        .cpu = words[count - 3],
        .name = words[count - 2],
        .value = words[count - 1],
    };
    return text_starts(line->name, "%") &&
           (text_eat(&line->cpu, "cpu") || text_is(line->cpu, "all"));
}

static void end_row(Sadf *sadf)
{
    if (sadf->is_damaged || sadf->row.of[FIELD_IDLE] == UNKNOWN)
        track_add_damaged(sadf->track, &sadf->stamp);
    else
        track_add(sadf->track, &sadf->stamp, &sadf->row);
    sadf->track = NULL;
}

static void drop_unfinished_row(Sadf *sadf)
{
    if (!sadf->track)
        return;
    input_error(sadf->feed.in, "a CPU's values end before its %%idle, so its sample is left out");
    end_row(sadf);
}

static void start_row(Sadf *sadf, const Line *line, int32_t cpu)
{
    drop_unfinished_row(sadf);
    sadf->track = feed_host(&sadf->feed, line->host);
    sadf->stamp = stamp_cached(&sadf->stamps, line->time);
    stamp_set_length(&sadf->stamp, line->interval);
    row_clear(&sadf->row);
    sadf->row.of[FIELD_CPU] = cpu;
    sadf->is_damaged = false;
}

static void take_value(Sadf *sadf, const Line *line)
{
    Field field = field_named(line->name);
    CpuRow id;
    if (field < FIELD_IOWAIT || field == FIELD_COUNT || !field_parse(FIELD_CPU, line->cpu, &id))
        return;
    if (!sadf->track || id.of[FIELD_CPU] != sadf->row.of[FIELD_CPU])
        start_row(sadf, line, id.of[FIELD_CPU]);
    if (sadf->feed.in->unterminated && decimals_of(line->value) < 2)
        return;
    if (!field_parse(field, line->value, &sadf->row)) {
        report_bad_cell(sadf->feed.in, field, line->value);
        sadf->is_damaged = true;
    }
    if (field == FIELD_IDLE)
        end_row(sadf);
}

static void read_values(Input *in, void *state)
{
    Sadf *sadf = state;
    feed_from(&sadf->feed, in);
    Text text;
    Line line;
    while (input_line(in, &text))
        if (parse_line(text, &line))
            take_value(sadf, &line);
        else if (input_hands_back(in, text))
            break;
        else if (!sadf->track && split_find_text(text, "\t%idle\t"))
            input_error(in, "this value's host, time or CPU is damaged, so it is left out");
}

static Text time_of(Text text)
{
    Line line;
    return parse_line(text, &line) ? line.time : TEXT("");
}

static bool starts_sample(Text before, Text line, const void *state)
{
    return split_find_text(before, "%idle") && keys_differ(time_of(before), time_of(line));
}

static const char *find_sample(Text t, const void *state)
{
    return find_line(t, starts_sample, state);
}

static void *fork_sadf(void *whole)
{
    Sadf *part = feed_fork(whole);
    part->track = NULL;
    return part;
}

static bool merge_sadf(void *whole, void *part)
{
    return !((Sadf *)whole)->track && !((Sadf *)part)->track && feed_merge(whole, part);
}

static void read_sadf_p(Input *in, void *context)
{
    Sadf sadf = {{sizeof sadf, in, context}};
    read_in_parts(in, read_values, find_sample, &(Parting){fork_sadf, merge_sadf, feed_free},
                  &sadf);
    drop_unfinished_row(&sadf);
}

static bool claims(Text text, const Input *in, void *context)
{
    Line line;
    return split_find(text, '%') && parse_line(text, &line) &&
           field_named(line.name) != FIELD_COUNT;
}

const Dialect sadf_p_dialect = {
    .name = "sadf-p",
    .what = "sadf -p -- -P ALL",
    .form = DIALECT_LINES,
    .claims = claims,
    .read = read_sadf_p,
};
