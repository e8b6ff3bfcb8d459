/*
 * Nsight Compute's text, on the details page or the raw page.
 *
 *     [4711] app@127.0.0.1
 *       axpy(float *, int) (4096, 1, 1)x(256, 1, 1), Context 1, Stream 7, Device 0, CC 8.0
 *         Section: Command line profiler metrics
 *         ---------------------- ----------- ------------
 *         Metric Name            Metric Unit Metric Value
 *         ---------------------- ----------- ------------
 *         dram__bytes.sum              Mbyte        12.00
 *         ---------------------- ----------- ------------
 *
 * Before 2023 a launch has its date in place of its sizes, and tables have no header. The raw page
 * has a rule only beneath its header. A summary has ", Invocations N", and ends each row with the
 * average.
 */
#include "ncu.h"

#include "common/read/prefix.h"
#include "in_parts.h"

typedef struct {
    Input *in;
    Readers *readers;
    NcuRun run;
    NcuWords *words;
    NcuHelpers *helpers; /* the whole's idle ones */
    uint64_t launches;
    char decimal_mark, assumed_mark;

    bool in_table, has_rule;
    size_t table_rows;
    size_t unit_at, unit_end, value_at; /* columns of the last rule */
    TensorPath item_path;
} Parser;

typedef struct {
    Text kernel, capability;
    uint64_t invocations;
} Heading;

/* Without the " (4096, 1, 1)x(256, 1, 1)" or ", 2020-Nov-02 19:24:33" that follows it. */
static Text bare_kernel(Text name)
{
    static const char date[] = ", 2020-Nov-02 19:24:33";
    const char *times = text_ends(name, ")") ? text_find_last_byte(name, 'x') : NULL;
    if (times && times > name.p && times[-1] == ')') {
        const char *grid = text_find_last_byte(text_span(name.p, times), '(');
        return grid ? text_span(name.p, grid) : name;
    }
    Text end = text_after(name, name.n >= sizeof date ? name.n - strlen(date) : name.n);
    bool is_date = end.n && text_starts(end, ", 20") && end.p[end.n - 3] == ':';
    return is_date ? text_span(name.p, end.p) : name;
}

/* Takes ", Key value" from the end, for as long as the key is one of a launch's. */
static bool parse_heading(Text line, Heading *heading)
{
    if (!split_has_any(line, ",") ||
        (!split_find_text(line, ", Stream ") && !split_find_text(line, "nvocations")))
        return false;
    *heading = (Heading){.invocations = 1};
    unsigned fields = 0;
    line = text_trim(line);
    for (const char *comma; (comma = text_find_last_byte(line, ',')); fields++) {
        Text field = text_trim(text_span(comma + 1, text_end(line))),
             value = text_last_word(&field);
        field = text_trim(field);
        if (text_is(field, "CC"))
            heading->capability = value;
        else if (text_is(field, "Invocations") || text_is(value, "invocations"))
            fields +=
                parse_u64(text_is(field, "Invocations") ? value : field, &heading->invocations);
        else if (!text_in_list(field, "Context,Stream,Device,Block Size,Grid Size"))
            break;
        line = text_span(line.p, comma);
    }
    heading->kernel = bare_kernel(line);
    return fields >= 2 && heading->kernel.n;
}

static void end_launch(Parser *parser)
{
    NcuLaunch *launch = &parser->run.launch;
    if (parser->in_table && input_leaves_to_whole(parser->in))
        return;
    /* The raw page's table ends only at a blank line, which is easily lost. */
    bool is_as_before = launch->values.count && launch->values.count == parser->run.previous_values;
    if (launch->is_open && parser->in_table && !launch->damaged && !is_as_before) {
        input_error(parser->in, "a table of '%.*s' is cut short, so its launch is left out",
                    TEXT_ARG(buffer_text(&launch->kernel)));
        launch->damaged = true;
    }
    parser->in_table = false;
    ncu_finish_launch(&parser->run);
}

static void start_launch(Parser *parser, const Heading *heading)
{
    end_launch(parser);
    ncu_start_launch(&parser->run.launch, parser->in, heading->kernel, heading->capability);
    parser->item_path = (TensorPath){0};
    parser->run.launch.id = parser->launches++;
    parser->run.launch.invocations = heading->invocations;
}

static bool ends_like_rule(Text line)
{
    return text_ends(line, "---") && text_has(line, "- -");
}

static bool is_rule(Text line)
{
    line = text_trim(line);
    return text_starts(line, "----") && ends_like_rule(line);
}

static void read_rule(Parser *parser, Text line)
{
    parser->in_table = !parser->in_table || !parser->table_rows;
    parser->table_rows = 0;
    parser->has_rule = true;
    Text rest = line;
    text_word(&rest);
    Text unit = text_word(&rest);
    parser->unit_at = (size_t)(unit.p - line.p);
    parser->unit_end = parser->unit_at + unit.n;
    Text last = text_last_word(&rest);
    parser->value_at = (size_t)((last.n ? last : unit).p - line.p);
}

