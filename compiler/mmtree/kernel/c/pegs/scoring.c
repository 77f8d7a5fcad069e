#include "scoring.h"

#include <string.h>

/* A guess, prepared for scoring many secrets. It starts as zeros, and can be loaded with one guess after another. */
typedef struct {
    const Code *code;
    uint8_t has_copy[MAX_ROWS];
} Scorer;

static inline void load_guess(const Game *game, Scorer *scorer, const Code *guess) {
    for (int peg = 0; scorer->code && peg < game->pegs; peg++) scorer->has_copy[scorer->code->copy[peg]] = 0;
    for (int peg = 0; peg < game->pegs; peg++) scorer->has_copy[guess->copy[peg]] = 1;
    scorer->code = guess;
}

static inline int score(const Game *game, const Scorer *guess, const Code *secret) {
    int black = 0, common = 0;
    for (int peg = 0; peg < game->pegs; peg++) {
        black += guess->code->symbol[peg] == secret->symbol[peg];
        common += guess->has_copy[secret->copy[peg]];
    }
    return reply_index(common, black);
}

void score_pegs(const Game *game, uint32_t guess, Set set, uint16_t *replies) {
    const Code code = code_of_number(game, guess);
    Scorer scorer = {0};
    load_guess(game, &scorer, &code);
    for (uint32_t i = 0; i < set.size; i++) replies[i] = (uint16_t)score(game, &scorer, &set.codes[i]);
}

const Code *perfect_peg_secret(const Game *game, Set set) {
    Scorer scorer = {0};
    for (const Code *guess = set.codes; guess < set.codes + set.size; guess++) {
        load_guess(game, &scorer, guess);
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

Set list_openings(const Game *game, Code *openings) {
    uint8_t symbols[MAX_PEGS] = {0};
    return (Set){openings, (uint32_t)(add_openings(game, symbols, 0, game->guesses_repeat ? game->pegs : 1, openings) -
                                      openings)};
}
