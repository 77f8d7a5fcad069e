#include "slack.h"

#include <math.h>

/* In multiples of the number of replies: the sizes up to which a part is small, and up to which it is not large. */
enum { SMALL = 5, MIDDLING = 25 };

static double price_of_raise(const Search *search, const Subproblem *part) {
    uint32_t least = part->set.size < SMALL * (uint32_t)search->work->game->win ? 0 : part->set.size;
    return MAX(least, 2.0 * (double)part->effort / (double)search->increment[part->set.size]);
}

/* Large parts differ too much to be judged by their sizes. The one whose last raise was the cheapest goes next. */
static Subproblem *cheapest_raise(const Search *search, Schedule *schedule, int64_t slack, int64_t *increment) {
    Subproblem *cheapest = NULL;
    int open = 0;
    for (Subproblem *part = schedule->parts; part < schedule->parts + schedule->count; part++) {
        if (part->bound.exact) continue;
        if (!open++ || price_of_raise(search, part) < price_of_raise(search, cheapest)) cheapest = part;
    }
    *increment = open > 1 ? MIN(slack, (int64_t)search->increment[cheapest->set.size]) : slack;
    return cheapest;
}

/* How far the bound can likely be raised with ease, as fitted to the times of proofs with four pegs and with five. A
 * part whose first bound was high for its size is likely to have a high total too. */
static double likely_gap(const Search *search, const Subproblem *part) {
    const double size = part->set.size, floor = (double)search->floor.of_part[part->set.size];
    const double estimate = (double)search->estimate.of_part[part->set.size] / (double)search->estimate.miss;
    const double rise = 0.67 * (estimate - floor) - 0.135 * size;
    const double gap = search->work->game->pegs < 5 ? rise + 4.4 : MAX(rise - 0.5, MIN(0.3 * size, 7));
    return 0.875 * (size + floor) + 0.125 * part->first_bound + gap - part->bound.total;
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

/* Each raise lists a part's guesses anew, which for smaller parts is much of the work. So each gets one portion. */
static Subproblem *next_portion(const Search *search, Schedule *schedule, int64_t slack, int64_t *increment) {
    Subproblem *end = schedule->parts + schedule->count;
    while (end > schedule->parts && end[-1].bound.exact) end--;
    if (end == schedule->parts) return NULL;
    if (schedule->parts + schedule->next >= end) schedule->next = 0;
    for (;;) {
        Subproblem *part = &schedule->parts[schedule->next++];
        if (part->bound.exact) continue;
        bool takes_all = part + 1 == end || slack > UNWINNABLE / 2;
        double portion = takes_all ? (double)slack : portion_of(search, part, end, slack);
        if (portion < 0.5) continue;
        *increment = MIN(slack, (int64_t)ceil(portion));
        return part;
    }
}

Subproblem *next_to_raise(const Search *search, Schedule *schedule, int64_t slack, int64_t *increment) {
    if (!schedule->count) return NULL;
    bool large = schedule->parts[schedule->count - 1].set.size > MIDDLING * (uint32_t)search->work->game->win;
    return (large && slack <= UNWINNABLE / 2 ? cheapest_raise : next_portion)(search, schedule, slack, increment);
}
