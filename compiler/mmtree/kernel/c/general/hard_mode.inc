/* Wordle's hard mode: a guess keeps each green in its place, and holds a symbol as often as a turn has marked it.
 *
 * The allowed guesses only dwindle, so those after a turn are picked from those before it. Two histories that leave the
 * same secrets may allow different guesses, so the cache's key has the hints too.
 */
#pragma once

#include "core/work.h"
#include "feedback.inc"

enum { GREY, YELLOW, GREEN };

/* What one turn asks of later guesses, by the pegs of its own guess. */
typedef struct {
    int16_t symbol[MAX_PEGS];
    uint8_t mark[MAX_PEGS];
    uint8_t copy[MAX_PEGS]; /* a marked peg is the first, the second and so on to be marked with its symbol */
} Hints;

HOT Hints hints_of(const Game *game, Turn turn) {
    Hints hints = {0};
    const int16_t *symbols = symbols_of(game, turn.guess);
    for (int peg = game->pegs; peg--; turn.reply /= 3) {
        hints.symbol[peg] = symbols[peg * PAIRS], hints.mark[peg] = (uint8_t)(turn.reply % 3);
        for (int later = peg; hints.mark[peg] && later < game->pegs; later++)
            hints.copy[peg] += hints.mark[later] && hints.symbol[later] == hints.symbol[peg];
    }
    return hints;
}

/* Each green and each marked copy counts once, however many turns have shown it. */
TARGET static uint64_t hash_hints(const Work *work) {
    uint32_t facts[4 * MAX_PEGS], count = 0;
    uint64_t hash = 0;
    for (int turn = 0; turn < work->depth && work->allowed == HARD_MODE; turn++) {
        const Hints hints = hints_of(work->game, work->history[turn]);
        for (int peg = 0; peg < work->game->pegs; peg++)
            for (int mark = YELLOW; mark <= hints.mark[peg]; mark++) {
                const uint32_t which = mark == GREEN ? MAX_PEGS + 1 + (uint32_t)peg : hints.copy[peg];
                uint32_t seen = 0, fact = facts[count] = which << 16 | (uint16_t)hints.symbol[peg];
                while (facts[seen] != fact) seen++;
                if (seen == count) count++, hash += splitmix(fact);
            }
    }
    return hash;
}

TARGET static void keep_to_hints(const Game *game, const Guesses *from, Turn turn, Guesses *kept) {
    const Hints hints = hints_of(game, turn);
    const size_t pegs = (size_t)game->pegs;
    kept->count = 0;
    for (uint32_t first = 0; first < from->count; first += LANES) {
        uint64_t lanes = 0;
        for (uint32_t half = 0; half < LANES / PAIRS; half++) {
            const Shorts *guess = (const Shorts *)symbols_at(from, first + half, pegs, LANES);
            Shorts breaks = {0};
            for (size_t peg = 0; peg < pegs; peg++) {
                const Shorts symbol = (Shorts){0} + hints.symbol[peg];
                if (hints.mark[peg] == GREEN) breaks |= guess[peg] != symbol;
                if (hints.mark[peg] == YELLOW || hints.copy[peg] > 1)
                    breaks |= copies_of(symbol, guess, game->pegs) < (int16_t)hints.copy[peg];
            }
            Bytes bytes;
            memcpy(&bytes, &breaks, sizeof bytes);
            lanes |= (zero_lanes(bytes) & 0x5555555555555555) << half;
        }
        for (lanes &= first_lanes(from->count - first); lanes; lanes &= lanes - 1) {
            const uint32_t place = first + (uint32_t)__builtin_ctzll(lanes);
            const uint16_t *symbols = symbols_at(from, place, pegs, LANES);
            uint16_t *copy = symbols_at(kept, kept->count, pegs, LANES);
            for (size_t peg = 0; peg < pegs; peg++) copy[peg * PAIRS] = symbols[peg * PAIRS];
            kept->numbers[kept->count++] = from->numbers[place];
        }
    }
}

/* The guesses that keep to the work's history. The lists of earlier calls serve as far as their histories agree. */
TARGET static const Guesses *allowed_guesses(Work *work) {
    const Guesses *allowed = work->game->tables->legal;
    for (int depth = 0; depth < work->depth && work->allowed == HARD_MODE; depth++) {
        const Turn turn = work->history[depth];
        Guesses **kept = &work->allowed_after[depth];
        if (!*kept || memcmp(&(*kept)->after, &turn, sizeof turn)) {
            if ((work->out_of_memory |= !*kept && !(*kept = new_guesses(work->game)))) break;
            (*kept)->after = turn;
            if (kept[1]) kept[1]->after.guess = UINT32_MAX;
            /* A reply of all greys asks nothing. */
            if (turn.reply) keep_to_hints(work->game, allowed, turn, *kept);
        }
        if (turn.reply) allowed = *kept;
    }
    return allowed;
}
