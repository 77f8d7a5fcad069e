/* The symmetry of core/symmetry.h, for whole multisets at a time. */
#pragma once

#include "core/symmetry.h"
#include "multisets.h"

/* The lanes of a block whose multisets use only the first symbols of each class. */
uint64_t multisets_in_order(const Symmetry *symmetry, uint32_t block);

/* Whether an automorphism turns this multiset into an earlier one. */
bool has_earlier_image(const Symmetry *symmetry, const Multiset *multiset);

/* Lists those of a multiset's arrangements that are not symmetric to an earlier one, for the caller to free. False if
 * no symmetry keeps the multiset as it is, or memory runs out. */
bool distinct_arrangements(const Symmetry *symmetry, const Multiset *multiset, Arrangements *fewer);
