/*
 * sadf -d: a sar file as a table.
 *
 *     # hostname;interval;timestamp;CPU;%user;%nice;%system;%iowait;%steal;%idle
 *     node01;2;2026-06-29 16:20:02 UTC;-1;46,00;0,00;4,25;0,00;0,00;49,75
 *     node01;2;2026-06-29 16:20:02 UTC;0;92,00;0,00;8,00;0,00;0,00;0,00
 *     node01;-1;2026-06-29 16:30:00 UTC;LINUX-RESTART (2 CPU)
 *
 * With -h the header's %idle is followed by [...], and each row goes on with the other CPUs and
 * then any other figures. Tables of other figures have headers that start in the same way.
 */
#include "cmd/coreact/stamp.h"
#include "readers.h"

typedef struct {
    Feed feed;
    Layout layout;
    size_t host_at, interval_at, time_at;
    size_t columns; /* up to the end of the first CPU's */
    bool is_horizontal;
    char delimiter;
    VEC(Text) cells;
    StampCache stamps;
} Sadf;

static bool bind_columns(Sadf *sadf, const TableIn *table)
{
    sadf->host_at = (size_t)table_column_any(table, "# hostname,hostname");
    sadf->interval_at = (size_t)table_column(table, "interval");
    sadf->time_at = (size_t)table_column(table, "timestamp");
    for (; sadf->columns < table->columns && !sadf->is_horizontal; sadf->columns++) {
        Text name = table_name(table, sadf->columns);
        sadf->is_horizontal = text_eat_end(&name, "[...]");
        layout_bind(&sadf->layout, SYSSTAT_FIELDS, name, sadf->columns);
    }
    return layout_has(&sadf->layout, FIELD_CPU) && layout_has(&sadf->layout, FIELD_IDLE);
}

static Text cell_at(const Sadf *sadf, size_t column)
{
    return column < sadf->cells.count ? text_trim(sadf->cells.items[column]) : TEXT("");
}

/* In a horizontal row: a higher CPU number, then a percentage. */
static bool has_cpu_at(const Sadf *sadf, size_t shift, int32_t previous_cpu)
{
    size_t column = sadf->layout.column[FIELD_CPU] + shift;
    uint64_t cpu;
    return parse_u64(cell_at(sadf, column), &cpu) && cpu <= CPU_MAX &&
           (int32_t)cpu > previous_cpu && decimals_of(cell_at(sadf, column + 1));
}

static bool read_cpus(Sadf *sadf, Track *track, const Stamp *stamp)
{
    size_t count = sadf->cells.count, shift = 0;
    bool is_whole = (sadf->is_horizontal || count == sadf->columns) &&
                    !ends_in_cut_number(sadf->feed.in, sadf->cells.items, count);
    CpuRow row;
    do {
        if (!is_whole || shift + sadf->columns > count) {
            input_error(sadf->feed.in, DAMAGED_ROW);
            return false;
        }
        if (!read_sysstat_row(&sadf->layout, sysstat_fields_wanted(sadf->feed.capture),
                              sadf->cells.items + shift, &row, sadf->feed.in))
            return false;
        track_add(track, stamp, &row);
        shift += sadf->columns - sadf->layout.column[FIELD_CPU];
    } while (sadf->is_horizontal && has_cpu_at(sadf, shift, row.of[FIELD_CPU]));
    return true;
}

/* False if the cells are not a row. */
static bool take_row(Sadf *sadf)
{
    Text interval = cell_at(sadf, sadf->interval_at);
    if (!interval.n || !(is_digit(interval.p[0]) || text_is(interval, "-1")))
        return false;
    Track *track = feed_host(&sadf->feed, cell_at(sadf, sadf->host_at));
    if (!is_digit(interval.p[0])) { /* a restart or a comment */
        track_end_sample(track);
        return true;
    }
    Stamp stamp = stamp_cached(&sadf->stamps, cell_at(sadf, sadf->time_at));
    stamp_set_length(&stamp, interval);
    if (!read_cpus(sadf, track, &stamp))
        track_add_damaged(track, &stamp);
    if (sadf->is_horizontal && !sadf->feed.in->unterminated)
        track_end_sample(track);
    return true;
}

static void read_vertical(TableIn *table, void *state)
{
    Sadf *sadf = state;
    feed_from(&sadf->feed, table->in);
    while (table_row(table)) {
        vec_reserve(&sadf->cells, table->cells);
        sadf->cells.count = table->cells;
        for (size_t column = 0; column < table->cells; column++) {
            Text cell = table_raw(table, (int)column);
            sadf->cells.items[column] =
                text_starts(cell, "\"") ? table_text(table, (int)column) : cell;
        }
        take_row(sadf);
    }
}

/* These rows are far longer than their header, so they are no table. */
static void read_horizontal(Input *in, void *state)
{
    Sadf *sadf = state;
    feed_from(&sadf->feed, in);
    Text line;
    while (input_line(sadf->feed.in, &line)) {
        sadf->cells.count = split_on(line, sadf->delimiter, NULL, 0);
        vec_reserve(&sadf->cells, sadf->cells.count);
        split_on(line, sadf->delimiter, sadf->cells.items, sadf->cells.count);
        if (!take_row(sadf) && input_hands_back(sadf->feed.in, line))
            return;
    }
}

static void *fork_sadf(void *whole)
{
    Sadf *part = feed_fork(whole);
    memset(&part->cells, 0, sizeof part->cells);
    return part;
}

static void free_sadf(void *part)
{
    vec_free(&((Sadf *)part)->cells);
    feed_free(part);
}

static void read_sadf_d(Input *in, void *context)
{
    static const Parting parting = {fork_sadf, feed_merge, free_sadf};
    Sadf sadf = {{sizeof sadf, in, context}};
    TableIn table;
    table_open(&table, in);
    table.ragged = true;
    sadf.delimiter = table.delimiter;
    bool has_cpus = bind_columns(&sadf, &table);
    if (has_cpus && sadf.is_horizontal)
        read_in_parts(in, read_horizontal, NULL, &parting, &sadf);
    else if (has_cpus)
        feed_table(&sadf.feed, &table, sadf.time_at, read_vertical, &parting);
    table_close(&table);
    vec_free(&sadf.cells);
}

static bool claims(Text line, const Input *in, void *context)
{
    return table_has(line, "timestamp") && table_has(line, "interval") &&
           (table_has(line, "# hostname") || table_has(line, "hostname"));
}

const Dialect sadf_d_dialect = {
    .name = "sadf-d",
    .what = "sadf -d -- -P ALL",
    .form = DIALECT_LINES,
    .claims = claims,
    .read = read_sadf_d,
};
