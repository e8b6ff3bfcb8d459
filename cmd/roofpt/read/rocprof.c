/*
 * AMD counters. rocprof, rocprofv2 and rocprofiler-compute write a row for each dispatch,
 *
 *     Index,KernelName,...,SQ_INSTS_VALU_FMA_F64,TCC_EA_RDREQ_sum,...,BeginNs,EndNs
 *     0,axpy.kd,...,15625,250000.0,...,1000000,1018400
 *
 * and rocprofv3 a row for each counter of each dispatch.
 *
 *     "Dispatch_Id",...,"Kernel_Name",...,"Counter_Name","Counter_Value","Start_Timestamp",...
 *     1,...,"axpy",...,"SQ_INSTS_VALU_FMA_F64",15625.000000,1000000,...
 */
#include "rocprof_runs.h"

#define KERNEL_COLUMNS "Kernel_Name,KernelName"
#define DISPATCH_COLUMNS "Dispatch_ID,Index,Correlation_Id"

typedef struct {
    int dispatch, process, kernel, start, end, name, value;
    bool is_long;
    VEC(int) of_slot; /* in a wide table */
} Columns;

/* The rows of one dispatch that follow each other. */
typedef struct {
    Dispatch dispatch;
    Buffer id, process;
    size_t rows; /* 0 if there is none */
    bool damaged;
} Stretch;

/* In joined files the header comes again, unseen, and the dispatches' numbers start again. */
typedef struct {
    uint64_t line, number;
} Mark;

typedef struct {
    const Columns *at;
    Readers *readers;
    RocprofTable *sums;
    Stretch open;
    size_t fewest_rows; /* of any stretch that was added, or 0 */
    Mark first_row, last_row;

    /* A part's first stretch may have begun in the part before, so it is kept for the merge. */
    bool is_part;
    Stretch first;
} Parser;

/* See CounterSum. */
static long double to_sum(long double value)
{
    return value < 0x1p40L ? rint((double)value * 0x1p12) * 0x1p-12 : value;
}

/* NAN if the cell is empty, which makes any sum that it is part of unknown. */
static inline long double count_at(TableIn *table, int column)
{
    uint64_t whole;
    if (parse_whole_count(table_raw(table, column), &whole))
        return whole;
    long double count;
    return table_count(table, column, &count) ? to_sum(count) : NAN;
}

static double duration_ns(const Columns *at, TableIn *table)
{
    if (split_find_text(table_raw(table, at->start), "E+")) {
        input_leaves_to_whole(table->in);
        input_error(table->in,
                    "a spreadsheet has rounded the timestamps: use the profiler's own file");
        return NAN;
    }
    long double ns = count_at(table, at->end) - count_at(table, at->start);
    return ns > 0 ? (double)to_sum(ns) : NAN;
}

static void finish_stretch(Parser *parser)
{
    Stretch *open = &parser->open;
    if (open->rows && parser->is_part && !parser->first.rows) {
        parser->first = *open;
        *open = (Stretch){0};
    }
    if (open->rows && !open->damaged) {
        rocprof_add(parser->sums, &open->dispatch);
        if (!parser->fewest_rows || open->rows < parser->fewest_rows)
            parser->fewest_rows = open->rows;
    }
    open->rows = 0;
}

static void start_table(Parser *parser, const TableIn *table)
{
    parser->sums = rocprof_table_new(&parser->readers->study, table->in);
    parser->fewest_rows = 0;
    if (parser->is_part)
        return;
    *vec_push(&parser->readers->rocprof) = parser->sums;
    for (size_t column = 0; column < table->columns && !parser->at->is_long; column++)
        rocprof_slot(parser->sums, parser->readers->amd.catalog, table_name(table, column));
}

static bool may_start_file(Mark row, Mark before)
{
    return before.line && row.line > before.line + 1 && row.number < before.number;
}

static void notice_new_file(Parser *parser, TableIn *table, uint64_t number)
{
    Mark row = {table->in->line_number, number};
    if (!parser->last_row.line)
        parser->first_row = row;
    if (may_start_file(row, parser->last_row) && !input_leaves_to_whole(table->in) &&
        number <= parser->first_row.number) {
        finish_stretch(parser);
        start_table(parser, table);
    }
    parser->last_row = row;
}

