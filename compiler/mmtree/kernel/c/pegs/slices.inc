/* Ruling out the arrangements of a multiset eight blocks at a time, by bit slicing.
 *
 * Here an arrangement has one bit of a vector: bit j of lane i stands for lane i of block j. A number is a vector for
 * each of its binary digits, and adding is done by logic. That is several times as quick as adding bytes. It only
 * bounds the costs: the few blocks that it leaves alive are then evaluated exactly.
 */
#pragma once

#include "core/memory.h"
#include "multisets.h"
#include "tally.inc"

enum {
    SLICED_BLOCKS = 8,
    MAX_BLACKS = 7,       /* three digits; the rare groups with more pegs in common are not counted */
    MAX_DIGITS = 24,      /* of a part's size */
    SECRETS_AT_ONCE = 64, /* their replies stay in the processor's cache */
    MAX_COLLISIONS = 3,
    RISE_STEPS = 17,
};

typedef struct {
    Bytes has_peg[MAX_ROWS];
    uint64_t symbols; /* those whose rows may be other than zeros */
    /* Part costs in units that make the rise over 15 sizes fit in a byte. `scale` is 0 until they are needed. */
    double scale;
    uint8_t rise[RISE_STEPS][16];
} Slices;

/* With a single lane, slicing is not used. */
HOT Unsigned16 in_pairs(Bytes bytes) {
    Unsigned16 pairs = {0};
    memcpy(&pairs, &bytes, sizeof bytes);
    return pairs;
}

HOT Bytes in_bytes(Unsigned16 pairs) {
    Bytes bytes;
    memcpy(&bytes, &pairs, sizeof bytes);
    return bytes;
}

/* Adds two bits to a digit, and returns the carry. */
HOT Bytes add_bits(Bytes *digit, Bytes a, Bytes b) {
    Bytes odd = a ^ b, carry = (a & b) | (odd & *digit);
    *digit ^= odd;
    return carry;
}

typedef struct {
    Bytes ones, twos, fours;
} Blacks;

HOT Blacks slice_blacks(const Bytes *has_peg, const Offsets *secret, int pegs) {
    Bytes hit[MAX_PEGS + 1] = {0}, carry[MAX_PEGS / 2 + 1] = {0};
    UNROLL
    for (int peg = 0; peg < pegs; peg++) hit[peg] = *(const Bytes *)((const uint8_t *)has_peg + secret->row[peg]);
    Blacks blacks = {.ones = hit[0]};
    UNROLL
    for (int i = 0; i < pegs / 2; i++) carry[i] = add_bits(&blacks.ones, hit[2 * i + 1], hit[2 * i + 2]);
    blacks.twos = carry[0];
    UNROLL
    for (int i = 1; i < pegs / 2; i += 2) blacks.fours |= add_bits(&blacks.twos, carry[i], carry[i + 1]);
    return blacks;
}

HOT Bytes with_blacks(Blacks blacks, int black) {
    Bytes both = blacks.ones & blacks.twos;
    Bytes low[4] = {~(blacks.ones | blacks.twos), blacks.ones ^ both, blacks.twos ^ both, both};
    return low[black % 4] & (black < 4 ? ~blacks.fours : blacks.fours);
}

/* The arrangements in which more than `allowed` secrets share their reply with an earlier one. `commons` has each
 * secret's pegs in common, LANES bytes apart. Replies with more than three blacks are too rare to be worth noting. */
HOT Bytes too_many_collisions(const Bytes *has_peg, const Offsets *secrets, const uint8_t *commons, size_t count,
                              uint32_t allowed, int pegs) {
    Bytes seen[MAX_PEGS + 1][4], beyond[MAX_COLLISIONS + 1];
    UNROLL
    for (int common = 0; common <= pegs; common++)
        seen[common][0] = seen[common][1] = seen[common][2] = seen[common][3] = splat(0);
    /* `beyond[i]` has the arrangements with more than i collisions, counting those that are not allowed as made. */
    UNROLL
    for (uint32_t level = 0; level <= MAX_COLLISIONS; level++)
        beyond[level] = splat(level + allowed < MAX_COLLISIONS ? 255 : 0);
    for (size_t i = 0; i < count; i++) {
        Blacks blacks = slice_blacks(has_peg, &secrets[i], pegs);
        Bytes *group = seen[commons[i * LANES]], collides = {0};
        UNROLL
        for (int black = 0; black < 4; black++) {
            Bytes reply = with_blacks(blacks, black);
            collides |= group[black] & reply;
            group[black] |= reply;
        }
        UNROLL
        for (int level = MAX_COLLISIONS; level; level--) beyond[level] |= beyond[level - 1] & collides;
        beyond[0] |= collides;
    }
    return beyond[MAX_COLLISIONS];
}

