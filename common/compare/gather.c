/*
 * source   run  ranks  region  name           excl_avg  remainder  total_max  commit
 * run.out  1    8      main    Heat::React()  0.2729    0          1.072      3f2a9c1
 *
 * Any table will do.
 */
#include "common/compare/runs.h"

enum { BATCH_ROWS = 2048 };

/* Cells that seldom change from one row to the next, and what was made of them. */
typedef struct {
    Buffer cells;
    uint32_t id;
} Memo;

typedef struct {
    const Runs *runs;
    const Binding *binding;
    Rows *whole; /* NULL in a part, whose rows wait for the merge */
    Batch batch;
    Memo origin, setup;
    Buffer text;
} Reader;

static bool is_remembered(Memo *memo, const TableIn *table, const BoundList *columns)
{
    Text rest = buffer_text(&memo->cells);
    bool is_same = rest.n;
    for (size_t i = 0; is_same && i < columns->count; i++)
        is_same = text_equal(unpack_cell(&rest), table_raw(table, columns->items[i].column));
    if (is_same)
        return true;
    memo->cells.count = 0;
    for (size_t i = 0; i < columns->count; i++)
        pack_cell(&memo->cells, table_raw(table, columns->items[i].column));
    *vec_push(&memo->cells) = '\0';
    return false;
}

/* People may have typed a foreign table, so blanks around a cell do not count; nor pandas's ".0".
 */
static Text label_in(const Reader *reader, TableIn *table, int column)
{
    Text cell = table_text(table, column);
    if (!reader->binding->is_foreign)
        return cell;
    Text whole = cell = text_trim(cell);
    return text_eat_end(&whole, ".0") && parse_u64(whole, &(uint64_t){0}) ? whole : cell;
}

static void pack_facts(Reader *reader, TableIn *table, const BoundList *columns)
{
    for (const Bound *at = columns->items; at < vec_end(columns); at++) {
        char digits[FORMAT_MAX];
        uint64_t count;
        Fact fact = {at->role, table_name(table, (size_t)at->column),
                     label_in(reader, table, at->column)};
        if (at->role & IS_COUNT)
            fact.cell = text_span(
                digits, table_u64(table, at->column, &count) ? format_u64(digits, count) : digits);
        if (fact.cell.n && at->role != IS_WATCHED)
            pack_fact(&reader->text, fact);
    }
}

/* Our own tables say 0 or 1. Slurm says "CANCELLED by 1000". */
static Ending ending_of(const Reader *reader, TableIn *table)
{
    static const char failures[] =
        "fail,failed,failure,error,crash,crashed,killed,aborted,timeout,timed_out,oom,segfault,dnf,"
        "cancelled,cancelled+,canceled,running,preempted,node_fail,out_of_memory,out_of_me+";
    Text cell = label_in(reader, table, reader->binding->finished);
    if (!reader->binding->is_foreign)
        return cell.n == 0          ? ENDING_UNKNOWN
               : text_is(cell, "0") ? ENDING_UNFINISHED
                                    : ENDING_FINISHED;
    Text code = label_in(reader, table, reader->binding->exit_code);
    uint64_t number;
    text_eat(&code, "-");
    bool has_failed = text_in_list(text_word(&cell), failures) ||
                      text_in_list(label_in(reader, table, reader->binding->success), "false,no") ||
                      (take_u64(&code, &number) && number);
    return has_failed ? ENDING_UNFINISHED : ENDING_UNKNOWN;
}

static void read_origin(Reader *reader, TableIn *table)
{
    const Binding *binding = reader->binding;
    if (!is_remembered(&reader->origin, table, &binding->facts)) {
        OriginHead head = {0, NAN, ending_of(reader, table),
                           (uint32_t)reader->runs->streams.count - 1};
        table_u64(table, binding->report, &head.report);
        table_double(table, binding->total_s, &head.total_s);
        reader->text.count = 0;
        buffer_add(&reader->text, &head, sizeof head);
        pack_facts(reader, table, &binding->facts);
        if (table->bad_row) {
            reader->origin.cells.count = 0;
            return;
        }
        reader->origin.id = map_intern(&reader->batch.rows.origins, buffer_text(&reader->text));
    }
    if (!is_remembered(&reader->setup, table, &binding->setup)) {
        reader->text.count = 0;
        pack_facts(reader, table, &binding->setup);
        reader->setup.id = map_intern(&reader->batch.rows.setups, buffer_text(&reader->text));
    }
}

static Cell time_in(TableIn *table, const UnitColumn *column, bool is_foreign)
{
    double seconds;
    bool is_plain = !is_foreign && column->unit.factor == column->wanted.factor;
    if (is_plain ? !table_double(table, column->column, &seconds)
                 : !table_converted(table, column, &seconds))
        return NO_CELL;
    if (seconds < 0)
        input_error(table->in, "left out a negative time");
    return seconds < 0 ? NO_CELL : cell_double(seconds);
}

