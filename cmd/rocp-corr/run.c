#include "run.h"

#include "call_index.h"

enum { RECENT_NAMES = 2048, RECORDS_PER_WARMING = 8192 };

#define BYTES_OF(pointer) ((Text){(const char *)(pointer), sizeof *(pointer)})

const Event unknown_event = {
    .traits = {.kind = OP_KERNEL,
               .tid = UNKNOWN,
               .device = UNKNOWN,
               .queue = UNKNOWN,
               .src_agent = UNKNOWN,
               .dst_agent = UNKNOWN},
    .id = UNKNOWN,
    .start_ns = UNKNOWN,
    .end_ns = UNKNOWN,
    .transfer = {UNKNOWN, UNKNOWN, UNKNOWN},
};

static uint64_t word_at(const char *p)
{
    uint64_t word;
    memcpy(&word, p, sizeof word);
    return word;
}

/* A wrong guess costs only a look-up, so one multiplication mixes enough. */
static size_t guess_place(uint64_t sample, size_t count)
{
    return (sample * 0x9e3779b97f4a7c15 >> 32) * count >> 32;
}

/* Kernels' names are long, so a guess from three words of one is much quicker than its hash. */
NameId name_of(Run *run, Text name)
{
    if (name.n < sizeof(uint64_t))
        return map_intern(&run->names, name);
    size_t last = name.n - sizeof(uint64_t);
    uint64_t first = word_at(name.p), middle = word_at(name.p + last / 2),
             end = word_at(name.p + last);
    uint64_t sample = first * 3 + middle * 5 + end;
    RecentName *guess = &run->recent_names[guess_place(sample + name.n, RECENT_NAMES)];
    bool is_right = guess->size == name.n &&
                    (name.n <= 3 * sizeof(uint64_t) ? !((word_at(guess->text) ^ first) |
                                                        (word_at(guess->text + last / 2) ^ middle) |
                                                        (word_at(guess->text + last) ^ end))
                                                    : memcmp(guess->text, name.p, name.n) == 0);
    if (!is_right) {
        NameId id = map_intern(&run->names, name);
        *guess = (RecentName){name_text(run, id).p, (uint32_t)name.n, id};
    }
    return guess->id;
}

uint32_t process_of_key(Run *run, Text key)
{
    uint32_t count = map_count(&run->process_keys);
    if (count && text_equal(map_key(&run->process_keys, count - 1), key))
        return count - 1;
    uint32_t process = map_intern(&run->process_keys, key);
    if (process == run->processes.count)
        *vec_push(&run->processes) = (Process){.pid = UNKNOWN, .rank = UNKNOWN};
    return process;
}

uint32_t process_look_up(Run *run, uint64_t pid)
{
    run->last_pid = pid;
    run->last_process = process_of_key(run, BYTES_OF(&pid));
    process_set_pid(run, run->last_process, pid);
    return run->last_process;
}

void process_set_pid(Run *run, uint32_t process, uint64_t pid)
{
    Process *known = &run->processes.items[process];
    if (pid == UNKNOWN || pid == known->pid)
        return;
    known->has_several_pids |= known->pid != UNKNOWN;
    known->pid = known->has_several_pids ? UNKNOWN : pid;
}

uint32_t run_shape(Run *run, const Shape *shape)
{
    uint64_t sample = (uint64_t)shape->grid[0] << 32 | shape->grid[1] << 12 | shape->block[0];
    uint32_t *id = &run->recent_shapes[guess_place(sample, LENGTH(run->recent_shapes))];
    bool is_right = *id < run->shapes.count;
    for (size_t axis = 0; is_right && axis < 3; axis++)
        is_right = run->shapes.items[*id].grid[axis] == shape->grid[axis] &&
                   run->shapes.items[*id].block[axis] == shape->block[axis];
    if (!is_right)
        *id = map_intern(&run->shape_ids, BYTES_OF(shape));
    if (*id == run->shapes.count)
        *vec_push(&run->shapes) = *shape;
    return *id;
}

uint32_t run_collective(Run *run, const Collective *collective)
{
    uint32_t id = map_intern(&run->collective_ids, BYTES_OF(collective));
    if (id == run->collectives.count)
        *vec_push(&run->collectives) = *collective;
    return id;
}

void run_start(Run *run, const Needs *needs)
{
    *run = (Run){.needs = needs,
                 .rank = UNKNOWN,
                 .recent_names = ecalloc(RECENT_NAMES, sizeof *run->recent_names)};

    /* Whatever is unknown has the number 0. */
    name_of(run, TEXT(""));
    process_look_up(run, UNKNOWN);
    run_shape(run, &(Shape){0});
    run_collective(run, &(Collective){0});
}

void run_find_cold(Run *whole, Run *warmer)
{
    warmer->cold[0] = warm_next(&whole->calls, &whole->warming[0]);
    warmer->cold[1] = warm_next(&whole->ops, &whole->warming[1]);
    warmer->cold[2] = warm_next(&whole->transfers, &whole->warming[2]);
    warmer->cold[3] = warm_next(&whole->prompt.calls_before, &whole->warming[3]);
}

