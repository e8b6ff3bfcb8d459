/*
 * AVX2 forms of simd.h's primitives, without which CSV jobs take 14 % longer.
 * They are chosen at run time, since login and compute nodes differ.
 */
#ifndef COMMON_WIDE_H
#define COMMON_WIDE_H

#include <stdbool.h>

#include "common/base/simd.h"

#if defined(__x86_64__) && !defined(PORTABLE)
#include <immintrin.h>

#define WIDE __attribute__((target("avx2,bmi,bmi2,popcnt,pclmul")))

static inline bool has_wide(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}

WIDE static inline uint64_t wide_equal(const char *p, char byte)
{
    const __m256i *v = (const void *)p, wanted = _mm256_set1_epi8(byte);
    uint64_t low = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_loadu_si256(v), wanted));
    uint64_t high =
        (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_loadu_si256(v + 1), wanted));
    return high << 32 | low;
}

WIDE static inline uint64_t wide_prefix_xor(uint64_t bits)
{
    return (uint64_t)_mm_cvtsi128_si64(
        _mm_clmulepi64_si128(_mm_cvtsi64_si128((long long)bits), _mm_set1_epi8(-1), 0));
}

WIDE static inline unsigned wide_lowest_if_any(uint64_t mask)
{
    return (unsigned)_tzcnt_u64(mask);
}

WIDE static inline bool wide_has_pair(const char *p, size_t distance, char first, char last)
{
    __m256i found = _mm256_setzero_si256();
#pragma GCC unroll 8
    for (size_t at = 0; at < SWEEP_BYTES; at += sizeof found)
        found |=
            _mm256_cmpeq_epi8(_mm256_loadu_si256((const void *)(p + at)), _mm256_set1_epi8(first)) &
            _mm256_cmpeq_epi8(_mm256_loadu_si256((const void *)(p + at + distance)),
                              _mm256_set1_epi8(last));
    return _mm256_movemask_epi8(found);
}

WIDE static inline unsigned wide_newlines(const char *p)
{
    unsigned count = 0;
#pragma GCC unroll 4
    for (size_t at = 0; at < SWEEP_BYTES; at += BLOCK_BYTES)
        count += (unsigned)__builtin_popcountll(wide_equal(p + at, '\n'));
    return count;
}

#else

#define WIDE
#define has_wide() false
#define wide_equal bytes_equal
#define wide_has_pair sweep_has_pair
#define wide_newlines sweep_newlines
#define wide_prefix_xor prefix_xor
#define wide_lowest_if_any lowest_if_any

#endif
#endif
