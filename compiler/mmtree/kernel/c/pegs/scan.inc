/* Finding the cheapest of all legal guesses, with as little counting as will prove it.
 *
 * 1. With a multiset in each lane, group the secrets by their pegs in common. A group of k in common has only
 *    k + 1 replies, so even splits bound the cost of every arrangement. Most multisets end here.
 * 2. With an arrangement in each bit, rule out most of a large multiset. That is in sift.inc and slices.inc.
 * 3. With an arrangement in each lane, count the blacks group by group, and drop the block as soon as no
 *    lane can pass the cutoff. The few lanes that survive are costed exactly. That is in arrangements.inc.
 */
#pragma once

#include "scoring.inc"
#include "sift.inc"

/* Whether even splits of the multiset's groups would pass the cutoff. */
HOT bool bound_multiset(Scan *scan, int pegs) {
    const TopGuesses *list = scan->list;
    if (!allows_misses(scan->work->allowed) && !scan->group_size[pegs]) return false;
    scan->miss = scan->group_size[pegs] && !list->secrets_evaluated ? 0 : list->measure->miss;
    uint64_t least = 0;
    UNROLL
    for (int common = 0; common <= pegs; common++) {
        uint64_t group = least_for_group(scan->work->game, list->measure, common, scan->group_size[common]);
        scan->least_below[common + 1] = least = combine(list->measure, least, group);
    }
    return wanted(list, least + scan->miss, scan->multiset->first.number) && scan->group_size[0] <= list->largest_part;
}

/* A quick test of a block: the lanes whose groups have enough replies to stay within the budget. */
HOT uint64_t uncrowded_multisets(const Scan *scan, const Bytes *groups, uint64_t budget, int pegs) {
    const bool largest_only = scan->list->measure->largest_only;
    uint32_t room = largest_only ? largest_part_within(scan->list, budget) : 1;
    Bytes crowded = {0};
    UNROLL
    for (int common = 0; common <= pegs; common++)
        crowded += excess(groups[common], splat(MIN(FEW, room * replies_in_group(scan->work->game, common))));
    return zero_lanes(excess(crowded, splat(largest_only ? 0 : collisions_within(scan, budget))));
}

/* Secrets of one multiset fall into the same group, whatever the guess. So runs of RUN such secrets come first in
 * `by_peg`, and each run has a single entry in `by_copy` and `commons`. Returns how many runs there are. */
TARGET static uint32_t place_in_runs(Scan *scan) {
    const Game *game = scan->work->game;
    const Set set = scan->set;
    enum { SLOTS = 1024 };
    struct Waiting {
        uint64_t multiset;
        uint32_t count, secrets[RUN];
    } slots[SLOTS];
    const int pegs = game->pegs;
    uint32_t runs = 0, singles = set.size;
    for (int i = 0; i < SLOTS; i++) slots[i].multiset = slots[i].count = 0;
    for (uint32_t i = 0; i < set.size + SLOTS; i++) {
        /* The last rounds empty each slot. */
        const uint64_t multiset = i < set.size ? product_of(game, &set.codes[i]) : 0;
        struct Waiting *slot = &slots[i < set.size ? (multiset * GOLDEN_GAMMA >> 32) % SLOTS : i - set.size];
        for (; slot->count && slot->multiset != multiset; singles--)
            place_secret(game, &set.codes[slot->secrets[--slot->count]], &scan->by_peg[singles - 1],
                         &scan->by_copy[singles - 1], pegs);
        slot->multiset = multiset;
        slot->secrets[slot->count++] = i;
        if (slot->count < RUN) continue;
        for (size_t k = 0; k < RUN; k++)
            place_secret(game, &set.codes[slot->secrets[k]], &scan->by_peg[runs * RUN + k], &scan->by_copy[runs], pegs);
        runs++, slot->count = 0;
    }
    return runs;
}

