#include "game.h"

Game new_game(int pegs, int symbols, bool secrets_repeat, bool guesses_repeat, int zero,
              const struct Operations *operations) {
    Game game = {pegs, symbols, secrets_repeat, guesses_repeat, zero, reply_index(pegs, pegs), .pegs_alike = true};
    game.guess_count = count_codes(&game, guesses_repeat);
    game.reciprocal = ((uint64_t)1 << 36) / (uint64_t)symbols + 1;
    game.operations = operations;
    return game;
}

Code code_of_symbols(const Game *game, const uint8_t *symbols) {
    Code code = {.number = number_of(game, symbols)};
    uint8_t copies[MAX_SYMBOLS] = {0};
    for (int peg = 0; peg < game->pegs; peg++) {
        code.symbol[peg] = symbols[peg];
        code.copy[peg] = (uint8_t)(copies[symbols[peg]]++ * game->symbols + symbols[peg]);
    }
    return code;
}

Code code_of_number(const Game *game, uint32_t number) {
    if (game->has_list) return (Code){.number = number};
    uint8_t symbols[MAX_PEGS] = {0};
    for (int peg = game->pegs; peg--;) {
        uint32_t rest = (uint32_t)(number * game->reciprocal >> 36); /* exact below 2^30, and quicker than dividing */
        symbols[peg] = (uint8_t)MIN(number - rest * (uint32_t)game->symbols, (uint32_t)game->symbols - 1);
        number = rest;
    }
    return code_of_symbols(game, symbols);
}

static uint32_t choices_at(const Game *game, int peg, bool repeats) {
    return (uint32_t)(game->symbols - (peg == 0 ? game->zero != NO_SYMBOL : repeats ? 0 : peg));
}

uint32_t count_codes(const Game *game, bool repeats) {
    uint32_t count = 1;
    for (int peg = 0; peg < game->pegs; peg++) count *= choices_at(game, peg, repeats);
    return count;
}

static uint32_t *list_from(const Game *game, int peg, uint32_t prefix, uint64_t used, uint32_t *numbers) {
    for (int symbol = 0; symbol < game->symbols; symbol++) {
        if ((peg == 0 && symbol == game->zero) || used >> symbol & 1) continue;
        uint32_t number = prefix * (uint32_t)game->symbols + (uint32_t)symbol;
        if (peg + 1 == game->pegs)
            *numbers++ = number;
        else
            numbers = list_from(game, peg + 1, number, used | (uint64_t)!game->secrets_repeat << symbol, numbers);
    }
    return numbers;
}

void list_secrets(const Game *game, uint32_t *numbers) { list_from(game, 0, 0, 0, numbers); }

Code nth_guess(const Game *game, uint32_t rank) {
    if (game->has_list) return code_of_number(game, rank);
    uint8_t symbols[MAX_PEGS] = {0};
    for (int peg = game->pegs; peg--;) {
        uint32_t choices = choices_at(game, peg, game->guesses_repeat);
        symbols[peg] = (uint8_t)(rank % choices);
        rank /= choices;
    }
    /* So far each peg counts only the symbols that were open to it. Put back those that were not. */
    symbols[0] += symbols[0] >= game->zero;
    for (int peg = game->pegs - 1; !game->guesses_repeat && peg--;)
        for (int later = peg + 1; later < game->pegs; later++) symbols[later] += symbols[later] >= symbols[peg];
    return code_of_symbols(game, symbols);
}
