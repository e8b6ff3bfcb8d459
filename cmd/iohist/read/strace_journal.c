#include "strace_journal.h"

#include "reader.h"

typedef enum { DO_NOTHING, DO_ANNOUNCE, DO_ENTER, DO_SUSPEND, DO_LEAVE, DO_PLACE } Action;

/* A line, or a further action for the line before. Most are DO_PLACE, which needs no text. */
typedef struct {
    const Syscall *call;
    uint32_t pid;
    uint32_t texts; /* a place in Journal.texts, from 1 */
    uint8_t action, line_type, form, known;
    bool is_line, is_resumed, has_event;
    Transfer transfer;
    int64_t start_ns;
    uint64_t dur_ns, line_number;
    Clock clock;
} Entry;

typedef struct {
    StraceResult result; /* for some actions, only its arguments */
    Text error, destination;
} Texts;

struct Journal {
    VEC(Entry) entries;
    VEC(Texts) texts;
    Arena arena;

    /* The tasks that earlier entries have shown, and where each has an unfinished call, from 1. */
    IntMap pids;
    VEC(size_t) suspended_at;
    uint64_t pid;
    uint32_t task;
    bool shows_other_calls;
    Buffer joined;
};

void journal_see(Journal *journal, LineType type, const Syscall *call, uint64_t pid, bool goes_on)
{
    /* Which task a line without a pid belongs to is not known here. */
    bool exits = line_exits(type, call), is_other = !call && type == LINE_CALL;
    if (exits || (pid == 0) != (journal->pid == 0)) {
        intmap_clear(&journal->pids);
        journal->suspended_at.count = 0;
    }
    journal->pid = pid;
    bool is_news = exits || (is_other && !journal->shows_other_calls);
    if (!exits &&
        (journal->task = intmap_intern(&journal->pids, pid)) == journal->suspended_at.count) {
        *vec_push(&journal->suspended_at) = 0;
        is_news = true;
    }
    journal->shows_other_calls |= is_other;
    if (goes_on || is_news)
        *vec_push(&journal->entries) =
            (Entry){call, (uint32_t)pid, .line_type = (uint8_t)type, .is_line = true};
}

void journal_announce(Journal *journal, uint64_t pid)
{
    *vec_push(&journal->entries) = (Entry){.action = DO_ANNOUNCE, .transfer.bytes = pid};
}

static Entry *add_action(Journal *journal, Action action, const Call *call)
{
    if (journal->entries.items[journal->entries.count - 1].action)
        *vec_push(&journal->entries) = (Entry){call->call};
    Entry *entry = &journal->entries.items[journal->entries.count - 1];
    entry->action = (uint8_t)action;
    entry->is_resumed = call->is_resumed;
    entry->start_ns = call->start_ns;
    return entry;
}

static Text kept(Journal *journal, Text text)
{
    return text.n ? arena_copy(&journal->arena, text) : TEXT("");
}

static Texts *texts_of(Journal *journal, Entry *entry)
{
    if (!entry->texts)
        entry->texts = (uint32_t)journal->texts.count + 1;
    return vec_at(&journal->texts, entry->texts - 1);
}

void journal_enter(Journal *journal, const Call *call, Text arguments)
{
    texts_of(journal, add_action(journal, DO_ENTER, call))->result.arguments =
        kept(journal, arguments);
}

void journal_suspend(Journal *journal, const Call *call, Text arguments)
{
    texts_of(journal, add_action(journal, DO_SUSPEND, call))->result.arguments =
        kept(journal, arguments);
    journal->suspended_at.items[journal->task] = call->is_resumed ? 0 : journal->entries.count;
}

static inline void keep_event(Journal *journal, Entry *entry, const Event *event)
{
    entry->transfer.path = kept(journal, event->file);
    entry->transfer.descriptor = event->descriptor;
    entry->transfer.bytes = event->bytes;
    entry->transfer.offset = event->offset;
    entry->transfer.has_offset = event->known & HAS_OFFSET;
    entry->start_ns = event->start_ns;
    entry->dur_ns = event->dur_ns;
    entry->form = (uint8_t)event->form;
    entry->known = event->known & (HAS_START | HAS_DURATION);
    if (event->form == SIZE_FAILED || event->destination.n) {
        Texts *texts = texts_of(journal, entry);
        texts->error = kept(journal, event->error);
        texts->destination = kept(journal, event->destination);
    }
}

/* Whether the call is known but for its task and position. Its first half is then done with. */
static bool prepare(Journal *journal, Calls *calls, Entry *entry, const StraceResult *result)
{
    StraceResult joined;
    Entry *first = NULL;
    if (entry->is_resumed) {
        size_t at = journal->suspended_at.items[journal->task];
        journal->suspended_at.items[journal->task] = 0;
        if (!at || (first = &journal->entries.items[at - 1])->call != entry->call)
            return false;
        journal->joined.count = 0;
        buffer_add_text(&journal->joined, texts_of(journal, first)->result.arguments);
        buffer_add_text(&journal->joined, result->arguments);
        joined = *result;
        joined.arguments = buffer_text(&journal->joined);
        result = &joined;
    }
    if (!calls_prepare(calls, entry->call, result, (first ? first : entry)->start_ns,
                       &entry->transfer.is_at_position))
        return false;
    if (first)
        first->action = DO_NOTHING;
    entry->has_event = calls_has_event(calls, entry->call, result);
    if (entry->has_event)
        keep_event(journal, entry, &calls->event);
    return true;
}

