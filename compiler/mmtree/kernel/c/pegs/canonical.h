/* Sets that differ only by the order of the pegs and the names of the symbols have the same least total.
 *
 * They are common: the same guesses and replies in another order, and then renamed, are another position with such a
 * set. So the cache knows a set by its image under a symmetry that is chosen from the set itself. Any symmetry would be
 * sound. This one gives most such sets the same image.
 */
#pragma once

#include "core/game.h"

/* Fills only the numbers of `image`, which do not rise. */
void canonical_image(const Game *game, Set set, Code *image);
