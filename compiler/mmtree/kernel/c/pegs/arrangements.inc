/* Evaluating one multiset, with an arrangement of it in each lane. */
#pragma once

#include "slices.inc"

enum { RUN = 8, SCREEN_STEPS = 4, SCREEN_POINT = 48 };

/* The costs of parts, scaled down so that the cutoff fits in a byte. Rounded down, they turn no good guess away. */
typedef struct {
    uint64_t cutoff, scale;
    uint8_t rise[SCREEN_STEPS][16]; /* from size 15·step to size 15·step + i */
} Screen;

HOT uint32_t screened(const Screen *screen, uint64_t cost) { return (uint32_t)(cost * screen->scale >> SCREEN_POINT); }

TARGET static void fit_screen(Screen *screen, const Measure *measure, uint64_t cutoff, uint32_t secrets) {
    screen->cutoff = cutoff;
    screen->scale = ((uint64_t)254 << SCREEN_POINT) / MAX(screen->cutoff, 254);
    for (uint32_t step = 0; step < SCREEN_STEPS && step * NIBBLE < secrets; step++) {
        const uint64_t *cost = measure->of_part + step * NIBBLE;
        uint32_t base = 0;
        for (int i = 0; i <= NIBBLE; i++) {
            uint32_t scaled = cost[i] > screen->cutoff ? 255 : screened(screen, cost[i]);
            if (i == 0) base = scaled;
            screen->rise[step][i] = (uint8_t)(scaled - base);
        }
    }
}

/* A part larger than the steps reach costs as the largest that they do. */
HOT Bytes screen_parts(const Screen *screen, Bytes sizes, uint32_t steps) {
    Bytes cost = {0};
    for (uint32_t step = 0; step < steps; step++) {
        Bytes beyond = excess(sizes, splat(NIBBLE));
        cost += lookup(screen->rise[step], sizes - beyond);
        sizes = beyond;
    }
    return cost;
}

typedef struct {
    Work *work;
    Set set;
    TopGuesses *list;
    int pegs;
    /* These are in the work's scratch, with an entry for each secret. */
    Offsets *by_peg, *by_copy, *grouped;
    Bytes *block_commons; /* its pegs in common with each multiset of a block */
    Screen screen;
    Slices slices;
    uint32_t runs; /* see place_in_runs */
    double per_collision;
    bool count_collisions; /* parts are so small that counting collisions is nearly the cost */
    /* The multiset being evaluated. */
    const Multiset *multiset;
    const uint8_t *commons;
    uint32_t group_size[MAX_PEGS + 1];
    const Offsets *group[MAX_PEGS + 1];
    uint64_t least_below[MAX_PEGS + 2]; /* what the groups with fewer pegs in common cost at least */
    uint64_t miss;
    /* The block of its arrangements being evaluated. */
    const Bytes *slots;
    Bytes has_peg[MAX_ROWS];
} Scan;

HOT void spell_lane(const Scan *scan, int lane, uint8_t *guess) {
    for (int peg = 0; peg < scan->pegs; peg++) guess[peg] = scan->multiset->distinct[scan->slots[peg][lane]];
}

/* A lower bound on the number of every guess from this lane on, and of every guess symmetric to one. */
TARGET static uint32_t earliest_from(const Scan *scan, int lane) {
    if (scan->work->symmetry->automorphism_count > 1) return scan->multiset->first.number;
    uint8_t guess[MAX_PEGS];
    spell_lane(scan, lane, guess);
    return number_of(scan->work->game, guess);
}

HOT bool multiset_is_wanted(const Scan *scan, uint32_t earliest) {
    return wanted(scan->list, scan->least_below[scan->pegs + 1] + scan->miss, earliest);
}

/* Offers the guess in a lane. Returns whether the lanes after it can still pass the cutoff. */
TARGET static bool offer_lane(Scan *scan, int lane, const uint32_t *sizes) {
    const Game *game = scan->work->game;
    uint64_t cost = cost_of(game, scan->list->measure, sizes);
    if (cost > scan->list->cutoff.cost) return true;
    uint32_t earliest = earliest_from(scan, lane);
    uint8_t guess[MAX_PEGS];
    spell_lane(scan, lane, guess);
    if (wanted(scan->list, cost, earliest) && guess[0] != game->zero)
        offer(scan->work, scan->list, first_of_class(scan->work->symmetry, guess), sizes, cost);
    return multiset_is_wanted(scan, earliest);
}

