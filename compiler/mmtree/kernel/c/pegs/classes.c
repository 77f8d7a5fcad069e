#include "classes.h"

#include "core/memory.h"
#include "core/operations.h"

static uint64_t out_of_order(const SymbolClass *alike, const uint64_t *has_symbol, bool first_serves_all) {
    uint64_t lanes = 0;
    for (int i = 1; i < alike->count; i++)
        lanes |= has_symbol[alike->symbols[i]] & ~(first_serves_all ? 0 : has_symbol[alike->symbols[i - 1]]);
    return lanes;
}

uint64_t multisets_in_order(const Symmetry *symmetry, uint32_t block) {
    const Game *game = symmetry->game;
    const uint64_t *has_symbol = game->multisets->has_symbol + block * (size_t)game->symbols;
    return ~(out_of_order(&symmetry->ruled_out, has_symbol, game->guesses_repeat) |
             out_of_order(&symmetry->unplayed, has_symbol, false));
}

bool has_earlier_image(const Symmetry *symmetry, const Multiset *multiset) {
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

bool distinct_arrangements(const Symmetry *symmetry, const Multiset *multiset, Arrangements *fewer) {
    const size_t lanes = (size_t)symmetry->game->operations->lanes, pegs = (size_t)symmetry->game->pegs;
    struct {
        uint8_t slot[MAX_PEGS];
        const uint8_t *source_peg;
    } keeping[MAX_AUTOMORPHISMS];
    int count = 0;
    for (int i = 1; i < symmetry->automorphism_count; i++) {
        keeping[count].source_peg = symmetry->automorphisms[i].source_peg;
        count += rename_slots(&symmetry->automorphisms[i], multiset, (int)pegs, keeping[count].slot);
    }
    const Arrangements *all = multiset->arrangements;
    *fewer = (Arrangements){.slots = count ? new_vectors((all->count + lanes) * pegs, true) : NULL};
    for (size_t i = 0; fewer->slots && i < all->count; i++) {
        const uint8_t *slots = all->slots + i / lanes * lanes * pegs + i % lanes;
        int order = 0;
        for (int k = 0; k < count && order >= 0; k++) {
            order = 0;
            for (size_t peg = 0; peg < pegs && !order; peg++)
                order = keeping[k].slot[slots[keeping[k].source_peg[peg] * lanes]] - slots[peg * lanes];
        }
        if (order < 0) continue;
        uint8_t *kept = fewer->slots + fewer->count / lanes * lanes * pegs + fewer->count % lanes;
        for (size_t peg = 0; peg < pegs; peg++) kept[peg * lanes] = slots[peg * lanes];
        fewer->count++;
    }
    return fewer->slots;
}
