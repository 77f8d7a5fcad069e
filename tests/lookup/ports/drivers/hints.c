/* Open with OPENING, follow the hints against every secret of standard input, and print how many guesses that takes.
 * Needs OPEN defined too. */
#include <stdio.h>
#include <string.h>

#include "solver.h"

static mmtree_cursor game;
static mmtree_turn history[20] = {{OPENING, 0, 0, ""}};

/* The secrets fit the turns before this one, whose guess is in place. */
static size_t total(mmtree_code *secrets, size_t count, size_t turn)
{
    mmtree_turn *latest = history + turn;
    size_t guesses = count;
    for (size_t size; count; secrets += size, count -= size) {
        *latest = mmtree_score(&game, latest->guess, secrets[0]);
        for (size_t other = size = 1; other < count; other++) {
            mmtree_turn theirs = mmtree_score(&game, latest->guess, secrets[other]);
            if (theirs.black == latest->black && theirs.white == latest->white) {
                strcpy(theirs.guess, secrets[other]);
                memmove(secrets[other], secrets[size], sizeof *secrets);
                strcpy(secrets[size++], theirs.guess);
            }
        }
        if (strcmp(secrets[0], latest->guess) && mmtree_hint(&game, history, turn + 1, latest[1].guess) == MMTREE_GUESS)
            guesses += total(secrets, size, turn + 1);
        else if (strcmp(secrets[0], latest->guess))
            puts("no hint");
    }
    return guesses;
}

int main(void)
{
    static mmtree_code secrets[1 << 15];
    size_t count = 0;
    while (count < sizeof secrets / sizeof *secrets && scanf("%s", secrets[count]) == 1)
        count++;
    OPEN(&game);
    printf("%zu\n", total(secrets, count, 0));
    return 0;
}
