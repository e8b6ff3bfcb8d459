#include "strace_calls.h"

#include <limits.h>
#include <sys/param.h>

#include "strace_effects.h"

/* One end of a transfer. */
typedef struct {
    Text path;
    uint64_t fd;
    OpenFile *file; /* or NULL */
} Endpoint;

void calls_start(Calls *calls, Trace *trace, const Input *in)
{
    static const char *const op_names[OP_COUNT] = {"",     "read", "write", "copy", "recv", "send",
                                                   "sync", "open", "close", "stat", "seek", "meta"};
    *calls = (Calls){.trace = trace, .in = in};
    calls->tracks_files = trace->wanted & (HAS_FILE | HAS_OFFSET);
    for (size_t op = OP_READ; op < OP_COUNT; op++)
        calls->kinds[op] = trace_kind(trace, TEXT("posix"), text_of(op_names[op]));
}

void calls_free(Calls *calls)
{
    tasks_free(&calls->tasks);
    for (size_t i = 0; i < LENGTH(calls->paths); i++)
        vec_free(&calls->paths[i]);
}

static Text unescaped(Buffer *buffer, Text escaped)
{
    if (!text_find_byte(escaped, '\\'))
        return escaped;
    buffer->count = 0;
    strace_unescape(buffer, escaped);
    return buffer_text(buffer);
}

/* Its path may be in the buffer. */
static inline Endpoint take_shown_endpoint(Text *arguments, Buffer *buffer)
{
    Text argument = strace_argument(arguments);
    return (Endpoint){unescaped(buffer, strace_path_of(argument)), descriptor_of(argument)};
}

static Endpoint take_endpoint(Calls *calls, Text *arguments, Buffer *buffer)
{
    Endpoint end = take_shown_endpoint(arguments, buffer);
    if (!calls->task)
        calls->lacks_name |= end.path.n == 0 && end.fd != NO_DESCRIPTOR;
    else if ((end.file = files_find(calls->task->files, end.fd)) && end.path.n == 0)
        end.path = end.file->path;
    return end;
}

/* The path that the arguments start with, in the second buffer. Empty if it is unknown. */
static Text take_path(Calls *calls, bool is_at_directory, Text *arguments)
{
    Text directory =
        is_at_directory ? take_endpoint(calls, arguments, &calls->paths[0]).path : TEXT("");
    Text name = strace_argument(arguments);
    Buffer *path = &calls->paths[1];
    path->count = 0;
    if (text_is(name, "\"\"") || text_is(name, "NULL")) {
        buffer_add_text(path, directory);
    } else if (text_eat(&name, "\"") && text_eat_end(&name, "\"")) {
        if (directory.n && !text_starts(name, "/") && !text_starts(name, "\\x2f")) {
            buffer_add_text(path, directory);
            buffer_add_text(path, text_ends(directory, "/") ? TEXT("") : TEXT("/"));
        }
        strace_unescape(path, name);
    }
    /* A path longer than the kernel's limit was built up from names such as "..". */
    return path->count <= PATH_MAX ? buffer_text(path) : TEXT("");
}

/* Moves the position past a transfer, and returns whether it was known. */
static bool advance(Calls *calls, OpenFile *file, bool writes, uint64_t bytes, uint64_t *offset)
{
    if (!file || !file->is_storage)
        return false;
    file->has_position &= !(writes && file->appends);
    *offset = file->position;
    file->position += bytes;
    return file->has_position && (calls->shows_seeks || !calls->hides_seeks);
}

/* The offset argument of a copy is NULL for the position, else [4096] or [4096] => [8192]. */
static bool copy_offset(Calls *calls, OpenFile *file, Text argument, bool writes, uint64_t *offset)
{
    if (text_eat(&argument, "["))
        return take_u64(&argument, offset);
    return advance(calls, file, writes, calls->event.bytes, offset);
}

static void locate_copy(Calls *calls, const Syscall *call, Text arguments)
{
    Endpoint first = take_endpoint(calls, &arguments, &calls->paths[0]);
    Text first_offset = call->type == CALL_COPY ? strace_argument(&arguments) : TEXT("");
    Endpoint second = take_endpoint(calls, &arguments, &calls->paths[1]);
    Text second_offset = strace_argument(&arguments);

    bool reads_first = call->type == CALL_COPY;
    uint64_t offsets[2] = {0};
    bool known[2] = {copy_offset(calls, first.file, first_offset, !reads_first, &offsets[0]),
                     copy_offset(calls, second.file, second_offset, reads_first, &offsets[1])};
    Event *event = &calls->event;
    event->file = reads_first ? first.path : second.path;
    event->descriptor = (uint32_t)(reads_first ? first.fd : second.fd);
    event->destination = reads_first ? second.path : first.path;
    event->offset = offsets[!reads_first];
    event->known |= known_if(known[!reads_first], HAS_OFFSET);
}