static void start_stretch(Parser *parser, TableIn *table, uint64_t number)
{
    const Columns *at = parser->at;
    Study *study = &parser->readers->study;
    finish_stretch(parser);
    Stretch *open = &parser->open;
    Text kernel = text_trim(table_text(table, at->kernel));
    if (!kernel.n) {
        input_error(table->in, "the row names no kernel");
        table->bad_row = true;
    }
    /* The first rocprof gives the name of the kernel's descriptor. */
    if (!text_eat_end(&kernel, " [clone .kd]"))
        text_eat_end(&kernel, ".kd");
    bool by_launch = study->settings.by == BY_LAUNCH;
    study->refined |= by_launch;
    open->dispatch.name =
        by_launch ? study_part_name(study, kernel, "launch", table_text(table, at->dispatch))
                  : study_name(study, kernel);
    open->dispatch.id = number;
    open->dispatch.ns = duration_ns(at, table);
    open->dispatch.counts.count = open->id.count = open->process.count = 0;
    open->damaged = false;
    buffer_add_text(&open->id, table_raw(table, at->dispatch));
    buffer_add_text(&open->process, table_raw(table, at->process));
}

static bool goes_on(const Parser *parser, Text id, Text process)
{
    const Stretch *open = &parser->open;
    return parser->at->is_long && open->rows && text_equal(id, buffer_text(&open->id)) &&
           text_equal(process, buffer_text(&open->process));
}

/* A counter with several instances may have a row for each. */
static inline void add_count(Dispatch *dispatch, int slot, long double count)
{
    for (size_t i = 0; i < dispatch->counts.count; i++) {
        if (dispatch->counts.items[i].slot == slot) {
            dispatch->counts.items[i].count += count;
            return;
        }
    }
    *vec_push(&dispatch->counts) = (Count){slot, count};
}

static void read_row(Parser *parser, TableIn *table)
{
    const Columns *at = parser->at;
    Dispatch *dispatch = &parser->open.dispatch;
    Text id = table_raw(table, at->dispatch);
    uint64_t number = 0;
    if (!parse_padded_digits(id, &number))
        parse_u64(table_text(table, at->dispatch), &number);
    notice_new_file(parser, table, number);
    if (!goes_on(parser, id, table_raw(table, at->process)))
        start_stretch(parser, table, number);
    for (size_t slot = 0; slot < at->of_slot.count; slot++)
        *vec_push(&dispatch->counts) = (Count){(int)slot, count_at(table, at->of_slot.items[slot])};
    int slot = at->is_long ? rocprof_slot(parser->sums, parser->readers->amd.catalog,
                                          text_trim(table_text(table, at->name)))
                           : NO_SLOT;
    if (slot != NO_SLOT)
        add_count(dispatch, slot, count_at(table, at->value));
    parser->open.rows++;
    if (table->bad_row && !input_leaves_to_whole(table->in))
        parser->open.damaged = true;
}

static void read_rows(TableIn *table, void *state)
{
    Parser *parser = state;
    if (!parser->sums)
        start_table(parser, table);
    while (table_row(table))
        read_row(parser, table);
}

static void *fork_parser(void *state)
{
    const Parser *whole = state;
    Parser *part = ecalloc(1, sizeof *part);
    *part = (Parser){whole->at, readers_fork(whole->readers), .is_part = true};
    return part;
}

/* Goes on with a stretch of a part, which is more of the open one or else the next. */
static void take_stretch(Parser *whole, const Stretch *stretch, const int *slots)
{
    Stretch *open = &whole->open;
    if (!goes_on(whole, buffer_text(&stretch->id), buffer_text(&stretch->process))) {
        finish_stretch(whole);
        open->dispatch.name = study_merged_name(&whole->readers->study, stretch->dispatch.name);
        open->dispatch.id = stretch->dispatch.id;
        open->dispatch.ns = stretch->dispatch.ns;
        open->dispatch.counts.count = open->id.count = open->process.count = 0;
        open->damaged = false;
        buffer_add_text(&open->id, buffer_text(&stretch->id));
        buffer_add_text(&open->process, buffer_text(&stretch->process));
    }
    open->rows += stretch->rows;
    for (size_t i = 0; i < stretch->dispatch.counts.count; i++) {
        Count count = stretch->dispatch.counts.items[i];
        add_count(&open->dispatch, slots[count.slot], count.count);
    }
}

/* The whole's slot for each of the part's, to be freed. A wide table's are the same in both. */
static int *merge_slots(const Parser *whole, const RocprofTable *later)
{
    int *slots = ecalloc(whole->at->of_slot.count + later->slots.count + 1, sizeof *slots);
    for (size_t i = 0; i < whole->at->of_slot.count; i++)
        slots[i] = (int)i;
    for (size_t i = 0; i < later->slots.count; i++)
        slots[i] =
            rocprof_slot(whole->sums, whole->readers->amd.catalog, later->slots.items[i].name);
    whole->sums->chips |= later->chips;
    return slots;
}

