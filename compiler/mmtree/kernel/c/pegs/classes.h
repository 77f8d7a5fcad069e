/* The symmetry of core/symmetry.h, for whole multisets and whole sets. */
#pragma once

#include "core/symmetry.h"
#include "multisets.h"

/* The lanes of a block whose multisets use only the first symbols of each class. */
uint64_t multisets_in_order(const Symmetry *symmetry, uint32_t block);

/* Whether an automorphism turns this multiset into an earlier one. */
bool has_earlier_image(const Symmetry *symmetry, const Multiset *multiset);

/* An automorphism that keeps a multiset as it is, as a renaming of its slots. False if this one does not. */
bool rename_slots(const Automorphism *automorphism, const Multiset *multiset, int pegs, uint8_t *renamed);

/* Sets that differ only by the order of the pegs and the names of the symbols have the same least total.
 *
 * They are common: the same guesses and replies in another order, and then renamed, are another position with such a
 * set. So the cache knows a set by its image under a symmetry that is chosen from the set itself. Any symmetry would be
 * sound. This one gives most such sets the same image. It fills only the numbers, which do not rise. */
void canonical_image(const Game *game, Set set, Code *image);
