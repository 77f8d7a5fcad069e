/* An outline, as the nodes of a file. tree/layout.py has the same in Python, and docs/msgpack.md the layout. */
#pragma once

#include "work.h"

typedef struct {
    int guess, mask, remaining, slot;
} Widths;

/* A node that awaits its parent. `tail` counts the bytes from it to the end, and is 0 for a leaf. */
typedef struct {
    uint32_t guess, remaining, tail;
    uint8_t depth, reply;
} Pending;

enum { MAX_PENDING = MAX_TURNS * MAX_REPLIES };

size_t count_inner_nodes(const OutlineEntry *outline, size_t entries);

/* Fills all of `nodes`, and counts in `distribution` the secrets found on each turn. False if the outline is no tree.
 * `pending` is scratch for MAX_PENDING, which would overflow the stack of a thread under musl. */
bool pack(const OutlineEntry *outline, size_t entries, int win, Widths widths, uint8_t *nodes, size_t length,
          uint32_t *distribution, Pending *pending);
