/* Refuting a guess by what the next guess can do in each of its parts; see index.inc. */
#pragma once

#include "ceilings.inc"

/* Sets the index's replies to a guess, and counts the secrets that give each. */
HOT void split_index(int pegs, const Game *game, SetIndex *index, uint32_t guess, uint32_t *sizes) {
    /* As `code_of_number`, whose result would have to go through memory. */
    size_t symbol[MAX_PEGS], copy[MAX_PEGS];
    UNROLL
    for (int peg = pegs - 1; peg >= 0; peg--) {
        const uint32_t rest = (uint32_t)(guess * game->reciprocal >> 36);
        copy[peg] = symbol[peg] = guess - rest * (uint32_t)game->symbols, guess = rest;
        UNROLL
        for (int later = peg + 1; later < pegs; later++)
            copy[peg] += symbol[later] == symbol[peg] ? (size_t)game->symbols : 0;
    }
    const size_t columns = (size_t)(pegs + game->multisets->rows + 1), blocks = index->blocks;
    const Bytes *block = (const Bytes *)index->columns;
    Bytes *replies = (Bytes *)index->replies;
    for (size_t i = 0; i < blocks; i++, block += columns) {
        Bytes black = {0}, common = {0};
        UNROLL
        for (int peg = 0; peg < pegs; peg++) {
            black -= (Bytes)(block[peg] == splat((uint32_t)symbol[peg]));
            common += block[(size_t)pegs + copy[peg]];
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

/* Lists the places and the runs of the secrets that give a reply to the latest guess. Inlined, it would run out of
 * registers. */
TARGET __attribute__((noinline)) static void gather_part(const Game *game, const SetIndex *index, uint32_t reply,
                                                         Subset *part) {
    for (uint32_t block = 0; block < index->blocks; block++)
        add_places(game->multisets, part, block, lanes_equal(((const Bytes *)index->replies)[block], reply));
    Run *run = part->runs - 1;
    uint32_t size = 0, last = UINT32_MAX;
    for (const uint16_t *place = part->places, *end = place + part->size; place < end; place++) {
        const uint32_t multiset = index->secrets[*place].multiset, is_new = multiset != last;
        run += is_new, size = (size & (is_new - 1)) + 1, last = multiset;
        *run = (Run){(uint16_t)multiset, (uint16_t)size};
    }
    part->run_count = (uint32_t)(run + 1 - part->runs);
}

HOT bool refute_for_pegs(int pegs, Work *work, SetIndex *index, const ListedGuess *listed, int64_t limit,
                         PartBound *bounds) {
    const Game *game = work->game;
    const uint32_t win = (uint32_t)reply_index(pegs, pegs), largest = largest_to_arrange(game);
    uint32_t sizes[MAX_REPLIES], order[MAX_REPLIES], ceilings[MAX_REPLIES], count = 0;
    split_index(pegs, game, index, listed->guess, sizes);
    int64_t slack = limit - index->size;
    UNROLL
    for (int common = 0; common <= pegs; common++) {
        UNROLL
        for (int black = 0; black < MIN(common + 1, pegs); black++) {
            const uint32_t reply = (uint32_t)reply_index(common, black), size = sizes[reply];
            ceilings[reply] =
                MIN(size, MIN(index->ceilings[0], listed->most_found[common] ? listed->most_found[common] : win));
            slack -= bounds[reply].total = 3 * size - !!size - ceilings[reply];
            order[count] = size * MAX_REPLIES + reply;
            count += size > win / 3;
        }
    }

    /* The largest parts gain the most and are the quickest. Multisets alone seldom tell anything of small ones. */
    Subset parts[MAX_REPLIES], part = {.runs = index->part_runs, .places = index->places};
    const size_t blocks = (game->multisets->count + LANES - 1) / LANES;
    uint64_t open = 0;
    for (uint32_t i = 0; i < count && slack > 0; i++) {
        for (uint32_t later = i + 1; later < count; later++) {
            uint32_t larger = MAX(order[i], order[later]);
            order[later] = MIN(order[i], order[later]), order[i] = larger;
        }
        const uint32_t reply = order[i] % MAX_REPLIES, ceiling = ceilings[reply];
        part = (Subset){part.runs + part.run_count, part.places + part.size, .ceiling = ceiling,
                        (Bytes *)index->found + i * blocks};
        gather_part(game, index, reply, &part);
        uint32_t gain = 0;
        if (part.size > largest) {
            gain = least_penalty(game, index, &part, (uint32_t)MIN(FEW, slack + win - ceiling), pegs) - (win - ceiling);
            gain = MAX(0, (int32_t)gain);
        } else if (5 * part.size > 3 * win) {
            lower_by_multisets(game, index, &part, (uint32_t)MAX(0, ceiling - slack), pegs);
            gain = ceiling - part.ceiling;
        }
        slack -= gain, bounds[reply].total += gain;
        open |= (uint64_t)(part.size <= largest && pegs < 8) << i, parts[i] = part;
    }
    /* Each step down takes several times as many multisets as the last, so the parts take theirs in turn. */
    while (open && slack > 0)
        for (uint64_t left = open; left && slack > 0; left &= left - 1) {
            const int i = __builtin_ctzll(left);
            if (lower_by_arrangements(game, index, &parts[i], pegs))
                slack--, bounds[order[i] % MAX_REPLIES].total++;
            else
                open ^= (uint64_t)1 << i;
        }
    /* After this bound, looking ahead pays only where it may settle the part. */
    for (uint32_t reply = 0; reply < win && slack > 0; reply++)
        bounds[reply].looked_ahead = sizes[reply] > largest || bounds[reply].total > 2 * sizes[reply];
    return slack <= 0;
}

TARGET static bool refute_guess(Work *work, Node *node, const ListedGuess *listed, int64_t limit, PartBound *bounds) {
    SetIndex *index = index_of(work, node);
    if (index && (index->columns || add_columns(work, index)) && rank_multisets(work, index))
        return FOR_PEGS(work->game->pegs, refute_for_pegs, work, index, listed, limit, bounds);
    for (int reply = 0; reply < work->game->win; reply++) bounds[reply] = (PartBound){0, false};
    return false;
}
