/* The calls of a timeline, packed into about a dozen bytes each until its intervals are known. */
#ifndef IOHIST_CALL_LOG_H
#define IOHIST_CALL_LOG_H

#include "spool.h"

typedef struct {
    uint64_t start_ns, dur_ns, bytes, group;
} LoggedCall;

typedef struct {
    Spooled spooled;
    uint64_t first_start_ns;
    size_t groups_at; /* in `groups`, from 1, if a part gave them other ids */
} CallBlock;

/* All but the spool, which parts share, starts as zeros. */
typedef struct {
    Spool *spool;
    VEC(CallBlock) blocks;
    VEC(uint32_t) groups;
    Buffer latest;
    uint64_t first_start_ns;
    bool has_failed;
} CallLog;

void call_log_add(CallLog *log, LoggedCall call);

/* Makes a block of the latest calls. */
void call_log_seal(CallLog *log);

/* `ids` are the whole's for each of a sealed part's groups, or NULL if they are the same. */
void call_log_merge(CallLog *whole, const CallLog *part, const uint32_t *ids, size_t count);

typedef VEC(LoggedCall) LoggedCalls;

/* Replaces `calls` with those of one block. */
void call_log_read(const CallLog *log, size_t block, Buffer *room, LoggedCalls *calls);

void call_log_free(CallLog *log);

#endif
