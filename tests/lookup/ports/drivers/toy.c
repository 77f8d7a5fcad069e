/* As device.c, but it also hints. After a secret it reads the player's own guesses, then an empty one, and follows the
 * hints from there. With none, it plays the tree by its cursor. Needs OPEN, PEGS and MOST_TURNS defined. */
#include "solver.h"

#ifdef __AVR__
#define GET() GPIOR1
#define PUT(byte) (GPIOR1 = (uint8_t)(byte))
#else
#include <stdio.h>
#define GET() (ungetc(getchar(), stdin) == EOF ? 0 : getchar())
#define PUT(byte) putchar(byte)
#endif

static mmtree_cursor game;
static mmtree_code secret, guess;
static mmtree_turn history[MOST_TURNS];

static char get(char *code)
{
    for (char *peg = code; (*peg = (char)GET()) != '\0';)
        peg++;
    return *code;
}

/* Gives whether the guess won. */
static uint8_t play(const char *code, uint8_t turn)
{
    history[turn] = mmtree_score(&game, code, secret);
    while (*code)
        PUT(*code++);
    PUT(' ');
    return history[turn].black == PEGS;
}

int main(void)
{
    OPEN(&game);
    while (get(secret)) {
        uint8_t turns = 0;
        while (get(guess))
            play(guess, turns++);
        if (turns) {
            while (turns < MOST_TURNS && mmtree_hint(&game, history, turns, guess) == MMTREE_GUESS &&
                   !play(guess, turns))
                turns++;
        } else {
            for (mmtree_start(&game); !play(mmtree_guess(&game), 0);)
                if (*history->marks)
                    mmtree_reply_marks(&game, history->marks);
                else
                    mmtree_reply(&game, history->black, history->white);
        }
        PUT('\n');
    }
    return 0;
}
