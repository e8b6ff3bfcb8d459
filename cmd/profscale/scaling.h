/* How each name's time changes with the rank count, against the runs on the fewest ranks. */
#ifndef PROFSCALE_SCALING_H
#define PROFSCALE_SCALING_H

#include "common/base/sort.h"
#include "common/compare/samples.h"
#include "points.h"

/* One name on one rank count. What is unknown is NAN. */
typedef struct {
    Estimate time;
    double min_s, max_s;
    double speedup, efficiency, lost_s;
} Figures;

typedef struct {
    const Runs *runs;
    const Settings *settings;
    Points points;
    Figures *totals; /* by point */
    bool *wholes;    /* by key: its rows are those of whole runs */
} Scaling;

/* Points of one study. */
typedef struct {
    const Scaling *scaling;
    uint32_t first, end;
    VEC(Keyed) keys; /* by what they lose on the most ranks */
} Study;

Scaling scaling_of(Runs *runs, const Settings *settings);
void scaling_free(Scaling *scaling);

/* Start with (Study){scaling}. False after the last, when it has been freed. */
bool next_study(Study *study);

/* Fills in the figures of each of the study's points. */
void figures_of(const Study *study, uint32_t key, Samples *samples, Figures *figures);

/* Valid until the buffer changes. */
Text name_of(const Runs *runs, uint32_t key, Buffer *name);

#endif
