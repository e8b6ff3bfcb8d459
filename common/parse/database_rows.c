/* Rows come through an aggregate function, which spares a return from SQLite for each. */
#include "common/parse/database_rows.h"

#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>

#include "common/base/number.h"
#include "common/base/threads.h"
#include "common/read/workers.h"

/* A part has as many rows as text of its size would. */
enum { BYTES_A_ROW = 128 };

typedef struct {
    TakeRow take;
    void *context;
    uint64_t rows_to_skip, rows;

    /* For a range, whose last column is the row id: the next range's first, which is not taken. */
    bool has_next, has_met_next;
    int64_t next_id;
} Taker;

static void take_row(sqlite3_context *call, int count, sqlite3_value **values)
{
    Taker *taker = sqlite3_user_data(call);
    taker->has_met_next =
        taker->has_next && sqlite3_value_int64(values[count - 1]) == taker->next_id;
    if (!taker->has_met_next && ++taker->rows > taker->rows_to_skip)
        taker->take(&(DatabaseRow){values}, taker->context);
}

static void end_rows(sqlite3_context *call)
{
    sqlite3_result_null(call);
}

static bool take_each(Database *db, const char *columns, const char *from, Taker *taker)
{
    if (db->failed)
        return false;
    if (sqlite3_create_function(db->handle, ROW_FUNCTION, -1, SQLITE_UTF8, taker, NULL, take_row,
                                end_rows) != SQLITE_OK)
        out_of_memory();
    char *sql = easprintf("SELECT " ROW_FUNCTION "(%s) FROM %s", columns, from);
    database_run(db, sql);
    free(sql);
    return !db->failed;
}

bool database_each(Database *db, const char *columns, const char *from, TakeRow take, void *context)
{
    return take_each(db, columns, from, &(Taker){take, context});
}

typedef struct {
    Database db;
    int64_t first_id;
    Taker taker;
} Range;

typedef struct {
    Database *db, model;
    const char *columns, *from;
    TakeRow take;
    Range *ranges; /* by slot */
    sqlite3_stmt *seek;
    int64_t next_id;
    bool has_next, is_finished;
    uint64_t rows_per_part, rows;
    _Atomic int64_t ids_per_part;
} Scan;

/* A view, or a table without row ids, has none. */
static bool seek(Scan *scan, int64_t least_id)
{
    database_allow_time(scan->db);
    sqlite3_bind_int64(scan->seek, 1, least_id);
    scan->has_next = sqlite3_step(scan->seek) == SQLITE_ROW &&
                     sqlite3_column_type(scan->seek, 0) == SQLITE_INTEGER;
    scan->next_id = sqlite3_column_int64(scan->seek, 0);
    sqlite3_reset(scan->seek);
    return scan->has_next &= scan->next_id >= least_id;
}

static bool seek_past_part(Scan *scan)
{
    int64_t least_id;
    return scan->has_next = !__builtin_add_overflow(scan->next_id, scan->ids_per_part, &least_id) &&
                            seek(scan, least_id);
}

static void take_range(void *context, Part *part)
{
    Scan *scan = context;
    Range *range = &scan->ranges[part->slot];
    if ((part->is_void = !scan->has_next))
        return;
    range->first_id = scan->next_id;
    range->taker = (Taker){scan->take, part->state, .has_next = seek_past_part(scan)};
    range->taker.next_id = range->taker.has_next ? scan->next_id : INT64_MAX;
}

/* A range must run on into the next, as it may not in a damaged file. */
static void read_range(void *context, Part *part)
{
    const Scan *scan = context;
    Range *range = &scan->ranges[part->slot];
    if (part->is_void)
        return;
    if (!range->db.name) {
        range->db = scan->model;
        /* Each page is read once. */
        if (database_connect(&range->db))
            database_run(&range->db, "PRAGMA cache_size = 64");
    }
    char *columns = easprintf("%s, _rowid_", scan->columns);
    char *from = easprintf("%s WHERE _rowid_ BETWEEN %" PRId64 " AND %" PRId64, scan->from,
                           range->first_id, range->taker.next_id);
    part->is_void = !take_each(&range->db, columns, from, &range->taker) ||
                    range->taker.has_next != range->taker.has_met_next;
    free(columns);
    free(from);
}

/* Ranges widen where row ids have gaps. */
static bool count_range(void *context, const Part *part)
{
    Scan *scan = context;
    const Taker *taker = &scan->ranges[part->slot].taker;
    scan->rows += taker->rows;
    scan->is_finished = !taker->has_next;
    if (taker->rows > 2 * scan->rows_per_part)
        scan->ids_per_part = (int64_t)scan->rows_per_part;
    else if (taker->rows < scan->rows_per_part / 4 && scan->ids_per_part < INT64_MAX / 2)
        scan->ids_per_part = scan->ids_per_part + scan->ids_per_part / 4 + 1;
    say_progress(scan->db->name, 0, 0);
    return reading_goes_on();
}

static void scan_ranges(Scan *scan, const Parting *parting, void *whole)
{
    const Work work = {parting, whole, scan, take_range, read_range, count_range};
    char *sql = easprintf("SELECT _rowid_ FROM %s WHERE _rowid_ >= ? LIMIT 1", scan->from);
    sqlite3_prepare_v2(scan->db->handle, sql, -1, &scan->seek, NULL);
    free(sql);
    scan->rows_per_part = part_bytes() / BYTES_A_ROW + 1;
    scan->ids_per_part = (int64_t)scan->rows_per_part;
    if (scan->seek && seek(scan, INT64_MIN) && seek_past_part(scan) && seek(scan, INT64_MIN)) {
        scan->ranges = ecalloc(worker_slots(), sizeof *scan->ranges);
        workers_run(&work, 0, UINT64_MAX);
        for (size_t i = 0; i < worker_slots(); i++)
            sqlite3_close(scan->ranges[i].db.handle);
        free(scan->ranges);
    }
    sqlite3_finalize(scan->seek);
}

bool database_in_parts(Database *db, const char *columns, const char *table, TakeRow take,
                       const Parting *parting, void *whole)
{
    char *from = easprintf("[%s] NOT INDEXED", table);
    Scan scan = {db, *db, columns, from, take};
    if (parting && (uint64_t)db->size > 2 * part_bytes() && threads_allowed() > 1 &&
        sqlite3_threadsafe() && !db->failed && !database_has(db, table, "_rowid_"))
        scan_ranges(&scan, parting, whole);
    /* After damage, one pass from the start finds the rest, or reports the cause. */
    if (!scan.is_finished)
        take_each(db, columns, from, &(Taker){take, whole, scan.rows});
    free(from);
    return !db->failed;
}

Text database_text(const DatabaseRow *row, size_t column)
{
    const char *text = (const char *)sqlite3_value_text(row->values[column]);
    return text ? (Text){text, (size_t)sqlite3_value_bytes(row->values[column])} : TEXT("");
}

bool database_any_i64(const DatabaseRow *row, size_t column, int64_t *number)
{
    if (database_type(row, column) != SQLITE_FLOAT)
        return parse_i64(text_trim(database_text(row, column)), number);
    double real = sqlite3_value_double(row->values[column]);
    if (!(fabs(real) < 0x1p63) || real != floor(real))
        return false;
    *number = (int64_t)real;
    return true;
}
