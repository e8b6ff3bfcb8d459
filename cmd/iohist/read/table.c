/*
 * Any table with a size column, such as rocp-corr's `ops` and our own `events`, `sizes` and `bins`:
 *
 *     op      bytes   start_ns  dur_ns        layer  op    bytes  count  timed_bytes  total_ns
 *     HtoD    4096    1000      1600          posix  read  4096   250    1024000      910000
 *     kernel          3000      52000         posix  read  512    3      1536         2100
 */
#include "common/base/units.h"
#include <math.h>

#include "fields.h"
#include "readers.h"
#include "size_column.h"
#include "time_columns.h"

typedef struct {
    Reader reader;
    TableIn *table;
    struct {
        int size, layer, op, offset, file, pid, rank, host, source, error, counted_elsewhere;
        int count, timed_bytes, total_ns, errors, unknown, lo, hi, total_bytes;
        int by[BY_MAX];
    } at;
    bool may_have_totals;
    UnitColumn size, start, duration;
    Map names;               /* the layer and op cells of each kind */
    VEC(const Kind *) kinds; /* NULL for what is not I/O */
    Buffer key, clock_source;
    uint32_t origin; /* of that source's own clock */
    Text cells[BY_MAX];
    Event event;
    uint64_t sized_rows, unsized_rows;
} SizeTable;

/* Another program's `count` or `offset` may be what the user chose as the size. */
static int find_column(const SizeTable *t, const char *names, unsigned needed_for)
{
    int column = table_column_any(t->table, names);
    return column != t->at.size && (t->reader.trace->wanted & needed_for) ? column : NO_COLUMN;
}

static UnitColumn find_time(const SizeTable *t, const char *stems, unsigned needed_for)
{
    UnitColumn times = time_column(t->table, t->reader.trace->wanted & needed_for ? stems : "");
    return times.column == t->at.size ? time_column(t->table, "") : times;
}

/* False after an error that leaves no size known. */
static bool find_columns(SizeTable *t)
{
    const Settings *settings = t->reader.trace->settings;
    bool has_sizes = find_size_column(t->table, settings, &t->size);
    t->at.size = t->size.column;
    t->at.layer = find_column(t, "layer", HAS_ALL);
    t->at.op = find_column(t, "op,operation", HAS_ALL);
    t->start = find_time(t, "start", HAS_START);
    t->duration = find_time(t, "transfer,dur,duration,latency", HAS_DURATION);
    if (!t->start.owns_unit_column)
        t->start.unit_column = NO_COLUMN;
    t->at.counted_elsewhere = find_column(t, "counted_elsewhere", HAS_ALL);
    t->at.offset = find_column(t, "offset", HAS_OFFSET);
    t->at.file = find_column(t, "file,filename,path", HAS_FILE);
    t->at.pid = find_column(t, "pid", HAS_PID | HAS_START);
    t->at.rank = find_column(t, "rank", HAS_RANK);
    t->at.host = find_column(t, "host,hostname", HAS_HOST | HAS_START);
    t->at.source = find_column(t, "source", HAS_SOURCE | HAS_START);
    t->at.error = find_column(t, "error", HAS_ALL);
    t->at.count = find_column(t, "count", HAS_ALL);
    t->at.timed_bytes = find_column(t, "timed_bytes", HAS_ALL);
    t->at.total_ns = find_column(t, "total_ns", HAS_ALL);
    t->at.errors = find_column(t, "errors", HAS_ALL);
    t->at.unknown = find_column(t, "unknown", HAS_ALL);
    t->at.lo = t->at.size == NO_COLUMN ? find_column(t, "lo_bytes", HAS_ALL) : NO_COLUMN;
    t->at.hi = find_column(t, "hi_bytes", HAS_ALL);
    t->at.total_bytes = find_column(t, "total_bytes", HAS_ALL);
    for (size_t i = 0; i < settings->by.count; i++) {
        t->at.by[i] = table_column(t->table, settings->by.items[i].name);
        t->reader.trace->found_by_columns |= (uint32_t)(t->at.by[i] != NO_COLUMN) << i;
    }
    return has_sizes;
}

static const Kind *kind_of(SizeTable *t)
{
    Text key = table_raw(t->table, t->at.op);
    if (t->at.layer != NO_COLUMN) {
        t->key.count = 0;
        buffer_add_text(&t->key, key);
        buffer_add_text(&t->key, TEXT("\n"));
        buffer_add_text(&t->key, table_raw(t->table, t->at.layer));
        key = buffer_text(&t->key);
    }
    uint32_t id = map_intern(&t->names, key);
    if (id == t->kinds.count) {
        Text op = text_trim(table_text(t->table, t->at.op));
        Text layer = text_trim(table_text(t->table, t->at.layer));
        bool is_io = !text_is_nocase(op, "kernel") && !text_is_nocase(op, "barrier");
        *vec_push(&t->kinds) = is_io ? trace_kind(t->reader.trace, layer, op) : NULL;
    }
    return t->kinds.items[id];
}

