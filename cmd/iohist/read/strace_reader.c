#include "strace_reader.h"

#include "common/base/number.h"
#include "common/base/system.h"
#include "readers.h"

#define DAY_NS (86400 * INT64_C(1000000000))

void move_to_time_of_day(Calendar *calendar, int64_t time_ns)
{
    if (calendar->midnight_ns + time_ns < calendar->now_ns - DAY_NS / 2 &&
        calendar->midnight_ns < INT64_MAX / 2)
        calendar->midnight_ns += DAY_NS;
    calendar->now_ns = calendar->midnight_ns + time_ns;
}

/* Returns the time of this line. */
static int64_t advance_clock(Strace *strace, StracePrefix prefix)
{
    Calendar *calendar = &strace->calendar;
    Clock *clock = &strace->calls.event.clock;
    if (prefix.clock == CLOCK_NONE)
        return NO_TIME;
    clock->tick_ns = prefix.tick_ns;
    if (prefix.clock == CLOCK_DAY) {
        move_to_time_of_day(calendar, prefix.time_ns);
        if (strace->edge.first_time_of_day_ns == NO_TIME) {
            strace->edge.first_time_of_day_ns = prefix.time_ns;
            strace->edge.first_midnight_ns = calendar->midnight_ns;
        }
    } else if (prefix.clock == CLOCK_EPOCH) {
        calendar->now_ns = prefix.time_ns;
    } else if (!input_leaves_to_whole(strace->in) && calendar->now_ns < INT64_MAX / 2) {
        calendar->now_ns += prefix.time_ns;
        if (!clock->origin)
            clock->origin = trace_own_clock(strace->reader.trace, strace->in).origin;
    }
    return calendar->now_ns;
}

static void suspend(Strace *strace, Call call, Text arguments)
{
    strace->open_writes += call.call->op == OP_WRITE;
    strace->edge.writes_opened += call.call->op == OP_WRITE;
    strace->just_suspended = call;
    if (call.began_earlier)
        input_leaves_to_whole(strace->in);
    if (strace->journal)
        journal_suspend(strace->journal, &call, arguments);
    else if (strace->follows_tasks)
        calls_suspend(&strace->calls, &call, arguments);
    else if (strace->needs_starts)
        halves_set(&strace->halves, call.pid, (Half){call.call, call.start_ns});
}

/* Gives the call its start, unless its task will. */
static void resume(Strace *strace, Call *call)
{
    call->is_resumed = true;
    strace->open_writes -= call->call->op == OP_WRITE && strace->open_writes;
    strace->edge.writes_opened -= call->call->op == OP_WRITE;
    if (!strace->follows_tasks && strace->needs_starts &&
        (call->pid || !input_leaves_to_whole(strace->in))) {
        call->began_earlier =
            strace->reader.is_part && !halves_have_seen(&strace->halves, call->pid);
        call->start_ns = halves_resume(&strace->halves, call->pid, call->call);
    }
}

static bool eat_attached(Strace *strace, Text *line)
{
    uint64_t pid;
    if (!strace_eat_attached(line, &pid))
        return false;
    if (strace->journal)
        journal_announce(strace->journal, pid);
    else
        calls_announce(&strace->calls, pid);
    return true;
}

void strace_leave(Strace *strace, const Call *call, const StraceResult *result)
{
    if (strace->journal)
        journal_leave(strace->journal, &strace->calls, call, result);
    else if (calls_leave(&strace->calls, call, result))
        trace_add(strace->calls.trace, strace->in, &strace->calls.event);
}

static void hold_broken(Strace *strace, Call call, Text rest)
{
    eat_attached(strace, &rest);
    strace->broken.call = call;
    strace->broken.text.count = 0;
    buffer_add_text(&strace->broken.text, rest);
    strace->broken.first_part = rest.n;
    strace->broken.place = input_place(strace->in);
}

