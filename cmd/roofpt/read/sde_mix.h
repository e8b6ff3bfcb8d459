/* One SDE mix file after another, put together from their sections. */
#ifndef ROOFPT_SDE_MIX_H
#define ROOFPT_SDE_MIX_H

#include "sde_run.h"

typedef enum { FILE_START, OF_THREAD, ALL_THREADS_START, OF_FUNCTION, OF_PROCESS } SdeSectionKind;

typedef struct {
    SdeSectionKind kind;
    uint32_t images; /* at the start: stands for the threads' ids and the images' addresses */
    uint64_t thread; /* its number; at the start the first OS-TID, or 0 */
    uint64_t instructions;
    uint64_t line_number;
    Text function;
    SdeWork work;
} SdeSection;

typedef struct {
    uint32_t name;
    Text counter;
    uint64_t count;
    double weight;
    Quantity quantity;
} SdeRow;

/* Set the first two, and leave the rest zero. Histograms are held until the file proves whole. */
typedef struct {
    Input *in;
    Readers *readers;
    bool is_damaged, in_all_threads;
    SdeRun held;
    VEC(SdeRow) rows; /* only for the `counters` table */
    size_t named_rows;
    Arena counters;
} SdeMix;

/* Keeps a row of the section that is being read. */
void sde_mix_add_row(SdeMix *mix, SdeRow row);

void sde_mix_add(SdeMix *mix, const SdeSection *section);

/* Forgets what is held, and frees its memory. */
void sde_mix_drop(SdeMix *mix);

#endif
