#include "timeline.h"

#include "gather.h"

enum { USE_BITS = 3 };

typedef struct {
    DeviceKey key;
    uint64_t start_ns, dur_ns;
    uint32_t op_at;
    NameId source;
    Use use;
    bool is_in_window, is_in_steps;
} Work;

/* The runtime returns early from small uploads, from copies within a device, and from most fills.
 */
static bool blocks_host(const Run *run, const Row *row)
{
    enum { STAGED_BYTES = 64 << 10 };
    Text call = name_text(run, row->call);
    if (row->kind == OP_DTOD || (row->kind == OP_HTOD && row->transfer.bytes <= STAGED_BYTES) ||
        (row->kind == OP_FILL && row->call_dur_ns < row->dur_ns))
        return false;
    return (text_has(call, "Memcpy") || text_has(call, "Memset")) && !text_has(call, "Async");
}

Use use_of(const Run *run, const Row *row)
{
    if (row->op_class != CLASS_COPY)
        return row->op_class == CLASS_COMM ? USE_COMM : USE_COMPUTE;
    if (row->is_pageable)
        return USE_PAGEABLE_COPY;
    return blocks_host(run, row) ? USE_BLOCKING_COPY : USE_OTHER_COPY;
}

static bool pick_work(const void *context, const Row *row, void *item)
{
    const Timeline *timeline = context;
    const Window steps = {.steps = timeline->window->steps};
    *(Work *)item = (Work){{row->process, row->pid, row->rank, row->device},
                           row->start_ns,
                           row->dur_ns,
                           row->op_at,
                           row->source,
                           use_of(timeline->rows->run, row),
                           window_has(timeline->window, row),
                           window_has(&steps, row)};
    return row->has_op && row->op_class != CLASS_WAIT;
}

static Device *device_of(Timeline *timeline, const Work *work)
{
    uint32_t id = timeline->last_device;
    if (id == timeline->devices.count ||
        memcmp(&timeline->devices.items[id].key, &work->key, sizeof work->key) != 0)
        id = map_intern(&timeline->keys, (Text){(const char *)&work->key, sizeof work->key});
    if (id == timeline->devices.count)
        *vec_push(&timeline->devices) = (Device){work->key, work->source, .from_ns = UNKNOWN};
    timeline->last_device = id;
    return &timeline->devices.items[id];
}

static void take_work(void *context, const void *item)
{
    Timeline *timeline = context;
    const Work *work = item;
    Device *device = device_of(timeline, work);
    device->usage.ops += work->is_in_window;
    if (work->dur_ns == UNKNOWN)
        return;
    *vec_push(&device->work) =
        (Keyed){work->start_ns, (uint64_t)work->op_at << USE_BITS | work->use};
    if (work->use == USE_COMM)
        *vec_push(&device->comm_ops) = work->op_at;
    if (work->is_in_steps && work->start_ns < device->from_ns) {
        device->from_ns = work->start_ns;
        device->source = work->source;
    }
    if (work->is_in_steps && work->start_ns + work->dur_ns > device->to_ns)
        device->to_ns = work->start_ns + work->dur_ns;
}

/* The union of intervals that come in order of their starts. */
typedef struct {
    uint64_t reach_ns, total_ns;
} Union;

static void cover(Union *so_far, uint64_t start_ns, uint64_t end_ns)
{
    if (end_ns <= so_far->reach_ns)
        return;
    so_far->total_ns += end_ns - (start_ns > so_far->reach_ns ? start_ns : so_far->reach_ns);
    so_far->reach_ns = end_ns;
}

static void add_gap(Timeline *timeline, Usage *usage, Gap gap, bool keeps_gaps)
{
    usage->gaps++;
    if (gap.end_ns - gap.start_ns > usage->longest_gap_ns)
        usage->longest_gap_ns = gap.end_ns - gap.start_ns;
    if (keeps_gaps)
        *vec_push(&timeline->gaps) = gap;
}

static uint64_t at_most(uint64_t value, uint64_t limit)
{
    return value < limit ? value : limit;
}

static void sweep(Timeline *timeline, Device *device, uint64_t from_ns, uint64_t to_ns,
                  bool keeps_gaps)
{
    const Record *ops = timeline->rows->run->ops.items;
    Usage *usage = &device->usage;
    Union comm = {from_ns}, up_to[USES]; /* of that use and those before it */
    const Union *busy = &up_to[USES - 1];
    for (Use use = 0; use < USES; use++)
        up_to[use] = (Union){from_ns};
    uint32_t latest = NOWHERE;
    for (size_t i = 0; i < device->work.count; i++) {
        uint32_t at = (uint32_t)(device->work.items[i].value >> USE_BITS);
        Use use = (Use)(device->work.items[i].value % (1 << USE_BITS));
        uint64_t start_ns = at_most(ops[at].start_ns, to_ns);
        uint64_t end_ns = at_most(ops[at].end_ns, to_ns);
        if (start_ns > busy->reach_ns)
            add_gap(timeline, usage, (Gap){busy->reach_ns, start_ns, latest, at}, keeps_gaps);
        if (latest == NOWHERE || ops[at].end_ns >= ops[latest].end_ns)
            latest = at;
        if (use == USE_COMM)
            cover(&comm, start_ns, end_ns);
        for (; use < USES; use++)
            cover(&up_to[use], start_ns, end_ns);
    }
    for (Use use = 0; use < USES; use++)
        usage->use_ns[use] = up_to[use].total_ns - (use ? up_to[use - 1].total_ns : 0);
    usage->busy_ns = busy->total_ns;
    usage->comm_ns = comm.total_ns;
    usage->span_ns = to_ns - from_ns;
}

static int by_key(const void *left, const void *right)
{
    const DeviceKey *a = &((const Device *)left)->key, *b = &((const Device *)right)->key;
    if (a->pid != b->pid)
        return COMPARE(a->pid, b->pid);
    return a->device != b->device ? COMPARE(a->device, b->device) : COMPARE(a->process, b->process);
}

Timeline timeline_of(Rows *rows, const Window *window, bool keeps_gaps)
{
    Timeline timeline = {rows, window};
    rows_gather(rows, &(Gathering){sizeof(Work), pick_work, take_work}, &timeline);
    vec_sort(&timeline.devices, by_key);
    for (size_t i = 0; i < timeline.devices.count; i++) {
        Device *device = &timeline.devices.items[i];
        uint64_t from_ns = device->from_ns > window->from_ns ? device->from_ns : window->from_ns;
        uint64_t to_ns = at_most(device->to_ns, window->to_ns);
        device->usage.span_ns = UNKNOWN;
        sort_keyed(device->work.items, device->work.count);
        if (from_ns < to_ns || (from_ns == to_ns && device->usage.ops))
            sweep(&timeline, device, from_ns, to_ns, keeps_gaps);
        vec_free(&device->work);
    }
    return timeline;
}

void timeline_free(Timeline *timeline)
{
    for (size_t i = 0; i < timeline->devices.count; i++)
        vec_free(&timeline->devices.items[i].comm_ops);
    vec_free(&timeline->devices);
    vec_free(&timeline->gaps);
    map_free(&timeline->keys);
}
