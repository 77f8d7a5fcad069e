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

static uint8_t *put(uint8_t *at, uint64_t value, int width) {
    for (; width--; value >>= 8) *at++ = (uint8_t)value;
    return at;
}

/* Fills all of `nodes` back to front, so that each child's place is known before its parent's, and counts in
 * `distribution` the secrets found on each turn. False if the outline is no tree. `pending` is scratch for MAX_PENDING,
 * which would overflow the stack of a thread under musl. */
static bool pack(const OutlineEntry *outline, size_t entries, int win, Widths widths, uint8_t *nodes, size_t length,
                 uint32_t *distribution, Pending *pending) {
    size_t waiting = 0, tail = 0;
    while (entries--) {
        OutlineEntry entry = outline[entries];
        if (entry.depth >= MAX_TURNS || entry.reply > win || waiting == MAX_PENDING) return false;
        Pending node = {entry.guess, entry.wins, 0, entry.depth, entry.reply};
        uint64_t mask = (uint64_t)entry.wins << win;
        size_t youngest = waiting;
        for (; waiting && pending[waiting - 1].depth > entry.depth; waiting--) {
            mask |= (uint64_t)1 << pending[waiting - 1].reply;
            node.remaining += pending[waiting - 1].remaining;
        }
        if (youngest > waiting || !entry.depth) {
            tail +=
                (size_t)(widths.guess + widths.mask + widths.remaining) + (youngest - waiting) * (size_t)widths.slot;
            if (tail > length) return false;
            node.tail = (uint32_t)tail;
            uint8_t *at = put(nodes + length - tail, entry.guess, widths.guess);
            at = put(put(at, mask, widths.mask), node.remaining, widths.remaining);
            while (youngest-- > waiting) {
                const Pending *child = &pending[youngest];
                at = put(at, child->tail ? (tail - child->tail) << 1 : child->guess << 1 | 1, widths.slot);
            }
        }
        pending[waiting++] = node;
        distribution[entry.depth] += entry.wins;
    }
    return waiting == 1 && tail == length;
}
