// What changes only the time: estimates, the order of work, and renamings that may help. proof.c checks every answer.
// Nothing here searches, or touches the cache.
#ifndef LANES
#if defined(__AVX512BW__)
#define LANES 64
#elif defined(__AVX2__)
#define LANES 32
#else
#define LANES 16
#endif
#endif
#include "proof.c"

#include <math.h>

// The sizes of set at which a method starts to pay, as tuned on 5 pegs and 8 colours.
enum { TINY = 9, CLASS_CAPPED = 12, RECALLED = 100, ORDERED = 150, PLAYED_OUT = 400, RENAMED = COLORS > 10 ? 3 : 40 };
enum { WIDE = 12 };

// The two estimates are fitted to positions of 5 pegs and 8 colours.
static float by_size(int n) { return n < 3 ? counting(n, 2) : n * (1.32f + 0.345f * logf(n)); }

static float by_cap(const Set *set) {
    float n = set->size, k = set->parts, crowd = MAX(0, n / k - 2);
    return 3 * n - k - 1 + MIN(2.2f, 0.16f * (n - 2.5f)) + (crowd < 9 ? crowd * crowd : 18 * crowd - 81) * k / 24;
}

typedef struct { float cost; int choice; } Ranked;

// Keeps the `most` cheapest, in order. Of equal costs it keeps one, since those are mostly alike by symmetry.
static void keep(Ranked *top, int *count, int most, Ranked new) {
    if (*count == most && top[most - 1].cost <= new.cost) return;
    EACH(i, *count) if (fabsf(top[i].cost - new.cost) < 1e-3f) return;
    int i = *count < most ? (*count)++ : most - 1;
    for (; i > 0 && top[i - 1].cost > new.cost; i--) top[i] = top[i - 1];
    top[i] = new;
}

// The guesses whose parts have the best sizes, among the multisets whose classes have.
static int shortlist(const Set *set, int most, Ranked *guess) {
    Ranked multiset[64];
    int wide = MIN(4 + set->size / 50, 64), chosen = 0, count = 0, room[CLASSES * set->size];
    uint16_t size[CLASSES][LANES];
    for (int from = 0; from < multisets; from += LANES) {
        float cost[LANES] = {0};
        tally(set, false, from, CLASSES, size);
        EACH(c, CLASSES) EACH(l, LANES) cost[l] += size[c][l] * sqrtf(sqrtf(size[c][l] / (1 + 0.6f * c)));
        EACH(l, MIN(LANES, multisets - from)) keep(multiset, &chosen, wide, (Ranked){cost[l], from + l});
    }
    EACH(i, chosen) {
        Set class[CLASSES];
        int m = multiset[i].choice;
        classify(set, m, class, room);
        for (int from = first[m]; from < first[m + 1]; from += LANES) {
            float cost[LANES] = {0};
            EACH(c, CLASSES) {
                tally(&class[c], true, from, CLASSES, size);
                EACH(b, MIN(c + 1, PEGS)) EACH(l, LANES) cost[l] += size[b][l] * sqrtf(sqrtf(size[b][l]));
            }
            EACH(l, MIN(LANES, first[m + 1] - from)) keep(guess, &count, most, (Ranked){cost[l], from + l});
        }
    }
    return count;
}

// A likely T: the best of a few guesses, each played out until its parts are small.
static float play_out(const Set *set, int width) {
    Ranked guess[64];
    float best = INFINITY;
    int count = shortlist(set, width, guess), room[CLASSES * set->size], secret[set->size];
    EACH(i, count) {
        Set class[CLASSES];
        float total = set->size;
        classify(set, code[guess[i].choice].multiset, class, room);
        EACH(c, CLASSES) EACH(b, MIN(c + 1, PEGS)) {
            Set part = {.secret = secret, .parts = set->parts};
            EACH(s, class[c].size)
                if (blacks(guess[i].choice, class[c].secret[s]) == b) secret[part.size++] = class[c].secret[s];
            if (part.size <= TINY || part.size == set->size) total += by_size(part.size);
            else if (part.size >= 100) total += play_out(&part, MAX(width / 2, 1));
            else total += (cap(&part), by_cap(&part));
        }
        best = MIN(best, total);
    }
    return best;
}

