/* A run that is read in parts. Each part numbers its own names and processes. */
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

/* The part's names and processes, as the whole numbers them. */
typedef struct {
    uint32_t *names, *processes;
} Renumbering;

/* Adds all of the part. The caller frees `renumbering`, which may be NULL. */
void run_merge(Run *whole, const Run *part, Renumbering *renumbering);

void renumbering_free(Renumbering *renumbering);

#endif
