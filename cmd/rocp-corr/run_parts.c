#include "run_parts.h"

static void forget_events(Run *part)
{
    part->calls.count = part->ops.count = part->transfers.count = 0;
    part->lines.count = part->prompt.calls_before.count = 0;
    for (size_t i = 0; i < part->extents.count; i++)
        part->extents.items[i] = NO_EXTENT;
    ranges_free(&part->ranges);
    part->ranges = (Ranges){0};
}

/* Tables that have grown large would cost each part more than they save. */
static bool is_worth_keeping(const Run *part)
{
    enum { ENTRIES_MAX = 4096 };
    return part->traits.count + map_count(&part->names) + part->processes.count <= ENTRIES_MAX;
}

void run_fork(Run *part, Run *whole)
{
    while (whole->spares.count && !is_worth_keeping(&whole->spares.items[whole->spares.count - 1]))
        run_free(&whole->spares.items[--whole->spares.count]);
    if (whole->spares.count) {
        *part = whole->spares.items[--whole->spares.count];
        forget_events(part);
    } else {
        run_start(part, whole->needs);
    }
    part->is_part = true;
    part->prompt.is_on = whole->prompt.is_on;
    part->source = name_of(part, name_text(whole, whole->source));
    run_find_cold(whole, part);
}

static void offset_ids(Records *records, const uint64_t *of_traits)
{
    for (size_t i = 0; i < records->count; i++)
        records->items[i].id += of_traits[records->items[i].traits];
}

void run_offset_ids(Run *part, uint64_t *of_traits)
{
    offset_ids(&part->calls, of_traits);
    offset_ids(&part->ops, of_traits);
    for (size_t i = 0; i < part->traits.count; i++) {
        if (part->extents.items[i].low_id == UNKNOWN)
            continue;
        part->extents.items[i].low_id += of_traits[i];
        part->extents.items[i].high_id += of_traits[i];
    }
    free(of_traits);
}

static void merge_names_and_processes(Run *whole, const Run *part, Renumbering *new)
{
    for (NameId name = (NameId) new->names.count; name < map_count(&part->names); name++)
        *vec_push(&new->names) = name_of(whole, name_text(part, name));
    for (uint32_t i = 0; i < part->processes.count; i++) {
        const Process *own = &part->processes.items[i];
        uint32_t process = process_of_key(whole, map_key(&part->process_keys, i));
        process_set_pid(whole, process, own->pid);
        if (own->has_several_pids)
            whole->processes.items[process] = *own;
        if (own->rank != UNKNOWN)
            whole->processes.items[process].rank = own->rank;
        *vec_at(&new->processes, i) = process;
    }
}

static uint32_t merge_traits(Run *whole, const Run *part, Traits traits, const Renumbering *new)
{
    const NameId *names = new->names.items;
    traits.process = new->processes.items[traits.process];
    traits.source = names[traits.source];
    traits.name = names[traits.name];
    traits.kernel = names[traits.kernel];
    if (traits.shape)
        traits.shape = run_shape(whole, &part->shapes.items[traits.shape]);
    if (traits.collective) {
        Collective collective = part->collectives.items[traits.collective];
        collective.name = names[collective.name];
        collective.group = names[collective.group];
        traits.collective = run_collective(whole, &collective);
    }
    return run_traits(whole, &traits);
}

static void merge_ranges(Run *whole, const Run *part, const Renumbering *new)
{
    for (size_t i = 0; i < part->ranges.lanes.count; i++) {
        const Lane *lane = &part->ranges.lanes.items[i];
        LaneKey key = lane->key;
        key.process = new->processes.items[key.process];
        for (size_t at = 0; at < lane->ranges.count; at++) {
            const Range *range = &lane->ranges.items[at];
            NameId name = key.kind == RANGE_STEP ? range->name : new->names.items[range->name];
            ranges_add(&whole->ranges, key, name, range->start_ns, range->end_ns);
        }
    }
}

/* In the order in which they came, where that matters. */
static void merge_records(Run *whole, const Run *part, const uint32_t *traits)
{
    uint32_t transfers_before = (uint32_t)whole->transfers.count;
    vec_append(&whole->transfers, &part->transfers);

    const Indices *calls_before = &part->prompt.calls_before;
    for (size_t op = 0, call = 0; op < part->ops.count || call < part->calls.count;) {
        bool is_op =
            op < part->ops.count && (op >= calls_before->count || calls_before->items[op] <= call);
        uint64_t line = is_op ? 0 : part->lines.items[call];
        const Record *record = is_op ? &part->ops.items[op++] : &part->calls.items[call++];
        uint32_t transfer = record->transfer ? record->transfer + transfers_before : 0;
        run_keep(whole, record, traits[record->traits], transfer, line);
    }
}

const Renumbering *run_merge(Run *whole, Run *merged)
{
    Run *part = vec_push(&whole->spares);
    *part = *merged;
    *merged = (Run){0};
    Renumbering *new = &part->in_whole;
    merge_names_and_processes(whole, part, new);
    for (size_t i = new->traits.count; i < part->traits.count; i++) {
        uint32_t id = merge_traits(whole, part, part->traits.items[i], new);
        *vec_push(&new->traits) = id;
    }
    merge_records(whole, part, new->traits.items);
    for (size_t i = 0; i < part->traits.count; i++)
        extent_widen(&whole->extents.items[new->traits.items[i]], &part->extents.items[i]);
    merge_ranges(whole, part, new);
    return new;
}

static void *fork_run(void *whole)
{
    Run *part = ecalloc(1, sizeof *part);
    run_fork(part, whole);
    return part;
}

static bool merge_run(void *whole, void *part)
{
    run_merge(whole, part);
    return true;
}

static void free_run(void *part)
{
    run_free(part);
    free(part);
}

const Parting run_parting = {fork_run, merge_run, free_run};
