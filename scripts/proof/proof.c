// A lower bound on the total of every strategy, for black and white pegs. This is the file that a reader must trust.
// T(S) is the least total of guesses that finds each secret of a set S. A guess splits S into parts, one for each
// reply, the win included. The rules are macros: PEGS (at most 9), COLORS (at most 36), SECRETS_REPEAT, GUESSES_REPEAT
// and NO_LEADING_ZERO, whose zero is colour 0. Each secret is a legal guess. CODES, MULTISETS and LANES size arrays.
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#define EACH(i, count) for (int i = 0; i < (count); i++)
#define UNROLLED(i, count) _Pragma("GCC unroll 64") EACH(i, count)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

enum { CLASSES = PEGS + 1, REPLIES = CLASSES * (CLASSES + 1) / 2 - 1, BITS = 8 * LANES, CHUNKS = MULTISETS / BITS + 1 };
typedef uint8_t Bytes __attribute__((vector_size(LANES), aligned(1), may_alias));
typedef uint64_t Bits __attribute__((vector_size(LANES)));
typedef unsigned __int128 Key;
// A code's number is its pegs in base COLORS, and `packed` has 7 bits for each. Its multiset is its count of colours.
typedef struct { Key key; uint64_t packed; int number, multiset; uint8_t peg[PEGS], count[COLORS], repeats; } Code;
// The pegs that one multiset has in common with each multiset m: as bit m of has[][that many], and as a byte.
typedef struct { Bits has[CHUNKS][CLASSES]; uint8_t common[MULTISETS + LANES]; } Row;
typedef struct { uint8_t peg[PEGS], color[COLORS]; } Renaming;
// Always: no guess leaves more than `parts` parts, T >= lower, and T == lower if exact. No rule reads the last two.
typedef struct Set { int *secret, size, parts, lower; bool exact; const struct Set *parent; int guess; } Set;
typedef struct { Key key; int size, parts, lower; bool exact; } Entry;
typedef struct { unsigned part; bool only_cap; int need; } Step;

// The advice, which is in another file. It chooses what to try, and no answer of it can make a bound false.
static Step next_step(const Set *part, int count, int shortfall, bool first_step, float *notes);
static int likely_guess(const Set *set, int need, int tried, int *notes);
static int likely_symmetries(const Set *set, Renaming renaming[256]);
static bool standard_form(const Set *set, Renaming *form), worth_capping(const Set *class);
static void searched(const Set *set);

static Code code[CODES];  // every legal guess; those of multiset m run from first[m] up to first[m + 1]
static int codes, multisets, first[MULTISETS + 1], *by_number;
static uint8_t column[PEGS][CODES + LANES];  // column[p][g] is code[g].peg[p]
static Row *row[MULTISETS];
static Entry (*cache)[2];
static size_t buckets;
static bool locked[1 << 16];

// A reply is the blacks and the pegs in common (blacks plus whites). Adding 63 carries where two pegs differ.
static int blacks(int guess, int secret) {
    const uint64_t ones = 0x0102040810204081;
    return PEGS - __builtin_popcountll(((code[guess].packed ^ code[secret].packed) + 63 * ones) & 64 * ones);
}
static int count_common(const Code *a, const Code *b) {
    int total = 0;
    EACH(c, COLORS) total += MIN(a->count[c], b->count[c]);
    return total;
}
static int common(int multiset, int secret) { return row[code[secret].multiset]->common[multiset]; }

// RULE 1, counting. If no guess leaves more than k parts of a set, the same holds of its subsets. The secrets found
// within t turns differ in their first t - 1 replies, so there are at most k^(t - 1). And a total is the sum, over
// t = 0, 1, 2..., of the secrets not found within t turns.
static int counting(int size, int k) {
    int total = size;
    for (int found = 1; found < size; found *= k) total += size - found;
    return total;
}

// The first four terms, in each lane, for secrets that lie in at most `sets` sets. Overflow only lowers a bound.
static void add_counting(uint16_t *restrict bound, const uint16_t *restrict size, uint16_t sets, int k) {
    uint16_t second = sets * k, third = sets * k * k;
    EACH(l, LANES) bound[l] += 4 * size[l] - MIN(size[l], sets) - MIN(size[l], second) - MIN(size[l], third);
}

