/*
 * perf stat, as it writes for people in any locale, and with -x.
 *
 *      Performance counter stats for './axpy':
 *
 *          2,000,000,000      fp_arith_inst_retired.256b_packed_double          (75.00%)
 *               7,629.39 MiB  uncore_imc/cas_count_read/       #    6.400 GB/sec
 *
 *            1.250000000 seconds time elapsed
 *
 *     2000000000,,fp_arith_inst_retired.256b_packed_double,937500000,75.00,,
 *
 * A row starts with a time under -I, then with its CPU, core, socket or thread if those are apart.
 */
#include "in_parts.h"
#include "perf_run.h"

#define HEADING "Performance counter stats for "

enum { FIELDS_MAX = 16 };

static const PerfRow no_row = {.stamp_s = NAN, .value = NAN, .counted_pct = NAN};

/* perf writes it with nine decimals and a point in every locale. */
static bool parse_stamp(Text field, double *seconds)
{
    int64_t ns;
    if (field.n <= 10 || field.p[field.n - 10] != '.' || !parse_fixed(field, 9, &ns))
        return false;
    *seconds = (double)ns / 1e9;
    return true;
}

static bool is_uncounted(Text field)
{
    return text_starts(field, "<not");
}

static bool is_count(Text word)
{
    uint64_t plain;
    if (!word.n || !is_digit(word.p[0]))
        return false;
    if (parse_padded_digits(word, &plain))
        return true;
    for (size_t i = 0; i < word.n; i++)
        if (is_letter(word.p[i]) || word.p[i] == '-')
            return false;
    return true;
}

static bool has_two_decimals(Text number)
{
    return number.n > 3 && (number.p[number.n - 3] == '.' || number.p[number.n - 3] == ',');
}

/* Three digits after a mark are never decimals, so no locale is ambiguous. */
static long double count_of(Text digits)
{
    uint64_t count = 0;
    if (parse_padded_digits(digits, &count))
        return count;
    size_t decimals = 0;
    for (size_t i = 0; i < digits.n; i++) {
        if (!is_digit(digits.p[i]))
            decimals = digits.n - i - 1;
        else if (!multiply_u64(count, 10, &count) ||
                 !add_u64(&count, (uint64_t)(digits.p[i] - '0')))
            return INFINITY;
    }
    return decimals == 3 || decimals >= LENGTH(powers_of_ten)
               ? count
               : (long double)count / powers_of_ten[decimals];
}

static float percent_of(Text number)
{
    int64_t hundredths;
    return parse_fixed(number, 2, &hundredths) ? (float)hundredths / 100 : NAN;
}

/* S0, S0-D0-C1 and N0 are followed by how many CPUs they have. */
static bool is_aggregate(Text where)
{
    return where.n > 1 && (where.p[0] == 'S' || where.p[0] == 'N') && is_digit(where.p[1]);
}

static bool is_unit(Text word)
{
    enum { SIZE_UNIT_MAX = 6 };
    return text_is(word, "msec") || text_is(word, "ns") || text_is(word, "Joules") ||
           (word.n <= SIZE_UNIT_MAX && bytes_in_unit(word));
}

static Text joined(Text first, Text last)
{
    return first.n ? text_span(first.p, text_end(last)) : last;
}

static bool parse_text_row(Text line, PerfRow *row)
{
    *row = no_row;
    Text rest = line, share = text_last_word(&rest), words[FIELDS_MAX];
    if (text_eat(&share, "(") && text_eat_end(&share, "%)"))
        row->counted_pct = percent_of(share);
    size_t count = split_blanks(text_cut(&line, '#'), words, FIELDS_MAX), at = 0;
    if (count > FIELDS_MAX)
        return false;
    at += count && parse_stamp(words[0], &row->stamp_s);
    for (; at < count && !is_count(words[at]) && !is_uncounted(words[at]); at++)
        row->where = joined(row->where, words[at]);
    at += is_aggregate(row->where);
    if (at < count && is_uncounted(words[at])) {
        at += 2;
    } else {
        Text digits = {0};
        for (; at < count && is_count(words[at]); at++)
            digits = joined(digits, words[at]);
        row->value = count_of(digits);
    }
    if (at + 1 < count && is_unit(words[at]))
        row->unit = words[at++];
    if (at >= count)
        return false;
    row->event =
        at + 1 < count && words[at + 1].p[0] == '[' ? joined(words[at], words[at + 1]) : words[at];
    return true;
}

