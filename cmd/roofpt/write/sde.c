/*
 * The totals of NERSC's parse-sde.sh, which ReFrame checks match.
 *
 *     # "sde" at L1
 *     --->Total FLOPs = 20000000
 *     --->Total Bytes = 240000000
 */
#include "cmd/roofpt/points.h"
#include "common/write/output.h"
#include "write.h"

static void write_total(const char *what, Cell amount)
{
    if (amount.type == CELL_EMPTY)
        return;
    out_string("--->Total ");
    out_string(what);
    out_string(" = ");
    out_u64(amount.u64);
    out_newline();
}

static void write_sde_block(const Point *point, Notes *notes, void *context)
{
    const Study *study = *(const Study **)context;
    const Record *work = &point->work;
    Cell bytes = amount_cell(work, ONLY(point->level));
    Cell written = cell_if(point->level == BYTES_L1, amount_cell(work, ONLY(BYTES_WRITTEN)));

    /* Quoted, so that no name can pass for a total. */
    out_string("# ");
    out_json_string(map_key(&study->names, work->name));
    if (point->level != NO_QUANTITY)
        out_printf(" at %s", quantity_name(point->level).p);
    if (work->accuracy != EXACT)
        out_printf(", FLOPs %s", accuracy_names[work->accuracy]);
    out_newline();
    write_total("single-precision FLOPs", amount_cell(work, ONLY(FLOPS_FP32)));
    write_total("double-precision FLOPs", amount_cell(work, ONLY(FLOPS_FP64)));
    write_total("FLOPs", amount_cell(work, ALL_FLOPS));
    write_total("Bytes read",
                cell_if(bytes.type && written.type, cell_u64(bytes.u64 - written.u64)));
    write_total("Bytes written", written);
    write_total("Bytes", bytes);
}

void write_sde_totals(const Study *study)
{
    make_points(study, write_sde_block, &study);
}
