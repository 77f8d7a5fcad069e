#include "subproblem.h"

#include "variant.h"

/* A set this small usually has a secret that tells the others apart, which is quicker to find than a table entry. */
enum { TINY = 6 };

int turns_left(const Search *search) {
    return (search->max_guesses ? search->max_guesses : MAX_TURNS) - search->work->depth;
}

/* A guess finds at most one secret, and leaves at most so many parts to the turns after it. */
uint32_t capacity(const Game *game, int turns) {
    uint64_t secrets = 0;
    while (turns-- > 0 && secrets < UNWINNABLE) secrets = secrets * (uint64_t)game->most_parts + 1;
    return (uint32_t)MIN(secrets, UNWINNABLE);
}

/* For a small set the bounds are so tight that trying every guess is quicker than ranking them. */
uint32_t width_for(const Search *search, Set set) {
    /* A variant may have thousands of replies, but few of them occur in one split. */
    const Game *game = search->work->game;
    uint32_t small = (uint32_t)(game->variant ? MIN(game->win, 20) : game->win) * (30 + MIN(search->width, 90)) / 20;
    return set.size > small ? search->width : 0;
}

/* A guess that does not split the set only wastes a turn, and one that leaves too large a part cannot win in time. */
Shortlist shortlist_for(const Search *search, Set set, const Measure *measure) {
    uint32_t room = capacity(search->work->game, turns_left(search) - 1);
    return (Shortlist){.measure = measure, .largest_part = MIN(set.size - 1, room), .cutoff.cost = NO_CUTOFF};
}

bool find_cheapest(Search *search, Set set, const Measure *measure, bool any_tie, CostedGuess *cheapest) {
    Shortlist list = shortlist_for(search, set, measure);
    list.width = 1, list.any_tie = any_tie, list.items = cheapest;
    weigh_all(search->work, set, &list);
    search->effort += 4 + set.size / 4;
    return list.count;
}

/* No tree beats one in which every guess could win and has every reply. One or two secrets are found just so. */
Subproblem subproblem_for(const Search *search, Set set, uint32_t reply) {
    Bound bound = {set.size + (uint32_t)search->floor->of_part[set.size], set.size <= 2};
    if (set.size > capacity(search->work->game, turns_left(search))) bound = (Bound){UNWINNABLE, true};
    return (Subproblem){.set = set, .reply = reply, .bound = bound};
}

void prepare_probe(Search *search, Subproblem *part) {
    const uint32_t size = part->set.size;
    /* A total of 2n - 1 takes a secret that tells all the others apart. */
    if (size <= TINY && !part->bound.exact && part->bound.total < 2 * size) {
        part->bound.exact = perfect_secret(search->work->game, part->set);
        part->bound.total += !part->bound.exact;
    }
    if (part->bound.exact) return;
    /* A table serves one build, so the rules and `consistent` need no place in the key. */
    uint64_t turns = search->max_guesses ? (uint64_t)turns_left(search) : 0;
    part->key = key_of(part->set, ((uint64_t)width_for(search, part->set) << 7 | turns) << 1 | search->any_total);
    prefetch(search->cache, part->key);
}

static void tighten(Bound *bound, Bound other) {
    if (other.exact || other.total > bound->total) *bound = other;
}

void probe_bound(Search *search, Subproblem *part) {
    Bound known;
    if (part->bound.exact || !probe(search->cache, part->key, &known, &part->effort)) return;
    tighten(&part->bound, known);
    part->has_ply_bound = true;
}

/* Every tree starts with some guess, and each of its parts then takes at least what its size allows. */
static Bound one_ply_bound(Search *search, Set set) {
    CostedGuess best = {0};
    if (!perfect_secret(search->work->game, set) && !find_cheapest(search, set, search->floor, true, &best))
        return (Bound){UNWINNABLE, true};
    /* A cost of 1 leaves at most a pair, for which the floor is the truth. */
    return (Bound){2 * set.size - 1 + (uint32_t)best.cost, best.cost <= 1};
}

void look_ahead(Search *search, Subproblem *part) {
    if (part->bound.exact || part->has_ply_bound) return;
    tighten(&part->bound, one_ply_bound(search, part->set));
    part->has_ply_bound = true;
    store_bound(search, part);
}

void store_bound(Search *search, const Subproblem *part) {
    if (!halted(search->work)) store(search->cache, part->key, part->bound, part->effort);
}

Partition partition_by(Search *search, Set set, uint32_t guess) {
    Work *work = search->work;
    const int replies = work->game->win;
    search->effort += 2 + set.size / 64;
    work->out_of_budget |= search->budget && search->effort > search->budget;
    Partition partition = {.total = set.size};
    if (halted(work)) return partition;
    partition.parts = allocate(work, (size_t)replies * sizeof(Subproblem) + set.size * sizeof(Code));
    if (!partition.parts) return partition;
    Set sets[MAX_VARIANT_REPLIES];
    split(work->game, set, guess, work->replies, (Code *)(partition.parts + replies), sets);
    work->depth++;
    for (int reply = 0; reply < replies; reply++) {
        if (!sets[reply].size) continue;
        Subproblem part = subproblem_for(search, sets[reply], (uint32_t)reply);
        /* A guess that does not split the set only wastes a turn. */
        if (part.set.size == set.size) part.bound = (Bound){UNWINNABLE, true};
        partition.total += part.bound.total;
        if (part.bound.exact) continue;
        int at = partition.count++;
        for (; at && partition.parts[at - 1].set.size > part.set.size; at--)
            partition.parts[at] = partition.parts[at - 1];
        partition.parts[at] = part;
    }
    work->depth--;
    return partition;
}
