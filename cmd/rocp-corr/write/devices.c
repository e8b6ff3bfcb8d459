/* The devices table: how each process used each GPU. */
#include <inttypes.h>

#include "common/write/terminal.h"
#include "matching.h"

enum { COMPUTE, EXPOSED_COMM, EXPOSED_COPY, IDLE, SPLIT_PARTS };

typedef struct {
    uint64_t ns[SPLIT_PARTS];
} Split;

static Split split_of(const Usage *usage)
{
    if (usage->span_ns == UNKNOWN)
        return (Split){{UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN}};
    uint64_t compute_ns = usage->use_ns[USE_COMPUTE], comm_ns = usage->use_ns[USE_COMM];
    return (Split){{compute_ns, comm_ns, usage->busy_ns - compute_ns - comm_ns,
                    usage->span_ns - usage->busy_ns}};
}

static void write_row(const GpuTable *table, const Gpu *gpu)
{
    const Usage *usage = &gpu->usage;
    bool timed = usage->span_ns != UNKNOWN;
    double span_ns = timed ? (double)usage->span_ns : 0;
    Split split = split_of(usage);
    const Cell cells[] = {
        cell_text(map_key(&table->gpus.names, gpu->source)),
        cell_if_known(gpu->key.pid),
        cell_if_known(gpu->key.device),
        cell_u64(usage->ops),
        cell_if_known(usage->span_ns),
        cell_if(timed, cell_u64(usage->busy_ns)),
        cell_of_share(usage->busy_ns, span_ns),
        cell_if(timed, cell_u64(usage->gaps)),
        cell_if(timed, cell_u64(usage->longest_gap_ns)),
        cell_if_known(gpu->key.rank),
        cell_if_known(split.ns[COMPUTE]),
        cell_if_known(split.ns[EXPOSED_COMM]),
        cell_if_known(split.ns[EXPOSED_COPY]),
        cell_if_known(split.ns[IDLE]),
        cell_if(timed, cell_u64(usage->comm_ns)),
        cell_if_known(gpu->wait_ns),
        cell_of_share(split.ns[COMPUTE], span_ns),
        cell_of_share(split.ns[EXPOSED_COMM], span_ns),
        cell_of_share(split.ns[EXPOSED_COPY], span_ns),
        cell_of_share(split.ns[IDLE], span_ns),
        cell_of_share(usage->comm_ns, span_ns),
        cell_of_share(gpu->wait_ns, span_ns),
    };
    table_write(table->out, cells);
}

static const char *mark_of(size_t part)
{
    static const char *const plain[] = {"#", "=", "+", "."};
    static const char *const blocks[] = {"\u2588", "\u2593", "\u2592", "\u00b7"};
    return (terminal_is_utf8() ? blocks : plain)[part];
}

static char *bar_label(const Gpus *gpus, const Gpu *gpu)
{
    char *label = gpu_label(gpus, gpu);
    if (gpu->key.device == UNKNOWN)
        return label;
    char *longer = easprintf("%s GPU %" PRIu64, label, gpu->key.device);
    free(label);
    return longer;
}

static void draw_bar(const Usage *usage, size_t columns)
{
    Split split = split_of(usage);
    uint64_t so_far_ns = 0;
    size_t drawn = 0;
    for (size_t part = 0; part < SPLIT_PARTS; part++) {
        so_far_ns += split.ns[part];
        double reach = (double)so_far_ns / (double)usage->span_ns * (double)columns;
        for (; (double)drawn + 0.5 < reach; drawn++)
            out_string(mark_of(part));
    }
    for (size_t part = 0; part < SPLIT_PARTS; part++)
        out_printf(" %*.0f%%", part ? 5 : 8, 100 * (double)split.ns[part] / (double)usage->span_ns);
}

static bool has_bar(const Gpu *gpu)
{
    return gpu->usage.span_ns && gpu->usage.span_ns != UNKNOWN;
}

static void draw_bars(const Gpus *gpus)
{
    enum { SHARES_COLUMNS = 31, LABEL_MAX = 24, BAR_MIN = 10, BAR_MAX = 60 };
    size_t label_columns = 0;
    for (size_t i = 0; i < gpus->all.count; i++) {
        char *label = bar_label(gpus, &gpus->all.items[i]);
        size_t width = has_bar(&gpus->all.items[i]) ? terminal_width(text_of(label)) : 0;
        label_columns = width > label_columns ? width : label_columns;
        free(label);
    }
    label_columns = label_columns < LABEL_MAX ? label_columns : LABEL_MAX;
    size_t taken = label_columns + 2 + SHARES_COLUMNS;
    if (!label_columns || terminal_columns() < taken + BAR_MIN)
        return;
    size_t columns = terminal_columns() - taken < BAR_MAX ? terminal_columns() - taken : BAR_MAX;
    terminal_pad(label_columns + 2 + columns);
    out_printf(" %s compute %s comm %s copy %s idle\n", mark_of(COMPUTE), mark_of(EXPOSED_COMM),
               mark_of(EXPOSED_COPY), mark_of(IDLE));
    for (const Gpu *gpu = gpus->all.items; gpu < vec_end(&gpus->all); gpu++) {
        if (!has_bar(gpu))
            continue;
        char *label = bar_label(gpus, gpu);
        terminal_pad(label_columns + 2 - terminal_put(text_of(label), label_columns));
        free(label);
        draw_bar(&gpu->usage, columns);
        out_string("\n");
    }
    out_string("\n");
}

static void close_table(Sink *sink)
{
    GpuTable *table = (GpuTable *)sink;
    const TableStyle *style = &sink->request->style;
    match_collectives(&table->gpus, NULL, NULL);
    if (style->format == FORMAT_TEXT && !style_needs_table(style) && !style->no_header)
        draw_bars(&table->gpus);
    for (size_t i = 0; i < table->gpus.all.count; i++)
        write_row(table, &table->gpus.all.items[i]);
    gpu_table_close(table);
}

Sink *devices_open(const Request *request)
{
    return gpu_table_open(request, close_table);
}
