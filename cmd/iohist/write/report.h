/* The tables that iohist writes. Each has the columns of --by after `layer` and `op`. */
#ifndef IOHIST_REPORT_H
#define IOHIST_REPORT_H

#include <math.h>

#include "cmd/iohist/tally.h"
#include "cmd/iohist/timeline.h"
#include "common/schema/findings.h"

#define HOW_TO_TIME "use strace -T, fio's --write_lat_log or a column dur_ns"

enum { REPORT_COLUMNS_MAX = BY_MAX + 24 };

typedef struct {
    const Settings *settings;
    Column columns[REPORT_COLUMNS_MAX];
    Table table;
    TableOut *out;
    size_t key_columns;     /* those up to `op`, and those that --by adds */
    uint32_t own_by_places; /* a bit for each column of --by that the table has anyway */
} Report;

void report_open(Report *report, const Table *table, const TableStyle *style,
                 const Settings *settings);

/* A row that starts with a group's key. */
typedef struct {
    const Report *report;
    Cell cells[REPORT_COLUMNS_MAX];
} Row;

/* Ends it with the table's own cells, and writes it. */
void row_write(Row *row, const Cell *cells);

/* Has each group's rows written, by all threads: `write` may change only what is that group's. */
typedef void (*WriteGroup)(Row *row, uint32_t id, void *context);
void report_tally(const Report *report, const Tally *tally, WriteGroup write, void *context);
void report_timeline(const Report *report, Timeline *timeline, WriteGroup write);

/* From a sorted tally. */
void write_bins(const Report *report, Tally *tally);
void write_summary(const Report *report, Tally *tally);
void write_sizes(const Report *report, Tally *tally);
void write_time(const Report *report, Tally *tally);
void write_histogram(Tally *tally);

void write_rates(const Report *report, Timeline *timeline);

/* From a tally by file, rank, host and source, in that order. */
void find_findings(Findings *findings, const Tally *tally, bool by_source);

/* Its state is a Report. */
extern const Sink events_sink;

/* NAN, which is an empty cell, when there is nothing to divide by. */
static inline double ratio(uint64_t part, uint64_t whole)
{
    return whole ? (double)part / (double)whole : NAN;
}

static inline Cell cell_percent(uint64_t part, uint64_t whole)
{
    return cell_double(100 * ratio(part, whole));
}

static inline Cell cell_percentile(const Group *group, unsigned percent)
{
    return group_has_values(group) ? cell_u64(group_percentile(group, percent)) : NO_CELL;
}

/* Bytes a nanosecond are GB/s. */
static inline double sums_gb_per_s(const Sums *sums)
{
    return ratio(sums->timed_bytes, sums->total_ns);
}

/* What a group's buckets have shares of: nothing, unless each one's total is known. */
Sums sums_in_buckets(const Group *group);

#endif