static bool merge_parser(void *whole_state, void *part_state)
{
    Parser *whole = whole_state, *part = part_state;
    Study *study = &whole->readers->study;
    if (!part->open.rows)
        return true;
    if (may_start_file(part->first_row, whole->last_row))
        return false;
    study_merge(study, &part->readers->study, whole->sums->run.run);
    int *slots = merge_slots(whole, part->sums);
    if (part->first.rows) {
        take_stretch(whole, &part->first, slots);
        finish_stretch(whole);
        rocprof_merge(whole->sums, part->sums, study, slots);
        if (part->fewest_rows && (part->fewest_rows < whole->fewest_rows || !whole->fewest_rows))
            whole->fewest_rows = part->fewest_rows;
    }
    take_stretch(whole, &part->open, slots);
    whole->last_row = part->last_row;
    free(slots);
    return true;
}

static void free_stretch(Stretch *stretch)
{
    vec_free(&stretch->dispatch.counts);
    vec_free(&stretch->id);
    vec_free(&stretch->process);
}

static void free_parser(void *state)
{
    Parser *part = state;
    free_stretch(&part->open);
    free_stretch(&part->first);
    if (part->sums)
        rocprof_table_free(part->sums);
    readers_free(part->readers);
    free(part);
}

/* Where counters take turns, a short last dispatch may be whole: it then has counters of its own.
 */
static bool is_cut(const Parser *parser)
{
    const Stretch *last = &parser->open;
    for (size_t i = 0; i < last->dispatch.counts.count; i++)
        if ((size_t)last->dispatch.counts.items[i].slot >= parser->sums->width)
            return false;
    return last->rows < parser->fewest_rows && !last->damaged;
}

static void find_columns(Columns *at, const TableIn *table)
{
    *at = (Columns){.dispatch = table_column_any(table, DISPATCH_COLUMNS),
                    .process = table_column(table, "Process_Id"),
                    .kernel = table_column_any(table, KERNEL_COLUMNS),
                    .start = table_column_any(table, "Start_Timestamp,BeginNs"),
                    .end = table_column_any(table, "End_Timestamp,EndNs"),
                    .name = table_column(table, "Counter_Name"),
                    .value = table_column(table, "Counter_Value")};
    at->is_long = at->name != NO_COLUMN && at->value != NO_COLUMN;
}

/* Passes that are set side by side may repeat a counter, whose first column counts. */
static void find_counters(Columns *at, const Parser *parser, const TableIn *table)
{
    for (size_t column = 0; column < table->columns && !at->is_long; column++)
        if (rocprof_slot(parser->sums, parser->readers->amd.catalog, table_name(table, column)) ==
            (int)at->of_slot.count)
            *vec_push(&at->of_slot) = (int)column;
}

/* A dispatch's start, to the nanosecond, proves the run; and its counter the pass. */
static bool is_new_pass(const Parser *parser, TableIn *table)
{
    const Columns *at = parser->at;
    int counter = at->of_slot.count ? at->of_slot.items[0] : NO_COLUMN;
    Text parts[] = {table_text(table, at->start), table_text(table, at->end),
                    table_text(table, at->process), table_text(table, at->kernel),
                    counter == NO_COLUMN ? table_text(table, at->name)
                                         : table_name(table, counter)};
    Buffer proof = {0};
    buffer_add(&proof, &table->columns, sizeof table->columns);
    for (size_t i = 0; i < LENGTH(parts); i++) {
        buffer_add_text(&proof, parts[i]);
        *vec_push(&proof) = '\n';
    }
    bool has_time = parts[0].n > 1 && !text_has(parts[0], "E+");
    bool is_new = !has_time || input_is_new_run(table->in, buffer_text(&proof));
    vec_free(&proof);
    return is_new;
}

static void read_rocprof(Input *in, void *context)
{
    static const Parting parting = {fork_parser, merge_parser, free_parser};
    Columns at;
    TableIn table;
    table_open(&table, in);
    find_columns(&at, &table);
    Parser parser = {&at, context};
    start_table(&parser, &table);
    find_counters(&at, &parser, &table);
    bool has_rows = table_row(&table);
    if (has_rows && is_new_pass(&parser, &table)) {
        read_row(&parser, &table);
        table_in_parts(&table, read_rows, NULL, &parting, &parser);
    } else if (has_rows) {
        input_leave_out(in);
    }
    if (is_cut(&parser))
        input_error(in, "the last dispatch has fewer counters than the others, and is left out: "
                        "the file is cut short");
    else
        finish_stretch(&parser);
    table_close(&table);
    free_stretch(&parser.open);
    vec_free(&at.of_slot);
}

static bool claims_rocprof(Text line, const Input *in, void *context)
{
    return has_delimiter(line) && table_has_any(line, KERNEL_COLUMNS) &&
           table_has_any(line, DISPATCH_COLUMNS) && !table_has(line, "flops");
}

const Dialect rocprof_dialect = {
    .name = "rocprof",
    .what = "counters from rocprof, rocprofv3 or rocprofiler-compute (CSV)",
    .form = DIALECT_LINES,
    .claims = claims_rocprof,
    .read = read_rocprof};
