/* fio's logs of latency, bandwidth and IOPS look alike, as do averaged ones and those of fio 2. */
#ifndef IOHIST_FIO_VALUES_H
#define IOHIST_FIO_VALUES_H

#include "common/read/input.h"

enum {
    FIO_MS,
    FIO_VALUE,
    FIO_DIRECTION,
    FIO_BYTES,
    FIO_OFFSET,
    FIO_PRIORITY,
    FIO_ISSUE_NS,
    FIO_COLUMNS
};

typedef struct {
    uint64_t values[FIO_COLUMNS];
    size_t count;
    bool has_hex;
} FioRow;

typedef struct {
    const char *layer;
    bool has_latencies; /* in nanoseconds */
} FioLog;

/* Which of a job's logs it is, by the name that fio gave the file. */
const char *fio_layer(const Input *in);

/* How many rows fio_judge would like to see. */
size_t fio_rows_to_judge(const Input *in, const FioRow *first);

/* By the name that fio gave the file, and by its first rows. False after an error. */
bool fio_judge(const Input *in, const FioRow *rows, size_t count, FioLog *log);

#endif
