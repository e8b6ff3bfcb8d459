/* Each part fills its own stretch of the result, and the merge closes the gaps. */
#include "choose.h"

#include "common/read/parts.h"

enum { PLACES_PER_PART = 65536 };

typedef struct {
    IsChosen is_chosen;
    void *context;
    size_t first;
    uint32_t *room, *chosen; /* a part's `chosen` is NULL until it starts */
    size_t count;
} Choice;

static void choose_among(void *state, uint64_t first, uint64_t end)
{
    Choice *choice = state;
    Choice own = *choice;
    own.chosen = own.chosen ? own.chosen : own.room + first;
    for (uint64_t place = own.first + first; place < own.first + end; place++)
        if (own.is_chosen(own.context, (uint32_t)place))
            own.chosen[own.count++] = (uint32_t)place;
    *choice = own;
}

static void *fork_choice(void *state)
{
    const Choice *whole = state;
    Choice *part = ecalloc(1, sizeof *part);
    *part = (Choice){whole->is_chosen, whole->context, whole->first, whole->room};
    return part;
}

static bool merge_choice(void *whole_state, void *part_state)
{
    Choice *whole = whole_state, *part = part_state;
    if (part->chosen != whole->chosen + whole->count)
        memmove(whole->chosen + whole->count, part->chosen, part->count * sizeof *part->chosen);
    whole->count += part->count;
    return true;
}

void choose(Indices *to, size_t first, size_t end, IsChosen is_chosen, void *context)
{
    static const Parting parting = {fork_choice, merge_choice, free};
    if (first >= end)
        return;
    vec_reserve(to, to->count + end - first);
    Choice whole = {is_chosen, context, first, to->items + to->count, to->items + to->count};
    work_in_parts(end - first, PLACES_PER_PART, choose_among, &parting, &whole);
    to->count += whole.count;
}