static void continue_broken(Strace *strace, Text line)
{
    StraceResult result;
    Text rest = line = text_trim_right(line);
    if (eat_attached(strace, &rest) ||
        (!strace_eat_unfinished(&rest) && !strace_result(line, &result)))
        return;
    strace->broken.text.count = strace->broken.first_part;
    buffer_add_text(&strace->broken.text, line);
}

/* Whether more digits could have followed the result, on a last line that has no newline. */
static bool may_be_cut(const Strace *strace, const Syscall *call, const StraceResult *result)
{
    if (result->has_duration || result->outcome != RETURNED || !call_moves_data(call))
        return false;
    if (strace->has_durations || result->detail.n)
        return true;
    uint64_t most_bytes = result->arguments.n;
    Text arguments = result->arguments;
    if (call->type == CALL_OFFSET)
        strace_last_argument(&arguments);
    Text count = strace_last_argument(&arguments);
    if (!text_ends(arguments, "\"") && (text_ends(arguments, "]") || call->op > OP_WRITE ||
                                        !take_hex_or_decimal(&count, &most_bytes)))
        most_bytes = UINT64_MAX;
    return result->value && result->value <= most_bytes / 10;
}

/* False if the text has no result, and does not say that one is to come. */
static inline bool end_call(Strace *strace, const Call *call, Text rest)
{
    if (strace_eat_unfinished(&rest)) {
        suspend(strace, *call, rest);
        return true;
    }
    StraceResult result;
    result.value = 0;
    result.dur_ns = 0;
    if (!strace_result(rest, &result) ||
        (strace->in->unterminated && may_be_cut(strace, call->call, &result)))
        return false;
    strace->has_durations |= result.has_duration && call_moves_data(call->call);
    if (!call->began_earlier)
        strace_leave(strace, call, &result);
    else if (call->call->op != OP_RECV || !text_has(result.arguments, "MSG_PEEK") ||
             !input_leaves_to_whole(strace->in))
        *vec_push(&strace->edge.began_earlier) = (EndedCall){*call,
                                                             {.outcome = result.outcome,
                                                              .value = result.value,
                                                              .has_duration = result.has_duration,
                                                              .dur_ns = result.dur_ns}};
    return true;
}

void strace_end_broken(Strace *strace)
{
    Call call = strace->broken.call;
    strace->broken.call.call = NULL;
    if (call.call && !end_call(strace, &call, buffer_text(&strace->broken.text)) &&
        call_moves_data(call.call) && !interrupted() && !strace->in->failed)
        say_error_at(strace->broken.place,
                     "this %s has no whole result, and is left out; strace -o FILE keeps a trace "
                     "apart from the program's output",
                     call.call->name);
    strace->just_suspended.call = NULL;
}

/*
 * Whether output has landed in a first half, where it could pass for a result: the write's own, or
 * on stderr, where lines start with "[pid", that of any other task.
 */
static inline bool is_broken_by_output(const Call *call, const StraceLine *line)
{
    Text rest = line->rest;
    bool is_shared = text_starts(line->prefix, "[");
    if (call->call->op == OP_WRITE)
        return (is_shared ||
                (rest.n > 1 && (rest.p[0] == '1' || rest.p[0] == '2') && !is_digit(rest.p[1]))) &&
               strace_has_output(rest);
    if (!is_shared || call->call->op != OP_READ || strace_eat_unfinished(&rest))
        return false;
    strace_argument(&rest);
    return !text_starts(rest, " \"") && !text_starts(rest, " 0x") && !text_starts(rest, " [") &&
           !text_starts(rest, " NULL");
}

static inline void take_call(Strace *strace, Call *call, const StraceLine *line)
{
    bool is_first_half = line->type == LINE_CALL;
    Text rest = line->rest;
    if (!is_first_half)
        resume(strace, call);
    else if (strace->journal && call_acts_on_entry(call->call))
        journal_enter(strace->journal, call, rest);
    else if (strace->follows_tasks && call_acts_on_entry(call->call))
        calls_enter(&strace->calls, call, rest);
    if ((is_first_half && is_broken_by_output(call, line)) || !end_call(strace, call, rest))
        hold_broken(strace, *call, rest);
}