static char separator_of(Text line)
{
    for (const char *separator = ";\t|"; *separator; separator++)
        if (split_find(line, *separator))
            return *separator;
    return ',';
}

/* [time,] [where, [CPUs,]] value, unit, event, [cgroup,] [variance,] time counted, percent, ... */
static bool parse_separated_row(Text line, PerfRow *row)
{
    *row = no_row;
    Text fields[FIELDS_MAX];
    size_t count = split_on(text_trim_left(line), separator_of(line), fields, FIELDS_MAX), at = 0;
    if (count < 5 || split_find(line, '\r'))
        return false;
    count = count < FIELDS_MAX ? count : FIELDS_MAX;
    /* A separator such as -x ' ;' pads them. */
    if (text_ends(fields[0], " ") || text_starts(fields[1], " "))
        for (size_t i = 0; i < count; i++)
            fields[i] = text_trim(fields[i]);
    at += parse_stamp(fields[0], &row->stamp_s);
    if (!is_count(fields[at]) && !is_uncounted(fields[at]))
        row->where = fields[at++];
    at += is_aggregate(row->where);
    Text value = fields[at++];
    /* A decimal comma splits the value when the separator is a comma too. */
    if (is_count(value) && fields[at].n == 2 && is_count(fields[at]))
        value = joined(value, fields[at++]);
    if (at + 4 > count || (!is_count(value) && !is_uncounted(value)) || is_count(fields[at]))
        return false;
    row->unit = fields[at++];
    row->event = fields[at++];
    uint64_t counted_ns;
    while (at + 1 < count &&
           (!parse_padded_digits(fields[at], &counted_ns) || text_ends(fields[at + 1], "%")))
        at++;
    if (at + 1 >= count || !row->event.n || !is_letter(row->event.p[0]))
        return false;
    Text share = fields[at + 1];
    if (!has_two_decimals(share) && at + 2 < count)
        share = joined(share, fields[at + 2]);
    if (is_count(value))
        row->value = count_of(value);
    row->counted_pct = percent_of(share);
    return has_two_decimals(share) && row->counted_pct >= 0 && row->counted_pct <= 100;
}

static bool parse_elapsed(Text line, double *seconds)
{
    long double value;
    if (!split_find_text(line, "seconds time elapsed") ||
        !parse_plain_number(text_word(&line), &value))
        return false;
    *seconds = (double)value;
    return true;
}

static Text command_in(Text heading)
{
    Text command = text_after(text_trim(heading), strlen(HEADING));
    const char *last_quote = text_find_last_byte(command, '\'');
    if (text_starts(command, "'") && last_quote > command.p)
        command = text_span(command.p + 1, last_quote);
    text_eat_end(&command, ":");
    return command;
}

static bool is_heading(Text line)
{
    return text_starts(text_trim(line), HEADING);
}

/* The run may hold intervals, until the first row shows whether the report is their summary. */
static void read_report(PerfRun *run, Text heading)
{
    Buffer command = {0};
    buffer_add_text(&command, command_in(heading));
    double seconds = NAN;
    for (Text line; input_line(run->in, &line) && !parse_elapsed(line, &seconds);) {
        PerfRow row;
        if (is_heading(line)) {
            input_unread(run->in);
            break;
        }
        if (parse_text_row(line, &row)) {
            perf_add_row(run, &row);
            run->headed = true;
        }
    }
    if (isnan(seconds)) {
        input_error(run->in, "perf's report has no 'seconds time elapsed' line: it is cut short");
        run->damaged |= run->headed;
    }
    vec_free(&run->command);
    run->command = command;
    perf_finish(run, seconds);
}

