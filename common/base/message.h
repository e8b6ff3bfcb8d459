/*
 * What goes to stderr, and the exit status that follows from it. Control characters in a message
 * are escaped, so users' text may be quoted. After the first few of a kind, only a count is shown.
 */
#ifndef COMMON_MESSAGE_H
#define COMMON_MESSAGE_H

#include <stdarg.h>

#include "common/base/voice.h"

#define PRINTF_LIKE(format_at, arguments_at) \
    __attribute__((format(printf, format_at, arguments_at)))

enum { EXIT_DAMAGE = 1, EXIT_USAGE = 2, EXIT_CHECK = 3 };

/* The result is whole, but the user should know this. Silenced by --quiet. */
PRINTF_LIKE(1, 2) void say_note(const char *format, ...);

/* The result is not whole: exit status 1. The program goes on. */
PRINTF_LIKE(1, 2) void say_error(const char *format, ...);

/* A check that the user asked for failed: exit status 3, unless there is also an error. */
PRINTF_LIKE(1, 2) void say_check_failed(const char *format, ...);

/* Exits with status 2. */
PRINTF_LIKE(1, 2) _Noreturn void say_usage(const char *format, ...);

/* For what the program cannot go on from, unlike bad input. Exits with status 1. */
PRINTF_LIKE(1, 2) _Noreturn void say_fatal(const char *format, ...);

/* A place that was kept from an Input. A line of 0 is left out. */
typedef struct {
    const char *name;
    uint64_t line;
} Place;

/* An operand as messages name it: "stdin" for "-". */
const char *shown_name(const char *name);

PRINTF_LIKE(2, 3) void say_error_at(Place place, const char *format, ...);
PRINTF_LIKE(2, 3) void say_note_at(Place place, const char *format, ...);

/* Why the result is empty. These say nothing after an error, which is the reason. */
PRINTF_LIKE(1, 2) void say_empty_error(const char *format, ...);
PRINTF_LIKE(1, 2) void say_empty_note(const char *format, ...);

/* Whether the exit status is not yet 1, without which no verdict may be written. */
bool result_is_whole(void);

/* In a part, only its own. For telling whether an error has explained one empty stream. */
uint64_t error_count(void);

/* The rest is for common/ alone. */
PRINTF_LIKE(3, 0) void say_at(bool is_error, Place place, const char *format, va_list arguments);
void say_again(const HeldMessage *message);
void say_progress(const char *name, uint64_t bytes, uint64_t total_bytes);
void progress_clear(void);
void messages_start(const char *program, bool quiet);
int messages_finish(void);

#endif
