/* iohist: how large and how slow the I/Os and copies in a trace were. */
#include "cmd/iohist/read/readers.h"
#include "cmd/iohist/write/report.h"
#include "common/base/units.h"
#include "common/cli/options.h"
#include "paths.h"

/* In the order in which they are offered a line: the last resorts come last. */
static const Dialect *const dialects[] = {
    &nsys_sqlite_dialect,
    &nsys_report_dialect,
    &sizeless_binary_dialect,
    &strace_dialect,
    &blkparse_dialect,
    &biosnoop_dialect,
    &fio_iolog_dialect,
    &fio_log_dialect,
    &dxt_dialect,
    &darshan_dialect,
    &kineto_dialect,
    &nsys_json_dialect,
    &nsys_csv_dialect,
    &nvprof_dialect,
    &table_dialect,
    &sizeless_text_dialect,
    &fields_dialect,
    &sizes_dialect,
    NULL,
};

static const char examples[] =
    "strace -f cp big copy 2>&1 | iohist                     a histogram of each op\n"
    "iohist -s summary --by file --path /scratch trace.txt   small, unaligned or slow?\n"
    "iohist -s findings trace.txt                            what costs time, and what to try\n"
    "iohist -s time --by file --top 10 trace.txt             where the time went, fsync too\n"
    "iohist report.nsys-rep                                  KvikIO calls and CUDA copies\n"
    "rocp-corr trace.csv | iohist                            ROCm copies\n"
    "find . -type f -printf '%s\\n' | iohist                  file sizes\n"
    "srun sh -c 'iohist -s sizes trace.$SLURM_PROCID' | iohist\n";

static const char *option_size(const char *argument, void *target)
{
    return parse_size(text_of(argument), target) && *(uint64_t *)target
               ? NULL
               : "a size such as 4096, 4K or 1.5MiB";
}

static Invocation start(Settings *settings, int argc, char **argv)
{
    const Option options[] = {
        {"by", 'b', "COLUMNS",
         "group also by file, dir, pid, rank, host, source or a table's columns", option_by,
         settings},
        {"bins", 0, "PARTS", "split each doubling in so many parts; or darshan", option_binning,
         &settings->binning},
        {"interval", 0, "TIME", "of the rates table, in seconds or as 100ms (about 100 rows)",
         option_interval, &settings->interval_ns},
        {"layer", 'l', "NAMES", "keep only these layers", option_name_list, &settings->layers},
        {"files", 0, NULL, "keep only files and disks: no pipes, sockets or terminals",
         option_switch, &settings->only_files},
        {"path", 'p', "FILE", "keep only this path and those under it (may be repeated)",
         option_name, &settings->paths},
        {"exclude", 'x', "FILE", "leave out this path and those under it (may be repeated)",
         option_name, &settings->excluded_paths},
        {"align", 0, "SIZE", "what aligned sizes and offsets are multiples of (4096)", option_size,
         &settings->align_bytes},
        {"small", 0, "SIZE", "what small calls are below (64K)", option_size,
         &settings->small_bytes},
        {"column", 'c', "COLUMN", "the name or number of a table's size column (bytes)",
         option_column, settings},
        {"unit", 0, "UNIT", "the unit of sizes in a list or table that states none, such as K",
         option_unit, &settings->unit_bytes},
        {"range", 0, "NAME", "an NVTX range whose payload is a size (may be repeated)", option_name,
         &settings->ranges},
        {0},
    };
    const Program program = {.name = "iohist",
                             .summary =
                                 "how large and how slow the I/Os and copies in a trace were",
                             .examples = examples,
                             .options = options,
                             .tables = iohist_tables,
                             .dialects = dialects};
    return program_start(&program, argc, argv);
}

/* How a table is made from a tally. */
typedef struct {
    const Table *table;
    unsigned wanted;
    TallyPlan plan;
    void (*write)(const Report *report, Tally *tally);
} Recipe;

enum { EXACT_SIZES_MAX = 1 << 20, EXACT_DURATIONS_MAX = 1 << 14, DRAWN_SPANS_MAX = 1 << 18 };

static const Recipe recipes[] = {
    {&iohist_bins, HAS_DURATION, {BY_BIN}, write_bins},
    {&iohist_sizes, HAS_DURATION | WANTS_SIZES, {BY_SIZE}, write_sizes},
    {&iohist_summary,
     HAS_ALL,
     {BY_SIZE, EXACT_SIZES_MAX, .has_patterns = true, .follows_offsets = true,
      .spans_max = UINT64_MAX},
     write_summary},
    {&iohist_time,
     HAS_DURATION | WANTS_SIZELESS,
     {BY_DURATION, EXACT_DURATIONS_MAX, .counts_all = true},
     write_time},
};

