/*
 * likwid-perfctr and likwid-mpirun, as tables or (with -O) as CSV.
 *
 *     Region axpy, Group 1: MEM_DP                       TABLE,Region axpy,Group 1 Raw,MEM_DP,9
 *     +-------------------+------------+------------+    Region Info,HWThread 0,HWThread 1,
 *     |    Region Info    | HWThread 0 | HWThread 1 |    RDTSC Runtime [s],0.251000,0.250200,
 *     | RDTSC Runtime [s] |   0.251000 |   0.250200 |    Event,Counter,HWThread 0,HWThread 1
 *     |     Event    | Counter | HWThread 0 | ...        CAS_COUNT_RD,MBOX0C0,62500000,0
 *     | CAS_COUNT_RD | MBOX0C0 |   62500000 | ...        TABLE,Region axpy,Group 1 Metric,MEM_DP,8
 *     |     Metric   | HWThread 0 | HWThread 1 |         Metric,HWThread 0,HWThread 1,
 *
 * The STAT tables that follow these are left out: a sum of times or of ratios means nothing.
 */
#include "common/base/split.h"
#include "in_parts.h"
#include "likwid_block.h"

#define CPU_TYPE "CPU type:"
#define CSV_START "STRUCT,Info,"

typedef enum { NO_TABLE, REGION_INFO, EVENTS, METRICS, STATISTICS } TableKind;

typedef struct {
    Text region, group;
    uint64_t group_number;
    char delimiter;
} Heading;

typedef struct {
    Input *in;
    Tally *tally;
    LikwidBlock block;
    char delimiter;
    bool takes_turns;
    bool expects_metrics;
    bool heading_is_certain; /* a program may print "Group 1: done" itself */

    TableKind table;
    size_t table_rows;
    bool table_is_open; /* a drawn table lacks its bottom border so far */
    bool damaged;
    VEC(Text) cells;
} Parser;

static const char *find_last(Text text, const char *needle)
{
    const char *last = NULL;
    for (const char *at; (at = text_find(text, needle)); text = text_span(at + 1, text_end(text)))
        last = at;
    return last;
}

/* "Region NAME" and whatever sets it apart from "Group", or nothing. */
static bool parse_region(Text before_group, char delimiter, Text *region)
{
    *region = text_trim(before_group);
    text_eat(region, "\"");
    if (!region->n)
        return true;
    text_eat_end(region, "\"");
    if (!text_eat(region, "Region "))
        return false;
    region->n -= region->n && region->p[region->n - 1] == delimiter;
    *region = text_trim(*region);
    text_eat_end(region, "\"");
    return true;
}

/* "[Region NAME, ]Group 1: MEM_DP" or "TABLE,[Region NAME,]Group 1 Raw,MEM_DP,9" */
static bool parse_heading(Text line, Heading *heading)
{
    line = text_trim(line);
    *heading = (Heading){.delimiter = '|'};
    char before_group = ',';
    bool is_csv = text_eat(&line, "TABLE") || text_eat(&line, "\"TABLE\"");
    if (is_csv) {
        if (!line.n || !text_find_byte(TEXT(",;\t"), line.p[0]))
            return false;
        before_group = heading->delimiter = line.p[0];
        line = text_after(line, 1);
    } else if (!text_starts(line, "Region ") && !text_starts(line, "Group ")) {
        return false;
    }
    const char *group = find_last(line, "Group ");
    if (!group || !parse_region(text_span(line.p, group), before_group, &heading->region))
        return false;
    Text rest = text_span(group + strlen("Group "), text_end(line));
    if (!take_u64(&rest, &heading->group_number))
        return false;
    if (!is_csv) {
        bool has_colon = text_eat(&rest, ": ");
        heading->group = text_word(&rest);
        return has_colon && !rest.n;
    }
    Text kind = text_trim(text_cut(&rest, heading->delimiter));
    text_eat_end(&kind, "\"");
    heading->group = unquoted(text_cut(&rest, heading->delimiter));
    return text_is(kind, "Raw");
}

/* likwid-mpirun writes "Region: NAME" and "Group: 1" on lines of their own. */
static bool is_mpirun_group(Text line, uint64_t *number)
{
    return text_eat(&line, "Group: ") && parse_u64(line, number);
}

/* likwid writes a dash for each thread. */
static bool is_uncounted(Text cells)
{
    for (size_t i = 0; i < cells.n; i++)
        if (is_digit(cells.p[i]))
            return false;
    return true;
}

static bool classify(Parser *parser, Text name, Text cells, LikwidRow *row)
{
    *row = (LikwidRow){.quantity = NO_QUANTITY};
    if (text_is(name, "RDTSC Runtime [s]") || text_is(name, "Runtime (RDTSC) [s]")) {
        row->kind = parser->table == REGION_INFO ? ROW_REGION_TIME : ROW_RUN_TIME;
        return true;
    }
    if (parser->table != EVENTS)
        return parser->table == METRICS && likwid_metric(name, &parser->block, row);
    Text counter = text_cut(&cells, parser->delimiter);
    if (!parser->block.uncounted.count && is_uncounted(cells) &&
        !text_starts(unquoted(counter), "FIXC"))
        buffer_add_text(&parser->block.uncounted, name);
    if (text_starts(name, "DRAM_CHANNEL_")) {
        row->kind = ROW_DRAM_CHANNEL;
        return true;
    }
    /* The controllers of on-package memory have the same events as DRAM's. */
    row->meaning = tally_find(parser->tally, name);
    return means_work(&row->meaning) && !text_starts(unquoted(counter), "HBM");
}

