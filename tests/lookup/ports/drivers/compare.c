/* Play every secret on compact trees, beside the usual runtime, and print each tree's secrets and total. Impossible
 * replies and counts need a search, so they are tried at one node in STRIDE. Needs PEGS, MARKS (how many
 * strings of marks to try) and COMPARISONS defined too. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "solver.h"

void usual_open(const char *path);
mmtree_result usual_reply(int turn, int black, int white, const char *marks);
const char *usual_guess(int turn);
uint32_t usual_remaining(int turn);

static int nodes, secrets, total;

static void walk(mmtree_cursor *game, int turn);

static mmtree_result reply(mmtree_cursor *game, int black, int white, const char *marks)
{
    return marks ? mmtree_reply_marks(game, marks) : mmtree_reply(game, black, white);
}

static void try_reply(mmtree_cursor *game, int turn, int in_full, int black, int white, const char *marks)
{
    mmtree_result result = usual_reply(turn, black, white, marks);
    if (result == MMTREE_IMPOSSIBLE) {
        /* The later replies show whether this moved the cursor. */
        assert(!in_full || reply(game, black, white, marks) == result);
        return;
    }
    mmtree_cursor next = *game;
    const char *guess = mmtree_guess(&next);
    assert(reply(&next, black, white, marks) == result && !strcmp(guess, usual_guess(turn + 1)));
    if (result == MMTREE_GUESS) {
        walk(&next, turn + 1);
    } else {
        assert(mmtree_remaining(&next) == 1 && reply(&next, black, white, marks) == MMTREE_IMPOSSIBLE);
        secrets++;
        total += turn + 1;
    }
}

static void walk(mmtree_cursor *game, int turn)
{
    int in_full = nodes++ % STRIDE == 0;
    assert(!in_full || mmtree_remaining(game) == usual_remaining(turn));
    for (int black = -1; black <= PEGS + 1; black++)
        for (int white = -1; black + white <= PEGS + 1; white++)
            try_reply(game, turn, in_full, black, white, NULL);
    for (int index = 0; index < MARKS; index++) {
        char marks[PEGS + 1] = "";
        for (int peg = 0, rest = index; peg < PEGS; peg++, rest /= 3)
            marks[peg] = "-yG"[rest % 3];
        try_reply(game, turn, in_full, 0, 0, marks);
    }
    assert(!strcmp(mmtree_guess(game), usual_guess(turn)));
}

static void compare(mmtree_result open(mmtree_cursor *), const char *path)
{
    mmtree_cursor game;
    memset(&game, 0, sizeof game);
    assert(mmtree_start(&game) == MMTREE_BAD_TREE && mmtree_reply(&game, 0, 0) == MMTREE_BAD_TREE);
    assert(!mmtree_remaining(&game) && !*mmtree_guess(&game));
    memset(&game, 0xff, sizeof game);
    assert(open(&game) == MMTREE_GUESS);
    usual_open(path);
    secrets = total = 0;
    walk(&game, 0);
    printf("%d %d\n", secrets, total);
}

int main(void)
{
    COMPARISONS
    return 0;
}
