/*
 * Our own samples table, in any format. Only sample, cpu and busy_pct must be there.
 *
 *     host    sample  time_s  cpu  core  socket  node  busy_pct  user_pct  ...
 *     node01  1       2       0    0     0       0     100       92
 *     node01  1       2       1    1     0       0     0.5       0
 */
#include <math.h>

#include "cmd/coreact/stamp.h"
#include "readers.h"

static const char *const field_columns[FIELD_COUNT] = {
    [FIELD_CPU] = "cpu",       [FIELD_CORE] = "core",         [FIELD_SOCKET] = "socket",
    [FIELD_NODE] = "node",     [FIELD_DIE] = "die",           [FIELD_MHZ] = "busy_mhz",
    [FIELD_BUSY] = "busy_pct", [FIELD_IOWAIT] = "iowait_pct", [FIELD_STEAL] = "steal_pct",
    [FIELD_IDLE] = "idle_pct", [FIELD_USER] = "user_pct",     [FIELD_SYSTEM] = "system_pct",
    [FIELD_SOFT] = "soft_pct",
};

typedef struct {
    Feed feed;
    Layout layout;
    int host_at, sample_at, time_at, interval_at;
} Samples;

static void bind_columns(Samples *samples, const TableIn *table)
{
    FieldSet wanted =
        sysstat_fields_wanted(samples->feed.capture) | FIELD_RANGE(FIELD_DIE, FIELD_BUSY);
    const Settings *settings = samples->feed.capture->recorder.settings;
    if (settings->busy == BUSY_WORK && !settings->wants_breakdown)
        wanted &= ~FIELD_BIT(FIELD_IDLE);
    for (; wanted; wanted &= wanted - 1) {
        Field field = lowest_bit(wanted);
        int column = table_column(table, field_columns[field]);
        if (column != NO_COLUMN) {
            samples->layout.fields |= FIELD_BIT(field);
            samples->layout.column[field] = (size_t)column;
        }
    }
    samples->host_at = table_column(table, "host");
    samples->sample_at = table_column(table, "sample");
    samples->time_at = table_column(table, "time_s");
    samples->interval_at = table_column(table, "interval_s");
}

static void read_field(TableIn *table, Field field, int column, CpuRow *row)
{
    Text cell = table_raw(table, column);
    if (cell.n == 0 || field_parse(field, cell, row))
        return;
    cell = table_text(table, column);
    if (cell.n && !field_parse(field, cell, row)) {
        report_bad_cell(table->in, field, cell);
        table->bad_row = true;
    }
}

static bool read_ms(TableIn *table, int column, int64_t *ms)
{
    double seconds;
    if (!table_double(table, column, &seconds) || seconds < 0 || seconds * 1000 >= TIME_MAX_MS)
        return false;
    *ms = llround(seconds * 1000);
    return true;
}

/* The rows of a sample share their time, so it is read from the first. */
static Stamp read_stamp(const Samples *samples, TableIn *table, const Track *track, uint64_t number)
{
    if (track->is_open && track->stamp.number == number)
        return track->stamp;
    Stamp stamp = {.number = number};
    if (read_ms(table, samples->time_at, &stamp.ms))
        stamp.kind = STAMP_ELAPSED;
    stamp.is_uneven = read_ms(table, samples->interval_at, &stamp.length_ms);
    return stamp;
}

/* Numbers start again where two tables were joined, but then so do the CPUs. */
static bool is_out_of_order(const Track *track, const Stamp *stamp, const CpuRow *row)
{
    return track->is_open && track->rows.count && stamp->number < track->stamp.number &&
           row->of[FIELD_CPU] != track->rows.items[0].of[FIELD_CPU];
}

static void read_row(Samples *samples, TableIn *table)
{
    Track *track = feed_host(&samples->feed, table_text(table, samples->host_at));
    uint64_t number = track->stamp.number;
    bool has_number = table_u64(table, samples->sample_at, &number);
    if (!has_number)
        input_leaves_to_whole(table->in);
    Stamp stamp = read_stamp(samples, table, track, number);
    CpuRow row;
    row_clear(&row);
    for (FieldSet left = samples->layout.fields; left; left &= left - 1)
        read_field(table, lowest_bit(left), (int)samples->layout.column[lowest_bit(left)], &row);

    if (!table->bad_row && (table->cells != table->columns || !has_number ||
                            row.of[FIELD_CPU] == UNKNOWN || row.of[FIELD_BUSY] == UNKNOWN)) {
        input_error(table->in, DAMAGED_ROW);
        table->bad_row = true;
    }
    if (table->bad_row) {
        track_add_damaged(track, &stamp);
    } else if (is_out_of_order(track, &stamp, &row)) {
        input_error(table->in, "the rows of a sample must stand together; sort by host and sample");
        input_abandon(table->in);
    } else {
        track_add(track, &stamp, &row);
    }
}

static void read_rows(TableIn *table, void *state)
{
    Samples *samples = state;
    feed_from(&samples->feed, table->in);
    while (table_row(table))
        read_row(samples, table);
}

static void read_samples(Input *in, void *context)
{
    Samples samples = {{sizeof samples, in, context}};
    TableIn table;
    table_open(&table, in);
    table.ragged = true; /* so that a damaged row takes its sample with it */
    bind_columns(&samples, &table);
    feed_table(&samples.feed, &table, (size_t)samples.sample_at, read_rows, &feed_parting);
    table_close(&table);
}

static bool claims(Text start, const Input *in, void *context)
{
    return table_has(start, "busy_pct") && table_has_all(start, "sample,cpu");
}

const Dialect samples_dialect = {
    .name = "samples",
    .what = "coreact -s samples",
    .form = DIALECT_TABLE,
    .claims = claims,
    .read = read_samples,
};
