#include <inttypes.h>
#include <math.h>

#include "common/base/format.h"
#include "common/base/units.h"
#include "tests/common/support.h"

static void integers_agree_with_libc(void **state)
{
    Random random = {1};
    for (int i = 0; i < 100000; i++) {
        uint64_t value = random_next(&random) >> random_below(&random, 64), back = 0;
        char ours[FORMAT_MAX], libc[64];
        *format_u64(ours, value) = '\0';
        snprintf(libc, sizeof libc, "%" PRIu64, value);
        assert_string_equal(ours, libc);
        assert_true(parse_u64(text_of(libc), &back) && back == value);

        snprintf(libc, sizeof libc, "%" PRIu64 ":\xff/23456789012", value);
        Text rest = text_of(libc);
        assert_true(take_u64(&rest, &back) && back == value && rest.n == 14);
        Text digits = text_span(libc, rest.p);
        back = 0;
        assert_true(digits.n > 19 || (parse_padded_digits(digits, &back) && back == value));
        libc[random_below(&random, digits.n)] = ":/ \xb0"[i % 4];
        assert_false(parse_padded_digits(digits, &back));

        unsigned decimals = (unsigned)random_between(&random, 1, 18);
        uint64_t scale = powers_of_ten[decimals],
                 size = value / 2 - value / 2 % powers_of_ten[i % 4];
        int end = snprintf(libc, sizeof libc, "%" PRIu64 ".%0*" PRIu64, size / scale, (int)decimals,
                           size % scale);
        *format_decimal(ours, size, decimals) = '\0';
        assert_string_equal(ours, libc);
        while (libc[end - 1] == '0')
            end--;
        libc[end - (libc[end - 1] == '.')] = '\0';
        *format_fixed(ours, (int64_t)size, decimals) = '\0';
        assert_string_equal(ours, libc);

        *format_i64(ours, (int64_t)(0 - value)) = '\0';
        snprintf(libc, sizeof libc, "%" PRId64, (int64_t)(0 - value));
        assert_string_equal(ours, libc);
    }
}

static void integers_that_do_not_fit_are_refused(void **state)
{
    uint64_t u;
    int64_t i;
    assert_true(parse_u64(TEXT("18446744073709551615"), &u) && u == UINT64_MAX);
    assert_true(parse_u64(TEXT("000000000000000000000007"), &u) && u == 7);
    assert_false(parse_u64(TEXT("18446744073709551616"), &u));
    assert_false(parse_u64(TEXT(""), &u) || parse_u64(TEXT("-1"), &u) || parse_u64(TEXT("1 "), &u));
    assert_true(parse_i64(TEXT("-9223372036854775808"), &i) && i == INT64_MIN);
    assert_false(parse_i64(TEXT("9223372036854775808"), &i));
    Text hex = TEXT("0x7fF)"), wide = TEXT("0x10000000000000000");
    assert_true(take_hex_or_decimal(&hex, &u) && u == 0x7ff && hex.n == 1);
    assert_false(take_hex_or_decimal(&wide, &u));
    u = UINT64_MAX - 1;
    assert_false(add_u64(&u, 2));
    assert_true(add_u64(&u, 1) && u == UINT64_MAX);
}

static void doubles_agree_with_libc(void **state)
{
    Random random = {2};
    for (int i = 0; i < 100000; i++) {
        double value = (random_fraction(&random) - 0.3) *
                       pow(10, (double)random_below(&random, 60) - 30),
               back;
        char text[FORMAT_MAX];
        snprintf(text, sizeof text, i % 2 ? "%.*g" : "%.*f", (int)random_below(&random, 19), value);
        assert_true(parse_double(text_of(text), &back) && back == strtod(text, NULL));

        *format_double(text, value) = '\0';
        assert_null(strchr(text, 'e'));
        assert_true(fabs(strtod(text, NULL) - value) <= fabs(value) * 5.1e-9);
    }
    double unused;
    const char *bad[] = {"", ".", "-", "nan", "inf", "1e", "1e999", "0x10", "1,5", "1.5 "};
    for (size_t i = 0; i < LENGTH(bad); i++)
        assert_false(parse_double(text_of(bad[i]), &unused));
}