// RULE 2, multisets. The pegs in common depend only on a guess's multiset, which so sorts the secrets into classes.
// With c in common there are 0 to c blacks, but if all are in common, one peg alone cannot be out of place.
static int replies(int c) { return c < PEGS ? c + 1 : PEGS; }

// Counts to n in each bit's lane: over[j] is set once more than j of the calls had that bit.
static inline void count_up(Bits *over, int n, Bits bits) {
    UNROLLED(j, n - 1) over[n - 1 - j] |= over[n - 2 - j] & bits;
    over[0] |= bits;
}

// A class gives at most as many parts as it has secrets, or replies. The sum caps every guess of the multiset.
static void cap(Set *set) {
    Bits some_over[REPLIES] = {0};
    EACH(chunk, CHUNKS) {
        Bits secrets_over[CLASSES][PEGS] = {0}, parts_over[REPLIES] = {0};
        EACH(i, set->size) {
            const Bits *has = row[code[set->secret[i]].multiset]->has[chunk];
            UNROLLED(c, CLASSES) count_up(secrets_over[c], replies(c), has[c]);
        }
        UNROLLED(c, CLASSES) UNROLLED(j, replies(c)) count_up(parts_over, REPLIES, secrets_over[c][j]);
        UNROLLED(j, REPLIES) some_over[j] |= parts_over[j];
    }
    for (uint64_t any = 0; !any && set->parts > 1; set->parts -= !any)
        EACH(word, LANES / 8) any |= some_over[set->parts - 1][word];
    set->lower = MAX(set->lower, counting(set->size, set->parts));
}

static void classify(const Set *set, int multiset, Set class[CLASSES], int *room) {
    int *end[CLASSES], n = set->size;
    EACH(c, CLASSES) end[c] = room + c * n;
    EACH(i, n) *end[common(multiset, set->secret[i])]++ = set->secret[i];
    EACH(c, CLASSES) class[c] = (Set){.secret = room + c * n, .size = end[c] - (room + c * n), .parts = set->parts};
}

// size[v][l] counts the secrets that give v: blacks against guess `from + l`, or pegs in common with that multiset.
static inline void tally(const Set *set, bool of_blacks, int from, int values, uint16_t size[CLASSES][LANES]) {
    memset(size, 0, values * sizeof *size);
    for (int done = 0; done < set->size; done += 255) {
        Bytes count[CLASSES] = {0};
        EACH(i, MIN(set->size - done, 255)) {
            const Code *secret = &code[set->secret[done + i]];
            Bytes value = of_blacks ? (Bytes){0} : *(Bytes *)&row[secret->multiset]->common[from];
            if (of_blacks) UNROLLED(p, PEGS) value -= (Bytes)(*(Bytes *)&column[p][from] == secret->peg[p]);
            UNROLLED(v, values) count[v] -= (Bytes)(value == (uint8_t)v);  // a true lane is -1
        }
        UNROLLED(v, values) EACH(l, LANES) size[v][l] += count[v][l];
    }
}

// RULE 3, symmetry. To reorder the pegs and rename the colours, in guess and secret alike, keeps every reply. If it
// keeps the legal guesses too, it turns each strategy for a set into one for the renamed set, with the same total.
static bool is_legal(const Renaming *renaming) {
    uint64_t pegs = 0, colors = 0;
    EACH(p, PEGS) pegs |= 1ull << MIN(renaming->peg[p], PEGS);
    EACH(c, COLORS) colors |= 1ull << MIN(renaming->color[c], COLORS);
    if (NO_LEADING_ZERO && (renaming->peg[0] != 0 || renaming->color[0] != 0)) return false;
    return pegs == (1ull << PEGS) - 1 && colors == (1ull << COLORS) - 1;
}

static int renamed(const Renaming *renaming, int original) {
    int number = 0;
    UNROLLED(p, PEGS) number = number * COLORS + renaming->color[code[original].peg[renaming->peg[p]]];
    return by_number[number];
}

// Each code has 128 random bits, and a set is known by their sum. Two sets that differ match with chance 2^-128.
static Key key_of(const Set *set, const Renaming *renaming) {
    Key key = 0;
    EACH(i, set->size) key += code[renaming ? renamed(renaming, set->secret[i]) : set->secret[i]].key;
    return key;
}

