/* Play every secret on compact trees, beside the usual runtime, and print each tree's secrets and total. Impossible
 * replies and counts need a search, so they are tried at one node in STRIDE. Needs PEGS and COMPARISONS defined too. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "solver.h"

void usual_open(const char *path);
mmtree_result usual_reply(int turn, int black, int white);
const char *usual_guess(int turn);
uint32_t usual_remaining(int turn);

static int nodes, secrets, total;

static void walk(mmtree_cursor *game, int turn)
{
    int in_full = nodes++ % STRIDE == 0;
    assert(!in_full || mmtree_remaining(game) == usual_remaining(turn));
    for (int black = -1; black <= PEGS + 1; black++)
        for (int white = -1; black + white <= PEGS + 1; white++) {
            mmtree_result result = usual_reply(turn, black, white);
            if (result == MMTREE_IMPOSSIBLE) {
                /* The later replies show whether this moved the cursor. */
                assert(!in_full || mmtree_reply(game, black, white) == result);
                continue;
            }
            mmtree_cursor next = *game;
            const char *guess = mmtree_guess(&next);
            assert(mmtree_reply(&next, black, white) == result && !strcmp(guess, usual_guess(turn + 1)));
            if (result == MMTREE_GUESS) {
                walk(&next, turn + 1);
            } else {
                assert(mmtree_remaining(&next) == 1 && mmtree_reply(&next, black, white) == MMTREE_IMPOSSIBLE);
                secrets++;
                total += turn + 1;
            }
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