/* A profiler's clocks can put an end before its start, and that is no duration. */
static inline bool take_duration(TableIn *table, const UnitColumn *column, uint64_t *dur_ns)
{
    return has_time_unit(table, column) && !text_starts(table_raw(table, column->column), "-") &&
           table_rounded(table, column, dur_ns);
}

static bool take_start(TableIn *table, const UnitColumn *column, int64_t *start_ns)
{
    double ns;
    if (!has_time_unit(table, column))
        return false;
    if (column->is_plain && column->symbol.n && !split_find(table_raw(table, column->column), '.'))
        return table_i64(table, column->column, start_ns);
    if (!table_converted(table, column, &ns) || !(ns > -9e18 && ns < 9e18))
        return false;
    *start_ns = (int64_t)(ns < 0 ? ns - 0.5 : ns + 0.5);
    return true;
}

/* Other programs' pids and ranks need not be numbers, and then only --by uses them. */
static bool take_id(TableIn *table, int column, uint64_t *id)
{
    return column != NO_COLUMN && parse_u64(text_trim(table_text(table, column)), id);
}

/* In our events table: the calls of fio, blkparse, NVIDIA's profilers and Darshan. */
static bool has_own_clock(const SizeTable *t)
{
    const int64_t years_ns = 100000000000000000;
    const Event *event = &t->event;
    Text layer = event->kind->layer;
    return event->source.n && (event->known & HAS_START) && event->start_ns < years_ns &&
           (text_starts(layer, "fio") || text_starts(layer, LAYER_BLOCK ":") ||
            text_starts(layer, "cuda") || text_is(layer, "mpiio") ||
            (text_is(layer, "posix") && event->host.n && !(event->known & HAS_PID)));
}

static void take_clock(SizeTable *t)
{
    Event *event = &t->event;
    bool is_own = has_own_clock(t);
    if (is_own && !text_equal(event->source, buffer_text(&t->clock_source))) {
        t->clock_source.count = 0;
        buffer_add_text(&t->clock_source, event->source);
        t->origin = kinds_number(t->reader.trace->kinds, event->source);
    }
    event->clock.origin = is_own ? t->origin : 0;
}

static void take_details(SizeTable *t)
{
    TableIn *table = t->table;
    Event *event = &t->event;
    event->file = table_text(table, t->at.file);
    event->host = table_text(table, t->at.host);
    event->source = table_text(table, t->at.source);
    event->known |= known_if(take_start(table, &t->start, &event->start_ns), HAS_START) |
                    known_if(table_u64(table, t->at.offset, &event->offset), HAS_OFFSET) |
                    known_if(take_id(table, t->at.pid, &event->pid), HAS_PID) |
                    known_if(take_id(table, t->at.rank, &event->rank), HAS_RANK);
    if (t->at.layer != NO_COLUMN)
        take_clock(t);
}

static void add_event(SizeTable *t, const Batch *batch)
{
    t->event.batch = batch;
    if (!t->table->bad_row && (!batch || batch->count))
        trace_add(t->reader.trace, t->table->in, &t->event);
    t->event.batch = NULL;
}

/* A bin's upper edge is not in it, and the last bin has none. */
static void take_bin(SizeTable *t, Batch *batch)
{
    TableIn *table = t->table;
    uint64_t hi_bytes = 0;
    if (!table_u64(table, t->at.lo, &t->event.bytes))
        return;
    if (table_u64(table, t->at.hi, &hi_bytes) && hi_bytes <= t->event.bytes) {
        input_error(table->in, "this bin ends before it starts, and is left out");
        table->bad_row = true;
    }
    batch->max_bytes = hi_bytes - 1;
    bool has_total = table_u64(table, t->at.total_bytes, &batch->total_bytes);
    t->event.form = has_total ? SIZE_BINNED : SIZE_UNSUMMED;
}

/* A row that stands for `count` calls, and perhaps for others that failed or had no size. */
static void add_counted_row(SizeTable *t)
{
    TableIn *table = t->table;
    Event *event = &t->event;
    Batch batch = {0}, errors = {0}, unknown = {0};
    if (!table_u64(table, t->at.count, &batch.count) && !table->bad_row) {
        input_error(table->in, "this row has no count, and is left out");
        return;
    }
    if (batch.count == 1 && t->at.total_ns == NO_COLUMN && t->at.lo == NO_COLUMN) {
        add_event(t, NULL);
        return;
    }
    event->known &= ~(unsigned)(HAS_DURATION | HAS_START | HAS_OFFSET);
    bool has_timed_bytes = t->at.timed_bytes == NO_COLUMN
                               ? event->form == SIZE_EXACT &&
                                     multiply_u64(event->bytes, batch.count, &batch.timed_bytes)
                               : table_u64(table, t->at.timed_bytes, &batch.timed_bytes);
    event->known |=
        known_if(has_timed_bytes && table_u64(table, t->at.total_ns, &event->dur_ns), HAS_DURATION);
    if (t->at.lo != NO_COLUMN)
        take_bin(t, &batch);
    if (event->form == SIZE_UNKNOWN) {
        table_u64(table, t->at.errors, &errors.count);
        table_u64(table, t->at.unknown, &unknown.count);
    }
    add_event(t, &batch);
    event->form = SIZE_FAILED;
    add_event(t, &errors);
    event->form = SIZE_UNKNOWN;
    add_event(t, &unknown);
}

