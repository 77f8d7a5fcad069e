/* Finding the cheapest of all legal guesses, with as little counting as will prove it.
 *
 * 1. With a hand in each lane, group the secrets by their pegs in common. A group of k in common has only
 *    k + 1 replies, so even splits bound the cost of every arrangement. Most hands end here.
 * 2. With an arrangement in each lane, count the blacks group by group, and drop the block as soon as no
 *    lane can pass the bar.
 * 3. Cost the survivors exactly.
 */
#include "symmetry.h"
#include "tally.inc"

enum { SCREEN_STEPS = 4, SCREEN_POINT = 48 };

/* Part costs, scaled down so that the bar fits in a byte. Rounded down, they never turn a good guess away. */
typedef struct {
    uint64_t bar, scale;
    uint8_t rise[SCREEN_STEPS][16]; /* from size 15·step to size 15·step + i */
} Screen;

typedef struct {
    Work *work;
    Set set;
    Shortlist *list;
    Screen screen;
    /* The hand being weighed. */
    const Hand *hand;
    uint32_t group_size[MAX_PEGS + 1];
    const Offsets *group[MAX_PEGS + 1];
    uint64_t least_below[MAX_PEGS + 2]; /* what the groups with fewer pegs in common cost at least */
    uint64_t miss;
    Bytes has_peg[MAX_ROWS];
} Scan;

HOT uint32_t screened(const Screen *screen, uint64_t cost) { return (uint32_t)(cost * screen->scale >> SCREEN_POINT); }

TARGET static void fit_screen(Scan *scan) {
    Screen *screen = &scan->screen;
    screen->bar = scan->list->bar.cost;
    screen->scale = ((uint64_t)254 << SCREEN_POINT) / MAX(screen->bar, 254);
    for (uint32_t step = 0; step < SCREEN_STEPS && step * NIBBLE < scan->set.size; step++) {
        const uint64_t *cost = scan->list->measure->of_part + step * NIBBLE;
        uint32_t base = 0;
        for (int i = 0; i <= NIBBLE; i++) {
            uint32_t scaled = cost[i] > screen->bar ? 255 : screened(screen, cost[i]);
            if (i == 0) base = scaled;
            screen->rise[step][i] = (uint8_t)(scaled - base);
        }
    }
}

HOT Bytes screen_parts(const Screen *screen, Bytes sizes, uint32_t steps) {
    Bytes cost = {0};
    for (uint32_t step = 0; step < steps; step++) {
        Bytes beyond = excess(sizes, splat(NIBBLE));
        cost += lookup(screen->rise[step], sizes - beyond);
        sizes = beyond;
    }
    return cost;
}

/* The most that parts may cost, for a guess that comes no earlier than `first` to be wanted. */
HOT uint64_t budget_for(const Shortlist *list, uint32_t first, uint64_t miss) {
    return list->bar.cost - (first >= list->bar.guess) - miss;
}

/* Minimax costs 2(n - 1) for its largest part n. */
HOT uint32_t largest_part_within(const Shortlist *list, uint64_t budget) {
    return (uint32_t)MIN(list->largest_part, list->measure->largest_only ? budget / 2 + 1 : UINT32_MAX);
}

TARGET static void settle(Scan *scan, const Bytes *slots, int lane, const uint32_t *sizes) {
    const Game *game = scan->work->game;
    uint64_t cost = cost_of(game, scan->list->measure, sizes);
    if (!wanted(scan->list, cost, scan->hand->first.number)) return;
    uint8_t guess[MAX_PEGS];
    for (int peg = 0; peg < game->pegs; peg++) guess[peg] = scan->hand->distinct[slots[peg][lane]];
    if (guess[0] != game->zero) offer(scan->work, scan->list, first_of_class(scan->work, guess), sizes, cost);
}

