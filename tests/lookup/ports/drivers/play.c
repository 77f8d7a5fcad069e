/* Play every secret on an exported tree, and print a tally. Needs OPEN, SYMBOLS, PEGS and NO_REPEATS defined. */
#include <stdio.h>

#include "solver.h"

enum { COLORS = sizeof SYMBOLS - 1 };

static int count(const char *code, char symbol)
{
    int found = 0;
    for (int peg = 0; peg < PEGS; peg++)
        found += code[peg] == symbol;
    return found;
}

static mmtree_result answer(mmtree_cursor *game, const char *secret)
{
    const char *guess = mmtree_guess(game);
    int black = 0, common = 0;
    for (int peg = 0; peg < PEGS; peg++) {
        int earlier = 0;
        for (int other = 0; other < peg; other++)
            earlier += guess[other] == guess[peg];
        black += guess[peg] == secret[peg];
        common += earlier < count(secret, guess[peg]);
    }
    return mmtree_reply(game, black, common - black);
}

int main(void)
{
    unsigned long codes = 1, secrets = 0, guesses = 0;
    uint16_t digest = 0;
    mmtree_cursor game;
    OPEN(&game);
    for (int peg = 0; peg < PEGS; peg++)
        codes *= COLORS;
    for (unsigned long number = 0; number < codes; number++) {
        char secret[PEGS];
        int repeats = 0;
        unsigned long rest = number;
        for (int peg = PEGS; peg--; rest /= COLORS)
            secret[peg] = SYMBOLS[rest % COLORS];
        for (int peg = 0; peg < PEGS; peg++)
            repeats |= count(secret, secret[peg]) > 1;
        if (NO_REPEATS && repeats)
            continue;
        mmtree_result result = mmtree_start(&game);
        for (; result == MMTREE_GUESS; result = answer(&game, secret), guesses++)
            for (const char *symbol = mmtree_guess(&game); *symbol; symbol++)
                digest = (uint16_t)(digest * 31u + (uint8_t)*symbol);
        secrets += result == MMTREE_WIN;
    }
    printf("%lu %lu %u\n", secrets, guesses, digest);
    return 0;
}
