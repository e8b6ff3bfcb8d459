/*
 * What launchers and logs put before each line. prefix.c has a sample of each form.
 *
 * A prefix here is one layer. Under a CI's time stamp there may be a launcher's label, which is
 * found in turn, in the stream that is left once the stamps are gone.
 */
#ifndef COMMON_PREFIX_H
#define COMMON_PREFIX_H

#include "common/read/input.h"

enum { PREFIX_BYTES_MAX = 256, PREFIX_LAYERS_MAX = 4 };

/* How much it takes to believe that a line has the prefix, and does not just start like it. */
typedef enum {
    PREFIX_SURE,      /* nothing else looks like it */
    PREFIX_LIKELY,    /* the line is only ours without it, or the next lines have it too */
    PREFIX_DOUBTFUL,  /* "Note: " looks like a host, so the next lines must have it too */
    PREFIX_AMBIGUOUS, /* both: mpstat and strace start their own lines with a time */
} PrefixCertainty;

typedef enum {
    PREFIX_WHOLE_LINES,
    PREFIX_ON_PIECES, /* srun breaks a long line into pieces of SRUN_PIECE_BYTES */
    PREFIX_ON_BLOCKS, /* mpirun tags each block that it forwards, even within a line */
    PREFIX_WITH_PIDS, /* whole lines; where the pids take turns, the next form tells them apart */
} PrefixPlacing;

enum { SRUN_PIECE_BYTES = 1024 };

typedef struct {
    unsigned marks; /* that a line must have; if 0, it starts as the pattern does */
    const char *pattern;
    PrefixCertainty certainty;
    PrefixPlacing placing;
} PrefixForm;

/* The texts are parts of the line. A time stamp has none of them. */
typedef struct {
    size_t length;
    Text writer; /* all that tells this line's writer from others */
    Text host, rank;
} Prefix;

/* The first form that the line starts with, or NULL. It must lie in an Input's buffer. */
const PrefixForm *prefix_of(Text line, Prefix *prefix);

bool prefix_match(const PrefixForm *form, Text line, Prefix *prefix);

#endif
