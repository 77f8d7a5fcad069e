/* The cheapest guesses found so far at one node. */
#pragma once

#include "measure.h"

#define NO_CUTOFF (UINT64_MAX >> 1)

typedef struct {
    uint64_t cost, estimate, guess;
} CostedGuess;

typedef struct {
    uint64_t hash; /* of the part sizes, and of whether the guess can win; 0 in an empty slot */
    size_t start;  /* of the split's row */
} Slot;

/* The distinct ways in which guesses split a set, for strategies that have no cost table. It starts as zeros. A row is
 * the first guess with its split, 1 if that can win, a count, and so many sizes, the largest first. */
typedef struct {
    uint32_t *rows;
    size_t length, capacity;
    Slot *slots;
    size_t count, slot_count;
} Splits;

typedef struct TopGuesses {
    const Measure *measure;
    const Measure *estimate; /* optional */
    uint32_t largest_part;   /* a guess with a larger one is not wanted */
    uint32_t width;     /* keep this many, cheapest first, one for each cost; with 0, keep all that pass the cutoff */
    CostedGuess cutoff; /* only what comes before this, by cost and then by guess, is wanted */
    bool any_tie;       /* of equal costs, whichever guess is found first will do */
    bool secrets_evaluated; /* every guess that could win has been offered already */
    CostedGuess *items;     /* the caller's if there is a width, else grown here for the caller to free */
    size_t count, capacity;
    Splits *splits; /* if set, guesses are noted there, and not in `items` */
} TopGuesses;

static inline bool wanted(const TopGuesses *list, uint64_t cost, uint32_t guess) {
    return cost < list->cutoff.cost || (cost == list->cutoff.cost && guess < list->cutoff.guess);
}

/* Offers a guess whose parts have these sizes, and cost this much. */
void offer(Work *work, TopGuesses *list, uint32_t guess, const uint32_t *sizes, uint64_t cost);
/* The same from the sizes of the parts that do not win, in any order. */
void offer_parts(Work *work, TopGuesses *list, uint32_t guess, bool wins, const uint32_t *sizes, uint32_t count);

/* The most that a wanted guess's parts may cost, given that its number is `first` or more. */
static inline uint64_t budget_for(const TopGuesses *list, uint32_t first, uint64_t miss) {
    return list->cutoff.cost - (first >= list->cutoff.guess) - miss;
}

/* Minimax costs 2(n - 1) for its largest part n. */
static inline uint32_t largest_part_within(const TopGuesses *list, uint64_t budget) {
    return (uint32_t)MIN(list->largest_part, list->measure->largest_only ? budget / 2 + 1 : UINT32_MAX);
}
