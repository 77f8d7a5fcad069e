#include "classes.h"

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

bool rename_slots(const Automorphism *automorphism, const Multiset *multiset, int pegs, uint8_t *renamed) {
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

/* Where an item comes when all are sorted by their values. Of equal ones, the earlier comes first. */
static int rank_of(int item, const uint32_t *values, int count) {
    int rank = 0;
    for (int other = 0; other < count; other++) rank += values[other] < values[item] + (other < item);
    return rank;
}

static uint32_t mix(uint32_t value) { return (uint32_t)(value * GOLDEN_GAMMA >> 32) * (2 * value + 1) >> 8; }

/* Pegs and symbols are sorted by hashes of how often each symbol stands at each peg. */
void canonical_image(const Game *game, Set set, Code *image) {
    const int pegs = game->pegs, symbols = game->symbols;
    uint32_t table[MAX_PEGS][MAX_SYMBOLS], by_symbol[MAX_SYMBOLS], by_peg[MAX_PEGS] = {0}, weights[MAX_PEGS];
    for (int peg = 0; peg < pegs; peg++)
        for (int symbol = 0; symbol < symbols; symbol++) table[peg][symbol] = by_symbol[symbol] = 0;
    for (const Code *code = set.codes; code < set.codes + set.size; code++)
        for (int peg = 0; peg < pegs; peg++) table[peg][code->symbol[peg]]++;
    for (int peg = 0; peg < pegs; peg++)
        for (int symbol = 0; symbol < symbols; symbol++) by_symbol[symbol] += mix(table[peg][symbol]);
    for (int peg = 0; peg < pegs; peg++)
        for (int symbol = 0; symbol < symbols; symbol++) by_peg[peg] += mix(table[peg][symbol] + by_symbol[symbol]);
    /* Pegs that tie are often swapped by a symmetry of the set, which swaps symbols too. So the symbols follow them. */
    for (int peg = 0; peg < pegs; peg++) {
        weights[peg] = 1;
        for (int rank = rank_of(peg, by_peg, pegs); rank--;) weights[peg] *= (uint32_t)symbols;
        for (int symbol = 0; symbol < symbols; symbol++)
            by_symbol[symbol] += mix(table[peg][symbol] + mix(weights[peg]));
    }
    for (int symbol = 0; symbol < symbols; symbol++) {
        const uint32_t rank = (uint32_t)rank_of(symbol, by_symbol, symbols);
        for (int peg = 0; peg < pegs; peg++) table[peg][symbol] = rank * weights[peg];
    }
    for (uint32_t i = 0; i < set.size; i++) {
        uint32_t number = 0;
        for (int peg = 0; peg < pegs; peg++) number += table[peg][set.codes[i].symbol[peg]];
        image[i].number = number;
    }
}
