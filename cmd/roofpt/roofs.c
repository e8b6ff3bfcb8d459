#include "roofs.h"

static void raise_to(Ceilings *ceilings, const Roof *roof)
{
    ceilings_raise(ceilings, roof->quantity, roof->value, roof->source);
}

void roofs_add(Roofs *roofs, const Roof *roof)
{
    roofs->count++;
    if (roof->origin == BY_HAND) {
        raise_to(&roofs->by_hand, roof);
    } else if (roof->origin == FROM_PROFILER) {
        uint32_t id = intmap_intern(&roofs->machines, roof->machine);
        raise_to(vec_at(&roofs->by_machine, id), roof);
    } else {
        Ceilings **of_source = vec_at(&roofs->by_source, roof->source);
        if (!*of_source)
            *of_source = ecalloc(1, sizeof **of_source);
        raise_to(*of_source, roof);
        for (Hardware h = ANY_HARDWARE; h < HARDWARE_COUNT; h++)
            if (h == ANY_HARDWARE || roof->hardware == ANY_HARDWARE || roof->hardware == h)
                raise_to(&roofs->from_files[h], roof);
    }
}

/* Which of these ceilings serves a quantity, if any does. */
static Quantity match(const Ceilings *ceilings, Quantity quantity, bool by_hand)
{
    if (ceilings->given & ONLY(quantity) || !is_flops(quantity))
        return quantity;
    if (quantity == FLOPS_ANY) {
        Quantities peaks = ceilings->given & ALL_VECTOR;
        return __builtin_popcountll(peaks) == 1 ? take_quantity(&peaks) : quantity;
    }
    if (ONLY(quantity) & DENSE_FLOATS && ceilings->given & ONLY(MATRIX_ANY))
        return MATRIX_ANY;
    /* A file's peak that names no precision is the vector units'; --peak is for any point. */
    return by_hand || ONLY(quantity) & ALL_VECTOR ? FLOPS_ANY : quantity;
}

Ceiling roofs_find(const Roofs *roofs, const Record *point, Quantity quantity)
{
    if (quantity == NO_QUANTITY || (!roofs->count && !point->ceilings))
        return (Ceiling){NAN, 0};
    uint32_t machine = intmap_find(&roofs->machines, point->machine);
    const Ceilings *in_order[] = {
        &roofs->by_hand,
        point->source < roofs->by_source.count ? roofs->by_source.items[point->source] : NULL,
        &roofs->from_files[point->profiler->hardware],
        point->ceilings,
        machine == MAP_NONE ? NULL : &roofs->by_machine.items[machine],
    };
    for (size_t i = 0; i < LENGTH(in_order); i++) {
        const Ceilings *ceilings = in_order[i];
        if (!ceilings)
            continue;
        Quantity matched = match(ceilings, quantity, ceilings == &roofs->by_hand);
        if (ceilings->given & ONLY(matched))
            return (Ceiling){ceilings->values[matched], ceilings->sources[matched]};
    }
    return (Ceiling){NAN, 0};
}

void roofs_free(Roofs *roofs)
{
    for (size_t i = 0; i < roofs->by_source.count; i++)
        free(roofs->by_source.items[i]);
    vec_free(&roofs->by_source);
    vec_free(&roofs->by_machine);
    intmap_free(&roofs->machines);
}
