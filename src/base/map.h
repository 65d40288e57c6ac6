/* A hash table from strings to pointers, living in an arena. A zeroed Map is empty. */
#pragma once

#include "base/arena.h"

typedef struct Map {
    struct MapEntry *entries;
    int count, capacity;
} Map;

/* NULL where the key is absent. */
void *map_get(const Map *map, const char *key);
void *map_get_bytes(const Map *map, const char *key, size_t length);
/* Borrows `key`, which must live as long as the map. Putting NULL makes a key absent again. */
void map_put(Arena *arena, Map *map, const char *key, void *value);