// First the parts are capped and looked up, the largest first. Then their likely totals exceed the need by some slack.
// That is shared out, mostly to the large parts, since a bound costs more the nearer it is to the truth.
static Step next_step(const Set *part, int count, int shortfall, bool first_step, float *notes) {
    enum { NEW = -3, CAPPED, READY };
    float *likely = notes, *weight = notes + count;
    if (first_step) EACH(i, count) likely[i] = part[i].size > TINY ? NEW : READY;
    int pick = -1;
    EACH(i, count) if (likely[i] < READY && !part[i].exact && (pick < 0 || part[i].size > part[pick].size)) pick = i;
    if (pick >= 0) {
        bool capped = likely[pick] == CAPPED;
        likely[pick] = !capped && part[pick].size >= RECALLED ? CAPPED : READY;
        // A search with no need only consults the cache.
        return (Step){pick, .only_cap = !capped};
    }
    // The parts of the position in hand cost most. They repay better estimates, and more slack for the largest.
    bool at_top = !part->parent->parent;
    int played_out = at_top ? PLAYED_OUT / 2 : PLAYED_OUT;
    float gap[REPLIES], share[REPLIES], slack = -shortfall, shares = 0;
    EACH(i, count) {
        int n = part[i].size;
        if (likely[i] == READY && !part[i].exact) {
            // A little too much is better than too little, which makes a part's neighbours work harder.
            if (n <= TINY) likely[i] = by_size(n);
            else if (n < played_out) likely[i] = by_cap(&part[i]) + MIN(MAX(n - 16, 0) / 4.f, 1.5f);
            else likely[i] = play_out(&part[i], WIDE);
            weight[i] = n * sqrtf(n) * (at_top ? powf(MAX(n / 60.f, 1), 2.5f) : 1);
        }
        slack += gap[i] = part[i].exact ? 0 : MAX(likely[i] - part[i].lower, 0.3f);
        shares += share[i] = part[i].exact ? 0 : weight[i];
    }
    // A part whose share would cover its gap is left as it is.
    for (bool again = slack > 0; again;) {
        again = false;
        EACH(i, count) if (share[i] > 0 && gap[i] * shares < slack * share[i]) {
            slack -= gap[i], shares -= share[i], share[i] = 0;
            again = true;
        }
    }
    // The smallest part that is worth a raise goes first, so that the large ones can make up for what it lacks.
    float top = -INFINITY, raise = 0;
    EACH(i, count) if (!part[i].exact) {
        float wanted = share[i] > 0 ? gap[i] - slack * share[i] / MAX(shares, share[i]) : 0;
        float rank = wanted >= 0.5f ? 1e7f / part[i].size + 1 : wanted;
        if (rank > top) top = rank, pick = i, raise = wanted + 0.9f;
    }
    return (Step){pick, .need = part[pick].lower + MAX(1, (int)MIN(raise, shortfall))};
}

static bool worth_capping(const Set *class) { return class->size > CLASS_CAPPED; }

// The driver hands out the guesses of the position in hand among its threads: a number, or -1 when all are tried.
int (*next_number)(void);

// Elsewhere, if the need may be too high, a few good guesses lower it before the rest are tried.
static int likely_guess(const Set *set, int need, int tried, int *notes) {
    if (!set->parent) {
        int number = next_number();
        return number < 0 ? -1 : by_number[number];
    }
    if (tried == 0) {
        if (set->size < ORDERED || (set->size < PLAYED_OUT && need < by_cap(set) - set->size / 50)) return -1;
        Ranked top[32];
        int count = shortlist(set, MIN(2 + set->size / 50, 32), top);
        EACH(i, count + 1) notes[i] = i < count ? top[i].choice : -1;
    }
    return notes[tried];
}

// Renamings are found from how often each peg has each colour.
static void count_colors(const Set *set, int count[PEGS][COLORS]) {
    memset(count, 0, sizeof(int[PEGS][COLORS]));
    EACH(i, set->size) UNROLLED(p, PEGS) count[p][code[set->secret[i]].peg[p]]++;
}

static uint32_t mix(uint32_t x) {
    x *= 0x9e3779b1;
    x = (x ^ x >> 15) * 0x85ebca6b;
    return x ^ x >> 13;
}

