/* profscale: speed-up and efficiency over runs. */
#include "common/cli/options.h"
#include "write.h"

/* As many as a person takes in; a pipe gets all. */
enum { TOP_IN_TEXT = 10 };

static const char examples[] = "tp2json run*.out | profscale --weak\n"
                               "tp2json run*.out | profscale -x threads -s findings\n"
                               "profscale --ranks 8,64,512 small.tsv medium.tsv large.tsv\n";

static const char *option_ranks(const char *argument, void *target)
{
    Settings *settings = target;
    Text rest = text_of(argument);
    do {
        uint64_t ranks;
        if (!parse_u64(text_cut(&rest, ','), &ranks) || ranks == 0)
            return "rank counts between commas, such as 8,64,512";
        *vec_push(&settings->ranks) = ranks;
    } while (rest.n);
    return NULL;
}

int main(int argc, char **argv)
{
    Settings settings = {0};
    const Option options[] = {
        {"weak", 'w', NULL, "the work grew with the ranks (default: it stayed the same)",
         option_switch, &settings.weak},
        {"time", 't', "COLUMN", "the times (default: excl_avg, or the table's own)", option_string,
         &settings.time_column},
        ROW_OPTIONS(settings.rules),
        {"sum", 0, NULL, "a run's rows are its parts, whatever their column is called",
         option_switch, &settings.sum},
        {"ranks", 0, "N,...", "the rank counts of runs that have none, in order", option_ranks,
         &settings},
        {"ranks-column", 'x', "COLUMN",
         "what was scaled, such as threads or a tag (default: ranks)", option_string,
         &settings.ranks_column},
        {"top", 0, "N", "only the names that lose most (default: 10 in text, else all)",
         option_count, &settings.top},
        {0},
    };
    const Program program = {
        .name = "profscale",
        .summary = "speed-up and efficiency over runs",
        .examples = examples,
        .options = options,
        .tables = profscale_tables,
        .dialects = run_dialects,
    };
    Invocation invocation = program_start(&program, argc, argv);
    if (invocation.table != &profscale_scaling)
        invocation.style.top = settings.top;
    else if (!settings.top && style_is_for_people(&invocation.style))
        settings.top = TOP_IN_TEXT;

    Purpose purpose = scaling_purpose(&settings);
    Runs runs = {.rules = &settings.rules, .purpose = &purpose};
    Reading reading = reading_of_runs(&runs, invocation.dialect);
    read_operands(&reading, invocation.operands);
    Scaling scaling = scaling_of(&runs, &settings);
    if (invocation.table == &profscale_scaling)
        write_scaling(&scaling, &invocation.style);
    else
        write_findings(&scaling, &invocation.style);

    scaling_free(&scaling);
    runs_free(&runs);
    reading_free(&reading);
    vec_free(&settings.ranks);
    return program_finish();
}
