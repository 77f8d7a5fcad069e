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
    int pegs;
    Screen screen;
    double per_collision;
    bool collisions_tell; /* parts are so small that counting collisions is nearly the cost */
    /* The hand being weighed. */
    const Hand *hand;
    const uint8_t *commons;
    uint32_t group_size[MAX_PEGS + 1];
    const Offsets *group[MAX_PEGS + 1];
    uint64_t least_below[MAX_PEGS + 2]; /* what the groups with fewer pegs in common cost at least */
    uint64_t miss;
    /* The block of its arrangements being weighed. */
    const Bytes *slots;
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

HOT void spell_lane(const Scan *scan, int lane, uint8_t *guess) {
    for (int peg = 0; peg < scan->pegs; peg++) guess[peg] = scan->hand->distinct[scan->slots[peg][lane]];
}

/* No guess from this lane on, nor one that stands for it, is earlier than this. */
TARGET static uint32_t earliest_from(const Scan *scan, int lane) {
    if (scan->work->symmetry->mirror_count > 1) return scan->hand->first.number;
    uint8_t guess[MAX_PEGS];
    spell_lane(scan, lane, guess);
    return number_of(scan->work->game, guess);
}

HOT bool hand_is_wanted(const Scan *scan, uint32_t earliest) {
    return wanted(scan->list, scan->least_below[scan->pegs + 1] + scan->miss, earliest);
}

/* Returns whether the lanes after this one still have a chance. */
TARGET static bool settle(Scan *scan, int lane, const uint32_t *sizes) {
    const Game *game = scan->work->game;
    uint64_t cost = cost_of(game, scan->list->measure, sizes);
    if (cost > scan->list->bar.cost) return true;
    uint32_t earliest = earliest_from(scan, lane);
    uint8_t guess[MAX_PEGS];
    spell_lane(scan, lane, guess);
    if (wanted(scan->list, cost, earliest) && guess[0] != game->zero)
        offer(scan->work, scan->list, first_of_class(scan->work, guess), sizes, cost);
    return hand_is_wanted(scan, earliest);
}

/* Sorts the secrets by their pegs in common with the hand, when a block first needs that. */
TARGET static void group_secrets(Scan *scan) {
    if (scan->group[0]) return;
    Offsets *ends[MAX_PEGS + 1], *next = scan->work->grouped;
    for (int common = 0; common <= scan->pegs; next += scan->group_size[common++]) scan->group[common] = ends[common] = next;
    const uint8_t *commons = scan->commons;
    const Offsets *by_peg = scan->work->by_peg;
    for (size_t i = 0, count = scan->set.size; i < count; i++) *ends[commons[i * LANES]]++ = by_peg[i];
}

TARGET static void weigh_block_of_few(Scan *scan, uint64_t alive, uint64_t budget) {
    const Screen *screen = &scan->screen;
    if (screen->bar != scan->list->bar.cost) fit_screen(scan);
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
        if (!settle(scan, lane, exact)) return;
    }
}

TARGET static void weigh_block_of_many(Scan *scan, uint64_t alive, uint64_t budget) {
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
        if (!settle(scan, lane, exact)) return;
    }
}

/* A secret that shares its reply with an earlier one is a collision, and costs at least what a pair does. */
HOT uint32_t collisions_within(const Scan *scan, uint64_t budget) {
    const Measure *measure = scan->list->measure;
    if (budget < measure->of_part[2]) return 0;
    if (measure->largest_only || budget >= FEW * measure->of_part[2]) return FEW;
    return (uint32_t)((double)budget * scan->per_collision);
}

HOT void weigh_hand(Scan *scan, int pegs) {
    const Hand *hand = scan->hand;
    const size_t symbols = (size_t)scan->work->game->symbols;
    const uint32_t count = scan->set.size;
    scan->group[0] = NULL;
    scan->slots = (const Bytes *)hand->arrangements->slots;
    for (uint32_t done = 0; done < hand->arrangements->count && !halted(scan->work); done += LANES, scan->slots += pegs) {
        uint32_t earliest = done ? earliest_from(scan, 0) : hand->first.number;
        if (!hand_is_wanted(scan, earliest)) break;
        for (int slot = 0; slot < hand->distinct_count; slot++) {
            Bytes *rows = scan->has_peg + hand->distinct[slot], here = splat((uint32_t)slot);
            UNROLL
            for (int peg = 0; peg < pegs; peg++) rows[(size_t)peg * symbols] = (Bytes)(scan->slots[peg] == here) & 1;
        }
        uint64_t alive = first_lanes(hand->arrangements->count - done);
        uint64_t budget = budget_for(scan->list, earliest, scan->miss);
        uint32_t collisions = scan->collisions_tell ? collisions_within(scan, budget) : count;
        if (collisions < count - 1) {
            Bytes replies = count_replies(scan->has_peg, scan->work->by_peg, scan->commons, count, pegs);
            if (!(alive &= zero_lanes(excess(splat(count - collisions), replies)))) continue;
        }
        group_secrets(scan);
        (count <= FEW ? weigh_block_of_few : weigh_block_of_many)(scan, alive, budget);
    }
    for (int slot = 0; slot < hand->distinct_count; slot++) {
        Bytes *rows = scan->has_peg + hand->distinct[slot];
        UNROLL
        for (int peg = 0; peg < pegs; peg++) rows[(size_t)peg * symbols] = splat(0);
    }
}

