/* The tables that have a row for each op: ops, copies and kernels. */
#include "tables.h"
#include "window.h"

enum { SIZES_MAX = 3 * sizeof "4294967295", RECENT_SHAPES = 256 };

typedef struct {
    Sink sink;
    TableOut *out;
} Ops;

typedef struct {
    const Shape *shape;
    Cell grid, block;
    char room[2][SIZES_MAX];
} ShapeCells;

/* Of one run. */
typedef struct {
    const Ops *ops;
    const Run *run;
    Window window;
    Buffer room;
    ShapeCells recent[RECENT_SHAPES]; /* launches repeat their shapes */
} Writer;

/* "0x7f00". snprintf would take longer than the rest of the row. */
static char *format_hex(char *to, uint64_t value)
{
    to = mempcpy(to, "0x", 2);
    for (int shift = 60 - __builtin_clzll(value | 1) / 4 * 4; shift >= 0; shift -= 4)
        *to++ = "0123456789abcdef"[value >> shift & 15];
    return to;
}

/* One end of a transfer: its address or, where the trace has none, its agent. */
static Cell cell_of_end(char room[static FORMAT_MAX + 8], uint64_t address, uint64_t agent)
{
    if (address != UNKNOWN)
        return cell_text(text_span(room, format_hex(room, address)));
    if (agent == UNKNOWN)
        return NO_CELL;
    const Text label = TEXT("agent ");
    memcpy(room, label.p, label.n);
    return cell_text(text_span(room, format_u64(room + label.n, agent)));
}

/* "128x2x1", which no spreadsheet takes for a number. */
static Cell cell_of_sizes(char room[static SIZES_MAX], const uint32_t *sizes)
{
    char text[SIZES_MAX + FORMAT_MAX], *to = text;
    for (size_t i = 0; i < 3 && sizes[i]; i++) {
        to = format_u64(to, sizes[i]);
        *to++ = 'x';
    }
    return sizes[0] ? cell_text(text_span(room, mempcpy(room, text, (size_t)(to - 1 - text))))
                    : NO_CELL;
}

static const ShapeCells *cells_of_shape(Writer *writer, const Shape *shape)
{
    const Shape *unknown = writer->run->shapes.items; /* the first */
    shape = shape ? shape : unknown;
    ShapeCells *cells = &writer->recent[(size_t)(shape - unknown) % RECENT_SHAPES];
    if (cells->shape != shape) {
        cells->shape = shape;
        cells->grid = cell_of_sizes(cells->room[0], shape->grid);
        cells->block = cell_of_sizes(cells->room[1], shape->block);
    }
    return cells;
}

static void write_row(void *state, const Row *row)
{
    Writer *writer = state;
    if (!window_has(&writer->window, row))
        return;
    const Run *run = writer->run;
    char src[FORMAT_MAX + 8], dst[FORMAT_MAX + 8];
    const ShapeCells *shape = cells_of_shape(writer, row->shape);
    int64_t latency_ns = 0;
    bool has_latency = row_latency(row, &latency_ns);
    bool is_timed_transfer = row->transfer.bytes != UNKNOWN && row->transfer_ns != UNKNOWN;
    const Cell cells[] = {
        cell_text(name_text(run, row->source)),
        cell_if_known(row->pid),
        cell_if_known(row->tid),
        cell_if_known(row->id),
        cell_text(kind_word(row->kind)),
        cell_text(
            request_name(writer->ops->sink.request, name_text(run, row->name), &writer->room)),
        cell_text(name_text(run, row->call)),
        cell_if_known(row->device),
        cell_if_known(row->queue),
        cell_if_known(row->transfer.bytes),
        cell_if_known(row->start_ns),
        cell_if_known(row->dur_ns),
        cell_of_rate(row->transfer.bytes, row->transfer_ns),
        cell_if_known(row->call_start_ns),
        cell_if_known(row->call_dur_ns),
        cell_if(has_latency, cell_i64(latency_ns)),
        cell_text(name_text(run, row->range)),
        cell_of_end(src, row->transfer.src, row->src_agent),
        cell_of_end(dst, row->transfer.dst, row->dst_agent),
        cell_if(is_timed_transfer, cell_u64(row->transfer_ns)),
        cell_if(row->counted_elsewhere, cell_u64(1)),
        cell_if_known(row->rank),
        cell_text(class_word(row->op_class)),
        cell_text(name_text(run, row->operator_name)),
        cell_if_known(row->step),
        shape->grid,
        shape->block,
    };
    table_write(writer->ops->out, cells);
}

static void *fork_part(void *state)
{
    const Writer *whole = state;
    Writer *part = ecalloc(1, sizeof *part);
    *part = (Writer){whole->ops, whole->run, whole->window};
    return part;
}

static bool merge_part(void *whole, void *part)
{
    return true;
}

static void free_part(void *part)
{
    vec_free(&((Writer *)part)->room);
    free(part);
}

static void *analyse(const Sink *sink, Rows *rows)
{
    Writer writer = {(const Ops *)sink, rows->run, window_of(sink->request, rows->run)};
    rows_each(rows, write_row, &(Parting){fork_part, merge_part, free_part}, &writer);
    vec_free(&writer.room);
    return NULL;
}

static void close_table(Sink *sink)
{
    Ops *ops = (Ops *)sink;
    table_out_close(ops->out);
    free(ops);
}

Sink *ops_open(const Request *request)
{
    TableOut *out = table_out_open(request->table, &request->style);
    Needs needs = {request->table == &rocp_corr_copies    ? TRANSFER_KINDS
                   : request->table == &rocp_corr_kernels ? KERNEL_KINDS
                                                          : ALL_KINDS,
                   .ranges = true, .operators = true,
                   .shapes = request_uses(request, "grid", "block"),
                   .is_prompt = !request_names(request, "operator", "step")};
    Ops *ops = ecalloc(1, sizeof *ops);
    *ops = (Ops){{request, request_needs(request, needs), analyse, .close = close_table}, out};
    return &ops->sink;
}
