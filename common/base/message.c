#include "common/base/message.h"

#include <bsd/stdlib.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/escape.h"
#include "common/base/format.h"
#include "common/base/system.h"

enum { MESSAGE_MAX = 4096, NAME_SHOWN = 40 };

static const struct {
    uint64_t shown;
    const char *plural;
} kinds[] = {[MESSAGE_ERROR] = {10, "errors"},
             [MESSAGE_NOTE] = {20, "notes"},
             [MESSAGE_CHECK] = {20, "failed checks"}};

static Voice own_voice;
_Thread_local Voice *voice = &own_voice;

static struct {
    bool quiet, wants_progress, progress_is_shown;
    double next_progress_s;
} messages;

void messages_start(const char *program, bool quiet)
{
    memset(&messages, 0, sizeof messages);
    memset(voice->said, 0, sizeof voice->said);
    setprogname(program);
    messages.quiet = quiet;
    messages.wants_progress = !quiet && isatty(STDERR_FILENO);
    messages.next_progress_s = monotonic_s() + 1;
}

const char *shown_name(const char *name)
{
    return strcmp(name, "-") == 0 ? "stdin" : name;
}

PRINTF_LIKE(3, 0)
static char *compose(Place place, const char *kind, const char *format, va_list arguments)
{
    char raw[2 * MESSAGE_MAX], line[7 * sizeof raw];
    int n = snprintf(raw, MESSAGE_MAX, "%s: ", getprogname());
    if (place.name && place.line)
        n += sprintf(raw + n, "%.2000s:%" PRIu64 ": ", shown_name(place.name), place.line);
    else if (place.name)
        n += sprintf(raw + n, "%.2000s: ", shown_name(place.name));
    n += sprintf(raw + n, "%s", kind);
    vsnprintf(raw + n, MESSAGE_MAX, format, arguments);
    char *end = escape_visible(line, text_of(raw));
    *end++ = '\n';
    return text_dup(text_span(line, end));
}

/* One write, so that the messages of a pipeline do not mix. */
static void put_line(char *line)
{
    if (!voice->is_held)
        progress_clear();
    write_all(STDERR_FILENO, line, strlen(line));
    free(line);
}

static bool count_and_show(MessageKind kind)
{
    return !(kind == MESSAGE_NOTE && messages.quiet) && ++voice->said[kind] <= kinds[kind].shown;
}

static void put_message(HeldMessage message)
{
    if (voice->is_held)
        *vec_push(&voice->messages) = message;
    else
        put_line(message.text);
}

PRINTF_LIKE(3, 0)
static void say_kind(MessageKind kind, Place place, const char *format, va_list arguments)
{
    const char *label = kind == MESSAGE_NOTE ? "note: " : "";
    if (count_and_show(kind))
        put_message((HeldMessage){kind, place.line, compose(place, label, format, arguments)});
}

void say_again(const HeldMessage *message)
{
    if (count_and_show(message->kind))
        put_message((HeldMessage){message->kind, message->line, text_dup(text_of(message->text))});
}

void say_at(bool is_error, Place place, const char *format, va_list arguments)
{
    say_kind(is_error ? MESSAGE_ERROR : MESSAGE_NOTE, place, format, arguments);
}

/* Passes the variable arguments of the function that it is in, as `arguments`. */
#define WITH_ARGUMENTS(call)         \
    do {                             \
        va_list arguments;           \
        va_start(arguments, format); \
        call;                        \
        va_end(arguments);           \
    } while (0)

PRINTF_LIKE(1, 2) static void say(const char *format, ...)
{
    WITH_ARGUMENTS(put_line(compose((Place){0}, "", format, arguments)));
}

void say_note(const char *format, ...)
{
    WITH_ARGUMENTS(say_at(false, (Place){0}, format, arguments));
}

void say_error(const char *format, ...)
{
    WITH_ARGUMENTS(say_at(true, (Place){0}, format, arguments));
}

void say_note_at(Place place, const char *format, ...)
{
    WITH_ARGUMENTS(say_at(false, place, format, arguments));
}

void say_error_at(Place place, const char *format, ...)
{
    WITH_ARGUMENTS(say_at(true, place, format, arguments));
}

void say_check_failed(const char *format, ...)
{
    WITH_ARGUMENTS(say_kind(MESSAGE_CHECK, (Place){0}, format, arguments));
}

void say_usage(const char *format, ...)
{
    WITH_ARGUMENTS(put_line(compose((Place){0}, "", format, arguments)));
    dprintf(STDERR_FILENO, "Try '%s --help'.\n", getprogname());
    _exit(EXIT_USAGE);
}

void say_fatal(const char *format, ...)
{
    WITH_ARGUMENTS(put_line(compose((Place){0}, "", format, arguments)));
    _exit(EXIT_DAMAGE);
}

uint64_t error_count(void)
{
    return voice->said[MESSAGE_ERROR];
}

bool result_is_whole(void)
{
    return error_count() == 0;
}

void say_empty_error(const char *format, ...)
{
    if (result_is_whole())
        WITH_ARGUMENTS(say_at(true, (Place){0}, format, arguments));
}

void say_empty_note(const char *format, ...)
{
    if (result_is_whole())
        WITH_ARGUMENTS(say_at(false, (Place){0}, format, arguments));
}

void say_progress(const char *name, uint64_t bytes, uint64_t total_bytes)
{
    if (voice->is_held || !messages.wants_progress || monotonic_s() < messages.next_progress_s)
        return;
    messages.next_progress_s = monotonic_s() + 0.2;
    if (tcgetpgrp(STDERR_FILENO) != getpgrp())
        return;
    Text tail = text_of(shown_name(name));
    char visible[7 * NAME_SHOWN];
    *escape_visible(visible, text_after(tail, tail.n > NAME_SHOWN ? tail.n - NAME_SHOWN : 0)) = 0;
    dprintf(STDERR_FILENO, "\r%s: reading %s%s%s%s%s\033[K\r", getprogname(), visible,
            bytes ? ": " : "", bytes ? human_bytes((double)bytes).s : "", total_bytes ? " of " : "",
            total_bytes ? human_bytes((double)total_bytes).s : "");
    messages.progress_is_shown = true;
}

void progress_clear(void)
{
    if (messages.progress_is_shown)
        write_all(STDERR_FILENO, "\r\033[K", 4);
    messages.progress_is_shown = false;
}

int messages_finish(void)
{
    progress_clear();
    static const MessageKind order[] = {MESSAGE_NOTE, MESSAGE_CHECK, MESSAGE_ERROR};
    for (const MessageKind *kind = order; kind < order + LENGTH(order); kind++)
        if (voice->said[*kind] > kinds[*kind].shown)
            say("and %" PRIu64 " more %s", voice->said[*kind] - kinds[*kind].shown,
                kinds[*kind].plural);
    return !result_is_whole()           ? EXIT_DAMAGE
           : voice->said[MESSAGE_CHECK] ? EXIT_CHECK
                                        : EXIT_SUCCESS;
}