// So a set may be cached under the key of any renaming of it. This merges what the cache knows into the set.
static void consult(Set *set, bool store) {
    Renaming form;
    Key key = key_of(set, standard_form(set, &form) && is_legal(&form) ? &form : NULL);
    size_t at = (uint64_t)key % buckets;
    while (__atomic_test_and_set(&locked[(uint16_t)at], __ATOMIC_ACQUIRE)) continue;
    Entry *pair = cache[at], *entry = &pair[pair[0].key != key && (pair[1].key == key || pair[1].size < pair[0].size)];
    if (entry->key == key) {
        set->parts = MIN(set->parts, entry->parts);
        set->lower = MAX(set->lower, entry->lower);
        set->exact |= entry->exact;
    }
    if (store) *entry = (Entry){key, set->size, set->parts, set->lower, set->exact};
    __atomic_clear(&locked[(uint16_t)at], __ATOMIC_RELEASE);
}

// And a renaming that keeps the set gives a guess and its image one total, so only the earlier need be tried.
static int earliest_image(const Renaming *symmetry, int count, int guess) {
    int earliest = guess;
    EACH(i, count) earliest = MIN(earliest, renamed(&symmetry[i], guess));
    return earliest;
}

static void search(Set *set, int need);

// RULE 4, one guess. Its least total is n, plus T of each part but the win. This returns that or `need`, the lower.
static int try_guess(const Set *set, const Set class[CLASSES], int guess, int need) {
    int room[CLASSES * set->size], *spare = room, total = set->size, count = 0;
    Set part[REPLIES];
    EACH(c, CLASSES) {
        int *end[CLASSES], n = class[c].size;
        EACH(b, CLASSES) end[b] = spare + b * n;
        EACH(i, n) *end[blacks(guess, class[c].secret[i])]++ = class[c].secret[i];
        EACH(b, MIN(c + 1, PEGS)) {
            int size = end[b] - (spare + b * n), parts = MIN(size, class[c].parts), lower = counting(size, parts);
            if (size == set->size) return need;  // a guess that tells nothing is in no best strategy
            if (size > 2) part[count++] = (Set){spare + b * n, size, parts, lower, false, set, guess};
            total += lower;  // for one or two secrets it is exact: guess each in turn
        }
        spare += CLASSES * n;
    }
    float notes[2 * REPLIES];
    for (int open = count, first_step = true; open > 0 && total < need; first_step = false) {
        Step step = next_step(part, count, need - total, first_step, notes);
        Set *chosen = &part[step.part % count];
        if (chosen->exact) continue;
        total -= chosen->lower;
        if (step.only_cap) cap(chosen);
        else search(chosen, step.need);
        total += chosen->lower;
        open -= chosen->exact;
    }
    return MIN(total, need);
}

// The same over the guesses from `from` up to `to`, of one multiset. Rule 1, on their parts' sizes, spares most a try.
static int try_guesses(const Set *set, int from, int to, const Renaming *symmetry, int symmetries, int best) {
    int room[CLASSES * set->size];
    Set class[CLASSES];
    classify(set, code[from].multiset, class, room);
    EACH(c, CLASSES) if (worth_capping(&class[c])) cap(&class[c]);  // each part is a subset of its class
    for (; from < to; from += LANES) {
        uint16_t size[CLASSES][LANES], bound[LANES] = {0};
        UNROLLED(c, CLASSES) {
            tally(&class[c], true, from, MIN(c + 1, PEGS), size);
            EACH(b, MIN(c + 1, PEGS)) add_counting(bound, size[b], 1, class[c].parts);
        }
        for (int g = from; g < MIN(from + LANES, to) && set->lower < best; g++)
            if (set->size + bound[g - from] < best && earliest_image(symmetry, symmetries, g) == g)
                best = try_guess(set, class, g, best);
    }
    return best;
}

