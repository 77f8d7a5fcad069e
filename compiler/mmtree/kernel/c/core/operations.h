/* All that differs between the kernel for black and white pegs and the general one. A game picks its table once. */
#pragma once

#include "game.h"

struct Work;
struct TopGuesses;

/* A set on which the search tries many guesses. The kernel may keep an index of it meanwhile. */
typedef struct {
    Set set;
    struct SetIndex *index;
} Node;

/* A guess whose total may be below a limit. */
typedef struct {
    uint32_t guess, bound;
    uint8_t most_found[MAX_PEGS + 1]; /* by the next guess, in any part with so many pegs in common; 0 if unknown */
} ListedGuess;

typedef struct {
    int64_t limit;
    uint32_t largest_part; /* a guess with a larger one is not wanted */
    size_t most;           /* how long the list may grow */
    ListedGuess *items;    /* in no order; the caller frees them */
    size_t count, capacity;
} GuessList;

typedef struct {
    uint32_t total;
    bool looked_ahead; /* evaluating every guess on the part would add too little */
} PartBound;

typedef struct Operations {
    int lanes;
    /* What the other operations need of `work->scratch`, for so many secrets. */
    size_t (*scratch_bytes)(const Game *game, uint32_t secrets);
    /* Each secret's reply to a guess. */
    void (*score)(const Game *game, uint32_t guess, Set set, uint16_t *replies);
    /* A size for each reply to each guess. */
    void (*count_parts)(struct Work *work, Set set, Set guesses, uint32_t *sizes);
    /* These offer the given guesses, or every allowed one that could pass the list's cutoff. */
    void (*evaluate_guesses)(struct Work *work, Set set, Set guesses, struct TopGuesses *list);
    void (*evaluate_all)(struct Work *work, Set set, struct TopGuesses *list);
    /* The first remaining secret that tells all the others apart, which no guess can beat, or NULL. */
    const Code *(*perfect_secret)(struct Work *work, Set set);

    /* The rest serve the search, and are NULL in a kernel that has no use for them. */

    /* A hash of all that decides which guesses are allowed here, apart from the secrets that remain. */
    uint64_t (*hash_allowed)(const struct Work *work);
    /* Whether a quick bound on the guess's total reaches `limit`. If not, `bounds` has one for each reply's part. */
    bool (*refute_guess)(struct Work *work, Node *node, const ListedGuess *listed, int64_t limit, PartBound *bounds);
    /* Fills the list. False if that takes too large a set, too many guesses or too loose a limit. */
    bool (*list_guesses)(struct Work *work, Node *node, GuessList *list);
    void (*free_index)(struct SetIndex *index);
} Operations;

/* The kernel, as it is compiled for each width of vector. */
typedef struct {
    const char *name;
    bool (*runs_here)(void);
    const Operations *pegs;    /* for black and white pegs, over all codes */
    const Operations *general; /* for any feedback rule, and for lists */
} Kernel;

extern const Kernel avx512_kernel, avx2_kernel, portable_kernel, scalar_kernel;
