/* Long names, above all paths and those of C++, cut down to what tells them apart. */
#ifndef COMMON_SHORTEN_H
#define COMMON_SHORTEN_H

#include "common/base/alloc.h"

/* (Room){40} is 40 bytes. */
typedef struct {
    double width;
    double (*measure)(Text text, const void *context);
    const void *context;
} Room;

/* Adds the text, with its middle given up for dots if it does not fit. */
void add_cut_to_fit(Buffer *to, Text text, Room room);

/* Gives up the least telling parts until it fits. The result is in the arena, and terminated. */
Text shorten_name(Text name, Room room, Arena *arena);

/* The same for many, so that different names stay different: "f [Advect]" and "f [Diffuse]". */
void shorten_names(const Text *names, size_t count, Room room, Arena *arena, Text *shortened);

#endif
