/* The expected values are SciPy 1.10's: stats.t.sf, ttest_ind, variation, median_abs_deviation. */
#include <math.h>

#include "common/compare/statistics.h"
#include "tests/bench/random.h"
#include "tests/common/support.h"

#define assert_near(actual, expected)               \
    do {                                            \
        double got_ = (actual);                     \
        if (!(fabs(got_ / (expected)-1) < 1e-8))    \
            fail_msg("%s is %.12g", #actual, got_); \
    } while (0)

#define BEFORE 1.46, 0.9385, 0.85, 2.109, 1.739
#define AFTER 2.75, 2.207, 5.938, 4.91, 7.25, 3.5

static void tails_of_t(void **state)
{
    static const double cases[][3] = {
        {0, 5, 0.5},
        {0.3, 1, 0.407226420922},
        {1, 2, 0.211324865405},
        {-2, 7.5, 0.958551502351},
        {2.5, 4, 0.033383272406},
        {4, 8, 0.00197488640172},
        {12, 38, 8.52562000142e-15},
        {1.5, 1000, 0.066965019411},
        {6, 100000, 9.89964727801e-10},
        {40, 3, 1.71903403946e-05},
        {-INFINITY, 4, 1},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_near(t_tail(cases[i][0], cases[i][1]), cases[i][2]);
}

static void tests_and_spreads(void **state)
{
    double values[] = {BEFORE, AFTER};
    assert_near(spread_pct(values, 5), 37.528364367865116);
    TTest plain = t_test(moments_of(values, 5), moments_of(values + 5, 6));
    assert_near(plain.t, 3.6117698770643694);
    assert_near(two_sided_p(plain), 0.011627183421098147);
    assert_near(two_sided_p(test_repeats(values, 5, 6)), 0.0019400480353046698);
    assert_near(two_sided_p(test_repeats((double[]){BEFORE, AFTER}, 5, 2)), 0.09646923121318428);

    double after[] = {AFTER}, centre = median(after, 6);
    for (size_t i = 0; i < 6; i++)
        after[i] = fabs(after[i] - centre);
    assert_near(robust_deviation(after, 6), 2.3632679362979294);
}

static void few_runs_exact_counts_and_outliers(void **state)
{
    assert_true(isnan(test_repeats((double[]){1, 2, 3, 8, 9}, 3, 2).t));
    assert_true(two_sided_p(test_repeats((double[]){.1, .1, .1, .1, .1, .1}, 3, 3)) == 1);
    assert_true(two_sided_p(test_repeats((double[]){0, 0, 0, 1, 1, 1}, 3, 3)) == 0);
    double bad_node[] = {1, 1.02, 0.97, 1.04, 0.99, 2, 2.05, 1.96, 2.02, 50};
    assert_true(two_sided_p(test_repeats(bad_node, 5, 5)) < 1e-3);
}

static void medians_halve_their_values(void **state)
{
    Random random = {1};
    for (int round = 0; round < 500; round++) {
        double values[60];
        size_t count = random_between(&random, 1, LENGTH(values)), below = 0, above = 0;
        for (size_t i = 0; i < count; i++)
            values[i] = (double)random_below(&random, 2 + (unsigned)round);
        double middle = median(values, count);
        for (size_t i = 0; i < count; i++)
            below += values[i]<middle, above += values[i]> middle;
        assert_true(below <= count / 2 && above <= count / 2);
    }
    assert_near(median((double[]){9, 1, 4, 2}, 4), 3);
}

static void holm_steps_down_until_a_test_fails(void **state)
{
    assert_near(holm_threshold((double[]){0.04, 0.01, 0.03, 0.005}, 4, 0.05), 0.025);
    assert_near(holm_threshold((double[]){0.02, 0.03, 0.04}, 3, 0.05), 0.05 / 3);
    assert_near(holm_threshold((double[]){0.04, 0.01}, 2, 0.05), 0.05);
}

/* By the noncentral t distribution, a change of one deviation needs 14 runs a side, or 26. */
static void runs_that_would_settle_it(void **state)
{
    TTest one_deviation = {sqrt(5. / 2), 8, 5};
    assert_in_range(runs_to_settle(one_deviation, 0.05), 13, 16);
    assert_in_range(runs_to_settle(one_deviation, 0.005), 25, 28);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tails_of_t),
        cmocka_unit_test(tests_and_spreads),
        cmocka_unit_test(few_runs_exact_counts_and_outliers),
        cmocka_unit_test(medians_halve_their_values),
        cmocka_unit_test(holm_steps_down_until_a_test_fails),
        cmocka_unit_test(runs_that_would_settle_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
