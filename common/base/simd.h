/* 64 bytes compared at once, giving a bit for each: SSE2, NEON, or plain C (-DPORTABLE). */
#ifndef COMMON_SIMD_H
#define COMMON_SIMD_H

#include <endian.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { BLOCK_BYTES = 64, SWEEP_BYTES = 4 * BLOCK_BYTES };

static inline unsigned lowest_bit(uint64_t mask)
{
    return (unsigned)__builtin_ctzll(mask);
}

/* Any number will do if the mask is empty. */
static inline unsigned lowest_if_any(uint64_t mask)
{
    return lowest_bit(mask | UINT64_C(1) << 63);
}

static inline unsigned highest_bit(uint64_t mask)
{
    return 63 - (unsigned)__builtin_clzll(mask);
}

static inline uint64_t low_bits(size_t count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

/* Baseline x86-64 has no popcnt, and gcc would call a function. */
static inline unsigned count_bits(uint64_t mask)
{
    mask -= mask >> 1 & 0x5555555555555555;
    mask = (mask & 0x3333333333333333) + (mask >> 2 & 0x3333333333333333);
    return (unsigned)(((mask + (mask >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

/* Always compiled, so that tests can hold the others to it. */
static inline uint64_t portable_equal(const char *p, char byte)
{
    uint64_t mask = 0;
    for (unsigned i = 0; i < BLOCK_BYTES; i++)
        mask |= (uint64_t)(p[i] == byte) << i;
    return mask;
}

/* Short strings are tested 16 bytes at a time, with the compiler's own vectors. */
typedef signed char Lanes __attribute__((vector_size(16)));

static inline Lanes lanes_load(const char *p)
{
    Lanes lanes;
    memcpy(&lanes, p, sizeof lanes);
    return lanes;
}

/* The first lane where a comparison held, or 16. */
static inline unsigned lanes_first(Lanes held)
{
#if defined(__SSE2__) && !defined(PORTABLE)
    return lowest_bit((uint64_t)_mm_movemask_epi8((__m128i)held) | 1 << 16);
#else
    uint64_t halves[2];
    memcpy(halves, &held, sizeof halves);
    if (halves[0])
        return lowest_bit(le64toh(halves[0])) / 8;
    return halves[1] ? 8 + lowest_bit(le64toh(halves[1])) / 8 : 16;
#endif
}

/* A bit for each of the 16 bytes that is not a digit. */
static inline uint64_t lanes_non_digits(const char *p)
{
    Lanes lanes = lanes_load(p), held = (lanes < '0') | (lanes > '9');
#if defined(__SSE2__) && !defined(PORTABLE)
    return (uint64_t)_mm_movemask_epi8((__m128i)held);
#else
    /* Each byte keeps a bit of its own, and the product adds them up in the top byte. */
    const uint64_t own_bits = 0x8040201008040201, ones = 0x0101010101010101;
    uint64_t halves[2];
    memcpy(halves, &held, sizeof halves);
    return (le64toh(halves[0]) & own_bits) * ones >> 56 |
           (le64toh(halves[1]) & own_bits) * ones >> 56 << 8;
#endif
}

#if defined(__SSE2__) && !defined(PORTABLE)

typedef struct {
    __m128i a, b, c, d;
} Block;

static inline Block block_load(const char *p)
{
    const __m128i *v = (const void *)p;
    return (Block){_mm_loadu_si128(v), _mm_loadu_si128(v + 1), _mm_loadu_si128(v + 2),
                   _mm_loadu_si128(v + 3)};
}

static inline uint64_t block_bits(__m128i a, __m128i b, __m128i c, __m128i d)
{
    return (uint64_t)_mm_movemask_epi8(a) | (uint64_t)_mm_movemask_epi8(b) << 16 |
           (uint64_t)_mm_movemask_epi8(c) << 32 | (uint64_t)_mm_movemask_epi8(d) << 48;
}

static inline uint64_t block_equal(Block block, char byte)
{
    __m128i wanted = _mm_set1_epi8(byte);
    return block_bits(_mm_cmpeq_epi8(block.a, wanted), _mm_cmpeq_epi8(block.b, wanted),
                      _mm_cmpeq_epi8(block.c, wanted), _mm_cmpeq_epi8(block.d, wanted));
}

#elif defined(__aarch64__) && defined(__AARCH64EL__) && !defined(PORTABLE)
#include <arm_neon.h>

typedef struct {
    uint8x16_t a, b, c, d;
} Block;

static inline Block block_load(const char *p)
{
    const uint8_t *v = (const void *)p;
    return (Block){vld1q_u8(v), vld1q_u8(v + 16), vld1q_u8(v + 32), vld1q_u8(v + 48)};
}

/* NEON has no movemask: each lane keeps one bit, and pairwise sums gather them. */
static inline uint64_t block_bits(uint8x16_t a, uint8x16_t b, uint8x16_t c, uint8x16_t d)
{
    uint8x16_t bit = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    uint8x16_t sums = vpaddq_u8(vpaddq_u8(vandq_u8(a, bit), vandq_u8(b, bit)),
                                vpaddq_u8(vandq_u8(c, bit), vandq_u8(d, bit)));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}

static inline uint64_t block_equal(Block block, char byte)
{
    uint8x16_t wanted = vdupq_n_u8((uint8_t)byte);
    return block_bits(vceqq_u8(block.a, wanted), vceqq_u8(block.b, wanted),
                      vceqq_u8(block.c, wanted), vceqq_u8(block.d, wanted));
}

#else

typedef struct {
    const char *p;
} Block;

static inline Block block_load(const char *p)
{
    return (Block){p};
}

static inline uint64_t block_equal(Block block, char byte)
{
    return portable_equal(block.p, byte);
}

#endif

static inline uint64_t bytes_equal(const char *p, char byte)
{
    return block_equal(block_load(p), byte);
}

/* Whether a sweep of four blocks holds `first` with `last` that far after it. */
static inline bool sweep_has_pair(const char *p, size_t distance, char first, char last)
{
    Lanes found = {0};
#pragma GCC unroll 16
    for (size_t at = 0; at < SWEEP_BYTES; at += sizeof found)
        found |= (lanes_load(p + at) == (signed char)first) &
                 (lanes_load(p + at + distance) == (signed char)last);
    return lanes_first(found) < sizeof found;
}

static inline unsigned sweep_newlines(const char *p)
{
    Lanes newlines = {0};
#pragma GCC unroll 16
    for (size_t at = 0; at < SWEEP_BYTES; at += sizeof newlines)
        newlines -= lanes_load(p + at) == '\n';
    uint64_t halves[2];
    memcpy(halves, &newlines, sizeof halves);
    return (unsigned)((halves[0] * 0x0101010101010101 >> 56) +
                      (halves[1] * 0x0101010101010101 >> 56));
}

/* Each bit becomes the parity of those up to it: set between an opening and a closing quote. */
static inline uint64_t prefix_xor(uint64_t bits)
{
    bits ^= bits << 1;
    bits ^= bits << 2;
    bits ^= bits << 4;
    bits ^= bits << 8;
    bits ^= bits << 16;
    return bits ^ bits << 32;
}

#endif
