/*
 * A database that Nsight Systems exported, or the .nsys-rep that it comes from.
 *
 *     CUPTI_ACTIVITY_KIND_RUNTIME  start=1000 end=1400 globalTid=... correlationId=9 nameId=3
 *     CUPTI_ACTIVITY_KIND_KERNEL   start=2000 end=2600 globalPid=... correlationId=9
 * demangledName=4 NVTX_EVENTS                  start=900 end=2700 globalTid=... eventType=59
 * text='solve' StringIds                    id=3 value='cudaLaunchKernel_v7000'
 */
#include "common/formats/nsys.h"

#include <inttypes.h>
#include <stdio.h>

#include "cmd/rocp-corr/run_parts.h"
#include "cuda_names.h"
#include "labels.h"
#include "readers.h"

/* Every table's columns start with the first three, and every op's with all. */
enum { START, END, GLOBAL_ID, CORRELATION, DEVICE, STREAM, OWN };
#define OP_COLUMNS "start end globalPid correlationId deviceId streamId "

typedef struct {
    Text text;
    Role role; /* as the name of a call */
} String;

typedef struct {
    IntMap ids;
    VEC(String) all;
    Arena arena;
} Strings;

typedef struct {
    Run run;
    const Strings *strings;
    int64_t origin_ns, earliest_ns; /* neither is above 0 */
    int64_t last_global_pid;
    uint32_t last_process;
} Reader;

static void take_string(const DatabaseRow *row, void *state)
{
    Strings *strings = state;
    uint32_t slot = intmap_intern(&strings->ids, (uint64_t)database_i64_or_0(row, 0));
    Text text = arena_copy(&strings->arena, database_text(row, 1));
    *vec_at(&strings->all, slot) =
        (String){text, text_starts(text, "cu") ? cuda_role(text) : ROLE_OTHER};
}

static String string_in(const Reader *reader, const DatabaseRow *row, size_t column)
{
    if (database_type(row, column) != SQLITE_INTEGER)
        return (String){database_text(row, column)};
    uint32_t slot = intmap_find(&reader->strings->ids, (uint64_t)database_i64_or_0(row, column));
    return slot == MAP_NONE ? (String){0} : reader->strings->all.items[slot];
}

static uint64_t time_in(Reader *reader, const DatabaseRow *row, size_t column)
{
    int64_t time_ns;
    if (!database_i64(row, column, &time_ns))
        return UNKNOWN;
    reader->earliest_ns = time_ns < reader->earliest_ns ? time_ns : reader->earliest_ns;
    return (uint64_t)time_ns - (uint64_t)reader->origin_ns;
}

static uint32_t process_in(Reader *reader, int64_t global_id)
{
    int64_t global_pid = global_id - (int64_t)nsys_tid(global_id);
    if (global_pid != reader->last_global_pid) {
        reader->last_global_pid = global_pid;
        reader->last_process =
            process_of_key(&reader->run, (Text){(const char *)&global_pid, sizeof global_pid});
        process_set_pid(&reader->run, reader->last_process, nsys_pid(global_id));
    }
    return reader->last_process;
}

static Event event_in(Reader *reader, const DatabaseRow *row, Text name)
{
    Event event = blank_event();
    event.traits.process = process_in(reader, database_i64_or_0(row, GLOBAL_ID));
    event.traits.name = name_of(&reader->run, name);
    event.start_ns = time_in(reader, row, START);
    event.end_ns = time_in(reader, row, END);
    event.id = database_number(row, CORRELATION);
    event.id = event.id ? event.id : UNKNOWN; /* as for migrations, which no call starts */
    return event;
}

static Event op_in(Reader *reader, const DatabaseRow *row, OpKind kind, Text name)
{
    Event op = event_in(reader, row, name);
    op.traits.kind = kind;
    op.traits.device = database_number(row, DEVICE);
    op.traits.queue = database_number(row, STREAM);
    return op;
}

/* "cudaMemcpy_v3020" is the runtime's cudaMemcpy; "cuMemAlloc_v2" is the driver's own name. */
static Text without_version(Text call)
{
    Text stem = {call.p, call.n - trailing_digits(call)};
    return call.n - stem.n >= 4 && text_eat_end(&stem, "_v") ? stem : call;
}

