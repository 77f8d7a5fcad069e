/* Which of a guess's parts to search next, and how far. This decides only how long a search takes.
 *
 * Most guesses need only be refuted: their parts' bounds must add up to the limit. Raising a bound gets steeply
 * costlier as it nears the truth, so it is far cheaper to raise every part a little than to solve them one by one.
 */
#pragma once

#include "subproblem.h"

typedef struct {
    Subproblem *parts; /* smallest first */
    int count;
    int next; /* the parts before this one have had their portion */
} Schedule;

/* `slack` is how far the sum of the bounds is below the limit. Sets `increment` to between 1 and that, or returns NULL
 * if every part is solved. */
Subproblem *next_to_raise(const Search *search, Schedule *schedule, int64_t slack, int64_t *increment);
