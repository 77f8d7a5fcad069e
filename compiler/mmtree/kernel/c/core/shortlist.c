#include "shortlist.h"

#include <stdlib.h>

static void append(Work *work, Shortlist *list, CostedGuess candidate) {
    if (list->count == list->capacity) {
        CostedGuess *items = realloc(list->items, (2 * list->capacity + 64) * sizeof *items);
        if ((work->out_of_memory |= !items)) return;
        list->items = items;
        list->capacity = 2 * list->capacity + 64;
    }
    list->items[list->count++] = candidate;
}

static void insert(Shortlist *list, CostedGuess candidate) {
    size_t at = 0;
    while (at < list->count && list->items[at].cost < candidate.cost) at++;
    if (at < list->count && list->items[at].cost == candidate.cost) {
        if (list->items[at].guess < candidate.guess) return;
    } else {
        list->count += list->count < list->width;
        for (size_t i = list->count - 1; i > at; i--) list->items[i] = list->items[i - 1];
    }
    list->items[at] = candidate;
    if (list->count == list->width) list->cutoff = list->items[list->count - 1];
    if (list->any_tie) list->cutoff.guess = 0;
}

static inline void admit(Work *work, Shortlist *list, uint32_t guess, bool wins, const uint32_t *sizes, uint32_t count,
                         uint64_t cost) {
    if (!wanted(list, cost, guess) || !(wins || allows_misses(work->allowed))) return;
    for (uint32_t i = 0; i < count; i++)
        if (sizes[i] > list->largest_part) return;
    CostedGuess candidate = {cost, list->estimate ? cost_of_parts(list->estimate, wins, sizes, count) : cost, guess};
    if (list->splits)
        note_split(work, list->splits, guess, wins, sizes, count);
    else if (list->width)
        insert(list, candidate);
    else
        append(work, list, candidate);
}

void offer(Work *work, Shortlist *list, uint32_t guess, const uint32_t *sizes, uint64_t cost) {
    admit(work, list, guess, sizes[work->game->win], sizes, (uint32_t)work->game->win, cost);
}

void offer_parts(Work *work, Shortlist *list, uint32_t guess, bool wins, const uint32_t *sizes, uint32_t count) {
    admit(work, list, guess, wins, sizes, count, cost_of_parts(list->measure, wins, sizes, count));
}
