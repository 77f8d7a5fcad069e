/* The symmetry of core/symmetry.h, for whole multisets. */
#pragma once

#include "core/lanes.h"
#include "core/memory.h"
#include "core/symmetry.h"
#include "multisets.h"

static uint64_t out_of_order(const SymbolClass *alike, const uint64_t *has_symbol, bool first_serves_all) {
    uint64_t lanes = 0;
    for (int i = 1; i < alike->count; i++)
        lanes |= has_symbol[alike->symbols[i]] & ~(first_serves_all ? 0 : has_symbol[alike->symbols[i - 1]]);
    return lanes;
}

/* The lanes of a block whose multisets use only the first symbols of each class. */
static uint64_t multisets_in_order(const Symmetry *symmetry, uint32_t block) {
    const Game *game = symmetry->game;
    const uint64_t *has_symbol = game->multisets->has_symbol + block * (size_t)game->symbols;
    return ~(out_of_order(&symmetry->ruled_out, has_symbol, game->guesses_repeat) |
             out_of_order(&symmetry->unplayed, has_symbol, false));
}

/* The number of the code with these pegs in rising order. */
static uint32_t first_arrangement(const Game *game, const uint8_t *symbols) {
    uint8_t sorted[MAX_PEGS];
    /* Each peg sinks through all the earlier ones, since stopping early would be a branch that is hard to predict. */
    for (int peg = 0; peg < game->pegs; peg++) {
        uint8_t held = symbols[peg];
        for (int at = peg; at; at--) sorted[at] = MAX(sorted[at - 1], held), held = MIN(sorted[at - 1], held);
        sorted[0] = held;
    }
    return number_of(game, sorted);
}

/* Whether an automorphism turns this multiset into an earlier one. */
static bool has_earlier_image(const Symmetry *symmetry, const Multiset *multiset) {
    for (int i = 1; i < symmetry->automorphism_count; i++) {
        uint8_t image[MAX_PEGS];
        find_image(symmetry, &symmetry->automorphisms[i], multiset->first.symbol, image);
        if (first_arrangement(symmetry->game, image) < multiset->first.number) return true;
    }
    return false;
}

/* An automorphism that keeps a multiset as it is, as a renaming of its slots. False if this one does not. */
static bool rename_slots(const Automorphism *automorphism, const Multiset *multiset, int pegs, uint8_t *renamed) {
    int surplus[MAX_SYMBOLS] = {0};
    for (int peg = 0; peg < pegs; peg++)
        surplus[multiset->first.symbol[peg]]++, surplus[automorphism->symbol[multiset->first.symbol[peg]]]--;
    for (int slot = 0; slot < multiset->distinct_count; slot++) {
        if (surplus[multiset->distinct[slot]]) return false;
        for (uint8_t other = 0; other < multiset->distinct_count; other++)
            if (multiset->distinct[other] == automorphism->symbol[multiset->distinct[slot]]) renamed[slot] = other;
    }
    return true;
}

/* Lists those of a multiset's arrangements that are not symmetric to an earlier one, for the caller to free. False if
 * no symmetry keeps the multiset as it is, or memory runs out. */
HOT bool distinct_arrangements(const Symmetry *symmetry, const Multiset *multiset, Arrangements *fewer, int pegs) {
    uint8_t renamed[MAX_AUTOMORPHISMS][16];
    const uint8_t *source_peg[MAX_AUTOMORPHISMS];
    int count = 0;
    for (int i = 1; i < symmetry->automorphism_count; i++) {
        source_peg[count] = symmetry->automorphisms[i].source_peg;
        count += rename_slots(&symmetry->automorphisms[i], multiset, pegs, renamed[count]);
    }
    const Arrangements *all = multiset->arrangements;
    *fewer = (Arrangements){.slots = count ? new_vectors((all->count + LANES) * (size_t)pegs, true) : NULL};
    const Bytes *slots = (const Bytes *)all->slots;
    for (uint32_t done = 0; fewer->slots && done < all->count; done += LANES, slots += pegs) {
        uint64_t kept = first_lanes(all->count - done);
        for (int i = 0; i < count && kept; i++) {
            /* The first peg that differs decides, so it is compared last. */
            Bytes earlier = {0};
            for (int peg = pegs; peg--;) {
                const Bytes image = lookup(renamed[i], slots[source_peg[i][peg]]);
                earlier = excess(slots[peg], image) | (earlier & (Bytes)(image == slots[peg]));
            }
            kept &= zero_lanes(earlier);
        }
        for (; kept; kept &= kept - 1, fewer->count++) {
            const uint8_t *from = (const uint8_t *)slots + __builtin_ctzll(kept);
            uint8_t *to = fewer->slots + (size_t)(fewer->count / LANES * LANES * pegs + fewer->count % LANES);
            UNROLL
            for (int peg = 0; peg < pegs; peg++) to[peg * LANES] = from[peg * LANES];
        }
    }
    return fewer->slots;
}
