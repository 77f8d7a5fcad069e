/* What the search knows about a set of secrets without searching it. */
#pragma once

#include "candidates.inc"

typedef struct {
    Set set;
    uint32_t reply; /* the one that leads to it */
    Key key;
    Bound bound;
    uint32_t first_bound; /* before the cache or any search raised it */
    bool looked_ahead;    /* looking one guess ahead would add nothing, or too little */
} Subproblem;

/* The parts that a guess leaves. */
typedef struct {
    Subproblem *parts; /* those that are not solved yet, smallest first; the caller frees them */
    int count;
    int next;      /* the parts before this one have had their portion of the slack */
    int64_t total; /* a lower bound for the guess: a turn for each secret, and the bounds of all the parts */
} Partition;

/* No tree beats one in which every guess could win and has every reply. One or two secrets are found just so. */
static Subproblem subproblem_for(const Search *search, Set set, uint32_t reply) {
    Bound bound = {set.size + (uint32_t)search->floor.of_part[set.size], set.size <= 2};
    if (set.size > capacity(search, turns_left(search))) bound = (Bound){UNWINNABLE, true};
    return (Subproblem){.set = set, .reply = reply, .bound = bound, .first_bound = bound.total};
}

/* A narrow search breaks ties by the order of the guesses, and a rule against a leading zero singles out a peg, so
 * neither is symmetric, nor need a game of general/ be. A small set is searched in less time than an image saves. */
static Set known_as(const Search *search, Set set) {
    const Game *game = search->work->game;
    if (game->tables || width_for(search, set) || game->zero != NO_SYMBOL || set.size <= 2 * (uint32_t)game->win)
        return set;
    canonical_image(game, set, search->work->spare);
    return (Set){search->work->spare, set.size};
}

/* This, `probe_bound` and `look_ahead` may each raise the bound. They are called in that order, the slowest last. */
static void prepare_probe(Search *search, Subproblem *part) {
    if (part->bound.exact) return;
    /* A cache serves one set of rules. All else that a total depends on is in the key. */
    const Work *work = search->work;
    /* No best line is longer than the set, so turns beyond its size make no difference. */
    const uint64_t turns = MIN((uint64_t)turns_left(search), part->set.size);
    const uint64_t limits =
        (((uint64_t)width_for(search, part->set) << 7 | turns) << 2 | work->allowed) << 1 | search->any_total;
    const Operations *operations = work->game->operations;
    const uint64_t hints = operations->hash_allowed ? operations->hash_allowed(work) : 0;
    part->key = key_of(known_as(search, part->set), limits + hints);
    prefetch(search->cache, part->key);
}

static void tighten(Bound *bound, Bound other) {
    if (other.exact || other.total > bound->total) *bound = other;
}

static void probe_bound(Search *search, Subproblem *part) {
    Bound known;
    if (part->bound.exact || !probe(search->cache, part->key, &known)) return;
    tighten(&part->bound, known);
    part->looked_ahead = true;
}

/* If no guess takes more than `most` secrets out of the set's largest part, none takes more out of a subset. So some
 * line of play loses only so many a turn, and all but one of those need a further guess. Words that differ in one
 * letter are such a set, and counting replies says next to nothing of them. */
static Bound longest_line_bound(const Search *search, uint32_t size, uint32_t most) {
    uint32_t total = 0;
    int turns = 0;
    for (; size; size -= MIN(size, most)) total += size + MIN(size, most) - 1, turns += 1 + (size <= most && size > 1);
    return turns > turns_left(search) ? (Bound){UNWINNABLE, true} : (Bound){total, false};
}

/* How many secrets a guess takes out of the largest part, from its cost under the measure `largest`. */
static uint32_t taken_out(Set set, uint64_t cost) { return set.size - 1 - (uint32_t)(cost / 2); }

/* Every tree starts with some guess, and each of its parts then takes at least what its size allows. */
static Bound one_ply_bound(Search *search, Set set) {
    CostedGuess best;
    if (perfect_secret(search->work, set)) return (Bound){2 * set.size - 1, true};
    if (!find_cheapest(search, set, &search->floor, true, &best)) return (Bound){UNWINNABLE, true};
    /* A cost of 1 leaves at most a pair, for which the floor is the truth. */
    Bound bound = {2 * set.size - 1 + (uint32_t)best.cost, best.cost <= 1};
    /* The guess that takes out the most is looked for only if this one leaves hope of a higher bound. */
    if (!bound.exact && longest_line_bound(search, set.size, taken_out(set, best.estimate)).total > bound.total &&
        find_cheapest(search, set, search->largest, true, &best))
        tighten(&bound, longest_line_bound(search, set.size, taken_out(set, best.cost)));
    return bound;
}

static void store_bound(Search *search, const Subproblem *part, uint64_t effort) {
    if (!halted(search->work)) store(search->cache, part->key, part->bound, effort);
}

static void look_ahead(Search *search, Subproblem *part) {
    if (part->bound.exact || part->looked_ahead) return;
    tighten(&part->bound, one_ply_bound(search, part->set));
    part->looked_ahead = true;
    store_bound(search, part, 0);
}

/* Halts the work once the budget is spent. */
static Partition partition_by(Search *search, Set set, uint32_t guess) {
    Work *work = search->work;
    const size_t room = most_parts(work->game, set);
    search->effort += 2 + set.size / 64;
    work->out_of_budget |= search->budget && search->effort > search->budget;
    Partition partition = {.total = set.size};
    if (halted(work)) return partition;
    partition.parts = allocate(work, room * (sizeof(Subproblem) + sizeof(Part)) + set.size * sizeof(Code));
    if (!partition.parts) return partition;
    Part *parts = (Part *)(partition.parts + room);
    const int count = split(work, set, guess, (Code *)(parts + room), parts);
    work->depth++;
    for (int i = 0; i < count; i++) {
        Subproblem part = subproblem_for(search, parts[i].set, parts[i].reply);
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
