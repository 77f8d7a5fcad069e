/* A set of secrets, laid out for trying many guesses on it. The search spends most of its time here.
 *
 * A guess's `found` is its number of parts, less one if it cannot win. Only one secret can take a single guess, and
 * only one in each part can take two. All others take three or more. So a tree for n secrets that starts with this
 * guess totals at least 3n - 1 - found.
 *
 * A multiset has no more replies on a part than on the whole set. The multisets are therefore ranked once for the set,
 * and most parts need only the first few.
 */
#pragma once

#include "core/work.h"

typedef struct SetIndex {
    Set set;
    uint32_t blocks;  /* vectors that it takes to give each secret a lane */
    uint8_t *columns; /* [block][column][lane]: each peg's symbol, each copy's presence, and the unused lanes */
    uint8_t *replies; /* each secret's reply to the latest guess */
    uint16_t *places; /* room for the members of all its parts */
    /* These are filled when first needed. */
    uint32_t *ranked;  /* the multisets, from those that can find the most */
    uint8_t *ceilings; /* [block of `ranked`]: the most that one of them finds in the whole set */
    uint8_t *commons;  /* [block of `ranked`][secret][lane] */
    uint8_t *found;    /* [part][block of `ranked`][lane]: the most that each may find in a part of the latest guess */
    uint32_t filled;   /* how many blocks of `commons` are ready */
} SetIndex;

/* Larger parts have nearly every reply, so that `found` tells nothing of them. */
static inline uint32_t largest_to_rank(const Game *game) { return 3 * (uint32_t)game->win + 4; }

/* Made when first asked for. NULL if memory runs out. */
SetIndex *index_of(Work *work, Node *node);
void free_index(SetIndex *index);

/* Allocates what the ranking needs. False if it would be too large to be worth having. */
bool make_room_for_ranking(Work *work, SetIndex *index);
