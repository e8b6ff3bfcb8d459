/* Sorts a log's banners and reports into runs, and hands those that count to the writer. */
#ifndef TP2JSON_LOG_H
#define TP2JSON_LOG_H

#include "cmd/tp2json/write/writer.h"
#include "common/base/map.h"
#include "common/read/parts.h"
#include "evidence.h"

typedef struct {
    const Selection *selection;
    Writer *writer;
    Map names;     /* holds every Text of the run and its reports */
    Report report; /* the one that the reader is filling */

    /* The rest is for log.c, and starts as zeros. */
    bool in_run, in_report, has_latest;
    Run run;
    Report latest; /* the run's last report that had rows */
    TimerIndex later;
    uint64_t runs, runs_with_report; /* in this operand */
    Place first_without_report;
    uint64_t runs_before; /* in a part: how many of `runs` it takes the whole to have */
} Log;

/* A stream is an operand, or the lines of one rank or host in it. */
void log_end_stream(Log *log);

/* Says if runs of the operand have no report. */
void log_end_operand(Log *log, const char *source);

void log_banner(Log *log, const BannerLine *line, Place place);

/* Each ends the report before it. An abort message has memory tables alone, and no number. */
void log_begin_report(Log *log, Spread total, Place place);
void log_begin_abort_message(Log *log, Place place);

/* Lets a report go out early, for `tail -f`, if the rest of it is not wanted. */
void log_region_done(Log *log, Text region);

/* For each memory table, whose labels depend on the number of ranks. */
void log_memory_labels(Log *log, Text labels);

/* A copy that lasts as long as the run. */
Text log_keep(Log *log, Text text);

/* Whether the run's version of AMReX may print an `Other` row. */
bool log_may_have_remainder(const Log *log);

static inline bool log_is_between_runs(const Log *log)
{
    return !log->in_run && !log->in_report;
}

void log_free(Log *log);

/* For operands, or for whole runs of one. They share nothing but the output and their numbers. */
extern const Parting log_parting;

#endif
