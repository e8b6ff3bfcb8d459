#include "recorder.h"

#include "common/base/threads.h"
#include "common/read/parts.h"

enum { ROWS_PER_PART = 8192 };

void recorder_count(Recorder *recorder, Host *host, Sample sample, const SampleTotals *totals)
{
    host_add_totals(host, &sample, totals);
    sample.number = host->samples;
    if (!recorder->on_sample)
        return;
    if (!recorder->settings->wants_rows || threads_allowed() == 1) {
        recorder->on_sample(recorder->context, host, &sample, totals);
        return;
    }
    CpuRows *rows = &recorder->waiting_rows;
    *vec_push(&recorder->waiting) = (WaitingSample){host, sample, rows->count};
    vec_append(rows, &((CpuRows){sample.rows, sample.count}));
    if (rows->count >= (size_t)2 * ROWS_PER_PART * threads_allowed())
        recorder_flush(recorder);
}

static void pass_on(void *state, uint64_t first, uint64_t end)
{
    const Recorder *recorder = state;
    for (; first < end; first++) {
        WaitingSample *next = &recorder->waiting.items[first];
        next->sample.rows = recorder->waiting_rows.items + next->first_row;
        recorder->on_sample(recorder->context, next->host, &next->sample, NULL);
    }
}

void recorder_flush(Recorder *recorder)
{
    size_t samples = recorder->waiting.count;
    if (samples)
        work_in_parts(samples, samples * ROWS_PER_PART / recorder->waiting_rows.count, pass_on,
                      NULL, recorder);
    recorder->waiting.count = recorder->waiting_rows.count = 0;
}

void recorder_free(Recorder *recorder)
{
    vec_free(&recorder->waiting);
    vec_free(&recorder->waiting_rows);
}
