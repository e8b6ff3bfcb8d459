/* Raw text in parts. Where calls have no ids, each part has counted lines from its own start. */
#include "readers.h"

static Numbering *numbering_in_whole(Rocm *whole, const Rocm *part, uint32_t process)
{
    uint32_t same = process_of_key(&whole->run, map_key(&part->run.process_keys, process));
    return vec_at(&whole->numbering, same);
}

/* A call without an id is damaged if earlier ones had ids, which the part could not know. */
static bool numbers_alike(Rocm *whole, const Rocm *part)
{
    for (uint32_t process = 0; process < part->numbering.count; process++) {
        const Numbering *own = &part->numbering.items[process];
        const Numbering *before = numbering_in_whole(whole, part, process);
        for (size_t layer = HIP_CALL; layer <= HSA_CALL; layer++)
            if (own->lacks_ids[layer] && (before->has_ids[layer] || own->has_ids[layer]))
                return false;
    }
    return true;
}

static void renumber_calls(Run *part, const uint64_t *of_process)
{
    uint64_t *offsets = ecalloc(part->traits.count, sizeof *offsets);
    for (size_t i = 0; i < part->traits.count; i++) {
        const Traits *traits = &part->traits.items[i];
        if (traits->origin == HIP_CALL && traits->role != ROLE_NONE)
            offsets[i] = of_process[traits->process];
    }
    run_offset_ids(part, offsets);
}

static bool merge_numbered(void *whole_state, void *part_state)
{
    Rocm *whole = whole_state, *part = part_state;
    if (!numbers_alike(whole, part))
        return false;
    uint64_t *offsets = ecalloc(part->run.processes.count, sizeof *offsets);
    bool any_is_counted = false;
    for (uint32_t process = 0; process < part->numbering.count; process++) {
        const Numbering *own = &part->numbering.items[process];
        Numbering *all = numbering_in_whole(whole, part, process);
        offsets[process] = own->lacks_ids[HIP_CALL] ? all->hip_lines : 0;
        any_is_counted |= own->lacks_ids[HIP_CALL];
        all->hip_lines += own->hip_lines;
        all->has_ids[HIP_CALL] |= own->has_ids[HIP_CALL];
        all->has_ids[HSA_CALL] |= own->has_ids[HSA_CALL];
    }
    if (any_is_counted)
        renumber_calls(&part->run, offsets);
    free(offsets);
    return rocm_merge(whole, part);
}

const Parting numbered_parting = {rocm_fork, merge_numbered, rocm_free};
