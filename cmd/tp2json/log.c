#include "log.h"

#include <inttypes.h>

#include "common/base/number.h"

/* Releases of AMReX, as YYMM. Development versions carry the number of the release before. */
enum { FIRST_WITH_REMAINDER = 2404, FIRST_WITH_OPENING_LINE = 2311 };

/* Runs mostly share their names, so these are kept from one to the next unless they pile up. */
enum { NAMES_KEPT = 4096 };

/* The same time may be printed with four digits and with five. */
static const double rounding = 0.999;

Text log_keep(Log *log, Text text)
{
    uint32_t id = map_intern(&log->names, text);
    return map_key(&log->names, id);
}

/* 2311 for "23.11-5-gd364"; 0 for a version of another form. */
static uint64_t release_of(Text version)
{
    uint64_t year, month;
    if (take_u64(&version, &year) && text_eat(&version, ".") && take_u64(&version, &month) &&
        year < 100 && month <= 12)
        return year * 100 + month;
    return 0;
}

bool log_may_have_remainder(const Log *log)
{
    uint64_t release = log->in_run ? release_of(log->run.version) : 0;
    return release == 0 || release >= FIRST_WITH_REMAINDER;
}

/* A build without MPI has a banner with no rank count, but so has a log cut within its banner. */
static bool is_serial(const Run *run)
{
    bool banner_is_whole =
        run->banner & BANNER_OPENING || release_of(run->version) < FIRST_WITH_OPENING_LINE;
    return run->banner & BANNER_INITIALIZED && banner_is_whole &&
           !(run->total.min < run->total.max);
}

static void settle_ranks(Log *log)
{
    if (!log->run.ranks)
        log->run.ranks = is_serial(&log->run) ? 1 : log->selection->ranks;
}

static void begin_run(Log *log, Place place)
{
    log->run = (Run){.place = place, .number = ++log->runs, .total = NO_SPREAD};
    log->in_run = true;
}

/* The timers of a report's main tables. */
static size_t main_timer_count(const Report *report)
{
    const Section *first = report->sections.items;
    return report->sections.count && text_is(first->region, MAIN_REGION) ? first->count : 0;
}

/* At a flush main() is still open, and so has no calls. */
static bool has_left_main(const Report *report)
{
    for (size_t i = 0; i < main_timer_count(report); i++)
        if (text_is(report->timers.items[i].name, "main()"))
            return report->timers.items[i].n_calls > 0;
    return false;
}

/* A report file has no banner, and would not say that the run finished either. */
static Ending ending_of(const Log *log)
{
    if (log->run.banner & BANNER_FINALIZED)
        return RUN_ENDS;
    bool is_cut_after_report = log->has_latest && has_left_main(&log->latest);
    return log->run.banner && !is_cut_after_report ? RUN_GOES_ON : RUN_MAY_END;
}

static void end_run(Log *log)
{
    if (!log->in_run)
        return;
    Run *run = &log->run;
    settle_ranks(log);
    log->latest.ending = run->ending = ending_of(log);
    if (log->has_latest && !log->selection->all_reports)
        write_report(log->writer, run, &log->latest);
    write_run(log->writer, run);

    if (run->reports || log->has_latest)
        log->runs_with_report++;
    else if (!log->first_without_report.name)
        log->first_without_report = run->place;
    if (run->reports && log->has_latest && run->ending == RUN_GOES_ON)
        say_note_at(log->latest.place, "run %" PRIu64 " did not finish: this may be a flush",
                    run->number);
    log->in_run = log->has_latest = false;
}

static bool fell(double before, double after)
{
    return after < before * rounding;
}

/* Time is booked when a call ends, so if every rank's rose, the mean number of calls did too. */
static bool timer_continues(const Timer *was, const Timer *now)
{
    if (now->n_calls == was->n_calls && fell(now->excl.seconds.min, was->excl.seconds.min))
        return false;
    return now->n_calls >= was->n_calls && !fell(was->excl.seconds.max, now->excl.seconds.max);
}

/*
 * Whether a timer that the later report lacks could be in its remainder. One with 99 % of the
 * earlier report is main() or its like, which has a time only once its run is over.
 */
static bool fits_remainder(const Timer *was, double remainder_s)
{
    if (isinf(remainder_s))
        return true;
    bool ended_its_run = was->incl.max_percent >= 99;
    return !ended_its_run && !fell(was->excl.seconds.max, remainder_s);
}

/* Whether each timer could have grown into the later report's, or into its remainder. */
static bool timers_continue(Log *log, const Report *before, const Report *after)
{
    size_t count = main_timer_count(after);
    /* A report that lost rows may lack any timer. */
    double remainder_s = count && after->sections.items[0].whole ? 0 : INFINITY;
    for (size_t i = 0; i < count; i++) {
        const Timer *now = &after->timers.items[i];
        if (now->remainder)
            remainder_s += now->excl.seconds.max;
        else
            *vec_at(&log->later, now->name_id) = now;
    }
    bool continues = true;
    for (size_t i = 0; i < main_timer_count(before); i++) {
        const Timer *was = &before->timers.items[i], *now = *vec_at(&log->later, was->name_id);
        if (!was->remainder)
            continues &= now ? timer_continues(was, now) : fits_remainder(was, remainder_s);
    }
    for (size_t i = 0; i < count; i++)
        *vec_at(&log->later, after->timers.items[i].name_id) = NULL;
    return continues;
}

