/* Static single assignment (SSA) form, in which each register has exactly one definition. */
#pragma once

#include "compiler/ir/graph.h"

/* Leaves some phis that nothing reads, and the registers' definitions and uses unknown.
 * Dead-code elimination mends both. */
void construct_ssa(FlowGraph *graph);
/* Does nothing to a graph that is not in SSA form. */
void destruct_ssa(FlowGraph *graph);
/* Sets each register's `definition` and `uses`. Outside SSA form, the last definition is taken. */
void count_uses(FlowGraph *graph);
