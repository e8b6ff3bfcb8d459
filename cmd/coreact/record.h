/* What every dialect is reduced to: for each sample, one row for each CPU. */
#ifndef COREACT_RECORD_H
#define COREACT_RECORD_H

#include "common/base/alloc.h"

enum { CPU_MAX = 65535, UNKNOWN = -1 };

/* Shares of a CPU's time are whole millionths, so that exactly 10.00 % is never above 10 %. */
enum { WHOLE_CPU = 1000000, ONE_PCT = WHOLE_CPU / 100, PCT_DECIMALS = 4 };

typedef enum {
    FIELD_CPU, /* UNKNOWN in the row that sums up all CPUs */
    FIELD_CORE,
    FIELD_SOCKET,
    FIELD_NODE,
    FIELD_DIE,
    FIELD_MHZ, /* while busy */

    /* Shares of time. Some dialects give BUSY; it is otherwise worked out from the next three. */
    FIELD_BUSY,
    FIELD_IOWAIT,
    FIELD_STEAL,
    FIELD_IDLE,
    FIELD_USER,
    FIELD_SYSTEM,
    FIELD_SOFT,
    FIELD_NICE,
    FIELD_IRQ,
    FIELD_GUEST,
    FIELD_GUEST_NICE,
    FIELD_COUNT
} Field;

typedef struct {
    int32_t of[FIELD_COUNT]; /* or UNKNOWN */
} CpuRow;

typedef VEC(CpuRow) CpuRows;

static inline void row_clear(CpuRow *row)
{
    for (Field field = 0; field < FIELD_COUNT; field++)
        row->of[field] = UNKNOWN;
}

typedef enum {
    STAMP_NONE,
    STAMP_HALF_DAY, /* a time of day that may be on a 12-hour clock, in a language we do not know */
    STAMP_DAY,      /* a time of day */
    STAMP_DATE,     /* a date and time in a zone that is not known */
    STAMP_EPOCH,    /* or in UTC */
    STAMP_ELAPSED,  /* since the capture began */
} StampKind;

/* What the input says of when a sample ended. All zeros is nothing. */
typedef struct {
    int64_t ms;
    int64_t length_ms; /* or 0 */
    uint64_t number;   /* in input that numbers its samples */
    StampKind kind;
    bool is_uneven; /* the samples of this capture may differ in length */
} Stamp;

/* A date, such that it is the same in any locale's order. */
typedef uint32_t Day;

/* PerfSpect's reports do not all have a date, so its captures go by the time of day. */
enum { NO_DAY, PERFSPECT_DAY };

/* A whole sample, as the analysis gets it. */
typedef struct {
    CpuRow *rows;
    size_t count;
    int64_t end_ms, length_ms; /* or UNKNOWN */
    double weight;             /* its length in whole seconds, or 1 */
    bool is_uneven;
    uint64_t number; /* on its host, once it has been counted */
} Sample;

#endif
