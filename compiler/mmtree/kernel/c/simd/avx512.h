/* 64 lanes, with AVX-512. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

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
