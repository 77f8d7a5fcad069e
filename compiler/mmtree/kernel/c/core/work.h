/* One call's state: where it is in the game, and its scratch memory. Each thread has its own. */
#pragma once

#include "operations.h"
#include "symmetry.h"

/* Which guesses are allowed after a history. recipe.py has the same cases, in the same order. */
typedef enum {
    ALL_LEGAL,
    CONSISTENT, /* only the secrets that remain */
    HARD_MODE,  /* only those that use every hint of a Wordle history; see general/hard_mode.inc */
} Allowed;

/* Whether a guess that cannot win may be played. The secrets that remain are always allowed. */
static inline bool allows_misses(Allowed allowed) { return allowed != CONSISTENT; }

/* An entry of an outline; see interface.py. */
typedef struct {
    uint32_t guess;
    uint8_t depth, reply, wins, reply_high;
} OutlineEntry;

typedef struct Work {
    Game *game;
    Turn history[MAX_DEPTH];
    int depth;
    Allowed allowed;
    uint32_t share, shares; /* when so many calls divide a node's guesses, which of them this is */
    bool every_class;       /* the caller knows only the classes of symmetry.h, and wants a guess of each */
    bool out_of_memory, too_deep, out_of_budget, python_failed;
    OutlineEntry *outline;
    size_t entries;
    Symmetry *symmetry;
    struct Measure *measure; /* if it has made one */
    /* Scratch, with room for each secret. */
    uint16_t *replies;
    Code *spare;
    void *scratch;                                /* the operations' own */
    struct Guesses *allowed_after[MAX_DEPTH + 1]; /* in hard mode, by the turns played */
} Work;

/* The secrets that give one reply to a guess. */
typedef struct {
    Set set;
    uint32_t reply;
} Part;

bool start_work(Work *work, uint32_t secrets);
void end_work(Work *work);

/* Once the work has halted, results are meaningless and every loop ends early. */
static inline bool halted(const Work *work) {
    return work->out_of_memory || work->too_deep || work->out_of_budget || work->python_failed ||
           atomic_load_explicit(&work->game->stopped, memory_order_relaxed);
}

/* Whether this call evaluates a stretch of the guesses. */
static inline bool in_share(const Work *work, uint32_t stretch) {
    return work->shares < 2 || stretch % work->shares == work->share;
}

/* malloc and new_vectors, which halt the work if they fail. */
void *allocate(Work *work, size_t bytes);
void *allocate_vectors(Work *work, size_t bytes, bool zeroed);
/* An array, moved if need be to hold `count` items of `size` bytes. If that fails it stays, and the work halts. */
void *reserve(Work *work, void *items, size_t *capacity, size_t count, size_t size);

static inline const Code *perfect_secret(Work *work, Set set) {
    if (set.size <= 2) return set.codes;
    return set.size > (uint32_t)work->game->win + 1 ? NULL : work->game->operations->perfect_secret(work, set);
}

/* Room for the parts of any split of a set. */
static inline uint32_t most_parts(const Game *game, Set set) { return MIN(set.size, (uint32_t)game->win + 1); }

/* Sorts `set` into `sorted` by its reply to `guess`. Lists the parts that do not win, by rising reply, and returns how
 * many there are. */
int split(Work *work, Set set, uint32_t guess, Code *sorted, Part *parts);

/* The same for bare numbers, which take a sixth of the memory. `ends` starts as zeros, one for each reply. */
void split_numbers(Work *work, const uint32_t *secrets, uint32_t count, uint32_t guess, uint32_t *sorted,
                   uint32_t *ends);

/* Adds `guess` to the outline. */
void record(Work *work, uint32_t guess, bool wins);

/* Records `guess`, splits `set` in place, and calls `visit` on each part with the history that leads to it. */
void play(Work *work, Set set, uint32_t guess, void (*visit)(void *context, Set part), void *context);
