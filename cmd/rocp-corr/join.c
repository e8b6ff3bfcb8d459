#include "join.h"

#include <inttypes.h>
#include <stdatomic.h>

#include "call_index.h"
#include "choose.h"
#include "common/base/number.h"

enum { PROBES_PER_PART = 32768 };

static void reserve_links(Run *run)
{
    vec_reserve(&run->call_of, run->ops.count);
    run->call_of.count = run->ops.count;
}

bool join_is_due(const Run *run, bool is_idle)
{
    enum { ALWAYS_TRIED = 256, RATIO = 4 };
    size_t news = run->calls.count + run->ops.count - run->prompt.records;
    size_t tries = ALWAYS_TRIED + (is_idle ? news * RATIO : news / RATIO);
    return news && run->prompt.waiting.count <= tries;
}

/* A size that only the call has goes to the first of its ops, and only a copy is known to be all.
 */
static bool is_certain(const Traits *op, const Traits *call)
{
    return !is_part_of_transfer(op, call) || is_copy(op->kind);
}

/* A barrier stands for its call only if the call was made for nothing else. */
static bool may_lead(const Run *run, const Record *op, const Record *call)
{
    const Traits *of_op = traits_of(run, op), *of_call = traits_of(run, call);
    return of_op->kind != OP_BARRIER || of_call->role == ROLE_OTHER ||
           pair_kind(run, of_op, of_call) != OP_BARRIER;
}

/* What becomes of an op that waits. A byte each spares the one thread a walk through all records.
 */
enum { WAITS_ON, WAITS_FOR_END, IS_READY, MAY_TAKE_SIZE };

typedef struct {
    Run *run;
    uint8_t *fates;
} Probe;

static uint8_t fate_of(const Run *run, const Record *op, uint32_t call_at)
{
    if (call_at == NOWHERE)
        return op->id == UNKNOWN ? WAITS_FOR_END : WAITS_ON;
    const Record *call = &run->calls.items[call_at];
    if ((!run->prompt.is_on && call_at >= run->prompt.calls) ||
        !is_certain(traits_of(run, op), traits_of(run, call)))
        return WAITS_FOR_END;
    return call->transfer && may_lead(run, op, call) ? MAY_TAKE_SIZE : IS_READY;
}

static void probe_waiting(void *state, uint64_t first, uint64_t end)
{
    const Probe *probe = state;
    Run *run = probe->run;
    uint32_t last = 0;
    for (uint64_t i = first; i < end; i++) {
        uint32_t at = run->prompt.waiting.items[i];
        Record *op = &run->ops.items[at];
        run->call_of.items[at] = index_find_next(run, op, &last);
        probe->fates[i] = fate_of(run, op, run->call_of.items[at]);
        if (probe->fates[i] >= IS_READY)
            op->state |= TAKEN;
    }
}

/* How many calls had come when both the op and its call had. */
static uint32_t ready_at(const Run *run, uint32_t op)
{
    uint32_t before = run->prompt.calls_before.items[op], call = run->call_of.items[op];
    return call < before ? before : call + 1;
}

static void sort_by_readiness(const Run *run, Indices *ops)
{
    size_t sorted = 1;
    while (sorted < ops->count &&
           ready_at(run, ops->items[sorted - 1]) <= ready_at(run, ops->items[sorted]))
        sorted++;
    if (sorted >= ops->count)
        return;
    Keyed *order = ecalloc(ops->count, sizeof *order);
    for (size_t i = 0; i < ops->count; i++)
        order[i] = (Keyed){ready_at(run, ops->items[i]), ops->items[i]};
    sort_keyed(order, ops->count);
    for (size_t i = 0; i < ops->count; i++)
        ops->items[i] = (uint32_t)order[i].value;
    free(order);
}

/* Ops of one call are ready in the order in which they came, so the first in `waiting` leads. */
static void take_size(Run *run, uint32_t op)
{
    Record *call = &run->calls.items[run->call_of.items[op]];
    if (!(call->state & LEADS))
        run->ops.items[op].state |= LEADS;
    call->state |= LEADS;
}

static bool may_take_size(void *fates, uint32_t at)
{
    return ((const uint8_t *)fates)[at] == MAY_TAKE_SIZE;
}

static bool is_prompt(void *state, uint32_t op)
{
    const Run *run = state;
    return traits_of(run, &run->ops.items[op])->is_prompt;
}

Rows join_prompt(Run *run)
{
    Rows rows = {.run = run};
    Indices *waiting = &run->prompt.waiting;
    choose(waiting, run->call_of.count, run->prompt.calls_before.count, is_prompt, run);
    run->prompt.records = run->calls.count + run->ops.count;
    reserve_links(run);
    if (waiting->count == 0)
        return rows;
    index_update(run);
    Probe probe = {run, ecalloc(waiting->count, 1)};
    work_in_parts(waiting->count, PROBES_PER_PART, probe_waiting, NULL, &probe);
    Indices takers = {0};
    choose(&takers, 0, waiting->count, may_take_size, probe.fates);
    for (size_t i = 0; i < takers.count; i++)
        take_size(run, waiting->items[takers.items[i]]);
    vec_free(&takers);

    /* Most are ready, so they keep the array. */
    rows.ops = *waiting;
    *waiting = (Indices){0};
    size_t ready = 0;
    for (size_t i = 0; i < rows.ops.count; i++) {
        uint32_t op = rows.ops.items[i];
        if (probe.fates[i] >= IS_READY)
            rows.ops.items[ready++] = op;
        else if (probe.fates[i] == WAITS_ON)
            *vec_push(waiting) = op;
    }
    rows.ops.count = ready;
    free(probe.fates);
    sort_by_readiness(run, &rows.ops);
    return rows;
}

