/* The tables of the general kernel, for games with another feedback rule or with lists. It assumes nothing about the
 * scoring, and keeps the symbols of every legal guess.
 */
#pragma once

#include "core/game.h"

enum { MAX_LIST_PEGS = 20, MAX_TABLE_BYTES = 80 << 20 };

/* Some guesses, rising. A symbol takes two bytes, so a block of them has two halves: the even places, then the odd. */
typedef struct Guesses {
    uint32_t count;
    uint32_t *numbers;
    uint16_t *symbols; /* [block][half][peg][lane] */
    Turn after;        /* in hard mode, the last turn that they keep to */
} Guesses;

typedef struct Tables {
    int feedback; /* a place in FEEDBACK_RULES */
    Guesses *legal;
    /* The table of replies has a row for a secret, with its reply to each legal guess. A reply takes a byte, and a
     * second one in a plane of its own if there are over 256. Rows are filled as they are needed, until the table is
     * full. */
    _Atomic(uint8_t *) *rows; /* by the secret's rank */
    atomic_uchar *uses;       /* how often a secret has come up without a row */
    uint8_t *table;           /* [row][block][plane][lane] */
    size_t row_bytes;
    uint32_t row_count;
    atomic_uint rows_used;
} Tables;

/* Each rule's name, and its function in feedback.inc. */
#define FEEDBACK_RULES(RULE)                                                                                           \
    RULE("black-white", black_white)                                                                                   \
    RULE("black-only", black_only)                                                                                     \
    RULE("each-peg", each_peg)                                                                                         \
    RULE("wordle", wordle)

#define PLACE_OF(name, function) RULE_##function,
enum { FEEDBACK_RULES(PLACE_OF) };

/* The place of a rule in FEEDBACK_RULES, or -1. */
int feedback_named(const char *name);

/* Gives `game` another feedback rule, with so many replies, and its tables. `list` has the symbols of `count` legal
 * guesses, two bytes each with the low one first, or is NULL for all codes. False if memory runs out. */
bool add_tables(Game *game, int feedback, int replies, bool pegs_alike, const uint8_t *list, uint32_t count);
void free_tables(Tables *tables);

/* Room for every legal guess, in one block for free_vectors. NULL if memory runs out. */
Guesses *new_guesses(const Game *game);

static inline int planes_of(const Game *game) { return game->win > UINT8_MAX ? 2 : 1; }

/* The first symbol of the guess at a place. Its others follow, half of `lanes` apart. */
static inline uint16_t *symbols_at(const Guesses *guesses, size_t place, size_t pegs, size_t lanes) {
    if (lanes == 1) return guesses->symbols + place * pegs;
    return guesses->symbols + (place / lanes * 2 + place % 2) * pegs * (lanes / 2) + place % lanes / 2;
}

/* Where a guess is among some, or else a place that holds another. */
static inline uint32_t place_of(const Guesses *guesses, uint32_t number) {
    if (number < guesses->count && guesses->numbers[number] == number) return number;
    uint32_t low = 0;
    for (uint32_t left = guesses->count; left > 1; left -= left / 2)
        low += guesses->numbers[low + left / 2] <= number ? left / 2 : 0;
    return low;
}

static inline uint32_t rank_of(const Game *game, uint32_t number) {
    return game->has_list ? number : place_of(game->tables->legal, number);
}