/* Leaves out empty cells at the end, with which likwid pads CSV. */
static void split_cells(Parser *parser, Text line)
{
    size_t count = split_on(line, parser->delimiter, parser->cells.items, parser->cells.capacity);
    if (count > parser->cells.capacity) {
        vec_reserve(&parser->cells, count);
        split_on(line, parser->delimiter, parser->cells.items, count);
    }
    while (count && !unquoted(parser->cells.items[count - 1]).n)
        count--;
    parser->cells.count = count;
}

static size_t first_value_cell(const Parser *parser)
{
    return parser->table == EVENTS ? 2 : 1;
}

static void start_table(Parser *parser, TableKind table, Text header)
{
    LikwidBlock *block = &parser->block;
    parser->table = table;
    parser->table_rows = 0;
    split_cells(parser, header);
    size_t first = first_value_cell(parser);
    if (parser->cells.count <= first) {
        parser->table = NO_TABLE;
    } else if (text_is_nocase(unquoted(parser->cells.items[first]), "Sum")) {
        parser->table = STATISTICS;
    } else if (!block->threads) {
        block->threads = parser->cells.count - first;
        for (size_t i = first; i < parser->cells.count; i++) {
            Text name = unquoted(parser->cells.items[i]);
            *vec_push(&block->thread_names) = arena_copy(&block->arena, text_last_word(&name));
        }
    }
    if (parser->table == METRICS)
        parser->expects_metrics = false;
}

static bool read_values(Parser *parser, Text line)
{
    LikwidBlock *block = &parser->block;
    size_t first = first_value_cell(parser);
    split_cells(parser, line);
    if (parser->cells.count != first + block->threads)
        return false;
    for (size_t i = first; i < parser->cells.count; i++) {
        /* The blanks before a number vary, which makes a loop over them slow. */
        Text cell = parser->cells.items[i];
        size_t blanks = lanes_first(lanes_load(cell.p) != ' ');
        cell = unquoted(text_after(cell, blanks < cell.n ? blanks : cell.n));
        long double *value = vec_push(&block->values);
        if (parse_plain_number(cell, value))
            continue;
        *value = NAN;
        if (!text_is(cell, "-") && !text_ends(cell, "nan") && !text_ends(cell, "inf") &&
            !text_is(cell, "nil"))
            return false;
    }
    return true;
}

static void read_row(Parser *parser, Text line)
{
    Text rest = line, name = unquoted(text_cut(&rest, parser->delimiter));
    LikwidRow row;
    if (text_is_nocase(name, "Event")) {
        start_table(parser, EVENTS, line);
    } else if (text_is_nocase(name, "Metric")) {
        start_table(parser, METRICS, line);
    } else if (text_is_nocase(name, "Region Info")) {
        start_table(parser, REGION_INFO, line);
    } else {
        parser->table_rows++;
        if (parser->table == NO_TABLE || parser->table == STATISTICS || parser->damaged ||
            !classify(parser, name, rest, &row))
            return;
        *vec_push(&parser->block.rows) = row;
        /* CSV has no border to show that a last line is whole, but pads it with a delimiter. */
        bool may_be_cut = parser->in->unterminated && line.p[line.n - 1] != parser->delimiter;
        if (!read_values(parser, line) || may_be_cut) {
            input_error(
                parser->in,
                "expected a number for each of %zu threads: likwid's output is cut or damaged",
                parser->block.threads);
            parser->damaged = true;
        }
    }
}

/* False if the line is not part of the block. */
static bool read_drawn_line(Parser *parser, Text line)
{
    if (text_starts(line, "+-")) {
        parser->table_is_open = !parser->table_is_open || !parser->table_rows;
        if (!parser->table_is_open)
            parser->table_rows = 0;
        return true;
    }
    if (!text_eat(&line, "|"))
        return false;
    if (line.n)
        read_row(parser, line);
    return true;
}

static bool read_csv_line(Parser *parser, Text line)
{
    Text rest = line, name = unquoted(text_cut(&rest, parser->delimiter));
    Heading next;
    if (parse_heading(line, &next))
        return false;
    if (text_is(name, "TABLE"))
        return true;
    if (text_is(name, "STRUCT") || name.n == line.n)
        return false;
    /* Nothing marks the end of the metrics, and their values follow their names. */
    rest = unquoted(rest);
    bool is_ours =
        (rest.n && is_digit(rest.p[0])) || text_ends(name, " STAT") || text_is(name, "Metric");
    if ((!is_ours || is_digit(line.p[0])) && parser->table >= METRICS &&
        input_is_claimed(parser->in, line))
        return false;
    read_row(parser, line);
    return true;
}

