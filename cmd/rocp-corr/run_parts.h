/*
 * A run that is read in parts. Each part numbers its own names and processes. Most of them
 * recur, so the next part takes over a merged one's tables, and only what is new is looked up.
 */
#ifndef RUN_PARTS_H
#define RUN_PARTS_H

#include "common/read/parts.h"
#include "run.h"

/* For a state that is a Run. */
extern const Parting run_parting;

/* For a state that holds one. */
void run_fork(Run *part, Run *whole);

/* For a part that has counted its own ids: adds an offset for each traits, and frees them. */
void run_offset_ids(Run *part, uint64_t *of_traits);

/* Adds all of the part, and leaves it empty. The result is valid until the next fork or merge. */
const Renumbering *run_merge(Run *whole, Run *part);

#endif
