/* Numbered items in parts. They go in turn while no thread is spare, as does one that is refused.
 */
#include "common/base/threads.h"
#include "common/read/workers.h"

typedef struct {
    WorkOn work;
    uint64_t count, per_part;
} Items;

static void work_on_items(const Items *items, void *state, uint64_t number)
{
    uint64_t first = number * items->per_part, left = items->count - first;
    items->work(state, first, first + (left < items->per_part ? left : items->per_part));
}

static void work_on_part(void *context, Part *part)
{
    work_on_items(context, part->state, part->number);
}

void work_in_parts(uint64_t count, uint64_t per_part, WorkOn work, const Parting *parting,
                   void *whole)
{
    per_part = per_part * part_bytes() / USUAL_PART_BYTES;
    Items items = {work, count, per_part ? per_part : 1};
    if (count <= items.per_part || threads_allowed() == 1) {
        work(whole, 0, count);
        return;
    }
    const Work parts = {parting, whole, &items, .work = work_on_part};
    uint64_t end = (count - 1) / items.per_part + 1;
    for (uint64_t next = 0; next < end; next++) {
        if (thread_is_spare() && (next = workers_run(&parts, next, end)) == end)
            break;
        work_on_items(&items, whole, next);
    }
}