/* Blanks may have been squeezed on the way. Names and numbers have none, though labels do. */
static void split_row(const Parser *parser, Text line, Text *name, Text *unit, Text *value)
{
    if (line.n > parser->value_at && line.p[parser->unit_at - 1] == ' ' &&
        line.p[parser->value_at - 1] == ' ' && parser->unit_end < line.n) {
        *name = text_trim((Text){line.p, parser->unit_at});
        *unit = text_span(line.p + parser->unit_at, line.p + parser->unit_end);
        *value = text_after(line, parser->value_at);
        return;
    }
    *value = text_last_word(&line);
    *name = text_word(&line);
    *unit = text_word(&line);
    if (!text_has(*name, "__"))
        *name = TEXT("");
}

static void read_row(Parser *parser, Text line)
{
    if (text_starts(text_trim_left(line), "Metric Name"))
        return;
    parser->table_rows++;
    Text name, unit, value;
    split_row(parser, line, &name, &unit, &value);
    NcuMetric metric = *ncu_metric(parser->words, parser->run.tally->catalog, name);
    if (metric.takes_path)
        metric.path = parser->item_path;
    if (metric.kind != UNUSED_METRIC && !parser->in->unterminated)
        ncu_read_value(&parser->run.launch, &metric, ncu_unit(parser->words, unit), value,
                       parser->in, &parser->decimal_mark);
}

static void refuse_prefix(Parser *parser)
{
    input_error(parser->in,
                "each line starts with a prefix of an unknown form; remove it with cut or sed");
    input_abandon(parser->in);
    parser->run.launch.damaged = true;
}

/* "[4711] app@127.0.0.1" */
static bool is_process(Text line)
{
    uint64_t pid;
    return text_eat(&line, "[") && take_u64(&line, &pid) && text_starts(line, "] ") &&
           text_has(line, "@");
}

/* False if the line is not the run's. Nothing shows whether another process is of this report. */
static bool read_line(Parser *parser, Text line)
{
    Heading heading;
    if (!text_trim(line).n && !parser->in->unterminated)
        parser->in_table = false;
    else if (is_rule(line))
        read_rule(parser, line);
    else if (parse_heading(line, &heading))
        start_launch(parser, &heading);
    else if (parser->in_table && text_starts(line, " "))
        read_row(parser, line);
    else if (split_find_text(line, "Src:"))
        parser->item_path = ncu_item_path(parser->words, line);
    else if (!parser->has_rule && ends_like_rule(line) && text_has(line, "---- ----"))
        refuse_prefix(parser);
    else
        return !is_process(line) && !input_is_claimed(parser->in, line);
    return true;
}

static void read_lines(Input *in, void *state)
{
    Parser *parser = state;
    parser->in = in;
    if (parser->run.helper)
        ncu_start_run(&parser->run, parser->readers, in);
    else
        ncu_helpers_finish(parser->helpers, &parser->run);
    for (Text line; input_line(in, &line);) {
        if (!read_line(parser, line)) {
            input_unread(in);
            return;
        }
    }
    /* An edge is the start of another launch. */
    if (!parser->in_table || input_leaves_to_whole(in))
        end_launch(parser);
}

static bool is_heading(Text line)
{
    Heading heading;
    return parse_heading(line, &heading) && !is_rule(line);
}

static const char *launch_start(Text text, const void *parser)
{
    return first_line_that(text, is_heading);
}

static void *fork_parser(void *state)
{
    const Parser *whole = state;
    Parser *part = ecalloc(1, sizeof *part);
    part->readers = readers_fork(whole->readers);
    part->helpers = whole->helpers;
    part->run.helper = ncu_helper_take(whole->helpers);
    part->words = &part->run.helper->words;
    part->decimal_mark = part->assumed_mark = whole->decimal_mark;
    return part;
}

/* A part does not know its launches' numbers. */
static bool merge_parser(void *whole_state, void *part_state)
{
    Parser *whole = whole_state, *part = part_state;
    if (whole->in_table || part->run.has_used_ids || whole->decimal_mark != part->assumed_mark)
        return false;
    ncu_merge_run(&whole->run, &part->run);
    part->run.helper->is_merged = true;
    whole->launches += part->launches;
    whole->decimal_mark = part->decimal_mark;
    whole->has_rule |= part->has_rule;
    return true;
}

static void free_parser(void *state)
{
    Parser *part = state;
    ncu_launch_free(&part->run.launch);
    *vec_push(part->helpers) = part->run.helper;
    readers_free(part->readers);
    free(part);
}

static void read_ncu_text(Input *in, void *readers)
{
    static const Parting parting = {fork_parser, merge_parser, free_parser};
    NcuWords words = {0};
    NcuHelpers helpers = {0};
    Parser parser = {.readers = readers, .words = &words, .helpers = &helpers};
    ncu_start_run(&parser.run, readers, in);
    read_in_parts(in, read_lines, launch_start, &parting, &parser);
    ncu_helpers_finish(&helpers, &parser.run);
    end_launch(&parser);
    ncu_finish_run(&parser.run);
    ncu_launch_free(&parser.run.launch);
    ncu_words_free(&words);
}

static bool claims_ncu_text(Text line, const Input *in, void *context)
{
    Heading heading;
    Prefix prefix;
    if (!parse_heading(line, &heading))
        return false;
    /* A kernel may have any name, but none that starts with a time. */
    const PrefixForm *form = prefix_of(line, &prefix);
    return !form || form->certainty != PREFIX_AMBIGUOUS;
}

const Dialect ncu_text_dialect = {.name = "ncu-text",
                                  .what = "Nsight Compute's text",
                                  .form = DIALECT_LINES,
                                  .claims = claims_ncu_text,
                                  .read = read_ncu_text};
