/* Whether a set can always be won in the turns that are left, whatever the total. */
#pragma once

#include "context.h"

/* The most promising guess that always wins in time, or ANY_GUESS if there is none. */
uint32_t winning_guess(Search *search, Set set);

bool can_win(Search *search, Set set);
bool can_win_with(Search *search, Set set, uint32_t guess);
