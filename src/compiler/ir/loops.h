/* Natural loops: finding them, and what a pass may ask about one. */
#pragma once

#include "compiler/ir/graph.h"

/* Steps of analyse_cfg(). The first gives every loop one preheader and one latch, and is true if
 * that took new blocks. */
bool canonicalise_loops(FlowGraph *graph);
void find_natural_loops(FlowGraph *graph);

/* Blocks of inner loops count too. */
bool loop_contains(const Loop *loop, const BasicBlock *block);
bool is_loop_header(const BasicBlock *block);
/* True if it is defined outside the loop, and so is the same in every iteration. */
bool is_invariant(const FlowGraph *graph, const Loop *loop, Operand operand);
/* In instructions. */
int loop_size(const Loop *loop);
