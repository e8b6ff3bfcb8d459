/* Runs every chapter's commands, as many at once as there are threads, and keeps what they say. */
#include <math.h>

#include "command.h"
#include "common/base/system.h"

enum { NOTES_MAX = 12, FINDINGS_SHOWN = 10 };

typedef struct {
    const Chapter *chapter;
    Result *result;
} Job;

typedef struct {
    const Report *report;
    VEC(Job) jobs;
} Work;

static void do_jobs(void *state, uint64_t first, uint64_t end)
{
    const Work *work = state;
    for (const Job *job = work->jobs.items + first; job < work->jobs.items + end; job++)
        *job->result =
            run_view(work->report, job->chapter->topic, job->result->view, &job->chapter->paths);
}

/* Pictures take longest, and go first. Text and Markdown have only their commands. */
static void run_chapters(Report *report)
{
    Chapter *chapters = report->chapters.items;
    Work work = {report};
    bool draws = report->medium == AS_HTML && !report->lacks_gnuplot;
    for (int pictures = draws; pictures >= 0; pictures--)
        for (Chapter *chapter = chapters; chapter < chapters + report->chapters.count; chapter++)
            for (size_t i = 0; i < chapter->results.count; i++)
                if ((chapter->results.items[i].view->kind == VIEW_PICTURE) == pictures)
                    *vec_push(&work.jobs) = (Job){chapter, &chapter->results.items[i]};
    work_in_parts(work.jobs.count, 1, do_jobs, NULL, &work);
    vec_free(&work.jobs);
}

static void add_chapter(Report *report, size_t topic, Paths paths)
{
    Chapter chapter = {&topics[topic], paths};
    for (const View *view = topics[topic].views; view->title; view++) {
        if (view->when < IF_STRONG || (int)view->when == report->scaling)
            *vec_push(&chapter.results) = (Result){view};
        else if (!report->scaling && paths.count > 1)
            chapter.hint =
                "If these runs are a scaling study, --scaling strong or --scaling weak adds it.";
    }
    *vec_push(&report->chapters) = chapter;
}

static void add_chapters(Report *report, size_t topic)
{
    Paths paths = {0};
    for (size_t i = 0; i < report->files.count; i++) {
        if (report->files.items[i].dialects[topic].n)
            *vec_push(&paths) = report->files.items[i].path;
        if (paths.count && (topic == LAST_TOPIC || i + 1 == report->files.count)) {
            add_chapter(report, topic, paths);
            paths = (Paths){0};
        }
    }
}

static ssize_t read_text(Input *in, char *to, size_t room)
{
    Text *rest = in->source;
    size_t n = rest->n < room ? rest->n : room;
    memcpy(to, rest->p, n);
    *rest = text_after(*rest, n);
    return (ssize_t)n;
}

static void take_findings(Report *report, size_t chapter, const Result *result)
{
    Text output = buffer_text(&result->output),
         then = text_of(result->view->then ? result->view->then : "");
    char *program = text_dup(then.n ? text_word(&then)
                                    : text_of(report->chapters.items[chapter].topic->program));
    Input in;
    TableIn table;
    input_open(&in, program, read_text, &output);
    table_open(&table, &in);
    while (table_row(&table)) {
        double share_pct = NAN;
        table_double(&table, table_column(&table, "share_pct"), &share_pct);
        char *topic = text_dup(table_text(&table, table_column(&table, "topic")));
        char *advice = text_dup(table_text(&table, table_column(&table, "advice")));
        Text finding = table_text(&table, table_column(&table, "finding"));
        /* Advice may name options, so it must be clear whose they are. */
        Text source = table_text(&table, table_column(&table, "source"));
        source.n *= !text_is(source, "-");
        char *origin =
            easprintf("%s%s%.*s", in.name, source.n ? ": " : "", (int)source.n, source.p);
        findings_add(&report->findings, text_of(origin), topic, share_pct, advice, "%.*s",
                     (int)finding.n, finding.p);
        free(origin);
        *vec_push(&report->chapter_of_finding) = chapter;
        free(topic);
        free(advice);
    }
    table_close(&table);
    input_close(&in);
    free(program);
}

