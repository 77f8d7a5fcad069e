#include "canonical.h"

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
