#include "log.h"

#include <inttypes.h>

#include "common/base/number.h"

/* Releases of AMReX, as YYMM. Development versions carry the number of the release before. */
enum { FIRST_WITH_REMAINDER = 2404, FIRST_WITH_OPENING_LINE = 2311 };

/* Runs mostly share their names, so these are kept from one to the next unless they pile up. */
enum { NAMES_KEPT = 4096 };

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

/* Parts two runs where no banner does. Reports are cumulative, and follow a whole banner. */
static bool starts_another_run(Log *log, const Report *report)
{
    const Run *run = &log->run;
    bool died_early = run->banner & BANNER_OPENING && !(run->banner & BANNER_INITIALIZED);
    if (died_early || time_fell(run->total.max, report->total.max) ||
        (run->banner & BANNER_RANKS && refutes_ranks(report, run->ranks)))
        return true;
    if (!log->has_latest || !report->number)
        return false;
    bool are_excerpts = isnan(log->latest.total.max) && isnan(report->total.max);
    return (are_excerpts && !run->banner) || !timers_continue(&log->latest, report, &log->later);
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
    report->memory_ranks = RANKS_UNSAID;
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

void log_memory_labels(Log *log, Text labels)
{
    Report *report = log->in_report ? &log->report : &log->latest;
    if (report->number && text_has(labels, "MaxMem")) /* an abort message is one rank's */
        report->memory_ranks = text_has(labels, " avg") ? SEVERAL_RANKS : ONE_RANK;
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

/* A run's last report, with no line after it, may be a report file after a dead run's log. */
static void doubt_banner(Log *log)
{
    Run *run = &log->run;
    uint64_t ranks = run->ranks ? run->ranks : is_serial(run);
    *run = (Run){run->place, run->number, .reports = run->reports, .total = run->total,
                 .ranks = shows_ranks(&log->latest, ranks) ? ranks : 0};
    say_note_at(log->latest.place,
                "no 'finalized' line follows this report, so the banner before "
                "it may be a dead run's, and is not used%s",
                run->ranks ? "" : "; --ranks gives the count");
}

/* What follows a report can show that the banner before it is not its own. NULL is its run's end.
 */
static void check_banner(Log *log, const BannerLine *next)
{
    const Run *run = &log->run;
    if (!log->has_latest || !run->banner)
        return;
    if ((next && run->version.n && !text_equal(next->version, run->version)) ||
        (run->banner & BANNER_RANKS && refutes_ranks(&log->latest, run->ranks)))
        disown_banner(log);
    else if (!next && ending_of(log) == RUN_MAY_END)
        doubt_banner(log);
    if (!run->banner && log->selection->all_reports)
        say_error_at(log->latest.place, "this report was written with a banner that may not be its "
                                        "own; read it apart, or without --all-reports");
}

static void close_run(Log *log)
{
    end_report(log);
    check_banner(log, NULL);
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

void log_banner(Log *log, const BannerLine *line, Place place)
{
    end_report(log);
    if (log->in_run && !belongs_to_run(&log->run, line->kind))
        close_run(log);
    check_banner(log, line);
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
