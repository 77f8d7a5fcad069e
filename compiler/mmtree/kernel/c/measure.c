#include "measure.h"

#include <math.h>
#include <string.h>

enum { LOG_ONE = 1 << 24, ESTIMATE_ONE = 1 << 10 };

uint64_t even_split(const Measure *measure, uint32_t size, uint32_t parts) {
    uint32_t each = size / parts, fuller = size % parts;
    uint64_t fullest = measure->convex[each + (fuller > 0)];
    return measure->largest_only ? fullest : fuller * fullest + (parts - fuller) * measure->convex[each];
}

static Measure *new_measure(Work *work, uint32_t *size, uint64_t miss) {
    *size = MAX(*size, FEW);
    size_t bytes = sizeof(Measure) + (*size + (size_t)3) * sizeof(uint64_t);
    Measure *measure = allocate(work, bytes);
    if (!measure) return NULL;
    memset(measure, 0, bytes);
    measure->convex = measure->of_part = (uint64_t *)(measure + 1);
    measure->miss = miss;
    return measure;
}

static Measure *with_even_splits(const Game *game, Measure *measure) {
    const uint64_t *cost = measure->of_part;
    for (uint32_t size = 2; size <= FEW && !measure->largest_only && cost[size] == (size - 1) * cost[2]; size++)
        measure->straight_up_to = size;
    for (int common = 0; common <= game->pegs && !game->variant; common++)
        for (uint32_t size = 0; size <= FEW; size++)
            measure->even[common][size] = even_split(measure, size, replies_in_group(game, common));
    return measure;
}

/* L(n): 2^24·log2, rounded at the primes, so that L(ab) = L(a) + L(b) exactly. `logs` starts as zeros. */
static void fill_logs(const Work *work, uint64_t *logs, uint32_t size) {
    for (uint64_t prime = 2; prime <= size && !halted(work); prime++) {
        if (logs[prime]) continue;
        uint64_t log = (uint64_t)llround(LOG_ONE * log2((double)prime));
        for (uint64_t power = prime; power <= size; power *= prime)
            for (uint64_t multiple = power; multiple <= size; multiple += power) logs[multiple] += log;
    }
}

/* Costs are doubled, which leaves the last bit to prefer a guess that could be the secret. */
Measure *one_step_measure(Work *work, uint32_t size, const uint64_t *costs, bool largest_only) {
    uint32_t length = MAX(size, FEW) + 1, both_tables = 2 * length;
    Measure *measure = new_measure(work, &both_tables, 1);
    if (!measure) return NULL;
    measure->largest_only = largest_only;
    uint64_t *convex = measure->convex = measure->of_part + length, least_rise = UINT64_MAX;
    /* Rounding can bend a table. Lowering each rise to the least that follows it makes the table convex. */
    for (uint32_t n = length - 1; n; n--) {
        measure->of_part[n] = 2 * costs[n];
        convex[n] = least_rise = MIN(least_rise, 2 * (costs[n] - costs[n - 1]));
    }
    for (uint32_t n = 1; n < length; n++) convex[n] += convex[n - 1];
    return with_even_splits(work->game, measure);
}

/* At best one secret is found at once, one in each part a guess later, one in each of their parts after that... */
Measure *floor_measure(Work *work, uint32_t size) {
    Measure *measure = new_measure(work, &size, 1);
    if (!measure) return NULL;
    uint64_t later = 0, level = 1, room = 0;
    for (uint32_t n = 2; n <= size; n++, room--) {
        if (!room) later++, room = level *= (uint64_t)work->game->most_parts;
        measure->of_part[n] = measure->of_part[n - 1] + later;
    }
    return with_even_splits(work->game, measure);
}

/* The cost of one more secret rises by a guess each time the part grows by the bits that a typical guess yields. */
Measure *estimate_measure(Work *work, uint32_t size) {
    size = MAX(size, (uint32_t)work->game->win);
    Measure *measure = new_measure(work, &size, ESTIMATE_ONE);
    if (!measure) return NULL;
    uint64_t *cost = measure->of_part;
    fill_logs(work, cost, size + 2);
    /* Fitted on 5×8: a guess yields 70% of the bits that its replies could hold, and growth counts from (n + 2) / 4. */
    uint64_t bits_a_guess = MAX(1, cost[work->game->win + 1] * 7 / 10), step = 0;
    for (uint32_t n = 2; n <= size; n++) {
        uint64_t grown = cost[n + 2] - 2 * LOG_ONE;
        step = MAX(step, ESTIMATE_ONE + ESTIMATE_ONE * grown / bits_a_guess);
        cost[n] = cost[n - 1] + step;
    }
    return with_even_splits(work->game, measure);
}
