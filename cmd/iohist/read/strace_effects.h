/* How lines and calls change the tasks and their descriptors. */
#ifndef IOHIST_STRACE_EFFECTS_H
#define IOHIST_STRACE_EFFECTS_H

#include "common/base/number.h"
#include "strace_calls.h"

static inline uint64_t descriptor_of(Text argument)
{
    uint64_t fd;
    if (argument.n >= 8 && argument.p[1] != 'x' && is_between(eight_digits(argument.p, &fd), 1, 7))
        return fd;
    return take_hex_or_decimal(&argument, &fd) ? fd : NO_DESCRIPTOR;
}

/* Puts a call's two halves together in the task's buffer, and returns its start. */
int64_t join_halves(Task *task, const Syscall *call, Text second_half);

/* For a call that has returned, other than an open. */
void change_descriptors(Task *task, const Syscall *call, const StraceResult *result);

#endif