// RULE 5, every guess. T is the least total of any guess. On return the set is exact, or its bound is at least `need`.
static void search(Set *set, int need) {
    consult(set, false);
    if (set->exact || set->lower >= need) return;
    cap(set);
    Renaming symmetry[256];
    int offered = likely_symmetries(set, symmetry), symmetries = 0, best = need, notes[64];
    EACH(i, MIN(offered, 256)) if (is_legal(&symmetry[i]) && key_of(set, &symmetry[i]) == key_of(set, NULL))
        symmetry[symmetries++] = symmetry[i];
    for (int i = 0, g; set->lower < best && (g = likely_guess(set, best, i, notes)) >= 0 && g < codes; i++)
        best = try_guesses(set, g, g + 1, symmetry, symmetries, best);
    for (int from = 0; from < multisets && set->lower < best; from += LANES) {
        // Rule 1 bounds a whole multiset, since each class lies in few parts. One may be the win, which costs 1 less.
        uint16_t size[CLASSES][LANES], bound[LANES] = {0};
        tally(set, false, from, CLASSES, size);
        EACH(c, CLASSES) add_counting(bound, size[c], replies(c), set->parts);
        EACH(l, MIN(LANES, multisets - from)) {
            int m = from + l, lower = set->size + bound[l] - (size[PEGS][l] > 0);
            // If one guess has an image in an earlier multiset, so have all its arrangements.
            if (MAX(lower, set->lower) < best && earliest_image(symmetry, symmetries, first[m]) >= first[m])
                best = try_guesses(set, first[m], first[m + 1], symmetry, symmetries, best);
        }
    }
    set->exact = best < need;
    set->lower = MAX(set->lower, best);
    consult(set, true);
    searched(set);
}

static int by_multiset(const void *left, const void *right) {
    const Code *a = left, *b = right;
    return memcmp(b->count, a->count, COLORS) ?: a->number - b->number;
}

// Lists the legal guesses, and says whether they fit. The cache's memory comes zeroed.
bool set_up(void *memory, size_t bytes) {
    int numbers = 1;
    EACH(p, PEGS) numbers *= COLORS;
    by_number = calloc(numbers, sizeof(int)), cache = memory, buckets = bytes / sizeof *cache;
    EACH(number, numbers) {
        Code new = {.number = number};
        for (int p = PEGS - 1, rest = number; p >= 0; p--, rest /= COLORS) new.peg[p] = rest % COLORS;
        EACH(p, PEGS) new.repeats |= new.count[new.peg[p]]++ > 0, new.packed = new.packed << 7 | new.peg[p];
        if ((new.repeats && !GUESSES_REPEAT) || (NO_LEADING_ZERO && new.peg[0] == 0)) continue;
        if (codes == CODES || getentropy(&new.key, sizeof(Key)) != 0) return false;
        code[codes++] = new;
    }
    qsort(code, codes, sizeof(Code), by_multiset);
    EACH(g, codes) {
        if (g == 0 || count_common(&code[g - 1], &code[g]) < PEGS) multisets++;
        if (multisets > MULTISETS) return false;
        code[g].multiset = multisets - 1, first[multisets] = g + 1, by_number[code[g].number] = g;
        EACH(p, PEGS) column[p][g] = code[g].peg[p];
    }
    return true;
}

// The secrets that fit a history, whose turns are a guess's number, its blacks and its whites. It makes their rows.
static Set position(const int (*history)[3], int turns) {
    Set set = {.secret = malloc(codes * sizeof(int)), .parts = REPLIES};
    EACH(s, codes) {
        bool fits = SECRETS_REPEAT || !code[s].repeats;
        EACH(t, turns) fits = fits && blacks(by_number[history[t][0]], s) == history[t][1] &&
                              count_common(&code[by_number[history[t][0]]], &code[s]) == history[t][1] + history[t][2];
        if (fits) set.secret[set.size++] = s;
        if (!fits || __atomic_load_n(&row[code[s].multiset], __ATOMIC_ACQUIRE)) continue;
        Row *new = memset(aligned_alloc(LANES, sizeof(Row)), 0, sizeof(Row));
        EACH(m, multisets) new->common[m] = count_common(&code[first[m]], &code[s]);
        EACH(m, multisets) new->has[m / BITS][new->common[m]][m % BITS / 64] |= 1ull << m % 64;
        __atomic_store_n(&row[code[s].multiset], new, __ATOMIC_RELEASE);
    }
    return set;
}

// A lower bound on T after a history, which is T itself if it is below `need`. `known` is 0, or an earlier run's bound.
int prove(const int (*history)[3], int turns, int need, int known) {
    Set set = position(history, turns);
    set.lower = MAX(known, counting(set.size, set.parts));
    consult(&set, true);
    search(&set, need);
    free(set.secret);
    return set.lower;
}
