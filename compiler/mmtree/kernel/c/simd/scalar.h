/* One guess at a time. It runs anywhere, and is the benchmark's baseline. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define TARGET
typedef uint8_t Bytes __attribute__((vector_size(1)));

static inline Bytes lookup(const uint8_t *table, Bytes index) { return (Bytes){table[index[0]]}; }
static inline Bytes excess(Bytes a, Bytes b) { return (Bytes){a[0] > b[0] ? a[0] - b[0] : 0}; }
static inline uint64_t zero_lanes(Bytes a) { return !a[0]; }
static inline bool runs_here(void) { return true; }
