/* Pattern matching: small shapes of arithmetic that several passes look for, in SSA form. */
#pragma once

#include "compiler/ir/graph.h"

/* The definition of `operand`, if that is an integer `op` with a constant second operand. */
const Instruction *with_constant(const FlowGraph *graph, Operand operand, Opcode op);
/* True if `operand` is `factor` times an integer constant, by a multiplication or a shift. */
bool is_scaled(const FlowGraph *graph, Operand operand, Operand *factor, uint64_t *scale);
/* Where `a` and `b` are one value plus two constants, leaves just those constants. */
bool drop_common_base(const FlowGraph *graph, ValueType type, Operand *a, Operand *b);
/* For integers, !(a < b) is a >= b. */
Comparison opposite_comparison(Comparison comparison);
/* a < b is b > a. */
Comparison mirrored_comparison(Comparison comparison);
