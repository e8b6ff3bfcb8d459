#include "report.h"

typedef struct {
    const Tally *tally;
    uint32_t *layer_of; /* by kind */
    double *layer_ns;
} Times;

static uint32_t layer_of(const Times *times, uint32_t id)
{
    Text values[BY_MAX];
    return times->layer_of[group_key(times->tally->keys, id, values)->id];
}

static void write_group(Row *row, uint32_t id, void *context)
{
    const Times *times = context;
    Group *group = tally_group(times->tally, id);
    const Sums *sums = &group->all.sums;
    double share = (double)sums->total_ns / times->layer_ns[layer_of(times, id)];
    row_write(row, (Cell[]){
                       cell_u64(sums->count),
                       cell_if(sums->is_timed, cell_u64(sums->total_ns)),
                       cell_if(sums->is_timed, cell_double(100 * share)),
                       cell_percentile(group, 50),
                       cell_percentile(group, 99),
                       cell_if(group_has_values(group), cell_u64(group->max_ns)),
                   });
}

void write_time(const Report *report, Tally *tally)
{
    const Kinds *kinds = tally->keys.shards->kinds;
    size_t count = kinds->by_id.count;
    Times times = {tally, ecalloc(count, sizeof(uint32_t)), ecalloc(count, sizeof(double))};
    Map layers = {0};
    for (size_t i = 0; i < count; i++)
        times.layer_of[i] = map_intern(&layers, kinds->by_id.items[i]->layer);
    for (size_t place = 0; place < tally->order.count; place++) {
        uint32_t id = (uint32_t)tally->order.items[place].value;
        times.layer_ns[layer_of(&times, id)] += (double)tally_group(tally, id)->all.sums.total_ns;
    }
    if (tally->order.count && !tally->overview.is_timed)
        say_error("the input does not say how long its calls took: " HOW_TO_TIME);
    report_tally(report, tally, write_group, &times);
    map_free(&layers);
    free(times.layer_of);
    free(times.layer_ns);
}
