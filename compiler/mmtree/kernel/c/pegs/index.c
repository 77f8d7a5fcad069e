#include "index.h"

#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "multisets.h"

enum { MAX_RANKING_BYTES = 1 << 23 };

/* Two codes have the same product only if they have the same multiset. The limit on legal guesses keeps it in 64 bits.
 */
static uint64_t product_of(const Game *game, const Code *code) {
    static const uint8_t PRIMES[MAX_SYMBOLS] = {2,  3,   5,   7,   11,  13,  17,  19,  23,  29,  31,  37,
                                                41, 43,  47,  53,  59,  61,  67,  71,  73,  79,  83,  89,
                                                97, 101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151};
    uint64_t product = 1;
    for (int peg = 0; peg < game->pegs; peg++) product *= PRIMES[code->symbol[peg]];
    return product;
}

/* Finds each secret's run, through a hash table in the work's scratch. */
static void find_runs(Work *work, Set set, SetIndex *index, uint16_t *run_of) {
    uint32_t slot_count = 4;
    while (slot_count < 2 * MIN(set.size, work->game->multisets->count)) slot_count *= 2;
    uint64_t *products = work->scratch;
    uint16_t *slots = memset(products + set.size, UINT8_MAX, slot_count * sizeof *slots);
    for (uint32_t i = 0; i < set.size; i++) {
        const uint64_t product = product_of(work->game, &set.codes[i]);
        uint32_t at = (uint32_t)(product * GOLDEN_GAMMA >> 40) & (slot_count - 1);
        while (slots[at] != UINT16_MAX && products[slots[at]] != product) at = (at + 1) & (slot_count - 1);
        if (slots[at] == UINT16_MAX) {
            const uint16_t run = slots[at] = (uint16_t)index->run_count++;
            products[run] = product, index->runs[run] = (Run){run, 0}, index->firsts[run] = &set.codes[i];
        }
        index->runs[run_of[i] = slots[at]].size++;
    }
}

SetIndex *index_of(Work *work, Node *node) {
    const Set set = node->set;
    const size_t lanes = (size_t)work->game->operations->lanes, multisets = work->game->multisets->count;
    if (node->index || set.size >= UINT16_MAX || multisets * MIN(set.size, multisets) > MAX_RANKING_BYTES)
        return node->index;
    SetIndex *index = allocate(work, sizeof *index + set.size * (2 * sizeof(Code *) + sizeof(Secret) + sizeof(Run)));
    if (!index) return NULL;
    *index =
        (SetIndex){set.size, .codes = (const Code **)(index + 1), .blocks = (uint32_t)((set.size + lanes - 1) / lanes)};
    index->firsts = index->codes + set.size;
    index->secrets = (Secret *)(index->firsts + set.size);
    index->runs = (Run *)(index->secrets + set.size);
    find_runs(work, set, index, work->replies);
    uint32_t *next = work->scratch;
    for (uint32_t run = 0, start = 0; run < index->run_count; start += index->runs[run++].size) next[run] = start;
    for (uint32_t i = 0; i < set.size; i++) {
        const uint32_t place = next[work->replies[i]]++;
        index->codes[place] = &set.codes[i], index->secrets[place].multiset = work->replies[i];
    }
    return node->index = index;
}

bool add_columns(Work *work, SetIndex *index) {
    const Game *game = work->game;
    const size_t lanes = (size_t)game->operations->lanes, pegs = (size_t)game->pegs;
    const size_t block_bytes = (pegs + (size_t)game->multisets->rows + 1) * lanes, bytes = index->blocks * block_bytes;
    const size_t replies = (index->blocks * lanes / 4 + 1) * 4, room = index->size + (size_t)MAX_REPLIES + 8;
    if (!(index->columns =
              allocate_vectors(work, bytes + 4 + replies + room * (sizeof(Run) + sizeof(uint16_t)), false)))
        return false;
    index->replies = index->columns + bytes;
    index->part_runs = (Run *)(index->columns + (bytes / 4 + 1) * 4 + replies);
    index->places = (uint16_t *)(index->part_runs + room);
    memset(index->columns, 0, bytes);
    uint32_t place = 0;
    for (uint8_t *block = index->columns; block < index->replies; block += block_bytes) {
        size_t lane = 0;
        for (; lane < lanes && place < index->size; lane++, place++)
            for (size_t peg = 0; peg < pegs; peg++) {
                const Code *secret = index->codes[place];
                block[peg * lanes + lane] = secret->symbol[peg];
                block[(pegs + secret->copy[peg]) * lanes + lane] = 1;
                index->secrets[place].symbol[peg] = secret->symbol[peg] * 0x01010101u;
            }
        memset(block + block_bytes - lanes + lane, UINT8_MAX, lanes - lane);
    }
    return true;
}

bool make_room_for_ranking(Work *work, SetIndex *index) {
    const size_t lanes = (size_t)work->game->operations->lanes,
                 blocks = (work->game->multisets->count + lanes - 1) / lanes;
    const size_t row = blocks * lanes, commons = row * index->run_count, found = row * (size_t)work->game->win;
    if (!(index->commons = allocate_vectors(work, commons + found + blocks, false))) return false;
    index->found = index->commons + commons;
    index->ceilings = index->found + found;
    return (index->ranked = allocate(work, row * sizeof *index->ranked));
}

void free_index(SetIndex *index) {
    free_vectors(index->columns), free_vectors(index->commons), free(index->ranked);
    free(index);
}
