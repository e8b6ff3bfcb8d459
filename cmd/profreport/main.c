/* profreport: one report on all the profiles in a directory, made by running the other programs. */
#include <errno.h>
#include <stdio.h>

#include "cmd/profreport/write/write.h"
#include "common/base/system.h"
#include "common/cli/options.h"
#include "common/write/terminal.h"

static const char examples[] =
    "profreport job/                        what stands out, on the terminal\n"
    "profreport job/ >report.html           one page to hand over\n"
    "profreport -o markdown trace.json.gz   for a pull request\n"
    "profreport --scaling weak run*.out >scaling.html\n";

static char *own_directory(void)
{
    char *path = realpath("/proc/self/exe", NULL);
    if (!path)
        say_fatal("cannot find the other programs: /proc/self/exe: %s", strerror(errno));
    *strrchr(path, '/') = '\0';
    return path;
}

static Medium medium_of(const char *format)
{
    if (!format)
        return terminal_is_stdout() ? AS_TEXT : AS_HTML;
    return strcmp(format, "text") == 0   ? AS_TEXT
           : strcmp(format, "html") == 0 ? AS_HTML
                                         : AS_MARKDOWN;
}

/* The programs write to files, and would not know the terminal's width. */
static void pass_on_width(void)
{
    char *columns = easprintf("%zu", terminal_columns());
    setenv("COLUMNS", columns, 1);
    free(columns);
}

static void explain_empty_report(const Report *report)
{
    const File *only = report->files.count == 1 ? report->files.items : NULL;
    if (only)
        say_error_at((Place){only->path, 0}, "%s",
                     only->why_not ? only->why_not
                                   : "not recognised as a profiler's output; see profpipe(7)");
    else
        say_empty_error(
            "%.*s: none of the %zu files is one that our programs read; see profpipe(7)",
            TEXT_ARG(buffer_text(&report->title)), report->files.count);
}

int main(int argc, char **argv)
{
    int scaling = -1;
    const Option options[] = {
        {"scaling", 0, "strong|weak", "treat AMReX's logs as a scaling study", option_choice,
         &scaling},
        {0},
    };
    const Program program = {
        .name = "profreport",
        .summary = "Findings, tables and pictures of all the profiles that it is given.",
        .operands = "[file | directory ...]",
        .examples = examples,
        .options = options,
        .dialects = (const Dialect *const[]){NULL},
        .own_formats = "text|markdown|html",
        .output_help = "by default text on a terminal, else html",
    };
    Invocation invocation = program_start(&program, argc, argv);
    Report report = {.medium = medium_of(invocation.format),
                     .scaling = scaling < 0 ? 0 : IF_STRONG + scaling,
                     .jobs = invocation.jobs,
                     .directory = own_directory(),
                     .findings = findings_open(&(TableStyle){FORMAT_TEXT})};
    pass_on_width();
    find_files(&report, invocation.operands);
    identify_files(&report);
    make_chapters(&report);
    if (report.lacks_gnuplot)
        say_note(NO_GNUPLOT);
    if (!interrupted() && report.chapters.count == 0)
        explain_empty_report(&report);
    else if (!interrupted())
        (report.medium == AS_HTML ? write_html : write_plain)(&report);
    report_free(&report);
    return program_finish();
}
