/* The record that every reader makes: what one run counted for one name. */
#ifndef ROOFPT_RECORD_H
#define ROOFPT_RECORD_H

#include <math.h>

#include "quantity.h"

/* How a count relates to the truth. The values combine with |. */
typedef enum { EXACT = 0, AT_LEAST = 1, AT_MOST = 2, ESTIMATE = AT_LEAST | AT_MOST } Accuracy;

extern const char *const accuracy_names[ESTIMATE + 1];

typedef enum {
    SCOPE_RUN,    /* lasts as long as the program, so --time is its time */
    SCOPE_PART,   /* a region, a function or one launch */
    SCOPE_KERNEL, /* launches, which add to the others of that name in the run */
} Scope;

typedef enum { ANY_HARDWARE, CPU, NVIDIA_GPU, AMD_GPU, HARDWARE_COUNT } Hardware;

/* A profiler: how to make it collect each thing that a point may lack. */
typedef struct {
    const char *for_flops, *for_bytes, *for_time, *for_ceilings;
    Hardware hardware;
} Profiler;

/* GFLOP/s or GB/s for each quantity, 0 if there is none; and the id of the source that gave it. */
typedef struct {
    Quantities given;
    double values[QUANTITY_COUNT];
    uint32_t sources[QUANTITY_COUNT];
} Ceilings;

typedef struct {
    uint32_t source, host, name; /* ids in the Study */
    int32_t rank;                /* or NO_LABEL */
    uint32_t run;
    uint32_t machine; /* the same for the same model of CPU or GPU; 0 if the input does not say */
    const Profiler *profiler;

    Quantities known;
    Quantities missing;   /* were to be counted, but a counter is absent */
    Quantities low;       /* levels whose bytes are only a lower bound */
    double seconds;       /* NAN if unknown */
    double bytes_seconds; /* NAN unless the bytes are known to be from a run of another length */
    uint64_t launches;

    float counted_pct;   /* the least share of the time that a counter was running, or NAN */
    uint8_t scope;       /* a Scope */
    uint8_t accuracy;    /* an Accuracy, of the FLOPs */
    bool rates_only : 1; /* the duration is unknown, and the amounts are those of one second */
    bool took_turns : 1; /* one of several counter groups, each active for a part of the run */
    bool is_row : 1;     /* of a table, where it stands even if it holds nothing */
    uint8_t channels;    /* a bit for each of eight DRAM channels, where a run counts only some */

    const Ceilings *ceilings; /* those that came with the counts, or NULL */

    uint64_t amounts[QUANTITY_COUNT]; /* valid only where known; last, for batch.c */
} Record;

/* Keeps the higher value. */
void ceilings_raise(Ceilings *ceilings, Quantity quantity, double value, uint32_t source);

/* Rounds the amount. False, after an error, if it is negative or does not fit in 64 bits. */
bool record_set(Record *record, Quantity quantity, long double amount);

/* Quicker than an assignment, since few amounts are known. */
static inline void record_copy(Record *to, const Record *from)
{
    memcpy(to, from, offsetof(Record, amounts));
    for (Quantities left = from->known; left;) {
        Quantity q = take_quantity(&left);
        to->amounts[q] = from->amounts[q];
    }
}

static inline void record_forget(Record *record, Quantities quantities)
{
    record->missing |= record->known & quantities;
    record->known &= ~quantities;
}

/* Whether the FLOPs of all precisions together are known. */
static inline bool record_has_flops(const Record *record)
{
    return record->known & ALL_FLOPS && !(record->missing & ALL_FLOPS);
}

/* By more than two runs of the same work may. Times below a millisecond show nothing. */
static inline bool flops_differ(double a, double b)
{
    return a > 1.1 * b || b > 1.1 * a;
}

static inline bool times_differ(double a, double b)
{
    return a > 2 * b + 1e-3 || b > 2 * a + 1e-3;
}

/* The sum of those of the quantities that are known. */
long double record_sum(const Record *record, Quantities quantities);

/* Adds counts and time, but not ceilings. What only one has counted is unknown in the sum. */
void record_add(Record *sum, const Record *more, bool concurrent);

/* The nearest count. False, after an error, if it does not fit in 64 bits. */
bool round_count(long double amount, uint64_t *count);

#endif
