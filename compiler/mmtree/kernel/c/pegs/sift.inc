/* Going through a multiset's arrangements: slices rule out what they can, and each block that is left is evaluated. */
#pragma once

#include "arrangements.inc"
#include "classes.inc"

enum {
    WORTH_SLICING = 3,    /* with fewer blocks, most of a slice would be empty */
    WORTH_SYMMETRY = 300, /* with fewer secrets, evaluating an arrangement is quicker than finding it symmetric */
    MAX_SCALED = 1000,    /* with more secrets, parts outgrow a byte */
};

/* The parts of a group that are likely to hold more than one secret. Leaving out the others only lowers a bound. */
HOT int sliced_parts(const Scan *scan, int common) {
    return MIN(MAX_PARTS, common == scan->pegs ? common - 1 : common + 1);
}

/* The most crowded group goes first, and mostly rules out every lane by itself. Only its parts with few blacks are
 * counted, since the others are seldom the largest. */
TARGET static Bytes within_largest_part(const Scan *scan, Bytes alive, uint32_t largest) {
    for (unsigned counted = 0; any_lane(alive);) {
        int common = 0;
        for (int other = 1; other <= scan->pegs; other++)
            if (!(counted >> other & 1) && scan->group_size[other] > largest &&
                (!common ||
                 scan->group_size[other] * (uint32_t)(common + 3) > scan->group_size[common] * (uint32_t)(other + 3)))
                common = other;
        if (!common) break;
        counted |= 1u << common;
        const int parts =
            MIN(sliced_parts(scan, common), MAX(scan->pegs - 4, common / 2 + 1) + (common > 4 && largest < 8));
        /* They overflow just past the largest part. */
        Counters counters;
        start_counters(&counters, parts, digits_for(largest), ~largest);
        alive = count_slices(scan->slices.has_peg, scan->group[common], scan->group_size[common], scan->pegs, &counters,
                             alive);
    }
    return alive;
}

/* Of the groups that are not `counted` yet, the one that is likely to cost the most beyond an even split, or 0. */
HOT int least_even_group(const Scan *scan, unsigned counted) {
    int least_even = 0;
    for (uint32_t common = 1, most = 0; common <= (uint32_t)scan->pegs; common++) {
        const uint32_t size = scan->group_size[common], weight = size * (common + 3);
        if (!(counted >> common & 1) && size > 1 && weight > most) most = weight, least_even = (int)common;
    }
    return least_even;
}

/* In a small set nearly every part is one secret, so it is quicker to compare the replies than to count them. */
HOT Bytes within_collisions(const Scan *scan, Bytes alive, uint32_t allowed, int pegs) {
    Bytes digits[COLLISION_DIGITS];
    UNROLL
    for (int digit = 0; digit < COLLISION_DIGITS; digit++) digits[digit] = splat((allowed >> digit & 1) - 1);
    for (int common = pegs; common >= 0; common--)
        if (scan->group_size[common] > 1)
            alive &= ~add_collisions(scan->slices.has_peg, scan->group[common], scan->group_size[common], digits, pegs);
    return alive;
}

/* Adds up the costs group by group, until even splits of the other groups would put every lane past the budget. */
TARGET static Bytes within_sum(Scan *scan, Bytes alive, uint64_t budget, uint32_t blocks) {
    const Measure *measure = scan->list->measure;
    const bool exact = scan->set.size > MAX_SCALED;
    if (!exact && !scan->slices.scale) fit_rises(&scan->slices, measure, scan->set.size);
    Unsigned16 scaled[SLICED_BLOCKS][2];
    uint64_t costs[SLICED_BLOCKS * LANES];
    if (exact) memset(costs, 0, sizeof costs);
    UNROLL
    for (int block = 0; block < SLICED_BLOCKS; block++) scaled[block][0] = scaled[block][1] = (Unsigned16){0};
    uint64_t left = budget - scan->least_below[scan->pegs + 1];
    unsigned counted = 0;
    for (int common; (common = least_even_group(scan, counted)); counted |= 1u << common) {
        const uint32_t count = scan->group_size[common];
        Counters counters;
        start_counters(&counters, sliced_parts(scan, common), digits_for(count), 0);
        count_slices(scan->slices.has_peg, scan->group[common], count, scan->pegs, &counters, alive);
        for (int black = 0; black < counters.parts; black++)
            if (exact)
                add_exact_costs(measure, counters.sizes[black], counters.digits, blocks, costs);
            else
                add_scaled_costs(&scan->slices, counters.sizes[black], counters.digits, count, scaled);
        left += scan->least_below[common + 1] - scan->least_below[common];
        if (exact) {
            Bytes above = {0};
            for (uint32_t block = 0; block < blocks; block++)
                for (int lane = 0; lane < LANES; lane++)
                    above[lane] |= (uint8_t)((costs[block * LANES + lane] > left) << block);
            alive &= ~above;
        } else {
            alive &= ~scaled_costs_above(scaled, (uint16_t)MIN(UINT16_MAX, (double)left * scan->slices.scale));
        }
        if (!any_lane(alive)) break;
    }
    return alive;
}

