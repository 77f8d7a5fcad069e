/* The walker's calls as functions of their own, so that they can be measured. */
#include "mmtree.h"

mmtree_result open_tree(mmtree_cursor *game, const uint8_t *bytes, size_t length)
{
    return mmtree_open(game, bytes, length);
}

mmtree_result start(mmtree_cursor *game)
{
    return mmtree_start(game);
}

const char *guess(const mmtree_cursor *game)
{
    return mmtree_guess(game);
}

mmtree_result reply(mmtree_cursor *game, int black, int white)
{
    return mmtree_reply(game, black, white);
}
