/* A set of secrets, laid out for trying many guesses on it. The search spends most of its time here.
 *
 * A guess's `found` is its number of parts, less one if it cannot win. Only one secret can take a single guess, and
 * only one in each part can take two. All others take three or more. So a tree for n secrets that starts with this
 * guess totals at least 3n - 1 - found. If no guess finds more than k in a part, each secret beyond k there adds one
 * more.
 *
 * A multiset has no more replies on a part than on the whole set. The multisets are therefore ranked once for the set,
 * and most parts need only the first few.
 *
 * Secrets of one multiset have as many pegs in common with any guess. So the index sorts them into runs of such
 * secrets, and counts a run at a time.
 */
#pragma once

#include "core/work.h"

/* So many secrets of one multiset, which is known by its place among the set's. */
typedef struct {
    uint16_t multiset, size;
} Run;

typedef struct {
    uint32_t symbol[MAX_PEGS]; /* in each of four bytes, which a processor spreads over a vector at no cost */
    uint32_t multiset;
} Secret;

typedef struct SetIndex {
    uint32_t size, run_count;
    Secret *secrets;     /* run by run */
    Run *runs;           /* one for each multiset */
    const Code **codes;  /* the same secrets */
    const Code **firsts; /* the first of each run */
    uint32_t blocks;     /* vectors that it takes to give each secret a lane */
    /* These are filled when first needed. */
    uint8_t *columns;  /* [block][column][lane]: each peg's symbol, each copy's presence, and the unused lanes */
    uint8_t *replies;  /* each secret's reply to the latest guess */
    uint16_t *places;  /* room for the members of all its parts */
    Run *part_runs;    /* and for their runs */
    uint32_t *ranked;  /* the multisets of guesses, from those that can find the most */
    uint8_t *ceilings; /* [block of `ranked`]: the most that one of them finds in the whole set */
    uint8_t *commons;  /* [block of `ranked`][run][lane] */
    uint8_t *found;    /* [part][block of `ranked`][lane]: the most that each may find in a part of the latest guess */
    uint32_t filled;   /* how many blocks of `commons` are ready */
} SetIndex;

/* Larger parts have nearly every reply, so that `found` alone tells nothing of them. */
static inline uint32_t largest_to_arrange(const Game *game) { return 3 * (uint32_t)game->win + 4; }

/* Made when first asked for. NULL if the set is too large to be worth it, or memory runs out. */
SetIndex *index_of(Work *work, Node *node);
void free_index(SetIndex *index);

/* Each is false if memory runs out. */
bool add_columns(Work *work, SetIndex *index);
bool make_room_for_ranking(Work *work, SetIndex *index);
