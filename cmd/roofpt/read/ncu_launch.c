/* One launch's counts, rates and ceilings as a record. */
#include <inttypes.h>

#include "ncu.h"

#define ROOFLINE_SET "profile with ncu --set roofline, and print with --page raw"

static const Profiler ncu = {
    .for_flops = ROOFLINE_SET " or --print-details all",
    .for_bytes = "add dram__bytes.sum to ncu's --metrics",
    .for_time = "add gpu__time_duration.sum to ncu's --metrics",
    .for_ceilings = ROOFLINE_SET,
    .hardware = NVIDIA_GPU,
};

enum { VOLTA_CAPABILITY = 70, A100_CAPABILITY = 80, H100_CAPABILITY = 90 };

#define STRAY_TENSOR_PCT 0.5

/* Below this, FLOPs a cycle that are printed with two decimals may be wrong by several percent. */
#define COARSE_FLOPS_PER_CYCLE 1

typedef struct {
    NcuTiming timing;
    unsigned listed, kinds; /* a bit for each kind; for each that has a number */
    bool has_paths, has_coarse_rates;
} Survey;

static bool has(const Survey *survey, MetricKind kind)
{
    return survey->kinds >> kind & 1;
}

/* From the last value, so that the first of a metric counts. */
static Survey survey_of(const NcuLaunch *launch)
{
    Survey survey = {.timing = {{NAN, NAN, NAN, NAN}, NAN, launch->invocations}};
    long double cycles = NAN, seconds = NAN;
    for (size_t i = launch->values.count; i-- > 0;) {
        const NcuValue *value = &launch->values.items[i];
        MetricKind kind = value->metric.kind;
        survey.listed |= 1U << kind;
        survey.has_paths |= value->metric.path.sources != 0;
        if (isnan(value->value))
            continue;
        survey.kinds |= 1U << kind;
        survey.has_coarse_rates |= kind == PER_CYCLE && value->is_coarse;
        if (kind == CLOCK_HZ)
            survey.timing.hz[value->metric.clock] = value->value;
        else if (kind == CYCLES)
            cycles = value->value;
        else if (kind == DURATION)
            seconds = value->value;
    }
    if (isnan(seconds) && survey.timing.hz[CLOCK_SM] > 0)
        seconds = cycles / survey.timing.hz[CLOCK_SM];
    survey.timing.seconds = (double)(seconds * launch->invocations);
    return survey;
}

/* A counter may be given in several forms: its count is taken first, and else a rate. */
static void fill_tally(const NcuLaunch *launch, const Survey *survey, Tally *tally)
{
    tally_clear(tally, launch->capability == VOLTA_CAPABILITY ? VOLTA : UNKNOWN_CHIP);
    for (MetricKind kind = COUNT; kind <= PER_CYCLE; kind++) {
        for (size_t i = 0; i < launch->values.count && survey->listed >> kind & 1; i++) {
            const NcuValue *value = &launch->values.items[i];
            const Meaning *meaning = &value->metric.meaning;
            if (value->metric.kind == kind && meaning->counter != NO_COUNTER &&
                tally->states[meaning->counter] != COUNTED)
                tally_add(tally, meaning, ncu_count(value, &survey->timing));
        }
    }
}

/* Where the tensor pipe also runs HFMA2, with which compilers even load constants. */
static bool may_be_hfma(const NcuValue *activity, unsigned capability, const Survey *survey,
                        const Record *record)
{
    if (activity->metric.meaning.doubt->covered_by != ALL_MATRIX ||
        (capability != A100_CAPABILITY && capability < H100_CAPABILITY))
        return false;
    return (activity->is_percent && activity->value < STRAY_TENSOR_PCT) ||
           (survey->has_paths && record_sum(record, ONLY(FLOPS_FP16)) > 0);
}

static void name_doubts(NcuRun *run, const Survey *survey, Record *record)
{
    for (size_t i = 0; i < run->launch.values.count && has(survey, ACTIVITY); i++) {
        const NcuValue *value = &run->launch.values.items[i];
        if (value->metric.kind == ACTIVITY && value->value > 0 &&
            !may_be_hfma(value, run->launch.capability, survey, record))
            tally_add(run->tally, &value->metric.meaning, value->value);
    }
    tally_name_doubts(run->tally, run->study, record);
}

/* A level's ceiling must be of the counter that gave its bytes. */
static void find_ceilings(const NcuLaunch *launch, const NcuTiming *timing, const Tally *tally,
                          const Record *record, Ceilings *ceilings)
{
    const Catalog *catalog = tally->catalog;
    for (size_t i = 0; i < launch->values.count; i++) {
        const NcuValue *value = &launch->values.items[i];
        int counter = value->metric.meaning.counter;
        if (value->metric.kind != PEAK_PER_CYCLE || counter == NO_COUNTER)
            continue;
        int formula = catalog_formula_of(catalog, counter);
        Quantity q = catalog->formulas[formula].quantity;
        bool is_sole_term = catalog->terms[formula] == 1;
        if (!(ONLY(q) & ALL_VECTOR) && (!is_sole_term || (is_flops(q) && tally->chip != VOLTA)))
            continue;
        if (q != BYTES_DRAM && record->known & ONLY(q) & ALL_LEVELS &&
            !(tally->used >> formula & 1))
            continue;
        long double per_second =
            value->value * catalog->first_term[counter]->weight * timing->hz[value->metric.clock];
        ceilings_raise(ceilings, q, (double)per_second / 1e9, record->source);
    }
}

