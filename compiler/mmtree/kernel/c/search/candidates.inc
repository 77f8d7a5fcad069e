/* The guesses that are worth searching on a set. */
#pragma once

#include "context.h"

/* A guess that does not split the set only wastes a turn, and one that leaves too large a part cannot win in time. */
static TopGuesses top_guesses_for(const Search *search, Set set, const Measure *measure) {
    uint32_t room = capacity(search, turns_left(search) - 1);
    return (TopGuesses){.measure = measure, .largest_part = MIN(set.size - 1, room), .cutoff.cost = NO_CUTOFF};
}

/* A guess that the measure ranks first: with `any_tie` any such, and else the earliest. Its `estimate` is its cost
 * under the measure `largest`. False if none is of use. */
static bool find_cheapest(Search *search, Set set, const Measure *measure, bool any_tie, CostedGuess *cheapest) {
    TopGuesses list = top_guesses_for(search, set, measure);
    list.width = 1, list.any_tie = any_tie, list.items = cheapest, list.estimate = search->largest;
    if (measure->largest_only) list.cutoff.cost = measure->of_part[list.largest_part] + measure->miss + 1;
    search->work->game->operations->evaluate_all(search->work, set, &list);
    search->effort += 4 + set.size / 4;
    return list.count;
}

static int by_promise(const void *left, const void *right) {
    const CostedGuess *a = left, *b = right;
    if (a->estimate != b->estimate) return a->estimate < b->estimate ? -1 : 1;
    return (a->guess > b->guess) - (a->guess < b->guess);
}

TopGuesses promising_guesses(Search *search, Set set, int64_t limit) {
    int64_t least = 2 * (int64_t)set.size - 1;
    uint32_t width = width_for(search, set);
    TopGuesses list = top_guesses_for(search, set, width ? &search->estimate : &search->floor);
    if (search->any_total) limit = UNWINNABLE;
    if (limit <= least) return list;
    if (width) {
        list.width = width;
        if (!(list.items = allocate(search->work, width * sizeof *list.items))) return list;
    } else {
        /* A guess is left out if the sizes of its parts already take it to the limit. */
        list.estimate = &search->estimate;
        list.cutoff.cost = (uint64_t)(limit - least);
    }
    search->work->game->operations->evaluate_all(search->work, set, &list);
    search->effort += 10 + set.size / 2 + list.count / 2;
    if (list.count) qsort(list.items, list.count, sizeof *list.items, by_promise);
    size_t kept = 0;
    for (size_t i = 0; i < list.count; i++) {
        CostedGuess candidate = list.items[i];
        candidate.cost = search->any_total ? 0 : (uint64_t)least + (width ? 0 : candidate.cost);
        if (!kept || list.items[kept - 1].guess != candidate.guess) list.items[kept++] = candidate;
    }
    list.count = kept;
    return list;
}
