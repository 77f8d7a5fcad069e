#include "splits.h"

#include <stdlib.h>

static Slot *slot_for(Slot *slots, size_t slot_count, uint64_t hash) {
    size_t at = hash >> 32 & (slot_count - 1);
    while (slots[at].hash && slots[at].hash != hash) at = (at + 1) & (slot_count - 1);
    return &slots[at];
}

/* Makes room for one more row of up to `length` numbers, and keeps half of the slots empty. */
static bool reserve(Splits *splits, size_t length) {
    if (splits->length + length > splits->capacity) {
        uint32_t *rows = realloc(splits->rows, 2 * (splits->length + length) * sizeof *rows);
        if (!rows) return false;
        splits->rows = rows, splits->capacity = 2 * (splits->length + length);
    }
    if (2 * splits->count < splits->slot_count) return true;
    size_t slot_count = MAX(64, 2 * splits->slot_count);
    Slot *slots = calloc(slot_count, sizeof *slots);
    if (!slots) return false;
    for (size_t i = 0; i < splits->slot_count; i++)
        if (splits->slots[i].hash) *slot_for(slots, slot_count, splits->slots[i].hash) = splits->slots[i];
    free(splits->slots);
    splits->slots = slots, splits->slot_count = slot_count;
    return true;
}

void note_split(Work *work, Splits *splits, uint32_t guess, bool wins, const uint32_t *sizes, uint32_t count) {
    if ((work->out_of_memory |= !reserve(splits, 3 + count))) return;
    uint32_t *row = splits->rows + splits->length, parts = 0;
    for (uint32_t i = 0; i < count; i++) parts += (row[3 + parts] = sizes[i]) > 0;
    /* A sum does not depend on the order. Two given splits share it with a chance of 2^-62. */
    uint64_t hash = 1 + 2 * (uint64_t)wins;
    for (uint32_t i = 0; i < parts; i++) hash += splitmix(row[3 + i]) << 2;
    Slot *slot = slot_for(splits->slots, splits->slot_count, hash);
    if (slot->hash) {
        splits->rows[slot->start] = MIN(splits->rows[slot->start], guess);
        return;
    }
    *slot = (Slot){hash, splits->length};
    row[0] = guess, row[1] = wins, row[2] = parts;
    splits->length += 3 + parts, splits->count++;
}

void free_splits(Splits *splits) { free(splits->rows), free(splits->slots); }
