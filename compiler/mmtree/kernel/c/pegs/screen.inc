/* The costs of parts, scaled down so that the cutoff fits in a byte. Rounded down, they never turn a good guess away.
 */
#pragma once

#include "core/measure.h"
#include "simd/lanes.h"

enum { SCREEN_STEPS = 4, SCREEN_POINT = 48 };

typedef struct {
    uint64_t cutoff, scale;
    uint8_t rise[SCREEN_STEPS][16]; /* from size 15·step to size 15·step + i */
} Screen;

HOT uint32_t screened(const Screen *screen, uint64_t cost) { return (uint32_t)(cost * screen->scale >> SCREEN_POINT); }

TARGET static void fit_screen(Screen *screen, const Measure *measure, uint64_t cutoff, uint32_t secrets) {
    screen->cutoff = cutoff;
    screen->scale = ((uint64_t)254 << SCREEN_POINT) / MAX(screen->cutoff, 254);
    for (uint32_t step = 0; step < SCREEN_STEPS && step * NIBBLE < secrets; step++) {
        const uint64_t *cost = measure->of_part + step * NIBBLE;
        uint32_t base = 0;
        for (int i = 0; i <= NIBBLE; i++) {
            uint32_t scaled = cost[i] > screen->cutoff ? 255 : screened(screen, cost[i]);
            if (i == 0) base = scaled;
            screen->rise[step][i] = (uint8_t)(scaled - base);
        }
    }
}

/* A part larger than the steps reach costs as the largest that they do. */
HOT Bytes screen_parts(const Screen *screen, Bytes sizes, uint32_t steps) {
    Bytes cost = {0};
    for (uint32_t step = 0; step < steps; step++) {
        Bytes beyond = excess(sizes, splat(NIBBLE));
        cost += lookup(screen->rise[step], sizes - beyond);
        sizes = beyond;
    }
    return cost;
}