/* Sorts the secrets by their pegs in common with the multiset, when a block first needs that. */
TARGET static void group_secrets(Scan *scan) {
    if (scan->group[0]) return;
    Offsets *ends[MAX_PEGS + 1], *next = scan->grouped;
    for (int common = 0; common <= scan->pegs; next += scan->group_size[common++])
        scan->group[common] = ends[common] = next;
    const uint8_t *commons = scan->commons;
    const Offsets *by_peg = scan->by_peg;
    for (size_t run = 0, runs = scan->runs; run < runs; run++) {
        Offsets **end = &ends[commons[run * LANES]];
        memcpy(*end, by_peg + run * RUN, RUN * sizeof *by_peg);
        *end += RUN;
    }
    for (size_t i = scan->runs * RUN, count = scan->set.size; i < count; i++) *ends[commons[i * LANES]]++ = by_peg[i];
}

/* Offers the splits of a block, for a strategy that has no costs. Most lanes of a small set repeat another's. */
TARGET static void offer_splits(Scan *scan, uint64_t alive) {
    Work *work = scan->work;
    const int pegs = scan->pegs;
    Bytes sorted[MAX_REPLIES], sizes[MAX_PEGS + 2], wins = {0};
    sorted[0] = splat(scan->group_size[0]);
    uint32_t count = 1;
    for (int common = pegs; common > 0; common--) {
        if (!scan->group_size[common]) continue;
        tally(scan->has_peg, scan->group[common], scan->group_size[common], pegs, common, sizes, NULL);
        if (common == pegs) wins = sizes[pegs];
        for (int black = 0; black <= MIN(common, pegs - 1); black++) {
            /* A size sinks through the larger ones. */
            Bytes held = sizes[black];
            for (uint32_t i = 0; i < count; i++) {
                const Bytes more = excess(held, sorted[i]);
                sorted[i] += more, held -= more;
            }
            if (any_lane(held)) sorted[count++] = held;
        }
    }
    /* Of symmetric guesses, an earlier lane need not stand for the earlier guess. */
    const bool symmetric = work->symmetry->automorphism_count > 1;
    for (alive &= ~lanes_equal(lookup(scan->multiset->distinct, scan->slots[0]), (uint32_t)work->game->zero); alive;) {
        const int lane = __builtin_ctzll(alive);
        uint32_t parts[MAX_REPLIES];
        uint8_t guess[MAX_PEGS];
        Bytes differ = wins ^ splat(wins[lane]);
        for (uint32_t i = 0; i < count; i++) differ |= sorted[i] ^ splat(parts[i] = sorted[i][lane]);
        alive &= symmetric ? alive - 1 : ~zero_lanes(differ);
        spell_lane(scan, lane, guess);
        const uint32_t number = symmetric ? first_of_class(work->symmetry, guess) : number_of(work->game, guess);
        offer_parts(work, scan->list, number, wins[lane], parts, count);
    }
}

