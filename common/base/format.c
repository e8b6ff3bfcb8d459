#include "common/base/format.h"

#include <math.h>
#include <stdio.h>

#include "common/base/number.h"

/* The four digits of each number below 10,000, a byte each, the first in the lowest. */
#define TEN(s) \
    0x00##s, 0x01##s, 0x02##s, 0x03##s, 0x04##s, 0x05##s, 0x06##s, 0x07##s, 0x08##s, 0x09##s
#define HUNDRED(s)                                                                      \
    TEN(00##s), TEN(01##s), TEN(02##s), TEN(03##s), TEN(04##s), TEN(05##s), TEN(06##s), \
        TEN(07##s), TEN(08##s), TEN(09##s)
#define THOUSAND(s)                                                                 \
    HUNDRED(00##s), HUNDRED(01##s), HUNDRED(02##s), HUNDRED(03##s), HUNDRED(04##s), \
        HUNDRED(05##s), HUNDRED(06##s), HUNDRED(07##s), HUNDRED(08##s), HUNDRED(09##s)
static const uint32_t four_digits[10000] = {THOUSAND(00), THOUSAND(01), THOUSAND(02), THOUSAND(03),
                                            THOUSAND(04), THOUSAND(05), THOUSAND(06), THOUSAND(07),
                                            THOUSAND(08), THOUSAND(09)};

/* Eight decimal digits, the first in the lowest byte. */
static inline uint64_t spread_fours(uint64_t high, uint64_t low)
{
    return four_digits[high] | (uint64_t)four_digits[low] << 32;
}

static inline uint64_t spread_digits(uint64_t value)
{
    return spread_fours(value / 10000, value % 10000);
}

static inline char *put_digits(char *to, uint64_t digits, unsigned count)
{
    digits = htole64(digits + 0x3030303030303030);
    memcpy(to, &digits, sizeof digits);
    return to + count;
}

static inline char *put_leading_digits(char *to, uint64_t value)
{
    uint64_t digits = spread_digits(value);
    unsigned zeros = (unsigned)__builtin_ctzll(digits | UINT64_C(1) << 56) / 8;
    return put_digits(to, digits >> 8 * zeros, 8 - zeros);
}

char *format_u64(char *to, uint64_t value)
{
    const uint64_t eight = 100000000;
    if (value < 100) {
        uint64_t tens = value * 103 >> 10;
        return put_digits(to, tens ? tens | (value - 10 * tens) << 8 : value, 1 + (tens != 0));
    }
    if (value < eight)
        return put_leading_digits(to, value);
    uint64_t high = value / eight;
    if (high < eight)
        to = put_leading_digits(to, high);
    else
        to = put_digits(put_leading_digits(to, high / eight), spread_digits(high % eight), 8);
    return put_digits(to, spread_digits(value % eight), 8);
}

static inline uint64_t put_sign(char **to, int64_t value)
{
    **to = '-';
    *to += value < 0;
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

char *format_i64(char *to, int64_t value)
{
    uint64_t size = put_sign(&to, value);
    return format_u64(to, size);
}

static inline bool is_short_decimal(uint64_t size, unsigned decimals)
{
    return size < 100000000 && is_between(decimals, 1, 7);
}

/* Writes all the decimals. Returns where the point is; `fraction` gets the digits after it. */
static inline char *put_short_decimal(char *to, uint64_t size, unsigned decimals,
                                      uint64_t *fraction)
{
    uint64_t digits = spread_digits(size);
    unsigned whole = 8 - decimals;
    unsigned zeros = (unsigned)__builtin_ctzll(digits | UINT64_C(1) << 8 * (whole - 1)) / 8;
    char *point = put_digits(to, digits >> 8 * zeros, whole - zeros);
    *fraction = digits >> 8 * whole;
    *point = '.';
    put_digits(point + 1, *fraction, decimals);
    return point;
}

char *format_decimal(char *to, uint64_t size, unsigned decimals)
{
    uint64_t fraction;
    if (is_short_decimal(size, decimals))
        return put_short_decimal(to, size, decimals, &fraction) + 1 + decimals;
    if (decimals == 0)
        return format_u64(to, size);
    uint64_t scale = powers_of_ten[decimals];
    char *point = format_u64(to, size / scale);
    /* A leading 1 keeps the fraction's zeros, and the point then takes its place. */
    to = format_u64(point, scale + size % scale);
    *point = '.';
    return to;
}

static char *trim_decimals(char *end)
{
    while (end[-1] == '0')
        end--;
    return end - (end[-1] == '.');
}

char *format_fixed(char *to, int64_t value, unsigned decimals)
{
    if (value == 0)
        return format_u64(to, 0);
    uint64_t size = put_sign(&to, value);
    uint64_t fraction;
    if (is_short_decimal(size, decimals)) {
        to = put_short_decimal(to, size, decimals, &fraction);
        return to + (fraction != 0) * (9 - (size_t)__builtin_clzll(fraction | 1) / 8);
    }
    to = format_decimal(to, size, decimals);
    return decimals ? trim_decimals(to) : to;
}

/* A positive value's power of ten, or one less. 1233 / 4096 is log10(2). */
static inline int rough_magnitude(double size)
{
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    return (((int)(bits >> 52) - 1023 + 4096) * 1233 >> 12) - 1233;
}

/* How many decimals give a positive value that many significant digits; perhaps fewer than 0. */
static inline int decimals_for(double size, int digits)
{
    int decimals = digits - 1 - rough_magnitude(size);
    if (decimals > 0 && decimals < 20)
        decimals -= size * real_powers_of_ten[decimals] + 0.5 >= real_powers_of_ten[digits];
    return decimals;
}

/* From 1e-10 to below 1e8, without trailing zeros. */
static inline char *put_nine_digits(char *to, double size)
{
    /* The next cell waits for this one's length, so both scales are tried side by side. */
    int whole = 1 + rough_magnitude(size);
    int64_t finer = (int64_t)(size * real_powers_of_ten[9 - whole] + 0.5);
    int64_t coarser = (int64_t)(size * real_powers_of_ten[8 - whole] + 0.5);
    int64_t is_too_fine = finer >= 1000000000;
    uint32_t scaled = (uint32_t)(finer ^ ((finer ^ coarser) & -is_too_fine));
    whole += (int)is_too_fine;
    uint32_t first = scaled / 100000000;
    uint64_t rest = spread_fours(scaled / 10000 - first * 10000, scaled % 10000);
    int significant = 9 - (rest ? __builtin_clzll(rest) / 8 : 8);
    if (whole <= 0) {
        memset(to, '0', 16);
        to[1] = '.';
        to += 2 - whole;
    }
    to[0] = (char)('0' + first);
    put_digits(to + 1, rest, 8);
    if (whole <= 0 || significant <= whole)
        return to + (whole <= 0 ? significant : whole);
    /* The digits after the point move one place to the right. */
    to[whole] = '.';
    put_digits(to + whole + 1, rest >> 8 * (whole - 1), 8);
    return to + significant + 1;
}

char *format_double(char *to, double value)
{
    double size = fabs(value);
    if (size >= 1e-10 && size < 1e8) {
        *to = '-';
        return put_nine_digits(to + (value < 0), size);
    }
    if (size < 1e18 && value == (double)(int64_t)value)
        return format_i64(to, (int64_t)value);
    int decimals = decimals_for(size, 9);
    if (size >= 1e18)
        return to + snprintf(to, FORMAT_MAX, "%.0f", value);
    if (decimals > 18)
        return trim_decimals(
            to + snprintf(to, FORMAT_MAX, "%.*f", isnormal(size) ? decimals + 1 : 333, value));
    if (decimals < 0)
        decimals = 0;
    int64_t scaled = (int64_t)(size * real_powers_of_ten[decimals] + 0.5);
    return format_fixed(to, value < 0 ? -scaled : scaled, (unsigned)decimals);
}

typedef struct {
    char text[7]; /* with the space before it */
    uint8_t size;
} Unit;

/* Three significant digits, or a whole number as it is, and then the unit. */
static char *put_human(char *to, double value, const Unit *unit)
{
    double size = fabs(value);
    if (!(size < 1e9) || (size && size < 1e-6)) {
        to += snprintf(to, sizeof(Human), "%.3g", value);
    } else {
        int decimals = size == (double)(int64_t)size || size >= 100 ? 0 : decimals_for(size, 3);
        *to = '-';
        to = format_decimal(to + (value < 0), (uint64_t)(size * real_powers_of_ten[decimals] + 0.5),
                            (unsigned)decimals);
    }
    memcpy(to, unit->text, sizeof unit->text);
    return to + unit->size;
}

/* The units end with one of no size. */
static inline char *put_scaled(char *to, double value, double step, const Unit *units)
{
    for (; units[1].size && fabs(value) >= step - 0.5; units++)
        value /= step;
    return put_human(to, value, units);
}

char *format_human_bytes(char *to, double bytes)
{
    static const Unit units[] = {{" B", 2},   {" KiB", 4}, {" MiB", 4}, {" GiB", 4},
                                 {" TiB", 4}, {" PiB", 4}, {" EiB", 4}, {"", 0}};
    return put_scaled(to, bytes, 1024, units);
}

char *format_human_ns(char *to, double ns)
{
    static const Unit units[] = {{" ns", 3}, {" us", 3}, {" ms", 3}, {" s", 2}, {"", 0}};
    return put_scaled(to, ns, 1000, units);
}

char *format_human_number(char *to, double value)
{
    static const Unit units[] = {{"", 0},   {" k", 2}, {" M", 2}, {" G", 2},
                                 {" T", 2}, {" P", 2}, {" E", 2}, {"", 0}};
    return fabs(value) < 1e6 ? put_human(to, value, units) : put_scaled(to, value, 1000, units);
}
