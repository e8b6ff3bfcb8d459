/*
 * The records and roofs that one thread has read in a row. A merge takes a part's batch as it is,
 * and only notes what its ids have become, so that nothing is copied in turn.
 */
#ifndef ROOFPT_BATCH_H
#define ROOFPT_BATCH_H

#include "roofs.h"

typedef VEC(uint32_t) Ids;

/* All zeros is empty. */
typedef struct {
    size_t first_record, first_roof; /* how many the batches before it hold */
    size_t records;
    VEC(uint64_t) words; /* the records, end to end: without unknown amounts they take a third */
    VEC(Ceilings *) ceilings;
    VEC(Roof) roofs;
    Ids names, sources; /* empty while the ids are still its study's */
} Batch;

/* Copies the record, and its ceilings. */
void batch_add(Batch *batch, const Record *record);

/* Copies out the record at a word, of which the first is 0, and returns where the next is. */
size_t batch_record(const Batch *batch, size_t word, Record *record);

static inline Roof batch_roof(const Batch *batch, size_t index)
{
    Roof roof = batch->roofs.items[index];
    if (batch->sources.count) {
        roof.source = batch->sources.items[roof.source];
        roof.label = batch->sources.items[roof.label];
    }
    return roof;
}

/* A name's records lie anywhere, and waiting for each would take a third of the time. */
__attribute__((always_inline)) static inline void batch_prefetch(const Batch *batch, size_t word)
{
    enum { LINE_BYTES = 64 };
    for (size_t at = 0; at < offsetof(Record, amounts) + LINE_BYTES; at += LINE_BYTES)
        __builtin_prefetch((const char *)&batch->words.items[word] + at);
}

/* From now on it gives these ids for those that it gave. */
void batch_renumber(Batch *batch, const Ids *names, const Ids *sources);

void batch_free(Batch *batch);

#endif
