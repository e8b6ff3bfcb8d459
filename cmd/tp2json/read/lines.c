/*
 * MPI initialized with 4 MPI processes
 * AMReX (24.10) initialized
 * ...the application's output...
 * TinyProfiler total time across processes [min...avg...max]: 1.07 ... 1.071 ... 1.072
 * ----------------------------------------------------------------
 * Name             NCalls  Excl. Min  Excl. Avg  Excl. Max   Max %
 * ----------------------------------------------------------------
 * Heat::React()         4     0.2011     0.2729     0.3448  32.15%
 * ----------------------------------------------------------------
 * ...the same with Incl., then both again between BEGIN REGION name and END REGION name...
 * Cpu Memory Usage:
 * -----------------------------------------
 * Name           Nalloc   AvgMem     MaxMem
 * -----------------------------------------
 * Heat::React()      16   74 KiB    292 KiB
 * -----------------------------------------
 * AMReX (24.10) finalized
 */
#include "lines.h"

#include "common/read/prefix.h"
#include "landmark.h"
#include "rows.h"

static bool first_damage(Reader *reader)
{
    bool first = !reader->section.damaged;
    reader->section.damaged = true;
    return first;
}

static void open_section(Reader *reader, Text region)
{
    Log *log = reader->log;
    /* Whatever is written, the main tables are needed to tell a flush from a new run. */
    bool kept = text_is(region, MAIN_REGION) || region_is_selected(log->selection, region);
    reader->section = (OpenSection){BEFORE_EXCLUSIVE, log_keep(log, region), .kept = kept};
    if (kept)
        join_begin(&reader->join, &log->names, &log->report, reader->section.region);
}

static void end_tables(Reader *reader)
{
    OpenSection *section = &reader->section;
    section->stage = AFTER_TABLES;
    if (!section->kept)
        return;
    const Timer *unmatched = join_end(&reader->join, log_may_have_remainder(reader->log));
    if (unmatched && section->headless) {
        input_error(reader->in, "left out rows with no header: it tells Excl. from Incl. times");
        join_discard(&reader->join);
        section->kept = false;
    } else if (unmatched && first_damage(reader)) {
        input_error(reader->in, "'%.*s' is in only one of the two tables that end here",
                    TEXT_ARG(unmatched->name));
    }
}

static void require(Reader *reader, bool is_there, const char *what)
{
    if (!is_there && first_damage(reader))
        input_error(reader->in, "%s is missing; check that the log is complete", what);
}

/* `next` is what came after the section. One in which nothing was timed has no tables. */
static void close_section(Reader *reader, LandmarkKind next)
{
    OpenSection *section = &reader->section;
    if (section->stage == NO_SECTION)
        return;
    bool may_be_empty =
        next == LANDMARK_END_REGION || next == LANDMARK_MEMORY_TITLE || next == LANDMARK_FINALIZED;
    require(reader, section->stage != BEFORE_EXCLUSIVE || may_be_empty, "the Excl. table");
    require(reader, section->stage != BEFORE_INCLUSIVE || section->headless, "the Incl. table");
    if (section->stage != AFTER_TABLES)
        end_tables(reader);
    require(reader, next == LANDMARK_END_REGION || text_is(section->region, MAIN_REGION),
            "END REGION");
    section->stage = NO_SECTION;
}

static void read_total(Reader *reader, Text numbers)
{
    Spread total;
    bool whole = !reader->in->unterminated && parse_total(numbers, &total);
    log_begin_report(reader->log, whole ? total : NO_SPREAD, input_place(reader->in));
    reader->report = REPORT_WITH_TOTAL;
    open_section(reader, TEXT(MAIN_REGION));
    if (!whole && first_damage(reader))
        input_error(reader->in, "the total time is cut short or damaged");
}

/* For tables that no line announced: an excerpt, or the end of a log that lost its start. */
static void open_unannounced_section(Reader *reader)
{
    close_section(reader, NO_LANDMARK);
    if (reader->report == REPORT_WITH_TOTAL) {
        input_error(reader->in, "left out tables that follow no total line or BEGIN REGION");
        reader->section = (OpenSection){BEFORE_EXCLUSIVE, .damaged = true};
        return;
    }
    input_note(reader->in, "no total line precedes this table, so the total time is unknown");
    log_begin_report(reader->log, NO_SPREAD, input_place(reader->in));
    reader->report = REPORT_WITHOUT_TOTAL;
    open_section(reader, TEXT(MAIN_REGION));
}

static void read_timer_table(Reader *reader, Rows rows, bool inclusive)
{
    OpenSection *section = &reader->section;
    if (section->stage != BEFORE_EXCLUSIVE && !(section->stage == BEFORE_INCLUSIVE && inclusive))
        open_unannounced_section(reader);
    require(reader, !inclusive || section->stage == BEFORE_INCLUSIVE, "the Excl. table");

    TimerRow row;
    if (!section->kept)
        skip_rows(&rows);
    else if (inclusive)
        while (next_timer_row(&rows, &row))
            join_inclusive(&reader->join, &row);
    else
        while (next_timer_row(&rows, &row))
            join_exclusive(&reader->join, &row);
    section->damaged |= rows.damaged;
    section->stage = BEFORE_INCLUSIVE;
    if (!inclusive)
        return;
    end_tables(reader);
    if (reader->report == REPORT_WITH_TOTAL)
        log_region_done(reader->log, section->region);
}

