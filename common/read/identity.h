/*
 * What has been read already, so that it counts once. Only content proves that two operands hold
 * the same run: the same process, at the same time. Equal names or equal bytes alone do not.
 */
#ifndef COMMON_IDENTITY_H
#define COMMON_IDENTITY_H

#include <sys/stat.h>

#include "common/base/map.h"
#include "common/read/input.h"
#include "common/read/looks.h"

/*
 * For a reader that has seen such proof, before it passes on any record of that run. Every form of
 * the run must give the same bytes. False, after a note, if another operand gives the run: the
 * reader must then pass over its records, as a rule with input_leave_out.
 */
bool input_is_new_run(Input *in, Text proof);

/* Passes over the rest of the stream, which is an error if it is no mere copy after all. */
void input_leave_out(Input *in);

/* The rest is for the read loop, and for a program whose runs span several files. */

typedef struct Witness Witness;

/* The operands that have been read, and which gave each proof. All zeros is empty. */
typedef struct {
    Map proofs;
    VEC(Witness *) by_proof, witnesses;
} Identities;

typedef enum {
    READ_WHOLE,
    READ_TO_DIALECT,  /* only to learn its richness */
    READ_TO_IDENTIFY, /* the same, but as far into it as a report may lie */
    READ_TO_PROOF,    /* ahead of its turn, so that poorer forms before it give way */
} Errand;

/* One reading of an operand. */
struct Witness {
    Identities *all;
    char *name;
    Errand errand;
    const Looks *looks;  /* by its first bytes, or NULL */
    const void *dialect; /* that claimed it first */
    unsigned richness;   /* the highest so far */
    uint64_t bytes;      /* once it has been read */
    uint64_t last_ns;    /* where its records end, for a program that compares that */
    Witness *principal;  /* that this copy stands for in a part, or NULL */
    const Witness *twin; /* that gave the run which it last repeated */
};

Witness *witness_add(Identities *all, const char *name, Errand errand);

/* The witness that gave the proof first, which may be this one. */
const Witness *witness_claim(Witness *witness, Text proof);

/* False if that very file has been read, under any name. */
bool witness_is_new_file(Witness *witness, const struct stat *file);

/* Whether nothing in the part repeats the whole. Only then can they be merged. */
bool identities_are_apart(const Identities *whole, const Identities *part);
void identities_merge(Identities *whole, Identities *part);
void identities_free(Identities *all);

#endif
