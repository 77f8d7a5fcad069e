/* Sixteen lanes in the compiler's own vector notation, which becomes NEON on Arm and SSSE3 on x86. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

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
