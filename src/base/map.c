#include "base/map.h"

typedef struct MapEntry {
    const char *key;
    size_t length;
    void *value;
} MapEntry;

/* The entry that holds the key, or the empty one where it belongs. */
static MapEntry *find_entry(const Map *map, const char *key, size_t length)
{
    size_t last = (size_t)map->capacity - 1;
    for (size_t i = hash_bytes(HASH_SEED, key, length);; i++) {
        MapEntry *entry = &map->entries[i & last];
        if (!entry->key || (entry->length == length && memcmp(entry->key, key, length) == 0))
            return entry;
    }
}

static void grow(Arena *arena, Map *map)
{
    Map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 8;
    map->entries = arena_array(arena, MapEntry, map->capacity);
    for (int i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *find_entry(map, old.entries[i].key, old.entries[i].length) = old.entries[i];
}

void *map_get(const Map *map, const char *key)
{
    return map_get_bytes(map, key, strlen(key));
}

void *map_get_bytes(const Map *map, const char *key, size_t length)
{
    return map->count ? find_entry(map, key, length)->value : NULL;
}

void map_put(Arena *arena, Map *map, const char *key, void *value)
{
    if (2 * map->count >= map->capacity)
        grow(arena, map);
    size_t length = strlen(key);
    MapEntry *entry = find_entry(map, key, length);
    map->count += !entry->key;
    *entry = (MapEntry){key, length, value};
}
