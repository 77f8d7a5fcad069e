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

enum { DRAWS_AT_ONCE = 256 };

/* One place from each of `sample` equal stretches of a list, so that none comes twice. */
static uint32_t draw(uint64_t length, uint64_t sample, uint64_t state, uint64_t stretch) {
    uint64_t start = length * stretch / sample, end = length * (stretch + 1) / sample;
    return (uint32_t)(start + splitmix(state + stretch * GOLDEN_GAMMA) % (end - start));
}

/* Where a node's draws start. */
static uint64_t state_of(const Greedy *greedy) {
    const Work *work = greedy->work;
    uint64_t state = splitmix(greedy->seed);
    for (const Turn *turn = work->history; turn < work->history + work->depth; turn++)
        state = splitmix(state ^ ((uint64_t)turn->guess << 8 | turn->reply));
    return state;
}

/* Before any guess, only the shape of a code counts. This keeps the first of each shape, and returns how many. */
static uint32_t first_of_each_shape(const Game *game, Code *codes, uint32_t count) {
    uint64_t shapes[DRAWS_AT_ONCE];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        /* Four bits count the symbols that occur at least once, four those that occur at least twice, and so on. */
        uint64_t shape = 0;
        for (int peg = 0; peg < game->pegs; peg++) shape += (uint64_t)1 << 4 * (codes[i].copy[peg] / game->symbols);
        uint32_t same = 0;
        while (same < kept && shapes[same] != shape) same++;
        if (same == kept) shapes[kept] = shape, codes[kept++] = codes[i];
    }
    return kept;
}

/* Draws from the remaining secrets, or else from the legal guesses. */
static void evaluate_draws(Greedy *greedy, Set set, bool secrets, uint64_t state, TopGuesses *list) {
    const Game *game = greedy->work->game;
    uint32_t length = secrets ? set.size : game->guess_count, sample = MIN(greedy->sample, length);
    for (uint32_t done = 0, count; done < sample && !halted(greedy->work); done += count) {
        Code drawn[DRAWS_AT_ONCE];
        count = MIN(DRAWS_AT_ONCE, sample - done);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t place = draw(length, sample, state, done + i);
            drawn[i] = secrets ? set.codes[place] : nth_guess(game, place);
        }
        bool by_shape = !greedy->work->depth && !game->has_list && game->zero == NO_SYMBOL;
        Set guesses = {drawn, by_shape ? first_of_each_shape(game, drawn, count) : count};
        game->operations->evaluate_guesses(greedy->work, set, guesses, list);
    }
}

/* Offers all the allowed guesses, or those of the sample. */
static void evaluate(Greedy *greedy, Set set, TopGuesses *list) {
    Work *work = greedy->work;
    if (!greedy->sample) {
        work->game->operations->evaluate_all(work, set, list);
        return;
    }
    uint64_t state = state_of(greedy);
    evaluate_draws(greedy, set, true, state, list);
    if (allows_misses(work->allowed)) evaluate_draws(greedy, set, false, splitmix(state), list);
}

static uint32_t choose_by_splits(Greedy *greedy, Set set) {
    if (set.size <= (greedy->sample ? 1 : 2)) return set.codes[0].number;
    Splits splits = {0};
    TopGuesses list = {
        .measure = greedy->measure, .largest_part = set.size - 1, .cutoff.cost = NO_CUTOFF, .splits = &splits};
    evaluate(greedy, set, &list);
    const uint32_t guess =
        splits.count && !halted(greedy->work) ? greedy->best_split(greedy, &splits) : set.codes[0].number;
    free(splits.rows), free(splits.slots);
    return guess;
}

static uint32_t choose(Greedy *greedy, Set set) {
    Work *work = greedy->work;
    if (greedy->best_split) return choose_by_splits(greedy, set);
    if (!greedy->measure)
        return set.codes[greedy->sample ? draw(set.size, MIN(greedy->sample, set.size), state_of(greedy), 0) : 0]
            .number;
    const Code *perfect = !greedy->sample || set.size <= greedy->sample ? perfect_secret(work, set) : NULL;
    if (perfect) return perfect->number;

    CostedGuess best = {.guess = set.codes[0].number};
    TopGuesses list = {
        .measure = greedy->measure, .largest_part = set.size, .width = 1, .cutoff.cost = NO_CUTOFF, .items = &best};
    evaluate(greedy, set, &list);
    return (uint32_t)best.guess;
}

/* Adds the whole subtree to the work's outline. Reorders `set`. */
static void grow(void *context, Set set) {
    Greedy *greedy = context;
    Work *work = greedy->work;
    if ((work->too_deep |= work->depth == MAX_DEPTH)) return;
    if (set.size == 1)
        record(work, set.codes[0].number, true);
    else
        play(work, set, choose(greedy, set), grow, greedy);
}
