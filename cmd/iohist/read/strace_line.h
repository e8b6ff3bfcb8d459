/* The syntax of strace's lines. */
#ifndef IOHIST_STRACE_LINE_H
#define IOHIST_STRACE_LINE_H

#include "common/base/alloc.h"

typedef enum {
    LINE_FOREIGN,
    LINE_CALL,    /* read(3, "ab", 2) = 2, or its first half */
    LINE_RESUMED, /* <... read resumed>"ab", 2) = 2 */
    LINE_EXIT,    /* +++ exited with 0 +++ */
    LINE_SIGNAL,  /* --- SIGCHLD {...} --- */
} LineType;

typedef struct {
    LineType type;
    Text prefix; /* pid, times, call number and address; not yet checked */
    Text name;
    Text rest; /* after "name(" or "resumed>" */
} StraceLine;

/*
 * The line must be followed by an Input's padding. It gives the parts through a pointer, since
 * copying them would stall on the stores that made them.
 */
void strace_line(Text line, StraceLine *parts);

#define NO_TIME INT64_MIN

typedef enum { CLOCK_NONE, CLOCK_DAY, CLOCK_EPOCH, CLOCK_DELTA } ClockType;

typedef struct {
    uint64_t pid; /* 0 if the line has none */
    ClockType clock;
    int64_t time_ns;
    uint32_t tick_ns; /* if it has less than microseconds; else 0 */
} StracePrefix;

/* Of a line's prefix. False if strace would not have written it. */
bool strace_prefix(Text text, StracePrefix *prefix);

typedef enum { RETURNED, FAILED, NOT_RETURNED } Outcome;

typedef struct {
    Text arguments;
    Outcome outcome;
    uint64_t value;
    Text detail; /* what follows the value: an error's name first, or a descriptor's path */
    bool has_duration;
    int64_t dur_ns;
} StraceResult;

/* Reads from the right-hand end, since paths and data can imitate any syntax. False if none. */
bool strace_result(Text rest, StraceResult *result);

/* Whether what a write printed follows its arguments, where it could pass for a result. */
bool strace_has_output(Text rest);

/* Removes "strace: Process 813 attached", which is written wherever the line has got to. */
bool strace_eat_attached(Text *line, uint64_t *pid);

/* Whether it is surely strace's line. With `is_padded` it must also be laid out as strace does. */
bool strace_is_whole(Text text, const StraceLine *line, bool is_padded);

/* Whether it is a whole call that is shorter than strace makes any without -a. */
bool strace_shows_no_padding(Text text, const StraceLine *line);

/*
 * Output that has no newline of its own comes before the next line of a traced child; and with -z
 * or -e status, before the line of the write itself. Returns whether the line was read again so.
 * The text must lie in an Input's buffer.
 */
bool strace_skip_output(Text text, StraceLine *line);

/* Removes the mark of a call whose second half comes later, or never. */
static inline bool strace_eat_unfinished(Text *rest)
{
    return text_ends(*rest, "...>") &&
           (text_eat_end(rest, "<unfinished ...>") || text_eat_end(rest, "<detached ...>"));
}

/* Remove and return the first or the last argument. Only the first may be a string or a path. */
Text strace_argument(Text *arguments);
Text strace_last_argument(Text *arguments);

/* The path in "3</etc/passwd>", still escaped; empty without -y. */
Text strace_path_of(Text descriptor);

/* Adds the bytes that a string or path with C escapes stands for. */
void strace_unescape(Buffer *to, Text escaped);

#endif