static void read_tables(Parser *parser)
{
    Text line;
    while (input_line(parser->in, &line)) {
        line = text_trim(line);
        if (!line.n || (parser->delimiter == '|' ? read_drawn_line : read_csv_line)(parser, line))
            continue;
        /* Other processes' output may fall between the tables. */
        bool unfinished =
            parser->table_is_open || (parser->expects_metrics && parser->block.threads);
        if (!unfinished || input_is_claimed(parser->in, line)) {
            input_unread(parser->in);
            return;
        }
    }
}

/* The program's own output may lie between this line and the tables. */
static void read_cpu(Readers *readers, Text line)
{
    if (!text_eat(&line, CPU_TYPE))
        return;
    while (line.n && !is_letter(line.p[0]))
        line = text_after(line, 1);
    Text type = text_cut(&line, ',');
    type = unquoted(text_cut(&type, ';'));
    uint32_t machine = fingerprint(type);
    if (machine != readers->likwid_machine)
        readers->likwid = likwid_for_cpu(type);
    readers->likwid_machine = machine;
}

static bool is_about_cpu(Text line)
{
    return text_starts(line, CSV_START) || text_starts(line, "CPU ");
}

static void read_cpu_lines(Input *in, Readers *readers, Text line)
{
    do {
        read_cpu(readers, line);
        if (!input_line(in, &line))
            return;
        line = text_trim(line);
    } while (is_about_cpu(line));
    input_unread(in);
}

/* False if the lines start no block after all. */
static bool read_heading(Parser *parser, Readers *readers)
{
    Text line;
    Heading heading = {.delimiter = '|'};
    Buffer *name = &parser->block.name;
    if (!input_line(parser->in, &line))
        return false;
    line = text_trim(line);
    if (is_about_cpu(line)) {
        read_cpu_lines(parser->in, readers, line);
        return false;
    }
    if (text_eat(&line, "Region: ")) {
        buffer_add_text(name, line);
        if (!input_line(parser->in, &line))
            return false;
        if (!is_mpirun_group(text_trim(line), &heading.group_number)) {
            input_unread(parser->in);
            return false;
        }
    } else if (!is_mpirun_group(line, &heading.group_number)) {
        if (!parse_heading(line, &heading)) {
            input_unread(parser->in);
            return false;
        }
        buffer_add_text(name, heading.region);
    }
    parser->delimiter = heading.delimiter;
    parser->heading_is_certain = name->count || (heading.group.n > 1 && heading.group.p[1] < 'a');
    buffer_add_text(&parser->block.group, heading.group);
    parser->expects_metrics = heading.group.n && !text_is(heading.group, "Custom");
    parser->takes_turns = heading.group_number > 1;
    return true;
}

static void add_block(Parser *parser, Readers *readers)
{
    LikwidBlock *block = &parser->block;
    block->record = study_new_run(&readers->study, parser->in, readers->likwid,
                                  block->name.count ? SCOPE_PART : SCOPE_RUN);
    block->record.machine = readers->likwid_machine;
    block->record.took_turns = parser->takes_turns;
    if (!block->name.count)
        buffer_add_text(&block->name, TEXT("likwid"));
    if (parser->damaged)
        return;
    if (block->threads && !parser->table_is_open && !parser->expects_metrics)
        likwid_add(block, readers);
    else
        input_error(parser->in, "likwid's tables for '%.*s' are cut short",
                    TEXT_ARG(buffer_text(&block->name)));
}

static void read_block(Input *in, Readers *readers)
{
    Parser parser = {.in = in, .tally = &readers->cpu, .block.chip = UNKNOWN_CHIP};
    LikwidBlock *block = &parser.block;
    if (read_heading(&parser, readers))
        read_tables(&parser);
    if (!block->threads && !parser.table_is_open && !parser.heading_is_certain)
        readers->had_false_start = true;
    else
        add_block(&parser, readers);
    vec_free(&parser.cells);
    vec_free(&block->name);
    vec_free(&block->group);
    vec_free(&block->uncounted);
    vec_free(&block->thread_names);
    vec_free(&block->rows);
    vec_free(&block->values);
    arena_free(&block->arena);
}

static bool starts_block(Text line)
{
    Heading heading;
    return parse_heading(line, &heading);
}

static bool claims_likwid(Text line, const Input *in, void *context)
{
    Heading heading;
    line = text_trim(line);
    return parse_heading(line, &heading) || is_mpirun_group(line, &heading.group_number) ||
           text_starts(line, "Region: ") || text_starts(line, CSV_START) ||
           text_starts(line, CPU_TYPE);
}

static void read_likwid(Input *in, void *readers)
{
    read_reports(in, readers, &(Reports){&likwid_dialect, starts_block, read_block});
}

const Dialect likwid_dialect = {.name = "likwid",
                                .what = "likwid-perfctr's tables or CSV",
                                .form = DIALECT_LINES,
                                .claims = claims_likwid,
                                .read = read_likwid};