static void probe_rest(void *state, uint64_t first, uint64_t end)
{
    Run *run = state;
    uint32_t last = 0;
    for (uint64_t op = first; op < end; op++) {
        if (run->ops.items[op].state & TAKEN)
            continue;
        uint32_t call = index_find_next(run, &run->ops.items[op], &last);
        bool is_sure = call != NOWHERE && !(run->calls.items[call].state & AMBIGUOUS);
        run->call_of.items[op] = is_sure ? call : NOWHERE;
    }
}

void join_link(Run *run)
{
    if (run->clash.source != NO_NAME)
        say_error_at((Place){name_text(run, run->clash.source).p, run->clash.line},
                     "a second call has id %" PRIu64 ", so its ops cannot be told apart; "
                     "give each run as a file or directory of its own",
                     run->clash.id);
    reserve_links(run);
    if (run->ops.count)
        index_update(run);
    work_in_parts(run->ops.count, PROBES_PER_PART, probe_rest, NULL, run);
    index_clear(&run->index);
}

/* An op with a size of its own uses up its call's. */
static bool leads_better(const Run *run, const Record *op, const Record *leader)
{
    if (has_size(run, op) != has_size(run, leader))
        return has_size(run, op);
    return op->start_ns != leader->start_ns ? op->start_ns < leader->start_ns : op < leader;
}

/* Most calls have one op, so any op is made the leader at first, and the others then contest it. */
typedef struct {
    Run *run;
    _Atomic uint32_t
        *leaders; /* for each call: an op's place plus one; 0 if that has been written */
} Election;

static bool stands_for_election(void *state, uint32_t at)
{
    const Election *election = state;
    const Run *run = election->run;
    const Record *op = &run->ops.items[at];
    if (op->state & (TAKEN | LEFT_OUT))
        return false;
    uint32_t call = run->call_of.items[at];
    if (call != NOWHERE && !(run->calls.items[call].state & LEADS) &&
        may_lead(run, op, &run->calls.items[call]))
        atomic_store_explicit(&election->leaders[call], at + 1, memory_order_relaxed);
    return true;
}

static bool is_beaten(void *state, uint32_t at)
{
    const Election *election = state;
    Record *op = &election->run->ops.items[at];
    uint32_t call = election->run->call_of.items[at];
    if (op->state & (TAKEN | LEFT_OUT) || call == NOWHERE)
        return false;
    if (election->leaders[call] != at + 1)
        return true;
    op->state |= LEADS;
    election->run->calls.items[call].state |= LEADS;
    return false;
}

static void contest(const Election *election, Rows *rows, uint32_t at)
{
    Run *run = election->run;
    uint32_t call = run->call_of.items[at], leader = election->leaders[call];
    Record *op = &run->ops.items[at];
    if (!may_lead(run, op, &run->calls.items[call]))
        return;
    if (has_size(run, &run->calls.items[call]))
        intmap_intern(&rows->split_calls, call);
    if (!leader || !leads_better(run, op, &run->ops.items[leader - 1]))
        return;
    run->ops.items[leader - 1].state &= ~LEADS;
    op->state |= LEADS;
    election->leaders[call] = at + 1;
}

static void time_split_transfers(const Run *run, Rows *rows)
{
    *vec_at(&rows->split_ns, rows->split_calls.keys.count - 1) = 0;
    for (size_t i = 0; i < rows->ops.count; i++) {
        const Record *op = &run->ops.items[rows->ops.items[i]];
        uint32_t call = run->call_of.items[rows->ops.items[i]];
        uint32_t split = intmap_find(&rows->split_calls, call);
        if (split != MAP_NONE && !has_size(run, op) &&
            is_part_of_transfer(traits_of(run, op), traits_of(run, &run->calls.items[call])) &&
            !add_u64(&rows->split_ns.items[split], duration_of(op)))
            rows->split_ns.items[split] = UNKNOWN;
    }
}

static bool is_lone_transfer(void *state, uint32_t at)
{
    const Run *run = state;
    const Record *call = &run->calls.items[at];
    return !(call->state & (LEADS | LEFT_OUT)) && has_size(run, call);
}

Rows join_rest(Run *run)
{
    Rows rows = {.run = run};
    Election election = {run, ecalloc(run->calls.count, sizeof *election.leaders)};
    Indices beaten = {0};
    choose(&rows.ops, 0, run->ops.count, stands_for_election, &election);
    if (rows.ops.count)
        choose(&beaten, rows.ops.items[0], run->ops.count, is_beaten, &election);
    for (size_t i = 0; i < beaten.count; i++)
        contest(&election, &rows, beaten.items[i]);
    vec_free(&beaten);
    free(election.leaders);
    if (rows.split_calls.keys.count)
        time_split_transfers(run, &rows);
    if (run->transfers.count)
        choose(&rows.lone_calls, 0, run->calls.count, is_lone_transfer, run);
    return rows;
}
