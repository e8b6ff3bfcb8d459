/* The report as one page, with no script and nothing to fetch. */
#include <math.h>

#include "cmd/profreport/command.h"
#include "common/cli/version.h"
#include "common/write/output.h"
#include "write.h"

static void put_element(const char *start, Text content, const char *end)
{
    out_string(start);
    html_put(content);
    out_printf("%s\n", end);
}

/* Frees it. */
static void put_command(char *command)
{
    put_element("<pre><code>", text_of(command), "</code></pre>");
    free(command);
}

/* As an image, a picture can run nothing, and its ids and styles stay its own. */
static void put_picture(const char *title, Text svg)
{
    out_printf("<div class=\"picture\"><img alt=\"%s\" src=\"data:image/svg+xml,", title);
    for (size_t i = 0; i < svg.n; i++) {
        unsigned char c = (unsigned char)svg.p[i];
        if (c < ' ' || c > '~' || strchr("\"#%&<>", c))
            out_printf("%%%02X", c);
        else
            out_char((char)c);
    }
    out_printf("\"></div>\n");
}

static void put_header(const Report *report)
{
    size_t passed = count_passed_over(report), read = report->files.count - passed;
    out_printf(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "img-src data:; style-src 'unsafe-inline'\">\n<link rel=\"icon\" href=\"data:,\">\n");
    Text title = buffer_text(&report->title);
    put_element("<title>Profile of ", title, "</title>");
    out_printf("<style>\n%s</style>\n</head>\n<body>\n<header>\n", style_sheet);
    put_element("<h1><small>Profile of</small> ", title, "</h1>");
    out_printf("<nav><a href=\"#findings\">Findings</a>\n");
    for (size_t i = 0; i < report->chapters.count; i++) {
        const Chapter *chapter = &report->chapters.items[i];
        if (i == 0 || chapter->topic != chapter[-1].topic)
            out_printf("<a href=\"#chapter%zu\">%s</a>\n", i, chapter->topic->title);
    }
    out_printf("<a href=\"#files\">%zu file%s read", read, plural(read));
    if (passed)
        out_printf(", %zu passed over", passed);
    out_printf("</a></nav>\n</header>\n<main>\n");
}

static void put_finding(const Report *report, const Finding *finding)
{
    size_t chapter = report->chapter_of_finding.items[finding->order];
    double share = finding->share_pct;
    out_printf("<li class=\"%s\">", share >= 30 ? "high" : share >= 10 ? "middle" : "low");
    if (isnan(share))
        out_string("<div class=\"stake\"></div>");
    else
        out_printf("<div class=\"stake\"><b>%.0f<small>%%</small></b>"
                   "<i style=\"--share:%.0f%%\"></i></div>",
                   share, fmin(fmax(share, 0), 100));
    put_element("<div>\n<p class=\"finding\">", finding->finding, "</p>");
    if (finding->advice.n)
        put_element("<p class=\"advice\">", finding->advice, "</p>");
    out_printf("<p class=\"where\"><a href=\"#chapter%zu\">%s</a>\n", chapter,
               report->chapters.items[chapter].topic->title);
    put_element("<span>", finding->topic, "</span>");
    put_element("<span>", finding->source, "</span>");
    out_printf("</p></div></li>\n");
}

static void put_list(const Report *report, const Finding *findings, size_t count)
{
    out_printf("<ol class=\"findings\">\n");
    for (size_t i = 0; i < count; i++)
        put_finding(report, &findings[i]);
    out_printf("</ol>\n");
}

static void put_findings_commands(const Report *report)
{
    out_printf("<details><summary>Their commands</summary>\n");
    for (size_t i = 0; i < report->chapters.count; i++) {
        const Chapter *chapter = &report->chapters.items[i];
        for (size_t j = 0; j < chapter->results.count; j++)
            if (chapter->results.items[j].view->kind == VIEW_FINDINGS)
                put_command(view_command(chapter, chapter->results.items[j].view));
    }
    out_printf("</details>\n");
}