static const Recipe histogram_recipe = {
    .wanted = HAS_DURATION | HAS_START,
    {BY_BIN, .has_patterns = true, .spans_max = DRAWN_SPANS_MAX}};

static const Recipe findings_recipe = {
    .wanted = HAS_ALL | WANTS_SIZELESS | WANTS_ROUGH_START,
    {BY_NOTHING, .has_patterns = true, .follows_offsets = true, .counts_all = true}};

static void read_trace(Kinds *kinds, const Invocation *invocation, unsigned wanted,
                       const Sink *sink, void *sink_state)
{
    const Settings *settings = kinds->settings;
    for (size_t i = 0; i < settings->by.count; i++)
        wanted |=
            settings->by.items[i].part |
            known_if(settings->by.items[i].part == HAS_PID && (wanted & HAS_OFFSET), WANTS_ORDER);
    wanted |= known_if(selects_paths(settings) || (wanted & HAS_DIRECTORY), HAS_FILE);
    Trace trace = {settings, kinds, wanted, sink, sink_state};
    Reading reading = {.dialects = dialects,
                       .forced = invocation->dialect,
                       .context = &trace,
                       .begin = trace_begin_stream,
                       .end = trace_end_stream,
                       .parting = &trace_parting,
                       .streams_stand_alone = true,
                       .passes_over_empty = true,
                       .advice = "-c names a table's size column (-c 5 for ls -l); "
                                 "-i sizes reads a list of sizes"};
    read_operands(&reading, invocation->operands);
    reading_free(&reading);
    trace_check(&trace);
    trace_free(&trace);
}

static Tally read_tally(Kinds *kinds, const Invocation *invocation, const Recipe *recipe)
{
    Tally tally = tally_start(kinds, &recipe->plan);
    read_trace(kinds, invocation, recipe->wanted, &tally_sink, &tally);
    tally_sort(&tally);
    return tally;
}

static void make_table(Kinds *kinds, const Invocation *invocation)
{
    Report report;
    report_open(&report, invocation->table, &invocation->style, kinds->settings);
    if (invocation->table == &iohist_events) {
        read_trace(kinds, invocation, HAS_ALL | WANTS_SIZES | WANTS_ORDER, &events_sink, &report);
    } else if (invocation->table == &iohist_rates) {
        Spool spool = EMPTY_SPOOL;
        Timeline timeline = {.keys = {kinds}, .calls = {&spool}};
        read_trace(kinds, invocation, HAS_DURATION | HAS_START | WANTS_ROUGH_START, &timeline_sink,
                   &timeline);
        timeline_divide(&timeline);
        write_rates(&report, &timeline);
        timeline_free(&timeline);
        spool_free(&spool);
    } else {
        const Recipe *recipe = recipes;
        while (recipe->table != invocation->table)
            recipe++;
        Tally tally = read_tally(kinds, invocation, recipe);
        recipe->write(&report, &tally);
        tally_free(&tally);
    }
    table_out_close(report.out);
}

static void make_histogram(Kinds *kinds, const Invocation *invocation)
{
    Tally tally = read_tally(kinds, invocation, &histogram_recipe);
    write_histogram(&tally);
    tally_free(&tally);
}

static void make_findings(Kinds *kinds, const Invocation *invocation, Settings *settings)
{
    bool by_source = settings->by.count;
    if (by_source && (settings->by.count > 1 || settings->by.items[0].part != HAS_SOURCE))
        say_usage("--by: findings name files and ranks by themselves, and take only source");
    settings_clear_by(settings);
    option_by("file,rank,host,source", settings);
    Findings findings = findings_open(&invocation->style);
    Tally tally = read_tally(kinds, invocation, &findings_recipe);
    find_findings(&findings, &tally, by_source);
    findings_close(&findings);
    tally_free(&tally);
}

int main(int argc, char **argv)
{
    Settings settings = {.binning = {.parts = 1}, .align_bytes = 4096, .small_bytes = 64 << 10};
    Invocation invocation = start(&settings, argc, argv);
    settings.has_several_operands = invocation.operands[0] && invocation.operands[1];
    Kinds kinds = {&settings, PTHREAD_MUTEX_INITIALIZER};
    if (invocation.table == &findings_table)
        make_findings(&kinds, &invocation, &settings);
    else if (invocation.table == &iohist_bins && invocation.style.format == FORMAT_TEXT &&
             !style_needs_table(&invocation.style))
        make_histogram(&kinds, &invocation);
    else
        make_table(&kinds, &invocation);
    kinds_free(&kinds);
    settings_free(&settings);
    return program_finish();
}