HOT void weigh_block_of_few(Scan *scan, const Bytes *slots, uint64_t alive, uint64_t budget, int pegs) {
    const Screen *screen = &scan->screen;
    if (screen->bar != scan->list->bar.cost) fit_screen(scan);
    const bool sums = !scan->list->measure->largest_only;
    const Bytes largest_part = splat(MIN(FEW, largest_part_within(scan->list, budget)));
    Bytes sizes[MAX_REPLIES], room = splat(screened(screen, budget) + 1), too_large = {0};
    for (int common = pegs; common > 0; common--) {
        uint32_t count = scan->group_size[common];
        if (!count) continue;
        Bytes blacks[MAX_PEGS + 2];
        tally(scan->has_peg, scan->group[common], count, pegs, common, blacks, NULL);
        uint32_t steps = sums ? MIN(SCREEN_STEPS, (count + NIBBLE - 1) / NIBBLE) : 0;
        for (int black = 0; black <= common; black++) {
            sizes[reply_index(common, black)] = blacks[black];
            room = excess(room, screen_parts(screen, blacks[black], steps));
            too_large |= excess(blacks[black], largest_part);
        }
        Bytes needed = splat(sums ? screened(screen, scan->least_below[common]) : 0);
        if (!(alive &= zero_lanes(too_large) & ~zero_lanes(excess(room, needed)))) return;
    }
    for (; alive; alive &= alive - 1) {
        int lane = __builtin_ctzll(alive);
        uint32_t exact[MAX_REPLIES];
        exact[0] = scan->group_size[0];
        for (int common = 1, reply = 1; common <= pegs; common++)
            for (int black = 0; black <= common; black++, reply++)
                exact[reply] = scan->group_size[common] ? sizes[reply][lane] : 0;
        settle(scan, slots, lane, exact);
    }
}

