/*
 * turbostat. The columns vary, and only a core's or package's first CPU fills the later ones.
 *
 *     Time_Of_Day_Seconds  Package  Core  CPU  Avg_MHz  Busy%   Bzy_MHz  CoreTmp  PkgWatt
 *     1782750002.120318    -        -     -    2304     50.25   4585     61       212.40
 *     1782750002.120011    0        0     0    4600     100.00  4600     61       212.40
 *     1782750002.120102    0        0     64   8        0.50    1600
 *
 * The time is optional. pbench puts its own, in milliseconds and with a colon, before each line.
 */
#include "cmd/coreact/stamp.h"
#include "readers.h"
#include "sockets.h"

#define TURBOSTAT_FIELDS FIELD_RANGE(FIELD_CPU, FIELD_BUSY)

/* All that we need comes early. */
enum { WORDS_MAX = 20 };

enum { START_SPREAD_MS = 60000 };

typedef struct {
    Layout layout;
    size_t columns; /* that a row must have */
    size_t time_at;
    unsigned time_decimals; /* that make milliseconds */
    bool has_time;
    bool has_all_columns; /* to judge by one that --show is seldom given */
} Header;

typedef struct {
    Feed feed;
    Header header;
    Stamp stamp;
    int64_t first_ms, last_ms; /* of this host, or 0 */
} Turbostat;

static bool is_pbench_time(Text word)
{
    uint64_t ms;
    return text_eat_end(&word, ":") && parse_u64(word, &ms);
}

static bool parse_header(const Text *words, size_t count, Header *header)
{
    *header = (Header){0};
    for (size_t i = 0; i < count && i < WORDS_MAX; i++) {
        if (layout_bind(&header->layout, TURBOSTAT_FIELDS, words[i], i))
            header->columns = i + 1;
        header->has_all_columns |= text_is(words[i], "TSC_MHz") && i + 1 < count;
        if (text_is_nocase(words[i], "Time_Of_Day_Seconds") ||
            (i == 0 && is_pbench_time(words[i]))) {
            header->has_time = true;
            header->time_at = i;
            header->time_decimals = is_digit(words[i].p[0]) ? 0 : 3;
            header->columns = i + 1;
        }
    }
    const Layout *layout = &header->layout;
    return layout_has(layout, FIELD_CPU) && layout_has(layout, FIELD_BUSY) &&
           text_has(words[layout->column[FIELD_BUSY]], "%");
}

/* Each row has its own time, so the sample takes that of its first. */
static void start_sample(Turbostat *turbostat, const Text *words, size_t count)
{
    const Header *header = &turbostat->header;
    turbostat->stamp = (Stamp){0};
    if (!header->has_time || header->time_at >= count)
        return;
    Text time = words[header->time_at];
    int64_t ms;
    if (!take_fixed(&time, header->time_decimals, &ms) || ms < 0 || ms >= TIME_MAX_MS)
        return;
    turbostat->stamp = (Stamp){.kind = STAMP_EPOCH, .ms = ms};

    if (ms < turbostat->last_ms && input_leaves_to_whole(turbostat->feed.in))
        return;

    /* Back at the start, as where the files of two hosts were joined. */
    if (turbostat->first_ms && ms < turbostat->last_ms &&
        ms <= turbostat->first_ms + START_SPREAD_MS) {
        track_stop(turbostat->feed.track);
        turbostat->feed.track = capture_another_host(turbostat->feed.capture);
        turbostat->first_ms = 0;
    }
    turbostat->first_ms = turbostat->first_ms ? turbostat->first_ms : ms;
    turbostat->last_ms = ms;
}

/* A CPU keeps the place that it has when it is first seen. */
static void locate_rows(Turbostat *turbostat)
{
    const Header *header = &turbostat->header;
    Track *track = turbostat->feed.track;
    if (track->is_open && layout_has(&header->layout, FIELD_CORE) &&
        !layout_has(&header->layout, FIELD_SOCKET) &&
        (track->rows.count != track->host->cpus.count || track->recorder->settings->chosen.count))
        infer_sockets(&track->rows, header->has_all_columns);
}

static void end_sample(Turbostat *turbostat)
{
    locate_rows(turbostat);
    track_end_sample(turbostat->feed.track);
}

static bool is_whole(const Turbostat *turbostat, const Text *words, size_t count)
{
    size_t columns = turbostat->header.columns;
    if (count != columns || !turbostat->feed.in->unterminated)
        return count >= columns;
    return decimals_of(words[columns - 1]) == 2;
}