/* With -e raw the arguments are the registers: the offset is the fourth, whatever follows it. */
static Text offset_argument(const Syscall *call, Text after_descriptor)
{
    if (call->type != CALL_OFFSET && call->type != CALL_OFFSET_FLAGS)
        return TEXT("-1");
    Text rest = after_descriptor;
    if (text_starts(rest, " 0x")) {
        strace_argument(&rest);
        strace_argument(&rest);
        Text offset = strace_argument(&rest);
        return text_is(offset, "0xffffffffffffffff") ? TEXT("-1") : offset;
    }
    if (call->type == CALL_OFFSET_FLAGS)
        strace_last_argument(&rest);
    return strace_last_argument(&rest);
}

/* As far as the line tells. Returns whether the offset is the descriptor's position. */
static inline bool locate_transfer(Calls *calls, const Syscall *call, Text arguments)
{
    Event *event = &calls->event;
    Endpoint end = take_shown_endpoint(&arguments, &calls->paths[0]);
    event->file = end.path;
    event->descriptor = (uint32_t)MIN(end.fd, UINT32_MAX);
    Text offset = offset_argument(call, arguments);
    if (text_is(offset, "-1"))
        return true;
    event->known |=
        known_if(take_hex_or_decimal(&offset, &event->offset) && offset.n == 0, HAS_OFFSET);
    return false;
}

/* Returns the file's name, if the line has none. */
static inline Text place_transfer(Calls *calls, const Syscall *call, Transfer *transfer)
{
    OpenFile *file = files_find(calls->task->files, transfer->descriptor);
    if (file && transfer->is_at_position)
        transfer->has_offset =
            advance(calls, file, call->op == OP_WRITE, transfer->bytes, &transfer->offset);
    return file && transfer->path.n == 0 ? file->path : TEXT("");
}

static void follow_transfer(Calls *calls, const Syscall *call, Text arguments)
{
    Event *event = &calls->event;
    bool is_at_position = locate_transfer(calls, call, arguments);
    Transfer transfer = {is_at_position, false,         event->descriptor,
                         event->bytes,   event->offset, event->file};
    Text name = place_transfer(calls, call, &transfer);
    event->file = name.n ? name : event->file;
    event->offset = transfer.offset;
    event->known |= known_if(transfer.has_offset, HAS_OFFSET);
}

/* The file of a call that moves no data. An open has been followed already. */
static Text file_of(Calls *calls, const Syscall *call, const StraceResult *result)
{
    const Task *task = calls->task;
    Text arguments = result->arguments;
    const OpenFile *opened = call->op == OP_OPEN && result->outcome == RETURNED
                                 ? files_find(task->files, result->value)
                                 : NULL;
    bool is_at_directory = call->type == CALL_OPEN_AT || call->type == CALL_ON_PATH_AT;
    if (opened || call->type == CALL_ON_ANYTHING)
        return opened ? opened->path : TEXT("");
    if (is_at_directory || call->type == CALL_OPEN || call->type == CALL_ON_PATH)
        return take_path(calls, is_at_directory, &arguments);
    Text path = take_endpoint(calls, &arguments, &calls->paths[0]).path;
    return call->type == CALL_CLOSE && path.n == 0 ? buffer_text(&task->closed_path) : path;
}

/* With MSG_PEEK the data stays, to be received again. Data and addresses may imitate any flag. */
static bool only_peeks(const Syscall *call, Text arguments)
{
    enum { PEEK_FLAG = 2 };
    for (int place = 0; arguments.n; place++) {
        Text argument = strace_argument(&arguments);
        bool has_flags = strcmp(call->name, "recvmsg") ? place == 3 : arguments.n == 0;
        uint64_t flags;
        if (text_starts(argument, "MSG_")
                ? text_has(argument, "MSG_PEEK")
                : has_flags && text_starts(argument, "0x") &&
                      take_hex_or_decimal(&argument, &flags) && (flags & PEEK_FLAG))
            return true;
    }
    return false;
}

static inline void describe(Calls *calls, const Syscall *call, const StraceResult *result,
                            int64_t start_ns)
{
    Event *event = &calls->event;
    event->kind = calls->kinds[call->op];
    event->form = !call_moves_data(call)        ? SIZE_NONE
                  : result->outcome == FAILED   ? SIZE_FAILED
                  : call->type == CALL_MESSAGES ? SIZE_UNKNOWN
                                                : SIZE_EXACT;
    if (call->op == OP_RECV && only_peeks(call, result->arguments))
        event->form = SIZE_NONE;
    event->bytes = event->form == SIZE_EXACT ? result->value : 0;
    event->dur_ns = (uint64_t)result->dur_ns;
    event->start_ns = start_ns;
    event->known =
        known_if(result->has_duration, HAS_DURATION) | known_if(start_ns != NO_TIME, HAS_START);
    event->file = TEXT("");
    event->destination = TEXT("");
    if (event->form == SIZE_FAILED) {
        Text detail = result->detail;
        event->error = text_word(&detail);
    }
}