/* Parts two runs where no banner does: reports are cumulative, and one rank has one time. */
static bool starts_another_run(Log *log, const Report *report)
{
    if (fell(log->run.total.max, report->total.max))
        return true;
    if (log->run.ranks == 1 && log->run.banner & BANNER_RANKS &&
        report->total.min < report->total.max)
        return true;
    if (log->run.banner || !log->has_latest || !report->number)
        return false;
    bool are_excerpts = isnan(log->latest.total.max) && isnan(report->total.max);
    return are_excerpts || !timers_continue(log, &log->latest, report);
}

static void end_report(Log *log)
{
    if (!log->in_report)
        return;
    log->in_report = false;
    Report report = log->report;
    if (!report.number && !report.memory.count)
        return;
    if (log->in_run && starts_another_run(log, &report))
        end_run(log);
    if (!log->in_run)
        begin_run(log, report.place);
    if (report.number) {
        report.number = ++log->run.reports;
        log->run.total = report.total;
    }
    if (report.timers.count == 0 && report.memory.count == 0)
        return;

    log->report = log->latest; /* for its arrays */
    log->latest = report;
    log->has_latest = true;
    if (log->selection->all_reports) {
        settle_ranks(log);
        write_report(log->writer, &log->run, &log->latest);
    }
}

static void begin_report(Log *log, bool numbered, Spread total, Place place)
{
    end_report(log);
    Report *report = &log->report;
    report->number = numbered; /* until its run is known */
    report->place = place;
    report->total = total;
    report->ending = RUN_MAY_END;
    report->sections.count = report->timers.count = report->memory.count = 0;
    log->in_report = true;
}

void log_begin_report(Log *log, Spread total, Place place)
{
    begin_report(log, true, total, place);
}

void log_begin_abort_message(Log *log, Place place)
{
    begin_report(log, false, NO_SPREAD, place);
}

void log_region_done(Log *log, Text region)
{
    if (!log->selection->all_regions && region_is_selected(log->selection, region))
        end_report(log);
}

static void close_run(Log *log)
{
    end_report(log);
    end_run(log);
    if (map_count(&log->names) > NAMES_KEPT) {
        map_free(&log->names);
        log->names = (Map){0};
    }
}

/* The order of a banner's lines has changed over the years, but none comes twice. */
static bool belongs_to_run(const Run *run, BannerKind kind)
{
    if (kind == BANNER_FINALIZED)
        return true;
    return kind != BANNER_OPENING && !(run->banner & (kind | BANNER_INITIALIZED)) && !run->reports;
}

/* A run died, and the end of another's log follows: the banner does not describe the reports. */
static void disown_banner(Log *log)
{
    Run rest = {.place = log->latest.place, .reports = log->run.reports, .total = log->run.total};
    log->run.reports = 0;
    log->run.total = NO_SPREAD;
    log->has_latest = false;
    end_run(log);
    rest.number = ++log->runs;
    log->run = rest;
    log->in_run = log->has_latest = true;
}

void log_banner(Log *log, const BannerLine *line, Place place)
{
    end_report(log);
    if (log->in_run && !belongs_to_run(&log->run, line->kind))
        close_run(log);
    if (log->has_latest && log->run.version.n && !text_equal(line->version, log->run.version))
        disown_banner(log);
    if (!log->in_run)
        begin_run(log, place);

    Run *run = &log->run;
    run->banner |= line->kind;
    if (line->version.n)
        run->version = log_keep(log, line->version);
    if (line->kind == BANNER_RANKS)
        run->ranks = line->count;
    else if (line->kind == BANNER_THREADS)
        run->threads = line->count;
    else if (line->kind == BANNER_DEVICES)
        run->devices = line->count;
    else if (line->kind == BANNER_FINALIZED)
        close_run(log);
}

void log_end_operand(Log *log, const char *source)
{
    if (log->runs && log->runs_with_report == 0)
        say_error_at((Place){source, 0},
                     "no TinyProfiler report: the run ended early, was built without "
                     "TINY_PROFILE, or wrote its report to tiny_profiler.output_file");
    else if (log->runs > log->runs_with_report)
        say_note_at(log->first_without_report,
                    "no report from %" PRIu64 " of the %" PRIu64 " runs; the first starts here",
                    log->runs - log->runs_with_report, log->runs);
    log->runs = log->runs_with_report = 0;
    log->first_without_report = (Place){0};
}

void log_end_stream(Log *log)
{
    close_run(log);
}

static void report_free(Report *report)
{
    vec_free(&report->sections);
    vec_free(&report->timers);
    vec_free(&report->memory);
}

void log_free(Log *log)
{
    report_free(&log->report);
    report_free(&log->latest);
    vec_free(&log->later);
    map_free(&log->names);
}

typedef struct {
    Log log;
    Writer writer;
} LogPart;

static void *fork_log(void *context)
{
    const Log *whole = context;
    LogPart *part = ecalloc(1, sizeof *part);
    part->writer = writer_fork(whole->writer);
    part->log = (Log){.selection = whole->selection, .writer = &part->writer};
    return part;
}

static bool merge_log(void *context, void *forked)
{
    Log *whole = context, *part = forked;
    if (part->runs_before != whole->runs || !log_is_between_runs(whole) ||
        !log_is_between_runs(part))
        return false;
    whole->runs = part->runs;
    whole->runs_with_report += part->runs_with_report;
    if (!whole->first_without_report.name)
        whole->first_without_report = part->first_without_report;
    writer_merge(whole->writer, part->writer);
    return true;
}

static void free_log(void *forked)
{
    LogPart *part = forked;
    log_free(&part->log);
    writer_free_part(&part->writer);
    free(part);
}

const Parting log_parting = {fork_log, merge_log, free_log};
