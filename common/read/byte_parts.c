/*
 * An input in parts of about a megabyte. Each worker reads its own stretch of a plain file; from a
 * pipe or a decompressor they take turns. Whatever is unusual is left to the whole, in turn: the
 * start, the end, damage, another dialect, a pipe that runs dry, and all while no thread is spare.
 */
#include <unistd.h>

#include "common/base/threads.h"
#include "common/read/input_edge.h"
#include "common/read/source.h"
#include "common/read/workers.h"

/* A record's start is sought this far at first, and then as far as a part is long. */
enum { NEARBY_BYTES = 16 << 10 };

typedef struct {
    Buffer bytes;
    size_t begin, end;                       /* of the part's own, in `bytes` */
    uint64_t lines_through, records_through; /* its own, until those before it are counted */
    uint64_t number;
} Stretch;

typedef struct {
    Input *in;
    Source *source;
    ReadRecords read;
    RecordStart starts;
    uint64_t (*count)(Text t);
    size_t size;
    Input model;
    Stretch *stretches; /* by slot */
    Stretch **in_order; /* a ring, of those that have counted their lines */

    off_t offset;   /* in a plain file, of part 0; else -1 */
    uint64_t taken; /* from a stream */
    bool is_dry;

    pthread_mutex_t lock;
    pthread_cond_t has_counted;
    uint64_t counted, lines, records;
} Cutter;

static bool find_start(const Cutter *cutter, Stretch *stretch, size_t from, const Part *part,
                       size_t *start)
{
    Buffer *bytes = &stretch->bytes;
    memset(bytes->items + bytes->count, '\n', INPUT_PADDING);
    const char *found = from < bytes->count
                            ? cutter->starts(text_after(buffer_text(bytes), from), part->state)
                            : NULL;
    if (found)
        *start = (size_t)(found - bytes->items);
    return found;
}

static bool read_more(const Cutter *cutter, Buffer *bytes, uint64_t number, size_t wanted)
{
    vec_reserve(bytes, wanted + INPUT_PADDING);
    ssize_t got = pread(cutter->model.fd, bytes->items + bytes->count, wanted - bytes->count,
                        cutter->offset + (off_t)(number * cutter->size + bytes->count));
    bytes->count += got > 0 ? (size_t)got : 0;
    return got > 0;
}

/* Neighbours find their common edge alike, so they need not wait for each other. */
static bool read_from_file(const Cutter *cutter, Stretch *stretch, const Part *part)
{
    stretch->bytes.count = stretch->begin = 0;
    for (size_t past = NEARBY_BYTES; past <= USUAL_PART_BYTES; past *= 8)
        if (read_more(cutter, &stretch->bytes, part->number, cutter->size + past) &&
            find_start(cutter, stretch, cutter->size, part, &stretch->end))
            return (!part->number || find_start(cutter, stretch, 0, part, &stretch->begin)) &&
                   stretch->begin <= stretch->end;
    return false;
}

static void take_from_stream(void *context, Part *part)
{
    Cutter *cutter = context;
    Stretch *stretch = &cutter->stretches[part->slot];
    Buffer *bytes = &stretch->bytes;
    bytes->count = 0;
    cutter->taken++;
    for (size_t wanted = cutter->size + 1; !cutter->is_dry; wanted = bytes->count + 1) {
        cutter->is_dry = wanted > cutter->size + USUAL_PART_BYTES ||
                         !source_fill(cutter->source, cutter->in, bytes, wanted);
        if (!cutter->is_dry && find_start(cutter, stretch, cutter->size, part, &stretch->end)) {
            input_prepend(cutter->in, text_after(buffer_text(bytes), stretch->end));
            bytes->count = stretch->end;
            return;
        }
    }
    part->is_void = true;
}

static Stretch **place_of(const Cutter *cutter, uint64_t number)
{
    return &cutter->in_order[number % worker_slots()];
}

