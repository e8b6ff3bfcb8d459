/* Finding the next thing in an input that a dialect claims: for the read loop, also in parts. */
#ifndef COMMON_RECOGNISE_H
#define COMMON_RECOGNISE_H

#include "common/read/dialect.h"
#include "common/read/prefix.h"

typedef struct {
    unsigned forms;       /* of all the dialects together */
    const char *marks[9]; /* the first is NULL unless every line must hold one to be claimed */
} Recogniser;

Recogniser recogniser_for(const Reading *reading);

/* The dialect that claims the first bytes of an operand, or NULL. */
const Dialect *recognise_binary(const Recogniser *recogniser, Input *in);

/*
 * Passes over what none claims, and returns the dialect that claims what is next; NULL at the end.
 * Given `prefix`, it also stops, with NULL and that set, at a line that is ours but for a prefix.
 */
const Dialect *recognise_next(const Recogniser *recogniser, Input *in, const PrefixForm **prefix);

/* Whether a dialect could start at the line, perhaps under prefixes. Nothing more is read. */
bool recognise_line(const Input *in, Text line);

#endif
