/* Open addressing. Each entry keeps its hash, so most keys that differ are never compared. */
#include "base/map.h"

typedef struct MapEntry {
    const char *key;
    uint32_t length, hash;
    void *value;
} MapEntry;

/* A word at a time, unlike hash_bytes(): the compiler looks up every name that it meets. */
static uint32_t hash_key(const char *key, size_t length)
{
    const uint64_t odd = HASH_MULTIPLIER;
    uint64_t hash = length, word;
    for (; length >= sizeof word; key += sizeof word, length -= sizeof word) {
        memcpy(&word, key, sizeof word);
        hash = (hash ^ word) * odd;
        hash ^= hash >> 32;
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | (uint8_t)*key++;
    hash = (hash ^ word) * odd;
    return (uint32_t)((hash ^ hash >> 32) * odd >> 32);
}

/* The entry that holds the key, or the empty one where it belongs. */
static MapEntry *find_entry(const Map *map, const char *key, size_t length, uint32_t hash)
{
    for (uint32_t i = hash;; i++) {
        MapEntry *entry = &map->entries[i & (uint32_t)(map->capacity - 1)];
        if (!entry->key || (entry->hash == hash && entry->length == length &&
                            memcmp(entry->key, key, length) == 0))
            return entry;
    }
}

static void grow(Arena *arena, Map *map)
{
    Map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 8;
    map->entries = arena_array(arena, MapEntry, map->capacity);
    for (int i = 0; i < old.capacity; i++) {
        const MapEntry *entry = &old.entries[i];
        if (entry->key)
            *find_entry(map, entry->key, entry->length, entry->hash) = *entry;
    }
}

void *map_get(const Map *map, const char *key)
{
    return map_get_bytes(map, key, strlen(key));
}

void *map_get_bytes(const Map *map, const char *key, size_t length)
{
    return map->count ? find_entry(map, key, length, hash_key(key, length))->value : NULL;
}

void map_put(Arena *arena, Map *map, const char *key, void *value)
{
    if (2 * map->count >= map->capacity)
        grow(arena, map);
    size_t length = strlen(key);
    uint32_t hash = hash_key(key, length);
    MapEntry *entry = find_entry(map, key, length, hash);
    map->count += !entry->key;
    *entry = (MapEntry){key, (uint32_t)length, hash, value};
}
