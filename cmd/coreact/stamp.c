#include "stamp.h"

#include <sys/param.h>
#include <time.h>

#include "common/base/number.h"

static bool take_up_to(Text *text, uint64_t limit, int *value)
{
    uint64_t number;
    if (!take_u64(text, &number) || number > limit)
        return false;
    *value = (int)number;
    return true;
}

/* A colon, a point, or a word in another script and perhaps a blank. */
static bool take_separator(Text *text)
{
    if (text_eat(text, ":") || text_eat(text, "."))
        return true;
    size_t n = 0;
    while (n < text->n && (unsigned char)text->p[n] >= 0x80)
        n++;
    *text = text_trim_left(text_after(*text, n));
    return n > 0;
}

static bool take_time(Text *text, struct tm *time)
{
    return take_up_to(text, 23, &time->tm_hour) && take_separator(text) &&
           take_up_to(text, 59, &time->tm_min) && take_separator(text) &&
           take_up_to(text, 60, &time->tm_sec);
}

static bool take_iso_date(Text *text, struct tm *time)
{
    if (!(take_up_to(text, 2200, &time->tm_year) && time->tm_year >= 1970 && text_eat(text, "-") &&
          take_up_to(text, 12, &time->tm_mon) && text_eat(text, "-") &&
          take_up_to(text, 31, &time->tm_mday)))
        return false;
    time->tm_year -= 1900;
    time->tm_mon--;
    return true;
}

static Stamp time_of_day(const struct tm *time, Text before, Text after)
{
    Stamp stamp = {.kind = STAMP_DAY};
    Text word = text_word(&after);
    int hour = time->tm_hour;
    if (text_is_nocase(word, "AM"))
        hour %= 12;
    else if (text_is_nocase(word, "PM"))
        hour = hour % 12 + 12;
    else if ((word.n || before.n) && hour >= 1 && hour <= 12)
        stamp.kind = STAMP_HALF_DAY;
    stamp.ms = ((hour * INT64_C(60) + time->tm_min) * 60 + time->tm_sec) * 1000;
    return stamp;
}

Stamp stamp_parse(Text text)
{
    text = text_trim(text);
    uint64_t seconds;
    if (text.n >= 9 && parse_u64(text, &seconds) && seconds < TIME_MAX_MS / 1000)
        return (Stamp){.kind = STAMP_EPOCH, .ms = (int64_t)seconds * 1000};

    struct tm date = {0}, time = {0};
    Text rest = text;
    bool has_date = take_iso_date(&rest, &date);
    if (has_date)
        text = rest;

    /* Some locales put a zone or the half of the day first. */
    for (size_t at = 0; at < text.n; at++) {
        rest = text_after(text, at);
        if ((at && is_digit(text.p[at - 1])) || !take_time(&rest, &time))
            continue;
        Stamp stamp = time_of_day(&time, (Text){text.p, at}, rest);
        if (has_date)
            return (Stamp){.kind = text_ends(rest, "UTC") ? STAMP_EPOCH : STAMP_DATE,
                           .ms = stamp.ms + (int64_t)timegm(&date) * 1000};
        return stamp;
    }
    return (Stamp){0};
}

void stamp_set_length(Stamp *stamp, Text seconds)
{
    uint64_t whole;
    stamp->is_uneven = true;
    if (parse_u64(seconds, &whole) && whole < TIME_MAX_MS / 1000)
        stamp->length_ms = (int64_t)whole * 1000;
}

int64_t stamp_step_ms(const Stamp *from, const Stamp *to)
{
    int64_t step_ms = to->ms - from->ms;
    if (from->kind == to->kind && to->kind > STAMP_DAY)
        return step_ms < 0 ? UNKNOWN : step_ms;
    bool is_half_day = from->kind == STAMP_HALF_DAY && to->kind == STAMP_HALF_DAY;
    int64_t period_ms = is_half_day ? DAY_MS / 2 : DAY_MS;
    step_ms = (step_ms % period_ms + period_ms) % period_ms;
    return step_ms < period_ms - HOUR_MS ? step_ms : UNKNOWN;
}

/* Sorted, since locales order them differently. */
static Day day_of(uint32_t a, uint32_t b, uint32_t c)
{
    a %= 100, b %= 100, c %= 100;
    uint32_t least = MIN(a, MIN(b, c)), most = MAX(a, MAX(b, c));
    return 1000000 + least * 10000 + (a + b + c - least - most) * 100 + most;
}

Day day_of_text(Text date)
{
    uint64_t parts[3];
    for (size_t i = 0; i < LENGTH(parts); i++) {
        while (date.n && !is_digit(date.p[0]))
            date = text_after(date, 1);
        if (!take_u64(&date, &parts[i]))
            return NO_DAY;
    }
    return day_of((uint32_t)parts[0], (uint32_t)parts[1], (uint32_t)parts[2]);
}

Day day_of_stamp(const Stamp *stamp)
{
    struct tm date;
    gmtime_r(&(time_t){stamp->ms / 1000}, &date);
    return day_of((uint32_t)date.tm_year, (uint32_t)date.tm_mon + 1, (uint32_t)date.tm_mday);
}
