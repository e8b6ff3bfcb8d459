/* Sizes as people and simple tools write them, outside any table: 4096, 4K, 1.5 MiB. */
#ifndef IOHIST_SIZE_TEXT_H
#define IOHIST_SIZE_TEXT_H

#include "common/alloc.h"
#include "common/message.h"

/* A number with no unit of its own counts `unit_bytes`, where 0 means bytes. */
bool size_from_text(Text text, uint64_t unit_bytes, uint64_t *bytes);

/* Whether it is meant as a number, even if as one that is no size, such as -5 or 1.5. */
bool looks_like_number(Text text);

void report_not_a_size(Place place, Text text);

/* What a column's k, M and G are powers of. With --si, du and ls write 4.1k where -h writes K. */
typedef struct {
    enum { BASE_UNKNOWN, BASE_1000, BASE_1024 } base;
    bool has_guessed; /* a prefix was read while the base is unknown */
    Buffer scratch;
} Prefixes;

/* As in 4k and 1.5M, but not in 4kB or 1.5MiB. */
static inline bool has_bare_prefix(Text size)
{
    return size.n >= 2 && is_letter(size.p[size.n - 1]) && is_digit(size.p[size.n - 2]) &&
           to_lower(size.p[size.n - 1]) != 'b';
}

/* `is_listed` if the row is like those of du or ls: elsewhere, 64k is a person's 65536. */
void prefixes_learn(Prefixes *prefixes, Text size, bool is_listed);

/* Learns from a size that has a bare prefix, and spells it out: 4.1k as 4.1kB, in `scratch`. */
Text prefixes_resolve(Prefixes *prefixes, Text size, bool is_listed, Place place);

#endif