HOT void weigh_block_of_many(Scan *scan, const Bytes *slots, uint64_t alive, uint64_t budget, int pegs) {
    const Measure *measure = scan->list->measure;
    uint32_t sizes[MAX_REPLIES][LANES];
    uint64_t costs[LANES] = {0};
    for (int common = pegs; common > 0; common--) {
        uint32_t(*blacks)[LANES] = sizes + reply_index(common, 0);
        tally_many(scan->has_peg, scan->group[common], scan->group_size[common], pegs, common, blacks, NULL);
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
    for (; alive; alive &= alive - 1) {
        int lane = __builtin_ctzll(alive);
        uint32_t exact[MAX_REPLIES];
        exact[0] = scan->group_size[0];
        for (int reply = 1; reply <= reply_index(pegs, pegs); reply++) exact[reply] = sizes[reply][lane];
        settle(scan, slots, lane, exact);
    }
}

HOT bool hand_is_wanted(const Scan *scan, int pegs) {
    return wanted(scan->list, scan->least_below[pegs + 1] + scan->miss, scan->hand->first.number);
}

/* Whether even splits of the hand's groups would pass the bar. */
HOT bool bound_hand(Scan *scan, int pegs) {
    const Game *game = scan->work->game;
    const Shortlist *list = scan->list;
    if (scan->work->consistent && !scan->group_size[pegs]) return false;
    scan->miss = scan->group_size[pegs] && !list->secrets_weighed ? 0 : list->measure->miss;
    for (int common = 0; common <= pegs; common++) {
        uint64_t least = least_for_group(game, list->measure, common, scan->group_size[common]);
        scan->least_below[common + 1] = combine(list->measure, scan->least_below[common], least);
    }
    return hand_is_wanted(scan, pegs) && scan->group_size[0] <= list->largest_part;
}

HOT void weigh_hand(Scan *scan, int hand_lane, int pegs) {
    Work *work = scan->work;
    const Hand *hand = scan->hand;
    const int symbols = work->game->symbols;
    Offsets *ends[MAX_PEGS + 1], *next = work->grouped;
    for (int common = 0; common <= pegs; next += scan->group_size[common++]) scan->group[common] = ends[common] = next;
    const uint8_t *commons = work->commons + hand_lane;
    const Offsets *by_peg = work->by_peg;
    for (size_t i = 0, count = scan->set.size; i < count; i++) *ends[commons[i * LANES]]++ = by_peg[i];

    const Bytes *slots = (const Bytes *)hand->arrangements->slots;
    for (uint32_t done = 0; done < hand->arrangements->count; done += LANES, slots += pegs) {
        if (!hand_is_wanted(scan, pegs) || halted(work)) break;
        for (int slot = 0; slot < hand->distinct_count; slot++)
            for (int peg = 0; peg < pegs; peg++)
                scan->has_peg[peg * symbols + hand->distinct[slot]] = (Bytes)(slots[peg] == splat((uint32_t)slot)) & 1;
        uint64_t alive = first_lanes(hand->arrangements->count - done);
        uint64_t budget = budget_for(scan->list, hand->first.number, scan->miss);
        if (scan->set.size <= FEW)
            weigh_block_of_few(scan, slots, alive, budget, pegs);
        else
            weigh_block_of_many(scan, slots, alive, budget, pegs);
    }
    for (int slot = 0; slot < hand->distinct_count; slot++)
        for (int peg = 0; peg < pegs; peg++) scan->has_peg[peg * symbols + hand->distinct[slot]] = splat(0);
}

/* A quick look at a block of hands: each secret that finds no reply to itself costs at least a pair's price. */
HOT uint64_t uncrowded_hands(const Scan *scan, const Bytes *groups, uint64_t budget, int pegs) {
    const Measure *measure = scan->list->measure;
    uint32_t room = measure->largest_only ? largest_part_within(scan->list, budget) : 1;
    uint64_t affordable = measure->largest_only ? 0 : budget / measure->of_part[2];
    Bytes crowded = {0};
    for (int common = 0; common <= pegs; common++)
        crowded += excess(groups[common], splat(MIN(FEW, room * replies_in_group(scan->work->game, common))));
    return zero_lanes(excess(crowded, splat((uint32_t)MIN(FEW, affordable))));
}

HOT void scan_hands(Scan *scan, int pegs) {
    Work *work = scan->work;
    const Hands *hands = work->game->hands;
    const Shortlist *list = scan->list;
    const uint32_t count = scan->set.size;
    for (uint32_t i = 0; i < count; i++)
        find_offsets(&scan->set.codes[i], pegs, work->game->symbols, &work->by_peg[i], &work->by_copy[i]);
    const uint64_t miss = list->secrets_weighed ? list->measure->miss : 0;
    const uint64_t least = even_split(list->measure, count, (uint32_t)work->game->win) + miss;

    for (uint32_t block = 0; block * LANES < hands->count && !halted(work); block++) {
        const Hand *first = &hands->list[block * LANES];
        if (!wanted(list, least, first->first.number)) return;
        uint64_t alive = first_lanes(hands->count - block * LANES) & hands_in_order(work, block);
        if (!alive) continue;
        const Bytes *has_copy = (const Bytes *)hands->has_copy + block * (size_t)hands->rows;
        Bytes few[MAX_PEGS + 2];
        uint32_t many[MAX_PEGS + 1][LANES];
        if (count <= FEW) {
            tally(has_copy, work->by_copy, count, pegs, pegs, few, (Bytes *)work->commons);
            alive &= uncrowded_hands(scan, few, budget_for(list, first->first.number, miss), pegs);
        } else {
            tally_many(has_copy, work->by_copy, count, pegs, pegs, many, (Bytes *)work->commons);
        }
        for (; alive; alive &= alive - 1) {
            int lane = __builtin_ctzll(alive);
            scan->hand = first + lane;
            for (int common = 0; common <= pegs; common++)
                scan->group_size[common] = count <= FEW ? few[common][lane] : many[common][lane];
            if (bound_hand(scan, pegs) && !has_earlier_image(work, scan->hand)) weigh_hand(scan, lane, pegs);
        }
    }
}

TARGET static void scan(Work *work, Set set, Shortlist *list) {
    Scan scan;
    scan.work = work, scan.set = set, scan.list = list;
    scan.least_below[0] = 0;
    scan.screen.bar = UINT64_MAX;
    for (int row = 0; row < work->game->hands->rows; row++) scan.has_peg[row] = splat(0);
    /* The usual boards get loops of a constant length. */
    switch (work->game->pegs) {
    case 4: scan_hands(&scan, 4); break;
    case 5: scan_hands(&scan, 5); break;
    case 6: scan_hands(&scan, 6); break;
    default: scan_hands(&scan, work->game->pegs);
    }
}
