/* Guesses that split the remaining secrets alike. Only the first of each class needs evaluating. */
#pragma once

#include "game.h"

enum { MAX_AUTOMORPHISMS = 720 };

/* A permutation of the pegs and of the played symbols that leaves the history as it is. */
typedef struct {
    uint8_t source_peg[MAX_PEGS];
    uint8_t symbol[MAX_SYMBOLS];
} Automorphism;

/* Interchangeable symbols, in rising order. */
typedef struct {
    int count;
    uint8_t symbols[MAX_SYMBOLS];
    uint64_t members;
} SymbolClass;

typedef struct {
    const Game *game;
    SymbolClass ruled_out, unplayed;
    int automorphism_count; /* at least the identity */
    Automorphism automorphisms[MAX_AUTOMORPHISMS];
} Symmetry;

/* The set must be all that the history leaves, since only then does it share the history's symmetries. */
void find_symmetry(Symmetry *symmetry, const Game *game, const Turn *history, int turns, Set set);

/* Fills the image of a guess, with the symbols of each class renamed in order of appearance, and returns its number. */
uint32_t find_image(const Symmetry *symmetry, const Automorphism *automorphism, const uint8_t *guess, uint8_t *image);

/* The number of the first guess in the class of this one. */
uint32_t first_of_class(const Symmetry *symmetry, const uint8_t *guess);
bool is_first_of_class(const Symmetry *symmetry, uint32_t number);

/* A set that one symmetry of all codes makes of this one. It fills only the numbers, which do not rise. */
void canonical_image(const Game *game, Set set, Code *image);
