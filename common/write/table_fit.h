/* How wide each column of a text table may be. The name is the answer, so others give way first. */
#ifndef COMMON_TABLE_FIT_H
#define COMMON_TABLE_FIT_H

#include "common/base/map.h"
#include "common/write/table_out.h"

enum { COLUMN_GAP = 2 };

typedef struct {
    size_t place;
    Text name;
    unsigned flags;
    Showing showing;
    bool is_text, is_used, varies;
    bool needs_measuring; /* some text is not a column wide for each byte */
    Buffer first;         /* its first cell */
    size_t widest, width; /* a width of 0 is not shown */
    bool was_left_out;

    /* Where it is too narrow: the latest distinct texts, and their short forms at `short_width`. */
    Map texts;
    VEC(Text) shortened;
    Arena arena;
    size_t short_width, untried;
} TextColumn;

typedef VEC(TextColumn) TextColumns;

/* Narrows and drops columns, which come with their full widths. Returns the width of the bar. */
size_t fit_columns(TextColumns *columns, size_t room, bool has_many_rows);

#endif
