/* A set of secrets, laid out for trying many guesses on it. The search spends most of its time here.
 *
 * A guess's `found` is its number of parts, less one if it cannot win. Only one secret can take a single guess, and
 * only one in each part can take two. All others take three or more. So a tree for n secrets that starts with this
 * guess totals at least 3n - 1 - found. If no guess finds more than k in a part, each secret beyond k there adds one
 * more.
 *
 * A multiset has no more replies on a part than on the whole set. The multisets are therefore ranked once for the set,
 * and most parts need only the first few.
 *
 * Secrets of one multiset have as many pegs in common with any guess. So the index sorts them into runs of such
 * secrets, and counts a run at a time.
 */
#pragma once

#include "core/lanes.h"
#include "core/memory.h"
#include "core/work.h"
#include "multisets.h"

/* So many secrets of one multiset, which is known by its place among the set's. */
typedef struct {
    uint16_t multiset, size;
} Run;

typedef struct {
    uint32_t symbol[MAX_PEGS]; /* in each of four bytes, which a processor spreads over a vector at no cost */
    uint32_t multiset;
} Secret;

typedef struct SetIndex {
    uint32_t size, run_count;
    Secret *secrets;     /* run by run */
    Run *runs;           /* one for each multiset */
    const Code **codes;  /* the same secrets */
    const Code **firsts; /* the first of each run */
    uint32_t blocks;     /* vectors that it takes to give each secret a lane */
    /* These are filled when first needed. */
    uint8_t *columns;  /* [block][column][lane]: each peg's symbol, each copy's presence, and the unused lanes */
    uint8_t *replies;  /* each secret's reply to the latest guess */
    uint16_t *places;  /* room for the members of all its parts */
    Run *part_runs;    /* and for their runs */
    uint32_t *ranked;  /* the multisets of guesses, from those that can find the most */
    uint8_t *ceilings; /* [block of `ranked`]: the most that one of them finds in the whole set */
    uint8_t *commons;  /* [block of `ranked`][run][lane] */
    uint8_t *found;    /* [part][block of `ranked`][lane]: the most that each may find in a part of the latest guess */
    uint32_t filled;   /* how many blocks of `commons` are ready */
} SetIndex;

/* Larger parts have nearly every reply, so that `found` alone tells nothing of them. */
static inline uint32_t largest_to_arrange(const Game *game) { return 3 * (uint32_t)game->win + 4; }

enum { MAX_RANKING_BYTES = 1 << 23 };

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

/* Made when first asked for. NULL if the set is too large to be worth it, or memory runs out. */
static SetIndex *index_of(Work *work, Node *node) {
    const Set set = node->set;
    const size_t multisets = work->game->multisets->count;
    if (node->index || set.size >= UINT16_MAX || multisets * MIN(set.size, multisets) > MAX_RANKING_BYTES)
        return node->index;
    SetIndex *index = allocate(work, sizeof *index + set.size * (2 * sizeof(Code *) + sizeof(Secret) + sizeof(Run)));
    if (!index) return NULL;
    *index = (SetIndex){set.size, .codes = (const Code **)(index + 1), .blocks = (set.size + LANES - 1) / LANES};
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

/* False if memory runs out. */
static bool add_columns(Work *work, SetIndex *index) {
    const Game *game = work->game;
    const size_t pegs = (size_t)game->pegs;
    const size_t block_bytes = (pegs + (size_t)game->multisets->rows + 1) * LANES, bytes = index->blocks * block_bytes;
    const size_t replies = (index->blocks * LANES / 4 + 1) * 4, room = index->size + (size_t)MAX_REPLIES + 8;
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
        for (; lane < LANES && place < index->size; lane++, place++)
            for (size_t peg = 0; peg < pegs; peg++) {
                const Code *secret = index->codes[place];
                block[peg * LANES + lane] = secret->symbol[peg];
                block[(pegs + secret->copy[peg]) * LANES + lane] = 1;
                index->secrets[place].symbol[peg] = secret->symbol[peg] * 0x01010101u;
            }
        memset(block + block_bytes - LANES + lane, UINT8_MAX, LANES - lane);
    }
    return true;
}

static void free_index(SetIndex *index) {
    free_vectors(index->columns), free_vectors(index->commons), free(index->ranked);
    free(index);
}
