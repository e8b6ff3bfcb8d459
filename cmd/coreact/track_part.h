/*
 * A stretch of one capture, from the start of a sample on, that is read apart (parts.h). It sums up
 * its rows on the assumption that its samples are as the last one was: of that weight, and within
 * --skip and --duration or not. The clock is replayed when it is merged, which tests that.
 */
#ifndef COREACT_TRACK_PART_H
#define COREACT_TRACK_PART_H

#include "track.h"

typedef struct {
    Recorder recorder;
    Host host;
    Track track;
    Journal journal;
    size_t assumed_promise;
} TrackPart;

/* Its recorder needs an input. */
void track_fork(TrackPart *part, const Track *whole);

/* False, with nothing changed, if an assumption was wrong. Its last sample may stay open. */
bool track_merge(Track *whole, TrackPart *part);

void track_part_free(TrackPart *part);

#endif
