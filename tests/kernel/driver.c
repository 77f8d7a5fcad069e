/* Builds trees with the kernel alone, for machines and compilers that Python does not run under.
 *
 * Reads cases of numbers: pegs symbols secrets_repeat guesses_repeat zero wordle allowed method sample small, and then
 * three tables, each after its length. Method 0 adds up the costs of the first table, and 1 takes the largest. Method 2 is
 * the search, which the tables guide, and whose width is `sample`. Prints the outline of each case in hex.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/greedy.inc"
#include "general/tables.h"
#include "pegs/multisets.h"
#include "search/search.h"

enum { PEGS, SYMBOLS, SECRETS_REPEAT, GUESSES_REPEAT, ZERO, WORDLE, ALLOWED, METHOD, SAMPLE, SMALL, FIELDS };

static uint64_t tables[3][1 << 14];

static void build(Game *game, const int *fields, bool has_costs) {
    Set set = {.size = count_codes(game, game->secrets_repeat)};
    uint32_t *numbers = malloc(set.size * sizeof *numbers), sample = (uint32_t)fields[SAMPLE];
    set.codes = malloc(set.size * sizeof *set.codes);
    list_secrets(game, numbers);
    for (uint32_t i = 0; i < set.size; i++) set.codes[i] = code_of_number(game, numbers[i]);

    Work work = {.game = game, .allowed = (Allowed)fields[ALLOWED]};
    if (!start_work(&work, set.size)) abort();
    if (fields[METHOD] < 2) {
        Measure *measure = has_costs ? one_step_measure(&work, set.size, tables[0], fields[METHOD]) : NULL;
        grow(&(Greedy){.work = &work, .measure = measure, .sample = sample}, set);
    } else {
        Search search = {.work = &work, .cache = new_cache(1), .width = sample, .small = (uint32_t)fields[SMALL]};
        search.floor.of_part = tables[0], search.estimate.of_part = tables[1];
        search.capacity = tables[2];
        if (!start_search(&search, set.size)) abort();
        refute(&search, set, &(uint32_t){ANY_GUESS}, 1, UNWINNABLE);
        free_cache(search.cache);
    }
    for (size_t i = 0; i < work.entries * sizeof(OutlineEntry); i++) printf("%02x", ((const uint8_t *)work.outline)[i]);
    printf("\n");
    end_work(&work), free(numbers), free(set.codes);
}

int main(void) {
    for (int fields[FIELDS], lengths[3];;) {
        for (int i = 0; i < FIELDS; i++)
            if (scanf("%d", &fields[i]) != 1) return 0;
        for (int table = 0; table < 3; table++) {
            if (scanf("%d", &lengths[table]) != 1) abort();
            for (int i = 0; i < lengths[table]; i++)
                if (scanf("%" SCNu64, &tables[table][i]) != 1) abort();
        }
        Game game = new_game(fields[PEGS], fields[SYMBOLS], fields[SECRETS_REPEAT], fields[GUESSES_REPEAT],
                             fields[ZERO], fields[WORDLE] ? KERNEL.general : KERNEL.pegs);
        if (fields[WORDLE] ? !add_tables(&game, feedback_named("wordle"), fields[WORDLE], false, NULL, 0)
                           : !(game.multisets = new_multisets(&game)))
            abort();
        build(&game, fields, lengths[0]);
        free_multisets(game.multisets), free_tables(game.tables);
    }
}
