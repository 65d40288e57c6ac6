/* A hash table keyed by address, with linear probing. It is never walked, so where the tree happens
 * to lie in memory cannot change the generated code. */
#include "compiler/lowering/side_table.h"

enum { FIRST_CAPACITY = 8 };

typedef struct SideEntry {
    const void *part;
    int number;
} SideEntry;

/* The entry that holds the part, or the empty one where it belongs. */
static SideEntry *find_entry(const SideTable *table, const void *part)
{
    /* Multiplying stirs the address into the upper half: Fibonacci hashing. */
    for (uint64_t i = (uintptr_t)part * HASH_MULTIPLIER >> 32;; i++) {
        SideEntry *entry = &table->entries[i & (uint64_t)(table->capacity - 1)];
        if (!entry->part || entry->part == part)
            return entry;
    }
}

static void grow(Arena *arena, SideTable *table)
{
    SideTable old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    table->entries = arena_array(arena, SideEntry, table->capacity);
    for (int i = 0; i < old.capacity; i++)
        if (old.entries[i].part)
            *find_entry(table, old.entries[i].part) = old.entries[i];
}

int side_table_get(const SideTable *table, const void *part)
{
    const SideEntry *entry = table->count ? find_entry(table, part) : NULL;
    return entry && entry->part ? entry->number : NONE;
}

void side_table_put(Arena *arena, SideTable *table, const void *part, int number)
{
    assert(part && number != NONE);
    /* While half of the entries are empty, a search soon meets one. */
    if (2 * table->count >= table->capacity)
        grow(arena, table);
    SideEntry *entry = find_entry(table, part);
    table->count += !entry->part;
    *entry = (SideEntry){.part = part, .number = number};
}
