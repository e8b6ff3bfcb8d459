#include "section.h"

#include "banner.h"

enum { WORDS_MAX = 32, LABEL_WORDS_MAX = 4 };

typedef struct {
    Text line;
    Text words[WORDS_MAX];
    size_t count;
} Words;

static void split_words(Text line, Words *words)
{
    words->line = line;
    words->count = split_blanks(line, words->words, WORDS_MAX);
}

/* The first few words, which hold the time. */
static Text first_words(const Words *words, size_t count)
{
    return count ? text_span(words->words[0].p, text_end(words->words[count - 1])) : TEXT("");
}

/* Every translation of Average, Summary and the like ends in a colon, and no time does. */
static inline bool is_label(Text stamp)
{
    return text_ends(stamp, ":") || text_ends(stamp, "\xef\xbc\x9a");
}

bool parse_cpu_header(Text line, Header *header)
{
    /* Other systems' sar, with %wio, lays its rows out differently; so does sadf. */
    if (!split_find(line, '%') || !mentions_cpu(line) || split_find_text(line, "%wio") ||
        split_find_text(line, "timestamp"))
        return false;
    Words words;
    split_words(line, &words);
    *header = (Header){.columns = words.count, .width = text_trim_right(line).n};
    for (size_t i = 0; i < words.count && words.count <= WORDS_MAX; i++)
        if (text_starts(words.words[i], "%") || field_named(words.words[i]) < FIELD_BUSY)
            layout_bind(&header->layout, SYSSTAT_FIELDS, words.words[i], i);
    if (!layout_has(&header->layout, FIELD_CPU) || !layout_has(&header->layout, FIELD_IDLE))
        return false;
    Text time = first_words(&words, header->layout.column[FIELD_CPU]);
    header->is_average = is_label(time);
    header->start = stamp_parse(time);
    return true;
}

static bool has_label(const Words *words)
{
    for (size_t i = 0; i < words->count && i < LABEL_WORDS_MAX; i++)
        if (is_label(words->words[i]) && !is_digit(words->words[i].p[0]))
            return true;
    return false;
}

/* With --dec=0 only the width shows it. */
static bool is_cut(const Section *section, const Words *words)
{
    return ends_in_cut_number(section->feed.in, words->words, words->count) ||
           (section->feed.in->unterminated && decimals_of(words->words[words->count - 1]) == 0 &&
            words->line.n < section->header.width);
}

/* The same time as the header's: mpstat or sar was given no interval. */
static void check_first_row(Section *section, const Stamp *stamp)
{
    section->is_first = false;
    if (stamp->kind != STAMP_NONE && stamp->kind == section->header.start.kind &&
        stamp->ms == section->header.start.ms) {
        input_note(section->feed.in, "this is the mean since boot, not a sample of the workload; "
                                     "give an interval, as in: mpstat -T -P ALL 1");
        section->feed.track->host->has_mean_since_boot = true;
    }
}

static void read_row(Section *section, const Words *words, const Stamp *stamp)
{
    if (section->is_first)
        check_first_row(section, stamp);
    bool is_whole = words->count == section->header.columns && !is_cut(section, words);
    if (!is_whole)
        input_error(section->feed.in, DAMAGED_ROW);
    CpuRow row;
    if (is_whole && read_sysstat_row(&section->header.layout, section->wanted, words->words, &row,
                                     section->feed.in))
        track_add(section->feed.track, stamp, &row);
    else
        track_add_damaged(section->feed.track, stamp);
}

/* How many words from the CPU's place on start with a digit. */
static size_t count_numbers(const Section *section, const Words *words)
{
    size_t count = 0;
    for (size_t i = section->header.layout.column[FIELD_CPU]; i < words->count && i < WORDS_MAX;
         i++)
        count += is_digit(words->words[i].p[0]);
    return count;
}

