/* JSON objects as the rows of a table. The first one's keys are its header. */
#include "common/parse/table_cells.h"

/* The objects of an array may differ, so the keys of this much of it are gathered. */
enum { HEADER_BYTES = 256 << 10 };

/* Outside strings, a point is a number's. */
static bool has_fraction(Text json)
{
    bool in_string = false;
    for (size_t i = 0; i < json.n; i += 1 + (json.p[i] == '\\')) {
        if (json.p[i] == '.' && !in_string)
            return true;
        in_string ^= json.p[i] == '"';
    }
    return false;
}

static void add_keys(TableIn *table, Json *json)
{
    Text key;
    for (json_object(json); json_key(json, &key);) {
        if (table_find_column(table, key) == NO_COLUMN && !table_add_column(table, key))
            return;
        bool is_nested = json_peek(json) == JSON_OBJECT || json_peek(json) == JSON_ARRAY;
        size_t start = (size_t)(table->in->next - table->in->last_line);
        json_skip(json);
        Text value = text_after(text_span(table->in->last_line, table->in->next), start);
        table->has_nested |= is_nested;
        *(is_nested ? &table->has_nested_fraction : &table->has_fraction) |=
            !json->failed && has_fraction(value);
    }
}

void table_open_json(TableIn *table)
{
    Input *in = table->in;
    uint64_t line_number = input_hold(in);
    Json json = json_open(in);
    json.quiet = true;
    table->decimal_mark = '.';
    table->in_array = json_peek(&json) == JSON_ARRAY;
    if (table->in_array)
        for (json_array(&json); in->next - in->last_line < HEADER_BYTES && json_item(&json);)
            add_keys(table, &json);
    else
        add_keys(table, &json);
    vec_free(&json.unescaped);
    input_go_back(in, line_number);
    input_let_go(in);
    if (table->in_array) {
        table->json = json_open(in);
        json_array(&table->json);
    }
}

bool table_refuses_document(TableIn *table, bool takes_any_column)
{
    Input *in = table->in;
    if (takes_any_column && table->has_nested_fraction && !table->has_fraction) {
        input_error(in, "this JSON is not a table, since its measurements are nested: take its "
                        "rows out with jq -c, or name the columns");
        return true;
    }
    if (!table->has_nested || table->in_array)
        return false;
    input_look_ahead(in, 64);
    for (const char *p = in->next; p < in->end && (*p == '{' || (unsigned char)*p <= ' '); p++)
        if (*p == '{')
            return false;
    input_error(in, "this is a JSON document, not a table: take its rows out with jq -c, or name "
                    "the columns");
    return true;
}

/* Lays the members out in the header's order, as the cells of a delimited line would be. */
static void arrange_cells(TableIn *table)
{
    enum { CELL_MOVE = 16 }; /* a move of a fixed size spares a call */
    Buffer *row = &table->joined;
    vec_reserve(row, table->unescaped.count + table->columns + INPUT_PADDING);
    vec_reserve(&table->unescaped, table->unescaped.count + CELL_MOVE);
    const char *cells = table->unescaped.items;
    const uint32_t *span = table->spans.items, *last = span + 2 * table->columns;
    char *to = row->items;
    uint32_t *ends = table->ends, at = 0;
    for (; span < last; span += 2) {
        uint32_t size = span[1];
        if (size > CELL_MOVE)
            memcpy(to + at, cells + span[0], size);
        else if (size)
            memcpy(to + at, cells + span[0], CELL_MOVE);
        *++ends = at += size;
        to[at++] = '\n';
    }
    memset(to + at, '\n', INPUT_PADDING);
    table->row = row->items;
    table->cells = table->columns;
}

typedef struct {
    size_t known, unknown;
} KeyCounts;

