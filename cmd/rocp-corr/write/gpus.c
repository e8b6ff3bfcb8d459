#include "gpus.h"

#include <inttypes.h>

#include "common/write/cxx_name.h"

static NameId short_name(Gpus *gpus, Text name, Buffer *room)
{
    room->count = 0;
    buffer_add_text(room, name);
    drop_arguments(room);
    return map_intern(&gpus->names, buffer_text(room));
}

static Turn turn_of(Gpus *gpus, const Timeline *timeline, uint32_t op_at, Buffer *room)
{
    static const Collective unnamed = {.ranks = UNKNOWN, .bytes = UNKNOWN, .sequence = UNKNOWN};
    const Run *run = timeline->rows->run;
    Row row = rows_at(timeline->rows, op_at);
    const Collective *said = row.collective ? row.collective : &unnamed;
    Text name = name_text(run, said->name);
    return (Turn){
        .name = name.n ? map_intern(&gpus->names, name)
                       : short_name(gpus, name_text(run, row.name), room),
        .group = map_intern(&gpus->names, name_text(run, said->group)),
        .ranks = said->ranks,
        .bytes = said->bytes,
        .sequence = said->sequence,
        .issued_ns = row.call_start_ns,
        .start_ns = row.start_ns,
        .dur_ns = row.dur_ns,
        .is_in_window = window_has(timeline->window, &row),
        .is_between_two =
            text_starts(name, "send") || text_starts(name, "recv") || text_is(name, "coalesced"),
    };
}

static int by_group_and_time(const void *left, const void *right)
{
    const Turn *a = left, *b = right;
    if (a->group != b->group)
        return COMPARE(a->group, b->group);
    if (a->issued_ns != b->issued_ns)
        return COMPARE(a->issued_ns, b->issued_ns);
    return a->start_ns != b->start_ns ? COMPARE(a->start_ns, b->start_ns)
                                      : COMPARE(a->dur_ns, b->dur_ns);
}

/* Streams may start them in another order on each rank. Without all calls, the start must do. */
static void sort_turns(Gpu *gpu)
{
    bool lacks_call = false;
    for (size_t i = 0; i < gpu->turns.count; i++)
        lacks_call |= gpu->turns.items[i].issued_ns == UNKNOWN;
    for (size_t i = 0; lacks_call && i < gpu->turns.count; i++)
        gpu->turns.items[i].issued_ns = gpu->turns.items[i].start_ns;
    vec_sort(&gpu->turns, by_group_and_time);
}

Gpus gpus_of(const Timeline *timeline)
{
    Gpus gpus = {0};
    Buffer room = {0};
    for (size_t i = 0; i < timeline->devices.count; i++) {
        const Device *device = &timeline->devices.items[i];
        if (!device->usage.ops && device->usage.span_ns == UNKNOWN)
            continue;
        Gpu gpu = {device->key,
                   map_intern(&gpus.names, name_text(timeline->rows->run, device->source)),
                   device->usage, .wait_ns = UNKNOWN};
        for (size_t j = 0; j < device->comm_ops.count; j++)
            *vec_push(&gpu.turns) = turn_of(&gpus, timeline, device->comm_ops.items[j], &room);
        sort_turns(&gpu);
        *vec_push(&gpus.all) = gpu;
    }
    vec_free(&room);
    return gpus;
}

void gpus_adopt(Gpus *gpus, Gpus *others)
{
    NameId *own = ecalloc(map_count(&others->names) + 1, sizeof *own);
    for (NameId id = 0; id < map_count(&others->names); id++)
        own[id] = map_intern(&gpus->names, map_key(&others->names, id));
    for (size_t i = 0; i < others->all.count; i++) {
        Gpu *gpu = &others->all.items[i];
        gpu->source = own[gpu->source];
        for (size_t j = 0; j < gpu->turns.count; j++) {
            Turn *turn = &gpu->turns.items[j];
            turn->name = own[turn->name];
            turn->group = own[turn->group];
            turn->gpu = (uint32_t)gpus->all.count;
        }
        *vec_push(&gpus->all) = *gpu;
    }
    free(own);
    others->all.count = 0;
    gpus_free(others);
}

void gpus_free(Gpus *gpus)
{
    for (size_t i = 0; i < gpus->all.count; i++)
        vec_free(&gpus->all.items[i].turns);
    vec_free(&gpus->all);
    map_free(&gpus->names);
}

char *gpu_label(const Gpus *gpus, const Gpu *gpu)
{
    const DeviceKey *key = &gpu->key;
    if (key->rank != UNKNOWN)
        return easprintf("rank %" PRIu64, key->rank);
    if (key->pid != UNKNOWN)
        return easprintf("pid %" PRIu64, key->pid);
    return text_dup(map_key(&gpus->names, gpu->source));
}

static void *analyse(const Sink *sink, Rows *rows)
{
    Window window = window_of(sink->request, rows->run);
    Timeline timeline = timeline_of(rows, &window, false);
    Gpus *gpus = ecalloc(1, sizeof *gpus);
    *gpus = gpus_of(&timeline);
    timeline_free(&timeline);
    return gpus;
}

static void merge(Sink *sink, void *result)
{
    gpus_adopt(&((GpuTable *)sink)->gpus, result);
    free(result);
}

static void discard(void *result)
{
    gpus_free(result);
    free(result);
}

Sink *gpu_table_open(const Request *request, void (*close)(Sink *sink))
{
    TableOut *out = table_out_open(request->table, &request->style);
    Needs needs = request_needs(request, (Needs){.kinds = WORK_KINDS});
    GpuTable *table = ecalloc(1, sizeof *table);
    *table = (GpuTable){{request, needs, analyse, merge, discard, close}, out};
    return &table->sink;
}

void gpu_table_close(GpuTable *table)
{
    table_out_close(table->out);
    gpus_free(&table->gpus);
    free(table);
}
