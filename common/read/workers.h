/* How parts are run, for those who cut work into parts. Programs use parts.h. */
#ifndef COMMON_WORKERS_H
#define COMMON_WORKERS_H

#include "common/base/voice.h"
#include "common/read/parts.h"

typedef struct {
    uint64_t number;
    size_t slot;  /* the lowest that no other part has, from `take` until the merge */
    void *state;  /* from `fork` */
    bool is_void; /* set by `take` or `work`: it must be done again in turn */
} Part;

typedef struct {
    const Parting *parting; /* if NULL, every part's state is the whole */
    void *whole, *context;

    /* Optional: runs before `work`, for one part at a time and in order. */
    void (*take)(void *context, Part *part);
    void (*work)(void *context, Part *part);

    /* Optional: runs in turn, after a part is merged and freed. False stops the work. */
    bool (*merged)(void *context, const Part *part);
} Work;

/* 1 MiB, unless the tests set PROFPIPE_PART_BYTES. */
enum { USUAL_PART_BYTES = 1 << 20 };
size_t part_bytes(void);

/* For `merged`: false after Ctrl-C, or if all this must be done again in turn anyway. */
bool reading_goes_on(void);

/* Every part's slot is below this. */
size_t worker_slots(void);

/*
 * Does the parts from `first` up to `end`, on the calling thread and as many others as may run.
 * Returns the number of the first that was not merged: one that is void or refused, the one after
 * a stop, or `end`.
 */
uint64_t workers_run(const Work *work, uint64_t first, uint64_t end);

/* read_in_parts, for an input that has no Coding. */
void read_source_in_parts(Input *in, ReadRecords read, RecordStart starts, const Parting *parting,
                          void *whole);

#endif
