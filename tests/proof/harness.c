// Reads lines of "need turns [guess black white]...", and prints each bound. With WILD, the advice is random.
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>

// The keys decide what the cache drops, so only fixed ones make every run the same.
static int seeded(void *bytes, size_t count) {
    while (count--) ((unsigned char *)bytes)[count] = rand() >> 8;
    return 0;
}
#define getentropy seeded

#ifdef WILD
#include "proof.c"

static Step next_step(const Set *part, int count, int shortfall, bool first_step, float *notes) {
    unsigned pick = rand();
    return (Step){pick, rand() % 3 == 0, part[pick % count].lower + rand() % (shortfall + 4) - 2};
}

static int likely_guess(const Set *set, int need, int tried, int *notes) { return rand() % (2 * codes) - codes / 2; }

// Mostly a true renaming, with a swap or two, but now and then any bytes.
static bool standard_form(const Set *set, Renaming *form) {
    EACH(p, PEGS) form->peg[p] = p;
    EACH(c, COLORS) form->color[c] = c;
    EACH(swaps, 2) {
        uint8_t *list = rand() % 2 ? form->peg : form->color;
        int length = list == form->peg ? PEGS : COLORS, a = rand() % length, b = rand() % length, held = list[a];
        list[a] = list[b];
        list[b] = rand() % 8 ? held : rand() % WILD;
    }
    if (rand() % 16 == 0) memset(form->peg, 0, PEGS);
    if (rand() % 16 == 0) memset(form->color, 0, COLORS);
    return rand() % 4;
}

static int likely_symmetries(const Set *set, Renaming renaming[256]) {
    EACH(i, 4) standard_form(set, &renaming[i]);
    return rand() % 6 - 1;
}

static bool worth_capping(const Set *class) { return rand() % 2; }
static void searched(const Set *set) {}
#else
#include "advice.c"

static int no_number(void) { return -1; }
static void ignore(const int (*history)[3], int turns, int size, int lower) {}
#endif

int main(void) {
#ifndef WILD
    next_number = no_number, on_bound = ignore;
#endif
    // So small a cache has to drop entries.
    static Entry memory[512];
    if (!set_up(memory, sizeof memory)) return 1;
    for (int need, turns, history[9][3]; scanf("%d %d", &need, &turns) == 2;) {
        EACH(t, turns) EACH(i, 3) if (scanf("%d", &history[t][i]) != 1) return 1;
        printf("%d\n", prove(history, turns, need, 0));
    }
}
