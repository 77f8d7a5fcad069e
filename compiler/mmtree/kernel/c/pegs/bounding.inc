/* Bounding a guess by the most that the next guess can find in each of its parts; see index.h. */
#pragma once

#include "index.h"
#include "multisets.h"
#include "tally.inc"

/* Sets the index's replies to a guess, and counts the secrets that give each. */
HOT void split_index(int pegs, const Game *game, SetIndex *index, const Code *guess, uint32_t *sizes) {
    const size_t columns = (size_t)(pegs + game->multisets->rows + 1), blocks = index->blocks;
    const Bytes *block = (const Bytes *)index->columns;
    Bytes *replies = (Bytes *)index->replies;
    for (size_t i = 0; i < blocks; i++, block += columns) {
        Bytes black = {0}, common = {0};
        UNROLL
        for (int peg = 0; peg < pegs; peg++) {
            black -= (Bytes)(block[peg] == splat(guess->symbol[peg]));
            common += block[pegs + guess->copy[peg]];
        }
        replies[i] = (lookup(FIRST_REPLY, common) + black) | block[columns - 1];
    }
    UNROLL
    for (int common = 0; common <= pegs; common++) {
        uint32_t counts[MAX_PEGS + 1] = {0};
        for (size_t i = 0; i < blocks; i++) {
            UNROLL
            for (int black = 0; black <= common; black++)
                counts[black] += (uint32_t)__builtin_popcountll(lanes_equal(replies[i], reply_index(common, black)));
        }
        UNROLL
        for (int black = 0; black <= common; black++) sizes[reply_index(common, black)] = counts[black];
    }
}

/* The most that each lane's multiset can find, given how many secrets have each number of pegs in common. */
HOT Bytes found_in_groups(const Bytes *groups, int pegs) {
    /* A true comparison is -1: a multiset that no secret has cannot win, and so finds one fewer. */
    Bytes replies = (Bytes)(groups[pegs] == 0);
    UNROLL
    for (int common = 0; common <= pegs; common++) replies += at_most(groups[common], MIN(common + 1, pegs));
    return replies;
}

TARGET static void rank_multisets(Work *work, SetIndex *index) {
    const Multisets *multisets = work->game->multisets;
    const int pegs = work->game->pegs;
    const uint32_t blocks = (multisets->count + LANES - 1) / LANES, count = index->set.size;
    Bytes *found = (Bytes *)index->found;
    Offsets *by_copy = work->scratch;
    for (uint32_t i = 0; i < count; i++)
        for (int peg = 0; peg < pegs; peg++) by_copy[i].row[peg] = (uint16_t)(index->set.codes[i].copy[peg] * LANES);
    for (uint32_t block = 0; block < blocks; block++) {
        const Bytes *has_copy = (const Bytes *)multisets->has_copy + block * (size_t)multisets->rows;
        Bytes groups[MAX_PEGS + 1] = {0}, few[MAX_PEGS + 2];
        for (uint32_t start = 0; start < count; start += FEW) {
            tally(has_copy, by_copy + start, MIN(FEW, count - start), pegs, pegs, few, NULL);
            for (int common = 0; common <= pegs; common++)
                groups[common] = at_most(groups[common] + at_most(few[common], MAX_PEGS), MAX_PEGS);
        }
        found[block] = found_in_groups(groups, pegs);
    }
    uint32_t ranked = 0;
    for (uint32_t level = (uint32_t)work->game->win; ranked < multisets->count; level--)
        for (uint32_t block = 0; block < blocks; block++) {
            uint64_t lanes = lanes_equal(found[block], level) & first_lanes(multisets->count - block * LANES);
            for (; lanes; lanes &= lanes - 1, ranked++) {
                if (ranked % LANES == 0) index->ceilings[ranked / LANES] = (uint8_t)level;
                index->ranked[ranked] = block * LANES + (uint32_t)__builtin_ctzll(lanes);
            }
        }
    /* Repeats of the last multiset fill up its block. */
    for (; ranked % LANES; ranked++) index->ranked[ranked] = index->ranked[ranked - 1];
}

HOT void fill_for_pegs(int pegs, const Multisets *multisets, SetIndex *index) {
    Bytes has_copy[MAX_ROWS], *commons = (Bytes *)index->commons + index->filled * (size_t)index->set.size;
    for (int row = 0; row < multisets->rows; row++) has_copy[row] = splat(0);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const Code *code = &multisets->list[index->ranked[index->filled * LANES + lane]].first;
        UNROLL
        for (int peg = 0; peg < pegs; peg++) ((uint8_t *)has_copy)[code->copy[peg] * LANES + lane] = 1;
    }
    for (const Code *secret = index->set.codes, *end = secret + index->set.size; secret < end; secret++) {
        Bytes common = {0};
        UNROLL
        for (int peg = 0; peg < pegs; peg++) common += has_copy[secret->copy[peg]];
        *commons++ = common;
    }
    index->filled++;
}

