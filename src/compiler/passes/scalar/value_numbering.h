/* Value numbering: finds an earlier node that computes the same as this one. */
#pragma once

#include "compiler/ir/graph.h"

/* A hash table of pure nodes. It starts as all zeros, except for its arena. */
typedef struct ValueTable {
    Arena *arena;
    IrNode **entries;
    int count, capacity; /* The capacity is a power of two. */
} ValueTable;

/* The result of an equal node that dominates this pure one. Failing that, it gives no operand, and
 * remembers `node`. Nodes must be offered in the order of the code. */
Operand find_equal_value(ValueTable *table, IrNode *node);