/* Integers keep every digit, which a double would not. */
static Cell number_in(Reader *reader, TableIn *table, size_t measure)
{
    const UnitColumn *column = &reader->binding->measures.items[measure];
    Amount amount = {0};
    uint64_t whole;
    Text raw = table_raw(table, column->column);
    if (!reader->binding->is_foreign && raw.n && parse_padded_digits(raw, &whole))
        return cell_u64(whole);
    if (column->column == NO_COLUMN ||
        !(reader->binding->is_foreign ? table_amount(table, column, &amount)
                                      : table_double(table, column->column, &amount.value)))
        return NO_CELL;
    Cell cell = cell_double(amount.value);
    if (amount.value >= 0x1p53 && parse_u64(table_text(table, column->column), &whole))
        cell = cell_u64(whole);
    Text usual = reader->runs->layout.measures.items[measure].symbol;
    if (amount.symbol.n &&
        (amount.symbol.p != column->symbol.p || !text_equal(amount.symbol, usual))) {
        reader->text.count = 0;
        pack_number(&reader->text, amount.unit.dimension);
        buffer_add(&reader->text, &amount.unit.factor, sizeof amount.unit.factor);
        buffer_add_text(&reader->text, amount.symbol);
        cell.size = 1 + map_intern(&reader->batch.rows.units, buffer_text(&reader->text));
    }
    return cell;
}

/* False if --where leaves the row out. */
static bool find_kind(const Reader *reader, TableIn *table, KeyKind *kind)
{
    const Binding *binding = reader->binding;
    bool is_remainder =
        binding->name != NO_COLUMN && timer_is_remainder(table, binding->name, binding->remainder);
    *kind = is_remainder ? KEY_REMAINDER : KEY_ITEM;
    for (size_t i = 0; i < binding->conditions.count; i++) {
        int column = binding->conditions.items[i].column;
        const char *wanted = reader->runs->rules->conditions.items[i].text;
        if (text_is(label_in(reader, table, column), wanted) ||
            text_is(table_text(table, column), wanted))
            continue;
        if (!is_remainder || column != binding->name)
            return false;
        *kind = KEY_UNASKED;
    }
    return true;
}

/* The run after 1, 2 and 3 that is called "mean". */
static bool sums_up_runs(const Binding *binding, TableIn *table)
{
    for (size_t i = 0; i < binding->numbering.count; i++) {
        Text cell = table_raw(table, binding->numbering.items[i].column);
        if (cell.n && !is_digit(cell.p[0]) && summary_named(cell)) {
            input_note(table->in, "this row sums up other runs, and is left out");
            return true;
        }
    }
    return false;
}

static void read_row(Reader *reader, TableIn *table)
{
    const Binding *binding = reader->binding;
    Rows *rows = &reader->batch.rows;
    KeyKind kind;
    if (!find_kind(reader, table, &kind) || sums_up_runs(binding, table))
        return;
    size_t first_value = rows->values.count;
    bool time_alone = reader->runs->purpose->time_alone;
    for (size_t i = 0; i < binding->measures.count; i++)
        *vec_push(&rows->values) =
            time_alone ? time_in(table, &binding->measures.items[i], binding->is_foreign)
                       : number_in(reader, table, i);
    /* With no time, it is a run that died or a call that started no GPU op. */
    bool is_void = time_alone && rows->values.items[first_value].type == CELL_EMPTY;
    if (!table->bad_row && !is_void)
        read_origin(reader, table);
    if (table->bad_row || is_void) {
        rows->values.count = first_value;
        return;
    }
    reader->text.count = 0;
    for (size_t i = 0; i < binding->keys.count; i++)
        pack_cell(&reader->text, label_in(reader, table, binding->keys.items[i].column));
    *vec_push(&reader->text) = (char)kind;
    uint32_t key = batch_add_key(&reader->batch, buffer_text(&reader->text));
    *vec_push(&rows->list) =
        (Row){key, reader->origin.id, reader->setup.id, (uint32_t)input_place(table->in).line};
}

/* The memos' ids are the batch's, and go with it. */
static void hand_over(Reader *reader, Rows *whole)
{
    rows_take_batch(whole, &reader->batch);
    reader->origin.cells.count = reader->setup.cells.count = 0;
}

static void read_rows(TableIn *table, void *state)
{
    Reader *reader = state;
    while (table_row(table)) {
        read_row(reader, table);
        if (reader->whole && reader->batch.rows.list.count >= BATCH_ROWS)
            hand_over(reader, reader->whole);
    }
    if (reader->whole)
        hand_over(reader, reader->whole);
}

static Reader *reader_new(const Runs *runs, const Binding *binding, Rows *whole)
{
    Reader *reader = ecalloc(1, sizeof *reader);
    reader->runs = runs;
    reader->binding = binding;
    reader->whole = whole;
    return reader;
}

static void *fork_reader(void *whole)
{
    const Reader *reader = whole;
    return reader_new(reader->runs, reader->binding, NULL);
}

static bool merge_reader(void *whole, void *part)
{
    hand_over(part, ((Reader *)whole)->whole);
    return true;
}

static void reader_free(void *state)
{
    Reader *reader = state;
    rows_free(&reader->batch.rows);
    vec_free(&reader->origin.cells);
    vec_free(&reader->setup.cells);
    vec_free(&reader->text);
    free(reader);
}

void gather_rows(Runs *runs, TableIn *table, const Binding *binding)
{
    static const Parting parting = {fork_reader, merge_reader, reader_free};
    Reader *reader = reader_new(runs, binding, &runs->rows);
    read_row(reader, table);
    hand_over(reader, &runs->rows);
    table_in_parts(table, read_rows, NULL, &parting, reader);
    reader_free(reader);
}
