/* Whether a set can always be won in the turns that are left, whatever the total. */
#pragma once

#include "subproblem.inc"

static bool can_win_with(Search *search, Set set, uint32_t guess);

/* The most promising guess that always wins in time, or ANY_GUESS if there is none. */
static uint32_t winning_guess(Search *search, Set set) {
    CostedGuess first;
    /* Most sets that cannot be won leave too large a part after every guess, and `largest` shows that the soonest. */
    const bool crowded = capacity(search, turns_left(search) - 1) < set.size - 1;
    if (crowded && !find_cheapest(search, set, search->largest, true, &first)) return ANY_GUESS;
    if (!find_cheapest(search, set, &search->estimate, false, &first)) return ANY_GUESS;
    /* Where any guess wins, the first usually does, and that saves listing the others. */
    if (can_win_with(search, set, (uint32_t)first.guess)) return (uint32_t)first.guess;
    TopGuesses list = promising_guesses(search, set, UNWINNABLE);
    size_t i = 0;
    while (i < list.count && !can_win_with(search, set, (uint32_t)list.items[i].guess)) i++;
    uint32_t guess = i < list.count ? (uint32_t)list.items[i].guess : ANY_GUESS;
    free(list.items);
    return guess;
}

static bool can_win(Search *search, Set set) {
    /* Guessing the secrets one after another wins within as many turns as there are secrets. */
    if ((int64_t)set.size <= turns_left(search)) return true;
    Subproblem part = subproblem_for(search, set, 0);
    prepare_probe(search, &part);
    probe_bound(search, &part);
    if (!part.bound.exact) {
        const uint64_t effort = search->effort;
        bool wins = perfect_secret(search->work, set) || winning_guess(search, set) != ANY_GUESS;
        part.bound = (Bound){wins ? 0 : UNWINNABLE, true};
        store_bound(search, &part, search->effort - effort);
    }
    return part.bound.total < UNWINNABLE;
}

/* One part that cannot be won refutes the guess, and the largest is the likeliest to be one. In hard mode a few rhymes
 * are as likely, and far quicker to settle. */
static bool can_win_with(Search *search, Set set, uint32_t guess) {
    Work *work = search->work;
    Partition partition = partition_by(search, set, guess);
    bool wins = !halted(work);
    work->history[work->depth++].guess = guess;
    for (int i = 0; wins && i < partition.count; i++) {
        const Subproblem *part = &partition.parts[work->allowed == HARD_MODE ? i : partition.count - 1 - i];
        work->history[work->depth - 1].reply = part->reply;
        wins = can_win(search, part->set) && !halted(work);
    }
    work->depth--;
    free(partition.parts);
    return wins && partition.total < UNWINNABLE;
}
