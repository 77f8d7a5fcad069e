/* Evaluating guesses in the general kernel. A guess is costed exactly with a secret in each lane. When few secrets are
 * left, that is done only for the guesses that pass a screen.
 */
#pragma once

#include "hard_mode.inc"
#include "product.inc"

enum { FEW_REPLIES = 12 };

typedef struct {
    Work *work;
    Set set;
    Shorts *secrets, *replies; /* a secret in each lane */
    Shorts *spare;             /* for the screen */
    uint32_t *counts;          /* by reply; all zeros between guesses */
    uint32_t *seen, *sizes;    /* the replies that occur, and the sizes of their parts */
} Evaluator;

static inline size_t count_vectors(const Game *game) {
    return 3 * (size_t)(game->win + 2) * sizeof(uint32_t) / sizeof(Shorts) + 1;
}

static inline size_t general_scratch_bytes(const Game *game, uint32_t secrets) {
    const size_t vectors = count_vectors(game) + (secrets / PAIRS + 1 + MAX_SCREENED) * (size_t)(game->pegs + 2);
    return vectors * sizeof(Shorts) + (is_product(game) ? MIN(secrets, MAX_SCREENED) * (size_t)TAIL_BYTES : 0);
}

TARGET static Evaluator start_evaluator(Work *work, Set set) {
    const Game *game = work->game;
    Evaluator evaluator = {work, set, .counts = memset(work->scratch, 0, (size_t)(game->win + 1) * sizeof(uint32_t))};
    evaluator.seen = evaluator.counts + game->win + 2;
    evaluator.sizes = evaluator.seen + game->win + 2;
    evaluator.replies = (Shorts *)work->scratch + count_vectors(game);
    evaluator.secrets = evaluator.replies + set.size / PAIRS + 1;
    evaluator.spare = evaluator.secrets + (set.size / PAIRS + 1) * (size_t)game->pegs;
    gather(game, set, evaluator.secrets);
    return evaluator;
}

/* Adds to `counts` the replies in so many whole vectors, which a lane must be able to count. */
HOT void count_few_replies(const Shorts *replies, size_t vectors, int win, uint32_t *counts) {
    for (int reply = 0; reply <= win; reply += 3) {
        Shorts tallies[3] = {0};
        for (size_t i = 0; i < vectors; i++) {
            UNROLL
            for (int next = 0; next < 3; next++) tallies[next] -= replies[i] == (int16_t)(reply + next);
        }
        for (int next = 0; next < 3 && reply + next <= win; next++)
            for (int lane = 0; lane < PAIRS; lane++) counts[reply + next] += (uint32_t)tallies[next][lane];
    }
}

/* Fills `counts` and `seen` for a guess, and returns how many replies it listed. The caller clears those counts. */
TARGET static uint32_t count_guess(Evaluator *evaluator, uint32_t number) {
    const Game *game = evaluator->work->game;
    const int win = game->win;
    const uint32_t size = evaluator->set.size;
    Shorts guess[MAX_LIST_PEGS];
    splat_code(game, number, guess);
    SCORE_MANY[game->tables->feedback](game->pegs, guess, evaluator->secrets, (size + PAIRS - 1) / PAIRS,
                                       evaluator->replies);
    const int16_t *replies = (const int16_t *)evaluator->replies;
    uint32_t *counts = evaluator->counts, *seen = evaluator->seen, count = 0, done = 0;
    if (size < 2 * (uint32_t)win) {
        for (; done < size; done++) count += !counts[seen[count] = (uint32_t)replies[done]]++;
        return count;
    }
    for (uint32_t vectors; PAIRS > 1 && win < FEW_REPLIES && size - done >= 4 * PAIRS; done += vectors * PAIRS) {
        vectors = MIN(INT16_MAX, (size - done) / PAIRS);
        count_few_replies(evaluator->replies + done / PAIRS, vectors, win, counts);
    }
    for (; done < size; done++) counts[replies[done]]++;
    for (uint32_t reply = 0; reply <= (uint32_t)win; reply++) count += counts[seen[count] = reply] > 0;
    return count;
}

TARGET static void count_parts(Work *work, Set set, Set guesses, uint32_t *sizes) {
    Evaluator evaluator = start_evaluator(work, set);
    const size_t replies = (size_t)work->game->win + 1;
    for (size_t i = 0; i < guesses.size && !halted(work); i++) {
        count_guess(&evaluator, guesses.codes[i].number);
        memcpy(sizes + i * replies, evaluator.counts, replies * sizeof *sizes);
        memset(evaluator.counts, 0, replies * sizeof *sizes);
    }
}

TARGET static const Code *perfect_general_secret(Work *work, Set set) {
    Evaluator evaluator = start_evaluator(work, set);
    for (const Code *guess = set.codes; guess < set.codes + set.size; guess++) {
        const uint32_t seen = count_guess(&evaluator, guess->number);
        if (seen == set.size) return guess;
        for (uint32_t i = 0; i < seen; i++) evaluator.counts[evaluator.seen[i]] = 0;
    }
    return NULL;
}

