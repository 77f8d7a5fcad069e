/* The rules in C: codes and their order. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_PEGS = 9,
    MAX_SYMBOLS = 36,
    MAX_REPLIES = 55,       /* of black and white pegs */
    MAX_ANY_REPLIES = 2187, /* under any feedback rule */
    MAX_TURNS = 100,        /* of a tree, and of a history */
    MAX_DEPTH = 200,        /* a tree may follow a history */
    MAX_ROWS = 160,         /* symbols times pegs, for any rules within the limit on legal guesses */
    MAX_LANES = 64,
    NO_SYMBOL = 255,
};

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* A peg is also "the k-th copy of its symbol". Two codes have as many pegs in common as they share copies. */
typedef struct {
    uint32_t number;
    uint8_t symbol[MAX_PEGS];
    uint8_t copy[MAX_PEGS];
} Code;

typedef struct {
    Code *codes; /* rising */
    uint32_t size;
} Set;

typedef struct {
    uint32_t guess, reply;
} Turn;

typedef struct {
    int pegs, symbols;
    bool secrets_repeat, guesses_repeat;
    int zero;             /* the symbol that may not lead, or NO_SYMBOL */
    int win;              /* the last reply */
    uint32_t guess_count; /* of legal guesses */
    bool has_list;        /* then a code's number is its rank, a Code holds nothing else, and there is no symmetry */
    bool pegs_alike;      /* no reply names a peg, so rearranging pegs can keep a history as it is */
    uint64_t reciprocal;  /* of `symbols`, in units of 2^-36 */
    const struct Operations *operations;
    /* The tables of the kernel in pegs/ or of that in general/, whichever has the operations. */
    struct Multisets *multisets;
    struct Tables *tables;
    atomic_bool stopped;
} Game;

static inline int reply_index(int common, int black) { return common * (common + 1) / 2 + black; }

#define GOLDEN_GAMMA 0x9E3779B97F4A7C15u

static inline uint64_t splitmix(uint64_t state) {
    uint64_t z = state + GOLDEN_GAMMA;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

/* A game of black and white pegs, with no tables yet. */
Game new_game(int pegs, int symbols, bool secrets_repeat, bool guesses_repeat, int zero,
              const struct Operations *operations);

static inline uint32_t number_of(const Game *game, const uint8_t *symbols) {
    uint32_t number = 0;
    for (int peg = 0; peg < game->pegs; peg++) number = number * (uint32_t)game->symbols + symbols[peg];
    return number;
}

Code code_of_symbols(const Game *game, const uint8_t *symbols);
Code code_of_number(const Game *game, uint32_t number);

uint32_t count_codes(const Game *game, bool repeats);
void list_secrets(const Game *game, uint32_t *numbers);
Code nth_guess(const Game *game, uint32_t rank);
