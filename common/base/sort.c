/* A radix sort from the highest digit down, so that all but its first pass stay in the cache. */
#include "common/base/sort.h"

enum { DIGIT_BITS_MAX = 11, FEW = 48 };

static void sort_few(Keyed *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        Keyed item = items[i];
        size_t at = i;
        for (; at && items[at - 1].key > item.key; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

static unsigned bits_of(uint64_t value)
{
    return 64 - (unsigned)__builtin_clzll(value);
}

static void sort_many(Keyed *items, Keyed *spare, size_t count)
{
    uint64_t low = items[0].key, high = low;
    bool is_sorted = true;
    for (size_t i = 1; i < count; i++) {
        is_sorted &= items[i].key >= high;
        low = items[i].key < low ? items[i].key : low;
        high = items[i].key > high ? items[i].key : high;
    }
    if (is_sorted)
        return;
    unsigned bits = bits_of(count) < DIGIT_BITS_MAX ? bits_of(count) : DIGIT_BITS_MAX;
    unsigned shift = bits_of(high - low) > bits ? bits_of(high - low) - bits : 0;
    size_t digits = (size_t)((high - low) >> shift) + 1, ends[(1 << DIGIT_BITS_MAX) + 1];
    memset(ends, 0, (digits + 1) * sizeof *ends);
    for (size_t i = 0; i < count; i++)
        ends[((items[i].key - low) >> shift) + 1]++;
    for (size_t digit = 0; digit < digits; digit++)
        ends[digit + 1] += ends[digit];
    for (size_t i = 0; i < count; i++)
        spare[ends[(items[i].key - low) >> shift]++] = items[i];
    memcpy(items, spare, count * sizeof *items);

    /* Digits that few items have are put right together. */
    size_t unsorted = 0;
    for (size_t digit = 0, start = 0; digit < digits; start = ends[digit++])
        if (ends[digit] - start >= FEW) {
            sort_few(items + unsorted, start - unsorted);
            sort_many(items + start, spare, ends[digit] - start);
            unsorted = ends[digit];
        }
    sort_few(items + unsorted, count - unsorted);
}

void sort_keyed(Keyed *items, size_t count)
{
    if (count < FEW) {
        sort_few(items, count);
        return;
    }
    Keyed *spare = erealloc(NULL, count, sizeof *spare);
    sort_many(items, spare, count);
    free(spare);
}
