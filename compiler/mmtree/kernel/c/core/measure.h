/* What a guess costs, from the sizes of its parts. Costs are integers, so they are the same everywhere. */
#pragma once

#include "work.h"

enum { FEW = 255 }; /* the most secrets that a byte can count */

typedef struct Measure {
    const uint64_t *of_part; /* by size: 0 up to size 1, and then each secret adds at least what the second did */
    const uint64_t *convex;  /* no more than `of_part`, and convex, so that an even split is the cheapest */
    uint64_t miss;           /* added where the guess cannot be the secret */
    bool largest_only;       /* the costliest part counts, not the sum */
    uint32_t straight_up_to; /* the cost is linear up to this size */
    uint64_t even[MAX_PEGS + 1][FEW + 1]; /* least_for_group, for small groups */
} Measure;

/* From a table of costs, which may be bent. Without one, each secret after the first in a part costs one. It covers
 * sets of up to `size` secrets, and is NULL if memory runs out. A work may make one, and frees it at its end. */
Measure *one_step_measure(Work *work, uint32_t size, const uint64_t *costs, bool largest_only);

/* For a measure that is all zeros but for a convex `of_part`. A miss costs one guess, as a pair does. */
void complete_measure(const Game *game, Measure *measure);

static inline uint64_t combine(const Measure *measure, uint64_t a, uint64_t b) {
    return measure->largest_only ? MAX(a, b) : a + b;
}

/* `sizes` are those of the parts that do not win. */
static inline uint64_t cost_of_parts(const Measure *measure, bool wins, const uint32_t *sizes, uint32_t count) {
    uint64_t cost = 0;
    for (uint32_t i = 0; i < count; i++) cost = combine(measure, cost, measure->of_part[sizes[i]]);
    return cost + (wins ? 0 : measure->miss);
}

/* `sizes` has an entry for each reply. */
static inline uint64_t cost_of(const Game *game, const Measure *measure, const uint32_t *sizes) {
    return cost_of_parts(measure, sizes[game->win], sizes, (uint32_t)game->win);
}

/* How many replies have so many pegs in common. When all are in common, exactly one white is impossible. */
static inline uint32_t replies_in_group(const Game *game, int common) { return (uint32_t)MIN(common + 1, game->pegs); }

uint64_t even_split(const Measure *measure, uint32_t size, uint32_t parts);

/* The least that `size` secrets can cost, if all have `common` pegs in common with the guess. */
static inline uint64_t least_for_group(const Game *game, const Measure *measure, int common, uint32_t size) {
    return size <= FEW ? measure->even[common][size] : even_split(measure, size, replies_in_group(game, common));
}
