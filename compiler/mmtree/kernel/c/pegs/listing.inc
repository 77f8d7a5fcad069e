/* Listing the guesses that may keep a small set's total below a limit.
 *
 * A guess that finds `found` has a total of at least 3n - 1 - found; see index.inc. Each part adds one guess for every
 * secret beyond the most that the next guess can find in it. That is no more than it can find in the whole group
 * with so many pegs in common, and all arrangements of a multiset have the same groups.
 *
 * The code counts penalties against a guess that has every reply and adds nothing. They fit in a byte.
 */
#pragma once

#include "ceilings.inc"
#include "classes.inc"

enum { SEEN = 4096 };

typedef struct {
    Work *work;
    SetIndex *index;
    GuessList *list;
    uint32_t room;       /* a guess is listed if its penalty is less than this */
    bool symmetric;      /* some guesses stand for others */
    uint32_t seen[SEEN]; /* guesses listed lately, each plus one */
    Offsets by_peg[FEW];
    uint32_t placed; /* how many of `by_peg` are ready */
    /* The multiset being listed. */
    Subset groups[MAX_PEGS + 1];
    Run runs[MAX_PEGS + 1][FEW];
    uint16_t places[MAX_PEGS + 1][FEW + 8];
    ListedGuess listed;
    uint32_t least_below[MAX_PEGS + 2]; /* the least penalty of the groups with fewer pegs in common */
} Listing;

HOT uint32_t beyond(uint32_t a, uint32_t b) { return a > b ? a - b : 0; }

/* Sorts the runs into a multiset's groups. Returns whether even splits of those leave any room. `commons` has each
 * run's pegs in common, LANES bytes apart. */
HOT bool bound_groups(Listing *listing, const uint8_t *commons, int pegs) {
    const Game *game = listing->work->game;
    SetIndex *index = listing->index;
    if (!rank_multisets(listing->work, index)) return false;
    UNROLL
    for (int common = 0; common <= pegs; common++)
        listing->groups[common] = (Subset){listing->runs[common], listing->places[common],
                                           .ceiling = index->ceilings[0], (Bytes *)index->found};
    for (uint32_t run = 0; run < index->run_count; run++) {
        Subset *group = &listing->groups[commons[run * LANES]];
        group->runs[group->run_count++] = index->runs[run], group->size += index->runs[run].size;
    }
    listing->least_below[0] = 0;
    for (int common = 0; common <= pegs; common++) {
        Subset *group = &listing->groups[common];
        /* This pays only for a group whose parts can be large. */
        if (4 * group->size > 3 * (uint32_t)game->win && listing->least_below[common] < listing->room)
            lower_by_multisets(game, index, group, 0, pegs);
        const uint32_t most = group->ceiling, replies = replies_in_group(game, common);
        listing->listed.most_found[common] = (uint8_t)most;
        uint32_t penalty = beyond(replies, group->size) + beyond(group->size, replies * most);
        listing->least_below[common + 1] = listing->least_below[common] + penalty;
    }
    return listing->least_below[pegs + 1] + !listing->groups[pegs].size < listing->room;
}

/* Lists the places of each group's secrets. False if memory runs out. */
HOT bool place_groups(Listing *listing, const Multiset *multiset, int pegs) {
    const Game *game = listing->work->game;
    SetIndex *index = listing->index;
    if (!index->columns && !add_columns(listing->work, index)) return false;
    for (Offsets unused; listing->placed < index->size; listing->placed++)
        place_secret(game, index->codes[listing->placed], &listing->by_peg[listing->placed], &unused, pegs);
    const size_t columns = (size_t)(pegs + game->multisets->rows + 1);
    UNROLL
    for (int common = 0; common <= pegs; common++) listing->groups[common].size = 0;
    for (uint32_t block = 0; block < index->blocks; block++) {
        const Bytes *column = (const Bytes *)index->columns + block * columns;
        Bytes commons = column[columns - 1];
        UNROLL
        for (int peg = 0; peg < pegs; peg++) commons += column[pegs + multiset->first.copy[peg]];
        UNROLL
        for (int common = 0; common <= pegs; common++)
            add_places(game->multisets, &listing->groups[common], block, lanes_equal(commons, (uint32_t)common));
    }
    return true;
}

/* How much room each arrangement has left, which is 0 where it is not wanted. */
HOT Bytes room_left(const Listing *listing, const Bytes *has_peg, uint64_t alive, int pegs) {
    const Bytes largest_part = splat(MIN(FEW, listing->list->largest_part));
    /* One white with the rest black is always missing, which is no penalty. */
    Bytes room = splat(listing->room + 1), sizes[MAX_PEGS + 2];
    UNROLL
    for (int common = pegs; common > 0; common--) {
        const Subset *group = &listing->groups[common];
        Bytes penalty = {0}, too_large = {0};
        tally_pairs(has_peg, listing->by_peg, group->places, group->size, pegs, (common + 1) / 2, sizes, NULL);
        UNROLL
        for (int black = 0; black <= common; black++) {
            penalty += excess(sizes[black], splat(listing->listed.most_found[common])) - (Bytes)(sizes[black] == 0);
            too_large |= excess(sizes[black], largest_part);
        }
        room = excess(room, penalty) & (Bytes)(too_large == 0);
        /* A guess that cannot win finds one fewer, and a consistent search may not play it at all. */
        if (common == pegs)
            room = excess(room, (Bytes)(sizes[pegs] == 0) & splat(allows_misses(listing->work->allowed) ? 1 : FEW));
        /* The groups that are left add at least their even splits' penalties, whatever the arrangement. */
        if (!(alive & ~zero_lanes(excess(room, splat(MIN(FEW, listing->least_below[common])))))) return splat(0);
    }
    return excess(room, splat(listing->least_below[1]));
}

