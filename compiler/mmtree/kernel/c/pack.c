#include "pack.h"

/* A node that awaits its parent. `tail` counts the bytes from it to the end, and is 0 for a leaf. */
typedef struct {
    uint32_t guess, remaining, tail;
    uint8_t depth, reply;
} Orphan;

size_t count_inner_nodes(const Step *outline, size_t steps) {
    size_t count = 0;
    for (size_t i = 1; i < steps; i++) count += outline[i].depth > outline[i - 1].depth;
    return MAX(count, 1);
}

static uint8_t *put(uint8_t *at, uint64_t value, int width) {
    for (; width--; value >>= 8) *at++ = (uint8_t)value;
    return at;
}

/* Back to front, so that each child's place is known before its parent's. */
bool pack(const Step *outline, size_t steps, int win, Widths widths, uint8_t *nodes, size_t length, uint32_t *found) {
    enum { MAX_ORPHANS = MAX_TURNS * MAX_REPLIES };
    Orphan orphans[MAX_ORPHANS];
    size_t waiting = 0, tail = 0;
    while (steps--) {
        Step step = outline[steps];
        if (step.depth >= MAX_TURNS || step.reply > win || waiting == MAX_ORPHANS) return false;
        Orphan node = {step.guess, step.wins, 0, step.depth, step.reply};
        uint64_t mask = (uint64_t)step.wins << win;
        size_t youngest = waiting;
        for (; waiting && orphans[waiting - 1].depth > step.depth; waiting--) {
            mask |= (uint64_t)1 << orphans[waiting - 1].reply;
            node.remaining += orphans[waiting - 1].remaining;
        }
        if (youngest > waiting || !step.depth) {
            tail +=
                (size_t)(widths.guess + widths.mask + widths.remaining) + (youngest - waiting) * (size_t)widths.slot;
            if (tail > length) return false;
            node.tail = (uint32_t)tail;
            uint8_t *at = put(nodes + length - tail, step.guess, widths.guess);
            at = put(put(at, mask, widths.mask), node.remaining, widths.remaining);
            while (youngest-- > waiting) {
                const Orphan *child = &orphans[youngest];
                at = put(at, child->tail ? (tail - child->tail) << 1 : child->guess << 1 | 1, widths.slot);
            }
        }
        orphans[waiting++] = node;
        found[step.depth] += step.wins;
    }
    return waiting == 1 && tail == length;
}