/* For a tickless CPU, sar -u ALL of sysstat 10 and 11 prints one zero too few before its 100. */
static void mend_tickless_row(const Section *section, Words *words)
{
    const Layout *layout = &section->header.layout;
    size_t last = words->count - 1;
    CpuRow row;
    if (!section->is_sar || !layout_has(layout, FIELD_GUEST_NICE) ||
        last != layout->column[FIELD_GUEST_NICE] || words->count + 1 != section->header.columns)
        return;
    for (size_t i = layout->column[FIELD_CPU] + 1; i <= last; i++)
        if (!field_parse(FIELD_IDLE, words->words[i], &row) ||
            row.of[FIELD_IDLE] != (i == last ? WHOLE_CPU : 0))
            return;
    words->words[words->count++] = words->words[last];
    words->words[last] = words->words[last - 1];
}

/* False if it is not a time, although the header had one. */
static inline bool read_time(Section *section, Text time, Stamp *stamp)
{
    *stamp = stamp_cached(&section->stamps, time);
    stamp->is_uneven = section->is_sar;
    return stamp->kind != STAMP_NONE || section->header.start.kind == STAMP_NONE;
}

/* False if the line is not a row of this section. */
static bool take_row(Section *section, Words *words)
{
    size_t cpu_at = section->header.layout.column[FIELD_CPU];
    if (words->count <= cpu_at)
        return false;
    Text cpu = words->words[cpu_at], time = first_words(words, cpu_at);
    bool is_all = !is_digit(cpu.p[0]);
    Stamp stamp;
    if ((is_all && !text_is_nocase(cpu, "all")) || is_label(time) ||
        !read_time(section, time, &stamp))
        return false;
    mend_tickless_row(section, words);
    if (is_all) {
        track_end_sample(section->feed.track);
        section->feed.track->promised_cpus = section->stated_cpus;
    } else if (words->count == section->header.columns ||
               (stamp.kind != STAMP_NONE &&
                count_numbers(section, words) == words->count - cpu_at)) {
        read_row(section, words, &stamp);
    } else {
        return false;
    }
    return true;
}

/* Another section's header, as opposed to a line from a program that shares the terminal. */
static bool is_other_header(const Section *section, const Words *words)
{
    size_t first = section->header.layout.column[FIELD_CPU];
    if (words->count <= first || text_is(words->words[first], "COM"))
        return false;
    if (text_is(words->words[first], "CPU") || text_is(words->words[first], "NODE") ||
        (section->header.start.kind == STAMP_NONE && text_is(words->words[0], "Time")))
        return true;
    return stamp_parse(first_words(words, first)).kind != STAMP_NONE &&
           count_numbers(section, words) == 0 &&
           (section->is_after_blank || text_has(words->line, "/s") || text_has(words->line, " %"));
}

/* A line with a row's percentages but not its time or CPU. */
static bool is_garbled_row(const Section *section, const Words *words)
{
    Text line = words->line;
    size_t numbers = 0;
    for (size_t i = 1; i + 2 < line.n; i++)
        numbers += (line.p[i] == '.' || line.p[i] == ',') && is_digit(line.p[i - 1]) &&
                   is_digit(line.p[i + 1]) && is_digit(line.p[i + 2]);
    return numbers >= count_bits(section->header.layout.fields & ~LOCATION_FIELDS) &&
           !has_label(words);
}

static void pass_over(Section *section, const Words *words)
{
    Track *track = section->feed.track;
    bool is_cut_at_start = section->feed.in->unterminated && words->count && !track->is_open &&
                           !section->is_after_blank && is_digit(words->words[0].p[0]);
    if (is_cut_at_start || is_garbled_row(section, words)) {
        input_error(section->feed.in, DAMAGED_ROW);
        track_spoil(track);
    } else if ((words->count == 0 && !section->feed.in->unterminated) || has_label(words)) {
        track->may_be_cut = false;
    }
    section->is_after_blank = words->count == 0;
}

