/* The `counters` table: the counts and weights behind the points. */
#include "common/read/parts.h"
#include "write.h"

/* Every digit of a whole number. */
static Cell number_cell(long double value)
{
    bool fits = value >= 0 && value <= (long double)UINT64_MAX;
    if (fits && value == (uint64_t)value)
        return cell_u64((uint64_t)value);
    return cell_double((double)value);
}

static void write_rows(void *state, uint64_t first, uint64_t end)
{
    const Writer *writer = state;
    const Study *study = writer->study;
    for (size_t i = first; i < end; i++) {
        const CounterReading *reading = &study->readings.items[i];
        Quantity quantity = reading->quantity;
        table_write(writer->out,
                    (Cell[]){
                        cell_text(map_key(&study->sources, reading->source)),
                        cell_text(map_key(&study->names, reading->name)),
                        cell_text(reading->counter),
                        number_cell(reading->count),
                        cell_double(reading->weight),
                        cell_text(quantity == FLOPS_ANY ? TEXT("flops") : quantity_name(quantity)),
                        number_cell(reading->count * reading->weight),
                    });
    }
}

void write_counters(const Study *study, TableOut *out)
{
    work_in_parts(study->readings.count, ROWS_PER_PART, write_rows, NULL, &(Writer){study, out});
}
