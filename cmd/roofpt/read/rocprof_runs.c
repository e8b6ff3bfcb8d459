/* A table belongs to the first run of its rank that has none of its counters. */
#include "rocprof_runs.h"

/* Stands for the counters of a table that has none of ours, whose kernels are still listed. */
enum { OTHER_COUNTER = COUNTERS_MAX - 1 };

/* A kernel of one table. */
typedef struct {
    const RocprofTable *table;
    const RocprofKernel *kernel;
    size_t next; /* the same kernel's in the run's next table, from 1 */
} Pass;

typedef struct {
    size_t first, last;
} Passes;

typedef struct {
    Record record;
    bool is_first; /* of its rank */
    unsigned chips;
    IntMap names;
    VEC(Passes) kernels;
} Run;

typedef struct {
    VEC(uint32_t) runs;
    uint32_t next_run[COUNTERS_MAX]; /* the one after the last that has the counter */
} Rank;

typedef struct {
    VEC(Run) runs;
    VEC(Pass) passes;
    IntMap rank_keys;
    VEC(Rank) ranks;
} Gathering;

static Run *choose_run(Gathering *all, const RocprofTable *table)
{
    uint32_t id =
        intmap_intern(&all->rank_keys, (uint64_t)table->run.host << 32 | (uint32_t)table->run.rank);
    Rank *rank = vec_at(&all->ranks, id);
    bool has[COUNTERS_MAX] = {[OTHER_COUNTER] = true};
    for (size_t i = 0; i < table->slots.count; i++) {
        if (table->slots.items[i].counter != NO_COUNTER) {
            has[table->slots.items[i].counter] = true;
            has[OTHER_COUNTER] = false;
        }
    }
    uint32_t turn = 0;
    for (int counter = 0; counter < COUNTERS_MAX; counter++)
        if (has[counter] && rank->next_run[counter] > turn)
            turn = rank->next_run[counter];
    for (int counter = 0; counter < COUNTERS_MAX; counter++)
        if (has[counter])
            rank->next_run[counter] = turn + 1;
    if (turn == rank->runs.count) {
        *vec_push(&rank->runs) = (uint32_t)all->runs.count;
        *vec_push(&all->runs) = (Run){.record = table->run, .is_first = turn == 0};
    }
    return &all->runs.items[rank->runs.items[turn]];
}

static void gather(Gathering *all, const RocprofTable *table)
{
    Run *run = choose_run(all, table);
    run->chips |= table->chips;
    for (size_t i = 0; i < table->kernels.count; i++) {
        *vec_push(&all->passes) = (Pass){table, &table->kernels.items[i], 0};
        uint32_t id = intmap_intern(&run->names, table->kernels.items[i].name);
        Passes *passes = vec_at(&run->kernels, id);
        *(passes->last ? &all->passes.items[passes->last - 1].next : &passes->first) =
            all->passes.count;
        passes->last = all->passes.count;
    }
}

typedef struct {
    Record record;
    Tally *tally;
    int first_counter, last_counter;
    bool took_turns, is_uneven;
} Kernel;

/* The formulas list FLOPs first and DRAM last, so those passes give the two times. */
static void add_counter(Kernel *kernel, const Meaning *meaning, CounterSum sum, CounterSum all)
{
    Record *record = &kernel->record;
    int counter = meaning->counter;
    if (counter != NO_COUNTER && kernel->tally->states[counter] != NOT_COLLECTED)
        return;
    tally_add(kernel->tally, meaning,
              sum.dispatches == all.dispatches ? sum.count
                                               : sum.count * all.dispatches / sum.dispatches);
    if (counter == NO_COUNTER)
        return;
    kernel->took_turns |= sum.dispatches != all.dispatches;
    kernel->is_uneven |= record->launches && record->launches != all.dispatches;
    record->launches = all.dispatches;
    if (counter < kernel->first_counter) {
        kernel->first_counter = counter;
        record->seconds = all.ns / 1e9;
    }
    if (counter > kernel->last_counter) {
        kernel->last_counter = counter;
        record->bytes_seconds = all.ns / 1e9;
    }
}

