#include "common/compare/statistics.h"

#include <math.h>

#include "common/base/number.h"

/* An outlier counts as this many robust deviations from its side's median, and no more. */
enum { OUTLIER_DEVIATIONS = 5 };

static int by_value(const void *left, const void *right)
{
    return COMPARE(*(const double *)left, *(const double *)right);
}

/* Hoare's selection. Input that defeats its pivots is sorted instead. */
static void select_nth(double *values, ptrdiff_t count, ptrdiff_t nth)
{
    ptrdiff_t low = 0, high = count - 1;
    for (int rounds = 0; low < high; rounds++) {
        if (rounds == 64) {
            qsort(values + low, (size_t)(high - low + 1), sizeof *values, by_value);
            return;
        }
        double pivot = values[nth];
        ptrdiff_t up = low, down = high;
        while (up <= down) {
            while (values[up] < pivot)
                up++;
            while (pivot < values[down])
                down--;
            if (up <= down) {
                double moved = values[up];
                values[up++] = values[down];
                values[down--] = moved;
            }
        }
        low = down < nth ? up : low;
        high = nth < up ? down : high;
    }
}

double median(double *values, size_t count)
{
    if (count < 2)
        return count ? values[0] : NAN;
    size_t middle = count / 2;
    select_nth(values, (ptrdiff_t)count, (ptrdiff_t)middle);
    if (count % 2)
        return values[middle];
    double below = values[0];
    for (size_t i = 1; i < middle; i++)
        below = values[i] > below ? values[i] : below;
    return below / 2 + values[middle] / 2;
}

double robust_deviation(double *sizes, size_t count)
{
    const double normal_quartile = 0.6744897501960817;
    return median(sizes, count) / normal_quartile;
}

/* Counted from the first value, so that equal values have exactly their mean and no variance. */
Moments moments_of(const double *values, size_t count)
{
    double sum = 0, squares = 0, n = (double)count;
    for (size_t i = 0; i < count; i++)
        sum += values[i] - values[0];
    double mean = count ? values[0] + sum / n : NAN;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    return (Moments){n, mean, count > 1 ? squares / (n - 1) : 0};
}

double spread_pct(const double *values, size_t count)
{
    if (count < 2)
        return NAN;
    Moments moments = moments_of(values, count);
    return moments.variance > 0 ? 100 * sqrt(moments.variance) / fabs(moments.mean) : 0;
}

bool take_logarithms(double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (values[i] <= 0)
            return false;
    for (size_t i = 0; i < count; i++)
        values[i] = log(values[i]);
    return true;
}

static double log_gamma(double x)
{
    int sign;
    return lgamma_r(x, &sign);
}

/* The regularised incomplete beta function, by its continued fraction and Lentz's method. */
static double incomplete_beta(double a, double b, double x)
{
    const double tiny = 1e-300;
    double fraction = 1, c = 1, d = 0;
    for (int i = 1; i < 2000 && fabs(c * d - 1) > 1e-15; i++) {
        double m = floor(i / 2.), top = i % 2 ? -(a + m) * (a + b + m) : m * (b - m);
        double term = top * x / ((a + i - 1) * (a + i));
        d = 1 / (1 + term * d + tiny);
        c = 1 + term / c + tiny;
        fraction *= c * d;
    }
    double log_beta = log_gamma(a) + log_gamma(b) - log_gamma(a + b);
    return exp(a * log(x) + b * log1p(-x) - log_beta) / (a * fraction);
}

double t_tail(double t, double freedom)
{
    if (isnan(t))
        return NAN;
    /* The fraction converges quickly on one side of the distribution's bulk. */
    double a = freedom / 2, x = freedom / (freedom + t * t);
    double both_tails =
        x < (a + 1) / (a + 2.5) ? incomplete_beta(a, 0.5, x) : 1 - incomplete_beta(0.5, a, 1 - x);
    return t > 0 ? both_tails / 2 : 1 - both_tails / 2;
}

TTest t_test_of(double difference, double error, double freedom, double runs)
{
    return (TTest){difference == 0 ? 0 : difference / error, freedom, runs};
}

TTest t_test(Moments before, Moments after)
{
    double freedom = before.count + after.count - 2, inverse = 1 / before.count + 1 / after.count;
    double a = before.variance / before.count, b = after.variance / after.count, variance = a + b;
    if (before.count < 3 || after.count < 3)
        variance = ((before.count - 1) * before.variance + (after.count - 1) * after.variance) /
                   freedom * inverse;
    else if (variance * variance > 0)
        freedom = variance * variance / (a * a / (before.count - 1) + b * b / (after.count - 1));
    return t_test_of(after.mean - before.mean, sqrt(variance), freedom, 2 / inverse);
}

/* One run on a bad node would otherwise widen the spread enough to hide any change. */
static void pull_in_outliers(double *values, size_t before, size_t count)
{
    double centres[] = {median(values, before), median(values + before, count - before)};
    Numbers sizes = {0};
    for (size_t i = 0; i < count; i++)
        if (values[i] != centres[i >= before])
            *vec_push(&sizes) = fabs(values[i] - centres[i >= before]);
    double reach = OUTLIER_DEVIATIONS * robust_deviation(sizes.items, sizes.count);
    for (size_t i = 0; sizes.count && i < count; i++)
        values[i] =
            fmax(centres[i >= before] - reach, fmin(centres[i >= before] + reach, values[i]));
    vec_free(&sizes);
}

TTest test_repeats(double *values, size_t before, size_t after)
{
    if (!before || !after || before + after < FREEDOM_MIN + 2)
        return NO_TEST;
    take_logarithms(values, before + after);
    pull_in_outliers(values, before, before + after);
    return t_test(moments_of(values, before), moments_of(values + before, after));
}

double holm_threshold(double *p_values, size_t count, double false_alarms)
{
    if (count)
        qsort(p_values, count, sizeof *p_values, by_value);
    size_t left = count;
    while (left > 1 && p_values[count - left] <= false_alarms / (double)left)
        left--;
    return left ? false_alarms / (double)left : false_alarms;
}

unsigned runs_to_settle(TTest test, double threshold)
{
    const double four_in_five = 0.8416; /* the normal distribution's quantile */
    unsigned runs = (unsigned)test.runs + 1;
    while (runs < RUNS_MAX &&
           t_tail(fabs(test.t) * sqrt(runs / test.runs) - four_in_five, 2. * runs - 2) > threshold)
        runs += 1 + runs / 10;
    return runs;
}