/* Of the eight blocks with these `rows`, the arrangements that may be within the budget. */
HOT Bytes sift_slices(Scan *scan, const Bytes *rows, uint64_t budget, uint32_t blocks, int pegs) {
    const Multiset *multiset = scan->multiset;
    const size_t symbols = (size_t)scan->work->game->symbols;
    const Bytes alive = *rows++;
    for (uint64_t left = multiset->symbols; left; left &= left - 1) {
        Bytes *has_peg = scan->slices.has_peg + __builtin_ctzll(left);
        UNROLL
        for (int peg = 0; peg < pegs; peg++) has_peg[(size_t)peg * symbols] = *rows++;
    }
    const uint32_t collisions = collisions_within(scan, budget);
    group_secrets(scan);
    if (collisions < 1 << COLLISION_DIGITS) return within_collisions(scan, alive, collisions, pegs);
    if (scan->list->measure->largest_only)
        return within_largest_part(scan, alive, largest_part_within(scan->list, budget));
    return within_sum(scan, alive, budget, blocks);
}

/* Threads that both make the table keep the first one. */
TARGET static const Bytes *slices_of(Scan *scan, Arrangements *all) {
    uint8_t *kept = atomic_load_explicit(&all->slices, memory_order_acquire);
    if (kept) return (const Bytes *)kept;
    uint8_t *made = slice_arrangements(all, scan->pegs, scan->multiset->distinct_count);
    if (atomic_compare_exchange_strong(&all->slices, &kept, made)) return (const Bytes *)made;
    free_vectors(made);
    return (const Bytes *)kept;
}

HOT void evaluate_arrangements(Scan *scan, Arrangements *all, int pegs) {
    const Multiset *multiset = scan->multiset;
    const uint32_t blocks = (all->count + LANES - 1) / LANES;
    const Bytes *slices = LANES > 1 && blocks >= WORTH_SLICING && scan->list->width ? slices_of(scan, all) : NULL;
    const size_t symbols = (size_t)scan->work->game->symbols;
    bool rows_set = false;
    scan->group[0] = NULL;
    if (slices)
        clear_rows(scan->slices.has_peg, scan->slices.symbols & ~multiset->symbols, symbols, pegs),
            scan->slices.symbols = multiset->symbols;
    Bytes sifted = {0};
    uint32_t earliest = multiset->first.number;
    for (uint32_t block = 0; block < blocks && !halted(scan->work); block++) {
        const bool sifts = slices && block % SLICED_BLOCKS == 0;
        uint64_t alive = first_lanes(all->count - block * LANES);
        if (slices && !sifts && !(alive = ~zero_lanes(sifted & splat(1u << block % SLICED_BLOCKS)) & alive)) continue;
        scan->slots = (const Bytes *)all->slots + block * (size_t)pegs;
        /* Once the guesses are past the cutoff's, they lose every tie, however far past they are. */
        if (block && earliest < scan->list->cutoff.guess) earliest = earliest_from(scan, 0);
        if (!multiset_is_wanted(scan, earliest)) break;
        uint64_t budget = budget_for(scan->list, earliest, scan->miss);
        if (sifts) {
            sifted = sift_slices(scan, slices, budget, MIN(SLICED_BLOCKS, blocks - block), pegs);
            slices += multiset->distinct_count * pegs + 1;
            if (!any_lane(sifted)) block += SLICED_BLOCKS - 1;
            if (!(alive &= ~zero_lanes(sifted & 1))) continue;
        }
        evaluate_block(scan, alive, budget, pegs);
        rows_set = true;
    }
    if (rows_set) clear_rows(scan->has_peg, multiset->symbols, symbols, pegs);
}

/* In a large set it pays to leave out the arrangements that are symmetric to earlier ones. */
HOT void evaluate_multiset(Scan *scan, int pegs) {
    Arrangements fewer;
    const bool reduced =
        scan->set.size >= WORTH_SYMMETRY && distinct_arrangements(scan->work->symmetry, scan->multiset, &fewer, pegs);
    evaluate_arrangements(scan, reduced ? &fewer : scan->multiset->arrangements, pegs);
    if (reduced) free_vectors(fewer.slots), free_vectors(fewer.slices);
}
