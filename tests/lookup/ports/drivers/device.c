/* A whole program for a small AVR, whose port is one register. For each secret that it reads, it writes a line: each
 * guess, and after the first the first secret that fits it. Needs OPEN defined. */
#include "solver.h"

static mmtree_cursor game;
static mmtree_code secret, hint;

static void write(const char *code)
{
    while (*code)
        GPIOR1 = (uint8_t)*code++;
    GPIOR1 = ' ';
}

int main(void)
{
    OPEN(&game);
    for (;;) {
        for (char *peg = secret; (*peg = (char)GPIOR1) != '\0';)
            peg++;
        mmtree_turn turn;
        hint[0] = '\0';
        do {
            write(mmtree_guess(&game));
            turn = mmtree_score(&game, mmtree_guess(&game), secret);
            if (!hint[0] && mmtree_first_secret(&game, &turn, 1, hint) == MMTREE_GUESS)
                write(hint);
        } while (mmtree_reply(&game, turn.black, turn.white) == MMTREE_GUESS);
        GPIOR1 = '\n';
        mmtree_start(&game);
    }
}
