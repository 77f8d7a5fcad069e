#include "symmetry.h"

#include <string.h>

enum { WORTH_MIRRORS = 20 }; /* fewer secrets are weighed sooner than their mirrors are found */

typedef struct {
    const Game *game;
    int turns;
    Code played[MAX_TURNS];
    Symmetry *found;
    bool too_many;
} Hunt;

/* Renames so that the history's column `source` reads as its column `peg`, if the renaming so far allows. */
static bool match_columns(const Hunt *hunt, int peg, int source, Mirror *mirror, uint64_t *named, uint64_t *taken) {
    for (int turn = 0; turn < hunt->turns; turn++) {
        uint8_t from = hunt->played[turn].symbol[source], to = hunt->played[turn].symbol[peg];
        if (*named >> from & 1 ? mirror->symbol[from] != to : *taken >> to & 1) return false;
        if ((from == hunt->game->zero) != (to == hunt->game->zero)) return false;
        mirror->symbol[from] = to;
        *named |= (uint64_t)1 << from;
        *taken |= (uint64_t)1 << to;
    }
    return true;
}

static void find_mirrors(Hunt *hunt, int peg, Mirror *mirror, unsigned used_pegs, uint64_t named, uint64_t taken) {
    if (peg == hunt->game->pegs) {
        hunt->too_many = hunt->found->mirror_count == MAX_MIRRORS;
        if (!hunt->too_many) hunt->found->mirrors[hunt->found->mirror_count++] = *mirror;
        return;
    }
    int sources = peg == 0 && hunt->game->zero != NO_SYMBOL ? 1 : hunt->game->pegs;
    for (int source = 0; source < sources && !hunt->too_many; source++) {
        uint64_t now_named = named, now_taken = taken;
        if (used_pegs >> source & 1 || !match_columns(hunt, peg, source, mirror, &now_named, &now_taken)) continue;
        mirror->source_peg[peg] = (uint8_t)source;
        find_mirrors(hunt, peg + 1, mirror, used_pegs | 1u << source, now_named, now_taken);
    }
}

static uint64_t symbols_in(const Game *game, const Code *codes, uint32_t count) {
    uint64_t seen = 0, all = ((uint64_t)1 << game->symbols) - 1;
    for (uint32_t i = 0; i < count && seen != all; i++)
        for (int peg = 0; peg < game->pegs; peg++) seen |= (uint64_t)1 << codes[i].symbol[peg];
    return seen;
}

static void gather_kin(const Game *game, uint64_t members, Kin *kin) {
    kin->count = 0;
    kin->members = members & ~(game->zero == NO_SYMBOL ? 0 : (uint64_t)1 << game->zero);
    for (int symbol = 0; symbol < game->symbols; symbol++)
        if (kin->members >> symbol & 1) kin->symbols[kin->count++] = (uint8_t)symbol;
}

void find_symmetry(Work *work, Set set) {
    const Game *game = work->game;
    Symmetry *symmetry = work->symmetry;
    Hunt hunt;
    hunt.game = game, hunt.turns = work->depth, hunt.found = symmetry, hunt.too_many = false;
    for (int turn = 0; turn < work->depth; turn++) hunt.played[turn] = code_of_number(game, work->history[turn].guess);

    uint64_t possible = symbols_in(game, set.codes, set.size);
    gather_kin(game, ~possible, &symmetry->ruled_out);
    gather_kin(game, possible & ~symbols_in(game, hunt.played, (uint32_t)work->depth), &symmetry->unplayed);

    Mirror mirror = {0};
    for (int symbol = 0; symbol < game->symbols; symbol++) mirror.symbol[symbol] = (uint8_t)symbol;
    for (int peg = 0; peg < game->pegs; peg++) mirror.source_peg[peg] = (uint8_t)peg;
    symmetry->mirrors[0] = mirror;
    symmetry->mirror_count = 0;
    if (set.size >= WORTH_MIRRORS) find_mirrors(&hunt, 0, &mirror, 0, 0, 0);
    /* A part of the group would not lead to the first of a class. Keep the identity, which comes first. */
    if (hunt.too_many || !symmetry->mirror_count) symmetry->mirror_count = 1;
}

static uint64_t out_of_order(const Kin *kin, const uint64_t *has_symbol, bool first_serves_all) {
    uint64_t lanes = 0;
    for (int i = 1; i < kin->count; i++)
        lanes |= has_symbol[kin->symbols[i]] & ~(first_serves_all ? 0 : has_symbol[kin->symbols[i - 1]]);
    return lanes;
}

uint64_t hands_in_order(const Work *work, uint32_t block) {
    const Game *game = work->game;
    const uint64_t *has_symbol = game->hands->has_symbol + block * (size_t)game->symbols;
    return ~(out_of_order(&work->symmetry->ruled_out, has_symbol, game->guesses_repeat) |
             out_of_order(&work->symmetry->unplayed, has_symbol, false));
}

/* The guess in a mirror, with kindred symbols renamed in the order in which they appear. */
static void reflect(const Work *work, const Mirror *mirror, const uint8_t *guess, uint8_t *image) {
    const Kin *ruled_out = &work->symmetry->ruled_out, *unplayed = &work->symmetry->unplayed;
    uint8_t renamed[MAX_SYMBOLS];
    uint64_t seen = 0;
    for (int peg = 0, next_ruled_out = 0, next_unplayed = 0; peg < work->game->pegs; peg++) {
        uint8_t symbol = mirror->symbol[guess[mirror->source_peg[peg]]];
        if (ruled_out->members >> symbol & 1) {
            symbol = ruled_out->symbols[work->game->guesses_repeat ? 0 : next_ruled_out++];
        } else if (unplayed->members >> symbol & 1) {
            if (!(seen >> symbol & 1)) renamed[symbol] = unplayed->symbols[next_unplayed++];
            seen |= (uint64_t)1 << symbol;
            symbol = renamed[symbol];
        }
        image[peg] = symbol;
    }
}

bool has_earlier_image(const Work *work, const Hand *hand) {
    for (int i = 1; i < work->symmetry->mirror_count; i++) {
        uint8_t image[MAX_PEGS], sorted[MAX_PEGS];
        reflect(work, &work->symmetry->mirrors[i], hand->first.symbol, image);
        for (int peg = 0, at; peg < work->game->pegs; sorted[at] = image[peg++])
            for (at = peg; at && sorted[at - 1] > image[peg]; at--) sorted[at] = sorted[at - 1];
        if (number_of(work->game, sorted) < hand->first.number) return true;
    }
    return false;
}

uint32_t first_of_class(const Work *work, const uint8_t *guess) {
    uint32_t first = UINT32_MAX;
    for (int i = 0; i < work->symmetry->mirror_count; i++) {
        uint8_t image[MAX_PEGS];
        reflect(work, &work->symmetry->mirrors[i], guess, image);
        uint32_t number = number_of(work->game, image);
        first = MIN(first, number);
    }
    return first;
}
