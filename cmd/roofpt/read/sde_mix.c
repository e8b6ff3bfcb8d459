/*
 * The same work is listed for each thread, for the busiest functions of each thread and of all
 * threads, and last for the whole process.
 */
#include "sde_mix.h"

void sde_mix_drop(SdeMix *mix)
{
    intmap_free(&mix->held.names);
    vec_free(&mix->held.parts);
    vec_free(&mix->rows);
    arena_free(&mix->counters);
    *mix = (SdeMix){mix->in, mix->readers};
}

void sde_mix_add_row(SdeMix *mix, SdeRow row)
{
    row.counter = arena_copy(&mix->counters, row.counter);
    *vec_push(&mix->rows) = row;
}

static void hold(SdeMix *mix, uint32_t name, const SdeWork *work)
{
    sde_run_add(&mix->held, 0, name, work);
    while (mix->named_rows < mix->rows.count)
        mix->rows.items[mix->named_rows++].name = name;
}

/* The rest of the process, beside the functions that have a histogram. */
static void hold_remainder(SdeMix *mix, SdeWork total)
{
    for (size_t id = 0; id < mix->held.parts.count; id++)
        for (int i = 0; i < SUM_COUNT; i++)
            total.sums[i] = fmaxl(0, total.sums[i] - mix->held.parts.items[id].work.sums[i]);
    hold(mix, map_intern(&mix->readers->study.names, TEXT("(other functions)")), &total);
}

/* Ranks may do the same work, but not also in the same threads and at the same addresses. */
static bool is_new_process(const SdeMix *mix, const SdeSection *total)
{
    SdeProcess *process = &mix->readers->sde_process;
    if (!process->os_thread)
        return true;
    double proof[SUM_COUNT + 4] = {(double)process->os_thread, process->images, process->totals++,
                                   (double)total->instructions};
    for (int i = 0; i < SUM_COUNT; i++)
        proof[4 + i] = (double)total->work.sums[i];
    const Map *proofs = &mix->in->witness->all->proofs;
    uint32_t known = map_count(proofs);
    if (!input_is_new_run(mix->in, (Text){(const char *)proof, sizeof proof}))
        return false;
    if (map_count(proofs) == known)
        say_note_at(input_place_of(mix->in, total->line_number),
                    "left out: this process's counts came earlier in the file");
    return map_count(proofs) > known;
}

static void add_process(SdeMix *mix, const SdeSection *total)
{
    Study *study = &mix->readers->study;
    SdeRun *run = sde_run(mix->readers, mix->in);
    bool has_parts = study->settings.by == BY_FUNCTION || mix->held.parts.count;
    if (has_parts)
        mix->rows.count = mix->named_rows;
    else
        hold(mix, sde_part_name(study, run->mixes, 0), &total->work);
    if (study->settings.by == BY_FUNCTION)
        hold_remainder(mix, total->work);

    Record owner = run->record;
    owner.source = study_source(study, mix->in);
    for (size_t id = 0; id < mix->held.parts.count; id++)
        sde_run_add(run, owner.source, (uint32_t)mix->held.names.keys.items[id],
                    &mix->held.parts.items[id].work);
    for (size_t i = 0; i < mix->rows.count; i++) {
        const SdeRow *row = &mix->rows.items[i];
        owner.name = row->name;
        study_add_reading(study, &owner, row->counter, row->count, row->weight, row->quantity);
    }
    run->mixes++;
}

void sde_mix_add(SdeMix *mix, const SdeSection *section)
{
    Study *study = &mix->readers->study;
    switch (section->kind) {
    case FILE_START:
        sde_mix_drop(mix);
        mix->readers->sde_process = (SdeProcess){section->thread, section->images};
        break;
    case OF_THREAD:
        hold(mix, sde_part_name(study, 0, section->thread), &section->work);
        break;
    case ALL_THREADS_START:
        /* Each thread lists only its own busiest functions, so those of all threads replace them.
         */
        if (!mix->in_all_threads && !mix->is_damaged)
            sde_mix_drop(mix);
        mix->in_all_threads = true;
        break;
    case OF_FUNCTION:
        hold(mix, map_intern(&study->names, section->function), &section->work);
        break;
    case OF_PROCESS:
        if (!mix->is_damaged && is_new_process(mix, section))
            add_process(mix, section);
        sde_mix_drop(mix);
    }
}
