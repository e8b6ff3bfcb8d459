/*
 * strace, with any of -f -ff -t -tt -ttt -r -T -y -yy -Y -n -i -k -x -a -z and -e raw:
 *
 *     812 09:30:01.000120 openat(AT_FDCWD, "in.dat", O_RDONLY) = 3 <0.000021>
 *     812 09:30:01.000190 read(3, "abc"..., 65536) = 4096 <0.000011>
 *     813 09:30:01.000204 pread64(3,  <unfinished ...>
 *     812 09:30:01.000230 write(4, "abc", 3) = -1 ENOSPC (No space left on device) <0.000004>
 *     813 09:30:01.000260 <... pread64 resumed>"def"..., 512, 8192) = 512 <0.000056>
 *
 * On stderr, the program's output and strace's own messages land in the middle of lines:
 *
 *     write(1, "one\ntwo\n", 8one
 *     two
 *     )                = 8
 */
#include "fingerprint.h"
#include "readers.h"
#include "strace_reader.h"

static void detach(void *state)
{
    Strace *part = state;
    part->calls.trace = part->reader.trace;
    part->calls.tasks = (Tasks){0};
    part->calls.task = NULL;
    memset(part->calls.paths, 0, sizeof part->calls.paths);
    if (part->follows_tasks)
        part->journal = journals_fork(part->journals, &part->to_count);
    part->halves = (Halves){0};
    part->open_writes = 0;
    memset(&part->broken, 0, sizeof part->broken);
    part->just_suspended.call = NULL;
    memset(&part->edge, 0, sizeof part->edge);
    part->edge.assumed_unpadded = part->is_unpadded;
    part->edge.first_time_of_day_ns = NO_TIME;
}

static bool follows(const void *whole_state, const void *part_state)
{
    const Strace *whole = whole_state, *part = part_state;
    Calendar calendar = whole->calendar;
    if (part->edge.first_time_of_day_ns != NO_TIME) {
        move_to_time_of_day(&calendar, part->edge.first_time_of_day_ns);
        if (calendar.midnight_ns != part->edge.first_midnight_ns)
            return false;
    }
    return !whole->broken.call.call && !part->broken.call.call &&
           !(whole->just_suspended.call && part->edge.starts_with_bare_half) &&
           whole->is_unpadded == part->edge.assumed_unpadded;
}

static void take_over(void *whole_state, void *part_state)
{
    Strace *whole = whole_state, *part = part_state;
    whole->calls.event.clock = part->calls.event.clock;
    for (size_t i = 0; i < part->edge.began_earlier.count; i++) {
        EndedCall *ended = &part->edge.began_earlier.items[i];
        ended->call.start_ns = halves_resume(&whole->halves, ended->call.pid, ended->call.call);
        strace_leave(whole, &ended->call, &ended->result);
    }
    if (part->journal)
        journals_merge(whole->journals, &whole->calls, part->journal, part->to_count);
    part->journal = NULL;
    halves_merge(&whole->halves, &part->halves);
    if (part->edge.first_time_of_day_ns != NO_TIME)
        whole->calendar = part->calendar;
    int64_t still_open = (int64_t)whole->open_writes + part->edge.writes_opened;
    whole->open_writes =
        still_open > (int64_t)part->open_writes ? (uint64_t)still_open : part->open_writes;
    if (part->edge.has_begun)
        whole->just_suspended = part->just_suspended;
    whole->has_durations |= part->has_durations;
    whole->is_unpadded |= part->is_unpadded;
    whole->calls.hides_transfers |= part->calls.hides_transfers;
}

static void release(void *state)
{
    Strace *strace = state;
    if (strace->journal)
        journals_discard(strace->journals, strace->journal);
    calls_free(&strace->calls);
    halves_free(&strace->halves);
    vec_free(&strace->broken.text);
    vec_free(&strace->edge.began_earlier);
}

/* -ff names each file after its task: trace.813, or trace.813.gz. Otherwise 0. */
static uint64_t pid_in_name(Text name)
{
    uint64_t pid = 0;
    for (int tries = 0; tries < 2 && pid == 0; tries++) {
        const char *dot = text_find_last_byte(name, '.');
        if (!dot)
            break;
        parse_u64(text_span(dot + 1, text_end(name)), &pid);
        name = text_span(name.p, dot);
    }
    return pid;
}

/* A call's duration, or else its time if that has microseconds. */
static bool time_in(Text text, uint64_t *time)
{
    StraceLine line;
    StracePrefix prefix;
    StraceResult result;
    strace_line(text_trim_right(text), &line);
    if (line.type == LINE_FOREIGN || !strace_prefix(line.prefix, &prefix))
        return false;
    bool has_duration = strace_result(line.rest, &result) && result.has_duration;
    *time = (uint64_t)(has_duration ? result.dur_ns : prefix.time_ns);
    return has_duration || (prefix.clock != CLOCK_NONE && prefix.tick_ns == 0);
}

/* The first line may show which process this is, by its pid or addresses, and at what moment. */
static bool is_new_run(const Trace *trace, Input *in, Buffer *proof)
{
    Text text;
    StraceLine line;
    StracePrefix prefix;
    if (!input_line(in, &text))
        return false;
    strace_line(text_trim_right(text), &line);
    input_unread(in);
    bool has_moment = strace_prefix(line.prefix, &prefix) && prefix.tick_ns == 0 &&
                      (prefix.clock == CLOCK_DAY || prefix.clock == CLOCK_EPOCH);
    if (!has_moment || !(prefix.pid || text_has(text, "0x")))
        return goes_on_by_fingerprint(trace, in, TEXT("posix"), time_in);
    buffer_add_text(proof, text);
    return goes_on_with_run(in, text);
}

static void read_strace(Input *in, void *context)
{
    static const Splitting splitting = {sizeof(Strace), detach, follows, take_over, release};
    Trace *trace = context;
    Buffer proof = {0};
    if (!is_new_run(trace, in, &proof)) {
        vec_free(&proof);
        return;
    }
    Journals journals = {0};
    Strace strace = {{trace, &splitting},
                     .follows_tasks = trace->wanted & (HAS_FILE | HAS_PID | HAS_OFFSET),
                     .needs_starts = trace->wanted & HAS_START,
                     .journals = &journals,
                     .proof = buffer_text(&proof),
                     .proof_line = in->line_number + 1};
    calls_start(&strace.calls, trace, in);
    strace.calls.file_pid = pid_in_name(text_of(in->name));
    read_in_parts(in, strace_read_lines, NULL, &reader_parting, &strace);
    strace_end_broken(&strace);
    if (strace.calls.hides_transfers)
        say_error_at((Place){in->name, 0}, "the transfers made through io_submit or io_uring are "
                                           "missing: trace them with blktrace or biosnoop");
    release(&strace);
    journals_free(&journals);
    vec_free(&proof);
}

static bool claims_strace(Text text, const Input *in, void *context)
{
    StraceLine line;
    strace_line(text_trim_right(text), &line);
    StracePrefix prefix;
    if (line.type == LINE_CALL && text_is(line.name, "write") && strace_has_output(line.rest) &&
        strace_prefix(line.prefix, &prefix))
        return true;
    return strace_is_whole(text, &line, !syscall_named(line.name));
}

const Dialect strace_dialect = {
    .name = "strace",
    .what = "strace's output",
    .form = DIALECT_LINES,
    .claims = claims_strace,
    .read = read_strace,
    .prints_times = true,
};
