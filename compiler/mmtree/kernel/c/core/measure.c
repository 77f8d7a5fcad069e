#include "measure.h"

uint64_t even_split(const Measure *measure, uint32_t size, uint32_t parts) {
    uint32_t each = size / parts, fuller = size % parts;
    uint64_t fullest = measure->convex[each + (fuller > 0)];
    return measure->largest_only ? fullest : fuller * fullest + (parts - fuller) * measure->convex[each];
}

static void tabulate_even_splits(const Game *game, Measure *measure) {
    const uint64_t *cost = measure->of_part;
    measure->straight_up_to = 0;
    for (uint32_t size = 2; size <= FEW && !measure->largest_only && cost[size] == (size - 1) * cost[2]; size++)
        measure->straight_up_to = size;
    for (int common = 0; common <= MIN(game->pegs, MAX_PEGS); common++)
        for (uint32_t size = 0; size <= FEW; size++)
            measure->even[common][size] = even_split(measure, size, replies_in_group(game, common));
}

/* Costs are doubled, which leaves the last bit to prefer a guess that could be the secret. */
Measure *one_step_measure(Work *work, uint32_t size, const uint64_t *costs, bool largest_only) {
    const size_t length = MAX(size, FEW) + 1;
    Measure *measure = work->measure = allocate(work, sizeof(Measure) + 2 * length * sizeof(uint64_t));
    if (!measure) return NULL;
    uint64_t *of_part = (uint64_t *)(measure + 1), *convex = of_part + length, least_rise = UINT64_MAX;
    of_part[0] = convex[0] = 0;
    for (size_t n = 1; n < length; n++) of_part[n] = 2 * (costs ? costs[n] : n - 1);
    /* Rounding can bend a table. Lowering each rise to the least that follows it makes the table convex. */
    for (size_t n = length - 1; n; n--) convex[n] = least_rise = MIN(least_rise, of_part[n] - of_part[n - 1]);
    for (size_t n = 1; n < length; n++) convex[n] += convex[n - 1];
    measure->of_part = of_part, measure->convex = convex, measure->miss = 1, measure->largest_only = largest_only;
    tabulate_even_splits(work->game, measure);
    return measure;
}

void complete_measure(const Game *game, Measure *measure) {
    measure->convex = measure->of_part, measure->miss = measure->of_part[2];
    tabulate_even_splits(game, measure);
}
