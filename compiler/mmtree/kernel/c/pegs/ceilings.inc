/* The most that any guess can find in a part of an indexed set; see index.inc. */
#pragma once

#include "index.inc"
#include "tally.inc"

/* Some of an index's secrets, and what is known of them. */
typedef struct {
    Run *runs;
    uint16_t *places;
    uint32_t size, run_count;
    uint32_t ceiling; /* no guess finds more in it */
    Bytes *found;     /* its stretch of the index's, of which so many blocks are `counted` */
    uint32_t counted;
} Subset;

HOT uint32_t largest_lane(Bytes bytes) {
    uint8_t lanes[LANES], largest = 0;
    memcpy(lanes, &bytes, LANES);
    for (int lane = 0; lane < LANES; lane++) largest = MAX(largest, lanes[lane]);
    return largest;
}

/* How many secrets have each number of pegs in common with each lane's multiset. A count stops at FEW. */
HOT void count_groups(const Game *game, const Bytes *commons, const Run *runs, uint32_t run_count, Bytes *groups,
                      int pegs) {
    UNROLL
    for (int common = 0; common <= pegs; common++) groups[common] = splat(FEW);
    for (const Run *run = runs; run < runs + run_count; run++) {
        const uint8_t *size = &game->multisets->amid_zeros[MIN(FEW, run->size)][16];
        UNROLL
        for (int common = 0; common <= pegs; common++)
            groups[common] = excess(groups[common], lookup(size - common, commons[run->multiset]));
    }
    UNROLL
    for (int common = 0; common <= pegs; common++) groups[common] = ~groups[common];
}

/* The most that each lane's multiset can find, given its groups. */
HOT Bytes found_in_groups(const Bytes *groups, int pegs) {
    /* A true comparison is -1: a multiset that no secret has cannot win, and so finds one fewer. */
    Bytes replies = (Bytes)(groups[pegs] == 0);
    UNROLL
    for (int common = 0; common <= pegs; common++) replies += at_most(groups[common], MIN(common + 1, pegs));
    return replies;
}

/* What is left of `room` after each lane's penalty, which is one for each reply that it lacks, and one for each secret
 * that its groups hold beyond `most` to a part. */
HOT Bytes room_after_groups(uint32_t room, const Bytes *groups, uint32_t most, int pegs) {
    Bytes left = excess(splat(room), splat((uint32_t)reply_index(pegs, pegs)) - found_in_groups(groups, pegs));
    UNROLL
    for (int common = 0; common <= pegs; common++)
        left = excess(left, excess(groups[common], splat(MIN(FEW, most * (uint32_t)MIN(common + 1, pegs)))));
    return left;
}

/* Each run's pegs in common with each multiset of a block, whose rows are `has_copy`. */
HOT void find_commons(const SetIndex *index, const Bytes *has_copy, Bytes *commons, int pegs) {
    for (uint32_t run = 0; run < index->run_count; run++) {
        Bytes common = {0};
        UNROLL
        for (int peg = 0; peg < pegs; peg++) common += has_copy[index->firsts[run]->copy[peg]];
        commons[run] = common;
    }
}

HOT void rank_for_pegs(int pegs, const Game *game, SetIndex *index) {
    const Multisets *multisets = game->multisets;
    const uint32_t blocks = (multisets->count + LANES - 1) / LANES;
    Bytes *found = (Bytes *)index->found, *commons = (Bytes *)index->commons, groups[MAX_PEGS + 1];
    for (uint32_t block = 0; block < blocks; block++) {
        find_commons(index, (const Bytes *)multisets->has_copy + block * (size_t)multisets->rows, commons, pegs);
        count_groups(game, commons, index->runs, index->run_count, groups, pegs);
        found[block] = found_in_groups(groups, pegs);
    }
    uint32_t starts[MAX_REPLIES + 1] = {0}, ranked = multisets->count;
    for (uint32_t i = 0; i < ranked; i++) starts[index->found[i]]++;
    for (uint32_t level = MAX_REPLIES, start = 0; level--;)
        start += starts[level], starts[level] = start - starts[level];
    for (uint32_t i = 0; i < ranked; i++) index->ranked[starts[index->found[i]]++] = i;
    for (uint32_t block = 0; block < blocks; block++)
        index->ceilings[block] = index->found[index->ranked[block * LANES]];
    /* Repeats of the last multiset fill up its block. */
    for (; ranked % LANES; ranked++) index->ranked[ranked] = index->ranked[ranked - 1];
}

/* False if memory runs out. */
TARGET static bool rank_multisets(Work *work, SetIndex *index) {
    if (index->ranked || halted(work)) return index->ranked;
    const size_t blocks = (work->game->multisets->count + LANES - 1) / LANES, row = blocks * LANES;
    const size_t commons = row * index->run_count, found = row * (size_t)work->game->win;
    if (!(index->commons = allocate_vectors(work, commons + found + blocks, false))) return false;
    index->found = index->commons + commons, index->ceilings = index->found + found;
    index->ranked = allocate(work, row * sizeof *index->ranked);
    if (index->ranked) FOR_PEGS(work->game->pegs, rank_for_pegs, work->game, index);
    return index->ranked;
}

HOT void fill_for_pegs(int pegs, const Multisets *multisets, SetIndex *index) {
    Bytes has_copy[MAX_ROWS];
    for (int row = 0; row < multisets->rows; row++) has_copy[row] = splat(0);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const Code *code = &multisets->list[index->ranked[index->filled * LANES + lane]].first;
        UNROLL
        for (int peg = 0; peg < pegs; peg++) ((uint8_t *)has_copy)[code->copy[peg] * LANES + lane] = 1;
    }
    find_commons(index, has_copy, (Bytes *)index->commons + index->filled++ * (size_t)index->run_count, pegs);
}

