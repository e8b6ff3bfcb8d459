/*
 * Text within a JSON string, or behind prefixes, in parts: the outer input is cut, and each part
 * decodes its own stretch. The whole reads through its callback, which passes the outer edge on.
 */
#include "common/base/threads.h"
#include "common/read/input_edge.h"
#include "common/read/workers.h"

typedef struct Coded {
    Input *in;
    ReadRecords read;
    RecordStart starts;
    const Parting *parting;
    void *state;
    Input model;     /* `in`, at its last edge */
    uint64_t offset; /* of its line numbers from the outer ones */

    struct Coded *whole, *next_spare; /* parts are used again, for their buffers */
    Buffer text;
    uint64_t lines;
} Coded;

static Text decode(const Coded *coded, Text *outer, Buffer *to, size_t wanted)
{
    coded->in->coding.decode(coded->in, outer, to, wanted);
    vec_reserve(to, to->count + INPUT_PADDING);
    memset(to->items + to->count, '\n', INPUT_PADDING);
    return buffer_text(to);
}

static const char *coded_start(Text t, const void *state)
{
    const Coded *coded = state;
    text_cut(&t, coded->in->coding.sync);
    Buffer text = {0};
    Text rest = t;
    const char *found = NULL;
    for (size_t wanted = 0; !found && text.count >= wanted;) {
        wanted = 4 * text.count + 1024;
        found = coded->starts(decode(coded, &rest, &text, wanted), coded->state);
    }
    size_t offset = found ? (size_t)(found - text.items) : 0;
    text.count = 0;
    found = found && decode(coded, &t, &text, offset).n == offset ? t.p : NULL;
    vec_free(&text);
    return found;
}

static bool read_whole(Coded *coded, const Input *outer)
{
    Input *in = coded->in;
    coded->read(in, coded->state);
    bool has_met_edge = input_has_met_edge(in);
    in->edge = (Edge){0};
    coded->model = *in;
    coded->offset = in->line_number - outer->line_number;
    return has_met_edge;
}

static bool read_part(Coded *part, Input *outer)
{
    Text rest = input_unread_text(outer);
    part->text.count = 0;
    Text text = decode(part, &rest, &part->text, SIZE_MAX);
    if (rest.n || outer->has_escapes)
        return false;
    input_advance(outer, outer->end);
    Input in;
    input_open_part(&in, &part->whole->model, part->text.items, text.n);
    uint64_t first_line = outer->line_number + part->whole->offset;
    input_set_line(&in, first_line);
    in.records_before = outer->records_before;
    part->read(&in, part->state);
    part->lines = in.line_number - first_line;
    return input_has_met_edge(&in);
}

static void read_coded(Input *outer, void *state)
{
    Coded *coded = state;
    outer->edge.is_met = coded->whole ? read_part(coded, outer) : read_whole(coded, outer);
}

static void *fork_coded(void *state)
{
    Coded *whole = state, *part = whole->next_spare ? whole->next_spare : ecalloc(1, sizeof *part);
    whole->next_spare = part->next_spare;
    *part = (Coded){whole->in,
                    whole->read,
                    whole->starts,
                    whole->parting,
                    whole->parting ? whole->parting->fork(whole->state) : whole->state,
                    .whole = whole,
                    .text = part->text};
    return part;
}

static bool merge_coded(void *state, void *forked)
{
    Coded *whole = state, *part = forked;
    if (whole->parting && !whole->parting->merge(whole->state, part->state))
        return false;
    input_pass(whole->in, part->text.count, whole->in->line_number + part->lines);
    whole->in->coding.lines_in_parts += part->lines;
    return true;
}

static void free_coded(void *forked)
{
    Coded *part = forked;
    if (part->parting)
        part->parting->free(part->state);
    part->next_spare = part->whole->next_spare;
    part->whole->next_spare = part;
}

static const char *line_start(Text t, const void *state)
{
    const char *newline = text_find_byte(t, '\n');
    return newline ? newline + 1 : NULL;
}

void read_in_parts(Input *in, ReadRecords read, RecordStart starts, const Parting *parting,
                   void *whole)
{
    starts = starts ? starts : line_start;
    if (!in->coding.outer || threads_allowed() == 1) {
        read_source_in_parts(in, read, starts, parting, whole);
        return;
    }
    Coded coded = {in, read, starts, parting, whole};
    const Parting by_coded = {fork_coded, merge_coded, free_coded, parting ? parting->count : NULL};
    read_in_parts(in->coding.outer, read_coded, coded_start, &by_coded, &coded);
    for (Coded *part; (part = coded.next_spare); free(part)) {
        coded.next_spare = part->next_spare;
        vec_free(&part->text);
    }
}
