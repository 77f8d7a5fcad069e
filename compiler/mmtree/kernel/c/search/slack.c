#include "slack.h"

#include <math.h>

/* In multiples of the number of replies: the sizes up to which a part is small, and up to which it is not large. */
enum { SMALL = 5, MIDDLING = 25 };

static double price_of_step(const Search *search, const Subproblem *part) {
    uint32_t least = part->set.size < SMALL * (uint32_t)search->work->game->win ? 0 : part->set.size;
    return MAX(least, 2.0 * (double)part->effort / (double)search->step[part->set.size]);
}

/* Large parts differ too much to be judged by their sizes. The one whose last step was the cheapest goes next. */
static Subproblem *cheapest_step(const Search *search, Slack *slack, int64_t lack, int64_t *step) {
    Subproblem *cheapest = NULL;
    int open = 0;
    for (Subproblem *part = slack->parts; part < slack->parts + slack->count; part++) {
        if (part->bound.exact) continue;
        if (!open++ || price_of_step(search, part) < price_of_step(search, cheapest)) cheapest = part;
    }
    *step = open > 1 ? MIN(lack, (int64_t)search->step[cheapest->set.size]) : lack;
    return cheapest;
}

/* How far the bound is likely to be below the truth. The estimate is made for ranking, and overstates this. */
static double likely_gap(const Search *search, const Subproblem *part) {
    uint32_t size = part->set.size;
    double floor = (double)search->floor.of_part[size];
    double estimate = (double)search->estimate.of_part[size] / (double)search->estimate.miss;
    return size + floor + 0.7 * (estimate - floor) - part->bound.total;
}

/* How far to raise this part's bound. It and the later parts must add `lack` between them. The last guesses of a gap
 * are the dearest to prove, so each part stops short of its likely total, by a margin in proportion to √size. */
static double portion_of(const Search *search, const Subproblem *part, const Subproblem *end, int64_t lack) {
    double kept = -INFINITY;
    /* A part whose gap is already less than it may keep adds nothing, and drops out of the next round. */
    for (int round = 0; round < 3; round++) {
        double gaps = 0, weights = 0;
        for (const Subproblem *each = part; each < end; each++) {
            double gap = likely_gap(search, each), weight = sqrt(each->set.size);
            if (!each->bound.exact && gap > kept * weight) gaps += gap, weights += weight;
        }
        kept = (gaps - (double)lack) / weights;
    }
    return likely_gap(search, part) - kept * sqrt(part->set.size);
}

/* Each step lists a part's guesses anew, which for smaller parts is much of the work. So each gets a single portion. */
static Subproblem *next_portion(const Search *search, Slack *slack, int64_t lack, int64_t *step) {
    Subproblem *end = slack->parts + slack->count;
    while (end > slack->parts && end[-1].bound.exact) end--;
    if (end == slack->parts) return NULL;
    if (slack->parts + slack->next >= end) slack->next = 0;
    for (;;) {
        Subproblem *part = &slack->parts[slack->next++];
        if (part->bound.exact) continue;
        bool takes_all = part + 1 == end || lack > UNWINNABLE / 2;
        double portion = takes_all ? (double)lack : portion_of(search, part, end, lack);
        if (portion < 0.5) continue;
        *step = MIN(lack, (int64_t)ceil(portion));
        return part;
    }
}

Subproblem *next_to_raise(const Search *search, Slack *slack, int64_t lack, int64_t *step) {
    if (!slack->count) return NULL;
    bool large = slack->parts[slack->count - 1].set.size > MIDDLING * (uint32_t)search->work->game->win;
    return (large && lack <= UNWINNABLE / 2 ? cheapest_step : next_portion)(search, slack, lack, step);
}
