/* Whether a call starts where the one before it ended. All zeros is an empty one. */
#ifndef IOHIST_SEQUENCE_H
#define IOHIST_SEQUENCE_H

#include "record.h"

typedef enum { STEP_FIRST, STEP_SEQUENTIAL, STEP_JUMP } Step;

typedef struct {
    uint64_t offset;
    uint32_t pid;
    bool is_set;
} Position;

/* A call that a part took for the first of its process, or even of its stream. */
typedef struct {
    Position start;
    uint32_t stream, group;
    bool starts_stream;
} FirstCall;

typedef struct {
    Map streams; /* kind, rank, host, source and file */
    VEC(Position) last_ends;
    IntMap turns; /* stream and pid, where several processes take turns */
    VEC(uint64_t) turn_end_offsets;
    Buffer key;
    bool is_part;
    VEC(FirstCall) firsts;
} Sequence;

/*
 * Compares an event that has an offset with the last one on its file. But for a disk's requests, it
 * may also follow its own process's last one, so that processes which each go in order are
 * sequential.
 */
Step sequence_step(Sequence *sequence, const Event *event, uint32_t group);

/* Tells what each of the part's `firsts` really was. `groups` has the whole's id for the part's. */
typedef void (*TakeStep)(void *context, uint32_t group, Step step);
void sequence_merge(Sequence *whole, const Sequence *part, const uint32_t *groups, TakeStep take,
                    void *context);

void sequence_free(Sequence *sequence);

#endif
