/* Vectors of bytes, with a code in each lane. The .inc files are written over these, and compiled for each width.
 *
 * A width gives TARGET, which lets a function use its instructions, the type Bytes, and three primitives:
 *
 *     lookup(table, index)     16 bytes, by an index below 16
 *     excess(a, b)             a - b, or 0 if that is less
 *     zero_lanes(a)            a bit for each lane that is 0
 */
#pragma once

#ifndef LANES
#define LANES 16
#endif

#if LANES == 64
#include "avx512.h"
#elif LANES == 32
#include "avx2.h"
#elif LANES == 16
#include "portable.h"
#else
#include "scalar.h"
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
