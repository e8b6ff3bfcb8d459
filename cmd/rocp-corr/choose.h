/* Picks out places in a long array, on all threads. */
#ifndef CHOOSE_H
#define CHOOSE_H

#include "run.h"

/* It may change only what belongs to its place. */
typedef bool (*IsChosen)(void *context, uint32_t place);

/* Adds those from `first` up to `end` that are chosen, in order. */
void choose(Indices *to, size_t first, size_t end, IsChosen is_chosen, void *context);

#endif
