/* tp2json: AMReX TinyProfiler reports, for Hatchet and as tables. */
#include "cmd/tp2json/read/tinyprofiler.h"
#include "cmd/tp2json/write/writer.h"
#include "common/cli/options.h"
#include "log.h"

static const Dialect *const dialects[] = {&tinyprofiler_dialect, NULL};

static const char examples[] = "tp2json < run.out | jq\n"
                               "tp2json -o text run.out\n"
                               "tp2json -s findings -o text run.out\n"
                               "tp2json -s runs -o tsv run*.out\n"
                               "tp2json run*.out | profscale --weak\n";

/* The output is JSON even on a terminal: Hatchet's, unless that cannot hold what was asked for. */
static TableStyle choose_style(const Invocation *invocation)
{
    TableStyle style = invocation->style;
    bool fits_hatchet = invocation->table == &tp2json_timers && !style_needs_table(&style);
    if (!invocation->format)
        style.format = fits_hatchet ? FORMAT_OWN : FORMAT_JSON;
    else if (style.format == FORMAT_OWN && !fits_hatchet)
        say_usage("--output hatchet holds the whole timers table only; try --output json");
    return style;
}

static void complete_selection(Selection *selection, const Table *table)
{
    if (selection->region && selection->all_regions)
        say_usage("give --region or --all-regions, not both");
    if (table == &findings_table && (selection->all_regions || selection->all_reports))
        say_usage("findings are of one region and each run's last report; try --region");
    if (!selection->region)
        selection->region = MAIN_REGION;
    selection->timers = table == &tp2json_timers || table == &findings_table;
    selection->memory = table == &tp2json_memory;
}

static void end_operand(const char *name, void *log)
{
    log_end_operand(log, name);
}

int main(int argc, char **argv)
{
    Selection selection = {0};
    const Option options[] = {
        {"all-reports", 0, NULL, "every report of a run, not only its last", option_switch,
         &selection.all_reports},
        {"region", 0, "NAME", "the timers of this region (default: main, the whole run)",
         option_string, &selection.region},
        {"all-regions", 0, NULL, "the timers of the whole run and of every region", option_switch,
         &selection.all_regions},
        {"ranks", 0, "N", "the rank count of runs whose log does not give it", option_count,
         &selection.ranks},
        {0},
    };
    const Program program = {
        .name = "tp2json",
        .summary = "AMReX TinyProfiler reports, for Hatchet and as tables",
        .examples = examples,
        .options = options,
        .tables = tp2json_tables,
        .dialects = dialects,
        .own_formats = "hatchet",
        .output_help = "hatchet for the whole timers table, else json",
    };
    Invocation invocation = program_start(&program, argc, argv);
    complete_selection(&selection, invocation.table);
    TableStyle style = choose_style(&invocation);

    Writer writer = writer_open(&selection, invocation.table, &style);
    Log log = {.selection = &selection, .writer = &writer};
    Reading reading = {.dialects = dialects,
                       .forced = invocation.dialect,
                       .context = &log,
                       .advice = "It has no TinyProfiler report or AMReX banner",
                       .finish = end_operand,
                       .parting = &log_parting};
    read_operands(&reading, invocation.operands);

    log_free(&log);
    writer_close(&writer);
    reading_free(&reading);
    return program_finish();
}
