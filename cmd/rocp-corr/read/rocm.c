#include "rocm.h"

#include "labels.h"

Rocm *rocm_new(Trace *trace, const Input *in)
{
    Rocm *rocm = ecalloc(1, sizeof *rocm);
    trace_start_run(trace, &rocm->run, in);
    rocm->run.ranges.drops_repeats = true;
    rocm->trace = trace;
    rocm->name_pid = UNKNOWN;
    return rocm;
}

Rocm *rocm_open(Trace *trace, Form form, const Input *in)
{
    Rocm *rocm = trace->open[form];
    if (!rocm) {
        rocm = trace->open[form] = rocm_new(trace, in);
        rocm->is_tables = form != FORM_V1_TEXT;
        if (form == FORM_V1_TEXT && trace->layer == LAYER_WITH_OPS)
            trace_allow_prompt(trace, &rocm->run);
    }
    rocm->run.source = name_of(&rocm->run, text_of(in->name));
    if (trace->hints.is_beside)
        *vec_push(&rocm->beside) = rocm->run.source;
    if (rocm->is_tables && trace->hints.pid != UNKNOWN)
        rocm->name_pid = trace->hints.pid;
    trace->has_records = true;
    return rocm;
}

void rocm_free(void *state)
{
    Rocm *rocm = state;
    run_free(&rocm->run);
    vec_free(&rocm->meanings);
    vec_free(&rocm->launches);
    vec_free(&rocm->numbering);
    vec_free(&rocm->edges);
    vec_free(&rocm->agents);
    vec_free(&rocm->beside);
    intmap_free(&rocm->string_keys);
    vec_free(&rocm->string_names);
    map_free(&rocm->shape_texts);
    vec_free(&rocm->shapes);
    vec_free(&rocm->scratch[0]);
    vec_free(&rocm->scratch[1]);
    free(rocm);
}

const Meaning *rocm_explain(Rocm *rocm, NameId name)
{
    Text text = name_text(&rocm->run, name);
    Meaning *meaning = vec_at(&rocm->meanings, name);
    *meaning = (Meaning){true, function_named(text), op_named(text)};
    return meaning;
}

void name_op(Rocm *rocm, Event *op, uint8_t origin, NameId name)
{
    Traits *traits = &op->traits;
    OpName meaning = meaning_of(rocm, name)->op;
    Text text = name_text(&rocm->run, name);
    traits->name = name;
    traits->origin = origin == HIP_OP && text_is(text, "async-copy") ? HSA_OP : origin;
    traits->is_placeholder = meaning.is_placeholder;
    traits->is_prompt = traits->origin == HIP_OP && !meaning.is_runtime_kernel;
    if (origin == COPY_OP || origin == HSA_OP)
        traits->kind = is_copy(meaning.kind) ? meaning.kind : direction_in(text);
    else
        traits->kind = origin == HIP_OP || meaning.is_runtime_kernel ? meaning.kind : OP_KERNEL;
}

static uint32_t shape_of_axes(Rocm *rocm, const uint64_t *grid, const uint64_t *block, size_t axes,
                              bool counts_threads)
{
    Shape shape = {0};
    for (size_t axis = 0; axis < axes; axis++) {
        if (!grid[axis] || grid[axis] == UNKNOWN || !block[axis] || block[axis] > UINT32_MAX)
            return 0;
        uint64_t blocks =
            counts_threads && block[axis] > 1 ? (grid[axis] - 1) / block[axis] + 1 : grid[axis];
        if (blocks > UINT32_MAX)
            return 0;
        shape.grid[axis] = (uint32_t)blocks;
        shape.block[axis] = (uint32_t)block[axis];
    }
    return run_shape(&rocm->run, &shape);
}

uint32_t shape_of_blocks(Rocm *rocm, const uint64_t grid[3], const uint64_t block[3])
{
    return shape_of_axes(rocm, grid, block, 3, false);
}

uint32_t shape_of_threads(Rocm *rocm, const uint64_t threads[3], const uint64_t block[3])
{
    return shape_of_axes(rocm, threads, block, 3, true);
}

