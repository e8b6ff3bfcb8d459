#include "sequence.h"

static uint32_t stream_of(Sequence *sequence, const Event *event)
{
    uint32_t numbers[] = {
        event->kind->id, event->known & HAS_RANK ? (uint32_t)event->rank : UINT32_MAX,
        event->file.n ? 0 : event->descriptor, (uint32_t)event->source.n, (uint32_t)event->host.n};
    Buffer *key = &sequence->key;
    key->count = 0;
    buffer_add(key, numbers, sizeof numbers);
    buffer_add_text(key, event->source);
    buffer_add_text(key, event->host);
    buffer_add_text(key, event->file);
    return map_intern(&sequence->streams, buffer_text(key));
}

/* Puts aside where the last process stopped, if this is another. */
static void move_to(Sequence *sequence, uint64_t stream, Position end)
{
    Position *last = vec_at(&sequence->last_ends, stream);
    if (last->is_set && last->pid != end.pid) {
        uint32_t turn = intmap_intern(&sequence->turns, stream << 32 | last->pid);
        *vec_at(&sequence->turn_end_offsets, turn) = last->offset;
    }
    *last = (Position){end.offset, end.pid, true};
}

/* Unless it starts its stream, the call is known not to follow the one before it there. */
static Step judge(Sequence *sequence, FirstCall call)
{
    Position last = *vec_at(&sequence->last_ends, call.stream);
    if (last.is_set) {
        if (last.offset == call.start.offset && (call.starts_stream || last.pid == call.start.pid))
            return STEP_SEQUENTIAL;
        if (last.pid == call.start.pid)
            return STEP_JUMP;
        uint32_t turn = intmap_find(&sequence->turns, (uint64_t)call.stream << 32 | call.start.pid);
        if (turn != MAP_NONE)
            return sequence->turn_end_offsets.items[turn] == call.start.offset ? STEP_SEQUENTIAL
                                                                               : STEP_JUMP;
        call.starts_stream = false;
    }
    if (sequence->is_part)
        *vec_push(&sequence->firsts) = call;
    return STEP_FIRST;
}

Step sequence_step(Sequence *sequence, const Event *event, uint32_t group)
{
    uint32_t stream = stream_of(sequence, event);
    uint32_t pid = (event->known & HAS_PID) && !event->kind->is_block ? (uint32_t)event->pid : 0;
    Step step = judge(sequence, (FirstCall){{event->offset, pid}, stream, group, true});
    move_to(sequence, stream, (Position){event->offset + event->bytes, pid});
    return step;
}

void sequence_merge(Sequence *whole, const Sequence *part, const uint32_t *groups, TakeStep take,
                    void *context)
{
    uint32_t *streams = ecalloc(map_count(&part->streams), sizeof *streams);
    map_merge(&whole->streams, &part->streams, streams);
    for (size_t i = 0; i < part->firsts.count; i++) {
        FirstCall call = part->firsts.items[i];
        call.stream = streams[call.stream];
        call.group = groups[call.group];
        take(context, call.group, judge(whole, call));
    }
    for (size_t turn = 0; turn < part->turns.keys.count; turn++) {
        uint64_t key = part->turns.keys.items[turn];
        move_to(whole, streams[key >> 32],
                (Position){part->turn_end_offsets.items[turn], (uint32_t)key});
    }
    for (size_t stream = 0; stream < part->last_ends.count; stream++)
        move_to(whole, streams[stream], part->last_ends.items[stream]);
    free(streams);
}

void sequence_free(Sequence *sequence)
{
    map_free(&sequence->streams);
    vec_free(&sequence->last_ends);
    intmap_free(&sequence->turns);
    vec_free(&sequence->turn_end_offsets);
    vec_free(&sequence->key);
    vec_free(&sequence->firsts);
}