__attribute__((noinline)) static void warm_cold(Run *run)
{
    if (!run->is_part)
        run_find_cold(run, run);
    for (size_t i = 0; i < LENGTH(run->cold); i++) {
        warm(run->cold[i]);
        run->cold[i].bytes = 0;
    }
}

__attribute__((noinline)) static uint32_t add_traits(Run *run, const Traits *traits)
{
    *vec_push(&run->traits) = *traits;
    *vec_push(&run->extents) = NO_EXTENT;
    return traits_set_add(&run->traits_ids, traits);
}

uint32_t run_traits(Run *run, const Traits *traits)
{
    uint32_t id = traits_set_find(&run->traits_ids, traits);
    return id != MAP_NONE ? id : add_traits(run, traits);
}

void extent_widen(Extent *extent, const Extent *other)
{
    if (other->first_ns < extent->first_ns) {
        extent->first_ns = other->first_ns;
        extent->first_end_ns = other->first_end_ns;
    }
    extent->last_ns = other->last_ns > extent->last_ns ? other->last_ns : extent->last_ns;
    extent->low_id = other->low_id < extent->low_id ? other->low_id : extent->low_id;
    extent->high_id = other->high_id > extent->high_id ? other->high_id : extent->high_id;
}

void run_end_prompt(Run *run)
{
    if (run->prompt.is_on)
        run->prompt.calls = run->calls.count;
    run->prompt.is_on = false;
}

/* A file that comes again brings the earliest event of each kind again. */
static void watch_for_repeat(Run *run, const Record *record)
{
    Extent *extent = &run->extents.items[record->traits];
    if (record->start_ns > extent->first_ns)
        return;
    bool is_same =
        record->start_ns == UNKNOWN
            ? record->id != UNKNOWN && record->id == extent->low_id
            : record->start_ns == extent->first_ns && record->end_ns == extent->first_end_ns;
    if (is_same) {
        run->may_repeat = true;
        run_end_prompt(run);
    }
    extent_widen(extent, &(Extent){record->start_ns, record->end_ns, 0, record->id, 0});
}

static bool holds(const Record *outer, const Record *inner)
{
    return inner->start_ns >= outer->start_ns && inner->end_ns <= outer->end_ns;
}

/* The state of a call whose id an earlier one has. One that a library makes inside another may. */
static unsigned settle_clash(Run *run, Record *earlier, const Record *call, uint64_t line)
{
    const Traits *a = traits_of(run, earlier), *b = traits_of(run, call);
    if (a->tid == b->tid && a->name == b->name && holds(earlier, call) && holds(call, earlier))
        return UNLISTED | LEFT_OUT;
    if (a->tid == b->tid && a->name != b->name && (holds(earlier, call) || holds(call, earlier)))
        return UNLISTED | LEADS;
    run_end_prompt(run);
    earlier->state |= AMBIGUOUS;
    if (run->clash.source == NO_NAME) {
        run->clash.source = b->source;
        run->clash.line = line;
        run->clash.id = call->id;
    }
    return UNLISTED;
}

static unsigned state_of_call(Run *run, const Record *call, const Traits *traits, uint64_t line)
{
    if (call->id == UNKNOWN || traits->role == ROLE_NONE)
        return UNLISTED;
    uint64_t *top_id = vec_at(&run->top_ids, traits->process * COUNTERS_MAX + traits->counter);
    if (call->id > *top_id) {
        *top_id = call->id;
        return 0;
    }
    index_update(run);
    uint32_t earlier = index_find(run, call);
    return earlier == NOWHERE ? 0 : settle_clash(run, &run->calls.items[earlier], call, line);
}

/* It is made in its place, and counted when it has been looked at. */
static inline void keep(Run *run, uint32_t traits_id, const uint64_t id_and_times[3],
                        uint32_t transfer, uint64_t line)
{
    const Traits *traits = &run->traits_ids.keys.items[traits_id];
    Records *records = traits->role == ROLE_OP ? &run->ops : &run->calls;
    if (records->count == NOWHERE - 1)
        out_of_memory();
    vec_reserve(records, records->count + 1);
    Record *record = &records->items[records->count];
    __builtin_prefetch(record + 8, true);
    /* All at once: a bit-field alone is read first, which makes a fresh page fault twice. */
    *record = (Record){.id = id_and_times[0],
                       .start_ns = id_and_times[1],
                       .end_ns = id_and_times[2],
                       .traits = traits_id,
                       .transfer = transfer};
    if (!run->is_part)
        watch_for_repeat(run, record);
    if (traits->role == ROLE_OP) {
        if (run->prompt.is_on)
            *vec_push(&run->prompt.calls_before) = (uint32_t)run->calls.count;
    } else if (run->is_part) {
        *vec_push(&run->lines) = line;
    } else {
        record->state = state_of_call(run, record, traits, line);
    }
    records->count++;
}

__attribute__((flatten)) void run_keep(Run *run, const Record *record, uint32_t traits,
                                       uint32_t transfer, uint64_t line)
{
    keep(run, traits, (uint64_t[]){record->id, record->start_ns, record->end_ns}, transfer, line);
}