static bool is_interval_heading(Text line)
{
    line = text_trim_left(line);
    return text_eat(&line, "#") && text_is(text_word(&line), "time") &&
           text_has(line, " counts ") && text_has(line, " events");
}

/* Whether a line that is no row starts as one does, or names one of the run's events. */
static bool is_damaged_row(const PerfRun *run, Text line)
{
    char separator = separator_of(line);
    Text first = text_trim(text_cut(&line, separator));
    double stamp_s;
    if (run->in->unterminated && is_count(first))
        return true;
    /* Further metrics of an event have rows of their own, with no value. */
    if (parse_stamp(first, &stamp_s) && line.n && is_digit(line.p[0]))
        return true;
    while (line.n)
        if (map_find(&run->event_names, text_cut(&line, separator)) != MAP_NONE)
            return true;
    return false;
}

/* Nothing ends the rows of -x or -I, and the program's own output may lie among them. */
static void read_rows(PerfRun *run, bool separated)
{
    Input *in = run->in;
    Text line;
    while (input_line(in, &line)) {
        PerfRow row;
        if (separated ? parse_separated_row(line, &row)
                      : parse_text_row(line, &row) && !isnan(row.stamp_s)) {
            /* --summary repeats the sum of the intervals. */
            if (!text_is(row.where, "summary"))
                perf_add_row(run, &row);
        } else if (!separated && is_heading(line)) {
            input_unread(in);
            break;
        } else if (text_starts(line, "# started on")) {
            perf_finish(run, NAN);
        } else if (separated && is_damaged_row(run, line)) {
            input_error(in, "this row of perf's is cut short or damaged");
            /* The intervals before a cut are whole. */
            run->damaged |= !in->unterminated || isnan(run->stamp_s);
        } else if (!is_interval_heading(line) && input_hands_back(in, line)) {
            break;
        }
    }
}

static void read_separated_rows(PerfRun *run)
{
    read_rows(run, true);
}

static void read_text_rows(PerfRun *run)
{
    read_rows(run, false);
}

/* Offering these lines to every dialect, with and without a prefix, would be slow. */
static void skip_cpu_times(Input *in)
{
    for (Text line; input_line(in, &line);) {
        Text seconds = text_word(&line);
        if (seconds.n &&
            !(is_count(seconds) && text_in_list(text_trim(line), "seconds user,seconds sys"))) {
            input_unread(in);
            return;
        }
    }
}

/* Takes the next line if it is a heading. */
static bool take_heading(Input *in, Text *line)
{
    if (!input_line(in, line))
        return false;
    if (!is_heading(*line))
        input_unread(in);
    return is_heading(*line);
}

static void read_lone_report(Input *in, Readers *readers)
{
    Text heading;
    if (take_heading(in, &heading)) {
        read_report(perf_start(readers, in), heading);
        skip_cpu_times(in);
    }
}

static void read_perf(Input *in, void *readers)
{
    Text line;
    input_line(in, &line);
    input_unread(in);
    if (is_heading(line)) {
        read_reports(in, readers, &(Reports){&perf_dialect, is_heading, read_lone_report});
        return;
    }
    PerfRun *run = perf_start(readers, in);
    bool is_text = is_interval_heading(line);
    perf_in_parts(run, is_text ? read_text_rows : read_separated_rows, NULL);
    if (is_text && take_heading(in, &line))
        read_report(run, line);
    else
        perf_finish(run, NAN);
}

static bool claims_perf(Text line, const Input *in, void *context)
{
    PerfRow row;
    return is_heading(line) || is_interval_heading(line) ||
           (has_delimiter(line) && parse_separated_row(line, &row) &&
            (!row.unit.n || is_unit(row.unit)));
}

const Dialect perf_dialect = {.name = "perf",
                              .what = "perf stat, plain or with -x",
                              .form = DIALECT_LINES,
                              .claims = claims_perf,
                              .read = read_perf};