HOT void slice_board(int pegs, const Bytes *has_peg, const Offsets *secrets, uint32_t count, int parts,
                     Bytes (*replies)[SECRETS_AT_ONCE + 7]) {
    for (uint32_t i = 0; i < count; i++) {
        Blacks blacks = slice_blacks(has_peg, &secrets[i], pegs);
        UNROLL
        for (int black = 0; black <= MAX_BLACKS; black++) {
            if (black == parts) break;
            replies[black][i] = with_blacks(blacks, black);
        }
    }
}

/* Adds `count` bits to a number, and leaves the carries in their place. */
HOT void add_all(Bytes *bits, uint32_t count, Bytes *digits, int digit_count, bool starts) {
    for (Bytes *digit = digits; digit < digits + digit_count; digit++) {
        Bytes sum = starts ? bits[--count] : *digit;
        bits[count] = splat(0);
        count = (count + 1) / 2;
        for (size_t i = 0; i < count; i++) bits[i] = add_bits(&sum, bits[2 * i], bits[2 * i + 1]);
        *digit = sum;
    }
}

/* The same for eight bits or more, with room to round them up. Three digits stay in registers, which is quicker. */
HOT void add_by_eights(Bytes *bits, uint32_t count, Bytes *digits, int digit_count, bool starts) {
    Bytes ones = {0}, twos = {0}, fours = {0};
    if (!starts) ones = digits[0], twos = digits[1], fours = digits[2];
    UNROLL
    for (size_t i = 0; i < 7; i++) bits[count + i] = splat(0);
    count = (count + 7) / 8;
    for (size_t i = 0; i < count; i++) {
        const Bytes *next = bits + 8 * i;
        Bytes a = add_bits(&ones, next[0], next[1]), b = add_bits(&ones, next[2], next[3]);
        Bytes low = add_bits(&twos, a, b);
        a = add_bits(&ones, next[4], next[5]), b = add_bits(&ones, next[6], next[7]);
        bits[i] = add_bits(&fours, low, add_bits(&twos, a, b));
    }
    digits[0] = ones, digits[1] = twos, digits[2] = fours;
    add_all(bits, count, digits + 3, digit_count - 3, starts);
}

/* The sizes of a group's parts, for blacks below `parts`. Returns how many digits they have. */
TARGET static int count_slices(const Bytes *has_peg, const Offsets *secrets, uint32_t count, int pegs, int parts,
                               Bytes (*sizes)[MAX_DIGITS]) {
    int digits = 0;
    for (uint32_t done = 0, batch; done < count; done += batch) {
        Bytes replies[MAX_BLACKS + 1][SECRETS_AT_ONCE + 7];
        batch = MIN(SECRETS_AT_ONCE, count - done);
        FOR_PEGS(pegs, slice_board, has_peg, secrets + done, batch, parts, replies);
        const int before = digits;
        digits = 32 - __builtin_clz(done + batch);
        for (int black = 0; black < parts; black++) {
            if (done && digits > before) sizes[black][before] = splat(0);
            if (digits > 3)
                add_by_eights(replies[black], batch, sizes[black], digits, !done);
            else
                add_all(replies[black], batch, sizes[black], digits, !done);
        }
    }
    return digits;
}

HOT Bytes slices_above(const Bytes *digits, int digit_count, uint32_t limit) {
    Bytes above = {0};
    for (int i = 0; i < digit_count; i++) above = limit >> i & 1 ? above & digits[i] : above | digits[i];
    return above;
}

/* Turns up to eight digits into a byte for each lane of each block. */
HOT void unslice(const Bytes *digits, int digit_count, Bytes *blocks) {
    UNROLL
    for (int i = 0; i < 8; i++) blocks[i] = i < digit_count ? digits[i] : splat(0);
    UNROLL
    for (int round = 0; round < 3; round++) {
        const int gap = 4 >> round;
        UNROLL
        for (int i = 0; i < 8; i++) {
            if (i & gap) continue;
            Bytes differ = (in_bytes(in_pairs(blocks[i]) >> gap) ^ blocks[i + gap]) & splat(255 / ((1u << gap) + 1));
            blocks[i + gap] ^= differ;
            blocks[i] ^= in_bytes(in_pairs(differ) << gap);
        }
    }
}

