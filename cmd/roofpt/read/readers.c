#include "readers.h"

Readers *readers_fork(const Readers *whole)
{
    Readers *part = ecalloc(1, sizeof *part);
    part->study = study_new(&whole->study.settings);
    part->cpu.catalog = whole->cpu.catalog;
    part->nvidia.catalog = whole->nvidia.catalog;
    part->amd.catalog = whole->amd.catalog;
    part->likwid = whole->likwid;
    part->likwid_machine = whole->likwid_machine;
    return part;
}

void readers_free(Readers *readers)
{
    study_free(&readers->study);
    tally_free(&readers->cpu);
    tally_free(&readers->nvidia);
    tally_free(&readers->amd);
    free(readers);
}

void add_benchmark(Study *study, const Input *in, Text name, const Record *measured)
{
    static const Profiler benchmark = {0};
    if (!study->settings.benchmarks)
        return;
    Record record = study_new_run(study, in, &benchmark, SCOPE_PART);
    record.name = study_name(study, name);
    record.seconds = measured->seconds;
    record.rates_only = measured->rates_only;
    record.known = measured->known;
    memcpy(record.amounts, measured->amounts, sizeof record.amounts);
    study_add(study, &record);
}