/* Counts and costs stay in bytes. Groups with many pegs in common go first, since they split least evenly. */
TARGET static void evaluate_block_of_few(Scan *scan, uint64_t alive, uint64_t budget) {
    Screen *screen = &scan->screen;
    if (screen->cutoff != scan->list->cutoff.cost)
        fit_screen(screen, scan->list->measure, scan->list->cutoff.cost, scan->set.size);
    const int pegs = scan->pegs;
    const bool sums = !scan->list->measure->largest_only;
    const Bytes largest_part = splat(MIN(FEW, largest_part_within(scan->list, budget)));
    Bytes sizes[MAX_PEGS + 1][MAX_PEGS + 2], room = splat(screened(screen, budget) + 1), too_large = {0};
    for (int common = pegs; common > 0; common--) {
        uint32_t count = scan->group_size[common];
        if (!count) continue;
        tally(scan->has_peg, scan->group[common], count, pegs, common, sizes[common], NULL);
        uint32_t steps = sums ? MIN(SCREEN_STEPS, (count + NIBBLE - 1) / NIBBLE) : 0;
        for (int black = 0; black <= common; black++) {
            room = excess(room, screen_parts(screen, sizes[common][black], steps));
            too_large |= excess(sizes[common][black], largest_part);
        }
        Bytes needed = splat(sums ? screened(screen, scan->least_below[common]) : 0);
        if (!(alive &= zero_lanes(too_large) & ~zero_lanes(excess(room, needed)))) return;
    }
    uint32_t exact[MAX_REPLIES] = {scan->group_size[0]};
    for (; alive; alive &= alive - 1) {
        int lane = __builtin_ctzll(alive);
        for (int common = 1; common <= pegs; common++)
            for (int black = 0; black <= common && scan->group_size[common]; black++)
                exact[reply_index(common, black)] = sizes[common][black][lane];
        if (!offer_lane(scan, lane, exact)) return;
    }
}

TARGET static void evaluate_block_of_many(Scan *scan, uint64_t alive, uint64_t budget) {
    const Measure *measure = scan->list->measure;
    Words sizes[MAX_REPLIES];
    uint64_t costs[LANES] = {0};
    for (int common = scan->pegs; common > 0; common--) {
        Words *blacks = sizes + reply_index(common, 0);
        tally_many(scan->has_peg, scan->group[common], scan->group_size[common], scan->pegs, common, blacks, NULL);
        for (uint64_t lanes = scan->group_size[common] ? alive : 0; lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctzll(lanes);
            uint64_t cost = costs[lane];
            for (int black = 0; black <= common; black++)
                cost = combine(measure, cost, measure->of_part[blacks[black][lane]]);
            costs[lane] = cost;
            alive &= ~((uint64_t)(combine(measure, cost, scan->least_below[common]) > budget) << lane);
        }
        if (!alive) return;
    }
    uint32_t exact[MAX_REPLIES] = {scan->group_size[0]};
    for (; alive; alive &= alive - 1) {
        int lane = __builtin_ctzll(alive);
        for (int reply = 1; reply <= scan->work->game->win; reply++) exact[reply] = sizes[reply][lane];
        if (!offer_lane(scan, lane, exact)) return;
    }
}

/* A secret that shares its reply with an earlier one is a collision, and costs at least what a pair does. */
HOT uint32_t collisions_within(const Scan *scan, uint64_t budget) {
    const Measure *measure = scan->list->measure;
    if (budget < measure->of_part[2]) return 0;
    if (measure->largest_only || budget >= FEW * measure->of_part[2]) return FEW;
    return (uint32_t)((double)budget * scan->per_collision);
}

/* Zeros the rows of some symbols, given as bits. */
HOT void clear_rows(Bytes *has_peg, uint64_t cleared, size_t symbols, int pegs) {
    for (; cleared; cleared &= cleared - 1) {
        Bytes *rows = has_peg + __builtin_ctzll(cleared);
        UNROLL
        for (int peg = 0; peg < pegs; peg++) rows[(size_t)peg * symbols] = splat(0);
    }
}

/* Evaluates those lanes of the block at `slots` that are `alive`. The caller clears the rows of `has_peg`. */
HOT void evaluate_block(Scan *scan, uint64_t alive, uint64_t budget, int pegs) {
    const uint32_t count = scan->set.size;
    set_rows(scan->work->game, scan->multiset, scan->slots, scan->has_peg, pegs);
    uint32_t collisions = scan->count_collisions ? collisions_within(scan, budget) : count;
    if (collisions < count - 1) {
        Bytes replies = count_replies(scan->has_peg, scan->by_peg, scan->commons, count, pegs);
        if (!(alive &= zero_lanes(excess(splat(count - collisions), replies)))) return;
    }
    group_secrets(scan);
    if (count <= FEW && scan->list->splits)
        offer_splits(scan, alive);
    else
        (count <= FEW ? evaluate_block_of_few : evaluate_block_of_many)(scan, alive, budget);
}