static void add_passes(Kernel *kernel, const Pass *passes, size_t first)
{
    Record *record = &kernel->record;
    for (size_t at = first; at; at = passes[at - 1].next) {
        const RocprofKernel *sums = passes[at - 1].kernel;
        const RocprofTable *table = passes[at - 1].table;
        for (size_t slot = 0; slot < table->width; slot++) {
            CounterSum sum = rocprof_sums(table, sums)[slot];
            if (sum.dispatches)
                add_counter(kernel, &table->slots.items[slot], sum,
                            sums->is_unsorted ? sum : sums->all);
        }
    }
    /* A trace of the same dispatches gives a time that the counters lack. */
    for (size_t at = first; at && isnan(record->seconds); at = passes[at - 1].next) {
        CounterSum all = passes[at - 1].kernel->all;
        if (!record->launches)
            record->launches = all.dispatches;
        if (all.dispatches == record->launches)
            record->seconds = all.ns / 1e9;
    }
}

static void add_kernel(Readers *readers, const Gathering *all, const Run *run, size_t first)
{
    Study *study = &readers->study;
    Kernel kernel = {run->record, &readers->amd, COUNTERS_MAX, NO_COUNTER};
    Record *record = &kernel.record;
    record->name = all->passes.items[first - 1].kernel->name;
    tally_clear(kernel.tally, run->chips ? 1U << (31 - __builtin_clz(run->chips)) : UNKNOWN_CHIP);
    add_passes(&kernel, all->passes.items, first);
    if (kernel.is_uneven) {
        say_error_at((Place){map_key(&study->sources, record->source).p, 0},
                     "the counters of '%.*s' cover different numbers of dispatches, so it is left "
                     "out: a file is cut, or the passes ran different work",
                     TEXT_ARG(map_key(&study->names, record->name)));
        return;
    }
    /* A further pass with no counter of ours adds nothing. */
    if (!run->is_first && !kernel.tally->touched)
        return;
    if (kernel.took_turns) {
        record->accuracy = ESTIMATE;
        study_note(study, record, TEXT("turns"),
                   "counters took turns between dispatches, and are scaled to all: an estimate");
    }
    tally_apply(kernel.tally, study, record);
    tally_name_doubts(kernel.tally, study, record);
    if (times_differ(record->seconds, record->bytes_seconds) && record->known & ALL_FLOPS &&
        record->known & ALL_LEVELS && !study->settings.name) {
        say_error_at((Place){map_key(&study->sources, record->source).p, 0},
                     "the passes of '%.*s' took %g and %g s, so they ran different work, and its "
                     "bytes are left out; --name joins them",
                     TEXT_ARG(map_key(&study->names, record->name)), record->seconds,
                     record->bytes_seconds);
        record_forget(record, ALL_LEVELS);
    }
    study_add(study, record);
}

void rocprof_finish(Readers *readers)
{
    Gathering all = {0};
    for (size_t i = 0; i < readers->rocprof.count; i++)
        if (readers->rocprof.items[i]->kernels.count)
            gather(&all, readers->rocprof.items[i]);
    for (size_t r = 0; r < all.runs.count; r++) {
        Run *run = &all.runs.items[r];
        for (size_t i = 0; i < run->kernels.count; i++)
            add_kernel(readers, &all, run, run->kernels.items[i].first);
        intmap_free(&run->names);
        vec_free(&run->kernels);
    }
    for (size_t i = 0; i < all.ranks.count; i++)
        vec_free(&all.ranks.items[i].runs);
    vec_free(&all.ranks);
    vec_free(&all.runs);
    vec_free(&all.passes);
    intmap_free(&all.rank_keys);
}
