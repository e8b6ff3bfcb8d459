/*
 * The bins table for a terminal:
 *
 *     posix read: 3.04 MiB in 14 calls | 79% under 64 KiB | 100% multiples of 4 KiB
 *       | 2.04 GB/s a call, 7.90 GB/s together
 *           from     below     calls                      bytes                       GB/s
 *          4 KiB     8 KiB        11  78.6% ########     44 KiB   1.4% #              0.51
 */
#include "common/base/format.h"
#include "common/write/output.h"
#include "common/write/terminal.h"
#include "report.h"

enum {
    FIXED_COLUMNS = 66, /* of a row, apart from its two bars */
    BAR_MIN = 4,
    BAR_MAX = 40,
    EMPTY_ROWS_MAX = 2, /* a longer gap is one row of dots */
};

typedef struct {
    const Tally *tally;
    const Group *group;
    size_t bar_columns;
    uint64_t all_bytes; /* 0 if the bins have no shares of it */
    bool has_rates;
} Histogram;

/* Returns the columns used. */
static size_t write_name(const Tally *tally, uint32_t id)
{
    const Settings *settings = tally->settings;
    Text words[2 + BY_MAX];
    const Kind *kind = group_key(tally->keys, id, words + 2);
    words[0] = kind->layer;
    words[1] = kind->op;
    size_t used = 0, room = terminal_columns() - 1;
    for (size_t i = 0; i < 2 + settings->by.count; i++) {
        if (i < 2 && words[i].n == 0)
            continue;
        if (used)
            used += terminal_put(TEXT(" "), 1);
        if (i >= 2) {
            used += terminal_put(text_of(settings->by.items[i - 2].name), room);
            used += terminal_put(TEXT("="), 1);
        }
        used += terminal_put(words[i].n ? words[i] : TEXT("?"), used + 8 < room ? room - used : 8);
    }
    return used ? used : terminal_put(TEXT("all"), room);
}

/* Adds to the heading, on a new line if it is full. Takes the string. */
static void write_fact(size_t *used, char *fact)
{
    if (*used + 1 + strlen(fact) > terminal_columns()) {
        out_newline();
        *used = terminal_put(TEXT(" "), 1);
    }
    out_printf(" %s", fact);
    *used += 1 + strlen(fact);
    free(fact);
}

/* Never 0 for some, nor 100 for not all. */
static double whole_percent(uint64_t part, uint64_t whole)
{
    double percent = 100 * ratio(part, whole);
    return part && percent < 1 ? 1 : part < whole && percent > 99 ? 99 : percent;
}

/* That of one call; then of all while any was in flight, or, if too many to follow, overall. */
static char *describe_rates(const Sums *sums, Pattern *pattern)
{
    Human each = human_number(sums_gb_per_s(sums));
    uint64_t busy_ns, all_ns = period_ns(pattern->period);
    if (pattern_busy_ns(pattern, &busy_ns) && busy_ns)
        return easprintf("| %s GB/s a call, %s GB/s together", each.s,
                         human_number(ratio(pattern->span_bytes, busy_ns)).s);
    if (pattern->spans && all_ns)
        return easprintf("| %s GB/s a call, %s GB/s over %s", each.s,
                         human_number(ratio(pattern->span_bytes, all_ns)).s,
                         human_ns((double)all_ns).s);
    return easprintf("| %s GB/s a call", each.s);
}

static void write_heading(const Tally *tally, uint32_t id)
{
    const Group *group = tally_group(tally, id);
    Pattern *pattern = tally_pattern(tally, id);
    const Sums *sums = &group->all.sums;
    terminal_bold(true);
    size_t used = write_name(tally, id) + terminal_put(TEXT(":"), 1);
    terminal_bold(false);
    if ((sums->count || sums->total_bytes) && !sums->unsummed)
        write_fact(&used, easprintf("%s in", human_bytes((double)sums->total_bytes).s));
    write_fact(&used, easprintf("%ju call%s", (uintmax_t)sums->count, sums->count == 1 ? "" : "s"));
    if (sums->count && !group->is_binned) {
        Human small = human_bytes((double)tally->settings->small_bytes);
        Human align = human_bytes((double)tally->settings->align_bytes);
        write_fact(&used, easprintf("| %.0f%% under %s",
                                    whole_percent(pattern->small.count, sums->count), small.s));
        write_fact(&used, easprintf("| %.0f%% multiples of %s",
                                    whole_percent(pattern->size_aligned, sums->count), align.s));
    }
    if (sums->total_ns)
        write_fact(&used, describe_rates(sums, pattern));
    if (group->errors)
        write_fact(&used, easprintf("| %ju failed", (uintmax_t)group->errors));
    if (group->unknown)
        write_fact(&used, easprintf("| %ju of unknown size", (uintmax_t)group->unknown));
    out_newline();
}

