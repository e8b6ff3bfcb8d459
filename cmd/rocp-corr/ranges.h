/* The ranges of a run: the user's, the framework's operators, and steps. */
#ifndef RANGES_H
#define RANGES_H

#include "common/base/map.h"
#include "common/base/sort.h"
#include "record.h"

typedef enum { RANGE_USER, RANGE_OPERATOR, RANGE_STEP } RangeKind;

/* Whose calls a range holds. */
typedef enum {
    REACH_THREAD,       /* its own thread's */
    REACH_IDLE_THREADS, /* also those of threads that have no range around them, as in PyTorch */
    REACH_PROCESS,      /* any thread's: it was started and stopped, or is a step */
} Reach;

typedef struct {
    uint64_t start_ns, end_ns; /* one that was never closed ends at UNKNOWN, after all else */
    NameId name;               /* of a step: its number */
    uint32_t outer;            /* the place in its lane of the innermost around it, or NOWHERE */
} Range;

/* It is a map's key, so has no padding. */
typedef struct {
    uint32_t process;
    uint16_t kind, reach; /* RangeKind and Reach */
    uint64_t tid;         /* UNKNOWN with REACH_PROCESS */
} LaneKey;

typedef struct {
    LaneKey key;
    VEC(Range) ranges; /* once sealed: by start, the outer first */
    uint32_t first;    /* the run's ranges are numbered from 0, lane after lane */
    uint64_t *latest;  /* the latest ends of blocks of ranges, of blocks of those, and so on */
} Lane;

/* All zeros is empty. */
typedef struct Ranges {
    VEC(Lane) lanes;
    uint32_t count;     /* once sealed */
    bool drops_repeats; /* the clock is so fine that two with the same name and times are one */

    Map keys;
    uint32_t last_lane;
    bool has_lanes[RANGE_STEP + 1][REACH_PROCESS + 1]; /* to spare most look-ups */
    VEC(Keyed) shared;     /* the lanes that reach other threads, by process and kind */
    struct Ranges *crowds; /* where those are many: all their ranges, named by lane; or NULL */
} Ranges;

/* In any order. Of two with the same times, the first is the outer. */
void ranges_add(Ranges *ranges, LaneKey key, NameId name, uint64_t start_ns, uint64_t end_ns);

/* Past this many threads, it pays to merge their lanes. */
enum { FEW_LANES = 8 };

/* After the last is added, and before any is sought. */
void ranges_seal(Ranges *ranges);

/* How many of the sorted items have a lower key. */
size_t keyed_below(const Keyed *items, size_t count, uint64_t key);

/* How many of its ranges have started by then. */
size_t lane_begun_by(const Lane *lane, uint64_t time_ns);

/* The last of a lane to start, of those that hold all of this time; or NULL. */
const Range *lane_find(const Lane *lane, uint64_t start_ns, uint64_t end_ns);

/* The lanes whose ranges can hold the calls of one thread. */
typedef struct {
    const Lane *own[2]; /* with REACH_THREAD and REACH_IDLE_THREADS; or NULL */
    size_t first_shared, end_shared;
    const Lane *crowd; /* or NULL */
} View;

View ranges_view(const Ranges *ranges, RangeKind kind, uint32_t process, uint64_t tid);

typedef struct {
    uint32_t at; /* the range's number, or NOWHERE */
    NameId name;
} Holder;

/* The innermost range around a call: of its own thread, else the latest begun that reaches it. */
Holder ranges_find(const Ranges *ranges, const View *view, uint64_t start_ns, uint64_t end_ns);

void ranges_free(Ranges *ranges);

#endif
