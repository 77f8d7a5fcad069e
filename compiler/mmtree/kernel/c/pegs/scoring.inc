/* Black and white pegs, one pair of codes at a time. */
#pragma once

#include "core/work.h"

enum { MAX_SHAPES = 30 };

/* A guess, prepared for scoring many secrets. */
typedef struct {
    const Code *code;
    uint8_t has_copy[MAX_ROWS];
} Scorer;

static inline Scorer scorer_for(const Game *game, const Code *guess) {
    Scorer scorer = {.code = guess};
    for (int peg = 0; peg < game->pegs; peg++) scorer.has_copy[guess->copy[peg]] = 1;
    return scorer;
}

static inline int score(const Game *game, const Scorer *guess, const Code *secret) {
    int black = 0, common = 0;
    for (int peg = 0; peg < game->pegs; peg++) {
        black += guess->code->symbol[peg] == secret->symbol[peg];
        common += guess->has_copy[secret->copy[peg]];
    }
    return reply_index(common, black);
}

static void score_pegs(const Game *game, uint32_t guess, Set set, uint16_t *replies) {
    const Code code = code_of_number(game, guess);
    const Scorer scorer = scorer_for(game, &code);
    for (uint32_t i = 0; i < set.size; i++) replies[i] = (uint16_t)score(game, &scorer, &set.codes[i]);
}

static const Code *perfect_peg_secret(Work *work, Set set) {
    const Game *game = work->game;
    for (const Code *guess = set.codes; guess < set.codes + set.size; guess++) {
        const Scorer scorer = scorer_for(game, guess);
        uint64_t seen = 0;
        uint32_t apart = 0;
        for (; apart < set.size; apart++) {
            uint64_t reply = (uint64_t)1 << score(game, &scorer, &set.codes[apart]);
            if (seen & reply) break;
            seen |= reply;
        }
        if (apart == set.size) return guess;
    }
    return NULL;
}

/* Returns the end of the list. */
static Code *add_openings(const Game *game, uint8_t *symbols, int filled, int longest_run, Code *openings) {
    int symbol = filled ? symbols[filled - 1] + 1 : 0;
    if (filled == game->pegs) *openings++ = code_of_symbols(game, symbols);
    for (int run = MIN(longest_run, game->pegs - filled); run > 0 && symbol < game->symbols; run--) {
        memset(symbols + filled, symbol, (size_t)run);
        openings = add_openings(game, symbols, filled + run, run, openings);
    }
    return openings;
}

/* Before any guess, only the shape counts: 1111, 1112, 1122, 1123 and 1234. There are at most MAX_SHAPES. */
static Set list_openings(const Game *game, Code *openings) {
    uint8_t symbols[MAX_PEGS] = {0};
    return (Set){openings, (uint32_t)(add_openings(game, symbols, 0, game->guesses_repeat ? game->pegs : 1, openings) -
                                      openings)};
}
