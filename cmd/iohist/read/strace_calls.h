/* What system calls mean: the events that they are, and how they change descriptors and tasks. */
#ifndef IOHIST_STRACE_CALLS_H
#define IOHIST_STRACE_CALLS_H

#include "cmd/iohist/trace.h"
#include "strace_line.h"
#include "strace_tasks.h"

typedef struct {
    const Syscall *call; /* NULL for none */
    uint64_t pid;        /* as its line gives it */
    int64_t start_ns;    /* or NO_TIME */
    bool is_resumed;
    bool began_earlier; /* than this part */
} Call;

/* Where a call's data went. */
typedef struct {
    bool is_at_position, has_offset;
    uint32_t descriptor;
    uint64_t bytes, offset;
    Text path;
} Transfer;

typedef struct {
    Trace *trace;
    const Input *in;
    bool tracks_files;
    const Kind *kinds[OP_COUNT];
    Tasks tasks;
    Task *task;        /* of the latest line; NULL in a part, or if tasks are not followed */
    bool lacks_name;   /* for want of the task's descriptors */
    uint64_t file_pid; /* for lines that have none; 0 if unknown */
    Buffer paths[2];
    Event event;
    bool hides_transfers;

    /* strace -e may have left out lseek, and then no position is known. */
    bool shows_seeks, shows_other_calls, has_loader_cache;
    uint64_t opens_and_transfers;
    bool hides_seeks;
} Calls;

void calls_start(Calls *calls, Trace *trace, const Input *in);
void calls_free(Calls *calls);

static inline bool line_exits(LineType type, const Syscall *call)
{
    return type == LINE_EXIT || (call && call->type == CALL_EXIT);
}

/* Where tasks are followed, each line comes here first. `call` may be NULL. */
void calls_see(Calls *calls, LineType type, const Syscall *call, uint64_t pid);

/* strace has said that it attached this process. */
void calls_announce(Calls *calls, uint64_t pid);

/* Other threads may see the effect of such a call before it is seen to end. */
static inline bool call_acts_on_entry(const Syscall *call)
{
    return call->type == CALL_CLONE || call->type == CALL_CLOSE || call->type == CALL_CLOSE_RANGE;
}

void calls_enter(Calls *calls, const Call *call, Text arguments);
void calls_suspend(Calls *calls, const Call *call, Text arguments);

/* A call has ended. Returns whether it has left an event in `event`. */
bool calls_leave(Calls *calls, const Call *call, const StraceResult *result);

static inline bool calls_has_event(const Calls *calls, const Syscall *call,
                                   const StraceResult *result)
{
    return result->outcome != NOT_RETURNED &&
           (call_moves_data(call) || (call->op && (calls->trace->wanted & WANTS_SIZELESS)));
}

/*
 * calls_leave in two steps, for the commonest calls. The first needs no task, and is false for
 * other calls; it fills `event`. The second returns the file's name if only the task knows it.
 */
bool calls_prepare(Calls *calls, const Syscall *call, const StraceResult *result, int64_t start_ns,
                   bool *is_at_position);
Text calls_place(Calls *calls, const Syscall *call, bool is_resumed, Transfer *transfer);

#endif