HOT void scan_multisets(int pegs, Scan *scan) {
    Work *work = scan->work;
    const Multisets *multisets = work->game->multisets;
    const TopGuesses *list = scan->list;
    const uint32_t count = scan->set.size;
    scan->runs = count > FEW ? place_in_runs(scan) : 0;
    for (uint32_t i = 0; i < count && count <= FEW; i++)
        place_secret(work->game, &scan->set.codes[i], &scan->by_peg[i], &scan->by_copy[i], pegs);
    const uint64_t miss = list->secrets_evaluated ? list->measure->miss : 0;
    const uint64_t least = even_split(list->measure, count, (uint32_t)work->game->win) + miss;

    for (uint32_t block = 0; block * LANES < multisets->count && !halted(work); block++) {
        const Multiset *first = &multisets->list[block * LANES];
        if (!wanted(list, least, first->first.number)) return;
        uint64_t alive = first_lanes(multisets->count - block * LANES) & multisets_in_order(work->symmetry, block);
        if (!alive || !in_share(work, block)) continue;
        const Bytes *has_copy = (const Bytes *)multisets->has_copy + block * (size_t)multisets->rows;
        Bytes few[MAX_PEGS + 2];
        Words many[MAX_PEGS + 1];
        if (count <= FEW) {
            tally(has_copy, scan->by_copy, count, pegs, pegs, few, scan->block_commons);
            alive &= uncrowded_multisets(scan, few, budget_for(list, first->first.number, miss), pegs);
        } else {
            const uint32_t in_runs = scan->runs * RUN;
            Words runs[MAX_PEGS + 1];
            tally_many(has_copy, scan->by_copy, scan->runs, pegs, pegs, runs, scan->block_commons);
            tally_many(has_copy, scan->by_copy + in_runs, count - in_runs, pegs, pegs, many,
                       scan->block_commons + in_runs);
            for (int common = 0; common <= pegs; common++) many[common] += RUN * runs[common];
        }
        for (; alive; alive &= alive - 1) {
            int lane = __builtin_ctzll(alive);
            scan->multiset = first + lane;
            scan->commons = (const uint8_t *)scan->block_commons + lane;
            UNROLL
            for (int common = 0; common <= pegs; common++)
                scan->group_size[common] = count <= FEW ? few[common][lane] : many[common][lane];
            if (bound_multiset(scan, pegs) && !has_earlier_image(work->symmetry, scan->multiset))
                evaluate_multiset(scan, pegs);
        }
    }
}

/* A few secrets are quick to evaluate, and give a cutoff that rules out most multisets. */
static inline void evaluate_some_secrets(Work *work, Set set, TopGuesses *list) {
    enum { ALL_UP_TO = 16, SOME = 8 };
    Code some[ALL_UP_TO] = {0};
    uint32_t count = set.size <= ALL_UP_TO ? set.size : SOME;
    for (uint32_t i = 0; i < count; i++) some[i] = set.codes[(uint64_t)set.size * (2 * i + 1) / (2 * count)];
    evaluate_peg_guesses(work, set, (Set){some, count}, list);
    list->secrets_evaluated = count == set.size;
}

static inline size_t peg_scratch_bytes(const Game *game, uint32_t secrets) {
    (void)game;
    return (secrets + (size_t)1) * (LANES + 3 * sizeof(Offsets));
}

TARGET static void scan(Work *work, Set set, TopGuesses *list) {
    const Game *game = work->game;
    if (!work->depth && game->zero == NO_SYMBOL) {
        Code openings[MAX_SHAPES];
        evaluate_peg_guesses(work, set, list_openings(game, openings), list);
        return;
    }
    if (list->width) evaluate_some_secrets(work, set, list);
    if (list->secrets_evaluated && !allows_misses(work->allowed)) return;
    find_symmetry(work->symmetry, game, work->history, work->depth, set);

    Scan scan;
    scan.work = work, scan.set = set, scan.list = list, scan.pegs = game->pegs;
    scan.by_peg = (Offsets *)((Bytes *)work->scratch + set.size + set.size % 2); /* aligned even with a single lane */
    scan.block_commons = work->scratch, scan.by_copy = scan.by_peg + set.size, scan.grouped = scan.by_copy + set.size;
    scan.least_below[0] = 0;
    scan.screen.cutoff = UINT64_MAX;
    scan.slices.scale = 0, scan.slices.symbols = ((uint64_t)1 << game->symbols) - 1;
    /* Rounded up, so that a whole number of collisions never comes out as just under it. */
    scan.per_collision = (1 + 1e-12) / (double)list->measure->of_part[2];
    scan.count_collisions = scan.pegs < 8 && set.size <= MIN(FEW, MAX(20, 4 * list->measure->straight_up_to));
    for (int row = 0; row < game->multisets->rows; row++) scan.has_peg[row] = splat(0);
    FOR_ALL_PEGS(scan.pegs, scan_multisets, &scan);
}
