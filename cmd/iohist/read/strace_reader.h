/* From strace's lines to calls: it joins their halves, and mends lines that output has broken. */
#ifndef IOHIST_STRACE_READER_H
#define IOHIST_STRACE_READER_H

#include "reader.h"
#include "strace_halves.h"
#include "strace_journal.h"

typedef struct {
    Call call;
    StraceResult result; /* without its texts */
} EndedCall;

typedef struct {
    int64_t now_ns, midnight_ns;
} Calendar;

typedef struct {
    Reader reader;
    Input *in;
    Calls calls;
    bool follows_tasks; /* only some tables need to know who called, and on what */
    bool needs_starts;
    Journals *journals;
    Journal *journal; /* these two only in a part, where tasks are followed */
    const Journal *to_count;
    Halves halves; /* if it needs starts, but not tasks */
    Text proof;    /* the first line, if no other run could have it */
    uint64_t proof_line;
    Calendar calendar;
    bool has_durations;
    bool is_unpadded;     /* by strace -a */
    uint64_t open_writes; /* while there is one, other lines are the program's output */

    /* A call whose line was broken, then the last line since that could be its end. */
    struct {
        Call call;
        Buffer text;
        size_t first_part;
        Place place;
    } broken;

    Call just_suspended; /* by the line before */

    /* What a part must tell the whole. */
    struct {
        bool has_begun, starts_with_bare_half, assumed_unpadded;
        int64_t first_time_of_day_ns, first_midnight_ns;
        int64_t writes_opened; /* less those that ended */
        VEC(EndedCall) began_earlier;
    } edge;
} Strace;

/* A ReadRecords. */
void strace_read_lines(Input *in, void *strace);

void strace_leave(Strace *strace, const Call *call, const StraceResult *result);

/* Ends the call whose line was broken, if there is one. */
void strace_end_broken(Strace *strace);

void move_to_time_of_day(Calendar *calendar, int64_t time_ns);

#endif
