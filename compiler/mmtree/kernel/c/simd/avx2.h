/* 32 lanes, with AVX2. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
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