static void read_row(Turbostat *turbostat, const Text *words, size_t count)
{
    const Layout *layout = &turbostat->header.layout;
    if (!turbostat->feed.track->is_open)
        start_sample(turbostat, words, count);
    CpuRow row;
    row_clear(&row);
    if (!is_whole(turbostat, words, count)) {
        input_error(turbostat->feed.in, DAMAGED_ROW);
        track_add_damaged(turbostat->feed.track, &turbostat->stamp);
    } else if (!layout_read(layout, TURBOSTAT_FIELDS, words, &row, turbostat->feed.in)) {
        track_add_damaged(turbostat->feed.track, &turbostat->stamp);
    } else {
        const CpuRows *rows = &turbostat->feed.track->rows;
        if (turbostat->feed.track->is_open && rows->count &&
            rows->items->of[FIELD_CPU] == row.of[FIELD_CPU]) {
            end_sample(turbostat);
            start_sample(turbostat, words, count);
        }
        track_add(turbostat->feed.track, &turbostat->stamp, &row);
    }
}

/* Up to its CPU, a row holds only numbers, or dashes if it sums up all CPUs. */
static bool is_row(const Header *header, const Text *words, size_t count)
{
    size_t cpu_at = header->layout.column[FIELD_CPU];
    if (!layout_has(&header->layout, FIELD_CPU) || count <= cpu_at)
        return false;
    for (size_t i = 0; i <= cpu_at + 1 && i < count && i < WORDS_MAX; i++)
        if (!is_digit(words[i].p[0]) && !text_is(words[i], "-") && !text_is(words[i], "-1") &&
            (i <= cpu_at || count < header->columns))
            return false;
    return true;
}

/* A line with a percentage in a row's place for it, but no row. */
static bool is_garbled_row(const Header *header, const Text *words, size_t count)
{
    size_t busy_at = header->layout.column[FIELD_BUSY];
    CpuRow row;
    return count >= header->columns && count > busy_at && decimals_of(words[busy_at]) == 2 &&
           field_parse(FIELD_BUSY, words[busy_at], &row) &&
           (!busy_at || is_digit(words[busy_at - 1].p[0]));
}

static void read_lines(Input *in, void *state)
{
    Turbostat *turbostat = state;
    feed_from(&turbostat->feed, in);
    Text line, words[WORDS_MAX];
    Header header;
    while (input_line(in, &line)) {
        size_t count = split_blanks(line, words, WORDS_MAX);
        if (is_row(&turbostat->header, words, count)) {
            if (text_is(words[turbostat->header.layout.column[FIELD_CPU]], "-"))
                end_sample(turbostat);
            else
                read_row(turbostat, words, count);
        } else if (parse_header(words, count, &header)) {
            end_sample(turbostat);
            turbostat->header = header;
        } else if (input_hands_back(in, line)) {
            break;
        } else if (is_garbled_row(&turbostat->header, words, count)) {
            input_error(in, DAMAGED_ROW);
            track_spoil(turbostat->feed.track);
        }
    }
    if (input_at_edge(in))
        end_sample(turbostat);
}

static bool claims(Text line, const Input *in, void *context)
{
    Text words[WORDS_MAX];
    Header header;
    return split_find(line, '%') && mentions_cpu(line) &&
           parse_header(words, split_blanks(line, words, WORDS_MAX), &header);
}

static bool is_header(Text before, Text line, const void *state)
{
    return claims(line, NULL, NULL);
}

static const char *find_header(Text t, const void *state)
{
    return find_line(t, is_header, state);
}

static void *fork_turbostat(void *whole)
{
    Turbostat *part = feed_fork(whole);
    part->first_ms = part->last_ms = 0;
    return part;
}

static bool merge_turbostat(void *state, void *forked)
{
    Turbostat *whole = state, *part = forked;
    if (!part->feed.has_input)
        return true;
    if (part->first_ms < whole->last_ms || !feed_merge(whole, part))
        return false;
    whole->header = part->header;
    whole->stamp = part->stamp;
    whole->first_ms = whole->first_ms ? whole->first_ms : part->first_ms;
    whole->last_ms = part->last_ms;
    return true;
}

static void read_turbostat(Input *in, void *context)
{
    static const Parting parting = {fork_turbostat, merge_turbostat, feed_free};
    Turbostat turbostat = {{sizeof turbostat, in, context, capture_track(context, TEXT(""))}};
    read_in_parts(in, read_lines, find_header, &parting, &turbostat);
    locate_rows(&turbostat);
}

const Dialect turbostat_dialect = {
    .name = "turbostat",
    .what = "turbostat",
    .form = DIALECT_LINES,
    .claims = claims,
    .read = read_turbostat,
    .prints_times = true,
};
