#ifndef PROFDIFF_JOIN_H
#define PROFDIFF_JOIN_H

#include "record.h"

void join_begin_side(Comparison *comparison, Side side);

/* Completes a key with how often the current side has had it, this time included. */
void key_add_occurrence(Comparison *comparison, Buffer *key);

/* Adds the current side's row, with a value for each measure. A repeated key is an error. */
void join_add(Comparison *comparison, Place place, Text key, Row row, const Cell *values);

/* At the end of each table: rows are joined in batches. */
void join_pending(Comparison *comparison);

/* When both tables have been read. */
void join_finish(Comparison *comparison);

/* "name 'main()', region 'main'", for messages; to be freed. */
char *key_describe(const Schema *schema, Text key);

void comparison_free(Comparison *comparison);

#endif
