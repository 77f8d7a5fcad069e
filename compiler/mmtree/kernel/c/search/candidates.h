/* The guesses that are worth searching on a set. */
#pragma once

#include "context.h"

/* An empty list that takes every guess that is of any use on the set. */
TopGuesses top_guesses_for(const Search *search, Set set, const Measure *measure);

/* A guess that the measure ranks first: with `any_tie` any such, and else the earliest. Its `estimate` is its cost
 * under the measure `largest`. False if none is of use. */
bool find_cheapest(Search *search, Set set, const Measure *measure, bool any_tie, CostedGuess *cheapest);

/* The guesses that may give a total below `limit`, most promising first. Each `cost` is a lower bound on the
 * guess's total. The caller frees the items. */
TopGuesses promising_guesses(Search *search, Set set, int64_t limit);
