/* Known-bits analysis: which bits of a value are certain to be zero. */
#pragma once

#include "compiler/ir/graph.h"

/* From what is known of the operands. simplify() keeps the answer in the result's `zeros`. */
uint64_t result_zeros(const FlowGraph *graph, const IrNode *node);
/* Every bit that may be 1. That is also the greatest value it may have, read as unsigned. */
uint64_t known_maximum(const FlowGraph *graph, Operand operand, ValueType type);
bool is_never_negative(const FlowGraph *graph, Operand operand, ValueType type);
/* True if it is 0 or 1. */
bool is_boolean(const FlowGraph *graph, Operand operand);
