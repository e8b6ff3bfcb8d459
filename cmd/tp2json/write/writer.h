/* Runs and reports as tables, findings or Hatchet's JSON. */
#ifndef TP2JSON_WRITER_H
#define TP2JSON_WRITER_H

#include "cmd/tp2json/record.h"
#include "common/schema/findings.h"

typedef struct {
    const Selection *selection;
    const Table *table;
    TableOut *out; /* NULL for Hatchet's JSON, and for findings */
    Findings findings;
    bool headings, wrote_timers;
} Writer;

Writer writer_open(const Selection *selection, const Table *table, const TableStyle *style);

/* Each writes what the chosen table has to say of its subject, which may be nothing. */
void write_report(Writer *writer, const Run *run, const Report *report);
void write_run(Writer *writer, const Run *run);

/* A writer for some of the operands, whose output is held until its turn. */
Writer writer_fork(const Writer *whole);
void writer_merge(Writer *whole, const Writer *part);
void writer_free_part(Writer *part);

void writer_close(Writer *writer);

#endif
