/*
 * Numbers from text. parse_* must use the whole text; take_* removes a number from its start.
 * All return false, and change nothing, when there is no number or it does not fit.
 */
#ifndef COMMON_NUMBER_H
#define COMMON_NUMBER_H

#include <endian.h>

#include "common/base/text.h"

extern const uint64_t powers_of_ten[20];
extern const double real_powers_of_ten[23];

bool take_long_u64(Text *t, uint64_t *value);

/* One unsigned comparison, in which anything below `least` wraps round. */
static inline bool is_between(size_t n, size_t least, size_t most)
{
    return n - least <= most - least;
}

/* Eight bytes, the first lowest, with each digit as its value. */
static inline uint64_t load_digits(const char *p)
{
    uint64_t word;
    memcpy(&word, p, 8);
    return le64toh(word) ^ 0x3030303030303030;
}

/* The top bit of the first byte that is not a digit, and perhaps of later ones. */
static inline uint64_t non_digits(uint64_t word)
{
    return ((word + 0x7676767676767676) | word) & 0x8080808080808080;
}

/* Joins neighbours three times: digits into pairs, pairs into fours, and those into eight. */
static inline uint64_t value_of_digits(uint64_t word)
{
    word = (word * (10 << 8 | 1) >> 8) & 0x00ff00ff00ff00ff;
    word = (word * (100 << 16 | 1) >> 16) & 0x0000ffff0000ffff;
    return word * (UINT64_C(10000) << 32 | 1) >> 32;
}

/* How many of the 8 bytes at p are leading digits, and their value. */
static inline unsigned eight_digits(const char *p, uint64_t *value)
{
    uint64_t word = load_digits(p), others = non_digits(word);
    unsigned count = 8;
    if (others) {
        count = (unsigned)__builtin_ctzll(others) / 8;
        word = word << (63 - 8 * count) << 1;
    }
    *value = value_of_digits(word);
    return count;
}

/* As parse_u64, faster, but only for 1 to 19 digits in an Input's buffer: it reads past the end. */
static inline bool parse_padded_digits(Text t, uint64_t *value)
{
    if (!is_between(t.n, 1, 19))
        return false;
    size_t at = (t.n - 1) % 8 + 1;
    uint64_t word = load_digits(t.p) << 8 * (8 - at);
    uint64_t others = non_digits(word), sum = value_of_digits(word);
    for (; at < t.n; at += 8) {
        word = load_digits(t.p + at);
        others |= non_digits(word);
        sum = sum * 100000000 + value_of_digits(word);
    }
    if (!others)
        *value = sum;
    return !others;
}

/* Appends digits to a sum that may wrap, and returns how many there were. */
static inline size_t take_digits(Text *t, uint64_t *sum)
{
    size_t n = 0;
    unsigned count = 8;
    for (uint64_t part; count == 8 && n + 8 <= t->n; n += count) {
        count = eight_digits(t->p + n, &part);
        *sum = *sum * powers_of_ten[count] + part;
    }
    for (; count == 8 && n < t->n && is_digit(t->p[n]); n++)
        *sum = *sum * 10 + (uint64_t)(t->p[n] - '0');
    *t = text_after(*t, n);
    return n;
}

static inline bool take_u64(Text *t, uint64_t *value)
{
    Text rest = *t;
    uint64_t sum = 0;
    size_t n = take_digits(&rest, &sum);
    if (!is_between(n, 1, 19))
        return n && take_long_u64(t, value);
    *t = rest;
    *value = sum;
    return true;
}

static inline bool parse_u64(Text t, uint64_t *value)
{
    uint64_t number;
    if (!take_u64(&t, &number) || t.n)
        return false;
    *value = number;
    return true;
}

/* With an optional sign. */
bool parse_i64(Text t, int64_t *value);

/* Hexadecimal after "0x", otherwise decimal. */
bool take_hex_or_decimal(Text *t, uint64_t *value);

/* Decimal point, optional sign and exponent; never nan or inf. Rounds as strtod does. */
bool parse_double(Text t, double *value);

/* The same, faster, for a text that lies in an Input's buffer: it reads past the end. */
static inline bool parse_padded_double(Text t, double *value)
{
    uint64_t whole, fraction = 0;
    unsigned digits = t.n ? eight_digits(t.p, &whole) : 0, decimals = 0, used = digits;
    if (!is_between(digits, 1, 7))
        return parse_double(t, value);
    if (t.p[digits] == '.') {
        decimals = eight_digits(t.p + digits + 1, &fraction);
        used += 1 + decimals;
    }
    uint64_t mantissa = whole * powers_of_ten[decimals] + fraction;
    if (used + 4 == t.n && memcmp(t.p + used, "e-0", 3) == 0 && is_digit(t.p[used + 3]))
        decimals += (unsigned)(t.p[used + 3] - '0');
    else if (used != t.n)
        return parse_double(t, value);
    *value = (double)(int64_t)mantissa / real_powers_of_ten[decimals];
    return true;
}

/*
 * A count of 10^-decimals, exactly: "92.5" and "92,50" with 2 decimals are both 9250. Either mark,
 * an optional sign, no exponent; further digits round.
 */
bool take_fixed(Text *t, unsigned decimals, int64_t *value);
bool parse_fixed(Text t, unsigned decimals, int64_t *value);

static inline bool is_decimal_mark(char c)
{
    return c == '.' || c == ',';
}

/*
 * Numbers written under a locale whose decimal mark is '.' or ','. The other of the two, a space,
 * an apostrophe or a no-break space may set thousands apart. The integer may end in zero decimals.
 */
bool parse_local_double(Text t, char decimal_mark, double *value);
bool parse_local_u64(Text t, char decimal_mark, uint64_t *value);

/* The decimal mark that a number proves ("1,5", "1.234.567"), or 0 ("12", "1.234", "abc"). */
char decimal_mark_of(Text t);

/* False, with the sum unchanged, if it would pass 64 bits: the caller reports that. */
static inline bool add_u64(uint64_t *sum, uint64_t more)
{
    if (more > UINT64_MAX - *sum)
        return false;
    *sum += more;
    return true;
}

static inline bool multiply_u64(uint64_t a, uint64_t b, uint64_t *product)
{
    return !__builtin_mul_overflow(a, b, product);
}

/* -1, 0 or 1, for qsort. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