static void take_call(const DatabaseRow *row, void *state)
{
    enum { NAME = CORRELATION + 1, EVENT_CLASS, BACKTRACE_OF_A_CALL = 67 };
    Reader *reader = state;
    if (database_i64_or_0(row, EVENT_CLASS) == BACKTRACE_OF_A_CALL)
        return;
    String name = string_in(reader, row, NAME);
    Event call = event_in(reader, row, without_version(name.text));
    call.traits.tid = nsys_tid(database_i64_or_0(row, GLOBAL_ID));
    call.traits.role = name.role;
    run_add_call(&reader->run, &call, 0);
}

static void take_kernel(const DatabaseRow *row, void *state)
{
    enum { NAME = OWN, GRID, BLOCK = GRID + 3 };
    Reader *reader = state;
    Event op = op_in(reader, row, OP_KERNEL, string_in(reader, row, NAME).text);
    if (reader->run.needs->shapes) {
        Shape shape;
        for (size_t i = 0; i < 3; i++) {
            shape.grid[i] = (uint32_t)database_i64_or_0(row, GRID + i);
            shape.block[i] = (uint32_t)database_i64_or_0(row, BLOCK + i);
        }
        op.traits.shape = run_shape(&reader->run, &shape);
    }
    run_add_op(&reader->run, &op);
}

static void take_graph(const DatabaseRow *row, void *state)
{
    Reader *reader = state;
    char name[32];
    snprintf(name, sizeof name, "Graph %" PRId64, database_i64_or_0(row, OWN));
    Event op = op_in(reader, row, OP_GRAPH, text_of(name));
    run_add_op(&reader->run, &op);
}

static void take_copy(const DatabaseRow *row, void *state)
{
    enum { BYTES = OWN, KIND, FROM_MEMORY, TO_MEMORY, FROM_DEVICE, TO_DEVICE };
    Reader *reader = state;
    CudaCopy copy = cuda_copy_numbered(database_i64_or_0(row, KIND));
    bool is_unified = copy >= CUDA_UNIFIED_HTOD;
    bool is_pageable = !is_unified && (database_number(row, FROM_MEMORY) == CUDA_PAGEABLE_MEMORY ||
                                       database_number(row, TO_MEMORY) == CUDA_PAGEABLE_MEMORY);
    char name[32];
    char *end =
        stpcpy(stpcpy(stpcpy(name, "Memcpy "), cuda_copy_word(copy)), is_unified    ? " (Unified)"
                                                                      : is_pageable ? " (Pageable)"
                                                                                    : "");
    Event op = op_in(reader, row, kind_of_copy(copy), text_span(name, end));
    op.traits.is_pageable = is_pageable;
    op.transfer.bytes = database_number(row, BYTES);
    if (op.traits.kind == OP_DTOD || op.traits.kind == OP_PTOP) {
        op.traits.src_agent = database_number(row, FROM_DEVICE);
        op.traits.dst_agent = database_number(row, TO_DEVICE);
    }
    run_add_op(&reader->run, &op);
}

static void take_fill(const DatabaseRow *row, void *state)
{
    Reader *reader = state;
    Event op = op_in(reader, row, OP_FILL, TEXT("Memset"));
    op.transfer.bytes = database_number(row, OWN);
    run_add_op(&reader->run, &op);
}

static void take_range(const DatabaseRow *row, void *state)
{
    enum { TYPE = GLOBAL_ID + 1, NAME };
    Reader *reader = state;
    int64_t type = database_i64_or_0(row, TYPE), global_tid = database_i64_or_0(row, GLOBAL_ID);
    bool is_pushed = type == NVTX_PUSHED_RANGE || type == NVTXT_PUSHED_RANGE;
    if (!is_pushed && type != NVTX_STARTED_RANGE && type != NVTXT_STARTED_RANGE)
        return;
    LaneKey key = {process_in(reader, global_tid), RANGE_USER,
                   is_pushed ? REACH_THREAD : REACH_PROCESS, nsys_tid(global_tid)};
    uint64_t start_ns = time_in(reader, row, START);
    run_add_range(&reader->run, key, string_in(reader, row, NAME).text, start_ns,
                  time_in(reader, row, END));
}

static void take_rank(const DatabaseRow *row, void *state)
{
    Reader *reader = state;
    uint32_t process = process_in(reader, database_i64_or_0(row, 0));
    reader->run.processes.items[process].rank = database_number(row, 1);
}

static void *fork_reader(void *state)
{
    Reader *whole = state;
    Reader *part = ecalloc(1, sizeof *part);
    *part = (Reader){.strings = whole->strings, .origin_ns = whole->origin_ns};
    run_fork(&part->run, &whole->run);
    return part;
}

