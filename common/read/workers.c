/*
 * Each thread takes the next part and works on it. Whichever finds the oldest part done merges it,
 * so no thread only waits. Few parts are forked at first, so a wrong assumption wastes little.
 */
#include "common/read/workers.h"

#include "common/base/held.h"
#include "common/base/message.h"
#include "common/base/number.h"
#include "common/base/system.h"
#include "common/base/threads.h"

typedef struct {
    Part part;
    bool is_done;
} Queued;

/* Few threads use few of these, and so keep few buffers. */
typedef struct {
    Voice voice;
    bool is_used;
    char gap[64]; /* neighbours are written by different threads, so they share no cache line */
} Slot;

typedef struct Pool Pool;

typedef struct {
    Pool *pool;
    pthread_t thread;
    bool is_started, has_left;
} Helper;

struct Pool {
    const Work *work;
    Voice *caller, merge_voice;
    Queued *queue;
    Slot *slots;
    Helper *helpers;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    uint64_t first, merged, taken, forked, end; /* numbers of parts, in rising order */
    unsigned waiting;
    bool is_taking, is_merging, is_stopped;
};

size_t part_bytes(void)
{
    const char *given = getenv("PROFPIPE_PART_BYTES");
    uint64_t bytes;
    return given && parse_u64(text_of(given), &bytes) && bytes && bytes < USUAL_PART_BYTES
               ? bytes
               : USUAL_PART_BYTES;
}

size_t worker_slots(void)
{
    return 2 * (size_t)threads_allowed();
}

bool reading_goes_on(void)
{
    return !interrupted() && !voice->has_lost_output;
}

static Queued *queued(const Pool *pool, uint64_t number)
{
    return &pool->queue[number % worker_slots()];
}

/* Returns how far parts are forked, given that those before `merged` are done with. */
static uint64_t fork_parts(const Pool *pool, uint64_t merged)
{
    const Work *work = pool->work;
    uint64_t number = pool->forked, earned = threads_allowed() + merged - pool->first;
    uint64_t ahead = earned < worker_slots() ? earned : worker_slots();
    for (; number < pool->end && number - merged < ahead; number++) {
        void *state = work->parting ? work->parting->fork(work->whole) : work->whole;
        queued(pool, number)->part = (Part){number, .state = state};
    }
    return number;
}

static bool merge_part(Pool *pool, const Part *part)
{
    const Work *work = pool->work;
    Slot *slot = &pool->slots[part->slot];
    if (part->is_void || slot->voice.has_lost_output)
        return false;
    voice = &pool->merge_voice;
    held_clear(voice);
    if (work->parting && !work->parting->merge(work->whole, part->state))
        return false;
    voice = pool->caller;
    held_release(&slot->voice, &pool->merge_voice);
    if (work->parting)
        work->parting->free(part->state);
    return true;
}

/* This and the next are called with the lock, which they give up while they work. */
static void merge_oldest(Pool *pool)
{
    const Work *work = pool->work;
    Queued *oldest = queued(pool, pool->merged);
    Slot *slot = &pool->slots[oldest->part.slot];
    oldest->is_done = false;
    pool->is_merging = true;
    pthread_mutex_unlock(&pool->lock);
    bool is_merged = merge_part(pool, &oldest->part);
    bool goes_on = is_merged && (!work->merged || work->merged(work->context, &oldest->part));
    uint64_t forked = goes_on ? fork_parts(pool, pool->merged + 1) : pool->forked;
    pthread_mutex_lock(&pool->lock);
    slot->is_used = false;
    pool->merged += is_merged;
    pool->forked = forked;
    pool->is_merging = false;
    pool->is_stopped = !goes_on || pool->merged == pool->end;
    if (pool->is_stopped)
        pthread_cond_broadcast(&pool->changed);
}

static bool can_take(const Pool *pool)
{
    return pool->taken < pool->forked && !pool->is_taking && !pool->is_stopped;
}

static void help(void *context);

static void call_for_help(Pool *pool)
{
    if (!can_take(pool))
        return;
    if (pool->waiting) {
        pthread_cond_signal(&pool->changed);
        return;
    }
    for (Helper *helper = pool->helpers; helper < pool->helpers + threads_allowed() - 1; helper++) {
        if (helper->is_started && !helper->has_left)
            continue;
        if (helper->is_started)
            pthread_join(helper->thread, NULL);
        *helper = (Helper){.pool = pool};
        helper->is_started = thread_start(&helper->thread, help, helper);
        return;
    }
}

static void do_next(Pool *pool)
{
    const Work *work = pool->work;
    Queued *next = queued(pool, pool->taken++);
    Part *part = &next->part;
    while (pool->slots[part->slot].is_used)
        part->slot++;
    pool->slots[part->slot].is_used = true;
    voice = &pool->slots[part->slot].voice;
    held_clear(voice);
    voice->may_lose_output = work->parting != NULL;
    if (work->take) {
        pool->is_taking = true;
        pthread_mutex_unlock(&pool->lock);
        work->take(work->context, part);
        pthread_mutex_lock(&pool->lock);
        pool->is_taking = false;
    }
    call_for_help(pool);
    pthread_mutex_unlock(&pool->lock);
    work->work(work->context, part);
    pthread_mutex_lock(&pool->lock);
    next->is_done = true;
}

static void serve(Pool *pool, Helper *helper)
{
    Voice *own = voice;
    pthread_mutex_lock(&pool->lock);
    while (!pool->is_stopped) {
        if (!pool->is_merging && queued(pool, pool->merged)->is_done) {
            call_for_help(pool);
            merge_oldest(pool);
        } else if (helper && (pool->taken == pool->end || threads_are_crowded())) {
            break;
        } else if (can_take(pool)) {
            do_next(pool);
        } else {
            pool->waiting++;
            thread_wait(&pool->changed, &pool->lock);
            pool->waiting--;
        }
    }
    if (helper) {
        helper->has_left = true;
        pthread_cond_broadcast(&pool->changed);
    }
    pthread_mutex_unlock(&pool->lock);
    voice = own;
}

static void help(void *context)
{
    Helper *helper = context;
    serve(helper->pool, helper);
}

uint64_t workers_run(const Work *work, uint64_t first, uint64_t end)
{
    if (first >= end)
        return first;
    Pool pool = {.work = work,
                 .caller = voice,
                 .queue = ecalloc(worker_slots(), sizeof(Queued)),
                 .slots = ecalloc(worker_slots(), sizeof(Slot)),
                 .helpers = ecalloc(threads_allowed(), sizeof(Helper)),
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .changed = PTHREAD_COND_INITIALIZER,
                 .end = end};
    pool.first = pool.merged = pool.taken = pool.forked = first;
    pool.forked = fork_parts(&pool, first);
    serve(&pool, NULL);
    for (size_t i = 0; i < threads_allowed(); i++)
        if (pool.helpers[i].is_started)
            pthread_join(pool.helpers[i].thread, NULL);
    for (uint64_t number = pool.merged; work->parting && number < pool.forked; number++)
        work->parting->free(queued(&pool, number)->part.state);
    for (size_t i = 0; i < worker_slots(); i++)
        held_free(&pool.slots[i].voice);
    held_free(&pool.merge_voice);
    free(pool.queue);
    free(pool.slots);
    free(pool.helpers);
    return pool.merged;
}
