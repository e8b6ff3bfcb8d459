/*
 * The arrows of rocprof's JSON, which are all that links a call to its ops there. A call has one
 * arrow, to its last op. It starts in the middle or at the end of the call, but never after the op
 * does; so where the GPU's clock is behind, it starts before the call, and only its order tells.
 */
#ifndef ARROWS_H
#define ARROWS_H

#include "rocm.h"

/* A place on the display, in whose words a section is a pid and a lane a tid. */
typedef struct {
    uint64_t section, lane, time_us;
} Spot;

typedef struct {
    Spot from, to;
} Arrow;

typedef struct {
    Spot end;
    uint64_t start_us;
    uint32_t id;
    NameId name, kernel;
    bool has_arrow;
} DrawnCall;

typedef struct {
    Spot start;
    Event event;
} DrawnOp;

/* Each in the order of the file. All zeros is empty. */
typedef struct {
    VEC(DrawnCall) calls;
    VEC(DrawnOp) ops;
    VEC(Arrow) arrows;
} Drawing;

/* Adds what came later, with the ids of its calls counted on. */
void drawing_merge(Drawing *whole, const Drawing *part, const Renumbering *new);

/* Gives each op the id of its call, where the arrows tell. */
void follow_arrows(Drawing *drawing, Rocm *rocm);

void drawing_free(Drawing *drawing);

#endif
