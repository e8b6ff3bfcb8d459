/* What all tracks share, and the samples that wait to be written. */
#ifndef COREACT_RECORDER_H
#define COREACT_RECORDER_H

#include "common/read/input.h"
#include "usage.h"

typedef struct {
    const Host *host;
    Sample sample;
    size_t first_row;
} WaitingSample;

typedef struct {
    const Settings *settings;
    Input *in; /* the stream being read */

    /* Optional, once a sample has been counted. With wants_rows: later, and in any thread. */
    void (*on_sample)(void *context, const Host *host, const Sample *, const SampleTotals *);
    void *context;

    uint64_t rows; /* so far, in all streams */
    VEC(WaitingSample) waiting;
    CpuRows waiting_rows;
} Recorder;

/* Counts a sample whose rows the host has been given. */
void recorder_count(Recorder *recorder, Host *host, Sample sample, const SampleTotals *totals);

/* Passes on the samples that wait. */
void recorder_flush(Recorder *recorder);

void recorder_free(Recorder *recorder);

#endif