TARGET static void fit_rises(Slices *slices, const Measure *measure, uint32_t secrets) {
    const uint64_t *cost = measure->convex;
    /* Few good guesses leave a quarter of the secrets in one part. Beyond that, rises are cut to fit. */
    const uint32_t steps = MIN(RISE_STEPS, secrets / NIBBLE + 1), top = steps / 4 * NIBBLE;
    const double unit = (double)(cost[top + NIBBLE] - cost[top]) / 255, pair = (double)cost[2];
    /* A whole number of units for a pair keeps ties between small parts exact. */
    slices->scale = (1 + 1e-12) * (unit < pair ? (uint32_t)(pair / unit) / pair : 1 / unit);
    for (uint32_t step = 0, size = 0; step < steps; step++, size += NIBBLE) {
        const uint64_t base = (uint64_t)((double)cost[size] * slices->scale);
        for (uint32_t i = 0; i <= NIBBLE; i++)
            slices->rise[step][i] = (uint8_t)MIN(255, (uint64_t)((double)cost[size + i] * slices->scale) - base);
    }
}

/* Adds the cost of a part to each lane's sum. A sum needs 16 bits, so two neighbouring lanes share two numbers. The
 * first adds up both lanes' bytes as they lie, and the second the odd lane's alone. The even lane's sum is then the
 * first less 256 times the second, which saves masking it out at every step. */
HOT void add_scaled_costs(const Slices *slices, const Bytes *digits, int digit_count, uint32_t most,
                          Unsigned16 (*costs)[2]) {
    while (digit_count > 1 && !any_lane(digits[digit_count - 1])) digit_count--;
    if (digit_count < 2) return;
    Bytes sizes[SLICED_BLOCKS];
    unslice(digits, digit_count, sizes);
    const uint32_t steps = (MIN(MIN(FEW, most), (1u << digit_count) - 1) + NIBBLE - 1) / NIBBLE;
    for (uint32_t step = 0; step < steps; step++) {
        UNROLL
        for (int block = 0; block < SLICED_BLOCKS; block++) {
            Bytes beyond = excess(sizes[block], splat(NIBBLE));
            Unsigned16 cost = in_pairs(lookup(slices->rise[step], sizes[block] - beyond));
            costs[block][0] += cost, costs[block][1] += cost >> 8;
            sizes[block] = beyond;
        }
    }
}

HOT Bytes scaled_costs_above(Unsigned16 (*costs)[2], uint16_t limit) {
    Unsigned16 above = {0};
    UNROLL
    for (int block = 0; block < SLICED_BLOCKS; block++) {
        Unsigned16 even = costs[block][0] - (costs[block][1] << 8), odd = costs[block][1];
        above |= ((Unsigned16)(even > limit) & (uint16_t)(1 << block)) |
                 ((Unsigned16)(odd > limit) & (uint16_t)(256 << block));
    }
    return in_bytes(above);
}

/* Sizes past 65,535 lose their high digits, which only lowers the bound. */
HOT void add_exact_costs(const Measure *measure, const Bytes *digits, int digit_count, uint32_t blocks,
                         uint64_t *costs) {
    while (digit_count > 1 && !any_lane(digits[digit_count - 1])) digit_count--;
    if (digit_count < 2) return;
    Bytes low[SLICED_BLOCKS], high[SLICED_BLOCKS];
    unslice(digits, digit_count, low);
    unslice(digits + 8, digit_count - 8, high);
    for (size_t i = 0; i < blocks * LANES; i++)
        costs[i] += measure->of_part[((const uint8_t *)low)[i] | ((const uint8_t *)high)[i] << 8];
}

/* The table for an Arrangements' `slices`, or NULL if memory runs out. */
TARGET static uint8_t *slice_arrangements(const Arrangements *all, int pegs, int distinct) {
    const size_t blocks = (all->count + LANES - 1) / LANES, rows = (size_t)(distinct * pegs) + 1;
    Bytes *slices = new_vectors((blocks / SLICED_BLOCKS + 1) * rows * LANES, true);
    const Bytes *slots = (const Bytes *)all->slots;
    for (size_t block = 0; slices && block < blocks; block++, slots += pegs) {
        Bytes *row = slices + block / SLICED_BLOCKS * rows, bit = splat(1u << block % SLICED_BLOCKS);
        for (size_t lane = 0; lane < MIN(LANES, all->count - block * LANES); lane++) (*row)[lane] |= bit[0];
        for (int slot = 0; slot < distinct; slot++)
            for (int peg = 0; peg < pegs; peg++) *++row |= (Bytes)(slots[peg] == splat((uint32_t)slot)) & bit;
    }
    return (uint8_t *)slices;
}
