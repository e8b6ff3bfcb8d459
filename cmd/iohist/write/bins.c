#include "report.h"

static void write_group(Row *row, uint32_t id, void *context)
{
    const Tally *tally = context;
    Group *group = tally_group(tally, id);
    const Bucket *buckets = group->buckets;
    Sums all = sums_in_buckets(group);
    uint64_t count = group->all.sums.count, count_so_far = 0, bytes_so_far = 0;
    for (uint32_t i = 0; i < group->bucket_count; i++) {
        const Sums *sums = &buckets[i].sums;
        BinRange range = bin_range(tally->binning, buckets[i].value);
        count_so_far += sums->count;
        bytes_so_far += sums->total_bytes;
        row_write(row, (Cell[]){
                           cell_u64(range.min_bytes),
                           cell_if(range.max_bytes < UINT64_MAX, cell_u64(range.max_bytes + 1)),
                           cell_u64(sums->count),
                           cell_if(!sums->unsummed, cell_u64(sums->total_bytes)),
                           cell_percent(sums->count, count),
                           cell_percent(sums->total_bytes, all.total_bytes),
                           cell_percent(count_so_far, count),
                           cell_percent(bytes_so_far, all.total_bytes),
                           cell_if(sums->is_timed, cell_u64(sums->timed_bytes)),
                           cell_if(sums->is_timed, cell_u64(sums->total_ns)),
                           cell_double(sums_gb_per_s(sums)),
                           cell_percent(sums->total_ns, sums->is_timed ? all.total_ns : 0),
                       });
    }
}

void write_bins(const Report *report, Tally *tally)
{
    report_tally(report, tally, write_group, tally);
    uint64_t errors = tally->overview.errors, unknown = tally->overview.unknown;
    if (errors || unknown)
        say_note("in no bin: %ju failed, %ju of unknown size (-s summary counts them)",
                 (uintmax_t)errors, (uintmax_t)unknown);
}
