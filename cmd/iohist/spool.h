/*
 * Blocks of records that can be judged only once all are known. Past a few megabytes they wait in a
 * file. Any threads may put and get blocks at once.
 */
#ifndef IOHIST_SPOOL_H
#define IOHIST_SPOOL_H

#include <pthread.h>

#include "common/base/alloc.h"

typedef struct {
    pthread_mutex_t lock;
    char *memory;
    int fd;
    uint64_t bytes;
} Spool;

#define EMPTY_SPOOL ((Spool){PTHREAD_MUTEX_INITIALIZER, .fd = -1})

typedef struct {
    uint64_t at;
    size_t size;
} Spooled;

/* Empties the block. False after an error. */
bool spool_put(Spool *spool, Buffer *block, Spooled *spooled);

/* The block is then followed by 8 more bytes. Empty after an error. */
Text spool_get(const Spool *spool, Spooled spooled, Buffer *room);

void spool_free(Spool *spool);

#endif
