/* A libFuzzer harness for the C runtime. From the top of the repository:
 *
 *     clang -g -O2 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp \
 *         -Ilookup/mmtree_lookup/ports tests/fuzz/tree_reader.c -o /tmp/tree_reader
 *     mkdir -p /tmp/corpus
 *     /tmp/tree_reader -max_total_time=300 -max_len=512 /tmp/corpus tests/data
 *
 * Tracing comparisons would spend the time in the CRC's loop, and the trees in tests/data are already past the header.
 */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "mmtree.h"
#include "mmtree_hints.h"

enum { MAX_VISITS = 64 };

static uint32_t crc32(const uint8_t *bytes, size_t length)
{
    uint32_t crc = 0xffffffff;
    while (length--) {
        crc ^= *bytes++;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (0xedb88320 & -(crc & 1));
    }
    return ~crc;
}

static void store(uint8_t *field, uint32_t number)
{
    for (int byte = 0; byte < 4; byte++)
        field[byte] = (uint8_t)(number >> 8 * byte);
}

/* Without this, hardly any input would get past mmtree_open. */
static void mend(uint8_t *bytes, size_t length)
{
    store(bytes + MMTREE_FILE_LENGTH_, (uint32_t)length);
    store(bytes + MMTREE_BODY_CRC_, crc32(bytes + MMTREE_BODY_, length - MMTREE_BODY_));
    store(bytes + MMTREE_HEADER_CRC_, crc32(bytes, MMTREE_HEADER_CRC_));
}

static void visit(mmtree_cursor *game, const uint8_t *bytes, int *visits_left)
{
    const char *guess = mmtree_guess(game);
    int pegs = bytes[MMTREE_PEGS_];
    /* Only a code of the game's length and symbols has a score. */
    mmtree_turn win = mmtree_score(game, guess, guess);
    assert(win.black == pegs);
    mmtree_remaining(game);
    /* A hint passes over all the secrets. */
    mmtree_code hint;
    if (pegs <= 2 && *visits_left == MAX_VISITS)
        assert(mmtree_hint(game, &win, 1, hint) == MMTREE_GUESS || !mmtree_count(game, &win, 1));
    if ((*visits_left)-- <= 0)
        return;

    for (int peg = 0; win.marks[0] && peg < pegs; peg++) {
        mmtree_cursor next = *game;
        win.marks[peg] = "-Y"[peg % 2];
        if (mmtree_reply_marks(&next, win.marks) == MMTREE_GUESS)
            visit(&next, bytes, visits_left);
    }
    for (int black = -1; black <= pegs + 1; black++)
        for (int white = -1; black + white <= pegs + 1; white++) {
            mmtree_cursor next = *game;
            mmtree_result result = mmtree_reply(&next, black, white);
            assert(result == MMTREE_IMPOSSIBLE || (black >= 0 && white >= 0 && black + white <= pegs));
            if (result == MMTREE_GUESS) {
                /* Every game ends. */
                assert(next.at_leaf || next.node > game->node);
                visit(&next, bytes, visits_left);
            } else if (result == MMTREE_IMPOSSIBLE) {
                assert(!strcmp(mmtree_guess(&next), guess) && next.node == game->node);
            } else {
                assert(!*mmtree_guess(&next) && (result != MMTREE_WIN || black == pegs));
                assert(mmtree_start(&next) == (result == MMTREE_WIN ? MMTREE_GUESS : MMTREE_BAD_TREE));
            }
        }
}

static void play(const uint8_t *bytes, size_t length)
{
    mmtree_cursor game;
    int visits_left = MAX_VISITS;
    if (mmtree_open(&game, bytes, length) == MMTREE_GUESS)
        visit(&game, bytes, &visits_left);
    else
        assert(mmtree_start(&game) == MMTREE_BAD_TREE && mmtree_reply(&game, 0, 0) == MMTREE_BAD_TREE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length)
{
    play(data, length);
    if (length < MMTREE_BODY_)
        return 0;
    uint8_t *bytes = memcpy(malloc(length), data, length);
    mend(bytes, length);
    play(bytes, length);

    /* With the nodes running to the end of the buffer, a read past them is one that the sanitizer sees. */
    store(bytes + MMTREE_NODES_LENGTH_, (uint32_t)(length - bytes[MMTREE_NODES_OFFSET_]));
    mend(bytes, length);
    play(bytes, length);
    free(bytes);
    return 0;
}
