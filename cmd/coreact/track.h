/* Gathers one host's rows into samples, and passes on those that are whole and wanted. */
#ifndef COREACT_TRACK_H
#define COREACT_TRACK_H

#include "recorder.h"
#include "repeat.h"
#include "timeline.h"

typedef struct {
    Stamp stamp;
    Sample sample; /* whose rows are gone */
    SampleTotals totals;
    bool is_mark, has_rows;
} Moment;

/* What a part (track_part.h) keeps, since it does not know the time. */
typedef struct {
    VEC(Moment) moments;
    CpuRows rows;  /* of their samples, if the table needs them */
    double weight; /* that it gives its samples; 0 if they are not wanted */

    /* What it first met, which must end the sample that the part before it left open. */
    enum { OPENS_WITH_NOTHING, OPENS_WITH_END, OPENS_WITH_ROW, OPENS_WITH_DAMAGE } opening;
    Stamp first_stamp; /* of that row */
} Journal;

typedef struct {
    Recorder *recorder;
    Host *host;
    Timeline timeline;
    Novelty novelty;
    Journal *journal; /* or NULL */

    Stamp stamp, previous_stamp;
    CpuRows rows, previous_rows, chosen_rows;
    uint64_t last_line; /* with a row */
    bool is_open, is_spoilt, is_unordered;
    bool previous_is_held; /* back, until the next sample shows the interval */
    bool lacks_clock;      /* and that has been reported */
    bool was_wanted;       /* the last sample with rows */

    /* For readers to set. */
    size_t promised_cpus; /* how many rows the input says that a sample has, or 0 */
    bool may_be_cut;      /* cleared if what follows the last row shows that its sample is over */
} Track;

/*
 * A row starts a new sample if its stamp is new or the sample's first CPU comes round again. The
 * row for all CPUs only ends the sample, and an offline CPU's row is left out.
 */
void track_add(Track *track, const Stamp *stamp, const CpuRow *row);

/* Stands for a row that could not be read: its sample is left out. */
void track_add_damaged(Track *track, const Stamp *stamp);

/* The same for a row whose time is unknown too: it is the open sample's, or else the next one's. */
static inline void track_spoil(Track *track)
{
    track->is_spoilt = true;
}

void track_end_sample(Track *track);

/* The same, if it has the CPUs that were promised. */
void track_end_if_whole(Track *track);

/* Ends the open sample, and notes when the next one starts. */
void track_mark(Track *track, const Stamp *start);

/* The capture stops here. A sample that lacks its last CPUs is reported and left out. */
void track_stop(Track *track);

/* The input broke off, which has been reported. A sample that may not be whole is left out. */
void track_break(Track *track);

/* Stops, and frees all but what the host's capture in another stream needs. */
void track_close(Track *track);

/* For track_part.c. */
static inline bool track_has_stamp(const Track *track, const Stamp *stamp)
{
    return track->is_open && track->stamp.ms == stamp->ms && track->stamp.number == stamp->number;
}

void track_free_rows(Track *track);

#endif