static bool is_same_elsewhere(const Report *report, const Finding *a, const Finding *b)
{
    const size_t *chapters = report->chapter_of_finding.items;
    return chapters[a->order] == chapters[b->order] && text_equal(a->topic, b->topic) &&
           !text_equal(a->source, b->source);
}

/* Many runs or hosts with one fault must not crowd out the other faults. */
static void choose_findings(Report *report)
{
    findings_sort(&report->findings);
    Finding *list = report->findings.list.items;
    size_t shown = 0;
    for (size_t i = 0; i < report->findings.list.count; i++) {
        bool is_shown = shown < FINDINGS_SHOWN;
        for (size_t j = 0; is_shown && j < shown; j++)
            is_shown = !is_same_elsewhere(report, &list[i], &list[j]);
        *(is_shown ? &list[shown++] : vec_push(&report->more)) = list[i];
    }
    report->findings.list.count = shown;
}

static bool add_note(Chapter *chapter, Text note)
{
    for (size_t i = 0; i < chapter->notes.count; i++)
        if (text_equal(note, chapter->notes.items[i]))
            return false;
    *vec_push(&chapter->notes) = note;
    return true;
}

/* Each command reads the same files, so most of what they say is said many times. */
static void take_messages(Chapter *chapter, Result *result)
{
    bool is_note, is_optional = result->view->when == IF_POSSIBLE;
    Text messages = buffer_text(&result->messages);
    for (Text message; (message = next_message(&messages, &is_note)).n;) {
        is_note |= result->status == 0;
        if (is_note && text_has(message, "no rows for table"))
            result->output.count = 0;
        else if (is_note && !is_optional)
            add_note(chapter, chapter->notes.count < NOTES_MAX
                                  ? message
                                  : TEXT("The commands give more notes."));
        else if (!is_note && !is_optional && add_note(chapter, message))
            say_error("%s: %.*s", chapter->topic->program, (int)message.n, message.p);
    }
    if (result->status > EXIT_CHECK && !interrupted())
        say_error("%s %s failed with status %d", chapter->topic->program, result->view->options,
                  result->status);
}

static bool is_on_path(const Report *report, const char *program)
{
    Result result = run_script(report, "command -v \"$1\" || true", &program, 1);
    bool is_found = result.output.count > 0;
    result_free(&result);
    return is_found;
}

void make_chapters(Report *report)
{
    for (size_t topic = 0; topic < TOPIC_COUNT; topic++)
        add_chapters(report, topic);
    if (report->chapters.count == 0)
        return;
    report->lacks_gnuplot = report->medium == AS_HTML && !is_on_path(report, "gnuplot");
    run_chapters(report);
    for (size_t i = 0; i < report->chapters.count; i++) {
        Chapter *chapter = &report->chapters.items[i];
        for (Result *result = chapter->results.items; result < vec_end(&chapter->results);
             result++) {
            take_messages(chapter, result);
            if (result->view->kind == VIEW_FINDINGS && result->output.count)
                take_findings(report, i, result);
        }
    }
    choose_findings(report);
}

void report_free(Report *report)
{
    for (size_t i = 0; i < report->chapters.count; i++) {
        Chapter *chapter = &report->chapters.items[i];
        for (size_t j = 0; j < chapter->results.count; j++)
            result_free(&chapter->results.items[j]);
        vec_free(&chapter->results);
        vec_free(&chapter->paths);
        vec_free(&chapter->notes);
    }
    vec_free(&report->chapters);
    vec_free(&report->files);
    vec_free(&report->title);
    vec_free(&report->more);
    vec_free(&report->chapter_of_finding);
    findings_free(&report->findings);
    arena_free(&report->texts);
    free(report->directory);
}