/* Nearly all lines are whole rows of one CPU. */
static inline bool take_plain_row(Section *section, const Words *words)
{
    size_t cpu_at = section->header.layout.column[FIELD_CPU];
    if (words->count != section->header.columns || !is_digit(words->words[cpu_at].p[0]) ||
        section->is_first || section->feed.in->unterminated)
        return false;
    Text time = first_words(words, cpu_at);
    CpuRow row;
    Stamp stamp;
    if (is_label(time) ||
        !read_sysstat_row(&section->header.layout, section->wanted, words->words, &row, NULL) ||
        !read_time(section, time, &stamp))
        return false;
    track_add(section->feed.track, &stamp, &row);
    return true;
}

static bool is_own_header(const Section *section, Text line, Header *header)
{
    return parse_cpu_header(line, header) && !header->is_average &&
           header->columns == section->header.columns &&
           memcmp(&header->layout, &section->header.layout, sizeof(Layout)) == 0;
}

void section_begin(Section *section, const Header *header)
{
    section->header = *header;
    section->headers++;
    section->is_among_cpus = true;
    section->is_first = section->is_after_blank = false;
    if (header->start.kind == STAMP_NONE)
        track_end_sample(section->feed.track);
    else
        track_mark(section->feed.track, &header->start);

    /* A clock may be set back once. Hosts that take turns set it back at every turn. */
    if (section->follows_other_host && !section->feed.part &&
        section->feed.track->timeline.falls > section->falls_before + 1)
        refuse_mixed_hosts(section->feed.in);
}

/* Half of a PerfSpect capture is interrupt rates, so such rows are not offered to the dialects. */
static bool is_row_of_other_figures(Text line)
{
    return line.n && is_digit(line.p[0]) && is_digit(line.p[line.n - 1]) && !split_find(line, '%');
}

/* False if the line is for another reader. */
static bool read_line(Section *section, Text line)
{
    Words words;
    Header header;
    if (!section->is_among_cpus && is_row_of_other_figures(line))
        return true;
    split_words(line, &words);
    if (section->is_among_cpus && (take_plain_row(section, &words) || take_row(section, &words))) {
        section->is_after_blank = false;
    } else if (is_own_header(section, line, &header)) {
        section_begin(section, &header);
    } else if (input_hands_back(section->feed.in, line)) {
        return false;
    } else if (section->is_among_cpus && is_other_header(section, &words)) {
        track_end_sample(section->feed.track);
        section->is_among_cpus = false;
    } else if (section->is_among_cpus) {
        pass_over(section, &words);
    }
    return true;
}

void read_section(Input *in, void *state)
{
    Section *section = state;
    bool is_live = section->feed.track->recorder->settings->wants_samples_at_once;
    feed_from(&section->feed, in);
    for (Text line; input_line(in, &line);) {
        if (!read_line(section, line))
            return;
        /* A sample on a live pipe does not wait for the next. Else a new CPU's row may follow. */
        if (is_live && !text_find_byte(input_unread_text(in), '\n') && !input_at_edge(in))
            track_end_if_whole(section->feed.track);
    }
}

static Text time_of_row(const Section *section, Text line)
{
    Words words;
    size_t cpu_at = section->header.layout.column[FIELD_CPU];
    split_words(line, &words);
    bool is_row = words.count > cpu_at &&
                  (is_digit(words.words[cpu_at].p[0]) || text_is(words.words[cpu_at], "all"));
    return first_words(&words, is_row ? cpu_at : 0);
}

/* sar and PerfSpect print one header for all their samples. */
static bool starts_sample(Text before, Text line, const void *section)
{
    Header header;
    if (split_find(line, '%'))
        return is_own_header(section, line, &header);
    return keys_differ(time_of_row(section, before), time_of_row(section, line));
}

const char *find_sample_start(Text t, const void *section)
{
    return find_line(t, starts_sample, section);
}
