/* Vectors of bytes, with a code in each lane. The loops of pegs/ and general/ are written over these.
 *
 * Each width gives TARGET, which lets a function use its instructions, the type Bytes, and three primitives:
 *
 *     lookup(table, index)     16 bytes, by an index below 16
 *     excess(a, b)             a - b, or 0 if that is less
 *     zero_lanes(a)            a bit for each lane that is 0
 */
#pragma once

#include "game.h"

#ifndef LANES
#define LANES 16
#endif

#if LANES == 64
#ifdef EMULATE_AVX512 /* for tests on a CPU without it */
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#define TARGET
static inline bool runs_here(void) { return true; }
#else
#include <immintrin.h>
#define TARGET __attribute__((target("avx512bw,bmi,bmi2")))
static inline bool runs_here(void) { return __builtin_cpu_supports("avx512bw"); }
#endif

typedef uint8_t Bytes __attribute__((vector_size(64)));

TARGET static inline Bytes lookup(const uint8_t *table, Bytes index) {
    return (Bytes)_mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)table)), (__m512i)index);
}
TARGET static inline Bytes excess(Bytes a, Bytes b) { return (Bytes)_mm512_subs_epu8((__m512i)a, (__m512i)b); }
/* Any logic on three vectors is one instruction, which GCC seldom finds. These three bytes list every case. */
#define LOGIC(f, a, b, c)                                                                                              \
    (Bytes) _mm512_ternarylogic_epi32((__m512i)(a), (__m512i)(b), (__m512i)(c), f(0xF0, 0xCC, 0xAA) & 255)
TARGET static inline uint64_t zero_lanes(Bytes a) { return _mm512_cmpeq_epi8_mask((__m512i)a, _mm512_setzero_si512()); }

#elif LANES == 32
#include <immintrin.h>

#define TARGET __attribute__((target("avx2,bmi,bmi2")))
typedef uint8_t Bytes __attribute__((vector_size(32)));

TARGET static inline Bytes lookup(const uint8_t *table, Bytes index) {
    return (Bytes)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table)),
                                      (__m256i)index);
}
TARGET static inline Bytes excess(Bytes a, Bytes b) { return (Bytes)_mm256_subs_epu8((__m256i)a, (__m256i)b); }
TARGET static inline uint64_t zero_lanes(Bytes a) { return (uint32_t)_mm256_movemask_epi8((__m256i)(a == 0)); }
static inline bool runs_here(void) { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"); }

#elif LANES == 16
/* Sixteen lanes in the compiler's own vector notation, which becomes NEON on Arm and SSSE3 on x86. */
#ifdef __x86_64__
#define TARGET __attribute__((target("ssse3")))
static inline bool runs_here(void) { return __builtin_cpu_supports("ssse3"); }
#else
#define TARGET
static inline bool runs_here(void) { return true; }
#endif

#if defined(__clang__) && defined(__aarch64__)
#include <arm_neon.h>
#define SHUFFLE vqtbl1q_u8 /* Clang has no notation for it that becomes one instruction */
#elif defined(__clang__)
#define SHUFFLE __builtin_shufflevector
#else
#define SHUFFLE __builtin_shuffle
#endif

typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef uint64_t Halves __attribute__((vector_size(16)));

TARGET static inline Bytes lookup(const uint8_t *table, Bytes index) {
    Bytes entries;
    memcpy(&entries, table, sizeof entries);
    return SHUFFLE(entries, index);
}
TARGET static inline Bytes excess(Bytes a, Bytes b) { return (a - b) & (Bytes)(a > b); }
TARGET static inline uint64_t zero_lanes(Bytes a) {
    Halves bits = (Halves)((Bytes)(a == 0) & (Bytes){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128});
    const uint64_t sum_bytes = 0x0101010101010101;
    return bits[0] * sum_bytes >> 56 | bits[1] * sum_bytes >> 56 << 8;
}

#else
/* One guess at a time. It runs anywhere, and is the benchmark's baseline. */
#define TARGET
typedef uint8_t Bytes __attribute__((vector_size(1)));

static inline Bytes lookup(const uint8_t *table, Bytes index) { return (Bytes){table[index[0]]}; }
static inline Bytes excess(Bytes a, Bytes b) { return (Bytes){a[0] > b[0] ? a[0] - b[0] : 0}; }
static inline uint64_t zero_lanes(Bytes a) { return !a[0]; }
static inline bool runs_here(void) { return true; }
#endif

#ifndef LOGIC
#define LOGIC(f, a, b, c) f((a), (b), (c))
#endif

#define HOT TARGET static inline __attribute__((always_inline))

/* Unrolling takes most of the time of an install. One that is for a known processor spends it on that width alone. */
#if defined(NO_UNROLLING) || LANES == 1 || (defined(UNROLLED_LANES) && LANES != UNROLLED_LANES)
#define UNROLL
#define FOR_ALL_PEGS FOR_PEGS
#define FOR_PEGS(pegs, function, ...) function(pegs, __VA_ARGS__)
#else
#define UNROLL _Pragma("GCC unroll 9")
/* Compiles a call for each of the usual boards, with loops of a constant length, and once for all others. */
#define FOR_PEGS(pegs, function, ...)                                                                                  \
    ((pegs) == 4   ? function(4, __VA_ARGS__)                                                                          \
     : (pegs) == 5 ? function(5, __VA_ARGS__)                                                                          \
     : (pegs) == 6 ? function(6, __VA_ARGS__)                                                                          \
     : (pegs) == 7 ? function(7, __VA_ARGS__)                                                                          \
                   : function(MAX(1, pegs), __VA_ARGS__))
/* The largest boards are too large to search, so only the loops of one-step builds are worth compiling for them. */
#define FOR_ALL_PEGS(pegs, function, ...)                                                                              \
    ((pegs) == 8   ? function(8, __VA_ARGS__)                                                                          \
     : (pegs) == 9 ? function(9, __VA_ARGS__)                                                                          \
                   : FOR_PEGS(pegs, function, __VA_ARGS__))
#endif

/* The same bits as Bytes, with two lanes to each number. */
enum { PAIRS = LANES > 1 ? LANES / 2 : 1 };
typedef int16_t Shorts __attribute__((vector_size(2 * PAIRS), may_alias));
typedef uint16_t Unsigned16 __attribute__((vector_size(2 * PAIRS)));

enum { NIBBLE = 15 };

HOT Bytes splat(uint32_t value) { return (Bytes){0} + (uint8_t)value; }
HOT Bytes at_most(Bytes a, uint32_t b) { return a - excess(a, splat(b)); }
HOT uint64_t lanes_equal(Bytes a, uint32_t b) { return zero_lanes(a ^ splat(b)); }
HOT uint64_t first_lanes(uint32_t count) {
    return count < LANES ? ((uint64_t)1 << count) - 1 : UINT64_MAX >> (64 - LANES);
}
HOT bool any_lane(Bytes bits) { return zero_lanes(bits) != first_lanes(LANES); }
