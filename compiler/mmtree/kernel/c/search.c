#include "search.h"

#include <stdlib.h>

extern double TUNE[];
long STAT[8];
#define EXACT_UP_TO ((uint32_t)TUNE[2])

/* A part of a split, with what is known of it. */
typedef struct {
    Set set;
    uint32_t reply;
    Key key;
    Bound bound;
    bool probed;
} Part;

bool start_search(Search *search, uint32_t secrets) {
    search->size = secrets;
    search->estimate = estimate_measure(search->work, secrets);
    search->most_parts = one_step_measure(search->work, secrets, MOST_PARTS);
    return !halted(search->work);
}

void end_search(Search *search) {
    free(search->estimate);
    free(search->most_parts);
    for (int reach = 0; reach < MAX_REPLIES; reach++) free(search->floors[reach]);
}

static int full_reach(const Game *game) { return MAX(1, game->win - 1); }

static const Measure *floor_for(Search *search, int reach) {
    if (!search->floors[reach]) search->floors[reach] = floor_measure(search->work, search->size, reach);
    /* Out of memory the work has halted, and any measure will see it out. */
    return search->floors[reach] ? search->floors[reach] : search->most_parts;
}

static int turns_left(const Search *search) {
    return (search->max_guesses ? search->max_guesses : MAX_TURNS) - search->work->depth;
}

/* The most secrets that so many guesses can find. */
static uint32_t capacity(int reach, int turns) {
    uint64_t secrets = 0;
    while (turns-- > 0 && secrets < UNWINNABLE) secrets = secrets * (uint64_t)reach + 1;
    return (uint32_t)MIN(secrets, UNWINNABLE);
}

static uint32_t width_for(const Search *search, Set set) { return set.size > EXACT_UP_TO ? search->width : 0; }

/* What counting alone shows. */
static Bound count_bound(Search *search, uint32_t size, int reach) {
    if (size > capacity(reach, turns_left(search))) return (Bound){UNWINNABLE, true, (uint8_t)reach};
    return (Bound){size + (uint32_t)floor_for(search, reach)->of_part[size], size <= 2, (uint8_t)reach};
}

/* A guess must leave less than it found, and no more than the turns after it can find. */
static Shortlist shortlist_for(const Search *search, Set set, int reach, const Measure *measure) {
    uint32_t room = capacity(reach, turns_left(search) - 1);
    return (Shortlist){measure, .largest_part = MIN(set.size - 1, room), .bar = {NO_BAR}};
}

static Candidate cheapest(Search *search, Set set, Shortlist list) {
    Candidate best = {.cost = UNWINNABLE};
    list.width = 1, list.items = &best;
    weigh_all(search->work, set, &list);
    return best;
}

/* A better bound, from one turn's look ahead. */
static Bound probe(Search *search, Set set, int reach) {
    const Game *game = search->work->game;
    uint32_t least = 2 * set.size - 1;
    if (perfect_secret(game, set)) return (Bound){least, true, (uint8_t)reach};
    STAT[0]++;
    if (set.size > TUNE[3]) {
        Shortlist any = {search->most_parts, .largest_part = set.size, .bar = {NO_BAR}};
        reach = MIN(reach, (int)(set.size - MIN(cheapest(search, set, any).cost / 2, set.size - 1)));
    }
    uint64_t cost = cheapest(search, set, shortlist_for(search, set, reach, floor_for(search, reach))).cost;
    /* A cost of 1 leaves at most a pair, for which the floor is the truth. */
    return (Bound){(uint32_t)MIN(least + cost, UNWINNABLE), cost <= 1 || cost == UNWINNABLE, (uint8_t)reach};
}

static void look_up(Search *search, Part *part) {
    if (part->bound.exact) return;
    uint64_t turns = search->max_guesses ? (uint64_t)turns_left(search) : 0;
    part->key = key_of(part->set, (uint64_t)width_for(search, part->set) << 7 | turns);
    part->probed = recall(search->cache, part->key, &part->bound);
}

static void store(Search *search, const Part *part) {
    if (!halted(search->work)) remember(search->cache, part->key, part->set.size, part->bound);
}

static void probe_part(Search *search, Part *part) {
    if (part->bound.exact || part->probed || (width_for(search, part->set) && !TUNE[4])) return;
    Bound bound = probe(search, part->set, part->bound.reach);
    if (bound.total >= part->bound.total) part->bound = bound;
    part->probed = true;
    store(search, part);
}

static int by_promise(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    if (a->estimate != b->estimate) return a->estimate < b->estimate ? -1 : 1;
    return (a->guess > b->guess) - (a->guess < b->guess);
}

static Shortlist list_guesses(Search *search, Set set, int reach, int64_t limit) {
    int64_t least = 2 * (int64_t)set.size - 1;
    uint32_t width = width_for(search, set);
    /* A narrow list must not depend on the reach, which is known better on some paths than on others. */
    Shortlist list = width ? shortlist_for(search, set, full_reach(search->work->game), search->estimate)
                           : shortlist_for(search, set, reach, floor_for(search, reach));
    if (limit <= least) return list;
    STAT[1]++;
    if (width) {
        list.width = width;
        if (!(list.items = allocate(search->work, width * sizeof *list.items))) return list;
    } else {
        list.estimate = search->estimate;
        list.bar = (Candidate){.cost = (uint64_t)(limit - least)};
    }
    weigh_all(search->work, set, &list);
    if (list.count) qsort(list.items, list.count, sizeof *list.items, by_promise);
    size_t kept = 0;
    for (size_t i = 0; i < list.count; i++) {
        if (kept && list.items[kept - 1].guess == list.items[i].guess) continue;
        list.items[kept] = list.items[i];
        list.items[kept++].cost = (uint64_t)least + (width ? 0 : list.items[i].cost);
    }
    list.count = kept;
    return list;
}

