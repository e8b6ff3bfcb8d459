/* Which columns of a table hold the times, the names and the ranks. */
#ifndef PROFSCALE_COLUMNS_H
#define PROFSCALE_COLUMNS_H

#include "common/compare/layout.h"

typedef struct {
    Rules rules;
    bool weak, sum;
    const char *time_column;  /* or NULL for the table's usual one */
    const char *ranks_column; /* or NULL for ranks, or whatever count varies in their place */
    VEC(uint64_t) ranks;      /* for the runs that do not tell, in order */
    uint64_t top;             /* or 0 for all names */
} Settings;

Purpose scaling_purpose(Settings *settings);

/* A column's name, less what a benchmark's harness puts before that of a parameter. */
Text count_name(Text column);

/* What a column would be a count of, without "num" and the like. */
Text what_is_counted(Text name);

/* Takes the next run of letters. */
Text take_letters(Text *text);

#endif
