#include "cache.h"

#include <stdlib.h>

#include "core/memory.h"

/* A bucket fills one line of the processor's cache. */
enum { WAYS = 4 };
/* From its lowest bit, an entry's data has the total, whether that is exact, log₂ of the effort, and more key. */
enum { EXACT_BIT = 31, EFFORT_BIT = 32, KEY_BIT = 38 };

/* Threads take no lock. `check` is the key's low half XOR the data, so an entry made of two writes matches no key. */
typedef struct {
    _Atomic uint64_t check, data;
} Entry;

struct TranspositionTable {
    size_t buckets;
    Entry *entries;
};

static size_t size_of(const TranspositionTable *cache) { return cache->buckets * WAYS * sizeof(Entry); }

TranspositionTable *new_cache(size_t bytes) {
    TranspositionTable *cache = calloc(1, sizeof *cache);
    if (!cache) return NULL;
    cache->buckets = MAX(1, MIN(bytes / (WAYS * sizeof(Entry)), UINT32_MAX));
    if (!(cache->entries = new_vectors(size_of(cache), true))) {
        free(cache);
        return NULL;
    }
    return cache;
}

void free_cache(TranspositionTable *cache) {
    if (cache) free_vectors(cache->entries);
    free(cache);
}

Key key_of(Set set, uint64_t salt) {
    /* A code's number has 30 bits, so no two of these seeds are the same. */
    Key key = {splitmix(salt << 1 | (uint64_t)1 << 63), splitmix(salt << 1 | (uint64_t)1 << 63 | 1)};
    for (uint32_t i = 0; i < set.size; i++) {
        key.low += splitmix(set.codes[i].number);
        key.high += splitmix(set.codes[i].number | 1u << 30);
    }
    return key;
}

static Entry *bucket_for(const TranspositionTable *cache, Key key) {
    return &cache->entries[((key.high & UINT32_MAX) * cache->buckets >> 32) * WAYS];
}

static uint64_t load(const _Atomic uint64_t *word) { return atomic_load_explicit(word, memory_order_relaxed); }

static bool matches(const Entry *entry, uint64_t data, Key key) {
    return (load(&entry->check) ^ data) == key.low && data >> KEY_BIT == key.high >> KEY_BIT;
}

static Bound bound_in(uint64_t data) { return (Bound){(uint32_t)data & INT32_MAX, data >> EXACT_BIT & 1}; }
static uint64_t effort_in(uint64_t data) { return data >> EFFORT_BIT & 63; }

void prefetch(const TranspositionTable *cache, Key key) { __builtin_prefetch(bucket_for(cache, key)); }

bool probe(const TranspositionTable *cache, Key key, Bound *bound, uint64_t *effort) {
    for (const Entry *entry = bucket_for(cache, key), *end = entry + WAYS; entry < end; entry++) {
        uint64_t data = load(&entry->data);
        if (!matches(entry, data, key)) continue;
        *bound = bound_in(data);
        *effort = (uint64_t)3 << effort_in(data) >> 1;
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
            if (bound_in(data).exact || (!bound.exact && bound.total <= bound_in(data).total)) return;
            victim = entry, log_effort = MAX(log_effort, effort_in(data));
            break;
        }
        /* What took the least effort is the quickest to work out again. */
        if (effort_in(data) < least) victim = entry, least = effort_in(data);
    }
    uint64_t data = key.high >> KEY_BIT << KEY_BIT | log_effort << EFFORT_BIT | (uint64_t)bound.exact << EXACT_BIT;
    data |= bound.total;
    atomic_store_explicit(&victim->data, data, memory_order_relaxed);
    atomic_store_explicit(&victim->check, key.low ^ data, memory_order_relaxed);
}
