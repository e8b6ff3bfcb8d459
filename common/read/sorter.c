#include "common/read/sorter.h"

#include "common/base/number.h"
#include "common/read/input_cursor.h"
#include "common/read/parts.h"

enum { WAITING_MAX = 3 << 20, LIVE_MAX = 6 << 20 };

static Writer *writer_of(Sorter *sorter, Text line, Text name)
{
    if (sorter->writers.count && text_equal(name, map_key(&sorter->names, sorter->last_writer)))
        return &sorter->writers.items[sorter->last_writer];
    uint32_t id = sorter->last_writer = map_intern(&sorter->names, name);
    if (id < sorter->writers.count)
        return &sorter->writers.items[id];
    Prefix prefix;
    uint64_t rank;
    prefix_match(sorter->cutter.form, line, &prefix);
    *vec_push(&sorter->writers) =
        (Writer){id, parse_u64(prefix.rank, &rank) ? (int32_t)rank : sorter->labelled->label,
                 prefix.host.n ? (size_t)(prefix.host.p - prefix.writer.p) : 0, prefix.host.n};
    return &sorter->writers.items[id];
}

static void spill(Sorter *sorter)
{
    for (size_t id = 1; id < sorter->writers.count && !sorter->labelled->failed; id++)
        if (!backlog_spill(&sorter->writers.items[id].backlog, &sorter->spill))
            input_abandon(sorter->labelled);
    if (!spill_flush(&sorter->spill))
        input_abandon(sorter->labelled);
    sorter->bytes_in_memory = 0;
}

static void add_piece(Sorter *sorter, Writer *writer, Piece piece)
{
    Input *labelled = sorter->labelled;
    Text text = piece.text;
    if (!piece.ends_line || writer->unfinished.count) {
        sorter->unfinished_lines += !writer->unfinished.count && text.n;
        buffer_add_text(&writer->unfinished, text);
        text = buffer_text(&writer->unfinished);
        if (text.n > INPUT_LINE_MAX)
            input_refuse_length(labelled);
        if (!piece.ends_line)
            return;
        writer->unfinished.count = 0;
        sorter->unfinished_lines--;
    }
    backlog_add(&writer->backlog, input_place(labelled).line, text, !labelled->unterminated);
    if (!writer->id) {
        sorter->live_lines++;
        return;
    }
    sorter->other_lines++;
    sorter->other_bytes += text.n;
    if ((sorter->bytes_in_memory += sizeof(RunHead) + text.n) > WAITING_MAX)
        spill(sorter);
}

static bool has_pids(const Sorter *sorter)
{
    return sorter->cutter.form->placing == PREFIX_WITH_PIDS;
}

void sorter_add_line(Sorter *sorter, Text line)
{
    do {
        Text start = line;
        Piece piece = prefix_cut(&sorter->cutter, &line);
        Writer *writer = writer_of(sorter, start, piece.writer);
        if (has_pids(sorter) && piece.writer.n)
            turns_add(&writer->turns, sorter->labelled, piece);
        add_piece(sorter, writer, piece);
    } while (line.n && !sorter->labelled->failed);
}

/* Sorts all that has come, and at least a line. */
static bool sort_buffer(Sorter *sorter)
{
    Input *labelled = sorter->labelled;
    const char *last = text_find_last_byte(input_unread_text(labelled), '\n');
    Text line;
    do {
        if (!input_line(labelled, &line))
            return false;
        sorter_add_line(sorter, line);
    } while (last && input_unread_text(labelled).p <= last);
    return true;
}

/* Stopping wastes the parts under way, so the live writer waits too, unless this is a pipe. */
static bool has_enough(const Sorter *sorter)
{
    return sorter_live_runs(sorter)->count > (sorter->labelled->fd >= 0 ? LIVE_MAX : 0);
}

static void sort_stretch(Input *in, void *state)
{
    Sorter *sorter = state;
    sorter->labelled = in;
    while ((sorter->whole || !has_enough(sorter)) && sort_buffer(sorter))
        continue;
    if (sorter->whole)
        spill(sorter);
}

static void free_writers(Sorter *sorter)
{
    for (size_t id = 0; id < sorter->writers.count; id++) {
        backlog_free(&sorter->writers.items[id].backlog);
        vec_free(&sorter->writers.items[id].unfinished);
        free(sorter->writers.items[id].turns);
    }
    vec_free(&sorter->writers);
    map_free(&sorter->names);
}

/* The same writer, in another sorter. */
static Writer *counterpart(Sorter *sorter, const Sorter *other, const Writer *writer)
{
    uint32_t id = map_intern(&sorter->names, map_key(&other->names, writer->id));
    if (id == sorter->writers.count)
        *vec_push(&sorter->writers) =
            (Writer){id, writer->rank, writer->host_at, writer->host_bytes};
    return &sorter->writers.items[id];
}

static void *fork_sorter(void *state)
{
    Sorter *whole = state, *part = whole->next_spare ? whole->next_spare : ecalloc(1, sizeof *part);
    whole->next_spare = part->next_spare;
    *part = (Sorter){.cutter = whole->cutter, .spill = part->spill, .whole = whole};
    counterpart(part, whole, whole->writers.items);
    return part;
}

static bool merge_sorter(void *state, void *forked)
{
    Sorter *whole = state, *part = forked;
    if (has_enough(whole) || whole->unfinished_lines || part->unfinished_lines ||
        whole->cutter.tags_have_no_space != part->cutter.tags_have_no_space)
        return false;
    if (whole->bytes_in_memory)
        spill(whole);
    for (size_t id = 0; id < part->writers.count; id++) {
        const Writer *theirs = &part->writers.items[id];
        backlog_append(&counterpart(whole, part, theirs)->backlog, &theirs->backlog);
    }
    whole->last_writer = counterpart(whole, part, &part->writers.items[part->last_writer])->id;
    whole->live_lines += part->live_lines;
    whole->other_lines += part->other_lines;
    whole->other_bytes += part->other_bytes;
    return true;
}

static void free_part(void *forked)
{
    Sorter *part = forked;
    free_writers(part);
    part->next_spare = part->whole->next_spare;
    part->whole->next_spare = part;
}

/* Where most lines are the live writer's, the parts are its reader's: see ranks.c. */
void sorter_read_on(Sorter *sorter)
{
    static const Parting parting = {fork_sorter, merge_sorter, free_part};
    while (!sorter_live_runs(sorter)->count) {
        if (sorter->other_lines > 2 * sorter->live_lines + 100 && !sorter->labelled->bytes_max &&
            !has_pids(sorter)) {
            read_in_parts(sorter->labelled, sort_stretch, NULL, &parting, sorter);
            return;
        }
        input_want(sorter->labelled, 1);
        if (!sort_buffer(sorter))
            return;
    }
}

void sorter_free(Sorter *sorter)
{
    free_writers(sorter);
    spill_free(&sorter->spill);
    for (Sorter *part; (part = sorter->next_spare); free(part)) {
        sorter->next_spare = part->next_spare;
        spill_free(&part->spill);
    }
}
