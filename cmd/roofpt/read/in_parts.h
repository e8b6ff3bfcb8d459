/* A long input on all cores. Each part reads into Readers of its own, which merge in order. */
#ifndef ROOFPT_IN_PARTS_H
#define ROOFPT_IN_PARTS_H

#include "readers.h"

/* For whole files too. */
extern const Parting readers_parting;

typedef bool (*LineTest)(Text line);

/* For a RecordStart: the first whole line that passes. */
const char *first_line_that(Text text, LineTest passes);

static inline bool opens_object(Text line)
{
    return text_starts(line, "{");
}

/* input_line_within, for less. */
static inline bool line_of_report(Input *in, Text *line)
{
    return input_line(in, line) || input_line_within(in, line);
}

/* A dialect whose reports stand alone, and of which a log may hold any number. */
typedef struct {
    const Dialect *dialect;

    /*
     * Parts start only at such lines. Where `read` would take one for more of its report, it must
     * ask for it with line_of_report.
     */
    LineTest starts;

    /* Reads one report; or nothing, which hands back. */
    void (*read)(Input *in, Readers *readers);
} Reports;

/* Reads on until another dialect, or a prefix, claims a line. */
void read_reports(Input *in, Readers *readers, const Reports *reports);

/* Reads the rest of a table whose rows stand alone. All parts share `columns`. */
typedef void (*ReadTable)(TableIn *table, Study *study, const void *columns);
void read_rows_in_parts(TableIn *table, Readers *readers, ReadTable read, const void *columns);

#endif
