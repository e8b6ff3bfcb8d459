#include <math.h>

#include "common/base/sort.h"
#include "tests/bench/random.h"
#include "tests/common/support.h"

static void keys_rise_and_equal_ones_keep_their_order(void **state)
{
    (void)state;
    Random random = {1};
    for (int round = 0; round < 200; round++) {
        Keyed items[5000];
        uint64_t keys[LENGTH(items)], mask = random_next(&random);
        for (int i = 0; i < round % 6; i++)
            mask &= random_next(&random);
        size_t count = random_below(&random, LENGTH(items));
        for (size_t i = 0; i < count; i++)
            items[i] = (Keyed){keys[i] = (random_next(&random) & mask) >> i % (1 + round % 64), i};

        sort_keyed(items, count);
        for (size_t i = 0; i < count; i++)
            assert_true(items[i].key == keys[items[i].value]);
        for (size_t i = 1; i < count; i++)
            assert_true(items[i - 1].key < items[i].key ||
                        (items[i - 1].key == items[i].key && items[i - 1].value < items[i].value));
    }
}

static void keys_of_doubles_rise_with_them(void **state)
{
    (void)state;
    const double rising[] = {-INFINITY, -2, -1e-300, 0, 1e-300, 1, 1.5, INFINITY, -NAN};
    for (size_t i = 1; i < LENGTH(rising); i++)
        assert_true(key_of_double(rising[i - 1]) < key_of_double(rising[i]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_rise_and_equal_ones_keep_their_order),
        cmocka_unit_test(keys_of_doubles_rise_with_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
