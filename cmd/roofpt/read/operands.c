#include "operands.h"

#include "in_parts.h"
#include "likwid_block.h"
#include "rocprof_runs.h"
#include "sde_run.h"

const Dialect *const roofpt_dialects[] = {
    &sde_dialect,      &sde_mask_dialect,     &likwid_dialect,
    &perf_dialect,     &perf_json_dialect,    &ncu_dialect,
    &ncu_text_dialect, &ncu_report_dialect,   &rocprof_dialect,
    &ert_dialect,      &stream_dialect,       &stream_csv_dialect,
    &nersc_dialect,    &likwid_bench_dialect, &amd_roofs_dialect,
    &roofs_dialect,    &table_dialect,        NULL,
};

static size_t found_so_far(const Readers *readers)
{
    return readers->study.runs + readers->study.roof_count;
}

static void begin_stream(Input *in, void *context)
{
    Readers *readers = context;
    readers->likwid = likwid_for_cpu(TEXT(""));
    readers->likwid_machine = 0;
    readers->sde_process = (SdeProcess){0};
    readers->had_false_start = false;
    readers->found_before = found_so_far(readers);
}

/* One rank of several may well print nothing but likwid's banner. */
static void end_stream(Input *in, void *context)
{
    const Readers *readers = context;
    if (readers->had_false_start && found_so_far(readers) == readers->found_before &&
        in->label == NO_LABEL && !in->host.n)
        say_error_at((Place){in->name, 0},
                     "not recognised. It starts as likwid's output does, but has no tables");
}

void read_study(Study *study, const Dialect *forced, char *const *operands)
{
    Catalog cpu, nvidia, amd;
    catalog_make(&cpu, cpu_formulas, cpu_doubts);
    catalog_make(&nvidia, nvidia_formulas, nvidia_doubts);
    catalog_make(&amd, amd_formulas, amd_doubts);
    Readers *readers = ecalloc(1, sizeof *readers);
    *readers = (Readers){*study, {&cpu}, {&nvidia}, {&amd}};

    Reading reading = {.dialects = roofpt_dialects,
                       .forced = forced,
                       .context = readers,
                       .begin = begin_stream,
                       .end = end_stream,
                       .parting = &readers_parting};
    read_operands(&reading, operands);
    if (readers->sde)
        sde_finish(readers->sde, &readers->study);
    rocprof_finish(readers);

    *study = readers->study;
    readers->study = (Study){0};
    readers_parting.free(readers);
    reading_free(&reading);
    catalog_free(&cpu);
    catalog_free(&nvidia);
    catalog_free(&amd);
}
