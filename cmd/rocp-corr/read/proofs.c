#include "proofs.h"

/* A witness's richness: what it holds. */
enum { HAS_CALLS = 1, HAS_TRANSFERS = 2, HAS_KERNELS = 4, LACKS_PID = 8 };

typedef struct {
    uint32_t process;
    unsigned content;
    Extent extent;
} Sort;

typedef VEC(Sort) Sorts;

static unsigned content_of(const Traits *traits)
{
    return traits->role != ROLE_OP     ? HAS_CALLS
           : is_transfer(traits->kind) ? HAS_TRANSFERS
                                       : HAS_KERNELS;
}

/* Returns what the run holds. */
static unsigned find_sorts(const Run *run, Sorts *sorts)
{
    IntMap keys = {0};
    unsigned content = 0;
    for (size_t i = 0; i < run->traits.count; i++) {
        const Traits *traits = &run->traits.items[i];
        const Extent *extent = &run->extents.items[i];
        if (extent->first_ns == UNKNOWN || extent->first_end_ns == UNKNOWN)
            continue;
        uint32_t sort =
            intmap_intern(&keys, (uint64_t)traits->process << 32 | traits->origin << 16 |
                                     traits->role << 8 | content_of(traits));
        if (sort == sorts->count)
            *vec_push(sorts) = (Sort){traits->process, content_of(traits), NO_EXTENT};
        extent_widen(&sorts->items[sort].extent, extent);
        content |= content_of(traits);
        content |= run->processes.items[traits->process].pid == UNKNOWN ? LACKS_PID : 0;
    }
    intmap_free(&keys);
    return content;
}

/* With a pid of UNKNOWN, it is the proof for any process. */
static Text proof_of(const Run *run, const Sort *sort, uint64_t pid, Buffer *room)
{
    const uint64_t numbers[] = {sort->extent.first_ns, sort->extent.first_end_ns, pid, run->rank};
    room->count = 0;
    buffer_add(room, numbers, sizeof numbers);
    buffer_add_text(room, name_text(run, run->host));
    return buffer_text(room);
}

static const Witness *twin_of(Witness *own, const Run *run, const Sort *sort, Buffer *room)
{
    uint64_t pid = run->processes.items[sort->process].pid;
    const Witness *of_any = witness_claim(own, proof_of(run, sort, UNKNOWN, room));
    const Witness *of_pid = witness_claim(own, proof_of(run, sort, pid, room));
    if (of_pid != own)
        return of_pid;
    return of_any != own && of_any->richness & LACKS_PID ? of_any : NULL;
}

/* `known` is what has been read already, for each process. */
static void leave_out_known(Run *run, const unsigned *known)
{
    bool *is_known = ecalloc(run->traits.count, sizeof *is_known);
    for (size_t i = 0; i < run->traits.count; i++)
        is_known[i] = known[run->traits.items[i].process] & content_of(&run->traits.items[i]);
    run_leave_out(run, is_known);
    for (size_t i = 0; i < run->ranges.lanes.count; i++)
        if (known[run->ranges.lanes.items[i].key.process] & HAS_CALLS)
            run->ranges.lanes.items[i].ranges.count = 0;
}

const char *claim_run(Identities *identities, Run *run, bool for_any_pid)
{
    Sorts sorts = {0};
    Buffer room = {0};
    Witness *own = witness_add(identities, name_text(run, run->source).p, READ_WHOLE);
    own->richness = find_sorts(run, &sorts) | (for_any_pid ? LACKS_PID : 0);
    unsigned *known = ecalloc(run->processes.count, sizeof *known);
    const char *twin_name = NULL;
    const Witness *shorter = NULL;
    for (size_t i = 0; i < sorts.count; i++) {
        const Sort *sort = &sorts.items[i];
        const Witness *twin = twin_of(own, run, sort, &room);
        own->last_ns = sort->extent.last_ns > own->last_ns ? sort->extent.last_ns : own->last_ns;
        if (!twin)
            continue;
        known[sort->process] |= twin->richness;
        twin_name = twin_name ? twin_name : twin->name;
        /* One form may have calls of a layer that another lacks, but their ops are the same. */
        if (sort->content != HAS_CALLS && sort->extent.last_ns > twin->last_ns)
            shorter = twin;
    }
    if (shorter)
        say_error_at((Place){own->name, 0},
                     "starts as %s does, but holds more; give it first, or alone", shorter->name);
    leave_out_known(run, known);
    free(known);
    vec_free(&sorts);
    vec_free(&room);
    return twin_name;
}

bool run_is_known(const Identities *identities, const Run *run)
{
    Sorts sorts = {0};
    Buffer room = {0};
    bool is_known = false;
    find_sorts(run, &sorts);
    for (size_t i = 0; i < sorts.count; i++) {
        uint64_t pid = run->processes.items[sorts.items[i].process].pid;
        uint32_t id = map_find(&identities->proofs, proof_of(run, &sorts.items[i], pid, &room));
        unsigned content = id == MAP_NONE ? 0 : identities->by_proof.items[id]->richness;
        is_known |= content & HAS_CALLS && content & HAS_KERNELS;
    }
    vec_free(&sorts);
    vec_free(&room);
    return is_known;
}

/* Adds the run's proofs to one set, or seeks them in another. */
static bool visit_proofs(const Run *run, Map *add_to, const Map *seek_in)
{
    Sorts sorts = {0};
    Buffer room = {0};
    bool is_found = false;
    find_sorts(run, &sorts);
    for (size_t i = 0; i < sorts.count; i++) {
        Text proof = proof_of(run, &sorts.items[i], UNKNOWN, &room);
        is_found |= (add_to ? map_intern(add_to, proof) : map_find(seek_in, proof)) != MAP_NONE;
    }
    vec_free(&sorts);
    vec_free(&room);
    return is_found;
}

void gather_proofs(Map *proofs, const Run *run)
{
    visit_proofs(run, proofs, NULL);
}

bool shares_proof(const Map *proofs, const Run *run)
{
    return visit_proofs(run, NULL, proofs);
}
