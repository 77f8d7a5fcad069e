/* Guesses that split the remaining secrets alike. Only the first of each class needs weighing. */
#pragma once

#include "hands.h"
#include "work.h"

enum { MAX_MIRRORS = 720 };

/* A reordering of the pegs, with a renaming of the played symbols, that leaves the history as it is. */
typedef struct {
    uint8_t source_peg[MAX_PEGS];
    uint8_t symbol[MAX_SYMBOLS];
} Mirror;

/* Symbols that can stand in for each other, rising. */
typedef struct {
    int count;
    uint8_t symbols[MAX_SYMBOLS];
    uint64_t members;
} Kin;

typedef struct Symmetry {
    Kin ruled_out, unplayed;
    int mirror_count; /* at least the identity */
    Mirror mirrors[MAX_MIRRORS];
} Symmetry;

/* Sets work->symmetry for the secrets that remain after work->history. */
void find_symmetry(Work *work, Set set);

/* Of a block of hands, the lanes that bring kindred symbols in in order. */
uint64_t hands_in_order(const Work *work, uint32_t block);

/* Whether a mirror turns this hand into an earlier one. */
bool has_earlier_image(const Work *work, const Hand *hand);

/* The number of the first guess in the class of this one. */
uint32_t first_of_class(const Work *work, const uint8_t *guess);
