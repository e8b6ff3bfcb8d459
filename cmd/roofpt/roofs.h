/* The ceilings that have been given, and which of them applies to a point. */
#ifndef ROOFPT_ROOFS_H
#define ROOFPT_ROOFS_H

#include "common/base/map.h"
#include "record.h"

typedef enum { FROM_FILE, BY_HAND, FROM_PROFILER } Origin;

typedef struct {
    uint32_t source;
    uint32_t label;   /* what the source calls it; an id as `source` is */
    double value;     /* GFLOP/s or GB/s */
    uint32_t machine; /* a profiler's serve those of its points from this machine that have none */
    uint8_t quantity; /* a Quantity */
    uint8_t origin;   /* an Origin */
    uint8_t hardware; /* the only Hardware that its benchmark runs on, or any */
} Roof;

/* Of several for one quantity, the highest applies. All zeros is none. */
typedef struct {
    size_t count;
    Ceilings by_hand, from_files[HARDWARE_COUNT];
    VEC(Ceilings *) by_source;
    IntMap machines;
    VEC(Ceilings) by_machine;
} Roofs;

typedef struct {
    double value; /* NAN if there is none */
    uint32_t source;
} Ceiling;

void roofs_add(Roofs *roofs, const Roof *roof);

/* Options come first, then the point's own file, other ceiling files, and the profiler's. */
Ceiling roofs_find(const Roofs *roofs, const Record *point, Quantity quantity);

void roofs_free(Roofs *roofs);

#endif
