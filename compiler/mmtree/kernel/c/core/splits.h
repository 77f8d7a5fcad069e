/* The distinct ways in which guesses split a set, for strategies that have no cost table. */
#pragma once

#include "work.h"

typedef struct {
    uint64_t hash; /* of the part sizes, and of whether the guess can win; 0 in an empty slot */
    size_t start;  /* of the split's row */
} Slot;

/* It starts as zeros. A row is the first guess with its split, 1 if that can win, a count, and so many sizes. */
typedef struct {
    uint32_t *rows;
    size_t length, capacity;
    Slot *slots;
    size_t count, slot_count;
} Splits;

/* `sizes` are those of the parts that do not win, in any order, and may hold zeros. */
void note_split(Work *work, Splits *splits, uint32_t guess, bool wins, const uint32_t *sizes, uint32_t count);
void free_splits(Splits *splits);
