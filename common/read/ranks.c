#include "common/read/ranks.h"

#include "common/base/number.h"
#include "common/read/input_cursor.h"
#include "common/read/sorter.h"

static void start_run(RankInput *rank)
{
    RunHead head;
    memcpy(&head, rank->runs.p, sizeof head);
    rank->run = (Text){rank->runs.p + sizeof head, head.bytes};
    rank->runs = text_after(rank->runs, sizeof head + head.bytes);
    if (rank->next_line == 0)
        rank->next_line = head.first_line;
    input_renumber(&rank->in, rank->next_line + rank->in.coding.lines_in_parts, head.first_line);
    rank->next_line += head.lines;
}

static bool fetch_runs(RankInput *rank)
{
    Ranks *ranks = rank->ranks;
    if (rank->writer)
        return backlog_read(&ranks->writers.items[rank->writer].backlog, &rank->cursor,
                            &rank->runs);
    sorter_read_on(ranks);
    rank->runs = buffer_text(sorter_live_runs(ranks));
    sorter_live_runs(ranks)->count = 0;
    return true;
}

static ssize_t deliver(Input *in, char *to, size_t room)
{
    RankInput *rank = in->source;
    if (rank->runs.n + rank->run.n == 0 && !fetch_runs(rank))
        return -1;
    size_t filled = 0;
    while (filled < room && rank->runs.n + rank->run.n) {
        if (rank->run.n == 0)
            start_run(rank);
        size_t n = rank->run.n < room - filled ? rank->run.n : room - filled;
        memcpy(to + filled, rank->run.p, n);
        rank->run = text_after(rank->run, n);
        filled += n;
    }
    const Ranks *ranks = rank->ranks;
    if (!rank->writer && !rank->runs.n && !rank->run.n && !ranks->last_writer &&
        !ranks->unfinished_lines)
        input_follow_edge(in);
    return filled == 0 && ranks->labelled->failed ? -1 : (ssize_t)filled;
}

/* Whole lines of the live writer. */
static void decode_lines(const Input *in, Text *coded, Buffer *to, size_t wanted)
{
    const Ranks *ranks = ((const RankInput *)in->source)->ranks;
    PrefixCutter cutter = ranks->cutter;
    Text live = map_key(&ranks->names, 0);
    const Turns *turns = ranks->writers.items[0].turns;
    for (const char *stop; to->count < wanted && (stop = next_newline(coded->p)) < text_end(*coded);
         *coded = text_span(stop + 1, text_end(*coded))) {
        Piece piece = prefix_cut(&cutter, &(Text){coded->p, without_returns(coded->p, stop).n});
        if (!piece.ends_line || !text_equal(piece.writer, live) ||
            cutter.tags_have_no_space != ranks->cutter.tags_have_no_space ||
            (turns && !turns_go_on(turns, piece)))
            return;
        buffer_add(to, piece.text.p, piece.text.n + 1);
        to->items[to->count - 1] = '\n';
    }
}

void ranks_open(Ranks *ranks, size_t writer, RankInput *rank)
{
    *rank = (RankInput){.ranks = ranks, .writer = writer};
    input_open_stream(&rank->in, ranks->labelled, deliver, rank);
    const Writer *own = &ranks->writers.items[writer];
    Text host = {map_key(&ranks->names, own->id).p + own->host_at, own->host_bytes};
    input_set_writer(&rank->in, own->rank, host.n ? host : ranks->labelled->host);
    if (!writer)
        rank->in.coding = (Coding){ranks->labelled, '\n', decode_lines};
}

void ranks_close(RankInput *rank, bool recognised)
{
    rank->ranks->writers.items[rank->writer].recognised = recognised;
    vec_free(&rank->cursor.bytes);
    input_close(&rank->in);
}

Ranks *ranks_start(Input *labelled, const PrefixForm *form)
{
    Ranks *ranks = ecalloc(1, sizeof *ranks);
    ranks->labelled = labelled;
    ranks->cutter.form = form;
    Text line = TEXT("");
    input_line(labelled, &line);
    sorter_add_line(ranks, line);
    return ranks;
}

static int by_rank(const void *left, const void *right)
{
    const Writer *a = left, *b = right;
    return a->rank != b->rank ? COMPARE(a->rank, b->rank) : COMPARE(a->id, b->id);
}

/* The first writer's reader may have given up early, which must not lose the others' lines. */
uint64_t ranks_sort_rest(Ranks *ranks, uint64_t *bytes)
{
    do {
        sorter_live_runs(ranks)->count = 0;
        sorter_read_on(ranks);
    } while (sorter_live_runs(ranks)->count);
    for (size_t id = 0; id < ranks->writers.count && !ranks->labelled->failed; id++)
        if (ranks->writers.items[id].unfinished.count)
            say_error_at(input_place(ranks->labelled), "the last line of rank %d is cut",
                         ranks->writers.items[id].rank);
    qsort(ranks->writers.items + 1, ranks->writers.count - 1, sizeof(Writer), by_rank);
    *bytes = ranks->other_bytes;
    return ranks->writers.count - 1;
}

static void note_silent_ranks(const Ranks *ranks)
{
    int32_t heard = 0, last_heard = NO_LABEL, first_silent = NO_LABEL, highest = NO_LABEL;
    for (size_t i = 0; i < ranks->writers.count; i++) {
        const Writer *writer = &ranks->writers.items[i];
        highest = writer->rank;
        if (!writer->recognised || writer->rank == last_heard)
            continue;
        if (writer->rank != heard && first_silent == NO_LABEL)
            first_silent = heard;
        last_heard = writer->rank;
        heard++;
    }
    if (heard > 1 && heard <= highest)
        say_note_at(
            (Place){ranks->labelled->name, 0},
            "%d of ranks 0 to %d gave nothing to read, the first being rank %d; did it die?",
            highest + 1 - heard, highest, first_silent == NO_LABEL ? heard : first_silent);
}

bool ranks_finish(Ranks *ranks)
{
    vec_sort(&ranks->writers, by_rank);
    note_silent_ranks(ranks);
    bool recognised = false;
    for (size_t i = 0; i < ranks->writers.count; i++) {
        recognised |= ranks->writers.items[i].recognised;
        turns_report(ranks->writers.items[i].turns);
    }
    sorter_free(ranks);
    free(ranks);
    return recognised;
}
