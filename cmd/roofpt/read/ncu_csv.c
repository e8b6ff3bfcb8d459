/*
 * Nsight Compute's --csv: a row for each metric of each launch,
 *
 *     "ID","Process ID",...,"Kernel Name",...,"Metric Name","Metric Unit","Metric Value"
 *     "0","4711",...,"axpy",...,"dram__bytes.sum","byte","24,000,000"
 *
 * or, with --page raw, a row of units and then a row for each launch.
 *
 *     "ID","Process ID",...,"Kernel Name",...,"dram__bytes.sum","gpu__time_duration.sum"
 *     "","",...,"",...,"Mbyte","us"
 *     "0","4711",...,"axpy",...,"24.000000","18.400000"
 *
 * --print-summary gives the first layout with "Invocations" for "ID", and "Average" for the value.
 */
#include <inttypes.h>

#include "ncu.h"

typedef struct {
    int id, process, kernel, capability, invocations, item, name, unit, value;
} Columns;

/* One of the raw page's. */
typedef struct {
    NcuMetric metric;
    int column;
} RawColumn;

typedef struct {
    Columns at;
    VEC(RawColumn) raw;
} Layout;

typedef struct {
    const Layout *layout;
    Readers *readers;
    NcuWords *words;
    NcuHelpers *helpers; /* the whole's idle ones */
    VEC(NcuUnit) raw_units;
    uint64_t unit_rows;
    NcuRun run;
    Buffer identity; /* how the open launch's rows start */
    uint64_t launches;
    uint64_t damaged_rows; /* before the last whole one */
    bool ends_in_damage;

    /* A part's first launch may have begun in the part before, so it is kept for the merge. */
    bool is_part;
    NcuLaunch first;
    Buffer first_identity;
} Parser;

/* The cells that tell a launch, or a summary's kernel, from the next. */
static Text identity_of(const Columns *at, const TableIn *table)
{
    int last = at->id == NO_COLUMN ? at->invocations : at->id;
    int first = at->id == NO_COLUMN ? 0 : last;
    last += at->process == last + 1;
    if ((size_t)last >= table->cells)
        return TEXT("");
    return text_span(table_raw(table, first).p, text_end(table_raw(table, last)));
}

static void close_launch(Parser *parser, Input *in)
{
    if (parser->run.launch.damaged)
        input_leaves_to_whole(in);
    if (!parser->is_part || parser->launches != 1) {
        ncu_finish_launch(&parser->run);
        return;
    }
    parser->first = parser->run.launch;
    parser->first_identity = parser->identity;
    parser->run.launch = (NcuLaunch){0};
    parser->identity = (Buffer){0};
}

static void start_launch(Parser *parser, TableIn *table)
{
    const Columns *at = &parser->layout->at;
    NcuLaunch *launch = &parser->run.launch;
    uint64_t previous_id = launch->id, invocations = 1;
    uint64_t id = at->id == NO_COLUMN ? parser->launches : previous_id;
    close_launch(parser, table->in);
    bool is_named = at->id == NO_COLUMN ? table_u64(table, at->invocations, &invocations)
                                        : table_u64(table, at->id, &id);
    if (!is_named && !table->bad_row)
        input_error(table->in, "the row does not say which launch it is of");
    /* The numbers start again in each file of several that were joined. */
    if (parser->launches++ && id <= previous_id && is_named && !input_leaves_to_whole(table->in)) {
        ncu_finish_run(&parser->run);
        ncu_start_run(&parser->run, parser->readers, table->in);
    }
    ncu_start_launch(launch, table->in, table_text(table, at->kernel),
                     table_text(table, at->capability));
    launch->id = id;
    launch->invocations = invocations;
    launch->damaged = !is_named;
    parser->identity.count = 0;
    buffer_add_text(&parser->identity, identity_of(at, table));
}

