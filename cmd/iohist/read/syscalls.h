/* The system calls that do I/O, and those that change what a descriptor or a task is. */
#ifndef IOHIST_SYSCALLS_H
#define IOHIST_SYSCALLS_H

#include "common/base/text.h"

typedef enum {
    /* These move data. */
    CALL_STREAM,         /* at the descriptor's position */
    CALL_OFFSET,         /* the offset is the last argument */
    CALL_OFFSET_FLAGS,   /* it comes before flags, and -1 means the position */
    CALL_MESSAGES,       /* the result counts messages, not bytes */
    CALL_SENDFILE,       /* to, from, offset */
    CALL_COPY,           /* from, offset, to, offset */
    CALL_ASYNCHRONOUS,   /* its transfers are not in the trace */
    CALL_OPEN,           /* path, flags */
    CALL_OPEN_AT,        /* directory, path, flags */
    CALL_CREATE_UNNAMED, /* returns a descriptor */
    CALL_CREATE_PAIR,    /* stores two */
    CALL_DUP,
    CALL_FCNTL,
    CALL_CLOSE,
    CALL_CLOSE_RANGE,
    CALL_SEEK,
    CALL_LONG_SEEK,
    CALL_CLONE,
    CALL_EXIT,
    CALL_GET_TID,
    CALL_MAP, /* a trace that shows these would show lseek too */
    /* These matter only for their time. */
    CALL_ON_DESCRIPTOR,
    CALL_ON_PATH,
    CALL_ON_PATH_AT, /* directory, path */
    CALL_ON_ANYTHING,
} CallType;

typedef enum {
    OP_NONE,
    OP_READ,
    OP_WRITE,
    OP_COPY,
    OP_RECV,
    OP_SEND,
    OP_SYNC,
    OP_OPEN,
    OP_CLOSE,
    OP_STAT,
    OP_SEEK,
    OP_META,
    OP_COUNT
} CallOp;

typedef struct {
    char name[20];
    CallType type;
    CallOp op;
    const char *creates; /* in place of the name that -y would give */
} Syscall;

/* Of a line's name. NULL for a call that does not matter. */
const Syscall *syscall_named(Text name);

static inline bool call_moves_data(const Syscall *call)
{
    return call->type < CALL_ASYNCHRONOUS;
}

static inline bool call_is_only_timed(const Syscall *call)
{
    return call->type >= CALL_ON_DESCRIPTOR;
}

#endif