/* Whether even splits of the hand's groups would pass the bar. */
HOT bool bound_hand(Scan *scan, int pegs) {
    const Shortlist *list = scan->list;
    if (scan->work->consistent && !scan->group_size[pegs]) return false;
    scan->miss = scan->group_size[pegs] && !list->secrets_weighed ? 0 : list->measure->miss;
    uint64_t least = 0;
    UNROLL
    for (int common = 0; common <= pegs; common++) {
        uint64_t group = least_for_group(scan->work->game, list->measure, common, scan->group_size[common]);
        scan->least_below[common + 1] = least = combine(list->measure, least, group);
    }
    return wanted(list, least + scan->miss, scan->hand->first.number) && scan->group_size[0] <= list->largest_part;
}

/* A quick look at a block of hands: which have replies enough for their groups. */
HOT uint64_t uncrowded_hands(const Scan *scan, const Bytes *groups, uint64_t budget, int pegs) {
    const bool largest_only = scan->list->measure->largest_only;
    uint32_t room = largest_only ? largest_part_within(scan->list, budget) : 1;
    Bytes crowded = {0};
    UNROLL
    for (int common = 0; common <= pegs; common++)
        crowded += excess(groups[common], splat(MIN(FEW, room * replies_in_group(scan->work->game, common))));
    return zero_lanes(excess(crowded, splat(largest_only ? 0 : collisions_within(scan, budget))));
}

HOT void scan_hands(Scan *scan, int pegs) {
    Work *work = scan->work;
    const Hands *hands = work->game->hands;
    const Shortlist *list = scan->list;
    const uint32_t count = scan->set.size;
    for (uint32_t i = 0; i < count; i++) {
        const Code *secret = &scan->set.codes[i];
        for (int peg = 0; peg < pegs; peg++) {
            work->by_peg[i].row[peg] = (uint16_t)((peg * work->game->symbols + secret->symbol[peg]) * LANES);
            work->by_copy[i].row[peg] = (uint16_t)(secret->copy[peg] * LANES);
        }
    }
    const uint64_t miss = list->secrets_weighed ? list->measure->miss : 0;
    const uint64_t least = even_split(list->measure, count, (uint32_t)work->game->win) + miss;

    for (uint32_t block = 0; block * LANES < hands->count && !halted(work); block++) {
        const Hand *first = &hands->list[block * LANES];
        if (!wanted(list, least, first->first.number)) return;
        uint64_t alive = first_lanes(hands->count - block * LANES) & hands_in_order(work, block);
        if (!alive) continue;
        const Bytes *has_copy = (const Bytes *)hands->has_copy + block * (size_t)hands->rows;
        Bytes few[MAX_PEGS + 2];
        Words many[MAX_PEGS + 1];
        if (count <= FEW) {
            tally(has_copy, work->by_copy, count, pegs, pegs, few, (Bytes *)work->commons);
            alive &= uncrowded_hands(scan, few, budget_for(list, first->first.number, miss), pegs);
        } else {
            tally_many(has_copy, work->by_copy, count, pegs, pegs, many, (Bytes *)work->commons);
        }
        for (; alive; alive &= alive - 1) {
            int lane = __builtin_ctzll(alive);
            scan->hand = first + lane;
            scan->commons = work->commons + lane;
            UNROLL
            for (int common = 0; common <= pegs; common++)
                scan->group_size[common] = count <= FEW ? few[common][lane] : many[common][lane];
            if (bound_hand(scan, pegs) && !has_earlier_image(work, scan->hand)) weigh_hand(scan, pegs);
        }
    }
}

TARGET static void scan(Work *work, Set set, Shortlist *list) {
    Scan scan;
    scan.work = work, scan.set = set, scan.list = list, scan.pegs = work->game->pegs;
    scan.least_below[0] = 0;
    scan.screen.bar = UINT64_MAX;
    /* Rounded up, so that a whole number of collisions never comes out as just under it. */
    scan.per_collision = (1 + 1e-12) / (double)list->measure->of_part[2];
    scan.collisions_tell = scan.pegs < 8 && set.size <= MIN(FEW, MAX(20, 4 * list->measure->straight_up_to));
    for (int row = 0; row < work->game->hands->rows; row++) scan.has_peg[row] = splat(0);
    WITH_CONSTANT(pegs, scan.pegs, scan_hands(&scan, pegs))
}