static void solve_part(Search *search, Part *part, int64_t limit);

/* Raises the parts' bounds by ever dearer means, and gives up as soon as their sum reaches the limit. */
static int64_t total_after(Search *search, Set set, int reach, uint32_t guess, int64_t limit) {
    Work *work = search->work;
    Code *sorted = allocate(work, set.size * sizeof *sorted);
    if (!sorted) return UNWINNABLE;
    Set sets[MAX_REPLIES];
    split(work->game, set, guess, work->replies, sorted, sets);
    Turn *turn = &work->history[work->depth++];
    STAT[2]++;

    Part parts[MAX_REPLIES];
    int count = 0;
    int64_t total = set.size;
    for (int reply = 0; reply < work->game->win; reply++) {
        if (!sets[reply].size) continue;
        Part part = {sets[reply], (uint32_t)reply, .bound = count_bound(search, sets[reply].size, reach)};
        total += part.bound.total;
        if (part.bound.exact) continue;
        int at = count++;
        for (; at && parts[at - 1].set.size > part.set.size; at--) parts[at] = parts[at - 1];
        parts[at] = part;
    }
    enum { LOOK_UP, PROBE, SOLVE };
    for (int pass = LOOK_UP; pass <= SOLVE; pass++) {
        for (int i = 0; i < count && total < limit && !halted(work); i++) {
            Part *part = &parts[(int)TUNE[5] >> pass & 1 ? count - 1 - i : i];
            *turn = (Turn){guess, part->reply};
            total -= part->bound.total;
            if (pass == LOOK_UP) look_up(search, part);
            if (pass == PROBE) probe_part(search, part);
            if (pass == SOLVE) solve_part(search, part, limit - total);
            total += part->bound.total;
        }
    }
    work->depth--;
    free(sorted);
    return total;
}

/* Leaves the part's bound exact, or at `limit` or more. */
static void solve_part(Search *search, Part *part, int64_t limit) {
    Bound *bound = &part->bound;
    if (bound->exact || bound->total >= limit) return;
    /* No real total is so large. Failing below this limit then settles the part for good. */
    if (limit > UNWINNABLE / 2) limit = UNWINNABLE;
    int64_t best = limit;
    if (!width_for(search, part->set) && limit - bound->total > TUNE[6]) {
        /* Under a loose limit nearly every guess would be listed. One good guess tightens it. */
        Candidate first = cheapest(search, part->set, shortlist_for(search, part->set, bound->reach, search->estimate));
        int64_t total = first.cost == UNWINNABLE ? limit : total_after(search, part->set, bound->reach, first.guess, limit);
        best = MIN(best, total);
    }
    if (best > bound->total) {
        Shortlist list = list_guesses(search, part->set, bound->reach, best);
        for (size_t i = 0; i < list.count && best > bound->total && !halted(search->work); i++) {
            if ((int64_t)list.items[i].cost >= best) continue;
            int64_t total = total_after(search, part->set, bound->reach, list.items[i].guess, best);
            best = MIN(best, total);
        }
        free(list.items);
    }
    bound->total = (uint32_t)best;
    bound->exact = best < limit || limit == UNWINNABLE;
    store(search, part);
}

static Part examine(Search *search, Set set) {
    Part part = {set, .bound = count_bound(search, set.size, full_reach(search->work->game))};
    look_up(search, &part);
    probe_part(search, &part);
    return part;
}

int64_t lower_bound(Search *search, Set set) {
    Bound counted = count_bound(search, set.size, full_reach(search->work->game));
    return counted.exact ? counted.total : probe(search, set, counted.reach).total;
}

Shortlist promising_guesses(Search *search, Set set, int64_t limit) {
    return list_guesses(search, set, examine(search, set).bound.reach, limit);
}

int64_t solve(Search *search, Set set, int64_t limit) {
    Part part = examine(search, set);
    solve_part(search, &part, limit);
    return part.bound.total;
}

int64_t try_guess(Search *search, Set set, uint32_t guess, int64_t limit) {
    return total_after(search, set, examine(search, set).bound.reach, guess, limit);
}

/* The most promising of the guesses that give the least total. */
static uint32_t best_guess(Search *search, Set set) {
    const Code *perfect = perfect_secret(search->work->game, set);
    if (perfect) return perfect->number;
    int64_t limit = solve(search, set, UNWINNABLE) + 1;
    Shortlist list = promising_guesses(search, set, limit);
    size_t i = 0;
    while (i + 1 < list.count && try_guess(search, set, list.items[i].guess, limit) >= limit) i++;
    uint32_t guess = list.count ? list.items[i].guess : set.codes[0].number;
    free(list.items);
    return guess;
}

void trace(Search *search, Set set) { trace_guess(search, set, best_guess(search, set)); }

void trace_guess(Search *search, Set set, uint32_t guess) {
    Work *work = search->work;
    Set parts[MAX_REPLIES];
    play(work, set, guess, parts);
    for (int reply = 0; reply < work->game->win && !halted(work); reply++) {
        if (!parts[reply].size) continue;
        work->history[work->depth++] = (Turn){guess, (uint32_t)reply};
        trace(search, parts[reply]);
        work->depth--;
    }
}
