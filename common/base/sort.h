/* Sorting millions of things by a number, several times faster than qsort. */
#ifndef COMMON_SORT_H
#define COMMON_SORT_H

#include "common/base/alloc.h"

typedef struct {
    uint64_t key, value;
} Keyed;

/* By rising key. Equal keys keep their order, so several keys can be sorted by, the least first. */
void sort_keyed(Keyed *items, size_t count);

/* A key that rises with the number. NAN comes after all numbers. */
static inline uint64_t key_of_double(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    if (__builtin_isnan(number))
        return UINT64_MAX;
    return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

#endif
