#include "tables.h"

#include "core/memory.h"
#include "core/operations.h"

#define NAME_OF(name, function) name,

int feedback_named(const char *name) {
    static const char *const names[] = {FEEDBACK_RULES(NAME_OF)};
    int feedback = sizeof names / sizeof *names;
    while (feedback-- && strcmp(names[feedback], name)) continue;
    return feedback;
}

Guesses *new_guesses(const Game *game) {
    const size_t room = (game->guess_count / MAX_LANES + 1) * (size_t)MAX_LANES;
    _Static_assert(sizeof(Guesses) <= MAX_LANES, "the vectors follow it");
    Guesses *guesses = new_vectors(MAX_LANES + room * (sizeof(uint32_t) + (size_t)game->pegs * sizeof(uint16_t)), true);
    if (!guesses) return NULL;
    guesses->numbers = (uint32_t *)((uint8_t *)guesses + MAX_LANES);
    guesses->symbols = (uint16_t *)(guesses->numbers + room);
    return guesses;
}

bool add_tables(Game *game, int feedback, int replies, bool pegs_alike, const uint8_t *list, uint32_t count) {
    const size_t lanes = (size_t)game->operations->lanes, pegs = (size_t)game->pegs;
    game->win = replies - 1, game->pegs_alike = pegs_alike, game->has_list = list;
    count = game->guess_count = list ? count : game->guess_count;
    Tables *tables = game->tables = calloc(1, sizeof *tables);
    if (!tables || !(tables->legal = new_guesses(game))) return false;
    tables->feedback = feedback, tables->legal->count = count;
    for (uint32_t rank = 0; rank < count; rank++) {
        const Code code = nth_guess(game, rank);
        tables->legal->numbers[rank] = code.number;
        uint16_t *symbols = symbols_at(tables->legal, rank, pegs, lanes);
        for (size_t peg = 0, at = 2 * rank * pegs; peg < pegs; peg++, at += 2)
            symbols[peg * MAX(1, lanes / 2)] = list ? (uint16_t)(list[at] | list[at + 1] << 8) : code.symbol[peg];
    }
    tables->row_bytes = (count / lanes + 1) * lanes * (size_t)planes_of(game);
    tables->row_count = (uint32_t)MIN(count, MAX_TABLE_BYTES / tables->row_bytes);
    tables->table = new_vectors(tables->row_count * tables->row_bytes, false);
    if (!tables->table) tables->row_count = 0; /* it only saves time */
    tables->rows = calloc(count, sizeof *tables->rows);
    tables->uses = calloc(count, sizeof *tables->uses);
    return tables->rows && tables->uses;
}

void free_tables(Tables *tables) {
    if (tables) free_vectors(tables->legal), free(tables->rows), free(tables->uses), free_vectors(tables->table);
    free(tables);
}
