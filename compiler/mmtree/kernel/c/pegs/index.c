#include "index.h"

#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "multisets.h"

enum { MAX_RANKING_BYTES = 1 << 23 };

SetIndex *index_of(Work *work, Node *node) {
    if (node->index) return node->index;
    const Game *game = work->game;
    const Set set = node->set;
    const size_t lanes = (size_t)game->operations->lanes, pegs = (size_t)game->pegs;
    const size_t block_bytes = (pegs + (size_t)game->multisets->rows + 1) * lanes,
                 blocks = (set.size + lanes - 1) / lanes;
    const size_t head = 2 * MAX_LANES, places = (set.size + 16 * (size_t)MAX_REPLIES) * sizeof(uint16_t);
    _Static_assert(sizeof(SetIndex) <= 2 * MAX_LANES, "the vectors follow it");
    SetIndex *index = node->index =
        allocate_vectors(work, head + places + MAX_LANES + blocks * (block_bytes + lanes), false);
    if (!index) return NULL;
    *index = (SetIndex){set, (uint32_t)blocks, .places = (uint16_t *)((uint8_t *)index + head)};
    index->columns = (uint8_t *)index->places + (places / MAX_LANES + 1) * MAX_LANES;
    index->replies = index->columns + blocks * block_bytes;
    memset(index->columns, 0, index->blocks * block_bytes);
    const Code *secret = set.codes;
    for (uint8_t *block = index->columns; block < index->replies; block += block_bytes) {
        size_t lane = 0;
        for (; lane < lanes && secret < set.codes + set.size; lane++, secret++)
            for (size_t peg = 0; peg < pegs; peg++) {
                block[peg * lanes + lane] = secret->symbol[peg];
                block[(pegs + secret->copy[peg]) * lanes + lane] = 1;
            }
        memset(block + block_bytes - lanes + lane, UINT8_MAX, lanes - lane);
    }
    return index;
}

bool make_room_for_ranking(Work *work, SetIndex *index) {
    const size_t lanes = (size_t)work->game->operations->lanes,
                 blocks = (work->game->multisets->count + lanes - 1) / lanes;
    const size_t row = blocks * lanes, commons = row * index->set.size;
    if (commons > MAX_RANKING_BYTES || index->set.size > UINT16_MAX) return false;
    if (!(index->commons = allocate_vectors(work, commons + row * (size_t)work->game->win + blocks, false)))
        return false;
    index->found = index->commons + commons;
    index->ceilings = index->found + row * (size_t)work->game->win;
    return (index->ranked = allocate(work, row * sizeof *index->ranked));
}

void free_index(SetIndex *index) {
    if (index) free_vectors(index->commons), free(index->ranked);
    free_vectors(index);
}
