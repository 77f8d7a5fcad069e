/* The transposition table: bounds on sets of secrets, shared by all threads. Losing an entry costs only time. */
#pragma once

#include "core/game.h"

/* A set's hash. An entry checks 90 of its bits, and 32 others pick the bucket. */
typedef struct {
    uint64_t low, high;
} Key;

typedef struct {
    uint32_t total; /* a lower bound, unless it is exact */
    bool exact;
} Bound;

typedef struct TranspositionTable TranspositionTable;

TranspositionTable *new_cache(size_t bytes); /* NULL if memory runs out */
void free_cache(TranspositionTable *cache);

/* `salt` stands for all else that the bound depends on. */
Key key_of(Set set, uint64_t salt);
void prefetch(const TranspositionTable *cache, Key key);
bool probe(const TranspositionTable *cache, Key key, Bound *bound, uint64_t *effort);
void store(TranspositionTable *cache, Key key, Bound bound, uint64_t effort);
