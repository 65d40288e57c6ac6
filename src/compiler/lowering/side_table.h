/* A side table: a number for each of some parts of the tree, kept outside the tree.
 * One routine is lowered once for each side, so nothing that lowering learns belongs in the tree.
 * A zeroed SideTable is empty. */
#pragma once

#include "base/arena.h"

typedef struct SideTable {
    struct SideEntry *entries;
    int count, capacity;
} SideTable;

/* NONE where the part has no number. */
int side_table_get(const SideTable *table, const void *part);
void side_table_put(Arena *arena, SideTable *table, const void *part, int number);
