#include "common/base/split.h"

#include "common/base/wide.h"

/* A bit for each byte of the line, from `at` on, that is not a blank. */
static inline uint64_t word_bits(Text line, size_t at)
{
    Block block = block_load(line.p + at);
    return ~(block_equal(block, ' ') | block_equal(block, '\t')) & low_bits(line.n - at);
}

size_t split_blanks(Text line, Text *fields, size_t max)
{
    size_t started = 0, ended = 0;
    uint64_t carry = 0;
    for (size_t at = 0; at <= line.n && line.n; at += BLOCK_BYTES) {
        uint64_t words = word_bits(line, at), before = words << 1 | carry;
        uint64_t starts = words & ~before, ends = ~words & before;
        const char *base = line.p + at;
        carry = words >> 63;
        for (; starts && started < max; starts &= starts - 1)
            fields[started++].p = base + lowest_bit(starts);
        for (; ends && ended < max; ends &= ends - 1, ended++)
            fields[ended].n = (size_t)(base + lowest_bit(ends) - fields[ended].p);
        if (starts)
            started += count_bits(starts);
    }
    return started;
}

bool split_last(Text line, Text *fields, size_t count, Text *rest)
{
    /* Edges alternate from the right: a field's end, then its start. */
    size_t edges_left = 2 * count;
    const char *end = NULL;
    for (size_t stop = line.n; stop;) {
        size_t at = stop > BLOCK_BYTES - 1 ? stop - (BLOCK_BYTES - 1) : 0;
        uint64_t words = word_bits((Text){line.p, stop}, at);
        uint64_t edges = words ^ words << 1;
        edges ^= (uint64_t)(edges_left & 1) << (stop - at);
        if (at)
            edges &= ~UINT64_C(1);
        while (edges) {
            const char *edge = line.p + at + highest_bit(edges);
            edges ^= UINT64_C(1) << highest_bit(edges);
            if (edges_left == 0) {
                *rest = text_span(line.p, edge);
                return true;
            }
            if (edges_left-- & 1)
                fields[edges_left / 2] = text_span(edge, end);
            end = edge;
        }
        stop = at;
    }
    *rest = (Text){line.p, 0};
    return edges_left == 0;
}

size_t split_on(Text line, char delimiter, Text *fields, size_t max)
{
    size_t count = 0;
    const char *start = line.p;
    for (size_t at = 0; at < line.n; at += BLOCK_BYTES) {
        uint64_t found = bytes_equal(line.p + at, delimiter) & low_bits(line.n - at);
        for (; found && count < max; found &= found - 1) {
            const char *end = line.p + at + lowest_bit(found);
            fields[count++] = text_span(start, end);
            start = end + 1;
        }
        if (found)
            count += count_bits(found);
    }
    if (count < max)
        fields[count] = text_span(start, text_end(line));
    return count + 1;
}

/* Written once, and compiled for each set of primitives. */
__attribute__((always_inline)) static inline size_t
field_ends(Text line, char delimiter, bool quoted, uint32_t *ends, size_t max,
           uint64_t (*equal)(const char *, char), uint64_t (*parity)(uint64_t),
           unsigned (*lowest)(uint64_t))
{
    size_t count = 0;
    uint64_t open = 0;
    for (size_t at = 0; at < line.n; at += BLOCK_BYTES) {
        uint64_t valid = low_bits(line.n - at), found = equal(line.p + at, delimiter) & valid;
        if (quoted) {
            uint64_t inside = parity(equal(line.p + at, '"') & valid) ^ open;
            open = 0 - (inside >> 63);
            found &= ~inside;
        }
        /* Writing eight at a time, needed or not, spares a branch that cannot be predicted. */
        uint32_t *to = ends + count;
        count += count_bits(found);
        do {
#pragma GCC unroll 8
            for (unsigned i = 0; i < 8; i++, found &= found - 1)
                *to++ = (uint32_t)at + lowest(found);
        } while (found);
        if (count >= max)
            return SIZE_MAX;
    }
    ends[count] = (uint32_t)line.n;
    return open ? SIZE_MAX : count + 1;
}

WIDE static size_t wide_ends(Text line, char delimiter, bool quoted, uint32_t *ends, size_t max)
{
    return field_ends(line, delimiter, quoted, ends, max, wide_equal, wide_prefix_xor,
                      wide_lowest_if_any);
}

size_t split_ends(Text line, char delimiter, bool quoted, uint32_t *ends, size_t max)
{
    return has_wide() ? wide_ends(line, delimiter, quoted, ends, max)
                      : field_ends(line, delimiter, quoted, ends, max, bytes_equal, prefix_xor,
                                   lowest_if_any);
}

/* Passes over sweeps until one holds the first and last byte of a mark. Returns the bytes. */
__attribute__((always_inline)) static inline size_t
skip_sweeps(Text t, const Text *marks, size_t count, uint64_t *lines,
            bool (*has_pair)(const char *, size_t, char, char), unsigned (*newlines)(const char *))
{
    size_t at = 0;
    uint64_t passed = 0;
    for (bool is_found = false; at + SWEEP_BYTES < t.n; at += SWEEP_BYTES) {
        for (size_t i = 0; i < count; i++) {
            size_t last = marks[i].n < BLOCK_BYTES ? marks[i].n - 1 : BLOCK_BYTES - 1;
            is_found |= has_pair(t.p + at, last, marks[i].p[0], marks[i].p[last]);
        }
        if (is_found)
            break;
        passed += newlines(t.p + at);
    }
    *lines += passed;
    return at;
}

WIDE static size_t wide_skip(Text t, const Text *marks, size_t count, uint64_t *lines)
{
    return skip_sweeps(t, marks, count, lines, wide_has_pair, wide_newlines);
}

static size_t skip(Text t, const Text *marks, size_t count, uint64_t *lines)
{
    return has_wide() ? wide_skip(t, marks, count, lines)
                      : skip_sweeps(t, marks, count, lines, sweep_has_pair, sweep_newlines);
}

uint64_t count_lines(Text t)
{
    uint64_t lines = 0;
    for (size_t at = skip(t, NULL, 0, &lines); at < t.n; at++)
        lines += t.p[at] == '\n';
    return lines;
}

const char *split_find_mark(Text t, const char *const *marks, uint64_t *lines)
{
    Text wanted[8];
    size_t count = 0;
    for (; marks[count]; count++)
        wanted[count] = text_of(marks[count]);
    for (size_t at = 0; at < t.n; at += BLOCK_BYTES) {
        if (at % SWEEP_BYTES == 0)
            at += skip(text_after(t, at), wanted, count, lines);
        const char *p = t.p + at;
        Block block = block_load(p);
        size_t stop = t.n - at < BLOCK_BYTES ? t.n - at : BLOCK_BYTES;
        bool matched = false;
        for (size_t i = 0; i < count; i++) {
            size_t last = wanted[i].n < BLOCK_BYTES ? wanted[i].n - 1 : BLOCK_BYTES - 1;
            uint64_t found =
                block_equal(block, wanted[i].p[0]) & bytes_equal(p + last, wanted[i].p[last]);
            for (; found && lowest_bit(found) < stop; found &= found - 1)
                if (text_starts(text_after(t, at + lowest_bit(found)), wanted[i].p)) {
                    stop = lowest_bit(found);
                    matched = true;
                }
        }
        *lines += count_bits(block_equal(block, '\n') & low_bits(stop));
        if (matched)
            return p + stop;
    }
    return text_end(t);
}
