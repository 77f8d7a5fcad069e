#include "top_guesses.h"

static void append(Work *work, TopGuesses *list, CostedGuess candidate) {
    list->items = reserve(work, list->items, &list->capacity, list->count + 1, sizeof candidate);
    if (!work->out_of_memory) list->items[list->count++] = candidate;
}

static void insert(TopGuesses *list, CostedGuess candidate) {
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

static Slot *slot_for(Slot *slots, size_t slot_count, uint64_t hash) {
    size_t at = hash >> 32 & (slot_count - 1);
    while (slots[at].hash && slots[at].hash != hash) at = (at + 1) & (slot_count - 1);
    return &slots[at];
}

/* Keeps half of the slots empty. */
static bool reserve_slot(Splits *splits) {
    if (2 * splits->count < splits->slot_count) return true;
    size_t slot_count = MAX(64, 2 * splits->slot_count);
    Slot *slots = calloc(slot_count, sizeof *slots);
    if (!slots) return false;
    for (size_t i = 0; i < splits->slot_count; i++)
        if (splits->slots[i].hash) *slot_for(slots, slot_count, splits->slots[i].hash) = splits->slots[i];
    free(splits->slots);
    splits->slots = slots, splits->slot_count = slot_count;
    return true;
}

/* `sizes` are those of the parts that do not win, in any order, and may hold zeros. */
static void note_split(Work *work, Splits *splits, uint32_t guess, bool wins, const uint32_t *sizes, uint32_t count) {
    splits->rows = reserve(work, splits->rows, &splits->capacity, splits->length + 3 + count, sizeof *splits->rows);
    if ((work->out_of_memory |= !reserve_slot(splits))) return;
    uint32_t *row = splits->rows + splits->length, parts = 0;
    /* A sum does not depend on the order. Two given splits share it with a chance of 2^-62. */
    uint64_t hash = 1 + 2 * (uint64_t)wins;
    for (uint32_t i = 0; i < count; i++) hash += (splitmix(sizes[i]) - splitmix(0)) << 2;
    Slot *slot = slot_for(splits->slots, splits->slot_count, hash);
    if (slot->hash) {
        splits->rows[slot->start] = MIN(splits->rows[slot->start], guess);
        return;
    }
    *slot = (Slot){hash, splits->length};
    for (uint32_t *sorted = row + 3, i = 0, at; i < count; i++) {
        if (!sizes[i]) continue;
        for (at = parts++; at && sorted[at - 1] < sizes[i]; at--) sorted[at] = sorted[at - 1];
        sorted[at] = sizes[i];
    }
    row[0] = guess, row[1] = wins, row[2] = parts;
    splits->length += 3 + parts, splits->count++;
}

static inline void admit(Work *work, TopGuesses *list, uint32_t guess, bool wins, const uint32_t *sizes, uint32_t count,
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

void offer(Work *work, TopGuesses *list, uint32_t guess, const uint32_t *sizes, uint64_t cost) {
    admit(work, list, guess, sizes[work->game->win], sizes, (uint32_t)work->game->win, cost);
}

void offer_parts(Work *work, TopGuesses *list, uint32_t guess, bool wins, const uint32_t *sizes, uint32_t count) {
    admit(work, list, guess, wins, sizes, count, cost_of_parts(list->measure, wins, sizes, count));
}
