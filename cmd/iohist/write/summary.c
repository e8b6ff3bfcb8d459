#include "report.h"

static void write_group(Row *row, uint32_t id, void *context)
{
    const Tally *tally = context;
    Group *group = tally_group(tally, id);
    Pattern *pattern = tally_pattern(tally, id);
    const Sums *sums = &group->all.sums;
    uint64_t sized = group->is_binned ? 0 : sums->count, busy_ns;
    bool has_total = !sums->unsummed && (sums->count || sums->total_bytes || !group->unknown);
    bool has_busy = pattern_busy_ns(pattern, &busy_ns);
    row_write(row, (Cell[]){
                       cell_u64(sums->count),
                       cell_if(has_total, cell_u64(sums->total_bytes)),
                       cell_if(sized, cell_u64(pattern->min_bytes)),
                       cell_percentile(group, 50),
                       cell_percentile(group, 90),
                       cell_percentile(group, 99),
                       cell_if(sized, cell_u64(pattern->max_bytes)),
                       cell_if(has_total, cell_double(ratio(sums->total_bytes, sums->count))),
                       cell_u64(group->errors),
                       cell_u64(group->unknown),
                       cell_percent(pattern->small.count, sized),
                       cell_percent(pattern->size_aligned, sized),
                       cell_percent(pattern->offset_aligned, pattern->with_offset),
                       cell_percent(pattern->sequential_steps, pattern->steps),
                       cell_if(sums->is_timed, cell_u64(sums->total_ns)),
                       cell_double(sums_gb_per_s(sums)),
                       cell_if(has_busy, cell_u64(busy_ns)),
                       cell_double(ratio(pattern->span_bytes, busy_ns)),
                   });
}

void write_summary(const Report *report, Tally *tally)
{
    report_tally(report, tally, write_group, tally);
    if (tally->overview.mixes_clocks)
        say_note("these traces each count time from their own start, so only --by source has "
                 "their busy time");
}
