/* The forms that a table of runs may come in. */
#include "common/compare/benchmarks.h"
#include "common/compare/runs.h"
#include "common/schema/hatchet_in.h"

static void read_with(void (*open)(TableIn *, Input *), Input *in, void *context)
{
    Runs *runs = context;
    TableIn table;
    Binding binding = {0};
    open(&table, in);
    runs->title_cells = table.columns;
    bool has_row = table_row(&table);
    runs->title_cells = has_row ? 0 : table.columns;
    runs->stream_has_rows |= has_row;
    runs->stream_has_prose |= !has_row && table.foreign_lines && !schema_of(&table);
    if (has_row && !runs->layout.measures.count)
        runs->first_column = arena_copy(&runs->layout.arena, table_name(&table, 0)).p;
    bool takes_any =
        !runs->rules->checks.count && !runs->rules->columns && !runs->purpose->time_alone;
    if (has_row && !table_refuses_document(&table, takes_any) &&
        layout_bind(&runs->layout, &binding, &table, runs->rules, runs->purpose))
        gather_rows(runs, &table, &binding);
    else
        while (has_row)
            has_row = table_row(&table);
    if (table.has_nested && table.foreign_lines && binding.is_foreign)
        say_error_at((Place){in->name, 0}, "these JSON objects are nested and of several kinds, so "
                                           "they are no table: take its rows out with jq -c");
    table_close(&table);
    binding_free(&binding);
}

static void read_table(Input *in, void *context)
{
    read_with(table_open_with_units, in, context);
}

static void read_hatchet(Input *in, void *context)
{
    read_with(hatchet_open, in, context);
}

static void read_benchmarks(Input *in, void *context)
{
    read_with(benchmarks_open, in, context);
}

/* How many cells a line has; 0 if one of them starts like a number or a comment. */
static size_t header_cells(Text line)
{
    size_t cells = 0;
    bool in_cell = false;
    /* Markdown is offered again, as TSV. */
    if (text_starts(line, "|"))
        return 0;
    /* NumPy marks its header as a comment, but it has no blanks, as prose has. */
    if (text_starts(line, "#") && !text_find_byte(text_trim(text_after(line, 1)), ' '))
        line = text_after(line, 1);
    for (size_t i = 0; i < line.n; i++) {
        char c = line.p[i];
        if (c == '\t' || c == ',' || c == ';' || c == '|') {
            in_cell = false;
        } else if (!in_cell && c != '"' && c != ' ') {
            if (is_digit(c) || c == '-' || c == '#' || c == '=')
                return 0;
            in_cell = true;
            cells++;
        }
    }
    return cells;
}

/* Any long log has lines that look like a header. A table may have a title that names the tool. */
static bool is_profilers_output(const Input *in)
{
    const Looks *looks = in->witness ? in->witness->looks : NULL;
    return looks && !looks->is_table && !in->forced &&
           (looks->mark[0] == '^' || in->foreign_lines > 1);
}

/* The first line of several words is the header, unless a wider one shows it to be a title. */
static bool resembles_header(Text start, const Input *in, size_t title_cells)
{
    start = text_trim(start);
    if (text_starts(start, "{") || text_starts(start, "["))
        return !in->recognised;
    return in->recognised ? title_cells && header_cells(start) > title_cells
                          : header_cells(start) > 1;
}

static bool claims_table(Text start, const Input *in, void *context)
{
    const Runs *runs = context;
    const Rules *rules = runs->rules;
    if (table_is_within(start))
        return false;
    if (schema_of_header(start))
        return true;
    if (runs->purpose->is_header)
        return runs->purpose->is_header(start, runs->purpose->context);
    if (runs->first_column && !runs->layout.measures.count && header_cells(start) > 1 &&
        table_has(start, runs->first_column))
        return true;
    const Measure *known =
        runs->layout.measures.count ? runs->layout.measures.items : rules->checks.items;
    if ((known &&
         (table_has(start, known->name) || table_has_such(start, is_measure_in_any_unit, known))) ||
        (rules->columns && table_has_all(start, rules->columns)))
        return true;
    if (rules->keys && *rules->keys)
        return table_has_all(start, rules->keys);
    return !rules->checks.count && !rules->columns && !is_profilers_output(in) &&
           resembles_header(start, in, runs->title_cells);
}

static const Dialect any_table = {.name = "table",
                                  .what = "TSV, CSV or JSON lines, with a header",
                                  .form = DIALECT_TABLE,
                                  .claims = claims_table,
                                  .read = read_table};

static const Dialect hatchet = HATCHET_DIALECT(read_hatchet);
static const Dialect hyperfine = {"hyperfine", "hyperfine --export-json", DIALECT_JSON,
                                  hyperfine_claims, read_benchmarks};
static const Dialect google_benchmark = {"gbench", "Google Benchmark's JSON", DIALECT_JSON,
                                         google_benchmark_claims, read_benchmarks};

const Dialect *const run_dialects[] = {&hatchet, &hyperfine, &google_benchmark, &any_table, NULL};

static void begin_stream(Input *in, void *context)
{
    Runs *runs = context;
    *vec_push(&runs->streams) = arena_copy(&runs->layout.arena, text_of(in->name)).p;
    runs->stream_has_rows = runs->stream_has_prose = false;
}

static void end_stream(Input *in, void *context)
{
    const Runs *runs = context;
    if (runs->stream_has_prose && !runs->stream_has_rows)
        say_error_at((Place){in->name, 0},
                     "this is not a table: no line fits what was taken for its header");
}

Reading reading_of_runs(Runs *runs, const Dialect *forced)
{
    const Rules *rules = runs->rules;
    const char *advice = rules->checks.count || rules->columns || rules->keys
                             ? "This program reads tables, with the columns that the options name"
                             : "This program reads tables";
    return (Reading){.dialects = run_dialects,
                     .forced = forced,
                     .context = runs,
                     .begin = begin_stream,
                     .end = end_stream,
                     .advice = runs->purpose->advice ? runs->purpose->advice : advice};
}
