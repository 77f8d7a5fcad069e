/* What is known about sets of secrets, shared by all threads. It may forget, which costs only time. */
#pragma once

#include "game.h"

/* 128 bits stand for a set. Two given sets share them with a chance of 2^-128. */
typedef struct {
    uint64_t low, high;
} Key;

typedef struct {
    uint32_t total; /* at least */
    bool exact;
} Bound;

typedef struct Cache Cache;

Cache *new_cache(size_t bytes); /* NULL if memory runs out */
void free_cache(Cache *cache);

Key key_of(Set set, uint64_t salt);
bool recall(Cache *cache, Key key, Bound *bound);
void remember(Cache *cache, Key key, uint32_t size, Bound bound);