void journal_leave(Journal *journal, Calls *calls, const Call *call, const StraceResult *result)
{
    Entry *entry = add_action(journal, DO_PLACE, call);
    entry->line_number = calls->in->line_number;
    entry->clock = calls->event.clock;
    if (prepare(journal, calls, entry, result))
        return;
    entry->action = DO_LEAVE;
    StraceResult *copy = &texts_of(journal, entry)->result;
    *copy = *result;
    copy->arguments = kept(journal, result->arguments);
    copy->detail = kept(journal, result->detail);
}

static void replay_text(Journal *journal, Calls *calls, Entry *entry)
{
    Call call = {entry->call, .start_ns = entry->start_ns, .is_resumed = entry->is_resumed};
    const StraceResult *result = &texts_of(journal, entry)->result;
    if (entry->action == DO_ENTER)
        calls_enter(calls, &call, result->arguments);
    else if (entry->action == DO_SUSPEND)
        calls_suspend(calls, &call, result->arguments);
    else if ((entry->has_event = calls_leave(calls, &call, result)))
        keep_event(journal, entry, &calls->event);
}

static void replay(Journal *journal, Calls *calls)
{
    enum { ENTRIES_AHEAD = 16 };
    Entry *end = vec_end(&journal->entries);
    for (Entry *entry = journal->entries.items; entry < end; entry++) {
        /* As a rule they are in another core's cache. */
        if (end - entry > ENTRIES_AHEAD) {
            __builtin_prefetch(entry + ENTRIES_AHEAD, 1);
            __builtin_prefetch(&entry[ENTRIES_AHEAD].start_ns, 1);
        }
        if (entry->is_line)
            calls_see(calls, entry->line_type, entry->call, entry->pid);
        if (entry->action == DO_PLACE) {
            Text name = calls_place(calls, entry->call, entry->is_resumed,
                                    entry->has_event ? &entry->transfer : NULL);
            if (name.n)
                entry->transfer.path = kept(journal, name);
        } else if (entry->action == DO_ANNOUNCE) {
            calls_announce(calls, entry->transfer.bytes);
        } else if (entry->action) {
            replay_text(journal, calls, entry);
        }
        if (entry->has_event)
            entry->pid = (uint32_t)calls->task->pid;
    }
}

static void count_into(Trace *trace, const Journal *journal, const Calls *calls)
{
    Input in = *calls->in;
    Event event = {0};
    for (size_t i = 0; i < journal->entries.count; i++) {
        const Entry *entry = &journal->entries.items[i];
        if (!entry->has_event)
            continue;
        const Texts *texts = entry->texts ? &journal->texts.items[entry->texts - 1] : NULL;
        event.kind = calls->kinds[entry->call->op];
        event.form = entry->form;
        event.bytes = entry->transfer.bytes;
        event.offset = entry->transfer.offset;
        event.dur_ns = entry->dur_ns;
        event.pid = entry->pid ? entry->pid : calls->file_pid;
        event.start_ns = entry->start_ns;
        event.clock = entry->clock;
        event.file = entry->transfer.path;
        event.descriptor = entry->transfer.descriptor;
        event.error = texts ? texts->error : TEXT("");
        event.destination = texts ? texts->destination : TEXT("");
        event.known = entry->known | known_if(entry->transfer.has_offset, HAS_OFFSET) |
                      known_if(event.pid, HAS_PID);
        in.line_number = entry->line_number;
        trace_add(trace, &in, &event);
    }
}

void journal_count(const Journal *journal, const Calls *calls)
{
    count_into(calls->trace, journal, calls);
}

Journal *journals_fork(Journals *journals, const Journal **to_count)
{
    *to_count = journals->given < journals->replayed.count
                    ? journals->replayed.items[journals->given++]
                    : NULL;
    return journals->spare.count ? journals->spare.items[--journals->spare.count]
                                 : ecalloc(1, sizeof(Journal));
}

/* Its memory is used again, since fresh pages would cost more than the replay. */
void journals_discard(Journals *journals, Journal *journal)
{
    journal->entries.count = journal->texts.count = journal->suspended_at.count = 0;
    journal->shows_other_calls = false;
    intmap_clear(&journal->pids);
    arena_reset(&journal->arena);
    *vec_push(&journals->spare) = journal;
}

void journals_merge(Journals *journals, Calls *calls, Journal *journal, const Journal *counted)
{
    if (counted) {
        Journal **items = journals->replayed.items;
        journals_discard(journals, items[0]);
        memmove(items, items + 1, --journals->replayed.count * sizeof(Journal *));
        journals->given--;
    }
    replay(journal, calls);
    *vec_push(&journals->replayed) = journal;
}

typedef struct {
    Reader reader;
    const Journals *journals;
    const Calls *calls;
} Counting;

static void count_journals(void *state, uint64_t first, uint64_t end)
{
    const Counting *counting = state;
    for (; first < end; first++)
        count_into(counting->reader.trace, counting->journals->replayed.items[first],
                   counting->calls);
}

void journals_count_rest(Journals *journals, const Calls *calls)
{
    static const Splitting splitting = {sizeof(Counting)};
    work_in_parts(journals->replayed.count, 1, count_journals, &reader_parting,
                  &(Counting){{calls->trace, &splitting}, journals, calls});
    while (journals->replayed.count)
        journals_discard(journals, journals->replayed.items[--journals->replayed.count]);
    journals->given = 0;
}

void journals_free(Journals *journals)
{
    for (size_t i = 0; i < journals->spare.count; i++) {
        Journal *journal = journals->spare.items[i];
        vec_free(&journal->entries);
        vec_free(&journal->texts);
        arena_free(&journal->arena);
        intmap_free(&journal->pids);
        vec_free(&journal->suspended_at);
        vec_free(&journal->joined);
        free(journal);
    }
    vec_free(&journals->spare);
    vec_free(&journals->replayed);
}
