#include "sde_run.h"

static const Profiler sde = {
    .for_time = "time under SDE means nothing, so give that of a native run with --time",
    .hardware = CPU,
};

/* Nothing can give a function's time. */
static const Profiler sde_by_function = {.hardware = CPU};

/*
 * SDE's element counts hold a fused multiply-add once. They leave out the bfloat16 dot product,
 * which is two of them a lane, unless it is masked.
 */
static const Fused fused[] = {
    {"vfmadd", 1, 1}, {"vfmsub", 1, 1}, {"vfnmadd", 1, 1}, {"vfnmsub", 1, 1}, {"vdpbf16", 3, 4},
};

const Fused *fused_instruction(Text mnemonic, Quantity *precision, bool *packed)
{
    static const char letters[SDE_PRECISIONS] = {'d', 's', 'h'};
    for (size_t i = 0; i < LENGTH(fused); i++) {
        if (mnemonic.n < 2 || to_lower(mnemonic.p[1]) != fused[i].prefix[1] ||
            !text_starts_nocase(mnemonic, fused[i].prefix))
            continue;
        const char *letter = memchr(letters, mnemonic.p[mnemonic.n - 1] | 0x20, sizeof letters);
        if (!letter)
            return NULL;
        *precision = FLOPS_FP64 + (Quantity)(letter - letters);
        *packed = (mnemonic.p[mnemonic.n - 2] | 0x20) == 'p';
        return &fused[i];
    }
    return NULL;
}

SdeRun *sde_run(Readers *readers, const Input *in)
{
    if (!readers->sde) {
        Study *study = &readers->study;
        readers->sde = ecalloc(1, sizeof *readers->sde);
        readers->sde->record = study->settings.by == BY_FUNCTION
                                   ? study_new_run(study, in, &sde_by_function, SCOPE_PART)
                                   : study_new_run(study, in, &sde, SCOPE_RUN);
        /* The files of all ranks add up. */
        readers->sde->record.run = SPANNING_RUN;
        readers->sde->record.host = 0;
        readers->sde->record.rank = NO_LABEL;
        study->refined |= study->settings.by != BY_LAUNCH;
    }
    return readers->sde;
}

uint32_t sde_part_name(Study *study, uint64_t process, uint64_t thread)
{
    if (study->settings.by == BY_THREAD)
        return study_numbered_name(study, TEXT("sde"), "thread", thread);
    if (study->settings.by == BY_PROCESS)
        return study_numbered_name(study, TEXT("sde"), "process", process);
    return study_name(study, TEXT("sde"));
}

void sde_work_add(SdeWork *sum, const SdeWork *more)
{
    for (int i = 0; i < SUM_COUNT; i++)
        sum->sums[i] += more->sums[i];
    sum->doubts |= more->doubts;
}

void sde_run_add(SdeRun *run, uint32_t source, uint32_t name, const SdeWork *work)
{
    uint32_t id = intmap_intern(&run->names, name);
    if (id == run->parts.count)
        *vec_push(&run->parts) = (struct SdePart){.source = source};
    sde_work_add(&run->parts.items[id].work, work);
}

static Record make_record(const SdeRun *run, Study *study, uint32_t id, bool profiled)
{
    const SdeWork *work = &run->parts.items[id].work;
    Record record = run->record;
    record.source = run->parts.items[id].source;
    record.name = (uint32_t)run->names.keys.items[id];
    for (Quantity q = FLOPS_FP64; q < FLOPS_FP64 + SDE_PRECISIONS; q++) {
        long double maskable = work->sums[sde_sum(SUM_MASKABLE, q)];
        long double unmasked = profiled ? work->sums[sde_sum(SUM_PROFILED, q)] : maskable;
        long double flops = work->sums[sde_sum(SUM_CERTAIN, q)] + unmasked;
        if (unmasked != maskable)
            study_add_reading(study, &record, TEXT("masked off"), maskable - unmasked, -1, q);
        if (flops > 0 || q != FLOPS_FP16)
            record_set(&record, q, flops);
    }
    record_set(&record, BYTES_L1, work->sums[SUM_READ] + work->sums[SUM_WRITTEN]);
    record_set(&record, BYTES_WRITTEN, work->sums[SUM_WRITTEN]);
    if (work->doubts & HAS_MASKED && !profiled)
        record.accuracy |= AT_MOST;
    if (work->doubts & (HAS_FMA_OF_NO_WIDTH | HAS_UNCOUNTED))
        record.accuracy |= AT_LEAST;
    return record;
}

static bool profiles_apply(const SdeRun *run, const Study *study)
{
    if (run->profiles && run->profiles != run->mixes)
        say_error("%u SDE mask profile%s and %u whole mix file%s: give one of each for every "
                  "process. No mask profile was used",
                  run->profiles, run->profiles == 1 ? "" : "s", run->mixes,
                  run->mixes == 1 ? "" : "s");
    return run->profiles == run->mixes && study->settings.by != BY_FUNCTION;
}

void sde_finish(const SdeRun *run, Study *study)
{
    bool profiled = profiles_apply(run, study);
    unsigned doubts = 0;
    for (uint32_t id = 0; id < run->parts.count && run->mixes; id++) {
        Record record = make_record(run, study, id, profiled);
        study_add(study, &record);
        doubts |= run->parts.items[id].work.doubts;
    }
    if (doubts & HAS_MASKED && !profiled)
        say_note("masked instructions are counted with every lane, so the FLOPs are an upper "
                 "bound: %s",
                 study->settings.by == BY_FUNCTION
                     ? "-dyn_mask_profile makes runs and threads exact, but not functions"
                     : "add -dyn_mask_profile to sde, and give its file too");
    if (doubts & HAS_FMA_OF_NO_WIDTH)
        say_note("packed FMA instructions have no width here, so the FLOPs are a lower bound: add "
                 "-iform to sde");
}

void sde_merge(Readers *whole, const Readers *part)
{
    const Study *study = &whole->study;
    const SdeRun *later = part->sde;
    if (!later)
        return;
    if (!whole->sde) {
        whole->sde = ecalloc(1, sizeof *whole->sde);
        whole->sde->record = later->record;
    }
    whole->sde->mixes += later->mixes;
    whole->sde->profiles += later->profiles;
    for (size_t id = 0; id < later->parts.count; id++)
        sde_run_add(whole->sde, study_merged_source(study, later->parts.items[id].source),
                    study_merged_name(study, (uint32_t)later->names.keys.items[id]),
                    &later->parts.items[id].work);
}

void sde_free(SdeRun *run)
{
    if (!run)
        return;
    intmap_free(&run->names);
    vec_free(&run->parts);
    free(run);
}