static void locate(Calls *calls, const Syscall *call, const StraceResult *result)
{
    Event *event = &calls->event;
    event->pid = calls->task->pid ? calls->task->pid : calls->file_pid;
    event->known |= known_if(event->pid, HAS_PID);
    if (!calls->tracks_files)
        return;
    if (call->op == OP_COPY)
        locate_copy(calls, call, result->arguments);
    else if (call_moves_data(call))
        follow_transfer(calls, call, result->arguments);
    else
        event->file = file_of(calls, call, result);
}

static void open_file(Calls *calls, Task *task, const Syscall *call, const StraceResult *result)
{
    Text arguments = result->arguments, shown = strace_path_of(result->detail);
    Text path = take_path(calls, call->type == CALL_OPEN_AT, &arguments);
    OpenFile *file =
        files_open(task->files, result->value, shown.n ? unescaped(&calls->paths[0], shown) : path);
    if (!file)
        return;
    file->has_position = true;
    file->appends = text_has(arguments, "O_APPEND");
    /* The loader maps its cache before it opens anything else. */
    calls->hides_seeks |= calls->has_loader_cache;
    calls->has_loader_cache = text_is(file->path, "/etc/ld.so.cache");
}

/* So many reads, writes and opens with nothing between them but closes were picked out by -e. */
static void look_for_filter(Calls *calls, const Syscall *call)
{
    enum { UNBROKEN_CALLS_MAX = 100 };
    calls->shows_seeks |= call->op == OP_SEEK || call->type == CALL_MAP;
    if (call->op == OP_OPEN || call_moves_data(call))
        calls->hides_seeks |=
            ++calls->opens_and_transfers > UNBROKEN_CALLS_MAX && !calls->shows_other_calls;
}

static void follow(Calls *calls, const Syscall *call, const StraceResult *result)
{
    Task *task = calls->task;
    bool has_returned = result->outcome == RETURNED;
    if (call->type == CALL_CLONE) {
        bool is_traced = tasks_clone_ended(&calls->tasks, task, has_returned ? result->value : 0);
        if (has_returned && !is_traced)
            files_forget_positions(task->files);
    } else if (call->type == CALL_GET_TID && has_returned && !calls->file_pid) {
        tasks_name(&calls->tasks, task, result->value);
    } else if (calls->tracks_files) {
        look_for_filter(calls, call);
        if (has_returned && (call->type == CALL_OPEN || call->type == CALL_OPEN_AT))
            open_file(calls, task, call, result);
        else if (has_returned && !call_moves_data(call))
            change_descriptors(task, call, result);
    }
}

bool calls_leave(Calls *calls, const Call *ended, const StraceResult *result)
{
    const Syscall *call = ended->call;
    int64_t start_ns = ended->start_ns;
    StraceResult joined;
    if (calls->task && ended->is_resumed) {
        start_ns = join_halves(calls->task, call, result->arguments);
        joined = *result;
        joined.arguments = buffer_text(&calls->task->pending_arguments);
        result = &joined;
    }
    if (call->type == CALL_ASYNCHRONOUS)
        calls->hides_transfers |= result->outcome == RETURNED && result->value;
    else if (calls->task)
        follow(calls, call, result);
    if (!calls_has_event(calls, call, result))
        return false;
    describe(calls, call, result, start_ns);
    if (calls->task)
        locate(calls, call, result);
    return true;
}

bool calls_prepare(Calls *calls, const Syscall *call, const StraceResult *result, int64_t start_ns,
                   bool *is_at_position)
{
    bool is_plain = call_moves_data(call) && call->op != OP_COPY;
    if (!is_plain && !call_is_only_timed(call))
        return call->type == CALL_MAP;
    describe(calls, call, result, start_ns);
    calls->lacks_name = false;
    calls->event.descriptor = UINT32_MAX;
    if (calls->tracks_files && (is_plain || call->type == CALL_ON_DESCRIPTOR))
        *is_at_position = locate_transfer(calls, call, result->arguments) && is_plain;
    else if (calls->tracks_files)
        calls->event.file = file_of(calls, call, result);
    return !calls->lacks_name;
}

Text calls_place(Calls *calls, const Syscall *call, bool is_resumed, Transfer *transfer)
{
    if (is_resumed)
        calls->task->pending = NULL;
    if (!calls->tracks_files)
        return TEXT("");
    look_for_filter(calls, call);
    return transfer ? place_transfer(calls, call, transfer) : TEXT("");
}