/* If some blocks are not full, their number depends on the sides. */
uint32_t shape_of_dispatch(Rocm *rocm, uint64_t threads, uint64_t block)
{
    bool is_known = rocm->run.needs->shapes && block && threads % block == 0;
    return is_known ? shape_of_axes(rocm, &threads, &block, 1, true) : 0;
}

static void choose_counter(const Rocm *rocm, Event *event)
{
    Traits *traits = &event->traits;
    if (traits->origin == DISPATCH_CALL || traits->origin == DISPATCH_OP)
        traits->counter = DISPATCH_COUNTER;
    else if ((traits->origin == HSA_CALL || traits->origin == HSA_OP) && rocm->hsa_counts_apart)
        traits->counter = HSA_COUNTER;
    else if (event->id == 0) /* the profilers' word for "no call" */
        event->id = UNKNOWN;
}

void rocm_add_call(Rocm *rocm, Event *call, uint64_t line)
{
    choose_counter(rocm, call);
    run_add_call(&rocm->run, call, line);
}

/* A time that was not taken is written as 0. One that a script counted from the first op may be. */
static bool lacks_start(const Event *op)
{
    enum { SECOND_NS = 1000000000 };
    return op->start_ns == 0 && (op->end_ns == 0 || op->end_ns > SECOND_NS);
}

void rocm_add_op(Rocm *rocm, Event *op)
{
    if (lacks_start(op))
        op->start_ns = op->end_ns = UNKNOWN;
    choose_counter(rocm, op);
    op->traits.is_prompt &= op->traits.process != UNNAMED_PROCESS;
    run_add_op(&rocm->run, op);
}

void rocm_add_dispatch(Rocm *rocm, Event *op, uint64_t dispatch_ns, uint64_t line)
{
    if (dispatch_ns != UNKNOWN && dispatch_ns != 0) {
        Event call = blank_event();
        call.traits.origin = DISPATCH_CALL;
        call.traits.process = op->traits.process;
        call.traits.tid = op->traits.tid;
        call.traits.name = name_of(&rocm->run, TEXT("hsa_dispatch"));
        call.id = op->id;
        call.start_ns = dispatch_ns;
        rocm_add_call(rocm, &call, line);
    }
    rocm_add_op(rocm, op);
}

void rocm_add_range(Rocm *rocm, const Event *range, Text message)
{
    uint64_t tid = range->traits.tid;
    LaneKey key = {range->traits.process, RANGE_USER,
                   tid == ANY_THREAD ? REACH_PROCESS : REACH_THREAD, tid};
    if (rocm_wants_ranges(rocm))
        run_add_range(&rocm->run, key, message, range->start_ns, range->end_ns);
}

bool rocm_is_replay(Rocm *rocm, NameId kernel)
{
    Launches *launches = vec_at(&rocm->launches, kernel);
    if (launches->source != rocm->run.source)
        *launches = (Launches){rocm->run.source, 0, launches->most};
    if (++launches->in_source <= launches->most)
        return true;
    launches->most++;
    return false;
}

void *rocm_fork(void *state)
{
    Rocm *whole = state;
    Rocm *part = ecalloc(1, sizeof *part);
    run_fork(&part->run, &whole->run);
    part->reader = whole->reader;
    part->hsa_counts_apart = whole->hsa_counts_apart;
    return part;
}

const Renumbering *rocm_merge_names(Rocm *whole, Rocm *part)
{
    const Renumbering *new = run_merge(&whole->run, &part->run);
    for (size_t i = 0; i < part->edges.count; i++) {
        RangeEdge edge = part->edges.items[i];
        edge.process = new->processes.items[edge.process];
        edge.message = new->names.items[edge.message];
        *vec_push(&whole->edges) = edge;
    }
    vec_append(&whole->agents, &part->agents);
    whole->last_id = part->last_id ? part->last_id : whole->last_id;
    whole->last_pid = part->last_pid ? part->last_pid : whole->last_pid;
    return new;
}

bool rocm_merge(void *whole, void *part)
{
    rocm_merge_names(whole, part);
    return true;
}

const Parting rocm_parting = {rocm_fork, rocm_merge, rocm_free};
