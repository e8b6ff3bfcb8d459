#include "common/read/input_edge.h"

#include "common/read/parts.h"

void input_prepend(Input *in, Text bytes)
{
    Buffer *pending = &in->pending;
    if (bytes.n > in->pending_at) {
        size_t rest = pending->count - in->pending_at;
        vec_reserve(pending, bytes.n + rest);
        memmove(pending->items + bytes.n, pending->items + in->pending_at, rest);
        in->pending_at = bytes.n;
        pending->count = bytes.n + rest;
    }
    in->pending_at -= bytes.n;
    if (bytes.n)
        memcpy(pending->items + in->pending_at, bytes.p, bytes.n);
}

void input_drop_pending(Input *in)
{
    in->pending.count = in->pending_at = 0;
}

void input_adopt(Input *in, Buffer *bytes)
{
    input_drop_pending(in);
    Buffer spare = in->pending;
    in->pending = *bytes;
    *bytes = spare;
}

size_t input_take_pending(Input *in, char *to, size_t room)
{
    size_t rest = in->pending.count - in->pending_at, n = rest < room ? rest : room;
    if (n)
        memcpy(to, in->pending.items + in->pending_at, n);
    in->pending_at += n;
    return n;
}

void input_place_edge(Input *in, size_t last_bytes)
{
    Edge *edge = &in->edge;
    if (!edge->starts || in->bytes_in <= edge->after_bytes || in->failed)
        return;
    uint64_t due = in->bytes_in - edge->after_bytes;
    char *from = in->end - (due < last_bytes ? due : last_bytes);
    const char *found = edge->starts(text_span(from, in->end), edge->state);
    if (!found || found == from)
        return;
    input_prepend(in, text_span(found, in->end));
    in->bytes_in -= (uint64_t)(in->end - found);
    input_set_end(in, from + (found - from));
    edge->is_at_end = true;
    in->ended = false;
}

void input_set_edge(Input *in, uint64_t distance, RecordStart starts, const void *state)
{
    size_t unread = input_unread_text(in).n;
    in->edge = (Edge){starts, state, in->bytes_in - unread + distance};
    input_place_edge(in, unread);
}

bool input_has_met_edge(const Input *in)
{
    return in->edge.is_met && in->next == in->end && !in->failed;
}

void input_open_part(Input *part, const Input *whole, char *text, size_t size)
{
    *part = *whole;
    part->buffer = part->next = part->last_line = text;
    part->has_escapes = memchr(text, ESCAPE, size);
    part->read = NULL;
    part->coding.outer = NULL;
    part->edge = (Edge){.is_at_end = true};
    input_set_end(part, text + size);
}

bool input_leaves_to_whole(Input *in)
{
    if (!in->read)
        in->ended = in->failed = true;
    return !in->read;
}

void input_pass(Input *in, size_t bytes, uint64_t line_number)
{
    in->bytes_in += bytes;
    in->line_number = line_number;
}

const char *find_line(Text t, bool (*starts)(Text before, Text line, const void *state),
                      const void *state)
{
    const char *end = text_end(t), *start = text_find_byte(t, '\n'), *stop;
    for (Text before = {t.p, 0}; start && (stop = text_find_byte(text_span(start + 1, end), '\n'));
         start = stop) {
        Text line = without_returns(start + 1, stop);
        if (starts(before, line, state))
            return line.p;
        before = line;
    }
    return NULL;
}
