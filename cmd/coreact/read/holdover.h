/* Rows that come before the name of their host, kept until it is known. All zeros is empty. */
#ifndef COREACT_HOLDOVER_H
#define COREACT_HOLDOVER_H

#include "common/read/backlog.h"
#include "feed.h"

typedef struct {
    Backlog rows; /* each extent starts with a sample */
    Spill spill;
    Stamp stamp;
    bool is_part, has_failed;
} Holdover;

/* As track_add. */
void holdover_add(Holdover *holdover, const Stamp *stamp, const CpuRow *row);

/* Takes over a part's rows, which are all in memory. */
void holdover_merge(Holdover *whole, const Holdover *part);

/* Passes the rows on to the feed's track, and frees them. */
void holdover_release(Holdover *holdover, const Feed *feed);

#endif