/* With `misses_only`, a guess that could win is passed over. */
TARGET static void evaluate_guess(Evaluator *evaluator, uint32_t guess, TopGuesses *list, bool misses_only) {
    Work *work = evaluator->work;
    uint32_t seen = count_guess(evaluator, guess), parts = 0;
    bool wins = evaluator->counts[work->game->win];
    for (uint32_t i = 0; i < seen; i++) {
        evaluator->sizes[parts] = evaluator->counts[evaluator->seen[i]];
        parts += evaluator->seen[i] != (uint32_t)work->game->win;
        evaluator->counts[evaluator->seen[i]] = 0;
    }
    if (!(wins && misses_only)) offer_parts(work, list, guess, wins, evaluator->sizes, parts);
}

TARGET static void evaluate_guesses(Work *work, Set set, Set guesses, TopGuesses *list) {
    Evaluator evaluator = start_evaluator(work, set);
    const Guesses *allowed = allowed_guesses(work);
    for (const Code *guess = guesses.codes; guess < guesses.codes + guesses.size && !halted(work); guess++)
        if (allowed->numbers[place_of(allowed, guess->number)] == guess->number)
            evaluate_guess(&evaluator, guess->number, list, false);
}

/* A guess that is symmetric to an earlier one needs no evaluating. */
HOT bool stands_for_class(const Work *work, uint32_t guess) {
    return work->game->has_list || is_first_of_class(work->symmetry, guess);
}

/* Offers the guesses that cannot win, as long as one that costs `least` is wanted. */
HOT void screen_guesses(Evaluator *evaluator, PairScreen *screen, const Guesses *guesses, TopGuesses *list,
                        uint64_t least, int planes) {
    Work *work = evaluator->work;
    const uint64_t miss = list->measure->miss;
    Bytes *replies = (Bytes *)evaluator->spare;
    uint64_t budget = UINT64_MAX;
    for (uint32_t first = 0; first < guesses->count && wanted(list, least, guesses->numbers[first]); first += LANES) {
        if (!in_share(work, first / LANES)) continue;
        if (budget != budget_for(list, guesses->numbers[first], miss))
            set_budget(screen, list, budget = budget_for(list, guesses->numbers[first], miss));
        uint64_t alive = screen_block(screen, guesses, first, planes, replies) & first_lanes(guesses->count - first);
        for (; alive && !halted(work); alive &= alive - 1) {
            const uint32_t guess = guesses->numbers[first + (uint32_t)__builtin_ctzll(alive)];
            if (stands_for_class(work, guess)) evaluate_guess(evaluator, guess, list, true);
        }
    }
}

TARGET static void evaluate_all(Work *work, Set set, TopGuesses *list) {
    if (halted(work)) return;
    const Game *game = work->game;
    const bool misses = allows_misses(work->allowed), screens = LANES > 1 && set.size <= MAX_SCREENED;
    Evaluator evaluator = start_evaluator(work, set);
    if (!game->has_list) find_symmetry(work->symmetry, game, work->history, work->depth, set);
    /* The secrets come first, since they give a cutoff that rules out most other guesses. */
    for (const Code *secret = set.codes; (screens || !misses) && secret < set.codes + set.size && !halted(work);
         secret++)
        if (wanted(list, 0, secret->number) && (misses || in_share(work, (uint32_t)(secret - set.codes))) &&
            stands_for_class(work, secret->number))
            evaluate_guess(&evaluator, secret->number, list, false);
    const uint64_t least = screens ? even_split(list->measure, set.size, (uint32_t)game->win) + list->measure->miss : 0;
    if (!misses || (screens && (!wanted(list, least, 0) || !list->largest_part))) return;

    const bool by_heads = is_product(game) && !work->every_class;
    Shorts *room = evaluator.spare + 2 * MAX_SCREENED;
    Product product;
    if (by_heads) start_product(&product, work, set, screens ? (uint8_t *)room : NULL);
    const Guesses *guesses = by_heads ? &product.guesses : allowed_guesses(work);
    PairScreen screen;
    start_screen(&screen, game, set, list->measure);
    if (screens && !by_heads) find_rows(&screen, set, guesses, room);
    for (uint32_t i = 0; screens && by_heads && i < set.size; i++)
        screen.rows[i] = (const Bytes *)room + i * TAIL_BYTES / LANES;
    do {
        for (uint32_t place = 0; !screens && place < guesses->count && !halted(work); place++)
            if (in_share(work, place) && stands_for_class(work, guesses->numbers[place]))
                evaluate_guess(&evaluator, guesses->numbers[place], list, false);
        if (screens && planes_of(game) == 1) screen_guesses(&evaluator, &screen, guesses, list, least, 1);
        if (screens && planes_of(game) == 2) screen_guesses(&evaluator, &screen, guesses, list, least, 2);
    } while (by_heads && !halted(work) && next_head(&product) && wanted(list, least, guesses->numbers[0]));
}