static void read_long_row(Parser *parser, TableIn *table)
{
    const Columns *at = &parser->layout->at;
    NcuLaunch *launch = &parser->run.launch;
    if (!launch->is_open || !text_equal(identity_of(at, table), buffer_text(&parser->identity)))
        start_launch(parser, table);
    /* Rows are shorter than the header when that has columns for rules. */
    if (table->cells <= (size_t)at->value) {
        input_error(table->in, "the row is cut short, so its launch is left out");
        launch->damaged = true;
        return;
    }
    const NcuMetric *metric =
        ncu_metric(parser->words, parser->run.tally->catalog, table_raw(table, at->name));
    if (metric->kind == UNUSED_METRIC)
        return;
    NcuMetric of_path;
    if (metric->takes_path) {
        of_path = *metric;
        of_path.path = ncu_item_path(parser->words, table_text(table, at->item));
        metric = &of_path;
    }
    ncu_read_value(launch, metric, ncu_unit(parser->words, table_raw(table, at->unit)),
                   table_text(table, at->value), table->in, &table->decimal_mark);
}

static void read_raw_row(Parser *parser, TableIn *table)
{
    const Layout *layout = parser->layout;
    NcuLaunch *launch = &parser->run.launch;
    if (!text_trim(table_text(table, layout->at.id)).n) {
        input_leaves_to_whole(table->in);
        parser->unit_rows++;
        for (size_t i = 0; i < layout->raw.count; i++)
            *vec_at(&parser->raw_units, i) =
                ncu_unit(parser->words, table_raw(table, layout->raw.items[i].column));
        return;
    }
    start_launch(parser, table);
    if (parser->raw_units.count < layout->raw.count) {
        input_error(table->in, "the row of units beneath the header is missing");
        launch->damaged = true;
    }
    for (size_t i = 0; i < parser->raw_units.count; i++)
        ncu_read_value(launch, &layout->raw.items[i].metric, parser->raw_units.items[i],
                       table_text(table, layout->raw.items[i].column), table->in,
                       &table->decimal_mark);
}

/* A row that could not be split may have been the open launch's. */
static bool has_lost_row(const Parser *parser, const TableIn *table)
{
    return table->ragged && table->damaged_rows > parser->damaged_rows;
}

static void read_rows(TableIn *table, void *state)
{
    Parser *parser = state;
    NcuLaunch *launch = &parser->run.launch;
    bool is_long = parser->layout->at.value != NO_COLUMN;
    if (parser->is_part)
        ncu_start_run(&parser->run, parser->readers, table->in);
    else
        ncu_helpers_finish(parser->helpers, &parser->run);
    while (table_row(table)) {
        if (has_lost_row(parser, table) && !input_leaves_to_whole(table->in))
            launch->damaged = true;
        parser->damaged_rows = table->damaged_rows;
        (is_long ? read_long_row : read_raw_row)(parser, table);
    }
    parser->ends_in_damage = has_lost_row(parser, table);
    if (launch->damaged || parser->ends_in_damage)
        input_leaves_to_whole(table->in);
}

static void *fork_parser(void *state)
{
    const Parser *whole = state;
    Parser *part = ecalloc(1, sizeof *part);
    part->layout = whole->layout;
    part->readers = readers_fork(whole->readers);
    part->helpers = whole->helpers;
    part->run.helper = ncu_helper_take(whole->helpers);
    part->words = &part->run.helper->words;
    part->is_part = true;
    part->damaged_rows = whole->damaged_rows;
    part->unit_rows = whole->unit_rows;
    vec_append(&part->raw_units, &whole->raw_units);
    return part;
}

/* Goes on with a launch of a part, which is more of the open one or else the next. */
static void take_launch(Parser *whole, NcuLaunch *launch, const Buffer *identity, bool is_more)
{
    NcuLaunch *open = &whole->run.launch;
    for (size_t i = 0; i < launch->values.count; i++) {
        Meaning *meaning = &launch->values.items[i].metric.meaning;
        if (meaning->doubt)
            meaning->name = tally_find(whole->run.tally, meaning->name).name;
    }
    if (is_more) {
        vec_append(&open->values, &launch->values);
        open->is_rounded |= launch->is_rounded;
        return;
    }
    ncu_finish_launch(&whole->run);
    NcuLaunch finished = *open;
    *open = *launch;
    *launch = finished;
    whole->identity.count = 0;
    buffer_add_text(&whole->identity, buffer_text(identity));
    whole->launches++;
}

