/* Ruling out most guesses on a small set, with a guess in each lane.
 *
 * A part's cost is the sum of what each of its secrets adds to it, and that depends only on how many earlier secrets
 * have the same reply. So comparing the replies in pairs gives the cost, with no counter for each reply.
 */
#pragma once

#include "core/top_guesses.h"
#include "feedback.inc"

enum {
    MAX_SCREENED = 255, /* with more secrets, counting their replies is quicker than comparing them */
    AT_ONCE = 4,        /* the rises of so many secrets add up in a byte */
    USES_FOR_A_ROW = 2, /* a one-step build screens a secret no more often than this */
};

typedef struct {
    const Game *game;
    uint32_t size;
    uint8_t rise[16];     /* what a secret adds after so many others, scaled down and rounded down */
    uint64_t unit, scale; /* a cost of `unit` becomes `scale` */
    int16_t limit;        /* the budget, on the same scale */
    uint8_t most_before;  /* how many earlier secrets may share a secret's reply */
    Shorts *secrets;      /* each in all lanes, unless every one has a row of the table */
    const Bytes *rows[MAX_SCREENED];
} PairScreen;

/* The replies of `count` secrets to a block of guesses, as bytes: `planes` vectors for each secret. */
HOT void score_block(const Game *game, const Shorts *guesses, const Shorts *secrets, uint32_t count, int planes,
                     Bytes *replies) {
    Shorts even[AT_ONCE], odd[AT_ONCE];
    SCORE_MANY[game->tables->feedback](game->pegs, guesses, secrets, count, even);
    SCORE_MANY[game->tables->feedback](game->pegs, guesses + game->pegs, secrets, count, odd);
    for (uint32_t i = 0; i < count; i++) {
        const Unsigned16 a = (Unsigned16)even[i], b = (Unsigned16)odd[i],
                         bytes[2] = {(a & 255) | b << 8, a >> 8 | (b & 0xFF00)};
        for (int plane = 0; plane < planes; plane++) memcpy(replies++, &bytes[plane], LANES);
    }
}

/* A secret's row of the table, or NULL. Threads that both fill a row write to different places. */
TARGET static const Bytes *row_for(const Game *game, uint32_t number) {
    Tables *tables = game->tables;
    const uint32_t rank = rank_of(game, number);
    uint8_t *row = atomic_load_explicit(&tables->rows[rank], memory_order_acquire);
    if (row || atomic_load_explicit(&tables->rows_used, memory_order_relaxed) >= tables->row_count)
        return (const Bytes *)row;
    if (atomic_fetch_add(&tables->uses[rank], 1) < USES_FOR_A_ROW) return NULL;
    const size_t place = atomic_fetch_add(&tables->rows_used, 1), planes = (size_t)planes_of(game);
    if (place >= tables->row_count) return NULL;
    row = tables->table + place * tables->row_bytes;
    Shorts secret[MAX_LIST_PEGS];
    splat_code(game, number, secret);
    for (size_t first = 0; first < game->guess_count; first += LANES)
        score_block(game, (const Shorts *)symbols_at(tables->legal, first, (size_t)game->pegs, LANES), secret, 1,
                    (int)planes, (Bytes *)(row + first * planes));
    atomic_store_explicit(&tables->rows[rank], row, memory_order_release);
    return (const Bytes *)row;
}

HOT void start_screen(PairScreen *screen, const Game *game, Set set, const Measure *measure) {
    const uint64_t *cost = measure->convex;
    screen->game = game, screen->size = set.size, screen->limit = screen->most_before = 0;
    screen->unit = cost[2], screen->scale = MAX(1, 255 / AT_ONCE * cost[2] / (cost[16] - cost[15]));
    for (int before = 0; before < 16; before++)
        screen->rise[before] =
            measure->largest_only
                ? 0
                : (uint8_t)MIN(255 / AT_ONCE, (cost[before + 1] - cost[before]) * screen->scale / screen->unit);
    screen->secrets = NULL;
}

