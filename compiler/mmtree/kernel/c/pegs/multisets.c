#include "multisets.h"

#include "core/memory.h"
#include "core/operations.h"

/* Steps to the next order of the same pegs; false after the last. */
static bool rearrange(uint8_t *pegs, int count) {
    int pivot = count - 2, larger = count - 1;
    while (pivot >= 0 && pegs[pivot] >= pegs[pivot + 1]) pivot--;
    if (pivot < 0) return false;
    while (pegs[larger] <= pegs[pivot]) larger--;
    for (int a = pivot, b = larger, last = count - 1; a < b; a++, b = last--) {
        uint8_t held = pegs[a];
        pegs[a] = pegs[b];
        pegs[b] = held;
    }
    return true;
}

static bool list_arrangements(const Game *game, unsigned shape, Arrangements *all) {
    size_t pegs = (size_t)game->pegs, lanes = (size_t)game->operations->lanes;
    uint8_t slots[MAX_PEGS] = {0};
    all->count = 1;
    for (uint32_t peg = 1, run = 1; peg < pegs; peg++) {
        slots[peg] = (uint8_t)(slots[peg - 1] + (shape >> (peg - 1) & 1));
        run = slots[peg] == slots[peg - 1] ? run + 1 : 1;
        all->count = all->count * (peg + 1) / run;
    }
    if (!(all->slots = new_vectors((all->count + lanes - 1) / lanes * lanes * pegs, true))) return false;
    /* Repeats of the last arrangement fill up its block. */
    for (size_t i = 0; i < all->count || i % lanes; i++, rearrange(slots, game->pegs))
        for (size_t peg = 0; peg < pegs; peg++) all->slots[(i / lanes * pegs + peg) * lanes + i % lanes] = slots[peg];
    return true;
}

static bool add_multiset(const Game *game, Multisets *multisets, uint32_t index, const uint8_t *symbols) {
    size_t lanes = (size_t)game->operations->lanes, block = index / lanes, lane = index % lanes;
    Multiset *multiset = &multisets->list[index];
    multiset->first = code_of_symbols(game, symbols);
    unsigned shape = 0;
    for (int peg = 0; peg < game->pegs; peg++) {
        multisets->has_copy[(block * (size_t)multisets->rows + multiset->first.copy[peg]) * lanes + lane] = 1;
        multisets->has_symbol[block * (size_t)game->symbols + symbols[peg]] |= (uint64_t)1 << lane;
        if (peg && symbols[peg] == symbols[peg - 1]) continue;
        multiset->distinct[multiset->distinct_count++] = symbols[peg];
        multiset->symbols |= (uint64_t)1 << symbols[peg];
        shape |= 1u << peg >> 1;
    }
    multiset->arrangements = &multisets->shapes[shape];
    return multisets->shapes[shape].slots || list_arrangements(game, shape, &multisets->shapes[shape]);
}

static bool list_multisets(const Game *game, Multisets *multisets) {
    int step = !game->guesses_repeat, last = game->pegs - 1;
    uint8_t symbols[MAX_PEGS] = {0};
    int peg = 0;
    for (uint32_t index = 0; index < multisets->count; index++) {
        for (; peg < last; peg++) symbols[peg + 1] = (uint8_t)(symbols[peg] + step);
        if (!add_multiset(game, multisets, index, symbols)) return false;
        while (peg && symbols[peg] == game->symbols - 1 - step * (last - peg)) peg--;
        symbols[peg]++;
    }
    return true;
}

Multisets *new_multisets(const Game *game) {
    Multisets *multisets = calloc(1, sizeof *multisets);
    if (!multisets) return NULL;
    int pool = game->symbols + (game->guesses_repeat ? game->pegs - 1 : 0);
    multisets->count = 1;
    for (int peg = 0; peg < game->pegs; peg++)
        multisets->count = multisets->count * (uint32_t)(pool - peg) / (uint32_t)(peg + 1);
    for (int byte = 0; byte < 256; byte++) {
        multisets->amid_zeros[byte][16] = (uint8_t)byte;
        for (uint16_t place = 0, *next = multisets->ones_in[byte]; place < 8; place++)
            if (byte >> place & 1) *next++ = place;
    }
    multisets->rows = game->symbols * game->pegs;
    size_t lanes = (size_t)game->operations->lanes, blocks = (multisets->count + lanes - 1) / lanes;
    multisets->list = calloc(multisets->count, sizeof *multisets->list);
    multisets->has_copy = new_vectors(blocks * (size_t)multisets->rows * lanes, true);
    multisets->has_symbol = calloc(blocks * (size_t)game->symbols, sizeof *multisets->has_symbol);
    if (multisets->list && multisets->has_copy && multisets->has_symbol && list_multisets(game, multisets))
        return multisets;
    free_multisets(multisets);
    return NULL;
}

void free_multisets(Multisets *multisets) {
    if (!multisets) return;
    for (size_t shape = 0; shape < sizeof multisets->shapes / sizeof *multisets->shapes; shape++)
        free_vectors(multisets->shapes[shape].slots), free_vectors(multisets->shapes[shape].slices);
    free(multisets->list);
    free_vectors(multisets->has_copy);
    free(multisets->has_symbol);
    free(multisets);
}
