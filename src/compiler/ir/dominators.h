/* Block a dominates block b if every path from the entry to b passes through a. */
#pragma once

#include "compiler/ir/graph.h"

/* A step of analyse_cfg(). The blocks must be in order, and know their predecessors. */
void find_dominators(FlowGraph *graph);

/* Takes constant time. A block dominates itself. */
static inline bool dominates(const BasicBlock *a, const BasicBlock *b)
{
    return b->tree_first >= a->tree_first && b->tree_first < a->tree_first + a->tree_size;
}
