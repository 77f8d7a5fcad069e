/* The legal guesses, grouped by hand. A hand is a guess's pegs in no order, such as {1,1,2,3}.
 *
 * All arrangements of a hand have the same number of pegs in common with a secret. So one pass over the
 * few hands bounds the cost of all the many guesses, and within a hand only the blacks are left to count.
 */
#pragma once

#include "game.h"

/* Every order of a hand of some shape, rising, as indexes into the hand's distinct symbols. */
typedef struct {
    uint32_t count;
    uint8_t *slots; /* [block][peg][lane] */
} Arrangements;

typedef struct {
    Code first; /* its pegs in rising order */
    uint8_t distinct[MAX_PEGS], distinct_count;
    const Arrangements *arrangements;
} Hand;

typedef struct Hands {
    uint32_t count;
    Hand *list;                               /* rising */
    int rows;                                 /* how many values a Code's `copy` can take */
    uint8_t *has_copy;                        /* [block][row][lane] */
    uint64_t *has_symbol;                     /* [block][symbol], a bit a lane */
    Arrangements shapes[1 << (MAX_PEGS - 1)]; /* a bit for each peg that differs from the one before */
} Hands;

Hands *new_hands(const Game *game); /* NULL if memory runs out */
void free_hands(Hands *hands);

/* Zeroed memory that suits any vector, or NULL. */
void *new_vectors(size_t bytes);