static void write_titles(const Histogram *histogram)
{
    int bar = (int)histogram->bar_columns;
    bool is_darshan = histogram->tally->binning.parts == 0;
    out_printf("%10s %9s %9s", is_darshan ? "above" : "from", is_darshan ? "up to" : "below",
               "calls");
    if (histogram->all_bytes)
        out_printf("%*s %9s", 8 + bar, "", "bytes");
    if (histogram->has_rates)
        out_printf("%*s %9s", 8 + bar, "", "GB/s");
    out_newline();
}

/* Darshan's bins include their upper edge, so both ends are named as Darshan names them. */
static void write_range(const Histogram *histogram, BinRange range)
{
    bool is_darshan = histogram->tally->binning.parts == 0;
    double from = (double)range.min_bytes - is_darshan;
    double to = (double)range.max_bytes + !is_darshan;
    out_printf("%10s %9s", is_darshan && range.min_bytes == 0 ? "" : human_bytes(from).s,
               range.max_bytes == UINT64_MAX ? "" : human_bytes(to).s);
}

static void write_share(const Histogram *histogram, double share, bool is_last)
{
    out_printf(" %5.1f%%%s", 100 * share, is_last && share == 0 ? "" : " ");
    size_t used = terminal_bar(share, histogram->bar_columns);
    if (!is_last)
        terminal_pad(histogram->bar_columns - used);
}

static void write_bin(const Histogram *histogram, BinRange range, const Sums *sums)
{
    bool has_rate = histogram->has_rates && sums->total_ns;
    write_range(histogram, range);
    out_printf(" %9ju", (uintmax_t)sums->count);
    write_share(histogram, ratio(sums->count, histogram->group->all.sums.count),
                !histogram->all_bytes);
    if (histogram->all_bytes) {
        out_printf(" %9s", human_bytes((double)sums->total_bytes).s);
        write_share(histogram, ratio(sums->total_bytes, histogram->all_bytes), !has_rate);
    }
    if (has_rate)
        out_printf(" %9s", human_number(sums_gb_per_s(sums)).s);
    out_newline();
}

/* The empty bins from one size up to another. */
static void write_gap(const Histogram *histogram, uint64_t from_bytes, uint64_t to_bytes)
{
    BinRange ranges[EMPTY_ROWS_MAX];
    size_t count = 0;
    for (; from_bytes < to_bytes && count < EMPTY_ROWS_MAX; count++) {
        ranges[count] = bin_range(histogram->tally->binning, from_bytes);
        from_bytes = ranges[count].max_bytes + 1;
    }
    if (from_bytes < to_bytes) {
        out_printf("%10s\n", "...");
        return;
    }
    for (size_t i = 0; i < count; i++) {
        write_range(histogram, ranges[i]);
        out_printf(" %9d\n", 0);
    }
}

static void write_group(const Tally *tally, Group *group)
{
    size_t columns = terminal_columns();
    size_t bar = columns > FIXED_COLUMNS + 2 * BAR_MIN ? (columns - FIXED_COLUMNS) / 2 : BAR_MIN;
    Histogram histogram = {tally, group, bar < BAR_MAX ? bar : BAR_MAX, 0, false};
    histogram.all_bytes = sums_in_buckets(group).total_bytes;
    histogram.has_rates = histogram.all_bytes && group->all.sums.total_ns;
    write_titles(&histogram);

    const Bucket *buckets = group->buckets;
    uint64_t next_bytes = UINT64_MAX;
    for (uint32_t i = 0; i < group->bucket_count; i++) {
        BinRange range = bin_range(tally->binning, buckets[i].value);
        write_gap(&histogram, next_bytes, range.min_bytes);
        write_bin(&histogram, range, &buckets[i].sums);
        next_bytes = range.max_bytes + 1;
    }
}

void write_histogram(Tally *tally)
{
    if (tally->order.count == 0)
        say_empty_note("the input has no I/O to draw");
    for (size_t place = 0; place < tally->order.count; place++) {
        uint32_t id = (uint32_t)tally->order.items[place].value;
        if (place)
            out_newline();
        write_heading(tally, id);
        if (tally_group(tally, id)->bucket_count)
            write_group(tally, tally_group(tally, id));
    }
}