/* Counting is quick, so the wait is short. The one that the others wait for adds up for them. */
static void count_before(Cutter *cutter, Stretch *stretch, uint64_t number, Input *in)
{
    uint64_t lines = in ? count_lines(input_unread_text(in)) : 0;
    uint64_t records = in && cutter->count ? cutter->count(input_unread_text(in)) : 0;
    pthread_mutex_lock(&cutter->lock);
    stretch->lines_through = lines;
    stretch->records_through = records;
    stretch->number = number;
    *place_of(cutter, number) = stretch;
    for (Stretch *next;
         (next = *place_of(cutter, cutter->counted)) && next->number == cutter->counted;
         cutter->counted++) {
        next->lines_through = cutter->lines += next->lines_through;
        next->records_through = cutter->records += next->records_through;
    }
    if (cutter->counted > number + 1)
        pthread_cond_broadcast(&cutter->has_counted);
    while (cutter->counted <= number)
        pthread_cond_wait(&cutter->has_counted, &cutter->lock);
    pthread_mutex_unlock(&cutter->lock);
    if (in) {
        input_set_line(in, stretch->lines_through - lines);
        in->records_before = stretch->records_through - records;
    }
}

static void read_part(void *context, Part *part)
{
    Cutter *cutter = context;
    Stretch *stretch = &cutter->stretches[part->slot];
    bool is_file = cutter->offset >= 0;
    if (is_file && !read_from_file(cutter, stretch, part))
        part->is_void = true;
    if (part->is_void) {
        count_before(cutter, stretch, part->number, NULL);
        return;
    }
    char *text = stretch->bytes.items + stretch->begin, *copy = NULL;
    size_t size = stretch->end - stretch->begin;
    Input in;
    input_open_part(&in, &cutter->model, text, size);
    /* Colours are removed in place, and a stream's bytes may have to be given back. */
    if (in.has_escapes && !is_file) {
        copy = memcpy(erealloc(NULL, size + INPUT_PADDING, 1), text, size);
        input_open_part(&in, &cutter->model, copy, size);
    }
    count_before(cutter, stretch, part->number, &in);
    cutter->read(&in, part->state);
    part->is_void = !input_has_met_edge(&in);
    free(copy);
}

static bool pass_part(void *context, const Part *part)
{
    Cutter *cutter = context;
    const Stretch *stretch = &cutter->stretches[part->slot];
    input_pass(cutter->in, stretch->end - stretch->begin, stretch->lines_through);
    source_attend(cutter->source, cutter->in);
    return reading_goes_on();
}

/* Returns how many parts were merged. The input goes on after the last of them. */
static uint64_t read_with_workers(Cutter *cutter, const Parting *parting, void *whole)
{
    Input *in = cutter->in;
    uint64_t bytes_left = UINT64_MAX;
    cutter->offset = source_offset(cutter->source, in, &bytes_left);
    cutter->model = *in;
    cutter->lines = in->line_number;
    cutter->taken = cutter->counted = cutter->records = 0;
    cutter->is_dry = false;
    cutter->in_order = ecalloc(worker_slots(), sizeof(Stretch *));
    const Work work = {parting,   whole,    cutter, cutter->offset < 0 ? take_from_stream : NULL,
                       read_part, pass_part};
    uint64_t merged = workers_run(&work, 0, bytes_left / cutter->size);
    if (cutter->offset >= 0)
        source_catch_up(cutter->source, in);
    while (cutter->taken > merged)
        input_prepend(in, buffer_text(&(*place_of(cutter, --cutter->taken))->bytes));
    free(cutter->in_order);
    return merged;
}

void read_source_in_parts(Input *in, ReadRecords read, RecordStart starts, const Parting *parting,
                          void *whole)
{
    Cutter cutter = {.in = in,
                     .source = source_of(in),
                     .read = read,
                     .starts = starts,
                     .count = parting ? parting->count : NULL,
                     .size = part_bytes(),
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .has_counted = PTHREAD_COND_INITIALIZER};
    if (!cutter.source || threads_allowed() == 1) {
        read(in, whole);
        return;
    }
    for (uint64_t in_turn = cutter.size;;) {
        input_set_edge(in, in_turn, cutter.starts, whole);
        read(in, whole);
        bool goes_on = input_has_met_edge(in);
        input_set_edge(in, 0, NULL, NULL);
        if (!goes_on)
            break;
        if (!thread_is_spare())
            continue;
        if (!cutter.stretches)
            cutter.stretches = ecalloc(worker_slots(), sizeof(Stretch));
        /* Where parts keep failing, they are tried more rarely. */
        bool has_paid = read_with_workers(&cutter, parting, whole) > 0;
        in_turn = has_paid || in_turn >= 32 * cutter.size ? cutter.size : 2 * in_turn;
    }
    for (size_t i = 0; cutter.stretches && i < worker_slots(); i++)
        vec_free(&cutter.stretches[i].bytes);
    free(cutter.stretches);
}
