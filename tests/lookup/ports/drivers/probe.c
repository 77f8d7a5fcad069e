/* As probe.py, on the trees that cases.h lists. */
#include <stdio.h>

static unsigned char read_byte(const unsigned char *bytes, size_t offset);
#define MMTREE_READ_BYTE(bytes, offset) read_byte(bytes, offset)
#ifdef MARKS
#define MMTREE_ANY_GAME
#endif
#include "mmtree.h"

static size_t length;
static int visits_left;

/* An AVR has no sanitizer. */
static unsigned char read_byte(const unsigned char *bytes, size_t offset)
{
    if (offset >= length)
        puts("read out of bounds");
    return MMTREE_READ_FLASH_(bytes + offset);
}

static void try_reply(const mmtree_cursor *game, int black, int white, int depth);
static void show(mmtree_cursor *next, mmtree_result result, int depth);

static void visit(mmtree_cursor *game, int depth)
{
    static const int strays[][2] = {STRAYS};
    int pegs = game->header[MMTREE_PEGS_];
    printf("%s %lu\n", mmtree_guess(game), (unsigned long)mmtree_remaining(game));
    if (depth == MAX_DEPTH || visits_left-- <= 0)
        return;
    for (size_t stray = 0; !depth && stray < sizeof strays / sizeof *strays; stray++)
        try_reply(game, strays[stray][0], strays[stray][1], depth);
    for (int black = 0; black <= pegs; black++)
        for (int white = 0; black + white <= pegs + 1; white++)
            try_reply(game, black, white, depth);
#ifdef MARKS
    static const char *const replies[] = {MARKS};
    for (size_t reply = 0; reply < sizeof replies / sizeof *replies; reply++) {
        mmtree_cursor next = *game;
        mmtree_result result = mmtree_reply_marks(&next, replies[reply]);
        if (result != MMTREE_IMPOSSIBLE) {
            printf("%s ", replies[reply]);
            show(&next, result, depth);
        }
    }
#endif
}

static void try_reply(const mmtree_cursor *game, int black, int white, int depth)
{
    mmtree_cursor next = *game;
    mmtree_result result = mmtree_reply(&next, black, white);
    if (result == MMTREE_IMPOSSIBLE)
        return;
    printf("%d,%d ", black, white);
    show(&next, result, depth);
}

static void show(mmtree_cursor *next, mmtree_result result, int depth)
{
    if (result == MMTREE_GUESS)
        visit(next, depth + 1);
    else
        puts(result == MMTREE_WIN ? "win" : "bad");
}

static void probe(const uint8_t *bytes, size_t size)
{
    mmtree_cursor game;
    length = size;
    visits_left = MAX_VISITS;
    if (mmtree_open(&game, bytes, size) == MMTREE_GUESS)
        visit(&game, 0);
    else
        puts("bad");
    puts("end");
}

/* The first byte is padding, since C has no empty arrays. */
#define CASE(...)                                                                                                      \
    {                                                                                                                  \
        static const uint8_t bytes[] MMTREE_STORAGE = {__VA_ARGS__};                                                   \
        probe(bytes + 1, sizeof bytes - 1);                                                                            \
    }

int main(void)
{
#include "cases.h"
    return 0;
}
