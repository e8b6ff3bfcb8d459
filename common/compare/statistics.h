/* Telling a change from noise, in a few repeats of a measurement. */
#ifndef COMMON_STATISTICS_H
#define COMMON_STATISTICS_H

#include "common/base/alloc.h"

typedef VEC(double) Numbers;

/*
 * The share of whole verdicts that may be false alarms. The pages promise 5 %; the rest is a margin
 * for noise that is not quite normal.
 */
#define FALSE_ALARMS 0.035

/* With fewer degrees of freedom than this, which is six runs in all, noise cannot be told. */
enum { FREEDOM_MIN = 4 };

/* Reorders the values. NAN if there are none. */
double median(double *values, size_t count);

/* A standard deviation that outliers do not move, from the sizes of deviations; reorders them. */
double robust_deviation(double *sizes, size_t count);

typedef struct {
    double count, mean, variance; /* the variance of a single value is 0 */
} Moments;

Moments moments_of(const double *values, size_t count);

/* The standard deviation as a percentage of the mean; NAN for a single value. */
double spread_pct(const double *values, size_t count);

/* A machine's noise multiplies, so values that are all positive are tested as logarithms. */
bool take_logarithms(double *values, size_t count);

/* The chance that Student's t is above this. */
double t_tail(double t, double freedom);

typedef struct {
    double t;       /* positive for a rise; NAN if the runs are too few, infinite if none vary */
    double freedom; /* degrees of */
    double runs;    /* on each side, or as many as would give the same power */
} TTest;

#define NO_TEST ((TTest){__builtin_nan(""), 0, 0})

/* Of a difference whose standard error is known. */
TTest t_test_of(double difference, double error, double freedom, double runs);

/* Welch's test, or Student's if one side has under three values. */
TTest t_test(Moments before, Moments after);

/* That test on repeats, as logarithms and with outliers pulled in. The values are overwritten. */
TTest test_repeats(double *values, size_t before, size_t after);

static inline double two_sided_p(TTest test)
{
    return 2 * t_tail(__builtin_fabs(test.t), test.freedom);
}

/* Holm's method: of these tests together, those up to the result are significant. Sorts them. */
double holm_threshold(double *p_values, size_t count, double false_alarms);

enum { RUNS_MAX = 1000 };

/* About how many runs a side would bring the one-sided p-value under this, four times in five. */
unsigned runs_to_settle(TTest test, double threshold);

#endif
