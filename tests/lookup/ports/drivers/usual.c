/* The usual runtime, for compare.c, which cannot include it. It keeps a cursor for each turn of a game. */
#include <stdio.h>

#include "mmtree.h"

static mmtree_cursor games[102];

void usual_open(const char *path)
{
    static uint8_t bytes[1 << 20];
    FILE *file = fopen(path, "rb");
    mmtree_open(games, bytes, fread(bytes, 1, sizeof bytes, file));
    fclose(file);
}

mmtree_result usual_reply(int turn, int black, int white, const char *marks)
{
    games[turn + 1] = games[turn];
    return marks ? mmtree_reply_marks(games + turn + 1, marks) : mmtree_reply(games + turn + 1, black, white);
}

const char *usual_guess(int turn)
{
    return mmtree_guess(games + turn);
}

uint32_t usual_remaining(int turn)
{
    return mmtree_remaining(games + turn);
}