TARGET static void fill_next_block(const Game *game, SetIndex *index) {
    FOR_PEGS(game->pegs, fill_for_pegs, game->multisets, index);
}

/* What is known of one part. */
typedef struct {
    uint16_t *place; /* of each of its secrets, in the set */
    uint32_t count;
    uint32_t ceiling; /* no guess finds more in it */
    Bytes *found;     /* its stretch of the index's, of which so many blocks are `counted` */
    uint32_t counted;
} Members;

/* A table takes eight lanes at a time, since a loop over the bits would end unpredictably. It writes past the end. */
HOT void add_members(const Multisets *multisets, Members *part, uint32_t block, uint64_t lanes) {
    typedef uint16_t Places __attribute__((vector_size(16), aligned(2), may_alias));
    UNROLL
    for (uint32_t first = 0; first < LANES; first += 8) {
        const uint8_t bits = (uint8_t)(lanes >> first);
        *(Places *)(part->place + part->count) =
            *(const Places *)multisets->ones_in[bits] + (uint16_t)(block * LANES + first);
        part->count += (uint32_t)__builtin_popcount(bits);
    }
}

HOT uint32_t largest_lane(Bytes bytes) {
    uint8_t lanes[LANES], largest = 0;
    memcpy(lanes, &bytes, LANES);
    for (int lane = 0; lane < LANES; lane++) largest = MAX(largest, lanes[lane]);
    return largest;
}

HOT Bytes found_by_multisets(const Bytes *commons, const Members *part, int pegs) {
    const int pairs = (pegs + 2) / 2;
    Bytes groups[MAX_PEGS + 2] = {0};
    for (const uint16_t *place = part->place, *end = place + part->count; place < end;) {
        Bytes packed[(MAX_PEGS + 2) / 2] = {0};
        for (const uint16_t *full = place + MIN(NIBBLE, end - place); place < full; place++) {
            UNROLL
            for (int i = 0; i < pairs; i++) packed[i] += lookup(NIBBLE_FOR[i], commons[*place]);
        }
        UNROLL
        for (int i = 0; i < pairs; i++) groups[2 * i] += packed[i] & 15, groups[2 * i + 1] += packed[i] >> 4;
    }
    return found_in_groups(groups, pegs);
}

/* The most that an arrangement of a multiset finds. It stops once that reaches the part's ceiling. */
HOT uint32_t found_by_arrangements(const Multiset *multiset, const uint8_t *commons, const Code *secrets,
                                   const Members *part, int pegs) {
    const Bytes *slots = (const Bytes *)multiset->arrangements->slots;
    uint32_t best = 0;
    for (uint32_t done = 0; done < multiset->arrangements->count && best < part->ceiling;
         done += LANES, slots += pegs) {
        Bytes guess[MAX_PEGS] = {0}, blacks_seen[MAX_PEGS + 1];
        UNROLL
        for (int peg = 0; peg < pegs; peg++) guess[peg] = lookup(multiset->distinct, slots[peg]);
        UNROLL
        for (int common = 0; common <= pegs; common++) blacks_seen[common] = splat(0);
        for (const uint16_t *place = part->place, *end = place + part->count; place < end; place++) {
            Bytes black = {0};
            UNROLL
            for (int peg = 0; peg < pegs; peg++) black -= (Bytes)(guess[peg] == splat(secrets[*place].symbol[peg]));
            blacks_seen[commons[*place * LANES]] |= lookup(BIT, black);
        }
        Bytes found = count_bits(blacks_seen, pegs) + (Bytes)((blacks_seen[pegs] & splat(1u << pegs)) == 0);
        best = MAX(best, largest_lane(found));
    }
    return best;
}

HOT Bytes found_in_block(const Game *game, SetIndex *index, Members *part, uint32_t block, int pegs) {
    if (block == index->filled) fill_next_block(game, index);
    if (block == part->counted)
        part->found[part->counted++] =
            found_by_multisets((const Bytes *)index->commons + block * (size_t)index->set.size, part, pegs);
    return part->found[block];
}

/* Lowers a part's ceiling to the most that its groups allow any multiset, but not below `enough`. */
HOT void lower_by_multisets(const Game *game, SetIndex *index, Members *part, uint32_t enough, int pegs) {
    uint32_t best = enough;
    for (uint32_t block = 0;
         block * LANES < game->multisets->count && best < MIN(part->ceiling, index->ceilings[block]); block++)
        best = MAX(best, largest_lane(found_in_block(game, index, part, block, pegs)));
    part->ceiling = MIN(part->ceiling, best);
}