// Orders the pegs, then the colours, by marks that no renaming changes.
static bool standard_form(const Set *set, Renaming *form) {
    if (set->size < RENAMED) return false;
    int count[PEGS][COLORS], used = 0;
    uint32_t mark[COLORS] = {0};
    count_colors(set, count);
    EACH(p, PEGS) EACH(c, COLORS) mark[c] += mix(count[p][c] + 1);
    EACH(place, PEGS) {
        int best = -1;
        uint32_t top = 0;
        EACH(p, NO_LEADING_ZERO && place == 0 ? 1 : PEGS) if (!(used >> p & 1)) {
            uint32_t sum = 0;
            EACH(c, COLORS) sum += mix(mark[c] + count[p][c]);
            if (best < 0 || sum > top) best = p, top = sum;
        }
        used |= 1 << best;
        form->peg[place] = best;
        EACH(c, COLORS) mark[c] = mix(mark[c] + count[best][c]);
    }
    if (NO_LEADING_ZERO) mark[0] = 0;
    EACH(c, COLORS) {
        form->color[c] = 0;
        EACH(d, COLORS) form->color[c] += mark[d] < mark[c] || (mark[d] == mark[c] && d < c);
    }
    return true;
}

// Adds each order of the pegs that starts as `new` does, with a renaming of the colours that keeps the counts.
static int reorder(int count[PEGS][COLORS], Renaming new, int place, int used, Renaming *renaming, int found) {
    uint64_t taken = 0;
    EACH(c, COLORS) {
        int image = -1;
        for (int d = 0; d < COLORS && image < 0; d++) {
            bool same = !(taken >> d & 1);
            EACH(p, place) same &= count[p][d] == count[new.peg[p]][c];
            if (same) image = d;
        }
        if (image < 0) return found;
        taken |= 1ull << image;
        new.color[c] = image;
    }
    bool moved = false;
    EACH(p, place) moved |= new.peg[p] != p;
    if (place == PEGS && moved) renaming[found++] = new;
    EACH(p, PEGS) if (place < PEGS && !(used >> p & 1) && found < 256) {
        new.peg[place] = p;
        found = reorder(count, new, place + 1, used | 1 << p, renaming, found);
    }
    return found;
}

static int likely_symmetries(const Set *set, Renaming renaming[256]) {
    if (set->size < RENAMED) return 0;
    int count[PEGS][COLORS], found = 0;
    count_colors(set, count);
    Renaming none;
    EACH(p, PEGS) none.peg[p] = p;
    EACH(c, COLORS) none.color[c] = c;
    // Each colour is swapped with the next that has the same counts.
    EACH(c, COLORS) for (int d = c + 1; d < COLORS; d++) {
        bool same = true;
        EACH(p, PEGS) same &= count[p][c] == count[p][d];
        if (!same) continue;
        renaming[found] = none;
        renaming[found].color[c] = d;
        renaming[found++].color[d] = c;
        break;
    }
    return reorder(count, none, 0, 0, renaming, found);
}

// The driver is told each bound that is worth a checkpoint, with the turns that lead there from the position in hand.
void (*on_bound)(const int (*history)[3], int turns, int size, int lower);

static void searched(const Set *set) {
    if (!set->parent || set->size < (set->parent->parent ? 2000 : 100)) return;
    int turns = 0;
    for (const Set *at = set; at->parent; at = at->parent) turns++;
    int history[turns][3], t = turns, secret = set->secret[0];
    for (const Set *at = set; at->parent; at = at->parent) {
        history[--t][0] = code[at->guess].number;
        history[t][1] = blacks(at->guess, secret);
        history[t][2] = common(code[at->guess].multiset, secret) - history[t][1];
    }
    on_bound(history, turns, set->size, set->lower);
}

int estimate(const int (*history)[3], int turns) {
    Set set = position(history, turns);
    int total = play_out(&set, WIDE) + 0.5f;
    free(set.secret);
    return total;
}

// The numbers of up to 32 likely guesses, and then perhaps of every guess that a search would try.
int list_guesses(const int (*history)[3], int turns, bool every, int *number) {
    Set set = position(history, turns);
    Renaming symmetry[256];
    Ranked top[64];
    int symmetries = 0, renamings = likely_symmetries(&set, symmetry), count = 0, likely = shortlist(&set, 32, top);
    EACH(i, renamings) if (is_legal(&symmetry[i])) symmetry[symmetries++] = symmetry[i];
    EACH(i, likely) {
        int guess = top[i].choice;
        while (earliest_image(symmetry, symmetries, guess) < guess) guess = earliest_image(symmetry, symmetries, guess);
        number[count++] = code[guess].number;
    }
    if (every) EACH(g, codes) if (earliest_image(symmetry, symmetries, g) == g) number[count++] = code[g].number;
    free(set.secret);
    return count;
}