/* Gives the screen each secret's row of the table, or else the secrets, for which `room` is scratch. */
HOT void find_rows(PairScreen *screen, Set set, const Guesses *guesses, Shorts *room) {
    const Game *game = screen->game;
    bool has_rows = guesses == game->tables->legal;
    for (uint32_t i = 0; i < set.size && guesses == game->tables->legal; i++)
        has_rows &= !!(screen->rows[i] = row_for(game, set.codes[i].number));
    screen->secrets = has_rows ? NULL : room;
    for (uint32_t i = 0; i < set.size && !has_rows; i++)
        splat_code(game, set.codes[i].number, room + i * (uint32_t)game->pegs);
}

HOT void set_budget(PairScreen *screen, const TopGuesses *list, uint64_t budget) {
    screen->limit = (int16_t)(budget >> 55 ? INT16_MAX : MIN(INT16_MAX, budget * screen->scale / screen->unit));
    screen->most_before = (uint8_t)MIN(MAX_SCREENED, largest_part_within(list, budget) - 1);
}

/* -1 in the lanes where two replies are the same. */
HOT Bytes same_reply(const Bytes *a, const Bytes *b, int planes) {
    return (Bytes)((a[0] == b[0]) & (a[planes - 1] == b[planes - 1]));
}

/* What `count` more secrets add to the cost. Their replies follow those of the `earlier` ones. */
HOT Bytes add_secrets(const PairScreen *screen, const Bytes *replies, uint32_t earlier, int count, int planes,
                      Bytes *too_large) {
    const Bytes *later = replies + earlier * (uint32_t)planes;
    Bytes before[AT_ONCE] = {0}, cost = {0};
    for (; replies < later; replies += planes) {
        UNROLL
        for (int i = 0; i < count; i++) before[i] -= same_reply(replies, later + i * planes, planes);
    }
    UNROLL
    for (int i = 0; i < count; i++) {
        UNROLL
        for (int other = 0; other < i; other++)
            before[i] -= same_reply(later + other * planes, later + i * planes, planes);
        *too_large |= excess(before[i], splat(screen->most_before));
        cost += lookup(screen->rise, at_most(before[i], 15));
    }
    return cost;
}

HOT void get_replies(const PairScreen *screen, const Guesses *guesses, uint32_t first, uint32_t from, uint32_t count,
                     int planes, Bytes *replies) {
    const Game *game = screen->game;
    replies += from * (uint32_t)planes;
    if (screen->secrets) {
        const Shorts *block = (const Shorts *)symbols_at(guesses, first, (size_t)game->pegs, LANES);
        score_block(game, block, screen->secrets + from * (uint32_t)game->pegs, count, planes, replies);
        return;
    }
    for (uint32_t i = from; i < from + count; i++) {
        const Bytes *row = screen->rows[i] + first / LANES * (uint32_t)planes;
        /* There are too many rows for the processor to see that each is read in order. */
        __builtin_prefetch((const uint8_t *)row + 256);
        for (int plane = 0; plane < planes; plane++) *replies++ = row[plane];
    }
}

/* The lanes of the block from `first` on that may be within the budget. If there are any, `replies` has all theirs. */
HOT uint64_t screen_block(const PairScreen *screen, const Guesses *guesses, uint32_t first, int planes,
                          Bytes *replies) {
    Bytes too_large = {0}, cost = {0};
    uint32_t done = screen->size % AT_ONCE;
    if (done) get_replies(screen, guesses, first, 0, done, planes, replies);
    if (done == 2) cost = add_secrets(screen, replies, 0, 2, planes, &too_large);
    if (done == 3) cost = add_secrets(screen, replies, 0, 3, planes, &too_large);
    /* The even lanes and the odd ones each add up in 16 bits. */
    Unsigned16 even = {0}, odd = {0}, pairs = {0};
    for (;; done += AT_ONCE) {
        memcpy(&pairs, &cost, LANES);
        even += pairs & 255, odd += pairs >> 8;
        pairs = ((Unsigned16)((Shorts)even > screen->limit) & 255) | (Unsigned16)((Shorts)odd > screen->limit) << 8;
        memcpy(&cost, &pairs, LANES);
        const uint64_t alive = zero_lanes(cost | too_large);
        if (!alive || done == screen->size) return alive;
        get_replies(screen, guesses, first, done, AT_ONCE, planes, replies);
        cost = add_secrets(screen, replies, done, AT_ONCE, planes, &too_large);
    }
}
