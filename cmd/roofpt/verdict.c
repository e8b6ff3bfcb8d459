#include "verdict.h"

#define GIGA 1e9

/* Ceilings that are read back have nine digits, which may put a point on the roof just above it. */
#define ABOVE_ROOF_PCT 100.001

/* Further under its roof than this, the counts that a point lacks may decide what binds it. */
#define LOWER_BOUND_PCT 50

/* Precisions that share units differ in their peaks by less. */
#define OWN_UNITS_RATIO 6

static double ratio(double a, double b)
{
    return b > 0 ? a / b : NAN;
}

/* The one with the most FLOPs. Where there are none, only a sole precision is meaningful. */
static Quantity dominant_precision(const Record *work)
{
    Quantities left = record_has_flops(work) ? work->known & ALL_FLOPS : 0;
    if (!left)
        return NO_QUANTITY;
    Quantity most = take_quantity(&left);
    bool sole = !left;
    while (left) {
        Quantity q = take_quantity(&left);
        if (work->amounts[q] > work->amounts[most])
            most = q;
    }
    return sole || work->amounts[most] ? most : NO_QUANTITY;
}

static bool have_own_units(Quantity a, double a_peak, Quantity b, double b_peak)
{
    if (a_peak == b_peak)
        return false;
    return !(ONLY(a) & ALL_MATRIX) != !(ONLY(b) & ALL_MATRIX) ||
           fmax(a_peak / b_peak, b_peak / a_peak) >= OWN_UNITS_RATIO;
}

/*
 * Precisions with units of their own, such as a GeForce's fp64 or the tensor cores, work beside the
 * others, and the busiest binds. Sets that precision and its peak, and returns its FLOPs.
 */
static double find_busiest(Verdict *verdict, const Roofs *roofs, const Record *work, double flops)
{
    Quantity most = verdict->precision, rival = most;
    Ceiling rival_peak = {NAN};
    double rival_flops = 0, rival_s = 0;
    for (Quantities left = work->known & ALL_FLOPS & ~ONLY(most); left;) {
        Quantity q = take_quantity(&left);
        if (work->amounts[q] == 0)
            continue;
        Ceiling peak = roofs_find(roofs, work, q);
        double own = (double)work->amounts[q];
        if (!isnan(verdict->peak.value) &&
            !have_own_units(most, verdict->peak.value, q, peak.value))
            continue;
        flops -= own;
        if (own / peak.value / GIGA > rival_s) {
            rival = q;
            rival_peak = peak;
            rival_flops = own;
            rival_s = own / peak.value / GIGA;
        }
    }
    double most_s = isnan(verdict->peak.value) ? work->seconds * LOWER_BOUND_PCT / 100
                                               : flops / verdict->peak.value / GIGA;
    if (!(rival_s > most_s))
        return flops;
    verdict->precision = rival;
    verdict->peak = rival_peak;
    return rival_flops;
}

/* Only `bound_flops` of the FLOPs are held to the peak. */
static void place_under_roof(Verdict *verdict, double flops, double bound_flops, double bytes)
{
    double peak = verdict->peak.value, bandwidth = verdict->bandwidth.value;
    verdict->ridge = peak / bandwidth;
    if (bound_flops < flops)
        peak *= flops / bound_flops;
    verdict->peak_pct = 100 * verdict->gflop_per_s / peak;
    verdict->bandwidth_pct = 100 * verdict->gb_per_s / bandwidth;
    verdict->roof_pct = NAN;
    if (isnan(bandwidth) || !(flops + bytes > 0))
        return;
    if (flops == 0) {
        verdict->roof_pct = verdict->bandwidth_pct;
        verdict->bound = "memory";
        return;
    }
    double slope = bytes > 0 ? verdict->intensity * bandwidth : INFINITY;
    if (!isnan(peak))
        verdict->bound = slope < peak ? "memory" : "compute";
    if (isfinite(fmin(slope, peak)))
        verdict->roof_pct = 100 * verdict->gflop_per_s / fmin(slope, peak);
}