/* Most keys have 8 to 16 bytes, and two comparisons of a fixed size spare a call. */
static inline bool is_same_key(Text a, Text b)
{
    if (a.n != b.n || !is_between(a.n, 8, 16))
        return text_equal(a, b);
    return !memcmp(a.p, b.p, 8) && !memcmp(text_end(a) - 8, text_end(b) - 8, 8);
}

/* Keys mostly come in the header's order. */
static inline int column_after(const TableIn *table, int before, Text key)
{
    size_t expected = (size_t)before + 1;
    return expected < table->columns && is_same_key(key, table_name(table, expected))
               ? (int)expected
               : table_find_column(table, key);
}

static inline void clear_cells(TableIn *table)
{
    table->spans.count = 0;
    (void)vec_at(&table->spans, 2 * table->columns);
}

static void set_cell(TableIn *table, QueuedCell cell)
{
    table->spans.items[2 * (size_t)cell.column] = cell.start;
    table->spans.items[2 * (size_t)cell.column + 1] = cell.size;
}

static inline QueuedCell keep_cell(TableIn *table, int column, Text cell)
{
    QueuedCell kept = {column, (uint32_t)table->unescaped.count, (uint32_t)cell.n};
    buffer_add_text(&table->unescaped, cell);
    return kept;
}

static KeyCounts read_object(TableIn *table, Json *json)
{
    KeyCounts keys = {0};
    int before = NO_COLUMN;
    Text key;
    table->unescaped.count = 0;
    clear_cells(table);
    for (json_object(json); json_key(json, &key);) {
        int column = column_after(table, before, key);
        if (column == NO_COLUMN || table->unescaped.count > INPUT_LINE_MAX) {
            keys.unknown++;
            json_skip(json);
            continue;
        }
        set_cell(table, keep_cell(table, column, json_text(json)));
        before = column;
        keys.known++;
    }
    arrange_cells(table);
    return keys;
}

static bool next_in_array(TableIn *table)
{
    while (json_item(&table->json)) {
        KeyCounts keys = read_object(table, &table->json);
        if (keys.unknown && !table->json.failed)
            input_error(table->in, "this object has a key that the array's first ones lack; write "
                                   "one object a line, as jq -c '.[]' does");
        else if (keys.known)
            return !table->json.failed;
        else
            table_count_foreign(table);
    }
    json_close(&table->json);
    table->in_array = false;
    table->finished = true;
    return false;
}

/* Passes over other lines. False at the end, or at something that a dialect may want. */
static bool find_object(TableIn *table)
{
    Input *in = table->in;
    for (Text line; !json_is_next(in);) {
        if (!input_line(in, &line))
            return false;
        if (input_is_claimed(in, line) || text_starts(line, BYTE_ORDER_MARK)) {
            input_unread(in);
            return false;
        }
        line = text_trim(line);
        if (text_starts(line, "{") != text_ends(line, "}"))
            input_error(in, "this line is only part of a JSON object");
        else if (line.n)
            table_count_foreign(table);
    }
    return text_starts(text_trim_left(input_unread_text(in)), "{");
}

/* A row that is cut short is found out only on the next line, which may well be a good row. */
static bool has_run_on(const Input *in, const Json *json)
{
    Text taken = text_span(in->last_line, in->next);
    return json->failed && !in->failed && in->line_number > json->first_line &&
           text_trim(text_cut(&taken, '\n')).n > 2;
}

int table_place(TableIn *table, Text name, bool if_known)
{
    RowQueue *queue = &table->queue;
    int column = column_after(table, queue->last_column, name);
    if (column != NO_COLUMN)
        return queue->last_column = column;
    queue->has_new_column |= table->has_header && !if_known;
    if (if_known || table->has_header || table->columns == UNPACKED_COLUMNS_MAX)
        return NO_COLUMN;
    table_add_column(table, name);
    return (int)table->columns - 1;
}

