#include "writer.h"

#include <inttypes.h>

#include "findings.h"
#include "hatchet.h"

Writer writer_open(const Selection *selection, const Table *table, const TableStyle *style)
{
    Writer writer = {selection, table, .headings = style_is_for_people(style)};
    if (table == &findings_table)
        writer.findings = findings_open(style);
    else if (style->format != FORMAT_OWN)
        writer.out = table_out_open(table, style);
    return writer;
}

Writer writer_fork(const Writer *whole)
{
    return (Writer){whole->selection, whole->table, whole->out, .headings = whole->headings};
}

void writer_merge(Writer *whole, const Writer *part)
{
    whole->wrote_timers |= part->wrote_timers;
    for (size_t i = 0; i < part->findings.list.count; i++) {
        const Finding *row = &part->findings.list.items[i];
        findings_add(&whole->findings, row->source, row->topic.p, row->share_pct, row->advice.p,
                     "%s", row->finding.p);
    }
}

void writer_free_part(Writer *part)
{
    findings_free(&part->findings);
}

static Cell cell_count(uint64_t count)
{
    return cell_if(count, cell_u64(count));
}

static Cell cell_finished(Ending ending)
{
    return cell_if(ending != RUN_MAY_END, cell_u64(ending == RUN_ENDS));
}

/* Text leaves out the columns that are the same throughout a report, and says them once. */
static void write_heading(Writer *writer, const Run *run, const Report *report, Text region)
{
    if (!writer->headings)
        return;
    char *ranks = run->ranks ? easprintf(", ranks %" PRIu64, run->ranks) : NULL;
    char *threads = run->threads > 1 ? easprintf(", threads %" PRIu64, run->threads) : NULL;
    char *number = report->number ? easprintf(", report %" PRIu64, report->number) : NULL;
    char *total = isnan(report->total.max) ? NULL : easprintf(", %g s", report->total.max);
    char *heading =
        easprintf("%s: run %" PRIu64 "%s%s%s%s%s%s%.*s", run->place.name, run->number,
                  number ? number : "", ranks ? ranks : "", threads ? threads : "",
                  total ? total : "", report->ending == RUN_GOES_ON ? ", unfinished" : "",
                  region.n ? ", region " : "", TEXT_ARG(region));
    table_heading(writer->out, text_of(heading));
    free(ranks), free(threads), free(number), free(total), free(heading);
}

static void write_timers(Writer *writer, const Run *run, const Report *report,
                         const Section *section)
{
    write_heading(writer, run, report, section->region);
    Cell source = cell_string(run->place.name);
    for (size_t i = 0; i < section->count; i++) {
        const Timer *timer = &report->timers.items[section->first + i];
        const Spread *excl = &timer->excl.seconds, *incl = &timer->incl.seconds;
        table_write(writer->out, (Cell[]){source,
                                          cell_u64(run->number),
                                          cell_count(report->number),
                                          cell_count(run->ranks),
                                          cell_text(section->region),
                                          cell_text(timer->name),
                                          cell_u64(timer->n_calls),
                                          cell_double(excl->min),
                                          cell_double(excl->avg),
                                          cell_double(excl->max),
                                          cell_double(timer->excl.max_percent),
                                          cell_double(incl->min),
                                          cell_double(incl->avg),
                                          cell_double(incl->max),
                                          cell_double(timer->incl.max_percent),
                                          cell_double(timer_imbalance(timer)),
                                          cell_double(timer_imbalance_s(timer)),
                                          cell_u64(timer->remainder),
                                          cell_double(report->total.avg),
                                          cell_double(report->total.max),
                                          cell_count(run->threads),
                                          cell_count(run->devices),
                                          cell_finished(report->ending)});
    }
}

static void write_memory(Writer *writer, const Run *run, const Report *report)
{
    write_heading(writer, run, report, TEXT(""));
    enum { LEADING = 6, TRAILING = 3 };
    Cell cells[LEADING + MEMORY_FIELDS + TRAILING] = {
        cell_string(run->place.name), cell_u64(run->number), cell_count(report->number),
        cell_count(run->ranks)};
    Cell *values = cells + LEADING, *trailing = values + MEMORY_FIELDS;
    trailing[0] = cell_count(run->threads);
    trailing[1] = cell_count(run->devices);
    trailing[2] = cell_finished(report->ending);
    for (size_t i = 0; i < report->memory.count; i++) {
        const MemoryRow *row = &report->memory.items[i];
        values[-2] = cell_text(row->arena);
        values[-1] = cell_text(row->name);
        for (unsigned field = 0; field < MEMORY_FIELDS; field++)
            values[field] = cell_if(row->known >> field & 1, cell_u64(row->values[field]));
        table_write(writer->out, cells);
    }
}

void write_report(Writer *writer, const Run *run, const Report *report)
{
    if (report->memory.count)
        write_memory(writer, run, report);
    for (size_t i = 0; i < report->sections.count; i++) {
        const Section *section = &report->sections.items[i];
        if (section->count == 0 || !region_is_selected(writer->selection, section->region))
            continue;
        if (writer->table == &findings_table)
            find_in_timers(&writer->findings, run, report, section);
        else if (writer->out)
            write_timers(writer, run, report, section);
        else
            write_hatchet(run, report, section);
        writer->wrote_timers = true;
    }
}

void write_run(Writer *writer, const Run *run)
{
    if (writer->table == &findings_table)
        find_in_run(&writer->findings, run);
    if (writer->table != &tp2json_runs)
        return;
    table_write(writer->out,
                (Cell[]){cell_string(run->place.name), cell_u64(run->number),
                         cell_count(run->ranks), cell_count(run->threads), cell_count(run->devices),
                         cell_text(run->version), cell_u64(run->reports),
                         cell_finished(run->ending), cell_double(run->total.min),
                         cell_double(run->total.avg), cell_double(run->total.max)});
}

void writer_close(Writer *writer)
{
    if (writer->selection->timers && !writer->wrote_timers)
        say_empty_note("no timers in region '%s'; --all-regions writes those that there are",
                       writer->selection->region);
    if (writer->table == &findings_table)
        findings_close(&writer->findings);
    else if (writer->out)
        table_out_close(writer->out);
}
