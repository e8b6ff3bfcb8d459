/*
 * What one part hands on to a later one. Learning a report's thousands of names anew would double a
 * part's time, and merging every kernel of every part would be most of the work in turn.
 */
#include "ncu.h"

enum { KERNELS_MAX = 1024 };

NcuHelper *ncu_helper_take(NcuHelpers *idle)
{
    return idle->count ? idle->items[--idle->count] : ecalloc(1, sizeof(NcuHelper));
}

void ncu_helper_settle(NcuHelper *helper)
{
    for (uint32_t id = 0; id < helper->known; id++) {
        KernelSum *pending = &helper->kernels.items[id].pending;
        if (helper->is_merged && pending->record.profiler)
            kernel_sum_merge(&helper->kernels.items[id].sum, pending);
        kernel_sum_clear(pending);
    }
    if (helper->is_merged)
        helper->known = map_count(&helper->names);
    (void)vec_at(&helper->kernels, helper->known);
    helper->is_merged = false;
}

KernelSum *ncu_helper_sum(NcuHelper *helper, Text kernel)
{
    uint32_t id = map_count(&helper->names) < KERNELS_MAX ? map_intern(&helper->names, kernel)
                                                          : map_find(&helper->names, kernel);
    return id < helper->known ? &helper->kernels.items[id].pending : NULL;
}

void ncu_helpers_finish(NcuHelpers *idle, const NcuRun *run)
{
    while (idle->count) {
        NcuHelper *helper = idle->items[--idle->count];
        ncu_helper_settle(helper);
        for (uint32_t id = 0; id < helper->known; id++) {
            KernelSum *sum = &helper->kernels.items[id].sum;
            sum->record.host = run->record.host;
            sum->record.name = study_name(run->study, map_key(&helper->names, id));
            if (sum->record.profiler)
                study_add_launches(run->study, sum);
            vec_free(&sum->ceilings);
            vec_free(&helper->kernels.items[id].pending.ceilings);
        }
        vec_free(&helper->kernels);
        map_free(&helper->names);
        ncu_words_free(&helper->words);
        free(helper);
    }
    vec_free(idle);
}
