/* The feedback rules, with a guess and a secret in each lane. Each gives the index of the reply.
 *
 * A code is a vector for each peg. A comparison gives -1 where it holds, so subtracting it counts.
 */
#pragma once

#include "core/lanes.h"
#include "tables.h"

HOT Shorts copies_of(Shorts symbol, const Shorts *code, int pegs) {
    Shorts copies = {0};
    UNROLL
    for (int peg = 0; peg < pegs; peg++) copies -= symbol == code[peg];
    return copies;
}

HOT Shorts black_only(int pegs, const Shorts *guess, const Shorts *secret) {
    Shorts black = {0};
    UNROLL
    for (int peg = 0; peg < pegs; peg++) black -= guess[peg] == secret[peg];
    return black;
}

HOT Shorts black_white(int pegs, const Shorts *guess, const Shorts *secret) {
    Shorts common = {0};
    UNROLL
    for (int peg = 0; peg < pegs; peg++)
        common -= copies_of(guess[peg], secret, pegs) > copies_of(guess[peg], guess, peg);
    return (common * (common + 1) >> 1) + black_only(pegs, guess, secret);
}

HOT Shorts each_peg(int pegs, const Shorts *guess, const Shorts *secret) {
    Shorts common = {0};
    UNROLL
    for (int peg = 0; peg < pegs; peg++) common -= copies_of(guess[peg], secret, pegs) > 0;
    return (common * (common + 1) >> 1) + black_only(pegs, guess, secret);
}

HOT Shorts wordle(int pegs, const Shorts *guess, const Shorts *secret) {
    Shorts reply = {0};
    UNROLL
    for (int peg = 0; peg < pegs; peg++) {
        /* The same symbol uses up a copy at each earlier peg, and at each later one that is green. */
        Shorts used = copies_of(guess[peg], guess, peg), green = guess[peg] == secret[peg];
        UNROLL
        for (int later = peg + 1; later < pegs; later++)
            used -= (guess[peg] == guess[later]) & (guess[later] == secret[later]);
        reply = 3 * reply - green - (green | (copies_of(guess[peg], secret, pegs) > used));
    }
    return reply;
}

/* Scores one vector of guesses against `count` vectors of secrets. */
typedef void ScoreMany(int pegs, const Shorts *guess, const Shorts *secrets, size_t count, Shorts *replies);

#define DEFINE_LOOP(name, rule)                                                                                        \
    HOT void rule##_loop(int pegs, const Shorts *restrict guess, const Shorts *restrict secrets, size_t count,         \
                         Shorts *restrict replies) {                                                                   \
        for (; count--; secrets += pegs) *replies++ = rule(pegs, guess, secrets);                                      \
    }                                                                                                                  \
    TARGET static void rule##_many(int pegs, const Shorts *guess, const Shorts *secrets, size_t count,                 \
                                   Shorts *replies) {                                                                  \
        FOR_PEGS(pegs, rule##_loop, guess, secrets, count, replies);                                                   \
    }
#define NAME_LOOP(name, rule) rule##_many,

FEEDBACK_RULES(DEFINE_LOOP)
static ScoreMany *const SCORE_MANY[] = {FEEDBACK_RULES(NAME_LOOP)};

HOT const int16_t *symbols_of(const Game *game, uint32_t number) {
    return (const int16_t *)symbols_at(game->tables->legal, rank_of(game, number), (size_t)game->pegs, LANES);
}

/* Puts one code in all lanes. */
HOT void splat_code(const Game *game, uint32_t number, Shorts *code) {
    const int16_t *symbols = symbols_of(game, number);
    for (int peg = 0; peg < game->pegs; peg++) code[peg] = (Shorts){0} + symbols[peg * PAIRS];
}

/* Puts a code in each lane. */
HOT void gather(const Game *game, Set set, Shorts *codes) {
    const int pegs = game->pegs;
    for (size_t i = 0; i < set.size; i++) {
        const int16_t *symbols = symbols_of(game, set.codes[i].number);
        Shorts *block = codes + i / PAIRS * (size_t)pegs;
        for (int peg = 0; i % PAIRS == 0 && peg < pegs; peg++) block[peg] = (Shorts){0};
        for (int peg = 0; peg < pegs; peg++) ((int16_t *)&block[peg])[i % PAIRS] = symbols[peg * PAIRS];
    }
}

TARGET static void score_set(const Game *game, uint32_t guess, Set set, uint16_t *replies) {
    Shorts ours[MAX_LIST_PEGS], theirs[MAX_LIST_PEGS], block;
    splat_code(game, guess, ours);
    for (uint32_t done = 0; done < set.size; done += PAIRS) {
        const Set batch = {set.codes + done, MIN(PAIRS, set.size - done)};
        gather(game, batch, theirs);
        SCORE_MANY[game->tables->feedback](game->pegs, ours, theirs, 1, &block);
        memcpy(replies + done, &block, batch.size * sizeof *replies);
    }
}