/* Source code that the program prints may start as a call does, but not with a descriptor. */
static inline const Syscall *call_of(const StraceLine *line)
{
    if (line->type != LINE_CALL && line->type != LINE_RESUMED)
        return NULL;
    const Syscall *call = syscall_named(line->name);
    if (call && call_moves_data(call) && line->type == LINE_CALL && line->rest.n &&
        !is_digit(line->rest.p[0]) && line->rest.p[0] != '-')
        return NULL;
    return call;
}

static inline bool is_taken(const Strace *strace, const Syscall *call)
{
    return call &&
           (call->type <= CALL_ASYNCHRONOUS ||
            (strace->follows_tasks && !call_is_only_timed(call) && call->type != CALL_EXIT) ||
            (call->op && (strace->reader.trace->wanted & WANTS_SIZELESS)));
}

static inline void take_line(Strace *strace, const StraceLine *line, const Syscall *syscall)
{
    Call call = {syscall, .start_ns = NO_TIME};
    bool goes_on = is_taken(strace, syscall);
    if (strace->needs_starts || strace->follows_tasks) {
        StracePrefix prefix;
        if (!strace_prefix(line->prefix, &prefix))
            prefix = (StracePrefix){0};
        call.pid = prefix.pid;
        call.start_ns = advance_clock(strace, prefix);
    }
    if (strace->journal)
        journal_see(strace->journal, line->type, syscall, call.pid, goes_on);
    else if (strace->follows_tasks)
        calls_see(&strace->calls, line->type, syscall, call.pid);
    if (goes_on)
        take_call(strace, &call, line);
}

static bool may_be_bare_half(Text text)
{
    return text_starts(text, "\"") || text_starts(text, "[{") || text_starts(text, ") ");
}

/* With -z or -e status, a second half may follow its first at once, with no pid and no name. */
static bool take_bare_half(Strace *strace, Text text)
{
    Call call = strace->just_suspended;
    StraceResult result;
    strace->just_suspended.call = NULL;
    if (!may_be_bare_half(text) || (call.call->op == OP_WRITE && text.p[0] != ')') ||
        !strace_result(text, &result))
        return false;
    take_call(strace, &call, &(StraceLine){.type = LINE_RESUMED, .rest = text});
    return true;
}

void strace_read_lines(Input *in, void *state)
{
    Strace *strace = state;
    strace->calls.in = strace->in = in;
    if (strace->to_count)
        journal_count(strace->to_count, &strace->calls);
    else if (!strace->reader.is_part)
        journals_count_rest(strace->journals, &strace->calls);
    for (Text text; input_line(in, &text);) {
        if (!strace->edge.has_begun) {
            strace->edge.has_begun = true;
            strace->edge.starts_with_bare_half = may_be_bare_half(text);
        }
        if (text.n && text_equal(text, strace->proof) && in->line_number != strace->proof_line)
            report_repeat(input_place(in));
        if (strace->just_suspended.call && take_bare_half(strace, text))
            continue;
        StraceLine line;
        strace_line(text_trim_right(text), &line);
        const Syscall *syscall = call_of(&line);
        bool is_output = line.type == LINE_FOREIGN || text_ends(line.name, "write");
        /* A part cannot know whether a write is open. */
        if (!syscall && (is_output || strace->open_writes || strace->reader.is_part) &&
            strace_skip_output(text, &line) && (is_output || !input_leaves_to_whole(in)))
            syscall = call_of(&line);
        if (strace->broken.call.call) {
            if ((!syscall || syscall->type >= CALL_ON_DESCRIPTOR || syscall->type == CALL_EXIT) &&
                !strace_is_whole(text, &line, !strace->is_unpadded)) {
                continue_broken(strace, text);
                continue;
            }
            strace_end_broken(strace);
        }
        strace->is_unpadded |= syscall && strace_shows_no_padding(text, &line);
        if (line.type != LINE_FOREIGN)
            take_line(strace, &line, syscall);
        else if (!eat_attached(strace, &text) && !strace->open_writes && input_hands_back(in, text))
            return;
    }
}