TARGET static void fill_next_block(const Game *game, SetIndex *index) {
    FOR_PEGS(game->pegs, fill_for_pegs, game->multisets, index);
}

HOT void groups_in_block(const Game *game, SetIndex *index, const Subset *part, uint32_t block, Bytes *groups,
                         int pegs) {
    if (block == index->filled) fill_next_block(game, index);
    count_groups(game, (const Bytes *)index->commons + block * (size_t)index->run_count, part->runs, part->run_count,
                 groups, pegs);
}

HOT Bytes found_in_block(const Game *game, SetIndex *index, Subset *part, uint32_t block, int pegs) {
    if (block == part->counted) {
        Bytes groups[MAX_PEGS + 1];
        groups_in_block(game, index, part, block, groups, pegs);
        part->found[part->counted++] = found_in_groups(groups, pegs);
    }
    return part->found[block];
}

/* Lowers a part's ceiling to the most that its groups allow any multiset, but not below `enough`. */
HOT void lower_by_multisets(const Game *game, SetIndex *index, Subset *part, uint32_t enough, int pegs) {
    Bytes best = splat(enough);
    for (uint32_t block = 0; block * LANES < game->multisets->count; block++) {
        if (any_lane(excess(best, splat(MIN(part->ceiling, index->ceilings[block]) - 1)))) break;
        best += excess(found_in_block(game, index, part, block, pegs), best);
    }
    part->ceiling = MIN(part->ceiling, largest_lane(best));
}

/* The least penalty of any multiset on a large part, or `enough` if that is less. */
HOT uint32_t least_penalty(const Game *game, SetIndex *index, const Subset *part, uint32_t enough, int pegs) {
    uint32_t least = MIN(FEW, enough);
    for (uint32_t block = 0;
         block * LANES < game->multisets->count && (uint32_t)game->win - index->ceilings[block] < least; block++) {
        Bytes groups[MAX_PEGS + 1];
        groups_in_block(game, index, part, block, groups, pegs);
        least -= largest_lane(room_after_groups(least, groups, part->ceiling, pegs));
    }
    return least;
}

HOT Bytes spread(uint32_t four_bytes) {
    typedef uint32_t Fours __attribute__((vector_size(MAX(4, LANES))));
    const Fours fours = (Fours){0} + four_bytes;
    Bytes bytes;
    memcpy(&bytes, &fours, LANES);
    return bytes;
}

/* The most that an arrangement in a block finds. `commons` has each run's pegs in common, LANES bytes apart. */
HOT uint32_t found_by_arrangements(const SetIndex *index, const Subset *part, const Multiset *multiset,
                                   const Bytes *slots, const uint8_t *commons, int pegs) {
    Bytes guess[MAX_PEGS] = {0}, blacks_seen[MAX_PEGS + 1];
    UNROLL
    for (int peg = 0; peg < pegs; peg++) guess[peg] = lookup(multiset->distinct, slots[peg]);
    UNROLL
    for (int common = 0; common <= pegs; common++) blacks_seen[common] = splat(0);
    for (const uint16_t *place = part->places, *end = place + part->size; place < end; place++) {
        const Secret *secret = &index->secrets[*place];
        Bytes black = {0};
        UNROLL
        for (int peg = 0; peg < pegs; peg++) black -= (Bytes)(guess[peg] == spread(secret->symbol[peg]));
        blacks_seen[commons[secret->multiset * LANES]] |= lookup(BIT, black);
    }
    return largest_lane(count_bits(blacks_seen, pegs) + (Bytes)((blacks_seen[pegs] & splat(1u << pegs)) == 0));
}

/* Lowers a part's ceiling by one, unless some guess finds that many. Each multiset is arranged at most once. */
HOT bool lower_by_arrangements(const Game *game, SetIndex *index, Subset *part, int pegs) {
    for (uint32_t block = 0; block * LANES < game->multisets->count && index->ceilings[block] >= part->ceiling;
         block++) {
        uint64_t lanes = zero_lanes(excess(splat(part->ceiling), found_in_block(game, index, part, block, pegs)));
        for (; lanes; lanes &= lanes - 1) {
            const uint32_t lane = (uint32_t)__builtin_ctzll(lanes);
            const Multiset *multiset = &game->multisets->list[index->ranked[block * LANES + lane]];
            const uint8_t *commons = index->commons + block * (size_t)index->run_count * LANES + lane;
            const Bytes *slots = (const Bytes *)multiset->arrangements->slots;
            uint32_t most = 0;
            for (uint32_t done = 0; done < multiset->arrangements->count; done += LANES, slots += pegs) {
                const uint32_t found = found_by_arrangements(index, part, multiset, slots, commons, pegs);
                if (found >= part->ceiling) return false;
                most = MAX(most, found);
            }
            ((uint8_t *)&part->found[block])[lane] = (uint8_t)most;
        }
    }
    part->ceiling--;
    return true;
}

/* Adds a block's `lanes` to a subset's places. A table takes eight at a time, since a loop over the bits would end
 * unpredictably. It writes past the end. */
HOT void add_places(const Multisets *multisets, Subset *part, uint32_t block, uint64_t lanes) {
    typedef uint16_t Places __attribute__((vector_size(16), aligned(2), may_alias));
    Places first = (Places){0} + (uint16_t)(block * LANES);
    uint16_t *end = part->places + part->size;
    UNROLL
    for (int done = 0; done < LANES; done += 8, first += 8, lanes >>= 8) {
        *(Places *)end = first + *(const Places *)multisets->ones_in[lanes & 255];
        end += __builtin_popcountll(lanes & 255);
    }
    part->size = (uint32_t)(end - part->places);
}
