#include "common/base/number.h"

#include <math.h>

#include "common/base/alloc.h"

/* Each is exact as a double, too. */
#define POWERS_OF_TEN                                                                         \
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, \
        1e17, 1e18, 1e19
const uint64_t powers_of_ten[20] = {POWERS_OF_TEN};
const double real_powers_of_ten[23] = {POWERS_OF_TEN, 1e20, 1e21, 1e22};

bool take_long_u64(Text *t, uint64_t *value)
{
    uint64_t sum = 0;
    size_t n = 0;
    for (; n < t->n && is_digit(t->p[n]); n++)
        if (!multiply_u64(sum, 10, &sum) || !add_u64(&sum, (uint64_t)(t->p[n] - '0')))
            return false;
    *t = text_after(*t, n);
    *value = sum;
    return true;
}

static bool take_minus(Text *t)
{
    if (text_eat(t, "-"))
        return true;
    text_eat(t, "+");
    return false;
}

static bool apply_sign(uint64_t size, bool negative, int64_t *value)
{
    if (size > (uint64_t)INT64_MAX + negative)
        return false;
    *value = (int64_t)(negative ? 0 - size : size);
    return true;
}

bool parse_i64(Text t, int64_t *value)
{
    bool negative = take_minus(&t);
    uint64_t size;
    return parse_u64(t, &size) && apply_sign(size, negative, value);
}

bool take_hex_or_decimal(Text *t, uint64_t *value)
{
    if (t->n < 3 || t->p[0] != '0' || (t->p[1] | 0x20) != 'x' || hex_digit(t->p[2]) < 0)
        return take_u64(t, value);
    uint64_t sum = 0;
    size_t n = 2;
    for (int digit; n < t->n && (digit = hex_digit(t->p[n])) >= 0; n++) {
        if (sum >> 60)
            return false;
        sum = sum << 4 | (uint64_t)digit;
    }
    *t = text_after(*t, n);
    *value = sum;
    return true;
}

static bool parse_with_libc(Text t, double *value)
{
    char small[64];
    char *copy = t.n < sizeof small ? memcpy(small, t.p, t.n) : text_dup(t);
    copy[t.n] = '\0';
    double number = strtod(copy, NULL);
    if (copy != small)
        free(copy);
    if (!isfinite(number))
        return false;
    *value = number;
    return true;
}

bool parse_double(Text t, double *value)
{
    Text rest = t;
    bool negative = take_minus(&rest);
    uint64_t mantissa = 0;
    size_t whole = take_digits(&rest, &mantissa);
    size_t decimals = text_eat(&rest, ".") ? take_digits(&rest, &mantissa) : 0;
    int64_t exponent = 0;
    if (whole + decimals == 0)
        return false;
    if (rest.n && ((rest.p[0] | 0x20) != 'e' || !parse_i64(text_after(rest, 1), &exponent)))
        return false;
    if (whole + decimals > 19 || mantissa >> 53 || exponent > 19 ||
        exponent < (int64_t)decimals - 19)
        return parse_with_libc(t, value);

    /* Both operands are exact, so the one operation rounds correctly. */
    exponent -= (int64_t)decimals;
    double number = exponent < 0 ? (double)mantissa / real_powers_of_ten[-exponent]
                                 : (double)mantissa * real_powers_of_ten[exponent];
    *value = negative ? -number : number;
    return true;
}

bool take_fixed(Text *t, unsigned decimals, int64_t *value)
{
    Text rest = *t;
    bool negative = take_minus(&rest);
    uint64_t size, fraction = 0;
    if (decimals > 18 || !take_u64(&rest, &size))
        return false;
    if (rest.n > 1 && is_decimal_mark(rest.p[0]) && is_digit(rest.p[1])) {
        Text kept = {rest.p + 1, rest.n - 1 < decimals ? rest.n - 1 : decimals};
        size_t room = kept.n;
        take_u64(&kept, &fraction);
        fraction *= powers_of_ten[decimals - (room - kept.n)];
        rest = text_after(rest, 1 + room - kept.n);
        fraction += rest.n && rest.p[0] >= '5' && rest.p[0] <= '9';
        while (rest.n && is_digit(rest.p[0]))
            rest = text_after(rest, 1);
    }
    if (!multiply_u64(size, powers_of_ten[decimals], &size) || !add_u64(&size, fraction) ||
        !apply_sign(size, negative, value))
        return false;
    *t = rest;
    return true;
}

/* For times: unsigned, with 9 digits at most on each side of the point, and no rounding needed. */
static inline bool parse_short_fixed(Text t, unsigned decimals, int64_t *value)
{
    uint64_t size = 0;
    if (!is_between(take_digits(&t, &size), 1, 9) || !text_eat(&t, "."))
        return false;
    size_t given = take_digits(&t, &size);
    if (t.n || given == 0 || given > decimals || decimals > 9)
        return false;
    *value = (int64_t)(size * powers_of_ten[decimals - given]);
    return true;
}

bool parse_fixed(Text t, unsigned decimals, int64_t *value)
{
    if (parse_short_fixed(t, decimals, value))
        return true;
    int64_t number;
    if (!take_fixed(&t, decimals, &number) || t.n)
        return false;
    *value = number;
    return true;
}

enum { LOCAL_MAX = 400 };

static bool eat_group_separator(Text *t, char decimal_mark)
{
    return text_eat(t, decimal_mark == '.' ? "," : ".") || text_eat(t, " ") || text_eat(t, "'") ||
           text_eat(t, "\u00a0") || text_eat(t, "\u202f") || text_eat(t, "\u2019");
}

/* Rewrites a number as the C locale has it; empty if its groups are not a locale's. */
static Text plain_number(Text t, char decimal_mark, char plain[LOCAL_MAX])
{
    const Text none = {plain, 0};
    size_t n = 0, group = 0, groups = 0;
    if (t.n > LOCAL_MAX)
        return none;
    if (take_minus(&t))
        plain[n++] = '-';
    for (;; groups++) {
        for (group = 0; group < t.n && is_digit(t.p[group]); group++)
            plain[n++] = t.p[group];
        bool leads_with_zero = group && t.p[0] == '0';
        t = text_after(t, group);
        if (!t.n || !eat_group_separator(&t, decimal_mark))
            break;
        /* Inner groups of two are India's. */
        if (group > 3 || (groups ? group < 2 : group == 0 || leads_with_zero))
            return none;
    }
    if (groups && (group != 3 || text_find_byte(t, 'e') || text_find_byte(t, 'E')))
        return none;
    for (size_t i = 0; i < t.n; i++) {
        if (t.p[i] == '.' && decimal_mark != '.')
            return none;
        plain[n++] = (char)(t.p[i] == decimal_mark ? '.' : t.p[i]);
    }
    return (Text){plain, n};
}

bool parse_local_double(Text t, char decimal_mark, double *value)
{
    char plain[LOCAL_MAX];
    return parse_double(plain_number(t, decimal_mark, plain), value);
}

bool parse_local_u64(Text t, char decimal_mark, uint64_t *value)
{
    char plain[LOCAL_MAX];
    uint64_t number;
    t = plain_number(t, decimal_mark, plain);
    if (!take_u64(&t, &number))
        return false;
    if (text_eat(&t, "."))
        while (text_eat(&t, "0"))
            continue;
    if (t.n)
        return false;
    *value = number;
    return true;
}

char decimal_mark_of(Text t)
{
    double unused;
    bool with_point = parse_local_double(t, '.', &unused);
    bool with_comma = parse_local_double(t, ',', &unused);
    return (char)(with_point == with_comma ? 0 : with_point ? '.' : ',');
}
