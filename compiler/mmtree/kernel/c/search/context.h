/* One call of the search: what it wants, and the tables that guide it. kernel/search_tables.py makes those. */
#pragma once

#include "cache.h"
#include "core/top_guesses.h"

enum { ANY_GUESS = UINT32_MAX >> 1 };

typedef struct {
    Work *work;
    TranspositionTable *cache;
    uint32_t width;           /* how many guesses to try on a set; 0 tries every guess */
    uint32_t small;           /* up to this size, every guess is tried whatever the width */
    int max_guesses;          /* 0 sets no limit */
    bool any_total;           /* it asks only for a tree within `max_guesses`, and counts the total of each as 0 */
    uint64_t effort;          /* the work done so far, in units of about a microsecond */
    uint64_t budget;          /* if this is not 0, the work halts once the effort is greater */
    Measure floor;            /* for n secrets, a guess's cost plus 2n - 1 is a lower bound on its total */
    Measure estimate;         /* an estimate of the same, in finer units */
    Measure *largest;         /* twice the size of the largest part, less two */
    const uint64_t *capacity; /* by turns: the most secrets that so many guesses can find */
} Search;

static inline int turns_left(const Search *search) {
    const int depth = search->work->depth;
    return search->max_guesses ? search->max_guesses - depth : MIN(MAX_TURNS, MAX_DEPTH - depth);
}

static inline uint32_t capacity(const Search *search, int turns) { return (uint32_t)search->capacity[MAX(0, turns)]; }

static inline uint32_t width_for(const Search *search, Set set) { return set.size > search->small ? search->width : 0; }
