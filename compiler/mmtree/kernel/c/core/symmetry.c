#include "symmetry.h"

enum { WORTH_AUTOMORPHISMS = 20 }; /* with fewer secrets, evaluating is quicker than finding automorphisms */

typedef struct {
    const Game *game;
    int turns;
    Code played[MAX_DEPTH];
    Symmetry *found;
    bool too_many;
} AutomorphismSearch;

/* Renames so that the history's column `source` reads as its column `peg`, if the renaming so far allows. */
static bool match_columns(const AutomorphismSearch *search, int peg, int source, Automorphism *automorphism,
                          uint64_t *named, uint64_t *taken) {
    for (int turn = 0; turn < search->turns; turn++) {
        uint8_t from = search->played[turn].symbol[source], to = search->played[turn].symbol[peg];
        if (*named >> from & 1 ? automorphism->symbol[from] != to : *taken >> to & 1) return false;
        if ((from == search->game->zero) != (to == search->game->zero)) return false;
        automorphism->symbol[from] = to;
        *named |= (uint64_t)1 << from;
        *taken |= (uint64_t)1 << to;
    }
    return true;
}

static void find_automorphisms(AutomorphismSearch *search, int peg, Automorphism *automorphism, unsigned used_pegs,
                               uint64_t named, uint64_t taken) {
    if (peg == search->game->pegs) {
        search->too_many = search->found->automorphism_count == MAX_AUTOMORPHISMS;
        if (!search->too_many) search->found->automorphisms[search->found->automorphism_count++] = *automorphism;
        return;
    }
    int sources = peg == 0 && search->game->zero != NO_SYMBOL ? 1 : search->game->pegs;
    for (int source = 0; source < sources && !search->too_many; source++) {
        uint64_t now_named = named, now_taken = taken;
        if (used_pegs >> source & 1 || !match_columns(search, peg, source, automorphism, &now_named, &now_taken))
            continue;
        automorphism->source_peg[peg] = (uint8_t)source;
        find_automorphisms(search, peg + 1, automorphism, used_pegs | 1u << source, now_named, now_taken);
    }
}

static uint64_t symbols_in(const Game *game, const Code *codes, uint32_t count) {
    uint64_t seen = 0, all = ((uint64_t)1 << game->symbols) - 1;
    for (uint32_t i = 0; i < count && seen != all; i++)
        for (int peg = 0; peg < game->pegs; peg++) seen |= (uint64_t)1 << codes[i].symbol[peg];
    return seen;
}

static void gather_class(const Game *game, uint64_t members, SymbolClass *alike) {
    alike->count = 0;
    alike->members = members & ~(game->zero == NO_SYMBOL ? 0 : (uint64_t)1 << game->zero);
    for (int symbol = 0; symbol < game->symbols; symbol++)
        if (alike->members >> symbol & 1) alike->symbols[alike->count++] = (uint8_t)symbol;
}

void find_symmetry(Symmetry *symmetry, const Game *game, const Turn *history, int turns, Set set) {
    symmetry->game = game;
    AutomorphismSearch search;
    search.game = game, search.turns = turns, search.found = symmetry, search.too_many = false;
    for (int turn = 0; turn < turns; turn++) search.played[turn] = code_of_number(game, history[turn].guess);

    uint64_t possible = symbols_in(game, set.codes, set.size);
    gather_class(game, ~possible, &symmetry->ruled_out);
    gather_class(game, possible & ~symbols_in(game, search.played, (uint32_t)turns), &symmetry->unplayed);

    Automorphism automorphism = {0};
    for (int symbol = 0; symbol < game->symbols; symbol++) automorphism.symbol[symbol] = (uint8_t)symbol;
    for (int peg = 0; peg < game->pegs; peg++) automorphism.source_peg[peg] = (uint8_t)peg;
    symmetry->automorphisms[0] = automorphism;
    symmetry->automorphism_count = 0;
    if (set.size >= WORTH_AUTOMORPHISMS && (game->pegs_alike || !turns))
        find_automorphisms(&search, 0, &automorphism, 0, 0, 0);
    /* Only the whole group is sure to give the first guess of a class. Failing that, keep the identity alone. */
    if (search.too_many || !symmetry->automorphism_count) symmetry->automorphism_count = 1;
}

uint32_t find_image(const Symmetry *symmetry, const Automorphism *automorphism, const uint8_t *guess, uint8_t *image) {
    const SymbolClass *ruled_out = &symmetry->ruled_out, *unplayed = &symmetry->unplayed;
    const int pegs = symmetry->game->pegs;
    /* A class of one symbol needs no renaming. */
    const uint64_t alike =
        (ruled_out->count > 1 ? ruled_out->members : 0) | (unplayed->count > 1 ? unplayed->members : 0);
    uint8_t renamed[MAX_SYMBOLS];
    uint64_t seen = 0;
    uint32_t number = 0, base = (uint32_t)symmetry->game->symbols;
    for (int peg = 0, next_ruled_out = 0, next_unplayed = 0; peg < pegs; peg++) {
        uint8_t symbol = automorphism->symbol[guess[automorphism->source_peg[peg]]];
        if ((alike & ruled_out->members) >> symbol & 1) {
            symbol = ruled_out->symbols[symmetry->game->guesses_repeat ? 0 : next_ruled_out++];
        } else if (alike >> symbol & 1) {
            if (!(seen >> symbol & 1)) renamed[symbol] = unplayed->symbols[next_unplayed++];
            seen |= (uint64_t)1 << symbol;
            symbol = renamed[symbol];
        }
        /* As `number_of`, whose second pass would slow a search. */
        number = number * base + (image[peg] = symbol);
    }
    return number;
}

uint32_t first_of_class(const Symmetry *symmetry, const uint8_t *guess) {
    uint32_t first = UINT32_MAX;
    uint8_t image[MAX_PEGS];
    for (int i = 0; i < symmetry->automorphism_count; i++) {
        const uint32_t number = find_image(symmetry, &symmetry->automorphisms[i], guess, image);
        first = MIN(first, number);
    }
    return first;
}

bool is_first_of_class(const Symmetry *symmetry, uint32_t number) {
    const Code guess = code_of_number(symmetry->game, number);
    uint8_t image[MAX_PEGS];
    for (int i = 0; i < symmetry->automorphism_count; i++)
        if (find_image(symmetry, &symmetry->automorphisms[i], guess.symbol, image) < number) return false;
    return true;
}

/* Where an item comes when all are sorted by their values. Of equal ones, the earlier comes first. */
static int rank_of(int item, const uint32_t *values, int count) {
    int rank = 0;
    for (int other = 0; other < count; other++) rank += values[other] < values[item] + (other < item);
    return rank;
}

static uint32_t mix(uint32_t value) { return (uint32_t)(value * GOLDEN_GAMMA >> 32) * (2 * value + 1) >> 8; }

/* Sets that differ only by the order of the pegs and the names of the symbols have the same least total.
 *
 * They are common: the same guesses and replies in another order, and then renamed, are another position with such a
 * set. So the cache knows a set by its image under a symmetry that is chosen from the set itself. Any symmetry would be
 * sound. This one sorts pegs and symbols by hashes of how often each symbol stands at each peg, which gives most such
 * sets the same image. */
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