HOT void list_arrangements(Listing *listing, const Multiset *multiset, int pegs) {
    Work *work = listing->work;
    const Game *game = work->game;
    GuessList *list = listing->list;
    list->items =
        reserve(work, list->items, &list->capacity, list->count + multiset->arrangements->count, sizeof *list->items);
    if (halted(work)) return;
    Bytes has_peg[MAX_ROWS], guess[MAX_PEGS];
    const Bytes *slots = (const Bytes *)multiset->arrangements->slots;
    for (int row = 0; row < game->multisets->rows; row++) has_peg[row] = splat(0);
    for (uint32_t done = 0; done < multiset->arrangements->count; done += LANES, slots += pegs) {
        set_rows(game, multiset, slots, has_peg, pegs);
        uint64_t alive = first_lanes(multiset->arrangements->count - done);
        const Bytes room = room_left(listing, has_peg, alive, pegs);
        UNROLL
        for (int peg = 0; peg < pegs; peg++) guess[peg] = lookup(multiset->distinct, slots[peg]);
        for (alive &= ~zero_lanes(room) & ~lanes_equal(guess[0], (uint32_t)game->zero); alive; alive &= alive - 1) {
            int lane = __builtin_ctzll(alive);
            uint8_t symbols[MAX_PEGS];
            uint32_t number = 0;
            UNROLL
            for (int peg = 0; peg < pegs; peg++)
                number = number * (uint32_t)game->symbols + (symbols[peg] = guess[peg][lane]);
            /* Symmetric guesses have the same total, so only the first of a class is listed. */
            if (listing->symmetric) {
                number = first_of_class(work->symmetry, symbols);
                uint32_t *seen = &listing->seen[(uint32_t)(number * GOLDEN_GAMMA >> 32) % SEEN];
                if (*seen == number + 1) continue;
                *seen = number + 1;
            }
            ListedGuess *listed = &list->items[list->count++];
            *listed = listing->listed;
            listed->guess = number, listed->bound = (uint32_t)list->limit - room[lane];
        }
    }
}

HOT bool list_for_pegs(int pegs, Listing *listing) {
    Work *work = listing->work;
    const Multisets *multisets = work->game->multisets;
    const SetIndex *index = listing->index;
    Bytes *commons = work->scratch, groups[MAX_PEGS + 1];
    for (uint32_t block = 0; block * LANES < multisets->count && !halted(work); block++) {
        uint64_t alive = first_lanes(multisets->count - block * LANES) & multisets_in_order(work->symmetry, block);
        if (!alive) continue;
        find_commons(index, (const Bytes *)multisets->has_copy + block * (size_t)multisets->rows, commons, pegs);
        count_groups(work->game, commons, index->runs, index->run_count, groups, pegs);
        const Bytes room = room_after_groups(listing->room, groups,
                                             index->ranked ? index->ceilings[0] : (uint32_t)work->game->win, pegs);
        /* The secrets with no peg in common are one part, however the guess is arranged. */
        alive &= ~zero_lanes(room) & zero_lanes(excess(groups[0], splat(MIN(FEW, listing->list->largest_part))));
        /* A guess can be the secret only if some secret has all of its pegs. */
        if (!allows_misses(work->allowed)) alive &= ~zero_lanes(groups[pegs]);
        for (; alive; alive &= alive - 1) {
            const Multiset *multiset = &multisets->list[block * LANES + (uint32_t)__builtin_ctzll(alive)];
            /* An earlier image has the same splits, and is listed in its place. */
            if (listing->symmetric && has_earlier_image(work->symmetry, multiset)) continue;
            if (bound_groups(listing, (const uint8_t *)commons + __builtin_ctzll(alive), pegs) &&
                place_groups(listing, multiset, pegs))
                list_arrangements(listing, multiset, pegs);
            if (listing->list->count > listing->list->most) return false;
        }
    }
    return true;
}

TARGET static bool list_guesses(Work *work, Node *node, GuessList *list) {
    if (!work->depth || node->set.size > FEW) return false;
    SetIndex *index = index_of(work, node);
    if (!index) return false;
    const int64_t unpenalised = 3 * (int64_t)index->size - 1 - work->game->win;
    const int64_t room = list->limit - unpenalised;
    if (room >= FEW || halted(work)) return false;
    if (room <= 0) return true;
    Listing listing;
    listing.listed = (ListedGuess){0}, listing.placed = 0;
    listing.work = work, listing.index = index, listing.list = list, listing.room = (uint32_t)room;
    find_symmetry(work->symmetry, work->game, work->history, work->depth, node->set);
    const Symmetry *symmetry = work->symmetry;
    listing.symmetric =
        symmetry->automorphism_count > 1 || symmetry->ruled_out.count > 1 || symmetry->unplayed.count > 1;
    if (listing.symmetric) memset(listing.seen, 0, sizeof listing.seen);
    return FOR_PEGS(work->game->pegs, list_for_pegs, &listing);
}
