/* Play the games that games.h lists on exported trees, scoring each turn. Before each, print the first secret that
 * fits the turns so far, how many do, and the hint. */
#include <stdio.h>

#include "solver.h"

static mmtree_cursor game;

static void play(const char *secret)
{
    static mmtree_turn history[MOST_TURNS];
    mmtree_code first, hint;
    mmtree_result result = mmtree_start(&game);
    for (size_t turns = 0; result == MMTREE_GUESS; turns++) {
        mmtree_turn turn = history[turns] = mmtree_score(&game, mmtree_guess(&game), secret);
        mmtree_first_secret(&game, history, turns, first);
        mmtree_hint(&game, history, turns, hint);
        printf("%lu %s ", (unsigned long)mmtree_count(&game, history, turns), hint);
        printf("%s %lu %s %d,%d%s;", first, (unsigned long)mmtree_remaining(&game), turn.guess, turn.black, turn.white,
               turn.marks);
        if (*turn.marks)
            result = mmtree_reply_marks(&game, turn.marks);
        else
            result = mmtree_reply(&game, turn.black, turn.white);
    }
    puts(result == MMTREE_WIN ? "win" : "lost");
}

int main(void)
{
#include "games.h"
    return 0;
}
