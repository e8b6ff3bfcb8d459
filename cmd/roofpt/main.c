/* roofpt: roofline points from CPU and GPU counters, and how far each is from its roof. */
#include "cmd/roofpt/read/operands.h"
#include "cmd/roofpt/write/write.h"
#include "common/cli/options.h"

static const char *option_precision(const char *argument, void *target)
{
    Quantity *precision = target;
    *precision = precision_in(text_of(argument));
    return *precision == FLOPS_ANY ? "a precision such as fp64, fp32, fp16 or matrix_bf16" : NULL;
}

static const char *option_peak(const char *argument, void *target)
{
    const char *equals = strchr(argument, '=');
    Quantity precision = equals ? precision_in(text_span(argument, equals)) : FLOPS_ANY;
    if (equals && precision == FLOPS_ANY)
        return "GFLOP/s, perhaps after a precision, as in fp32=2400";
    return option_positive(equals ? equals + 1 : argument,
                           &((Ceilings *)target)->values[precision]);
}

static const char *option_bandwidth(const char *argument, void *target)
{
    const char *equals = strchr(argument, '=');
    Quantity level = equals ? level_named(text_span(argument, equals)) : BYTES_DRAM;
    if (level == NO_QUANTITY)
        return "GB/s, perhaps after a level (" LEVEL_NAMES "), as in L2=900";
    return option_positive(equals ? equals + 1 : argument, &((Ceilings *)target)->values[level]);
}

static Invocation start(int argc, char **argv, Settings *settings, Ceilings *given)
{
    const Option options[] = {
        {"time", 0, "SECONDS", "the run time, from a run without SDE", option_positive,
         &settings->seconds},
        {"peak", 0, "[PRECISION=]GFLOPS", "a compute ceiling", option_peak, given},
        {"bandwidth", 0, "[LEVEL=]GBS", "a memory ceiling (DRAM if bare)", option_bandwidth, given},
        {"precision", 0, "PRECISION", "judge against this precision's peak", option_precision,
         &settings->precision},
        {"name", 0, "NAME", "name every point, so that different tools' runs join", option_string,
         &settings->name},
        {"by", 'b', BY_CHOICES, "a point for each of these", option_choice, &settings->by},
        {"sum", 0, NULL, "add repeated runs of a name, and their times", option_switch,
         &settings->sum},
        {"ranks", 0, NULL, "add runs that ran at once, taking the longest time", option_switch,
         &settings->ranks},
        {"benchmarks", 0, NULL, "list STREAM's and likwid-bench's kernels as points too",
         option_switch, &settings->benchmarks},
        {0},
    };
    const Program program = {
        .name = "roofpt",
        .summary = "roofline points, and how far each is from its roof",
        .examples = "roofpt --time 1.2 < sde-mix-out.txt\n"
                    "roofpt likwid.txt roofline.json\n"
                    "roofpt --peak 9700 --bandwidth 1555 --by launch ncu.csv\n",
        .options = options,
        .tables = roofpt_tables,
        .dialects = roofpt_dialects,
        .own_formats = "sde",
    };
    Invocation invocation = program_start(&program, argc, argv);
    if (settings->sum && settings->ranks)
        say_usage("--sum adds times and --ranks takes the longest: choose one");
    if (invocation.style.format == FORMAT_OWN &&
        (invocation.table != &roofpt_points || style_needs_table(&invocation.style)))
        say_usage("--output sde has fixed lines, so it takes no --show or --fields");
    settings->keep_readings = invocation.table == &roofpt_counters;
    return invocation;
}

static void read_all(Study *study, const Ceilings *given, const Invocation *invocation)
{
    uint32_t source = map_intern(&study->sources, TEXT("command line"));
    study_add_roofs(study, given, (Roof){.source = source, .origin = BY_HAND});
    read_study(study, invocation->dialect, invocation->operands);
    notes_say(&study->notes);
    if (study->record_count == 0)
        return;
    study_index_roofs(study);
    if (study->settings.by != BY_NAME && !study->refined)
        say_note("--by changes nothing: this input has no such parts");
}

int main(int argc, char **argv)
{
    Settings settings = {.by = BY_NAME};
    Ceilings given = {0};
    Invocation invocation = start(argc, argv, &settings, &given);
    Study study = study_new(&settings);
    if (invocation.style.format == FORMAT_OWN) {
        read_all(&study, &given, &invocation);
        write_sde_totals(&study);
    } else if (invocation.table == &findings_table) {
        Findings findings = findings_open(&invocation.style);
        read_all(&study, &given, &invocation);
        write_findings(&study, &findings);
        findings_close(&findings);
    } else {
        TableOut *out = table_out_open(invocation.table, &invocation.style);
        read_all(&study, &given, &invocation);
        (invocation.table == &roofpt_roofs      ? write_roofs
         : invocation.table == &roofpt_counters ? write_counters
                                                : write_points)(&study, out);
        table_out_close(out);
    }
    study_free(&study);
    return program_finish();
}
