/* The hosts, in order of appearance. One name is one host, unless the input shows otherwise. */
#ifndef COREACT_MACHINES_H
#define COREACT_MACHINES_H

#include "track.h"

typedef struct Machine Machine;

struct Machine {
    Host host;
    Track track;
    bool is_in_stream, has_own_topology;

    /* What tells it from another of its name, with host.stated_cpus, where known. */
    char *prefix_host;

    /* In the first of a name: the others are NAME#2 and so on. */
    PastCaptures past;
    Machine *last_namesake;
    size_t namesakes;
};

/* All zeros is none. */
typedef struct {
    Map names;
    VEC(Machine *) all; /* by id in `names` */
} Machines;

/* The last one of that name, or NULL. */
Machine *machines_find(const Machines *machines, Text name);

/* Another, even if the name is taken. */
Machine *machines_add(Machines *machines, Text name, Recorder *recorder);

/* Takes over the part's, unless they share a name with the whole's. */
bool machines_merge(Machines *whole, Machines *part, Recorder *recorder);

void machines_free(Machines *machines);

#endif
