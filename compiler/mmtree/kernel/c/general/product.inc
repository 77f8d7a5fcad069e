/* Under black-only and each-peg, a reply is a sum with a term for each peg of the guess.
 *
 * So each peg has its own classes of symbol, and the guesses that matter are their product, which is far fewer than
 * all. A secret's replies to those need no scoring: changing one peg adds the same amount to each.
 */
#pragma once

#include "screen.inc"

enum { MAX_TAILS = 1024, TAIL_BYTES = MAX_TAILS + MAX_LANES };

/* The guesses come a head at a time. Each head, on the first pegs, is joined to every tail. */
typedef struct {
    Set set;                     /* the secrets that have a row */
    uint8_t *rows;               /* [secret][TAIL_BYTES]: equal where the replies are, for the present head */
    uint64_t held[MAX_SCREENED]; /* each secret's symbols, where a white peg counts */
    uint64_t choices[MAX_PEGS];
    int head_pegs, symbol[MAX_PEGS];
    Guesses guesses;
    uint32_t weight[MAX_PEGS], numbers[MAX_TAILS];
} Product;

static inline bool is_product(const Game *game) {
    const int rule = game->tables->feedback;
    return !game->has_list && game->guesses_repeat && (rule == RULE_black_only || rule == RULE_each_peg);
}

HOT uint64_t symbols_held(const Game *game, const Code *secret) {
    uint64_t held = 0;
    for (int peg = 0; game->tables->feedback == RULE_each_peg && peg < game->pegs; peg++)
        held |= (uint64_t)1 << secret->symbol[peg];
    return held;
}

HOT uint64_t first_only(uint64_t symbols, uint64_t alike) {
    return (symbols & ~alike) | (symbols & alike & -(symbols & alike));
}

/* The first symbol of each class, at each peg. */
TARGET static void find_choices(const Work *work, Set set, uint64_t *choices) {
    const Game *game = work->game;
    uint64_t in_some = 0, in_all = UINT64_MAX, here[MAX_PEGS] = {0}, played[MAX_PEGS] = {0};
    for (const Code *secret = set.codes; secret < set.codes + set.size; secret++) {
        in_some |= symbols_held(game, secret), in_all &= symbols_held(game, secret);
        for (int peg = 0; peg < game->pegs; peg++) here[peg] |= (uint64_t)1 << secret->symbol[peg];
    }
    for (int turn = 0; turn < work->depth; turn++) {
        const Code guess = code_of_number(game, work->history[turn].guess);
        for (int peg = 0; peg < game->pegs; peg++) played[peg] |= (uint64_t)1 << guess.symbol[peg];
    }
    for (int peg = 0; peg < game->pegs; peg++) {
        uint64_t legal = ((uint64_t)1 << game->symbols) - 1;
        if (!peg && game->zero != NO_SYMBOL) legal ^= (uint64_t)1 << game->zero;
        /* These cannot win, and earn the same from every secret. */
        choices[peg] = first_only(legal, ~here[peg] & (~in_some | in_all));
        /* Where only blacks count and secrets may repeat, each peg's symbols can be renamed by themselves. */
        if (!in_some && game->secrets_repeat) choices[peg] = first_only(choices[peg], here[peg] & ~played[peg]);
    }
}

/* What a symbol at a peg adds to a secret's row. */
HOT uint32_t term(const Product *product, uint32_t secret, int peg, int symbol) {
    return 16u * (product->set.codes[secret].symbol[peg] == symbol) + (product->held[secret] >> symbol & 1);
}

/* Copies the first `count` guesses to a place, with another symbol at one peg. It writes up to a vector beyond. */
TARGET static void copy_with(Product *product, uint32_t count, uint32_t place, int peg, int symbol) {
    const uint32_t step = (uint32_t)(symbol - product->symbol[peg]) * product->weight[peg];
    for (uint32_t i = 0; i < count; i++) product->numbers[place + i] = product->numbers[i] + step;
    for (uint32_t secret = 0; secret < product->set.size; secret++) {
        const Bytes change =
            splat(term(product, secret, peg, symbol) - term(product, secret, peg, product->symbol[peg]));
        uint8_t *row = product->rows + secret * TAIL_BYTES;
        for (uint32_t i = 0; i < count; i += LANES) {
            const Bytes changed = *(const Bytes *)(row + i) + change;
            memcpy(row + place + i, &changed, LANES);
        }
    }
}

/* Fills the guesses of the first head, and their rows unless `rows` is NULL. */
TARGET static void start_product(Product *product, const Work *work, Set set, uint8_t *rows) {
    const Game *game = work->game;
    product->set = (Set){set.codes, rows ? set.size : 0}, product->rows = rows;
    find_choices(work, set, product->choices);
    uint32_t weight = 1, number = 0, count = 1;
    for (int peg = game->pegs; peg--; weight *= (uint32_t)game->symbols) {
        product->symbol[peg] = __builtin_ctzll(product->choices[peg]), product->weight[peg] = weight;
        number += weight * (uint32_t)product->symbol[peg];
    }
    product->numbers[0] = number;
    for (uint32_t secret = 0, sum; secret < product->set.size; secret++) {
        product->held[secret] = symbols_held(game, &set.codes[secret]), sum = 0;
        for (int peg = 0; peg < game->pegs; peg++) sum += term(product, secret, peg, product->symbol[peg]);
        *(Bytes *)(rows + secret * TAIL_BYTES) = splat(sum);
    }
    int peg = game->pegs - 1;
    for (; peg >= 0 && count * (uint32_t)__builtin_popcountll(product->choices[peg]) <= MAX_TAILS; peg--) {
        const uint32_t before = count;
        for (uint64_t left = product->choices[peg]; (left &= left - 1); count += before)
            copy_with(product, before, count, peg, __builtin_ctzll(left));
    }
    product->head_pegs = peg + 1, product->guesses = (Guesses){.count = count, .numbers = product->numbers};
}

/* False after the last head. */
TARGET static bool next_head(Product *product) {
    for (int peg = product->head_pegs; peg--;) {
        const uint64_t later = product->choices[peg] & (UINT64_MAX - 1) << product->symbol[peg];
        const int symbol = __builtin_ctzll(later ? later : product->choices[peg]);
        copy_with(product, product->guesses.count, 0, peg, symbol);
        product->symbol[peg] = symbol;
        if (later) return true;
    }
    return false;
}
