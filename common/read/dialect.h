/*
 * The one read loop. Each line that no reader has taken is offered to the program's dialects, in
 * order. The one that claims it reads for as long as it likes, then hands back by returning (after
 * input_unread, if it looked at a line that is not its own). So other output may surround a report,
 * and the dialect may change within a file.
 *
 * Lines with a prefix (prefix.c) lose it. The lines of each rank, host or container are read as a
 * stream of their own, one after another, with `label` and `host` set in the Input.
 */
#ifndef COMMON_DIALECT_H
#define COMMON_DIALECT_H

#include "common/read/identity.h"
#include "common/read/parts.h"

/* What `claims` is shown. It is never empty, and indentation is not removed from a line. */
typedef enum {
    DIALECT_LINES = 1, /* a line */
    DIALECT_JSON = 2,  /* a JSON object or array that starts a line, or as much as has come of it,
                          up to 256 KiB; if it is not claimed, the whole value is passed over */
    DIALECT_TABLE = DIALECT_LINES | DIALECT_JSON, /* either: for table_has and table_open */
    DIALECT_BINARY = 4, /* the operand's first bytes: 32 or more, unless it is shorter */
} DialectForm;

typedef struct {
    const char *name; /* for --input */
    const char *what; /* for --help; NULL if it exists only to explain */
    DialectForm form;

    /* It may be called from any thread, so it reads nothing of the context that changes. */
    bool (*claims)(Text start, const Input *in, void *context);

    /* What was claimed is still unread. */
    void (*read)(Input *in, void *context);

    /*
     * Optional, for input_skip_to: every line that it claims holds one of these. Foreign text is
     * passed over in bulk when all dialects have marks, at most 8 in all.
     */
    const char *const *marks;

    /* Of two forms of one run (identity.h), the higher is read. It needs Reading.parting. */
    unsigned richness;
    bool may_be_preamble; /* to a richer dialect's lines, as a header that two share */

    /* The user counts its fields from the start of a line, so only a rank's prefix is removed. */
    bool counts_fields;
    bool prints_times; /* at the start of its lines, where they are then no prefix */
} Dialect;

typedef struct Reading Reading;

struct Reading {
    const Dialect *const *dialects; /* ended by NULL */
    const Dialect *forced;          /* Invocation.dialect */
    void *context;

    /* Optional: before the first reader of a stream and after its last, if any claims it. */
    void (*begin)(Input *in, void *context);
    void (*end)(Input *in, void *context);

    /* Optional: when a pipe keeps us waiting, before the output is flushed. */
    void (*idle)(void *context);

    /* Optional: after the last stream of an operand, if any was claimed. */
    void (*finish)(const char *name, void *context);

    /* Optional: how to split the context, so that files are read at once. */
    const Parting *parting;
    bool streams_stand_alone; /* as files do, so that ranks and hosts are read at once too */

    /* Whether a file may be empty beside others that are not, as where a tool makes it in case. */
    bool passes_over_empty;

    /* Optional: what to do about input that is not recognised, added to the message. */
    const char *advice;

    Identities identities; /* starts as zeros */
};

/* Reads each operand (ended by NULL), or stdin if there is none. */
void read_operands(Reading *reading, char *const *operands);

/*
 * For profreport, which sets PROFPIPE_IDENTIFY: writes a line for each operand, with the name of
 * the dialect that claims it or nothing, and exits. read_operands calls it.
 */
void identify_if_asked(Reading *reading, char *const *operands);

/*
 * Reads one file; "-" is stdin. Returns whether any of it was recognised. One that the user did not
 * name may be empty, foreign or read already, with no message. May be called from `end`.
 */
bool read_path(Reading *reading, const char *path, bool named_by_user);

/* Runs the loop over an open input, such as a JSON string, without `begin`, `end` or labels. */
bool read_nested(const Reading *reading, Input *in);

/* Whether any dialect would take the line: for a reader that must decide whether to hand back. */
const Dialect *dialect_claims(Input *in, Text line);

/* For a program that makes its own parts of files, and merges their `identities`. */
Reading reading_fork(const Reading *whole, void *context);

void reading_free(Reading *reading);

/* For common/ alone: items of so many bytes in all, in parts by Reading.parting. */
typedef void (*ReadItem)(Reading *reading, const void *items, uint64_t index);
void read_items(Reading *reading, ReadItem read, const void *items, uint64_t count, uint64_t bytes);

/* For common/ alone: read_path, on any errand. */
bool read_witness(Reading *reading, Witness *witness, bool named_by_user);

#endif
