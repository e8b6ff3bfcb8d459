/*
 * Which runs of one name, host and rank make one point. A run joins another only if it gives
 * something that the other lacks, and if nothing in the two shows that they did different work.
 */
#ifndef ROOFPT_JOIN_H
#define ROOFPT_JOIN_H

#include "study.h"

/* Runs that are joined. Each amount keeps the time of the run that counted it. */
typedef struct {
    Record work;
    double seconds[QUANTITY_COUNT];
} Joined;

typedef struct {
    size_t first, last; /* of the runs that `next` links */
    Quantities known;
    uint8_t channels;
    bool has_time;
} Join;

/* Set `study` and `notes`, and leave the rest zero. */
typedef struct {
    const Study *study;
    Notes *notes;
    VEC(Join) joins;
    Quantities counted; /* by any of the runs, or tried */

    const RecordPlace *runs;
    size_t count;
    VEC(size_t) next, partial, idle;
    IntMap kinds; /* what runs have to give */
    VEC(size_t) next_join_of_kind;
} Joiner;

/* Such a run joins no other, though others may join it. */
static inline bool is_whole_point(const Record *record)
{
    return record_has_flops(record) && record->known & ALL_LEVELS;
}

/* Fills `joins` from the study's records at these places, which must stay until the next call. */
void joiner_plan(Joiner *joiner, const RecordPlace *runs, size_t count);

void joiner_get(const Joiner *joiner, const Join *join, Joined *joined);
void joiner_free(Joiner *joiner);

#endif