/* Lowers a part's ceiling by one, unless some guess finds that many. Each multiset is arranged at most once. */
HOT bool lower_by_arrangements(const Game *game, SetIndex *index, Members *part, int pegs) {
    for (uint32_t block = 0; block * LANES < game->multisets->count && index->ceilings[block] >= part->ceiling;
         block++) {
        const uint8_t *commons = index->commons + block * (size_t)index->set.size * LANES;
        uint64_t lanes = zero_lanes(excess(splat(part->ceiling), found_in_block(game, index, part, block, pegs)));
        for (; lanes; lanes &= lanes - 1) {
            const uint32_t lane = (uint32_t)__builtin_ctzll(lanes);
            const Multiset *multiset = &game->multisets->list[index->ranked[block * LANES + lane]];
            const uint32_t found = found_by_arrangements(multiset, commons + lane, index->set.codes, part, pegs);
            if (found >= part->ceiling) return false;
            ((uint8_t *)&part->found[block])[lane] = (uint8_t)found;
        }
    }
    part->ceiling--;
    return true;
}

/* False if the set is too large for that. */
HOT bool is_ranked(Work *work, SetIndex *index) {
    if (!index->ranked && !halted(work) && make_room_for_ranking(work, index)) rank_multisets(work, index);
    return index->ranked;
}

HOT bool refute_for_pegs(int pegs, Work *work, SetIndex *index, const Code *guess, const ListedGuess *listed,
                         int64_t limit, PartBound *bounds) {
    const Game *game = work->game;
    const uint32_t win = (uint32_t)reply_index(pegs, pegs), largest = largest_to_rank(game);
    uint32_t sizes[MAX_REPLIES], order[MAX_REPLIES], ceilings[MAX_REPLIES], count = 0;
    split_index(pegs, game, index, guess, sizes);
    int64_t lack = limit - index->set.size;
    UNROLL
    for (int common = 0; common <= pegs; common++) {
        UNROLL
        for (int black = 0; black < MIN(common + 1, pegs); black++) {
            uint32_t reply = (uint32_t)reply_index(common, black), size = sizes[reply];
            ceilings[reply] = MIN(size, listed->most_found[common] ? listed->most_found[common] : win);
            lack -= 3 * size - !!size - ceilings[reply];
            order[count] = size * MAX_REPLIES + reply;
            count += size > win / 3 && size <= largest;
        }
    }
    if (lack <= 0) return true;
    if (count && !is_ranked(work, index)) count = 0;

    /* The largest parts gain the most and are the quickest. Multisets alone seldom tell anything of small ones. */
    Members parts[MAX_REPLIES];
    uint16_t *places = index->places;
    const size_t blocks = (game->multisets->count + LANES - 1) / LANES;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t later = i + 1; later < count; later++) {
            uint32_t larger = MAX(order[i], order[later]);
            order[later] = MIN(order[i], order[later]), order[i] = larger;
        }
        const uint32_t reply = order[i] % MAX_REPLIES;
        Members part = {places, 0, ceilings[reply], (Bytes *)index->found + i * blocks, 0};
        for (uint32_t block = 0; block < index->blocks; block++)
            add_members(game->multisets, &part, block, lanes_equal(((const Bytes *)index->replies)[block], reply));
        places += part.count;
        if (5 * part.count > 3 * win)
            lower_by_multisets(game, index, &part, (uint32_t)MAX(0, part.ceiling - lack), pegs);
        if ((lack -= ceilings[reply] - part.ceiling) <= 0) return true;
        parts[i] = part;
    }
    /* Each step down takes several times as many multisets as the last, so the parts take theirs in turn. */
    for (uint64_t open = pegs < 8 ? ((uint64_t)1 << count) - 1 : 0; open;)
        for (uint64_t left = open; left; left &= left - 1) {
            if (!lower_by_arrangements(game, index, &parts[__builtin_ctzll(left)], pegs))
                open ^= left & -left;
            else if (!--lack)
                return true;
        }
    for (uint32_t i = 0; i < count; i++) ceilings[order[i] % MAX_REPLIES] = parts[i].ceiling;
    for (uint32_t reply = 0; reply < win; reply++) {
        const uint32_t size = sizes[reply], total = 3 * size - !!size - ceilings[reply];
        /* After this bound, looking ahead pays only where it may settle the part. */
        bounds[reply] = (PartBound){total, size > largest || total > 2 * size};
    }
    return false;
}

TARGET static bool refute_guess(Work *work, Node *node, const ListedGuess *listed, int64_t limit, PartBound *bounds) {
    const Code code = code_of_number(work->game, listed->guess);
    SetIndex *index = index_of(work, node);
    return !index || FOR_PEGS(work->game->pegs, refute_for_pegs, work, index, &code, listed, limit, bounds);
}
