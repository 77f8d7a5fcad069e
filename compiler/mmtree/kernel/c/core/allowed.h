/* Which guesses are allowed after a history. game/allowed.py has the same cases, in the same order. */
#pragma once

#include "game.h"

typedef enum {
    ALL_LEGAL,
    CONSISTENT, /* only the secrets that remain */
    HARD_MODE,  /* only those that use every hint of a Wordle history; see general/hard_mode.inc */
} Allowed;

/* Whether a guess that cannot win may be played. The secrets that remain are always allowed. */
static inline bool allows_misses(Allowed allowed) { return allowed != CONSISTENT; }