static void doubles_are_short_and_have_no_exponent(void **state)
{
    const struct {
        double value;
        const char *text;
    } cases[] = {{0.1 + 0.2, "0.3"},
                 {-0.0, "0"},
                 {2e-06, "0.000002"},
                 {1.012e5, "101200"},
                 {1 / 12.0, "0.0833333333"},
                 {9.9999999996, "10"},
                 {-2.5, "-2.5"},
                 {12345678901.4, "12345678901"},
                 {1e20, "100000000000000000000"}};
    char text[FORMAT_MAX];
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_text(text_span(text, format_double(text, cases[i].value)), cases[i].text);
    double back;
    assert_true(parse_double(text_span(text, format_double(text, -3e-323)), &back) &&
                back == -3e-323);
    assert_true(format_double(text, -1.7e308) - text < FORMAT_MAX);
    assert_text(text_span(text, format_fixed(text, -1050, 3)), "-1.05");
    assert_text(text_span(text, format_fixed(text, 10000, 2)), "100");
}

static void fixed_point_takes_either_mark(void **state)
{
    int64_t value;
    for (int i = 0; i <= 100000; i++) {
        char text[32];
        snprintf(text, sizeof text, "%d%c%02d", i / 100, i % 3 ? '.' : ',', i % 100);
        assert_true(parse_fixed(text_of(text), 2, &value) && value == i);
    }
    assert_true(parse_fixed(TEXT("92.5"), 2, &value) && value == 9250);
    assert_true(parse_fixed(TEXT("-0.125"), 2, &value) && value == -13);
    assert_true(parse_fixed(TEXT("-1.25"), 2, &value) && value == -125);
    assert_true(parse_fixed(TEXT("1700000000.000001"), 9, &value) && value == 1700000000000001000);
    assert_false(parse_fixed(TEXT("9x.50"), 2, &value) || parse_fixed(TEXT("1."), 2, &value));
    assert_false(parse_fixed(TEXT("99999999999.0"), 9, &value));
}

static void locales_are_told_apart(void **state)
{
    uint64_t whole;
    double real;
    assert_true(parse_local_u64(TEXT("4.595.014.128"), ',', &whole) && whole == 4595014128);
    assert_true(parse_local_u64(TEXT("1\u202f234"), ',', &whole) && whole == 1234);
    assert_true(parse_local_u64(TEXT("12,34,567.00"), '.', &whole) && whole == 1234567);
    assert_false(parse_local_u64(TEXT("1,5"), '.', &whole) ||
                 parse_local_u64(TEXT("1,5"), ',', &whole));
    assert_true(parse_local_double(TEXT("-1.234,5"), ',', &real) && real == -1234.5);
    assert_int_equal(decimal_mark_of(TEXT("1,5")), ',');
    assert_int_equal(decimal_mark_of(TEXT("0.125")), '.');
    assert_int_equal(decimal_mark_of(TEXT("1234,567")), ',');
    assert_int_equal(decimal_mark_of(TEXT("1,234,567")), '.');
    assert_int_equal(decimal_mark_of(TEXT("1.234")) | decimal_mark_of(TEXT("1.2.3")), 0);
}

static void sizes_have_units(void **state)
{
    uint64_t bytes;
    assert_true(parse_size(TEXT("4K"), &bytes) && bytes == 4096);
    assert_true(parse_size(TEXT("1.5MiB"), &bytes) && bytes == 1572864);
    assert_true(parse_size(TEXT("1,5 MB"), &bytes) && bytes == 1500000);
    assert_true(parse_size(TEXT("010"), &bytes) && bytes == 10);
    const char *bad[] = {"", "K", "-1", "4kxyz", "1e3", "4.096", "16E", "16.5E"};
    for (size_t i = 0; i < LENGTH(bad); i++)
        assert_false(parse_size(text_of(bad[i]), &bytes));
}

static void people_get_three_digits(void **state)
{
    assert_string_equal(human_bytes(512).s, "512 B");
    assert_string_equal(human_bytes(4096).s, "4 KiB");
    assert_string_equal(human_bytes(1572864).s, "1.50 MiB");
    assert_string_equal(human_bytes(1048575).s, "1.00 MiB");
    assert_string_equal(human_ns(196532).s, "197 us");
    assert_string_equal(human_ns(-1.2e9).s, "-1.20 s");
    assert_string_equal(human_number(1 / 12.0).s, "0.0833");
    assert_string_equal(human_number(1234.4).s, "1234");
    assert_string_equal(human_number(2.44e9).s, "2.44 G");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_agree_with_libc),
        cmocka_unit_test(integers_that_do_not_fit_are_refused),
        cmocka_unit_test(doubles_agree_with_libc),
        cmocka_unit_test(doubles_are_short_and_have_no_exponent),
        cmocka_unit_test(fixed_point_takes_either_mark),
        cmocka_unit_test(locales_are_told_apart),
        cmocka_unit_test(sizes_have_units),
        cmocka_unit_test(people_get_three_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