/* Rates cannot be added without their times, so such launches stay apart. Returns the helper's sum
 * for it, if there is one. */
static KernelSum *name_launch(NcuRun *run, Record *record)
{
    const NcuLaunch *launch = &run->launch;
    Study *study = run->study;
    Text kernel = buffer_text(&launch->kernel);
    if (study->settings.by != BY_LAUNCH && !record->rates_only) {
        KernelSum *sum = run->helper && !study->settings.keep_readings
                             ? ncu_helper_sum(run->helper, kernel)
                             : NULL;
        if (!sum)
            record->name = study_name(study, kernel);
        return sum;
    }
    record->name = study_numbered_name(study, kernel, "launch", launch->id);
    record->scope = SCOPE_PART;
    run->has_used_ids = true;
    if (study->settings.by == BY_LAUNCH)
        study->refined = true;
    else
        study_note(study, record, TEXT("rates"),
                   "launches have rates but no duration, so they are not added: %s", ncu.for_time);
    return NULL;
}

static Record start_record(const NcuRun *run, Survey *survey)
{
    const NcuLaunch *launch = &run->launch;
    Record record = run->record;
    bool has_rates = has(survey, PER_CYCLE) || has(survey, PER_SECOND);
    record.launches = launch->invocations;
    record.rates_only = has_rates && !has(survey, COUNT) && !has(survey, TENSOR_ROW) &&
                        isnan(survey->timing.seconds);
    if (record.rates_only)
        survey->timing.seconds = 1;
    record.seconds = survey->timing.seconds;
    /* A mean of rates is not the rate of the sums. */
    if (launch->is_rounded || (has(survey, PER_CYCLE) && launch->invocations > 1))
        record.accuracy = ESTIMATE;
    return record;
}

static void add_launch(NcuRun *run, Survey *survey)
{
    NcuLaunch *launch = &run->launch;
    const NcuTiming *timing = &survey->timing;
    Record record = start_record(run, survey);
    KernelSum *sum = name_launch(run, &record);
    Ceilings ceilings;
    bool has_peaks = survey->has_paths || has(survey, PEAK_PER_CYCLE);
    if (has_peaks)
        ceilings = (Ceilings){0};
    if (survey->has_paths)
        ncu_add_tensors(launch, timing, run->study, &record, &ceilings);
    fill_tally(launch, survey, run->tally);
    tally_apply(run->tally, run->study, &record);
    long double flops = survey->has_coarse_rates ? record_sum(&record, ALL_FLOPS) : 0;
    if (flops > 0 && flops < COARSE_FLOPS_PER_CYCLE * timing->hz[CLOCK_SM] * timing->seconds)
        record.accuracy = ESTIMATE;
    name_doubts(run, survey, &record);

    if (has_peaks)
        find_ceilings(launch, timing, run->tally, &record, &ceilings);
    for (Quantities left = has_peaks ? ceilings.given : 0; left;) {
        Quantity q = take_quantity(&left);
        ceilings_raise(&run->highest, q, ceilings.values[q], record.source);
        record.ceilings = &ceilings;
    }
    if (sum)
        kernel_sum_add(sum, &record);
    else
        (record.scope == SCOPE_KERNEL ? study_add_launch : study_add)(run->study, &record);
}

void ncu_finish_launch(NcuRun *run)
{
    NcuLaunch *launch = &run->launch;
    if (launch->is_open && !launch->damaged) {
        Survey survey = survey_of(launch);
        run->previous_values = launch->values.count;
        run->record.machine = launch->capability + 1;
        bool has_failed = !survey.kinds && launch->values.count;
        run->has_used_ids |= has_failed;
        if (!has_failed)
            add_launch(run, &survey);
        else
            say_error_at(launch->place,
                         "launch %" PRIu64 " of '%.*s' failed, and every metric is nan: see the "
                         "==ERROR== lines of ncu",
                         launch->id, TEXT_ARG(buffer_text(&launch->kernel)));
    }
    launch->is_open = false;
}

void ncu_start_run(NcuRun *run, Readers *readers, const Input *in)
{
    if (run->helper)
        ncu_helper_settle(run->helper);
    *run = (NcuRun){.helper = run->helper,
                    .study = &readers->study,
                    .tally = &readers->nvidia,
                    .record = study_new_run(&readers->study, in, &ncu, SCOPE_KERNEL),
                    .launch = run->launch};
}

void ncu_merge_run(NcuRun *whole, NcuRun *part)
{
    study_merge(whole->study, part->study, whole->record.run);
    for (Quantities left = part->highest.given; left;) {
        Quantity q = take_quantity(&left);
        ceilings_raise(&whole->highest, q, part->highest.values[q], 0);
    }
    if (part->record.machine) {
        whole->previous_values = part->previous_values;
        whole->record.machine = part->record.machine;
    }
}

void ncu_finish_run(NcuRun *run)
{
    ncu_finish_launch(run);
    study_end_launches(run->study);
    study_add_roofs(run->study, &run->highest,
                    (Roof){.source = run->record.source,
                           .label = study_word(run->study, TEXT("peak_sustained")),
                           .origin = FROM_PROFILER,
                           .machine = run->record.machine});
}
