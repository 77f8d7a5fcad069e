#include "cache.h"

#include <assert.h>

#include "core/memory.h"

/* A bucket fills one line of the processor's cache, and a row has a bucket for each MiB of the table. */
enum { WAYS = 4, ROWS = 1 << 14 };
/* From its lowest bit, an entry's data has log₂ of the effort, whether the total is exact, the total, and more key. */
enum { EXACT_BIT = 6, TOTAL_BIT = 7 };

/* Threads take no lock. `check` is the key's low half XOR the data, so an entry made of two writes matches no key. */
typedef struct {
    _Atomic uint64_t check, data;
} Entry;

struct TranspositionTable {
    uint32_t size, most; /* in MiB */
    Entry *entries;
};

static TranspositionTable *cache_of_size(uint32_t size, uint32_t most) {
    TranspositionTable *cache = malloc(sizeof *cache);
    if (!cache) return NULL;
    *cache = (TranspositionTable){size, most, new_vectors(MIN((uint64_t)size << 20, SIZE_MAX), true)};
    if (cache->entries) return cache;
    free(cache);
    return NULL;
}

/* Each size is a quarter of the next, so that little more than `most` is held while the last one is filled. */
static uint32_t size_after(uint32_t size, uint32_t most) {
    while (most / 4 > size) most /= 4;
    return most;
}

TranspositionTable *new_cache(uint32_t most) { return cache_of_size(size_after(0, most), most); }

void free_cache(TranspositionTable *cache) {
    if (cache) free_vectors(cache->entries);
    free(cache);
}

Key key_of(Set set, uint64_t salt) {
    /* A code's number has 30 bits, so no two of these seeds are the same. */
    const uint64_t seed = salt << 1 | (uint64_t)1 << 63;
    Key key = {.low = splitmix(seed), .high = splitmix(seed | 1)};
    for (uint32_t i = 0; i < set.size; i++) {
        key.low += splitmix(set.codes[i].number);
        key.high += splitmix(set.codes[i].number | 1u << 30);
    }
    key.total_bits = MIN(31, 64 - __builtin_clzll((uint64_t)MAX_TURNS * set.size + 1));
    return key;
}

static Entry *bucket_for(const TranspositionTable *cache, Key key) {
    return &cache->entries[(key.high % ROWS * cache->size + ((key.low >> 32) * cache->size >> 32)) * WAYS];
}

static uint64_t load(const _Atomic uint64_t *word) { return atomic_load_explicit(word, memory_order_relaxed); }

static bool matches(const Entry *entry, uint64_t data, Key key) {
    return (load(&entry->check) ^ data) == key.low && !((data ^ key.high) >> (TOTAL_BIT + key.total_bits));
}

/* No tree has so large a total, so this stands for every bound from there on. */
static uint32_t too_large(Key key) { return (1u << key.total_bits) - 1; }

static Bound bound_in(uint64_t data, Key key) {
    const uint32_t total = data >> TOTAL_BIT & too_large(key);
    return total == too_large(key) ? (Bound){UNWINNABLE, true} : (Bound){total, data >> EXACT_BIT & 1};
}

static uint64_t effort_in(uint64_t data) { return data & 63; }

static void write_entry(Entry *entry, uint64_t data, Key key) {
    atomic_store_explicit(&entry->data, data, memory_order_relaxed);
    atomic_store_explicit(&entry->check, key.low ^ data, memory_order_relaxed);
}

void prefetch(const TranspositionTable *cache, Key key) { __builtin_prefetch(bucket_for(cache, key)); }

bool probe(const TranspositionTable *cache, Key key, Bound *bound) {
    for (const Entry *entry = bucket_for(cache, key), *end = entry + WAYS; entry < end; entry++) {
        uint64_t data = load(&entry->data);
        if (!matches(entry, data, key)) continue;
        *bound = bound_in(data, key);
        return true;
    }
    return false;
}

void store(TranspositionTable *cache, Key key, Bound bound, uint64_t effort) {
    uint64_t log_effort = 63 - (uint64_t)__builtin_clzll(effort + 2), least = UINT64_MAX;
    Entry *bucket = bucket_for(cache, key), *victim = bucket;
    for (Entry *entry = bucket; entry < bucket + WAYS; entry++) {
        uint64_t data = load(&entry->data);
        if (matches(entry, data, key)) {
            const Bound known = bound_in(data, key);
            assert((!known.exact || bound.total <= known.total) && (!bound.exact || known.total <= bound.total));
            if (known.exact || (!bound.exact && bound.total <= known.total)) return;
            victim = entry, log_effort = MAX(log_effort, effort_in(data));
            break;
        }
        /* What took the least effort is the quickest to work out again. */
        if (effort_in(data) < least) victim = entry, least = effort_in(data);
    }
    const uint64_t total = MIN(bound.total, too_large(key)), high = key.high >> TOTAL_BIT & ~(uint64_t)too_large(key);
    write_entry(victim, (high | total) << TOTAL_BIT | (uint64_t)bound.exact << EXACT_BIT | log_effort, key);
}

/* Keys spread evenly, so the first entries show whether the table is half full. */
bool should_grow(const TranspositionTable *cache) {
    int used = 0;
    for (int i = 0; i < 256; i++) used += load(&cache->entries[i].data) != 0;
    return used > 128 && cache->size < cache->most;
}

TranspositionTable *grown_cache(TranspositionTable *cache) {
    TranspositionTable *grown = cache_of_size(size_after(cache->size, cache->most), cache->most);
    if (!grown) cache->most = cache->size;
    const Entry *entry = cache->entries;
    for (uint64_t row = 0; grown && row < ROWS; row++)
        for (const Entry *end = entry + WAYS * cache->size; entry < end; entry++) {
            const uint64_t data = load(&entry->data);
            if (!data) continue;
            const Key key = {.low = load(&entry->check) ^ data, .high = row};
            Entry *place = bucket_for(grown, key), *last = place + WAYS - 1;
            while (place < last && load(&place->data)) place++;
            write_entry(place, data, key);
        }
    return grown;
}
