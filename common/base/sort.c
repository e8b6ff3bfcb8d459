#include "common/base/sort.h"

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, FEW = 100 };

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

static void sort_by_digit(const Keyed *from, Keyed *to, size_t count, unsigned shift)
{
    size_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(from[i].key >> shift) % DIGITS + 1]++;
    for (size_t digit = 0; digit < DIGITS; digit++)
        starts[digit + 1] += starts[digit];
    for (size_t i = 0; i < count; i++)
        to[starts[(from[i].key >> shift) % DIGITS]++] = from[i];
}

/* A radix sort that passes over the bits in which all keys agree. */
void sort_keyed(Keyed *items, size_t count)
{
    if (count < FEW) {
        sort_few(items, count);
        return;
    }
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= items[i].key ^ items[0].key;
    if (!differing)
        return;

    Keyed *spare = erealloc(NULL, count, sizeof *spare), *from = items;
    while (differing) {
        unsigned shift = (unsigned)__builtin_ctzll(differing);
        Keyed *to = from == items ? spare : items;
        sort_by_digit(from, to, count, shift);
        differing &= ~((uint64_t)(DIGITS - 1) << shift);
        from = to;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
    free(spare);
}
