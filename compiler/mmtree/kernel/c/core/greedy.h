/* The one-step strategies. */
#pragma once

#include "shortlist.h"

typedef struct {
    Work *work;
    const Measure *measure; /* without one, the first secret is played, or the first that is drawn */
    uint32_t sample;        /* 0 evaluates every legal guess */
    uint64_t seed;
} Greedy;

/* Offers all the allowed guesses, or those of the sample. */
void evaluate(Greedy *greedy, Set set, Shortlist *list);

uint32_t choose(Greedy *greedy, Set set);

/* Adds the whole subtree to the work's outline. Reorders `set`. */
void grow(void *greedy, Set set);
