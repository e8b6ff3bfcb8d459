/* Text for people: widths, users' text made safe and fitted, bars and emphasis. */
#ifndef COMMON_TERMINAL_H
#define COMMON_TERMINAL_H

#include "common/write/output.h"

bool terminal_is_stdout(void);
bool terminal_is_utf8(void);

/* The terminal's, else COLUMNS, else 100. */
size_t terminal_columns(void);

/* The columns that terminal_put would use, given enough of them. */
size_t terminal_width(Text t);
double terminal_measure(Text t, const void *unused); /* for a Room */

/*
 * Writes users' text with control characters as escapes, in at most `columns` (its middle gives way
 * to dots). Returns the columns used.
 */
size_t terminal_put(Text t, size_t columns);

/* Writes lines of words between two columns, starting on a line that has `used` columns already. */
void terminal_wrap(Text t, size_t used, size_t indent, size_t columns);

/* Writes users' text so that Markdown shows it as it is, in a paragraph or a table's cell. */
void markdown_put(Text t);

static inline void terminal_pad(size_t columns)
{
    enum { STEP = 32 }; /* a fixed size spares a call */
    char *to = out_room(columns + STEP);
    for (size_t at = 0; at <= columns; at += STEP)
        memset(to + at, ' ', STEP);
    out_advance(to + columns);
}

/*
 * A bar that is `share` (up to 1) of `columns` long, visible unless that is 0, and of dashes if it
 * is negative. Returns the columns used.
 */
size_t terminal_bar(double share, size_t columns);

/* Does nothing off a terminal, under NO_COLOR or with TERM=dumb. */
void terminal_bold(bool on);

#endif