static void put_findings(const Report *report)
{
    size_t count = report->findings.list.count;
    out_printf("<section id=\"findings\">\n<h2>Findings</h2>\n");
    if (!result_is_whole())
        out_printf("<p class=\"warning\">Not all of the input could be read, so figures may be "
                   "incomplete. See the notes below.</p>\n");
    if (count == 0)
        out_printf("<p class=\"%s\">Nothing stands out.</p>\n",
                   result_is_whole() ? "healthy" : "aside");
    else
        out_printf(
            "<p class=\"aside\">The costliest first, by the share of the time at stake.</p>\n");
    if (count)
        put_list(report, report->findings.list.items, count);
    if (report->more.count) {
        out_printf("<details><summary>%zu more: smaller, or the same elsewhere</summary>\n",
                   report->more.count);
        put_list(report, report->more.items, report->more.count);
        out_printf("</details>\n");
    }
    put_findings_commands(report);
    if (report->lacks_gnuplot)
        out_printf("<p class=\"aside\">" NO_GNUPLOT "</p>\n");
    out_printf("</section>\n");
}

static void put_result(const Chapter *chapter, const Result *result)
{
    Text output = buffer_text(&result->output);
    out_printf("<article>\n");
    if (result->view->kind == VIEW_PICTURE) {
        put_picture(result->view->title, output);
    } else {
        out_printf("<h3>%s</h3>\n", result->view->title);
        html_put_markdown(take_shown_lines(&output));
        out_string(output.n ? "<p>" MORE_ROWS "</p>\n" : "");
    }
    put_command(view_command(chapter, result->view));
    out_printf("</article>\n");
}

static void put_notes(const Chapter *chapter)
{
    out_printf("<article class=\"notes\">\n<h3>Notes</h3>\n<ul>\n");
    for (size_t i = 0; i < chapter->notes.count; i++)
        put_element("<li>", chapter->notes.items[i], "</li>");
    if (chapter->hint)
        put_element("<li>", text_of(chapter->hint), "</li>");
    out_printf("</ul>\n</article>\n");
}

static void put_chapter(const Chapter *chapter, size_t number)
{
    out_printf("<section id=\"chapter%zu\">\n<h2>%s</h2>\n", number, chapter->topic->title);
    char *files = files_command(chapter);
    if (files) {
        out_printf("<details><summary>%zu files, which are \"$@\" in the commands</summary>\n",
                   chapter->paths.count);
        put_command(files);
        out_printf("</details>\n");
    }
    const Result *results = chapter->results.items, *end = results + chapter->results.count;
    for (const Result *result = results; result < end; result++)
        if (result->view->kind != VIEW_FINDINGS && result->output.count)
            put_result(chapter, result);
    if (chapter->notes.count || chapter->hint)
        put_notes(chapter);
    out_printf("</section>\n");
}

static void put_file(const File *file)
{
    put_element("<tr><td class=\"long\">", text_of(file->path), "</td><td class=\"long\">");
    const char *separator = "";
    for (size_t topic = 0; topic < TOPIC_COUNT; topic++) {
        if (file->dialects[topic].n) {
            out_printf("%s%s (%s)", separator, topics[topic].program, file->dialects[topic].p);
            separator = ", ";
        }
    }
    if (!file_is_read(file))
        html_put(text_of(file->why_not ? file->why_not : NOT_READ));
    out_printf("</td></tr>\n");
}

static void put_files(const Report *report, bool are_read, size_t count)
{
    if (count == 0)
        return;
    out_printf("<article><details%s><summary>%zu %s</summary>\n<div class=\"scroll\"><table>\n",
               count <= FILES_SHOWN ? " open" : "", count, are_read ? "read" : "passed over");
    for (size_t i = 0; i < report->files.count; i++)
        if (file_is_read(&report->files.items[i]) == are_read)
            put_file(&report->files.items[i]);
    out_printf("</table></div></details></article>\n");
}

void write_html(Report *report)
{
    put_header(report);
    put_findings(report);
    for (size_t i = 0; i < report->chapters.count; i++)
        put_chapter(&report->chapters.items[i], i);
    size_t passed = count_passed_over(report);
    out_printf("<section id=\"files\">\n<h2>Files</h2>\n");
    put_files(report, true, report->files.count - passed);
    put_files(report, false, passed);
    out_printf("</section>\n</main>\n<footer>profreport, of profpipe " VERSION
               "</footer>\n</body>\n</html>\n");
}
