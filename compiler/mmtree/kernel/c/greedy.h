/* The one-step strategies. */
#pragma once

#include "measure.h"

typedef struct {
    Work *work;
    Strategy strategy;
    uint32_t sample; /* 0 weighs every legal guess */
    uint64_t seed;
    Measure *measure;
} Greedy;

bool start_greedy(Greedy *greedy, uint32_t secrets);
void end_greedy(Greedy *greedy);

uint32_t choose(Greedy *greedy, Set set);

/* Adds the whole subtree to the work's outline. Reorders `set`. */
void grow(Greedy *greedy, Set set);
