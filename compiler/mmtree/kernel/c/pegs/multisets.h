/* The legal guesses, grouped by multiset. A multiset is a guess's pegs in no order, such as {1,1,2,3}.
 *
 * All arrangements of a multiset have the same number of pegs in common with a secret. So one pass over the
 * few multisets bounds the cost of all the many guesses, and within a multiset only the blacks are left to count.
 */
#pragma once

#include "core/game.h"

/* Every order of a multiset of some shape, rising, as indexes into the multiset's distinct symbols. */
typedef struct {
    uint32_t count;
    uint8_t *slots; /* [block][peg][lane] */
    /* [8 blocks][the arrangements that exist, then slot and peg][lane]; see slices.inc. It is made when first needed.
     */
    _Atomic(uint8_t *) slices;
} Arrangements;

typedef struct {
    Code first;           /* its pegs in rising order */
    uint8_t distinct[16]; /* its symbols, each once, as a table for `lookup` */
    uint8_t distinct_count;
    uint64_t symbols; /* the same, as bits */
    Arrangements *arrangements;
} Multiset;

typedef struct Multisets {
    uint32_t count;
    Multiset *list;                           /* rising */
    int rows;                                 /* how many values a Code's `copy` can take */
    uint8_t *has_copy;                        /* [block][row][lane] */
    uint64_t *has_symbol;                     /* [block][symbol], a bit a lane */
    Arrangements shapes[1 << (MAX_PEGS - 1)]; /* a bit for each peg that differs from the one before */
    uint16_t ones_in[256][8];                 /* the places of the ones in each byte */
    uint8_t amid_zeros[256][32];              /* each byte, after 16 zeros; `lookup` picks it out for any one index */
} Multisets;

Multisets *new_multisets(const Game *game); /* NULL if memory runs out */
void free_multisets(Multisets *multisets);

/* The number of the code with these pegs in rising order. */
uint32_t first_arrangement(const Game *game, const uint8_t *symbols);
