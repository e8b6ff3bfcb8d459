/* Numbers to text, for programs and for people. */
#ifndef COMMON_FORMAT_H
#define COMMON_FORMAT_H

#include "common/base/text.h"

/* The room that any format_* call may use. They return the end, and write no terminator. */
enum { FORMAT_MAX = 352 };

char *format_u64(char *to, uint64_t value);
char *format_i64(char *to, int64_t value);

/* A finite value to 9 significant digits, with no exponent and no trailing zeros. */
char *format_double(char *to, double value);

/* value / 10^decimals exactly, with no trailing zeros. */
char *format_fixed(char *to, int64_t value, unsigned decimals);

/* size / 10^decimals with all its decimals, of which there are 18 at most. */
char *format_decimal(char *to, uint64_t size, unsigned decimals);

char *format_human_bytes(char *to, double bytes);  /* "512 B", "4 KiB", "1.50 MiB" */
char *format_human_ns(char *to, double ns);        /* "197 us", "213 ms", "1.20 s" */
char *format_human_number(char *to, double value); /* "0.0833", "44.2", "1234", "2.44 G" */

/* The same by value, so that several can be arguments of one printf: human_bytes(n).s */
typedef struct {
    char s[32];
} Human;

static inline Human human_of(char *(*format)(char *, double), double value)
{
    Human human;
    *format(human.s, value) = '\0';
    return human;
}

#define human_bytes(bytes) human_of(format_human_bytes, bytes)
#define human_ns(ns) human_of(format_human_ns, ns)
#define human_number(value) human_of(format_human_number, value)

#endif
