/* The ways to lower an expression. Which one applies depends on what its parent wants. */
#pragma once

#include "compiler/lowering/lvalue.h"

/* Where it is. */
Lvalue lower_lvalue(FunctionBuilder *builder, const Node *node);
/* The value of a scalar. */
Operand lower_value(FunctionBuilder *builder, const Node *node);
/* Initialises `place` with it. A class is built there, with no copy. */
void lower_into(FunctionBuilder *builder, Lvalue place, const Node *value);
/* Likewise, and an exception destroys it until cleanups_forget_parts() or the end of the scope. */
void lower_part(FunctionBuilder *builder, Lvalue place, const Node *value);
/* Goes to `label` if its truth is `when`. */
void lower_branch(FunctionBuilder *builder, const Node *condition, bool when, int label);
