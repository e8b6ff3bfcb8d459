/* The `points` table. */
#include "write.h"

#include "cmd/roofpt/verdict.h"

/* Profilers give nanoseconds, which a time of over a second needs more than nine digits to keep. */
static Cell seconds_cell(double seconds)
{
    return seconds >= 1 && seconds < 1e6 ? cell_fixed(llround(seconds * 1e9), 9)
                                         : cell_double(seconds);
}

static Cell source_cell(const Study *study, Ceiling ceiling)
{
    return isnan(ceiling.value) ? NO_CELL : cell_text(map_key(&study->sources, ceiling.source));
}

static void write_point(const Point *point, Notes *notes, void *context)
{
    const Writer *writer = context;
    const Study *study = writer->study;
    const Record *work = &point->work;
    Verdict verdict = judge(study, point);
    explain(study, point, &verdict, notes);
    table_write(writer->out, (Cell[]){
                                 cell_text(map_key(&study->sources, work->source)),
                                 cell_text(map_key(&study->names, work->name)),
                                 cell_text(quantity_name(point->level)),
                                 cell_text(quantity_name(verdict.precision)),
                                 amount_cell(work, ALL_FLOPS),
                                 amount_cell(work, ONLY(point->level)),
                                 cell_if(!work->rates_only, seconds_cell(work->seconds)),
                                 cell_double(verdict.intensity),
                                 cell_double(verdict.gflop_per_s),
                                 cell_double(verdict.gb_per_s),
                                 amount_cell(work, ONLY(FLOPS_FP64)),
                                 amount_cell(work, ONLY(FLOPS_FP32)),
                                 amount_cell(work, ONLY(FLOPS_FP16)),
                                 amount_cell(work, ALL_MATRIX),
                                 cell_double(verdict.peak.value),
                                 cell_double(verdict.bandwidth.value),
                                 cell_double(verdict.roof_pct),
                                 cell_string(verdict.bound),
                                 cell_if(record_has_flops(work) || work->low & ONLY(point->level),
                                         cell_string(accuracy_names[verdict.accuracy])),
                                 cell_double(verdict.ridge),
                                 cell_double(verdict.peak_pct),
                                 cell_double(verdict.bandwidth_pct),
                                 cell_if(work->launches, cell_u64(work->launches)),
                                 cell_if(!work->rates_only && point->level != NO_QUANTITY,
                                         seconds_cell(work->bytes_seconds)),
                                 cell_double(round(work->counted_pct * 100.0) / 100),
                                 source_cell(study, verdict.peak),
                                 source_cell(study, verdict.bandwidth),
                                 cell_text(map_key(&study->sources, work->host)),
                                 cell_if(work->rank != NO_LABEL, cell_i64(work->rank)),
                             });
}

void write_points(const Study *study, TableOut *out)
{
    make_points_in_parts(study, write_point, &(Writer){study, out});
    if (!study->record_count && study->roof_count)
        say_note("the input has only ceilings: --show roofs lists them");
}