static void take_row(SizeTable *t)
{
    TableIn *table = t->table;
    Event *event = &t->event;
    event->kind = kind_of(t);
    if (!event->kind || text_is(table_raw(table, t->at.counted_elsewhere), "1"))
        return;
    event->form = SIZE_EXACT;
    Text size = table_raw(table, t->at.size);
    /* A mean need not be whole. */
    if (t->may_have_totals && table->totals.has_summary && split_find(size, '.') &&
        table_is_total(table, NAN))
        return;
    bool is_label = t->may_have_totals && size.n && is_letter(size.p[0]) && table_names_total(size);
    bool has_size = !is_label && table_rounded(table, &t->size, &event->bytes);
    if (t->may_have_totals && table_is_total(table, has_size ? (double)event->bytes : NAN))
        return;
    t->sized_rows += has_size;
    if (event->kind->purpose != FOR_TRANSFER && (!has_size || event->bytes == 0)) {
        event->form = SIZE_NONE;
    } else if (!has_size) {
        event->error = table_text(table, t->at.error);
        event->form = event->error.n ? SIZE_FAILED : SIZE_UNKNOWN;
        t->unsized_rows += event->form == SIZE_UNKNOWN && !table->bad_row;
    }
    event->known = known_if(take_duration(table, &t->duration, &event->dur_ns), HAS_DURATION);
    if (t->reader.trace->wanted & HAS_ALL & ~HAS_DURATION)
        take_details(t);
    for (size_t i = 0; i < t->reader.trace->settings->by.count; i++)
        t->cells[i] = table_text(table, t->at.by[i]);
    if (t->at.count == NO_COLUMN)
        add_event(t, NULL);
    else
        add_counted_row(t);
}

static void read_rows(TableIn *table, void *state)
{
    SizeTable *t = state;
    t->table = table;
    t->event.cells = t->cells;
    while (table_row(table))
        take_row(t);
}

static void detach(void *state)
{
    SizeTable *part = state;
    part->names = (Map){0};
    memset(&part->kinds, 0, sizeof part->kinds);
    part->key = part->clock_source = (Buffer){0};
    part->sized_rows = part->unsized_rows = 0;
}

static void take_over(void *whole_state, void *part_state)
{
    SizeTable *whole = whole_state, *part = part_state;
    whole->sized_rows += part->sized_rows;
    whole->unsized_rows += part->unsized_rows;
}

static void release(void *state)
{
    SizeTable *t = state;
    map_free(&t->names);
    vec_free(&t->kinds);
    vec_free(&t->key);
    vec_free(&t->clock_source);
}

/* Our own tables have no total rows, and any of their names may be "total". */
static bool is_ours(const TableIn *table)
{
    return table_column_any(table, "counted_elsewhere,call_dur_ns,timed_bytes") != NO_COLUMN ||
           (table_column(table, "layer") != NO_COLUMN && table_column(table, "op") != NO_COLUMN);
}

static void read_table(Input *in, void *context)
{
    static const Splitting splitting = {sizeof(SizeTable), detach, NULL, take_over, release};
    TableIn table;
    SizeTable t = {{context, &splitting}, &table};
    table_open_with_units(&table, in);
    Place header = input_place(in);
    t.may_have_totals = !is_ours(&table);
    table.totals.data_words =
        "read,write,r,w,pread,pwrite,send,recv,get,put,copy,HtoD,DtoH,DtoD,H2D,D2H,D2D";
    if (find_columns(&t))
        table_in_parts(&table, read_rows, NULL, &reader_parting, &t);
    else
        while (table_row(&table))
            continue;
    if (t.unsized_rows && !t.sized_rows && t.at.lo == NO_COLUMN && t.at.errors == NO_COLUMN)
        say_error_at(header, "no row has a size: -c names another column. For ROCm, keep rocprof's "
                             ".db beside its CSV, or use rocprofv3 --output-format json");
    table_close(&table);
    release(&t);
}

/* "Size = 64x 64x 64" is a setting, though its words may stand above one another. */
static bool is_assignment(Text name, const void *unused)
{
    return text_starts(name, "=") || text_ends(name, "=");
}

static bool claims_table(Text start, const Input *in, void *context)
{
    const Settings *settings = ((const Trace *)context)->settings;
    if (settings->column_number)
        return is_numbered_header(start, in, settings);
    /* A kernel's block is of threads. */
    return has_size_column(start, settings) && !table_has_such(start, is_assignment, NULL) &&
           (settings->column || !table_has_all(start, "Block Size,Grid Size,Kernel Name"));
}

const Dialect table_dialect = {
    .name = "table",
    .what = "a table with a size column, such as rocp-corr's or iohist's own",
    .form = DIALECT_TABLE,
    .claims = claims_table,
    .read = read_table,
};
