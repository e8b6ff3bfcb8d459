#include "strace_effects.h"

static void create_pair(Task *task, const Syscall *call, Text arguments)
{
    text_cut(&arguments, '[');
    for (int end = 0; end < 2; end++)
        files_open(task->files, descriptor_of(strace_argument(&arguments)), text_of(call->creates));
}

static void seek(Task *task, const Syscall *call, const StraceResult *result)
{
    Text arguments = result->arguments;
    uint64_t fd = descriptor_of(strace_argument(&arguments));
    OpenFile *file = files_find(task->files, fd);
    if (!file) {
        /* It was inherited, and only a file or a disk has a position to report. */
        if (!(file = files_open(task->files, fd, TEXT(""))))
            return;
        file->is_storage = true;
    }
    file->position = result->value;
    text_cut(&arguments, '[');
    file->has_position = call->type == CALL_SEEK || take_u64(&arguments, &file->position);
}

static void control(Task *task, const Syscall *call, const StraceResult *result)
{
    Text arguments = result->arguments;
    OpenFile *file = files_find(task->files, descriptor_of(strace_argument(&arguments)));
    Text command = strace_argument(&arguments);
    if (call->type == CALL_DUP || text_starts(command, "F_DUPFD"))
        files_set(task->files, result->value, file);
    else if (file && text_is(command, "F_SETFL"))
        file->appends = text_has(arguments, "O_APPEND");
}

/* A task is freed at its exit call, since strace -qq does not say when it has gone. */
void calls_see(Calls *calls, LineType type, const Syscall *call, uint64_t pid)
{
    Tasks *tasks = &calls->tasks;
    calls->shows_other_calls |= !call && type == LINE_CALL;
    if (!line_exits(type, call)) {
        calls->task = tasks_find(tasks, pid, type == LINE_RESUMED);
        return;
    }
    calls->task = NULL;
    if (type == LINE_CALL || !tasks_has_ended(tasks, pid))
        tasks_exit(tasks, tasks_find(tasks, pid, type == LINE_RESUMED));
}

void calls_announce(Calls *calls, uint64_t pid)
{
    if (calls->tasks.live.count)
        tasks_announce(&calls->tasks, pid);
}

int64_t join_halves(Task *task, const Syscall *call, Text second_half)
{
    bool has_first_half = task->pending == call;
    task->pending = NULL;
    if (!has_first_half) {
        /* The trace began within this call: an empty argument stands for its descriptor. */
        task->pending_arguments.count = 0;
        buffer_add_text(&task->pending_arguments, TEXT(","));
    }
    buffer_add_text(&task->pending_arguments, second_half);
    return has_first_half ? task->pending_start_ns : NO_TIME;
}

void calls_suspend(Calls *calls, const Call *call, Text arguments)
{
    Task *task = calls->task;
    if (call->is_resumed) {
        task->pending_start_ns = join_halves(task, call->call, arguments);
    } else {
        task->pending_start_ns = call->start_ns;
        task->pending_arguments.count = 0;
        buffer_add_text(&task->pending_arguments, arguments);
    }
    task->pending = call->call;
}

void calls_enter(Calls *calls, const Call *entered, Text arguments)
{
    const Syscall *call = entered->call;
    Task *task = calls->task;
    if (call->type == CALL_CLONE) {
        tasks_clone_started(&calls->tasks, task, text_has(arguments, "CLONE_FILES"));
    } else if (call->type == CALL_CLOSE) {
        const OpenFile *file = files_find(task->files, descriptor_of(arguments));
        task->closed_path.count = 0;
        if (file && (calls->trace->wanted & WANTS_SIZELESS))
            buffer_add_text(&task->closed_path, file->path);
        files_set(task->files, descriptor_of(arguments), NULL);
    } else if (call->type == CALL_CLOSE_RANGE && !text_has(arguments, "CLOEXEC")) {
        uint64_t first_fd = descriptor_of(strace_argument(&arguments));
        files_close_range(task->files, first_fd, descriptor_of(strace_argument(&arguments)));
    }
}

void change_descriptors(Task *task, const Syscall *call, const StraceResult *result)
{
    if (call->type == CALL_CREATE_UNNAMED)
        files_open(task->files, result->value, text_of(call->creates));
    else if (call->type == CALL_CREATE_PAIR)
        create_pair(task, call, result->arguments);
    else if (call->type == CALL_DUP || call->type == CALL_FCNTL)
        control(task, call, result);
    else if (call->type == CALL_SEEK || call->type == CALL_LONG_SEEK)
        seek(task, call, result);
}