Verdict judge(const Study *study, const Point *point)
{
    const Record *work = &point->work;
    bool has_bytes = work->known & ONLY(point->level);
    double flops = record_has_flops(work) ? (double)record_sum(work, ALL_FLOPS) : NAN;
    double bytes = has_bytes ? (double)work->amounts[point->level] : NAN;
    Quantity given = study->settings.precision;

    Verdict verdict = {
        .precision = given == FLOPS_ANY ? dominant_precision(work) : given,
        .accuracy = work->accuracy | (work->low & ONLY(point->level) ? AT_LEAST : EXACT),
        .intensity = ratio(flops, bytes),
        .gflop_per_s = ratio(flops, work->seconds) / GIGA,
        .gb_per_s = ratio(bytes, work->bytes_seconds) / GIGA,
        .bandwidth = roofs_find(&study->roofs, work, point->level),
    };
    verdict.peak = roofs_find(&study->roofs, work, verdict.precision);
    bool may_mix = given == FLOPS_ANY && flops > 0 && (study->roofs.count || work->ceilings);
    double bound_flops = may_mix ? find_busiest(&verdict, &study->roofs, work, flops) : flops;
    place_under_roof(&verdict, flops, bound_flops, bytes);
    if (verdict.accuracy == AT_LEAST && verdict.roof_pct < LOWER_BOUND_PCT)
        verdict.bound = NULL;
    return verdict;
}

const char *how_to_measure(const Profiler *profiler)
{
    if (profiler->for_ceilings)
        return profiler->for_ceilings;
    return "run likwid-bench -t peakflops_avx_fma -W N:$((16 * $(nproc)))kB and likwid-bench -t "
           "load -W N:4GB (or ERT, or STREAM), and give that output too";
}

static void explain_lack(const Study *study, const Record *work, Notes *notes, const char *what,
                         const char *advice)
{
    if (advice)
        notes_add(notes, text_of(advice), map_key(&study->sources, work->source).p,
                  "no %s for '%.*s': %s", what, TEXT_ARG(map_key(&study->names, work->name)),
                  advice);
}

static void explain_no_ceiling(const Study *study, const Point *point, const Verdict *verdict,
                               Notes *notes)
{
    const Roofs *roofs = &study->roofs;
    bool has_peak = !isnan(verdict->peak.value), has_bandwidth = !isnan(verdict->bandwidth.value);
    if (!has_peak && !has_bandwidth && !roofs->count) {
        if (!isnan(verdict->intensity) && !isnan(verdict->gflop_per_s))
            notes_add(notes, TEXT("ceilings"), NULL, "no ceilings, so no verdict: %s",
                      how_to_measure(point->work.profiler));
        return;
    }
    if (has_peak && has_bandwidth)
        return;
    Text level = quantity_name(point->level), precision = quantity_name(verdict->precision);
    if (point->level != NO_QUANTITY && !has_bandwidth)
        notes_add(notes, level, NULL,
                  "no verdict at %s: bytes counted there compare only with that level's bandwidth; "
                  "give it with --bandwidth %s=GBS",
                  level.p, level.p);
    if (verdict->precision == NO_QUANTITY || has_peak)
        return;
    if (verdict->precision == FLOPS_ANY &&
        (roofs->by_hand.given | roofs->from_files[point->work.profiler->hardware].given) &
            ALL_FLOPS)
        notes_add(notes, precision, NULL,
                  "these FLOPs are of no stated precision: choose their peak with --precision");
    else
        notes_add(notes, precision, NULL,
                  "no %s%speak, so nothing is called memory- or compute-bound; give it with --peak",
                  precision.p, precision.n ? " " : "");
}

void explain(const Study *study, const Point *point, const Verdict *verdict, Notes *notes)
{
    const Record *work = &point->work;
    if (!(point->counted & ALL_FLOPS))
        explain_lack(study, work, notes, "FLOPs", work->profiler->for_flops);
    if (!(point->counted & ALL_LEVELS))
        explain_lack(study, work, notes, "bytes", work->profiler->for_bytes);
    if (isnan(work->seconds) && !(study->settings.seconds > 0))
        explain_lack(study, work, notes, "time", work->profiler->for_time);
    if (work->channels && work->low & ONLY(BYTES_DRAM))
        explain_lack(study, work, notes, "bytes of the other DRAM channels",
                     work->channels & 1 ? "run likwid-perfctr -g MEM2, and give that output too"
                                        : "run likwid-perfctr -g MEM1, and give that output too");
    explain_no_ceiling(study, point, verdict, notes);

    double highest_pct = fmax(verdict->roof_pct, fmax(verdict->peak_pct, verdict->bandwidth_pct));
    if (highest_pct > ABOVE_ROOF_PCT) {
        Text name = map_key(&study->names, work->name), level = quantity_name(point->level);
        say_note("warning: '%.*s' is above its %s%sroof, at %.1f %%: check the ceiling, which "
                 "--peak and --bandwidth replace",
                 TEXT_ARG(name), level.p, level.n ? " " : "", highest_pct);
    }
}