static bool merge_reader(void *state, void *other)
{
    Reader *whole = state, *part = other;
    run_merge(&whole->run, &part->run);
    whole->earliest_ns =
        part->earliest_ns < whole->earliest_ns ? part->earliest_ns : whole->earliest_ns;
    return true;
}

static void read_table(Database *db, Reader *reader, const char *table, const char *names,
                       TakeRow take)
{
    char *columns = nsys_columns(db, table, names);
    if (columns)
        database_in_parts(db, columns, table, take,
                          &(Parting){fork_reader, merge_reader, run_parting.free}, reader);
    free(columns);
}

static void read_tables(Database *db, Reader *reader)
{
    const Needs *needs = reader->run.needs;
    read_table(db, reader, NSYS_CALLS, "start end globalTid correlationId nameId eventClass",
               take_call);
    read_table(db, reader, NSYS_KERNELS,
               needs->shapes ? OP_COLUMNS
                   "demangledName|shortName gridX gridY gridZ blockX blockY blockZ"
                             : OP_COLUMNS "demangledName|shortName",
               take_kernel);
    read_table(db, reader, NSYS_GRAPHS, OP_COLUMNS "graphId", take_graph);
    read_table(db, reader, NSYS_COPIES,
               OP_COLUMNS "bytes copyKind srcKind dstKind srcDeviceId dstDeviceId", take_copy);
    read_table(db, reader, NSYS_FILLS, OP_COLUMNS "bytes", take_fill);
    if (needs->ranges || needs->operators)
        read_table(db, reader, NSYS_NVTX, "start end globalTid eventType textId|text", take_range);
    read_table(db, reader, "MPI_RANKS", "globalTid rank", take_rank);
}

/* Each kind of op has a table of its own. */
static void sort_ops(Records *ops)
{
    Keyed *order = ecalloc(ops->count + 1, sizeof *order);
    for (size_t i = 0; i < ops->count; i++)
        order[i] = (Keyed){ops->items[i].start_ns, i};
    sort_keyed(order, ops->count);
    Records sorted = {0};
    vec_reserve(&sorted, ops->count);
    for (size_t i = 0; i < ops->count; i++)
        *vec_push(&sorted) = ops->items[order[i].value];
    free(order);
    vec_free(ops);
    *ops = sorted;
}

bool read_nsys(Database *db, Trace *trace, const Input *in)
{
    if (!nsys_is_export(db))
        return false;
    Strings strings = {0};
    nsys_each_row(db, NSYS_STRINGS, "id value", take_string, &strings);
    Reader reader = {.strings = &strings};
    trace_start_run(trace, &reader.run, in);
    read_tables(db, &reader);
    if (reader.earliest_ns < 0 && !db->failed) {
        say_note_at((Place){in->name, 0},
                    "times count from %" PRId64 " ns, as events began before the capture",
                    reader.earliest_ns);
        run_free(&reader.run);
        reader = (Reader){.strings = &strings, .origin_ns = reader.earliest_ns};
        trace_start_run(trace, &reader.run, in);
        read_tables(db, &reader);
    }
    intmap_free(&strings.ids);
    vec_free(&strings.all);
    arena_free(&strings.arena);
    sort_ops(&reader.run.ops);
    trace_join_run(trace, &reader.run);
    trace_end_run(trace, &reader.run);
    run_free(&reader.run);
    return true;
}

/* Unless the user names this dialect, a database is told from ROCm's only once it is open. */
static bool claims_nsys(Text start, const Input *in, void *context)
{
    return nsys_claims_report(start, in, context) || database_claims(start, in, context);
}

static void read_report_or_export(Input *in, void *context)
{
    Database db;
    ((Trace *)context)->has_records = true;
    bool is_report = nsys_claims_report(input_unread_text(in), in, context);
    if (!(is_report ? nsys_open_report(&db, in) : database_open(&db, in)))
        return;
    if (!read_nsys(&db, context, in) && !db.failed)
        say_error_at((Place){in->name, 0}, "this holds no trace of Nsight Systems");
    database_close(&db);
}

const Dialect nsys_dialect = {
    .name = "nsys",
    .what = "a .nsys-rep, if nsys is on PATH, or its export",
    .form = DIALECT_BINARY,
    .claims = claims_nsys,
    .read = read_report_or_export,
};
