/* Counting replies, a guess in each lane.
 *
 * A table has a row for each (peg, symbol), with 1 in the lanes whose guess has that symbol there. The sum of
 * a secret's rows is its blacks against all the lanes. With a row for each copy of a symbol, the same sum is
 * its pegs in common.
 */
#pragma once

#include "core/lanes.h"
#include "core/top_guesses.h"
#include "multisets.h"

/* Where a secret's rows lie in a table of vectors, in bytes. */
typedef struct {
    uint16_t row[MAX_PEGS + 1];
} Offsets;

typedef uint32_t Words __attribute__((vector_size(4 * LANES)));

HOT void place_secret(const Game *game, const Code *secret, Offsets *by_peg, Offsets *by_copy, int pegs) {
    for (int peg = 0; peg < pegs; peg++) {
        by_peg->row[peg] = (uint16_t)((peg * game->symbols + secret->symbol[peg]) * LANES);
        by_copy->row[peg] = (uint16_t)(secret->copy[peg] * LANES);
    }
}

/* Sets the rows of a multiset's symbols, for the block of its arrangements at `slots`. */
HOT void set_rows(const Game *game, const Multiset *multiset, const Bytes *slots, Bytes *has_peg, int pegs) {
    const size_t symbols = (size_t)game->symbols;
    for (int slot = 0; slot < multiset->distinct_count; slot++) {
        Bytes *rows = has_peg + multiset->distinct[slot], here = splat((uint32_t)slot);
        UNROLL
        for (int peg = 0; peg < pegs; peg++) rows[(size_t)peg * symbols] = (Bytes)(slots[peg] == here) & 1;
    }
}

HOT Bytes sum_rows(const Bytes *table, const Offsets *secret, int pegs) {
    Bytes sum = {0};
    UNROLL
    for (int peg = 0; peg < pegs; peg++) sum += *(const Bytes *)((const uint8_t *)table + secret->row[peg]);
    return sum;
}

/* Sums of 2i count in the low half of byte i, and sums of 2i + 1 in the high half. */
static const uint8_t NIBBLE_FOR[][16] = {{1, 16}, {[2] = 1, 16}, {[4] = 1, 16}, {[6] = 1, 16}, {[8] = 1, 16}};

/* As `tally`, for so many pairs of sums. If there are `places`, it counts only the secrets at those. */
HOT void tally_pairs(const Bytes *table, const Offsets *secrets, const uint16_t *places, size_t count, int pegs,
                     int pairs, Bytes *sizes, Bytes *sums) {
    Bytes rest = splat((uint32_t)count);
    UNROLL
    for (int i = 0; i < 2 * pairs; i++) sizes[i] = splat(0);
    for (size_t done = 0; done < count;) {
        Bytes packed[(MAX_PEGS + 1) / 2] = {0};
        for (const size_t full = MIN(done + NIBBLE, count); done < full; done++) {
            Bytes sum = sum_rows(table, &secrets[places ? places[done] : done], pegs);
            if (sums) *sums++ = sum;
            UNROLL
            for (int i = 0; i < pairs; i++) packed[i] += lookup(NIBBLE_FOR[i], sum);
        }
        UNROLL
        for (int i = 0; i < pairs; i++) sizes[2 * i] += packed[i] & 15, sizes[2 * i + 1] += packed[i] >> 4;
    }
    UNROLL
    for (int i = 0; i < 2 * pairs; i++) rest -= sizes[i];
    sizes[2 * pairs] = rest;
}

/* With a constant number of pairs, the counters stay in registers. */
HOT void tally_board(int pegs, const Bytes *table, const Offsets *secrets, uint32_t count, int most, Bytes *sizes,
                     Bytes *sums) {
    if (sums)
        tally_pairs(table, secrets, NULL, count, pegs, (pegs + 1) / 2, sizes, sums);
    else if (most <= 2)
        tally_pairs(table, secrets, NULL, count, pegs, 1, sizes, NULL);
    else if (most <= 4)
        tally_pairs(table, secrets, NULL, count, pegs, 2, sizes, NULL);
    else
        tally_pairs(table, secrets, NULL, count, pegs, (pegs + 1) / 2, sizes, NULL);
}

/* Of at most FEW secrets, how many have each sum up to `most`. `sizes` needs MAX_PEGS + 2 entries. Keeps each
 * secret's sum too, unless `sums` is NULL. */
