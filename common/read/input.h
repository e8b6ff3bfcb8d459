/*
 * One stream of text, read in blocks and handed out as lines. Compression, UTF-16 and launchers'
 * prefixes are gone before it; CRLF and colour codes are removed here.
 */
#ifndef COMMON_INPUT_H
#define COMMON_INPUT_H

#include <sys/types.h>

#include "common/base/message.h"
#include "common/base/split.h"

enum { INPUT_LINE_MAX = 64 << 20, INPUT_PADDING = 2 * BLOCK_BYTES, NO_LABEL = -1 };

/* A read of this size stays in the second-level cache while it is parsed. */
enum { INPUT_READ_BYTES = 128 << 10 };

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct Input Input;

/* Stores up to `room` (INPUT_READ_BYTES). Returns how many, 0 at the end, -1 after an error. */
typedef ssize_t (*InputRead)(Input *in, char *to, size_t room);

/*
 * The first place in a text, which may begin and end anywhere, where a record surely or very likely
 * starts; or NULL. More text after it must not change the answer.
 */
typedef const char *(*RecordStart)(Text t, const void *state);

/* Where reading stops for now: see parts.h. */
typedef struct {
    RecordStart starts;
    const void *state;
    uint64_t after_bytes;
    bool is_at_end, is_met; /* of the buffer; by the reader */
} Edge;

/* From that line of a stream on, so many of the file's lines were other streams'. */
typedef struct {
    uint64_t line_number, skipped;
} LineJump;

/* How an input's text lies in another's, where it can be cut into parts. */
typedef struct {
    Input *outer; /* or NULL */
    char sync;    /* decoding can start after any such byte */

    /* In any thread: moves text until `to` has `wanted` bytes, or up to anything unusual. */
    void (*decode)(const Input *in, Text *coded, Buffer *to, size_t wanted);
    uint64_t lines_in_parts; /* so far, which `read` never saw */
} Coding;

struct Input {
    const char *name;     /* the operand, or "-": the `source` column. Valid until reading_free */
    uint64_t line_number; /* of the line last handed out. For messages, keep input_place */
    int32_t label;        /* the rank in that line's launcher prefix, or NO_LABEL */
    Text host;            /* the host or container in it, or empty. Valid until the stream ends */
    bool unterminated;    /* that line ended the input with no newline, so it may be cut */
    bool failed;          /* reading ended in an error, which has been reported */

    /* Kept by the read loop, for dialects that are a last resort. */
    bool forced;            /* the user named the dialect */
    bool recognised;        /* a dialect has claimed part of this stream */
    uint64_t foreign_lines; /* unclaimed lines so far that were not blank */

    uint64_t records_before; /* in a part: see Parting.count */

    /* The rest is for input*.c and input_cursor.h to change. A newline always follows `end`, and
     * padding follows that. */
    char *next, *end, *last_line, *buffer;
    size_t capacity;
    uint64_t bytes_in, retired_at_line;
    uint64_t bytes_max; /* after which it is taken to end; 0 for no limit */
    char *retired;      /* a buffer that input_look_ahead moved out of */
    bool ended, has_escapes, lines_are_fixed, keeps_last_line, has_bad_json;
    bool mid_line; /* the line being read is already counted, as in JSON */
    InputRead read;
    void *source;
    Buffer pending; /* from `pending_at` on, what comes before anything more is read */
    size_t pending_at;
    Edge edge;
    Coding coding;
    uint64_t aligned_line; /* the last header found whose cells are aligned, and how they are */
    int alignment;
    bool (*is_claimed)(Input *in, Text line); /* set by the read loop */
    const struct Reading *reading;
    struct Witness *witness;
    VEC(LineJump) jumps; /* empty unless prefixes have been removed */
    int fd;              /* of a plain regular file that is read from its start, else -1 */
};

/* An input over a callback, which finds `source` in the Input. */
void input_open(Input *in, const char *name, InputRead read, void *source);
void input_close(Input *in);

bool input_line_slowly(Input *in, Text *line);

/* The next line, without its ending; valid until the next call. False at the end. */
static inline bool input_line(Input *in, Text *line)
{
    char *start = in->next, *stop = start + (next_newline(start) - start);
    if (stop == in->end || in->has_escapes)
        return input_line_slowly(in, line);
    in->last_line = start;
    in->next = stop + 1;
    in->line_number += !in->lines_are_fixed;
    *line = without_returns(start, stop);
    return true;
}

/* The same, where the record goes on: it is not stopped by the edge of a part. */
bool input_line_within(Input *in, Text *line);

/* For a reader in parts that does not read by lines, before each record. */
static inline bool input_at_edge(Input *in)
{
    return in->next == in->end && (in->edge.is_met = in->edge.is_at_end);
}

/* True in a part, which is then read again in turn: for what only the whole can do. */
bool input_leaves_to_whole(Input *in);

/* Puts back the line last handed out: how a reader hands back to the read loop. */
void input_unread(Input *in);

/* Whether a dialect of the program would start at this line. A blank one starts none. */
bool input_is_claimed(Input *in, Text line);

/* For a line that is not the reader's own: puts it back, and returns true, if it is claimed. */
bool input_hands_back(Input *in, Text line);

/*
 * Passes over lines in bulk, so that the next one holds one of the marks (at most 8, ended by
 * NULL, and unchanged while the input is open). Fewer and longer marks are faster. False if the
 * input ends first.
 */
bool input_skip_to(Input *in, const char *const *marks);

/* Gives up on the rest of the stream, after an error that explains why. */
void input_abandon(Input *in);

/* Copies the unread bytes, as they are, to a file. False after reporting an error. */
bool input_copy(Input *in, int fd);

uint64_t input_line_in_file(const Input *in, uint64_t line_number);

/* Of a line_number that was kept from one of the last few thousand lines. */
static inline Place input_place_of(const Input *in, uint64_t line_number)
{
    return (Place){in->name, in->jumps.count ? input_line_in_file(in, line_number) : line_number};
}

static inline Place input_place(const Input *in)
{
    return input_place_of(in, in->line_number);
}

/* "file:line: what". Silent once reading has failed or Ctrl-C has come, which explain any cut. */
PRINTF_LIKE(2, 3) void input_error(const Input *in, const char *format, ...);
PRINTF_LIKE(2, 3) void input_note(const Input *in, const char *format, ...);

#endif
