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
    /* [8 blocks][the arrangements that exist, then slot and peg][lane], made when slices.inc first needs it. */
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

/* Two codes have the same product only if they have the same multiset. The limit on guesses keeps it in 64 bits. */
static inline uint64_t product_of(const Game *game, const Code *code) {
    static const uint8_t PRIMES[MAX_SYMBOLS] = {2,  3,   5,   7,   11,  13,  17,  19,  23,  29,  31,  37,
                                                41, 43,  47,  53,  59,  61,  67,  71,  73,  79,  83,  89,
                                                97, 101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151};
    uint64_t product = 1;
    for (int peg = 0; peg < game->pegs; peg++) product *= PRIMES[code->symbol[peg]];
    return product;
}
