/* An Input by bytes rather than lines, for the read loop and the shared parsers. */
#ifndef COMMON_INPUT_CURSOR_H
#define COMMON_INPUT_CURSOR_H

#include "common/read/input.h"

enum { ESCAPE = 0x1b };

static inline void input_set_end(Input *in, char *end)
{
    in->end = end;
    memset(end, '\n', INPUT_PADDING);
}

static inline Text input_unread_text(const Input *in)
{
    return text_span(in->next, in->end);
}

static inline void input_advance(Input *in, const char *to)
{
    in->next += to - in->next;
}

static inline void input_take(Input *in, size_t bytes)
{
    in->next += bytes;
}

static inline void input_count_lines(Input *in, uint64_t lines)
{
    in->line_number += in->lines_are_fixed ? 0 : lines;
}

/* Moves over text that may hold newlines. */
static inline void input_advance_lines(Input *in, const char *to)
{
    input_count_lines(in, count_lines(text_span(in->next, to)));
    input_advance(in, to);
}

/* An input counts the lines that it has handed out; a parser of tokens, the one that it is on. */
static inline void input_enter_line(Input *in)
{
    input_count_lines(in, 1);
    in->mid_line = true;
}

static inline void input_leave_line(Input *in, bool is_finished)
{
    in->line_number -= !is_finished && !in->lines_are_fixed;
    in->mid_line = false;
}

/* Keeps what is read from here on, until it is let go. Returns the line to go back to. */
static inline uint64_t input_hold(Input *in)
{
    in->last_line = in->next;
    in->keeps_last_line = true;
    return in->line_number;
}

static inline void input_let_go(Input *in)
{
    in->keeps_last_line = false;
}

static inline void input_go_back(Input *in, uint64_t line_number)
{
    in->next = in->last_line;
    in->line_number = line_number;
    in->mid_line = false;
}

static inline void input_set_line(Input *in, uint64_t line_number)
{
    in->line_number = line_number;
}

/* The line that the next byte is on. */
static inline Place input_next_place(const Input *in)
{
    return input_place_of(in, in->line_number + !(in->mid_line || in->lines_are_fixed));
}

/*
 * Reads more, keeping (and perhaps moving) what is unread. False at the end or the line limit.
 * It passes an edge, which in a part means that the part is read again.
 */
bool input_more(Input *in);

void input_refuse_length(Input *in);

/* Puts back the line last handed out, with its inner CRs turned into line ends. */
void input_break_at_returns(Input *in);

/* Reads until that much is unread, or the input ends. */
void input_want(Input *in, size_t bytes);

/* The same, while the line last handed out stays valid and can still be put back. */
void input_look_ahead(Input *in, size_t bytes);

/* Takes the input to end with what it has read so far. */
void input_stop(Input *in);

/* An input over a callback for text that lies within one line of another. */
void input_open_within(Input *in, const Input *outer, InputRead read, void *source);

/* For the callback of an input with a Coding, once it has passed on all that it has taken. */
static inline void input_follow_edge(Input *in)
{
    const Input *outer = in->coding.outer;
    in->edge.is_at_end = outer->edge.is_at_end && outer->next == outer->end;
}

/* Puts a callback in front of the input, which moves to `inner`. */
void input_wrap(Input *in, Input *inner, InputRead read, void *source);

/* An input over some of another's lines, and where in the file one of those to come was. */
void input_open_stream(Input *stream, const Input *outer, InputRead read, void *source);
void input_set_writer(Input *stream, int32_t label, Text host);
void input_renumber(Input *in, uint64_t line_number, uint64_t line_in_file);

/* Copies the start of the unread line at `*offset`, and moves that on. Keeps the last line valid.
 */
enum { INPUT_PEEK_BYTES = 512, INPUT_PEEK_ROOM = INPUT_PEEK_BYTES + INPUT_PADDING };
bool input_peek(Input *in, size_t *offset, char *room, Text *line);

#endif
