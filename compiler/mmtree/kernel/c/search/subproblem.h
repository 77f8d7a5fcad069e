/* What the search knows about a set of secrets without searching it. */
#pragma once

#include "context.h"

typedef struct {
    Set set;
    uint32_t reply; /* the one that leads to it */
    Key key;
    Bound bound;
    uint32_t first_bound; /* before the cache or any search raised it */
    bool looked_ahead;    /* looking one guess ahead would add nothing, or too little */
    uint64_t effort;      /* what it took to raise the bound the last time */
} Subproblem;

/* With a bound from the set's size alone. */
Subproblem subproblem_for(const Search *search, Set set, uint32_t reply);

/* Each of these may raise the bound, and is slower than the one before. They are called in this order. */
void prepare_probe(Search *search, Subproblem *part);
void probe_bound(Search *search, Subproblem *part);
void look_ahead(Search *search, Subproblem *part);

void store_bound(Search *search, const Subproblem *part);

/* The parts that a guess leaves. */
typedef struct {
    Subproblem *parts; /* those that are not solved yet, smallest first; the caller frees them */
    int count;
    int64_t total; /* a lower bound for the guess: a turn for each secret, and the bounds of all the parts */
} Partition;

/* Halts the work once the budget is spent. */
Partition partition_by(Search *search, Set set, uint32_t guess);