void table_put(TableIn *table, int column, Text cell, bool for_all)
{
    if (table->unescaped.count + cell.n > UINT32_MAX)
        out_of_memory();
    QueuedCells *cells = for_all ? &table->queue.shared : &table->queue.cells;
    if (column != NO_COLUMN)
        *vec_push(cells) = keep_cell(table, column, cell);
}

__attribute__((flatten)) void table_put_member(TableIn *table, Text key, bool if_known, Json *json,
                                               bool for_all)
{
    int column = table_place(table, key, if_known);
    if (column == NO_COLUMN)
        json_skip(json);
    else
        table_put(table, column, json_text(json), for_all);
}

void table_end_row(TableIn *table)
{
    *vec_push(&table->queue.cells) = (QueuedCell){NO_COLUMN};
}

/* Queues the rows of the next document. False if that has new columns, and has been put back. */
bool table_unpack(TableIn *table)
{
    RowQueue *queue = &table->queue;
    Json *json = &table->json;
    bool is_whole_value = queue->depth == 0;
    uint64_t line_number = is_whole_value ? input_hold(table->in) : 0;
    queue->cells.count = queue->shared.count = queue->taken = table->unescaped.count = 0;
    queue->has_new_column = false;
    if (is_whole_value)
        *json = json_open(table->in);
    json->in = table->in;
    bool has_item = true;
    for (; has_item && json_peek(json) == JSON_ARRAY; queue->depth += has_item) {
        json_array(json);
        has_item = json_item(json);
    }
    if (has_item)
        table->unpack(table, json);
    input_let_go(table->in);
    if (queue->has_new_column && is_whole_value && !json->failed) {
        vec_free(&json->unescaped);
        input_go_back(table->in, line_number);
        queue->cells.count = queue->depth = 0;
        return false;
    }
    if (queue->has_new_column)
        json_error(json,
                   "this has a key that the first lacks; write one a line, as jq -c '.[]' does");
    while (queue->depth && !json_item(json))
        queue->depth--;
    table->in_array = queue->depth;
    if (!queue->depth)
        json_close(json);
    return true;
}

/* Documents that start alike go on as one table: recognising each anew would double the time. */
static bool has_more_to_unpack(TableIn *table)
{
    Input *in = table->in;
    if (table->queue.depth)
        return true;
    if (input_at_edge(in))
        return false;
    input_want(in, table->header.n);
    Text next = input_unread_text(in);
    return next.n >= table->header.n && text_equal((Text){next.p, table->header.n}, table->header);
}

static bool next_unpacked(TableIn *table)
{
    RowQueue *queue = &table->queue;
    for (;;) {
        clear_cells(table);
        for (size_t i = 0; i < queue->shared.count; i++)
            set_cell(table, queue->shared.items[i]);
        while (queue->taken < queue->cells.count) {
            QueuedCell cell = queue->cells.items[queue->taken++];
            if (cell.column == NO_COLUMN) {
                arrange_cells(table);
                return true;
            }
            set_cell(table, cell);
        }
        if (!has_more_to_unpack(table) || !table_unpack(table))
            return false;
    }
}

bool table_json_row(TableIn *table)
{
    Input *in = table->in;
    table->cells = 0;
    if (table->unpack)
        return next_unpacked(table);
    if (table->in_array)
        return next_in_array(table);
    while (!table->finished && find_object(table)) {
        uint64_t line_number = input_hold(in);
        Json json = json_open(in);
        KeyCounts keys = read_object(table, &json);
        input_let_go(in);
        /* An object with new keys may start another table. */
        table->finished = keys.unknown && !json.failed &&
                          input_is_claimed(in, text_span(in->last_line, in->next));
        if (table->finished || has_run_on(in, &json)) {
            vec_free(&json.unescaped);
            input_go_back(in, line_number);
            if (!table->finished)
                input_line(in, &(Text){0});
            continue;
        }
        json_close(&json);
        if (!json.failed && keys.known)
            return true;
        if (!json.failed)
            table_count_foreign(table);
    }
    return false;
}
