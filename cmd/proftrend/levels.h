/* Cutting a series of numbers into stretches that each keep one level. */
#ifndef PROFTREND_LEVELS_H
#define PROFTREND_LEVELS_H

#include "common/compare/statistics.h"

typedef struct {
    size_t start;       /* the index of its first value; it ends where the next level starts */
    double count, mean; /* of its values, outliers apart */
    double p_value;     /* of the step to it, allowing for the search; NAN for the first */
} Level;

typedef struct {
    VEC(Level) list;
    double deviation, freedom; /* of the values about their levels */
} Levels;

/* In flat noise there is a second level with the chance `false_alarms`. No values, no levels. */
Levels levels_find(const double *values, size_t count, double false_alarms);

/* Whether one more value belongs to the last level. */
TTest test_against_last(const Levels *levels, double value);

#endif
