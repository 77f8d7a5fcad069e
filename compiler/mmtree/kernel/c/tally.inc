/* Counting replies, a guess in each lane.
 *
 * A table has a row for each (peg, symbol), with 1 in the lanes whose guess has that symbol there. The sum of
 * a secret's rows is its blacks against all the lanes. With a row for each copy of a symbol, the same sum is
 * its pegs in common.
 */
#include <string.h>

#define HOT TARGET static inline __attribute__((always_inline))

#define UNROLL _Pragma("GCC unroll 6")

enum { NIBBLE = 15 };

HOT Bytes splat(uint32_t value) { return (Bytes){0} + (uint8_t)value; }
HOT uint64_t first_lanes(uint32_t count) { return count < 64 ? ((uint64_t)1 << MIN(count, LANES)) - 1 : UINT64_MAX >> (64 - LANES); }

HOT Bytes sum_rows(const Bytes *table, const Offsets *secret, int pegs) {
    Bytes sum = {0};
    UNROLL
    for (int peg = 0; peg < pegs; peg++) sum += *(const Bytes *)((const uint8_t *)table + secret->row[peg]);
    return sum;
}

/* Sums of 2i count in the low half of byte i, and sums of 2i + 1 in the high half. */
static const uint8_t NIBBLE_FOR[][16] = {{1, 16}, {[2] = 1, 16}, {[4] = 1, 16}, {[6] = 1, 16}, {[8] = 1, 16}};

HOT void tally_pairs(const Bytes *table, const Offsets *secrets, uint32_t count, int pegs, int pairs, Bytes *sizes,
                     Bytes *sums) {
    Bytes rest = splat(count);
    for (int i = 0; i < 2 * pairs; i++) sizes[i] = splat(0);
    for (const Offsets *end = secrets + count; secrets < end;) {
        Bytes packed[(MAX_PEGS + 1) / 2] = {0};
        for (const Offsets *full = secrets + MIN(NIBBLE, end - secrets); secrets < full; secrets++) {
            Bytes sum = sum_rows(table, secrets, pegs);
            if (sums) *sums++ = sum;
            UNROLL
            for (int i = 0; i < pairs; i++) packed[i] += lookup(NIBBLE_FOR[i], sum);
        }
        UNROLL
        for (int i = 0; i < pairs; i++) sizes[2 * i] += packed[i] & 15, sizes[2 * i + 1] += packed[i] >> 4;
    }
    for (int i = 0; i < 2 * pairs; i++) rest -= sizes[i];
    sizes[2 * pairs] = rest;
}

/* Of at most FEW secrets, how many have each sum up to `most`. May write one entry more. Keeps `sums` if asked. */
HOT void tally(const Bytes *table, const Offsets *secrets, uint32_t count, int pegs, int most, Bytes *sizes,
               Bytes *sums) {
    /* With constant trip counts, the counters stay in registers. */
    if (most <= 2)
        tally_pairs(table, secrets, count, pegs, 1, sizes, sums);
    else if (most <= 4)
        tally_pairs(table, secrets, count, pegs, 2, sizes, sums);
    else if (most <= 6)
        tally_pairs(table, secrets, count, pegs, 3, sizes, sums);
    else
        tally_pairs(table, secrets, count, pegs, (most + 1) / 2, sizes, sums);
}

/* As tally, for any number of secrets. */
HOT void tally_many(const Bytes *table, const Offsets *secrets, uint32_t count, int pegs, int most,
                    uint32_t (*sizes)[LANES], Bytes *sums) {
    memset(sizes, 0, (size_t)(most + 1) * sizeof *sizes);
    for (uint32_t start = 0; start < count; start += FEW) {
        Bytes few[MAX_PEGS + 2];
        tally(table, secrets + start, MIN(FEW, count - start), pegs, most, few, sums ? sums + start : NULL);
        for (int sum = 0; sum <= most; sum++)
            for (int lane = 0; lane < LANES; lane++) sizes[sum][lane] += ((const uint8_t *)&few[sum])[lane];
    }
}

HOT void find_offsets(const Code *secret, int pegs, int symbols, Offsets *by_peg, Offsets *by_copy) {
    for (int peg = 0; peg < pegs; peg++) {
        by_peg->row[peg] = (uint16_t)((peg * symbols + secret->symbol[peg]) * LANES);
        by_copy->row[peg] = (uint16_t)(secret->copy[peg] * LANES);
    }
}

TARGET static void count_parts(Work *work, Set set, const Code *guesses, uint32_t count, uint32_t (*sizes)[MAX_REPLIES]) {
    static const uint8_t FIRST_REPLY[16] = {0, 1, 3, 6, 10, 15, 21, 28, 36, 45};
    const int pegs = work->game->pegs, symbols = work->game->symbols;
    Bytes has_peg[MAX_ROWS], has_copy[MAX_ROWS];
    for (int row = 0; row < pegs * symbols; row++) has_peg[row] = has_copy[row] = splat(0);
    for (uint32_t lane = 0; lane < count; lane++)
        for (int peg = 0; peg < pegs; peg++)
            has_peg[peg * symbols + guesses[lane].symbol[peg]][lane] = has_copy[guesses[lane].copy[peg]][lane] = 1;
    memset(sizes, 0, count * sizeof *sizes);
    for (uint32_t i = 0; i < set.size && !halted(work); i++) {
        Bytes black = {0}, common = {0};
        for (int peg = 0; peg < pegs; peg++) {
            black += has_peg[peg * symbols + set.codes[i].symbol[peg]];
            common += has_copy[set.codes[i].copy[peg]];
        }
        Bytes replies = lookup(FIRST_REPLY, common) + black;
        for (uint32_t lane = 0; lane < count; lane++) sizes[lane][replies[lane]]++;
    }
}
