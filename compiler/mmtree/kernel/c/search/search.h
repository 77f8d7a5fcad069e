/* Branch and bound for the least total: over all guesses, or over the most promising few at each node.
 *
 * A set's total and its tree depend on the set, the allowed guesses, the width and the turns left, and on nothing else.
 * Limits, the cache and the symmetries only save time, so threads and workers may differ in them and still agree.
 */
#pragma once

#include "context.h"

/* The caller has set `capacity`, and each measure's `of_part` for up to `secrets`. False if memory runs out. */
bool start_search(Search *search, uint32_t secrets);

/* A total that no tree goes below, from the cache or from looking one guess ahead. */
int64_t lower_bound(Search *search, Set set);

/* The guesses that may give a total below `limit`, most promising first. Each `cost` is a lower bound on the
 * guess's total. The caller frees the items. */
TopGuesses promising_guesses(Search *search, Set set, int64_t limit);

/* Tries the guesses in turn, and returns how many in a row give no total below `limit`. If the next one does, its
 * best tree is added to the work's outline, and `set` is reordered. It starts no guess once a part of the budget is
 * spent. ANY_GUESS stands for all guesses at once. */
uint32_t refute(Search *search, Set set, const uint32_t *guesses, uint32_t count, int64_t limit);
