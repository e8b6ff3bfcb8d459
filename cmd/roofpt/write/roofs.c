/* The `roofs` table. */
#include "common/read/parts.h"
#include "write.h"

static void write_roof(const Writer *writer, Roof roof)
{
    const Study *study = writer->study;
    bool is_peak = is_flops(roof.quantity);
    double own =
        roof.source < study->dram_gb_per_s.count ? study->dram_gb_per_s.items[roof.source] : 0;
    Text label = map_key(&study->sources, roof.label);
    table_write(writer->out,
                (Cell[]){
                    cell_text(map_key(&study->sources, roof.source)),
                    cell_string(is_peak ? "peak" : "bandwidth"),
                    cell_text(roof.quantity == FLOPS_ANY ? label : quantity_name(roof.quantity)),
                    cell_double(roof.value),
                    cell_string(is_peak ? "GFLOP/s" : "GB/s"),
                    cell_text(label),
                    cell_if(is_peak, cell_double(roof.value /
                                                 (own > 0 ? own : study->dram_gb_per_s.items[0]))),
                });
}

static void write_rows(void *state, uint64_t first, uint64_t end)
{
    const Writer *writer = state;
    const Batch *batch = writer->study->batches.items;
    for (size_t i = first; i < end; i++) {
        while (i >= batch->first_roof + batch->roofs.count)
            batch++;
        write_roof(writer, batch_roof(batch, i - batch->first_roof));
    }
}

void write_roofs(const Study *study, TableOut *out)
{
    work_in_parts(study->roof_count, ROWS_PER_PART, write_rows, NULL, &(Writer){study, out});
}