TARGET static void tally(const Bytes *table, const Offsets *secrets, uint32_t count, int pegs, int most, Bytes *sizes,
                         Bytes *sums) {
    FOR_ALL_PEGS(pegs, tally_board, table, secrets, count, most, sizes, sums);
}

/* As tally, for any number of secrets. */
TARGET static void tally_many(const Bytes *table, const Offsets *secrets, uint32_t count, int pegs, int most,
                              Words *sizes, Bytes *sums) {
    for (int sum = 0; sum <= most; sum++) sizes[sum] = (Words){0};
    for (uint32_t start = 0; start < count; start += FEW) {
        Bytes few[MAX_PEGS + 2];
        tally(table, secrets + start, MIN(FEW, count - start), pegs, most, few, sums ? sums + start : NULL);
        for (int sum = 0; sum <= most; sum++) sizes[sum] += __builtin_convertvector(few[sum], Words);
    }
}

/* The index of the reply with so many pegs in common, and no black. */
static const uint8_t FIRST_REPLY[16] = {0, 1, 3, 6, 10, 15, 21, 28, 36, 45};

/* A byte has a bit for each number of blacks, up to 7 pegs. */
static const uint8_t BIT[16] = {1, 2, 4, 8, 16, 32, 64, 128};

/* How many replies were seen, from a byte of blacks for each number of pegs in common. */
HOT Bytes count_bits(const Bytes *blacks_seen, int pegs) {
    static const uint8_t ONES[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    Bytes replies = {0};
    UNROLL
    for (int common = 0; common <= pegs; common++) {
        replies += lookup(ONES, blacks_seen[common] & 15);
        if (common >= 4) replies += lookup(ONES, blacks_seen[common] >> 4);
    }
    return replies;
}

/* How many different replies the secrets give. `commons` has each one's pegs in common, LANES bytes apart. */
HOT Bytes count_replies(const Bytes *table, const Offsets *secrets, const uint8_t *commons, size_t count, int pegs) {
    Bytes blacks_seen[MAX_PEGS + 1];
    UNROLL
    for (int common = 0; common <= pegs; common++) blacks_seen[common] = splat(0);
    for (size_t i = 0; i < count; i++)
        blacks_seen[commons[i * LANES]] |= lookup(BIT, sum_rows(table, &secrets[i], pegs));
    return count_bits(blacks_seen, pegs);
}

/* A size for each reply to each of at most LANES guesses. */
TARGET static void count_block(Work *work, Set set, const Code *guesses, uint32_t count, uint32_t *sizes) {
    const size_t row_length = (size_t)work->game->win + 1;
    const int pegs = work->game->pegs, symbols = work->game->symbols;
    Bytes has_peg[MAX_ROWS], has_copy[MAX_ROWS];
    for (int row = 0; row < pegs * symbols; row++) has_peg[row] = has_copy[row] = splat(0);
    for (uint32_t lane = 0; lane < count; lane++)
        for (int peg = 0; peg < pegs; peg++)
            has_peg[peg * symbols + guesses[lane].symbol[peg]][lane] = has_copy[guesses[lane].copy[peg]][lane] = 1;
    memset(sizes, 0, count * row_length * sizeof *sizes);
    for (uint32_t i = 0; i < set.size && !halted(work); i++) {
        Bytes black = {0}, common = {0};
        for (int peg = 0; peg < pegs; peg++) {
            black += has_peg[peg * symbols + set.codes[i].symbol[peg]];
            common += has_copy[set.codes[i].copy[peg]];
        }
        Bytes replies = lookup(FIRST_REPLY, common) + black;
        for (uint32_t lane = 0; lane < count; lane++) sizes[lane * row_length + replies[lane]]++;
    }
}

static inline void count_peg_parts(Work *work, Set set, Set guesses, uint32_t *sizes) {
    for (uint32_t done = 0; done < guesses.size; done += LANES, sizes += LANES * (work->game->win + 1))
        count_block(work, set, guesses.codes + done, MIN(LANES, guesses.size - done), sizes);
}

static inline void evaluate_peg_guesses(Work *work, Set set, Set guesses, TopGuesses *list) {
    for (uint32_t done = 0; done < guesses.size; done += LANES) {
        uint32_t sizes[LANES * MAX_REPLIES], *row = sizes, count = MIN(LANES, guesses.size - done);
        count_block(work, set, guesses.codes + done, count, sizes);
        for (uint32_t i = 0; i < count && !halted(work); i++, row += work->game->win + 1)
            offer(work, list, guesses.codes[done + i].number, row, cost_of(work->game, list->measure, row));
    }
}
