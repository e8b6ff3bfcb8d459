#include "common/schema/findings.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "common/write/terminal.h"

static const Column columns[] = {
    {"source", COLUMN_SPARE, IS_RUN},
    {"topic", COLUMN_SHOWN, IS_KEY | IS_NEEDED},
    {"share_pct", COLUMN_KEPT, IS_MAIN | TELLING},
    {"finding", COLUMN_PROSE, IS_REMARK | OURS_ALONE},
    {"advice", COLUMN_PROSE, IS_REMARK | TELLING},
};
const Table findings_table = {"findings",
                              "what stands out and what to try, the costliest first",
                              columns,
                              LENGTH(columns),
                              "the findings table",
                              ROWS_REPEAT};

enum { MARGIN = 6, READABLE_COLUMNS = 100 };

Findings findings_open(const TableStyle *style)
{
    bool as_sentences =
        style->format == FORMAT_TEXT && !style->fields && !style->sort && !style->tag_count;
    return (Findings){.style = *style,
                      .out = as_sentences ? NULL : table_out_open(&findings_table, style)};
}

void findings_add(Findings *findings, Text source, const char *topic, double share_pct,
                  const char *advice, const char *format, ...)
{
    char *sentence;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&sentence, format, arguments) < 0)
        out_of_memory();
    va_end(arguments);
    Arena *texts = &findings->texts;
    Finding finding = {arena_copy(texts, source),
                       arena_copy(texts, text_of(topic)),
                       arena_copy(texts, text_of(sentence)),
                       arena_copy(texts, text_of(advice ? advice : "")),
                       round(share_pct * 10) / 10,
                       findings->list.count};
    *vec_push(&findings->list) = finding;
    free(sentence);
}

void findings_free(Findings *findings)
{
    vec_free(&findings->list);
    arena_free(&findings->texts);
}

static int compare_costs(const void *left, const void *right)
{
    const Finding *a = left, *b = right;
    int order = COMPARE(fmax(b->share_pct, -INFINITY), fmax(a->share_pct, -INFINITY));
    return order ? order : COMPARE(a->order, b->order);
}

void findings_sort(Findings *findings)
{
    vec_sort(&findings->list, compare_costs);
}

static void put_paragraph(Text words, size_t used)
{
    size_t width = terminal_columns();
    terminal_wrap(words, used, MARGIN, width < READABLE_COLUMNS ? width : READABLE_COLUMNS);
}

static void put_sentences(const Finding *finding, bool with_source)
{
    bool has_share = fabs(finding->share_pct) < 999;
    terminal_bold(true);
    if (has_share)
        out_printf("%3.0f%%", finding->share_pct);
    else
        out_string("   -");
    terminal_bold(false);
    put_paragraph(finding->finding, 4);
    if (finding->advice.n)
        put_paragraph(finding->advice, 0);
    if (with_source && finding->source.n) {
        char *place = easprintf("(%s)", finding->source.p);
        put_paragraph(text_of(place), 0);
        free(place);
    }
}

static void put_all_sentences(const Findings *findings)
{
    const Finding *list = findings->list.items;
    size_t count = findings->list.count;
    count = findings->style.top && findings->style.top < count ? findings->style.top : count;
    bool sources_differ = false;
    for (size_t i = 1; i < count; i++)
        sources_differ |= !text_equal(list[i].source, list[0].source);
    for (size_t i = 0; i < count; i++) {
        if (i)
            out_newline();
        put_sentences(&list[i], sources_differ);
    }
    if (count == 0 && result_is_whole())
        out_printf("Nothing stands out.\n");
}

void findings_close(Findings *findings)
{
    findings_sort(findings);
    for (size_t i = 0; findings->out && i < findings->list.count; i++) {
        const Finding *row = &findings->list.items[i];
        table_write(findings->out, (Cell[]){cell_text(row->source), cell_text(row->topic),
                                            cell_double(row->share_pct), cell_text(row->finding),
                                            cell_text(row->advice)});
    }
    if (findings->out)
        table_out_close(findings->out);
    else
        put_all_sentences(findings);
    findings_free(findings);
}
