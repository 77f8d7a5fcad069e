/* `solve` takes steps 1 and 8 for a set, and steps 2 to 7 for each of its guesses. Those raise the bounds of the
 * guess's parts by ever slower means, and end as soon as the sum reaches the limit.
 */
#include "search.h"

#include <assert.h>

#include "slack.inc"
#include "worst_case.inc"

static void solve(Search *search, Subproblem *part, int64_t limit);

/* In hard mode few openings keep within a tight limit on the turns. Totals would show that only very slowly. */
static void rule_out(Search *search, Subproblem *part) {
    const Work *work = search->work;
    if (work->allowed != HARD_MODE || work->depth > 1 || !search->max_guesses || search->width || part->bound.exact)
        return;
    search->any_total = true;
    if (!can_win(search, part->set)) part->bound = (Bound){UNWINNABLE, true};
    search->any_total = false;
}

/* Takes one step on each part, until their sum reaches the limit. */
static void raise_bounds(Search *search, Partition *partition, int64_t limit, void (*step)(Search *, Subproblem *)) {
    for (int i = 0; i < partition->count && partition->total < limit; i++) {
        Subproblem *part = &partition->parts[i];
        search->work->history[search->work->depth - 1].reply = part->reply;
        partition->total -= part->bound.total;
        step(search, part);
        partition->total += part->bound.total;
    }
}

/* Leaves the parts exact, or their sum at the limit or more. */
static void solve_parts(Search *search, Partition *partition, int64_t limit) {
    /* Step 4. Probe the cache. */
    raise_bounds(search, partition, limit, prepare_probe);
    raise_bounds(search, partition, limit, probe_bound);

    /* Step 5. Look one guess ahead. */
    raise_bounds(search, partition, limit, look_ahead);

    /* Step 6. Ask whether each part can be won in time. */
    raise_bounds(search, partition, limit, rule_out);

    /* Step 7. Search the parts, and share the slack among them. */
    Work *work = search->work;
    for (int64_t increment; partition->total < limit && !halted(work);) {
        Subproblem *part = next_to_raise(search, partition, limit - partition->total, &increment);
        if (!part) break;
        work->history[work->depth - 1].reply = part->reply;
        partition->total -= part->bound.total;
        solve(search, part, part->bound.total + increment);
        partition->total += part->bound.total;
    }
}

/* The guess's least total if that is below `limit`, and else `limit`. */
static int64_t try_listed_guess(Search *search, Node *node, const ListedGuess *listed, int64_t limit) {
    Work *work = search->work;
    const Operations *operations = work->game->operations;
    PartBound bounds[MAX_REPLIES];
    search->effort++;

    /* Step 2. Bound each part by the most replies that a next guess has in it. */
    if (halted(work) || (operations->refute_guess && operations->refute_guess(work, node, listed, limit, bounds)))
        return limit;

    /* Step 3. Split the set, and bound each part by counting. */
    Partition partition = partition_by(search, node->set, listed->guess);
    for (Subproblem *part = partition.parts; operations->refute_guess && part < partition.parts + partition.count;
         part++) {
        const uint32_t bound = MAX(part->bound.total, bounds[part->reply].total);
        partition.total += bound - part->bound.total;
        part->first_bound = part->bound.total = bound, part->looked_ahead = bounds[part->reply].looked_ahead;
    }
    work->history[work->depth++].guess = listed->guess;
    solve_parts(search, &partition, limit);
    work->depth--;
    free(partition.parts);
    /* Only a part that cannot be won makes a sum so large. A halted search has proved nothing, and stores nothing. */
    return partition.total > UNWINNABLE / 2 || halted(work) ? limit : MIN(partition.total, limit);
}

static int64_t try_guess(Search *search, Node *node, uint32_t guess, int64_t limit) {
    return try_listed_guess(search, node, &(ListedGuess){.guess = guess}, limit);
}

static void leave_node(Search *search, Node *node) {
    if (node->index) search->work->game->operations->free_index(node->index);
}

/* The next three return the least total of their guesses if that is below `limit`, and else `limit`. They stop at
 * `least`, which no guess can beat, and skip a guess whose own bound is no better than the best so far. */

static int64_t try_likeliest(Search *search, Node *node, int64_t limit) {
    CostedGuess likeliest;
    if (!find_cheapest(search, node->set, &search->estimate, true, &likeliest)) return limit;
    return try_guess(search, node, (uint32_t)likeliest.guess, limit);
}

static int64_t try_promising(Search *search, Node *node, int64_t least, int64_t limit) {
    TopGuesses list = promising_guesses(search, node->set, limit);
    for (size_t i = 0; i < list.count && limit > least; i++)
        if ((int64_t)list.items[i].cost < limit) limit = try_guess(search, node, (uint32_t)list.items[i].guess, limit);
    free(list.items);
    return limit;
}

/* The lowest bounds go first. There are few values, so a pass for each is quicker than sorting. */
static int64_t try_listed(Search *search, Node *node, const GuessList *list, int64_t least, int64_t limit) {
    const ListedGuess *end = list->items + list->count;
    int64_t level = limit;
    for (const ListedGuess *each = list->items; each < end; each++) level = MIN(level, each->bound);
    for (; level < limit; level++)
        for (const ListedGuess *each = list->items; each < end && limit > MAX(least, level); each++)
            if (each->bound == level) limit = try_listed_guess(search, node, each, limit);
    return limit;
}

