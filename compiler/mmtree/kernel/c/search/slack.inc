/* Which of a guess's parts to search next, and how far. This decides only how long a search takes.
 *
 * Most guesses need only be refuted: their parts' bounds must add up to the limit. Raising a bound gets steeply
 * costlier as it nears the truth, so it is far cheaper to raise every part a little than to solve them one by one.
 */
#pragma once

#include <math.h>

#include "subproblem.inc"

/* How far the bound can likely be raised with ease, as fitted to the times of proofs with four pegs and with five. A
 * part whose first bound was high for its size is likely to have a high total too. */
static double likely_gap(const Search *search, const Subproblem *part) {
    const double size = part->set.size, floor = (double)search->floor.of_part[part->set.size];
    const double estimate = (double)search->estimate.of_part[part->set.size] / (double)search->estimate.miss;
    const double rise = 0.75 * (estimate - floor) - 0.135 * size;
    const double gap = search->work->game->pegs < 5 ? rise + 4.4 : MAX(rise - 0.5, MIN(0.3 * size, 7));
    return 0.7 * (size + floor) + 0.3 * part->first_bound + gap - part->bound.total;
}

/* How far to raise this part's bound. It and the later parts must add `slack` between them. The last guesses of a gap
 * cost the most to prove, so each part stops short, by a margin in proportion to its size. */
static double portion_of(const Search *search, const Subproblem *part, const Subproblem *end, int64_t slack) {
    double margin = -INFINITY;
    /* A part whose gap is within its margin adds nothing, and drops out of the next round. */
    for (int round = 0; round < 3; round++) {
        double gaps = 0, sizes = 0;
        for (const Subproblem *each = part; each < end; each++) {
            const double gap = likely_gap(search, each);
            if (!each->bound.exact && gap > margin * each->set.size) gaps += gap, sizes += each->set.size;
        }
        margin = (gaps - (double)slack) / sizes;
    }
    return likely_gap(search, part) - margin * part->set.size;
}

/* `slack` is how far the sum of the bounds is below the limit. Sets `increment` to between 1 and that, or returns NULL
 * if every part is solved. Each raise lists a part's guesses anew, so each part gets its whole portion at once. */
static Subproblem *next_to_raise(const Search *search, Partition *partition, int64_t slack, int64_t *increment) {
    Subproblem *end = partition->parts + partition->count;
    while (end > partition->parts && end[-1].bound.exact) end--;
    if (end == partition->parts) return NULL;
    if (partition->parts + partition->next >= end) partition->next = 0;
    for (;;) {
        Subproblem *part = &partition->parts[partition->next++];
        if (part->bound.exact) continue;
        bool takes_all = part + 1 == end || slack > UNWINNABLE / 2;
        double portion = takes_all ? (double)slack : portion_of(search, part, end, slack);
        if (portion < 0.5) continue;
        *increment = MIN(slack, (int64_t)ceil(portion));
        return part;
    }
}