static bool merge_parser(void *whole_state, void *part_state)
{
    Parser *whole = whole_state, *part = part_state;
    NcuLaunch *first = part->launches > 1 ? &part->first : &part->run.launch;
    Buffer *identity = part->launches > 1 ? &part->first_identity : &part->identity;
    bool is_more = whole->layout->at.value != NO_COLUMN && whole->run.launch.is_open &&
                   text_equal(buffer_text(identity), buffer_text(&whole->identity));
    bool starts_run = part->launches && !is_more && first->id <= whole->run.launch.id;
    if (part->unit_rows != whole->unit_rows || starts_run || whole->ends_in_damage)
        return false;
    part->run.helper->is_merged = true;
    if (part->launches)
        take_launch(whole, first, identity, is_more);
    if (part->launches < 2)
        return true;
    ncu_finish_launch(&whole->run);
    ncu_merge_run(&whole->run, &part->run);
    take_launch(whole, &part->run.launch, &part->identity, false);
    return true;
}

static void free_parser(void *state)
{
    Parser *parser = state;
    if (parser->is_part) {
        readers_free(parser->readers);
        *vec_push(parser->helpers) = parser->run.helper;
    }
    ncu_launch_free(&parser->run.launch);
    ncu_launch_free(&parser->first);
    vec_free(&parser->raw_units);
    vec_free(&parser->identity);
    vec_free(&parser->first_identity);
    free(parser);
}

static void find_columns(Layout *layout, Parser *parser, const TableIn *table)
{
    layout->at = (Columns){
        .id = table_column(table, "ID"),
        .process = table_column(table, "Process ID"),
        .kernel = table_column(table, "Kernel Name"),
        .capability = table_column(table, "CC"),
        .invocations = table_column(table, "Invocations"),
        .item = table_column(table, "Body Item Label"),
        .name = table_column(table, "Metric Name"),
        .unit = table_column(table, "Metric Unit"),
        .value = table_column_any(table, "Metric Value,Average"),
    };
    for (size_t column = 0; column < table->columns && layout->at.value == NO_COLUMN; column++) {
        const NcuMetric *metric =
            ncu_metric(parser->words, parser->readers->nvidia.catalog, table_name(table, column));
        if (metric->kind != UNUSED_METRIC)
            *vec_push(&layout->raw) = (RawColumn){*metric, (int)column};
    }
}

static void read_ncu(Input *in, void *context)
{
    static const Parting parting = {fork_parser, merge_parser, free_parser};
    Layout layout = {0};
    NcuWords words = {0};
    NcuHelpers helpers = {0};
    Parser *parser = ecalloc(1, sizeof *parser);
    *parser = (Parser){.layout = &layout, .readers = context, .words = &words, .helpers = &helpers};
    TableIn table;
    table_open(&table, in);
    find_columns(&layout, parser, &table);
    table.ragged = layout.at.value != NO_COLUMN;
    ncu_start_run(&parser->run, context, in);
    /* A summary's kernels are numbered as they come. */
    if (layout.at.id == NO_COLUMN)
        read_rows(&table, parser);
    else
        table_in_parts(&table, read_rows, NULL, &parting, parser);

    ncu_helpers_finish(&helpers, &parser->run);
    NcuLaunch *last = &parser->run.launch;
    last->damaged |= parser->ends_in_damage && last->values.count != parser->run.previous_values;
    if (table.ragged && last->is_open && !last->damaged &&
        last->values.count < parser->run.previous_values) {
        input_error(
            in, "launch %" PRIu64 " has fewer metrics than the one before: the file is cut short",
            last->id);
        last->damaged = true;
    }
    ncu_finish_run(&parser->run);
    table_close(&table);
    free_parser(parser);
    ncu_words_free(&words);
    vec_free(&layout.raw);
}

static bool claims_ncu(Text line, const Input *in, void *context)
{
    return has_delimiter(line) && table_has(line, "Kernel Name") &&
           (table_has_all(line, "ID,Process ID") || table_has_all(line, "ID,Metric Value") ||
            table_has_all(line, "Invocations,Average"));
}

const Dialect ncu_dialect = {.name = "ncu",
                             .what = "Nsight Compute's --csv",
                             .form = DIALECT_LINES,
                             .claims = claims_ncu,
                             .read = read_ncu};
