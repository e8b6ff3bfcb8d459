#include "common/read/parts.h"
#include "report.h"

enum { SIZES_PER_PART = 1024 };

static void write_size(Row *row, const Bucket *bucket, uint64_t group_count)
{
    const Sums *sums = &bucket->sums;
    row_write(row, (Cell[]){
                       cell_u64(bucket->value),
                       cell_u64(sums->count),
                       cell_if(sums->is_timed, cell_u64(sums->timed_bytes)),
                       cell_if(sums->is_timed, cell_u64(sums->total_ns)),
                       cell_u64(sums->total_bytes),
                       cell_percent(sums->count, group_count),
                       cell_double(sums_gb_per_s(sums)),
                       NO_CELL,
                       NO_CELL,
                   });
}

typedef struct {
    const Row *row;
    const Bucket *buckets;
    Keyed *order;
    uint64_t group_count;
} Listing;

static void write_some(void *state, uint64_t first, uint64_t end)
{
    const Listing *listing = state;
    Row row = *listing->row;
    for (uint64_t i = first; i < end; i++)
        write_size(&row, &listing->buckets[listing->order[i].value], listing->group_count);
}

/* The most frequent first; those that tie stay in the order of their sizes. */
static void write_by_frequency(Listing listing, uint32_t count)
{
    listing.order = erealloc(NULL, count, sizeof *listing.order);
    for (uint32_t i = 0; i < count; i++)
        listing.order[i] = (Keyed){~listing.buckets[i].sums.count, i};
    sort_keyed(listing.order, count);
    work_in_parts(count, SIZES_PER_PART, write_some, NULL, &listing);
    free(listing.order);
}

static void write_group(Row *row, uint32_t id, void *context)
{
    const Tally *tally = context;
    Group *group = tally_group(tally, id);
    const Bucket *buckets = group->buckets;
    if (group->bucket_count == 1)
        write_size(row, buckets, group->all.sums.count);
    else
        write_by_frequency((Listing){row, buckets, NULL, group->all.sums.count},
                           group->bucket_count);

    /* Calls with no size have a row of their own, so that they survive a merge. */
    if (group->errors || group->unknown)
        row_write(row, (Cell[]){NO_CELL, cell_u64(0), NO_CELL, NO_CELL, NO_CELL, NO_CELL, NO_CELL,
                                cell_u64(group->errors), cell_u64(group->unknown)});
}

void write_sizes(const Report *report, Tally *tally)
{
    report_tally(report, tally, write_group, tally);
}
