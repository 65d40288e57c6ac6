/* Making a control-flow graph (CFG), and bringing what is known of its shape up to date. */
#pragma once

#include "compiler/ir/graph.h"

/* Fills an empty graph from its `source`, and analyses it. */
void build_cfg(FlowGraph *graph);
/* Drops unreachable blocks, orders the rest, and finds predecessors, dominators and loops. It may
 * add blocks to loops, and it replaces every Loop by a new one. */
void analyse_cfg(FlowGraph *graph);