__attribute__((flatten)) static void add_event(Run *run, Event *event, bool is_needed,
                                               uint64_t line)
{
    event->traits.source = run->source;
    uint32_t traits = run_traits(run, &event->traits), transfer = 0;
    uint64_t id = event->id, start_ns = event->start_ns, end_ns = event->end_ns;
    if (is_needed) {
        uint64_t bytes = event->transfer.bytes, src = event->transfer.src,
                 dst = event->transfer.dst;
        if (bytes != UNKNOWN || src != UNKNOWN || dst != UNKNOWN) {
            *vec_push(&run->transfers) = (Transfer){bytes, src, dst};
            transfer = (uint32_t)run->transfers.count;
        }
        keep(run, traits, (uint64_t[]){id, start_ns, end_ns}, transfer, line);
        if ((run->calls.count + run->ops.count) % RECORDS_PER_WARMING == 1)
            warm_cold(run);
    }
    uint64_t last_ns = end_ns != UNKNOWN ? end_ns : start_ns != UNKNOWN ? start_ns : 0;
    extent_widen(&run->extents.items[traits],
                 &(Extent){start_ns, end_ns, last_ns, id, id != UNKNOWN ? id : 0});
}

static bool needs_kernels(const Run *run)
{
    return run->needs->kinds & KERNEL_KINDS;
}

void run_add_call(Run *run, Event *call, uint64_t line)
{
    const Traits *traits = &call->traits;
    if (traits->role == ROLE_NONE && !run->needs->all_calls)
        return;

    /* A launch that names its kernel may show an op to be one. */
    bool is_needed = traits->role != ROLE_LAUNCH || traits->kernel != NO_NAME ||
                     needs_kernels(run) || run->needs->all_calls;
    add_event(run, call, is_needed, line);
}

void run_add_op(Run *run, Event *op)
{
    op->traits.role = ROLE_OP;
    bool is_kernel = op->traits.kind == OP_KERNEL && !op->traits.is_placeholder;
    add_event(run, op, !is_kernel || needs_kernels(run), 0);
}

static void leave_out(Records *records, const bool *of_traits)
{
    for (size_t i = 0; i < records->count; i++)
        if (of_traits[records->items[i].traits])
            records->items[i].state |= LEFT_OUT;
}

void run_leave_out(Run *run, bool *of_traits)
{
    if (memchr(of_traits, true, run->traits.count)) {
        leave_out(&run->calls, of_traits);
        leave_out(&run->ops, of_traits);
    }
    free(of_traits);
}

static void shift(uint64_t *time_ns, uint64_t base_ns)
{
    if (*time_ns != UNKNOWN && __builtin_add_overflow(*time_ns, base_ns, time_ns))
        *time_ns = UNKNOWN;
}

static void shift_records(Records *records, uint64_t base_ns)
{
    for (size_t i = 0; i < records->count; i++) {
        shift(&records->items[i].start_ns, base_ns);
        shift(&records->items[i].end_ns, base_ns);
    }
}

void run_shift(Run *run, uint64_t base_ns)
{
    if (base_ns == 0)
        return;
    shift_records(&run->calls, base_ns);
    shift_records(&run->ops, base_ns);
    for (size_t i = 0; i < run->extents.count; i++) {
        shift(&run->extents.items[i].first_ns, base_ns);
        shift(&run->extents.items[i].first_end_ns, base_ns);
        shift(&run->extents.items[i].last_ns, base_ns);
    }
    for (size_t i = 0; i < run->ranges.lanes.count; i++) {
        Lane *lane = &run->ranges.lanes.items[i];
        for (size_t at = 0; at < lane->ranges.count; at++) {
            shift(&lane->ranges.items[at].start_ns, base_ns);
            shift(&lane->ranges.items[at].end_ns, base_ns);
        }
    }
}

void run_free(Run *run)
{
    cool(run->calls.items, run->calls.count * sizeof(Record));
    cool(run->ops.items, run->ops.count * sizeof(Record));
    for (size_t i = 0; i < run->spares.count; i++)
        run_free(&run->spares.items[i]);
    Map *maps[] = {&run->names, &run->process_keys, &run->shape_ids, &run->collective_ids};
    for (size_t i = 0; i < LENGTH(maps); i++)
        map_free(maps[i]);
    void *arrays[] = {run->processes.items,
                      run->calls.items,
                      run->ops.items,
                      run->call_of.items,
                      run->traits.items,
                      run->extents.items,
                      run->shapes.items,
                      run->collectives.items,
                      run->transfers.items,
                      run->recent_names,
                      run->top_ids.items,
                      run->prompt.calls_before.items,
                      run->lines.items,
                      run->prompt.waiting.items,
                      run->spares.items,
                      run->in_whole.names.items,
                      run->in_whole.processes.items,
                      run->in_whole.traits.items};
    for (size_t i = 0; i < LENGTH(arrays); i++)
        free(arrays[i]);
    traits_set_free(&run->traits_ids);
    ranges_free(&run->ranges);
    index_clear(&run->index);
}
