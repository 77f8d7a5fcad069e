#include "work.h"

#include "memory.h"

void *allocate(Work *work, size_t bytes) {
    void *memory = malloc(bytes ? bytes : 1);
    work->out_of_memory |= !memory;
    return memory;
}

void *allocate_vectors(Work *work, size_t bytes, bool zeroed) {
    void *memory = new_vectors(bytes, zeroed);
    work->out_of_memory |= !memory;
    return memory;
}

void *reserve(Work *work, void *items, size_t *capacity, size_t count, size_t size) {
    if (count <= *capacity) return items;
    void *grown = realloc(items, (2 * count + 64) * size);
    if (grown) *capacity = 2 * count + 64;
    work->out_of_memory |= !grown;
    return grown ? grown : items;
}

bool start_work(Work *work, uint32_t secrets) {
    /* A guess either wins or splits, so an outline has under two entries a secret, and one for a forced guess. */
    work->outline = allocate_vectors(work, (2 * (size_t)secrets + 1) * sizeof(OutlineEntry), false);
    work->replies = allocate(work, secrets * sizeof *work->replies);
    work->spare = allocate_vectors(work, secrets * sizeof(Code), false);
    work->symmetry = allocate(work, sizeof(Symmetry));
    work->scratch = allocate_vectors(work, work->game->operations->scratch_bytes(work->game, secrets), false);
    return !work->out_of_memory;
}

void end_work(Work *work) {
    free(work->replies), free(work->symmetry), free(work->measure);
    free_vectors(work->outline), free_vectors(work->spare), free_vectors(work->scratch);
    for (int depth = 0; depth <= MAX_DEPTH; depth++) free_vectors(work->allowed_after[depth]);
}

int split(Work *work, Set set, uint32_t guess, Code *sorted, Part *parts) {
    const uint32_t win = (uint32_t)work->game->win;
    const uint16_t *replies = work->replies;
    work->game->operations->score(work->game, guess, set, work->replies);
    /* A small set has few of a word game's replies, so only those that occur are visited. */
    uint64_t occurs[MAX_ANY_REPLIES / 64 + 1];
    uint32_t places[MAX_ANY_REPLIES];
    for (uint32_t word = 0; word <= win / 64; word++) occurs[word] = 0;
    for (uint32_t i = 0; i < set.size; i++)
        occurs[replies[i] / 64] |= (uint64_t)1 << replies[i] % 64, places[replies[i]] = 0;
    for (uint32_t i = 0; i < set.size; i++) places[replies[i]]++;
    int count = 0;
    for (uint32_t word = 0, start = 0; word <= win / 64; word++)
        for (uint64_t left = occurs[word]; left; left &= left - 1) {
            const uint32_t reply = 64 * word + (uint32_t)__builtin_ctzll(left), size = places[reply];
            if (reply != win) parts[count++] = (Part){{sorted + start, size}, reply};
            places[reply] = start, start += size;
        }
    for (uint32_t i = 0; i < set.size; i++) sorted[places[replies[i]]++] = set.codes[i];
    return count;
}

void split_numbers(Work *work, const uint32_t *secrets, uint32_t count, uint32_t guess, uint32_t *sorted,
                   uint32_t *ends) {
    enum { AT_ONCE = 256 };
    const Game *game = work->game;
    uint16_t *replies = work->replies = allocate(work, count * sizeof *replies);
    for (uint32_t done = 0; done < count && !halted(work); done += AT_ONCE) {
        Code codes[AT_ONCE];
        Set batch = {codes, MIN(AT_ONCE, count - done)};
        for (uint32_t i = 0; i < batch.size; i++) codes[i] = code_of_number(game, secrets[done + i]);
        game->operations->score(game, guess, batch, replies + done);
    }
    if (halted(work)) return;
    for (uint32_t i = 0; i < count; i++) ends[replies[i]]++;
    for (uint32_t *end = ends, start = 0; end <= ends + game->win; end++) start += *end, *end = start - *end;
    for (uint32_t i = 0; i < count; i++) sorted[ends[replies[i]]++] = secrets[i];
}

void record(Work *work, uint32_t guess, bool wins) {
    uint32_t reply = work->depth ? work->history[work->depth - 1].reply : 0;
    work->outline[work->entries++] =
        (OutlineEntry){guess, (uint8_t)work->depth, (uint8_t)reply, wins, (uint8_t)(reply >> 8)};
}

void play(Work *work, Set set, uint32_t guess, void (*visit)(void *context, Set part), void *context) {
    Part *parts = halted(work) ? NULL : allocate(work, most_parts(work->game, set) * sizeof *parts);
    if (!parts) return;
    memcpy(work->spare, set.codes, set.size * sizeof(Code));
    const int count = split(work, (Set){work->spare, set.size}, guess, set.codes, parts);
    /* The win is the last reply, so a secret after the last part is the guess itself. */
    record(work, guess, !count || parts[count - 1].set.codes + parts[count - 1].set.size < set.codes + set.size);
    for (int i = 0; i < count && !halted(work); i++) {
        work->history[work->depth++] = (Turn){guess, parts[i].reply};
        visit(context, parts[i].set);
        work->depth--;
    }
    free(parts);
}
