/* Which programs read which files: each is asked, about a batch of them at a time. */
#include <unistd.h>

#include "command.h"

enum { BATCH_FILES = 128 };

typedef struct {
    size_t topic, first, count;
    Result result;
} Question;

typedef struct {
    Report *report;
    VEC(File *) files;
    Paths paths;
    VEC(Question) questions;
} Inquiry;

static void ask(void *state, uint64_t first, uint64_t end)
{
    Inquiry *inquiry = state;
    for (Question *q = inquiry->questions.items + first; q < inquiry->questions.items + end; q++) {
        char *script =
            easprintf("PROFPIPE_IDENTIFY=1 exec \"$0\"/%s \"$@\"", topics[q->topic].program);
        q->result = run_script(inquiry->report, script, inquiry->paths.items + q->first, q->count);
        free(script);
    }
}

static bool is_in(Text dialect, const char *list)
{
    return list && text_in_list(dialect, list);
}

static void take_answers(Inquiry *inquiry, Question *question)
{
    const Topic *topic = &topics[question->topic];
    if (question->result.status > 0)
        say_error("%s failed with status %d", topic->program, question->result.status);
    Text lines = buffer_text(&question->result.output);
    for (size_t i = 0; i < question->count; i++) {
        File *file = inquiry->files.items[question->first + i];
        Text dialect = text_cut(&lines, '\n');
        if (dialect.n)
            file->dialects[question->topic] = arena_copy(&inquiry->report->texts, dialect);
    }
    result_free(&question->result);
}

/* Asks some of the topics about the files that are still in question. */
static void inquire(Report *report, size_t first_topic, size_t end_topic)
{
    Inquiry inquiry = {report};
    for (size_t i = 0; i < report->files.count; i++) {
        File *file = &report->files.items[i];
        if (file->may_be_read && !file_is_read(file)) {
            *vec_push(&inquiry.files) = file;
            *vec_push(&inquiry.paths) = file->path;
        }
    }
    for (size_t topic = first_topic; topic < end_topic; topic++) {
        char *program = easprintf("%s/%s", report->directory, topics[topic].program);
        if (access(program, X_OK) != 0)
            say_fatal("%s is missing; all of profpipe belongs in one directory", program);
        free(program);
        for (size_t first = 0; first < inquiry.files.count; first += BATCH_FILES) {
            size_t left = inquiry.files.count - first;
            *vec_push(&inquiry.questions) =
                (Question){topic, first, left < BATCH_FILES ? left : BATCH_FILES};
        }
    }
    work_in_parts(inquiry.questions.count, 1, ask, NULL, &inquiry);
    for (size_t i = 0; i < inquiry.questions.count; i++)
        take_answers(&inquiry, &inquiry.questions.items[i]);
    vec_free(&inquiry.files);
    vec_free(&inquiry.paths);
    vec_free(&inquiry.questions);
}

static void drop_weak_claim(File *file, size_t topic)
{
    Text dialect = file->dialects[topic];
    file->dialects[topic].n = 0;
    if (is_in(dialect, topics[topic].last_resort) && file_is_read(file))
        return;
    if (is_in(dialect, topics[topic].only_named) && !file->is_named)
        file->why_not = "may be any data; name it as an operand if it lists I/O sizes";
    else
        file->dialects[topic] = dialect;
}

static void drop_lone_additions(Report *report, size_t topic)
{
    const File *end = vec_end(&report->files);
    for (const File *file = report->files.items; file < end; file++)
        if (file->dialects[topic].n && !is_in(file->dialects[topic], topics[topic].not_alone))
            return;
    for (File *file = report->files.items; file < end; file++) {
        if (file->dialects[topic].n)
            file->why_not = "of use only beside a recording";
        file->dialects[topic].n = 0;
    }
}

typedef struct {
    File *file;
    size_t topic;
    Result result;
} Trial;

typedef struct {
    const Report *report;
    VEC(Trial) list;
} Trials;

static void do_trials(void *state, uint64_t first, uint64_t end)
{
    const Trials *trials = state;
    for (Trial *trial = trials->list.items + first; trial < trials->list.items + end; trial++) {
        char *script = easprintf("exec \"$0\"/%s -q -H -s %s --top 1 \"$@\"",
                                 topics[trial->topic].program, topics[trial->topic].trial);
        trial->result = run_script(trials->report, script, &trial->file->path, 1);
        free(script);
    }
}

static void drop_after_trial(Report *report, const Trial *trial)
{
    Text messages = buffer_text(&trial->result.messages), why = next_message(&messages, &(bool){0});
    if (text_eat(&why, trial->file->path))
        text_eat(&why, ": ");
    trial->file->dialects[trial->topic].n = 0;
    if (!trial->file->why_not && why.n)
        trial->file->why_not = arena_copy(&report->texts, why).p;
}

/* A database shows whose it is, and a trace whether it has counters, only when it is read. */
static void try_doubtful_files(Report *report)
{
    Trials trials = {report};
    for (size_t i = 0; i < report->files.count; i++)
        for (size_t topic = 0; topic < TOPIC_COUNT; topic++)
            if (is_in(report->files.items[i].dialects[topic], topics[topic].doubtful))
                *vec_push(&trials.list) = (Trial){&report->files.items[i], topic};
    work_in_parts(trials.list.count, 1, do_trials, NULL, &trials);
    bool some_have_rows[TOPIC_COUNT] = {false};
    for (size_t i = 0; i < trials.list.count; i++)
        some_have_rows[trials.list.items[i].topic] |= trials.list.items[i].result.output.count > 0;
    for (size_t i = 0; i < trials.list.count; i++) {
        Trial *trial = &trials.list.items[i];
        /* One with nothing wrong and nothing of its own may still give another its times. */
        if (!trial->result.output.count && (trial->result.status || !some_have_rows[trial->topic]))
            drop_after_trial(report, trial);
        if (trial->result.output.count && topics[trial->topic].takes_alone)
            for (size_t other = 0; other < TOPIC_COUNT; other++)
                trial->file->dialects[other].n *= other == trial->topic;
        result_free(&trial->result);
    }
    vec_free(&trials.list);
}

void identify_files(Report *report)
{
    if (report->files.count == 0)
        return;
    inquire(report, 0, LAST_TOPIC);
    for (size_t topic = 0; topic < LAST_TOPIC; topic++) {
        for (size_t i = 0; i < report->files.count; i++)
            drop_weak_claim(&report->files.items[i], topic);
        drop_lone_additions(report, topic);
    }
    try_doubtful_files(report);
    inquire(report, LAST_TOPIC, TOPIC_COUNT);
}
