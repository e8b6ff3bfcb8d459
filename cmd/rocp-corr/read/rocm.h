/* A run of ROCm's profilers while it is read: what their readers share besides the Run. */
#ifndef ROCM_H
#define ROCM_H

#include "cmd/rocp-corr/run_parts.h"
#include "rocm_names.h"
#include "trace.h"

/* Traits.origin: which part of a profiler saw an event. That decides what it may duplicate. */
enum {
    HIP_CALL, /* or any other library above HSA */
    HSA_CALL,
    DISPATCH_CALL, /* the moment at which a row of rocprof's kernel table was dispatched */
    HIP_OP,        /* from the HIP runtime, which reports each copy in one piece */
    HSA_OP,        /* an HSA copy, which may repeat a HIP_OP */
    COPY_OP,       /* from rocprofv3, which records a copy once but may split it */
    KERNEL_OP,     /* from rocprofv3's kernel trace */
    DISPATCH_OP,   /* a row of rocprof's kernel table, which may repeat a HIP_OP */
    COUNTED_OP,    /* a kernel in a table of counters, which may repeat a traced one */
};

/* Traits.counter. */
enum { MAIN_COUNTER, HSA_COUNTER, DISPATCH_COUNTER };

/* The thread of a range that was started and stopped, not pushed and popped. */
enum { ANY_THREAD = 0 };

typedef struct {
    bool is_known;
    Function function;
    OpName op;
} Meaning;

/* One end of a range, in a trace that records the two apart. */
typedef struct {
    uint32_t process;
    NameId message;
    uint64_t tid;
    uint64_t range_id; /* pairs a start with its stop; 0 for a push or a pop */
    uint64_t time_ns;
    uint32_t order; /* settles ties of time */
    bool opens;
} RangeEdge;

/* Of a process in raw text, where old releases give calls no ids. Arrays are by layer. */
typedef struct {
    bool has_ids[HSA_CALL + 1], lacks_ids[HSA_CALL + 1];
    uint64_t hip_lines;
} Numbering;

/* How often a kernel ran in one pass of rocprof-compute, and in any. */
typedef struct {
    NameId source;
    uint64_t in_source, most;
} Launches;

typedef struct Rocm {
    Run run;
    Trace *trace;       /* NULL in a part */
    const void *reader; /* what the present reader knows, for its parts to share */

    /* For readers to set, before any event. */
    bool hsa_counts_apart; /* HSA's ids may also be HIP's */
    bool is_tables;        /* each table is a file, which a later run may have replaced */

    VEC(Meaning) meanings;    /* by name */
    VEC(Launches) launches;   /* by name */
    VEC(Numbering) numbering; /* by process */
    VEC(RangeEdge) edges;
    VEC(Keyed) agents; /* each HSA handle, and whether it is a GPU's */
    Indices beside;    /* the sources that were only found beside a named one */
    uint64_t name_pid;
    IntMap string_keys; /* of a SideTable, with their names */
    Indices string_names;
    Map shape_texts; /* of launches, with their shapes */
    Indices shapes;
    Buffer scratch[2];

    /* Of the latest records, or 0: a last line that is cut has smaller ones. */
    uint64_t last_id, last_pid;
    uint64_t last_dispatch; /* plus one, in a table of counters */
} Rocm;

/* For a state that is a Rocm. */
extern const Parting rocm_parting;
void *rocm_fork(void *whole);
bool rocm_merge(void *whole, void *part);
void rocm_free(void *rocm);

/* rocm_merge, for a reader that keeps names of its own. */
const Renumbering *rocm_merge_names(Rocm *whole, Rocm *part);

/* A run that the input holds whole. */
Rocm *rocm_new(Trace *trace, const Input *in);

/* The run of this form that the input adds to. */
Rocm *rocm_open(Trace *trace, Form form, const Input *in);

static inline bool rocm_wants_ranges(const Rocm *rocm)
{
    const Needs *needs = rocm->run.needs;
    return (needs->ranges || needs->operators) && !needs->is_prompt;
}

const Meaning *rocm_explain(Rocm *rocm, NameId name);

/* Valid until the next name is explained. */
static inline const Meaning *meaning_of(Rocm *rocm, NameId name)
{
    bool is_known = name < rocm->meanings.count && rocm->meanings.items[name].is_known;
    return is_known ? &rocm->meanings.items[name] : rocm_explain(rocm, name);
}

/* Most calls in a trace start no op, and most tables can pass them over unread. */
static inline bool rocm_wants_call(Rocm *rocm, NameId name)
{
    return meaning_of(rocm, name)->function.role != ROLE_NONE || rocm->run.needs->all_calls;
}

/* Names a call, and sets its layer, role and kind. */
static inline Function name_call(Rocm *rocm, Event *call, NameId name)
{
    Function function = meaning_of(rocm, name)->function;
    call->traits.name = name;
    call->traits.origin = function.is_hsa ? HSA_CALL : HIP_CALL;
    call->traits.role = function.role;
    call->traits.kind = function.kind;
    return function;
}

/* Names an op, and sets its origin and kind. A HIP_OP may turn out to be of the HSA layer. */
void name_op(Rocm *rocm, Event *op, uint8_t origin, NameId name);

/* ROCm gives a grid in threads, and the table in blocks. Any size may be UNKNOWN. */
uint32_t shape_of_threads(Rocm *rocm, const uint64_t threads[3], const uint64_t block[3]);
uint32_t shape_of_blocks(Rocm *rocm, const uint64_t grid[3], const uint64_t block[3]);

/* rocprof's tables give only the products of the sizes. */
uint32_t shape_of_dispatch(Rocm *rocm, uint64_t threads, uint64_t block);

/* An HSA copy call with no id gets the next number of its process, in order of start, from 0. */
void rocm_add_call(Rocm *rocm, Event *call, uint64_t line);
void rocm_add_op(Rocm *rocm, Event *op);

/* A row of rocprof's kernel table, whose only trace of a call is the time of dispatch. */
void rocm_add_dispatch(Rocm *rocm, Event *op, uint64_t dispatch_ns, uint64_t line);

/* A whole roctx range. Of the event, only the process, thread and times count. */
void rocm_add_range(Rocm *rocm, const Event *range, Text message);

/* Counts a kernel of a pass. True if an earlier pass ran it as often. Not for parts. */
bool rocm_is_replay(Rocm *rocm, NameId kernel);

#endif
