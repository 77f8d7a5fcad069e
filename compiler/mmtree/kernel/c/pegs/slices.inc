/* Ruling out the arrangements of a multiset eight blocks at a time, by bit slicing.
 *
 * Here an arrangement has one bit of a vector: bit j of lane i stands for lane i of block j. A number is a vector for
 * each of its binary digits, and adding is done by logic. That is several times as quick as adding bytes. It only
 * bounds the costs: the few blocks that it leaves alive are then evaluated exactly.
 */
#pragma once

#include "core/memory.h"
#include "tally.inc"

enum {
    SLICED_BLOCKS = 8,
    MAX_PARTS = 6,   /* of a group; those with more blacks are rare, and are not counted */
    MAX_DIGITS = 25, /* of a part's size */
    LOW_DIGITS = 5,
    SECRETS_AT_ONCE = 28, /* a multiple of four that the low digits can count */
    COLLISION_DIGITS = 3,
    MAX_COMPARED = 16,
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

#define PARITY(a, b, c) (a ^ b ^ c)
#define MAJORITY(a, b, c) ((a & b) | ((a ^ b) & c))
#define BUT_FIRST(a, b, c) (~a & b & c)
#define ONLY_LAST(a, b, c) (~(a | b) & c)
#define OR_DIFFER(a, b, c) (a | (b ^ c))
#define NOR_BOTH(a, b, c) ~(a | (b & c))

/* Adds two bits to a digit, and returns the carry. */
HOT Bytes add_bits(Bytes *digit, Bytes a, Bytes b) {
    const Bytes carry = LOGIC(MAJORITY, a, b, *digit);
    *digit = LOGIC(PARITY, a, b, *digit);
    return carry;
}

typedef struct {
    Bytes ones, twos, fours, under_four;
} Blacks;

HOT Blacks slice_blacks(const Bytes *has_peg, const Offsets *secret, int pegs) {
    Bytes hit[MAX_PEGS + 1] = {0}, carry[MAX_PEGS / 2 + 1] = {0};
    UNROLL
    for (int peg = 0; peg < pegs; peg++) hit[peg] = *(const Bytes *)((const uint8_t *)has_peg + secret->row[peg]);
    Blacks blacks = {.ones = hit[0]};
    UNROLL
    for (int i = 0; i < (pegs - 1) / 2; i++) carry[i] = add_bits(&blacks.ones, hit[2 * i + 1], hit[2 * i + 2]);
    if (pegs % 2 == 0) carry[pegs / 2 - 1] = blacks.ones & hit[pegs - 1], blacks.ones ^= hit[pegs - 1];
    blacks.twos = carry[0];
    const Bytes four = add_bits(&blacks.twos, carry[1], carry[2]);
    blacks.fours = four ^ (blacks.twos & carry[3]), blacks.under_four = LOGIC(NOR_BOTH, four, blacks.twos, carry[3]);
    blacks.twos ^= carry[3];
    return blacks;
}

HOT Bytes with_blacks(Blacks blacks, int black) {
    const Bytes high = black < 4 ? blacks.under_four : blacks.fours;
    switch (black % 4) {
    case 0: return LOGIC(ONLY_LAST, blacks.ones, blacks.twos, high);
    case 1: return LOGIC(BUT_FIRST, blacks.twos, blacks.ones, high);
    case 2: return LOGIC(BUT_FIRST, blacks.ones, blacks.twos, high);
    default: return blacks.ones & blacks.twos & high;
    }
}

/* Adds a group's secrets that share their reply with an earlier one to a count. Returns where that overflows. */
HOT Bytes add_collisions(const Bytes *has_peg, const Offsets *secrets, uint32_t count, Bytes *digits, int pegs) {
    Blacks blacks[MAX_COMPARED];
    Bytes overflows = {0};
    for (uint32_t i = 0; i < MIN(count, MAX_COMPARED); i++) {
        const Blacks own = blacks[i] = slice_blacks(has_peg, &secrets[i], pegs);
        Bytes carry = {0};
        for (const Blacks *earlier = blacks; earlier < blacks + i; earlier++) {
            Bytes differ = LOGIC(OR_DIFFER, own.ones ^ earlier->ones, own.twos, earlier->twos);
            differ = LOGIC(OR_DIFFER, differ, own.fours, earlier->fours);
            if (pegs >= 8) differ = LOGIC(OR_DIFFER, differ, own.under_four, earlier->under_four);
            carry |= ~differ;
        }
        UNROLL
        for (int digit = 0; digit < COLLISION_DIGITS; digit++) digits[digit] ^= carry, carry &= ~digits[digit];
        overflows |= carry;
    }
    return overflows;
}

/* The sizes of a group's parts, for blacks below `parts`. */
typedef struct {
    int parts, digits;
    Bytes sizes[MAX_PARTS][MAX_DIGITS];
} Counters;

/* Sets each to a number. They have two digits or more. */
HOT void start_counters(Counters *counters, int parts, int digits, uint32_t number) {
    counters->parts = parts, counters->digits = digits;
    for (int digit = 0; digit < digits; digit++)
        for (int black = 0; black < parts; black++) counters->sizes[black][digit] = splat(-(number >> digit & 1));
}

HOT Bytes count_by_fours(int pegs, const Bytes *has_peg, const Offsets *secrets, uint32_t count, Counters *counters,
                         Bytes alive) {
    const int parts = counters->parts, digits = counters->digits;
    for (uint32_t done = 0; done < count && any_lane(alive); done += 4) {
        Blacks next[4];
        UNROLL
        for (uint32_t i = 0; i < 4; i++)
            next[i] = done + i < count ? slice_blacks(has_peg, &secrets[done + i], pegs) : (Blacks){0};
        UNROLL
        for (int black = 0; black < MAX_PARTS; black++) {
            if (black == parts) break;
            Bytes *size = counters->sizes[black];
            const Bytes two = add_bits(size, with_blacks(next[0], black), with_blacks(next[1], black));
            const Bytes another = add_bits(size, with_blacks(next[2], black), with_blacks(next[3], black));
            Bytes carry = add_bits(size + 1, two, another);
            UNROLL
            for (int digit = 2; digit < LOW_DIGITS; digit++)
                if (digit < digits) size[digit] ^= carry, carry &= ~size[digit];
            alive &= ~carry;
        }
    }
    return alive;
}

/* Adds secrets to the counters. A lane in which one overflows is no longer alive, and it ends once none is. */
TARGET static Bytes count_slices(const Bytes *has_peg, const Offsets *secrets, uint32_t count, int pegs,
                                 Counters *counters, Bytes alive) {
    /* Most digits seldom change, so long counters take the sum of a batch at a time. */
    const bool batches = counters->digits > LOW_DIGITS;
    for (uint32_t done = 0, batch; done < count && any_lane(alive); done += batch) {
        Counters low;
        batch = batches ? MIN(SECRETS_AT_ONCE, count - done) : count;
        if (batches) start_counters(&low, counters->parts, LOW_DIGITS, 0);
        alive = FOR_ALL_PEGS(pegs, count_by_fours, has_peg, secrets + done, batch, batches ? &low : counters, alive);
        for (int black = 0; batches && black < counters->parts; black++) {
            Bytes *size = counters->sizes[black], carry = {0};
            UNROLL
            for (int digit = 0; digit < LOW_DIGITS; digit++)
                carry = add_bits(size + digit, low.sizes[black][digit], carry);
            for (int digit = LOW_DIGITS; digit < counters->digits; digit++) size[digit] ^= carry, carry &= ~size[digit];
            alive &= ~carry;
        }
    }
    return alive;
}

HOT int digits_for(uint32_t number) { return 32 - __builtin_clz(number | 2); }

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
