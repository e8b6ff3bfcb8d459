/*
 * The copies and fills in a trace of PyTorch's profiler:
 *
 *     {"ph": "X", "cat": "gpu_memcpy", "name": "Memcpy HtoD (Pageable -> Device)", "ts": 120.250,
 *      "dur": 3.5, "args": {"correlation": 41, "bytes": 4096}},
 *
 * On ROCm the size and the true direction may be only on the call, and the rank may follow the
 * events, so copies are held until the trace ends.
 */
#include "common/formats/kineto.h"

#include "cuda.h"
#include "readers.h"

typedef struct {
    uint64_t correlation, bytes, start_ns, dur_ns;
    CudaCopy direction;
    KinetoKind kind;
} Copy;

typedef struct {
    VEC(Copy) copies, calls;
    uint64_t pid;
    bool is_hip;
} Torch;

static void take_event(const KinetoEvent *event, void *state)
{
    Torch *torch = state;
    const KinetoArgs *args = &event->args;
    Copy copy = {args->correlation, args->bytes, event->start_ns,
                 event->dur_ns,     args->copy,  event->kind};
    if (event->kind != KINETO_CALL) {
        *vec_push(&torch->copies) = copy;
        return;
    }
    torch->is_hip |= text_starts(event->name, "hip");
    if (torch->pid == 0 && event->pid != KINETO_UNKNOWN)
        torch->pid = event->pid;
    if (args->correlation != KINETO_UNKNOWN && (args->bytes != KINETO_UNKNOWN || args->copy))
        *vec_push(&torch->calls) = copy;
}

static void *fork_torch(void *whole)
{
    return ecalloc(1, sizeof(Torch));
}

static bool merge_torch(void *whole_state, void *part_state)
{
    Torch *whole = whole_state, *part = part_state;
    vec_append(&whole->copies, &part->copies);
    vec_append(&whole->calls, &part->calls);
    whole->pid = whole->pid ? whole->pid : part->pid;
    whole->is_hip |= part->is_hip;
    return true;
}

static void free_torch(void *state)
{
    Torch *torch = state;
    vec_free(&torch->copies);
    vec_free(&torch->calls);
    free(torch);
}

/* A call's size is its copy's only if it made just one. */
static void complete_from_calls(Torch *torch)
{
    typedef struct {
        const Copy *call;
        size_t copies;
    } Link;
    IntMap ids = {0};
    VEC(Link) links = {0};
    for (size_t i = 0; i < torch->calls.count; i++) {
        uint32_t id = intmap_intern(&ids, torch->calls.items[i].correlation);
        vec_at(&links, id)->call = &torch->calls.items[i];
    }
    for (int is_counted = 0; is_counted < 2; is_counted++) {
        for (size_t i = 0; i < torch->copies.count; i++) {
            Copy *copy = &torch->copies.items[i];
            uint32_t id = intmap_find(&ids, copy->correlation);
            if (id >= links.count)
                continue;
            Link *link = &links.items[id];
            link->copies += !is_counted;
            if (is_counted && copy->bytes == KINETO_UNKNOWN && link->copies == 1)
                copy->bytes = link->call->bytes;
            if (link->call->direction)
                copy->direction = link->call->direction;
        }
    }
    intmap_free(&ids);
    vec_free(&links);
}

static void add_copies(Trace *trace, const Input *in, const Torch *torch, const KinetoTrace *about)
{
    CudaKinds kinds = cuda_kinds(trace, torch->is_hip ? "hip" : "cuda");
    uint64_t base_ns = about->base_ns == KINETO_UNKNOWN ? 0 : about->base_ns;
    for (size_t i = 0; i < torch->copies.count; i++) {
        const Copy *copy = &torch->copies.items[i];
        Event event = {copy->kind == KINETO_FILL ? kinds.fill : kinds.copies[copy->direction],
                       copy->bytes == KINETO_UNKNOWN ? SIZE_UNKNOWN : SIZE_EXACT,
                       .bytes = copy->bytes,
                       .dur_ns = copy->dur_ns,
                       .pid = torch->pid,
                       .rank = about->rank};
        bool has_start = copy->start_ns != KINETO_UNKNOWN &&
                         !__builtin_add_overflow(base_ns, copy->start_ns, &event.start_ns);
        event.known = known_if(has_start, HAS_START) | known_if(torch->pid, HAS_PID) |
                      known_if(copy->dur_ns != KINETO_UNKNOWN, HAS_DURATION) |
                      known_if(about->rank != KINETO_UNKNOWN, HAS_RANK);
        trace_add(trace, in, &event);
    }
}

static void read_kineto(Input *in, void *context)
{
    static const Parting parting = {fork_torch, merge_torch, free_torch};
    Torch *torch = fork_torch(NULL);
    KinetoTrace about = kineto_read(
        in, &(KinetoReader){KINETO_COPY | KINETO_FILL | KINETO_CALL, take_event, torch, &parting});
    if (kineto_is_new_run(in, &about)) {
        if (about.first_ns != KINETO_UNKNOWN)
            refuse_repeat(context, in, (Text){(const char *)&about, sizeof about});
        complete_from_calls(torch);
        add_copies(context, in, torch, &about);
    }
    free_torch(torch);
}

const Dialect kineto_dialect = {
    .name = "kineto",
    .what = "a trace of PyTorch's profiler",
    .form = DIALECT_JSON,
    .claims = kineto_claims,
    .read = read_kineto,
};
