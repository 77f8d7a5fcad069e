/* The one-step strategies. */
#pragma once

#include "top_guesses.h"

typedef struct Greedy {
    Work *work;
    const Measure *measure; /* without one, the first secret is played, or the first that is drawn */
    uint32_t sample;        /* 0 evaluates every legal guess */
    uint64_t seed;
    /* If set, this picks the guess from the distinct splits, and the measure may be any. */
    uint32_t (*best_split)(struct Greedy *greedy, const Splits *splits);
    void *strategy;
} Greedy;

uint32_t choose(Greedy *greedy, Set set);

/* Adds the whole subtree to the work's outline. Reorders `set`. */
void grow(void *greedy, Set set);