static void try_headless_table(Reader *reader, Text line)
{
    OpenSection *section = &reader->section;
    bool inclusive = section->stage == BEFORE_INCLUSIVE && section->headless;
    TimerRow row;
    if ((section->stage != BEFORE_EXCLUSIVE && !inclusive) ||
        !parse_timer_row(text_trim_right(line), &row))
        return;
    Rows rows = rows_after_header(reader->in, (Text){line.p, line.n - text_trim_left(line).n});
    rows.headless = section->headless = true;
    input_unread(reader->in);
    read_timer_table(reader, rows, inclusive);
}

/* Tables that were taken for the main ones turn out to be a region's when its start was lost. */
static void end_region(Reader *reader, Text region)
{
    OpenSection *section = &reader->section;
    bool misnamed = section->stage != NO_SECTION && section->kept &&
                    reader->report == REPORT_WITHOUT_TOTAL && text_is(section->region, MAIN_REGION);
    close_section(reader, LANDMARK_END_REGION);
    if (!misnamed || !section->kept)
        return;
    join_rename(&reader->join, log_keep(reader->log, region));
    input_error(reader->in, "the report's main tables are missing; read the log from its start");
}

static void read_memory_table(Reader *reader, Text title, const Landmark *header)
{
    Log *log = reader->log;
    Rows rows = rows_after_header(reader->in, header->margin);
    MemoryLayout layout;
    log_memory_labels(log, header->text);
    if (!log->selection->memory) {
        skip_rows(&rows);
    } else if (!parse_memory_header(header->text, &layout)) {
        input_error(reader->in, "left out a memory table with unknown or damaged columns");
    } else {
        for (MemoryRow row; next_memory_row(&rows, &layout, &row);) {
            row.arena = log_keep(log, rows_unframe(&rows, title));
            row.name = log_keep(log, row.name);
            *vec_push(&log->report.memory) = row;
        }
    }
}

/* Applications print such titles too, so only a rule after one promises a table. */
static void read_after_memory_title(Reader *reader, Text title)
{
    reader->memory_title.count = 0;
    buffer_add_text(&reader->memory_title, title);
    title = buffer_text(&reader->memory_title);

    bool more, ruled = false;
    Text line;
    while ((more = input_line_within(reader->in, &line)) &&
           (!text_trim(line).n || text_ends(text_trim(line), "-")))
        ruled |= text_trim(line).n != 0;
    Landmark next = more ? landmark_of(line) : (Landmark){0};
    if (next.kind == LANDMARK_MEMORY_HEADER) {
        read_memory_table(reader, title, &next);
        return;
    }
    if ((ruled || !more) && text_ends(title, " Memory"))
        input_error(reader->in, "the memory table is cut short here, or its header is damaged");
    if (more)
        input_unread(reader->in);
}

static void read_within_report(Reader *reader, const Landmark *landmark)
{
    if (landmark->kind == LANDMARK_END_REGION) {
        end_region(reader, landmark->text);
        return;
    }
    close_section(reader, landmark->kind);
    if (landmark->kind == LANDMARK_MEMORY_TITLE)
        read_after_memory_title(reader, landmark->text);
    else if (landmark->kind == LANDMARK_MEMORY_HEADER)
        read_memory_table(reader, TEXT(""), landmark);
    else if (reader->report != ABORT_MESSAGE)
        open_section(reader, landmark->text);
}

/* A landmark may follow any text, since another rank's line may be unfinished. */
static bool follows_prefix(Text line)
{
    Prefix prefix;
    return prefix_of(line, &prefix) && landmark_of(text_after(line, prefix.length)).kind;
}

bool reader_take(Reader *reader, Text line)
{
    Landmark landmark = landmark_of(line);
    if ((landmark.kind == LANDMARK_BANNER || landmark.kind == LANDMARK_TOTAL) &&
        follows_prefix(line)) {
        input_unread(reader->in);
        return false;
    }
    switch (landmark.kind) {
    case NO_LANDMARK:
        try_headless_table(reader, line);
        break;
    case LANDMARK_BANNER:
    case LANDMARK_FINALIZED:
        close_section(reader, landmark.kind);
        log_banner(reader->log, &landmark.banner, input_place(reader->in));
        reader->report = NO_REPORT;
        break;
    case LANDMARK_TOTAL:
        close_section(reader, landmark.kind);
        read_total(reader, landmark.text);
        break;
    case LANDMARK_EXCLUSIVE_HEADER:
    case LANDMARK_INCLUSIVE_HEADER:
        read_timer_table(reader, rows_after_header(reader->in, landmark.margin),
                         landmark.kind == LANDMARK_INCLUSIVE_HEADER);
        break;
    case LANDMARK_ABORT_MESSAGE:
        close_section(reader, landmark.kind);
        log_begin_abort_message(reader->log, input_place(reader->in));
        reader->report = ABORT_MESSAGE;
        break;
    default:
        if (reader->report != NO_REPORT)
            read_within_report(reader, &landmark);
    }
    return true;
}

void reader_skip(Reader *reader)
{
    Stage stage = reader->section.stage;
    if (reader->report == NO_REPORT)
        input_skip_to(reader->in, running_marks);
    else if (stage != BEFORE_EXCLUSIVE && stage != BEFORE_INCLUSIVE)
        input_skip_to(reader->in, all_marks);
}

void reader_finish(Reader *reader)
{
    close_section(reader, NO_LANDMARK);
    log_end_stream(reader->log);
}

void reader_free(Reader *reader)
{
    join_free(&reader->join);
    vec_free(&reader->memory_title);
}

bool starts_log(Text line)
{
    LandmarkKind kind = landmark_of(line).kind;
    return kind != NO_LANDMARK && kind < FIRST_WITHIN_REPORT && !follows_prefix(line);
}
