/* The transposition table: bounds on sets of secrets, shared by all threads. Losing an entry costs only time. */
#pragma once

#include "core/game.h"

/* A set's hash. An entry holds 121 bits of it less `total_bits`, and its place in the table tells 14 more. */
typedef struct {
    uint64_t low, high;
    int total_bits; /* enough for the total of any tree for the set */
} Key;

enum { UNWINNABLE = 1 << 30 };

typedef struct {
    uint32_t total; /* a lower bound, unless it is exact */
    bool exact;
} Bound;

typedef struct TranspositionTable TranspositionTable;

/* It starts small, and may grow to so many MiB. NULL if memory runs out. */
TranspositionTable *new_cache(uint32_t most);
void free_cache(TranspositionTable *cache);

/* One thread at a time may call these, while the others search. A cache that memory cannot hold is NULL, and then the
 * old one makes do from there on. */
bool should_grow(const TranspositionTable *cache);
TranspositionTable *grown_cache(TranspositionTable *cache);

/* `salt` stands for all else that the bound depends on. */
Key key_of(Set set, uint64_t salt);
void prefetch(const TranspositionTable *cache, Key key);
bool probe(const TranspositionTable *cache, Key key, Bound *bound);
/* The bound must agree with all that was stored for the key. Only the better of the two is kept. */
void store(TranspositionTable *cache, Key key, Bound bound, uint64_t effort);