static bool list_guesses(Search *search, Node *node, GuessList *list, int64_t limit, size_t most) {
    Work *work = search->work;
    list->count = 0, list->limit = limit, list->most = most;
    list->largest_part = top_guesses_for(search, node->set, NULL).largest_part;
    if (!work->game->operations->list_guesses) return false;
    bool whole = work->game->operations->list_guesses(work, node, list);
    search->effort += 10 + node->set.size / 2 + list->count / 16;
    return whole;
}

/* Under a loose limit nearly every guess would be listed, so a likely one is tried first, to tighten it. A small
 * set's limit is usually loose, and a larger one's is if its list grows long. */
static int64_t try_all(Search *search, Node *node, int64_t least, int64_t limit) {
    const size_t size = node->set.size;
    GuessList list = {0};
    bool small = size <= 2 * (size_t)search->work->game->win;
    bool listed = !small && list_guesses(search, node, &list, limit, size * size / 8);
    if (!listed && (size <= FEW || limit - least > (int64_t)size / 4)) {
        limit = try_likeliest(search, node, limit);
        listed = limit <= least || list_guesses(search, node, &list, limit, SIZE_MAX);
    }
    limit = listed ? try_listed(search, node, &list, least, limit) : try_promising(search, node, least, limit);
    free(list.items);
    return limit;
}

/* The part's bound must be no more than its least total. Afterwards:
 *
 *     if the least total is below `limit`, the bound is that total, and exact;
 *     if not, the bound is from `limit` to the least total;
 *     if the work has halted, the bound means nothing, and is not stored.
 */
static void solve(Search *search, Subproblem *part, int64_t limit) {
    const int64_t least = part->bound.total;
    if (part->bound.exact || least >= limit) return;
    assert(part->set.size > 2 && least >= 2 * (int64_t)part->set.size - 1);
    /* No real total is so large, so a part that fails here is settled for good. */
    if (limit > UNWINNABLE / 2) limit = UNWINNABLE;
    const uint64_t effort = search->effort;

    /* Step 1. List the guesses that may stay below the limit, and try each. */
    Node node = {.set = part->set};
    int64_t best = (width_for(search, part->set) ? try_promising : try_all)(search, &node, least, limit);
    leave_node(search, &node);
    assert(halted(search->work) || (least <= best && best <= limit));

    /* Step 8. Store the bound. */
    part->bound = (Bound){(uint32_t)best, best < limit || limit == UNWINNABLE};
    store_bound(search, part, search->effort - effort);
}

/* The least total if it is below `limit`, and else a lower bound of `limit` or more. */
static int64_t least_total(Search *search, Set set, int64_t limit) {
    if (search->any_total) return limit > 0 && !can_win(search, set) ? UNWINNABLE : 0;
    Subproblem part = subproblem_for(search, set, 0);
    prepare_probe(search, &part);
    probe_bound(search, &part);
    look_ahead(search, &part);
    solve(search, &part, limit);
    return part.bound.total;
}

bool start_search(Search *search, uint32_t secrets) {
    Work *work = search->work;
    complete_measure(work->game, &search->floor), complete_measure(work->game, &search->estimate);
    return (search->largest = one_step_measure(work, secrets, NULL, true));
}

int64_t lower_bound(Search *search, Set set) { return least_total(search, set, 0); }

static bool is_below(Search *search, Node *node, uint32_t guess, int64_t limit) {
    if (guess == ANY_GUESS) return least_total(search, node->set, limit) < limit;
    if (search->any_total) return can_win_with(search, node->set, guess);
    return try_guess(search, node, guess, limit) < limit;
}

/* The most promising of the guesses that give the least total. */
static uint32_t best_guess(Search *search, Set set) {
    const Code *perfect = perfect_secret(search->work, set);
    if (perfect) return perfect->number;
    if (search->any_total) return winning_guess(search, set);
    int64_t limit = least_total(search, set, UNWINNABLE) + 1;
    Node node = {.set = set};
    TopGuesses list = promising_guesses(search, set, limit);
    size_t i = 0;
    while (i + 1 < list.count && !is_below(search, &node, (uint32_t)list.items[i].guess, limit)) i++;
    uint32_t guess = list.count ? (uint32_t)list.items[i].guess : set.codes[0].number;
    free(list.items);
    leave_node(search, &node);
    return guess;
}

/* Adds a set's best tree to the work's outline. */
static void trace(void *context, Set set) {
    Search *search = context;
    play(search->work, set, best_guess(search, set), trace, search);
}

uint32_t refute(Search *search, Set set, const uint32_t *guesses, uint32_t count, int64_t limit) {
    Node node = {.set = set};
    uint32_t refuted = 0;
    /* The last guess to start has most of the budget to itself, so only a hard one runs out. */
    while (refuted < count && (!refuted || !search->budget || search->effort <= search->budget / 4)) {
        bool below = is_below(search, &node, guesses[refuted], limit);
        if (below)
            play(search->work, set, guesses[refuted] == ANY_GUESS ? best_guess(search, set) : guesses[refuted], trace,
                 search);
        if (below || halted(search->work)) break;
        refuted++;
    }
    leave_node(search, &node);
    return refuted;
}
