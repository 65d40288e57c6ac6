/* The scalar passes, which work on values in registers. */
#pragma once

#include "compiler/ir/graph.h"

/* Constant folding, algebraic identities and value numbering, followed by dead-code elimination
 * and CFG simplification. It takes any graph, and leaves it in SSA form, with each register's
 * definition, uses and known bits up to date. So it runs after most other passes. */
void simplify(FlowGraph *graph);

/* These need SSA form. */
void eliminate_dead_code(FlowGraph *graph);
void select_instructions(FlowGraph *graph);
