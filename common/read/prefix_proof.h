/* Whether a line has a prefix, or only starts like one. For recognise.c alone. */
#ifndef COMMON_PREFIX_PROOF_H
#define COMMON_PREFIX_PROOF_H

#include "common/read/dialect.h"
#include "common/read/prefix.h"

typedef const Dialect *(*Claimant)(const Input *in, Text line);

/* As it is, or under further layers. */
bool is_claimed_within(const Input *in, Text rest, Claimant claimant);

/* For the line last handed out, which stays valid. NULL unless it is ours without the prefix. */
const PrefixForm *prefix_proven(Input *in, Text line, Claimant claimant);

#endif
