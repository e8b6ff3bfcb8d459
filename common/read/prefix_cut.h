/* Takes a prefix of one form from line after line, faster than matching each. */
#ifndef COMMON_PREFIX_CUT_H
#define COMMON_PREFIX_CUT_H

#include "common/read/prefix.h"

/* A prefix that was parsed. One that differs from it only in digits has the same parts. */
typedef struct {
    char text[PREFIX_BYTES_MAX];
    size_t length, writer_at, writer_bytes;
} PrefixShape;

/* All but the form starts as zeros. */
typedef struct {
    const PrefixForm *form;
    PrefixShape shapes[4];
    size_t last_shape, oldest_shape;
    bool tags_have_no_space;
} PrefixCutter;

/* What one writer wrote, up to the end of the line or the next tag. */
typedef struct {
    Text writer, text; /* the former is empty where there is no prefix */
    bool ends_line;    /* else the launcher broke it off */
} Piece;

/* Removes the first piece of a line that lies in an Input's buffer. */
Piece prefix_cut(PrefixCutter *cutter, Text *line);

#endif
