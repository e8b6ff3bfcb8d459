/* The report as text or Markdown, which hold the programs' tables as they wrote them. */
#include <math.h>

#include "cmd/profreport/command.h"
#include "common/write/terminal.h"
#include "write.h"

static void put_words(bool markdown, const char *before, Text words)
{
    out_string(before);
    if (!markdown) {
        terminal_wrap(words, strlen(before), strlen(before), terminal_columns());
        return;
    }
    markdown_put(words);
    out_newline();
}

static void put_heading(bool markdown, int level, const char *title)
{
    if (markdown) {
        out_printf("\n%.*s %s\n", level, "####", title);
        return;
    }
    out_newline();
    terminal_bold(true);
    out_string(title);
    terminal_bold(false);
    out_newline();
    if (level == 2)
        out_printf("%.*s\n", (int)strlen(title), "================================");
}

/* An indented block, unlike a fenced one, cannot be ended by what it holds. Frees the command. */
static void put_command(bool markdown, char *command)
{
    out_string(markdown ? "\n    " : "$ ");
    terminal_put(text_of(command), SIZE_MAX);
    out_newline();
    free(command);
}

static void put_markdown_finding(const Report *report, const Finding *finding, size_t number)
{
    const Chapter *chapter =
        &report->chapters.items[report->chapter_of_finding.items[finding->order]];
    out_printf("%zu. **%s", number, chapter->topic->title);
    if (!isnan(finding->share_pct))
        out_printf(", %.0f %%", finding->share_pct);
    out_string(":** ");
    markdown_put(finding->finding);
    out_char(' ');
    markdown_put(finding->advice);
    out_string(" (");
    markdown_put(finding->source);
    out_printf(")\n");
}

static void put_findings(Report *report, bool markdown)
{
    size_t count = report->findings.list.count;
    put_heading(markdown, 2, "Findings");
    if (markdown)
        out_printf("\n%s", count || !result_is_whole() ? "" : "Nothing stands out.\n");
    for (size_t i = 0; markdown && i < count; i++)
        put_markdown_finding(report, &report->findings.list.items[i], i + 1);
    if (!markdown)
        findings_close(&report->findings);
    if (report->more.count)
        out_printf("\nAnd %zu more, which -s findings gives.\n", report->more.count);
    if (!result_is_whole())
        out_printf("\nNot all of the input could be read: see the notes below.\n");
}

static void put_result(bool markdown, const Chapter *chapter, const Result *result)
{
    Text rest = buffer_text(&result->output), shown = take_shown_lines(&rest);
    put_heading(markdown, 3, result->view->title);
    put_command(markdown, view_command(chapter, result->view));
    out_string(markdown ? "\n" : "");
    out_text(shown);
    if (rest.n)
        out_printf("%s" MORE_ROWS "\n", markdown ? "\n" : "");
}

static void put_chapter(bool markdown, const Chapter *chapter)
{
    put_heading(markdown, 2, chapter->topic->title);
    char *files = files_command(chapter);
    if (files)
        put_command(markdown, files);
    const Result *results = chapter->results.items, *end = results + chapter->results.count;
    for (const Result *result = results; result < end; result++)
        if (result->view->kind == VIEW_TABLE && result->output.count)
            put_result(markdown, chapter, result);
    put_heading(markdown, 3,
                results->view->kind == VIEW_FINDINGS ? "For findings and pictures"
                                                     : "For a picture");
    for (const Result *result = results; result < end; result++)
        if (result->view->kind != VIEW_TABLE)
            put_command(markdown, view_command(chapter, result->view));
    if (chapter->notes.count || chapter->hint) {
        put_heading(markdown, 3, "Notes");
        out_string(markdown ? "\n" : "");
    }
    for (size_t i = 0; i < chapter->notes.count; i++)
        put_words(markdown, "- ", chapter->notes.items[i]);
    if (chapter->hint)
        put_words(markdown, "- ", text_of(chapter->hint));
}

static void put_passed_over(const Report *report, bool markdown)
{
    size_t count = count_passed_over(report), shown = 0;
    if (count == 0)
        return;
    put_heading(markdown, 2, "Passed over");
    out_string(markdown ? "\n" : "");
    for (const File *file = report->files.items; shown < count && shown < FILES_SHOWN; file++) {
        if (file_is_read(file))
            continue;
        /* The ./ keeps Markdown from taking a name such as "1. a" or "+ b" for a list. */
        bool needs_guard = markdown && !is_letter(file->path[0]) && !strchr("./", file->path[0]);
        char *line = easprintf("%s%s: %s", needs_guard ? "./" : "", file->path,
                               file->why_not ? file->why_not : NOT_READ);
        put_words(markdown, "- ", text_of(line));
        free(line);
        shown++;
    }
    if (shown < count)
        out_printf("- and %zu more, which -o html lists\n", count - shown);
}

void write_plain(Report *report)
{
    bool markdown = report->medium == AS_MARKDOWN;
    out_string(markdown ? "# Profile of " : "Profile of ");
    if (markdown)
        markdown_put(buffer_text(&report->title));
    else
        terminal_put(buffer_text(&report->title),
                     terminal_columns() > 20 ? terminal_columns() - 11 : 9);
    out_newline();
    put_findings(report, markdown);
    for (size_t i = 0; i < report->chapters.count; i++)
        put_chapter(markdown, &report->chapters.items[i]);
    put_passed_over(report, markdown);
}
