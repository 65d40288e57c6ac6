/* Alias analysis: whether two nodes may touch the same memory. "False" is a promise, and "true"
 * only means that nothing is known. The answers are best after infer_address_spaces(). */
#pragma once

#include "compiler/ir/graph.h"

/* True if, after `node`, memory may no longer hold what `access` last read or wrote. */
bool may_clobber(const FlowGraph *graph, const IrNode *node, const IrNode *access);
/* True if `access` cannot move past `node`: that may clobber it, or may read what it writes. */
bool may_interfere(const FlowGraph *graph, const IrNode *node, const IrNode *access);
