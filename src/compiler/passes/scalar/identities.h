/* The algebraic identities that simplify() tries on each pure node. */
#pragma once

#include "compiler/ir/graph.h"

/* Each gives what `node` equals, built of new nodes before it, or no operand if it knows nothing
 * simpler. The first is for any node, and calls the others. */
Operand simplify_arithmetic(FlowGraph *graph, IrNode *node);
Operand simplify_compare(FlowGraph *graph, IrNode *node);
Operand simplify_select(FlowGraph *graph, IrNode *node);
Operand simplify_division(FlowGraph *graph, IrNode *node);

/* Strips tests against zero from a condition; true if its sense is now the opposite. */
bool strip_condition(const FlowGraph *graph, Operand *condition);
/* What a load would give after `value` was stored: a narrow type drops the upper bits. */
Operand as_loaded_back(FlowGraph *graph, IrNode *before, ValueType type, Operand value);
