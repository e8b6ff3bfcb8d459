/*
 * The calls, ops and ranges of one run, within which ids are joined. Readers add them in any order,
 * and they are kept packed: 32 bytes for a call or an op, 24 more with a size, and 24 for a range.
 */
#ifndef RUN_H
#define RUN_H

#include "common/base/message.h"
#include "ranges.h"
#include "traits_set.h"
#include "warm.h"

/* The state of a record. */
enum {
    LEFT_OUT = 1, /* it has no row, and counts nowhere */
    LEADS = 2,    /* an op in which its call's time and size count; a call that needs no more */

    /* Of ops. */
    TAKEN = 4, /* it has been given to the table */

    /* Of calls. */
    HANDED_ON = 4, /* it hands its transfer to a call inside it */
    AMBIGUOUS = 8, /* a later call has the same id */
    UNLISTED = 16, /* it is not sought by its id */
};

enum { COUNTERS_MAX = 4 };

typedef struct {
    uint64_t id, start_ns, end_ns;
    uint32_t traits : 27, state : 5;
    uint32_t transfer; /* its place in `transfers` plus one, or 0 */
} Record;

typedef VEC(Record) Records;
typedef VEC(uint32_t) Indices;

typedef struct {
    uint64_t pid, rank; /* or UNKNOWN */
    bool has_several_pids;
} Process;

/* Of all events with the same traits, those that the table does not need too. */
typedef struct {
    uint64_t first_ns, first_end_ns; /* the earliest to start; or UNKNOWN */
    uint64_t last_ns;                /* the latest end */
    uint64_t low_id, high_id;
} Extent;

#define NO_EXTENT ((Extent){UNKNOWN, UNKNOWN, 0, UNKNOWN, 0})

void extent_widen(Extent *extent, const Extent *other);

/* The calls by process, counter and id. Each link is a place in `calls` plus one, or 0. */
typedef struct {
    Indices next;
    _Atomic uint32_t *buckets;
    size_t bucket_count;
} CallIndex;

typedef struct {
    const char *text;
    uint32_t size;
    NameId id;
} RecentName;

/* What is needed to write rows before the run ends. */
typedef struct {
    bool is_on;           /* set by the reader, and ended by a repeat or a clash of ids */
    Indices calls_before; /* for each op that came while it was on */
    size_t calls;         /* how many there were when it ended */
    Indices waiting;      /* ops whose calls had not come at the last look */
    size_t records;       /* how many calls and ops had */
} Prompt;

/* A part's names, processes and traits, as the whole numbers them. */
typedef struct {
    Indices names, processes, traits;
} Renumbering;

typedef struct Run {
    const Needs *needs;

    /* For readers to set, at any time. */
    NameId source;  /* given to the events that are added */
    uint64_t rank;  /* of the processes that have none of their own; or UNKNOWN */
    NameId host;    /* from the prefix of its lines */
    bool hides_ids; /* the reader made them up */

    /* For tables to read. */
    VEC(Process) processes; /* UNNAMED_PROCESS comes first */
    Records calls, ops;     /* in the order in which they were added */
    Indices call_of;        /* for each op, once joined: its call, or NOWHERE */
    Ranges ranges;

    /* The rest is for the join and its helpers. */
    Map names, process_keys, shape_ids, collective_ids;
    TraitsSet traits_ids;
    VEC(Traits) traits;  /* as they were added, until the reader mends them */
    VEC(Extent) extents; /* for each of `traits` */
    VEC(Shape) shapes;
    VEC(Collective) collectives;
    VEC(Transfer) transfers;
    RecentName *recent_names; /* guesses, to spare most look-ups */
    uint32_t recent_shapes[1024];
    size_t named_traits; /* how many have had their names put in order */
    uint64_t last_pid;
    uint32_t last_process;
    CallIndex index;
    VEC(uint64_t) top_ids; /* for each process and counter: no call has a higher id */
    Prompt prompt;
    bool may_repeat; /* an event had the times of an earlier one of its kind */
    bool is_part;
    Warming warming[4];  /* of the long arrays of a whole */
    Stretch cold[4];     /* of those, for a part to warm */
    VEC(uint64_t) lines; /* of a part's calls */
    Renumbering in_whole;
    VEC(struct Run) spares; /* parts that have been merged */
    struct {
        NameId source;
        uint64_t line, id;
    } clash; /* the first call whose id another had */
} Run;

void run_start(Run *run, const Needs *needs);
void run_free(Run *run);

NameId name_of(Run *run, Text name);

/* Valid, and followed by a NUL, until the run is freed. */
static inline Text name_text(const Run *run, NameId id)
{
    return map_key(&run->names, id);
}

/* A process that is known by something other than its pid, such as a GUID. */
uint32_t process_of_key(Run *run, Text key);
uint32_t process_look_up(Run *run, uint64_t pid);

/* A pid of UNKNOWN gives UNNAMED_PROCESS. */
static inline uint32_t process_of_pid(Run *run, uint64_t pid)
{
    return pid == run->last_pid ? run->last_process : process_look_up(run, pid);
}

/* For a process that was not found by its pid. UNKNOWN changes nothing; two make it unknown. */
void process_set_pid(Run *run, uint32_t process, uint64_t pid);

static inline uint64_t process_rank(const Run *run, uint32_t process)
{
    uint64_t own = run->processes.items[process].rank;
    return own != UNKNOWN ? own : run->rank;
}

/* For Traits. */
uint32_t run_shape(Run *run, const Shape *shape);
uint32_t run_collective(Run *run, const Collective *collective);

/* What the table does not need is dropped. `line` is for a message about the call's id, or 0. */
void run_add_call(Run *run, Event *call, uint64_t line);
void run_add_op(Run *run, Event *op);

/* Moves all times, for a trace that states its base at the end. */
void run_shift(Run *run, uint64_t base_ns);

/* Leaves out the records with the traits that are marked, and frees the marks. */
void run_leave_out(Run *run, bool *of_traits);

/* No row is written before the run ends, but those that are certain already. */
void run_end_prompt(Run *run);

/* For run_parts.c. Gives `warmer` the next stretches of the whole's long arrays. */
void run_find_cold(Run *whole, Run *warmer);

/* For run_parts.c. A part's record is kept with the run's own traits and transfer. */
uint32_t run_traits(Run *run, const Traits *traits);
void run_keep(Run *run, const Record *record, uint32_t traits, uint32_t transfer, uint64_t line);

static inline const Traits *traits_of(const Run *run, const Record *record)
{
    return &run->traits.items[record->traits];
}

static inline Transfer transfer_of(const Run *run, const Record *record)
{
    return record->transfer ? run->transfers.items[record->transfer - 1] : NO_TRANSFER;
}

static inline bool has_size(const Run *run, const Record *record)
{
    return record->transfer && run->transfers.items[record->transfer - 1].bytes != UNKNOWN;
}

/* UNKNOWN unless both times are known, and in order. */
static inline uint64_t duration_of(const Record *record)
{
    bool known = record->end_ns != UNKNOWN && record->start_ns <= record->end_ns;
    return known ? record->end_ns - record->start_ns : UNKNOWN;
}

/* A table of all calls passes over these. */
static inline bool is_left_out(const Run *run, const Record *record)
{
    return record->state & LEFT_OUT;
}

#endif
