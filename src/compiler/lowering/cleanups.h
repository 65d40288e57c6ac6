/* Running destructors when a scope or a full expression ends. */
#pragma once

#include "compiler/lowering/lvalue.h"

/* What to go back to when a full expression ends. */
typedef struct FullExpression {
    int cleanups, conditional_depth, start;
} FullExpression;

/* Call it once the object is made. It does nothing for one without a destructor. */
void cleanup_push(FunctionBuilder *builder, const Object *object, bool is_temporary);
/* These add a cleanup that only an exception runs, until cleanups_forget_parts() or the end of the
 * scope. The first destroys `count` objects from `place` on. */
void cleanup_push_parts(FunctionBuilder *builder, Lvalue place, Operand count, Span span);
void cleanup_push_undoing(FunctionBuilder *builder, const Node *action);
/* Removes those two kinds above the first `count`: the whole object is finished. */
void cleanups_forget_parts(FunctionBuilder *builder, int count);
void run_cleanup(FunctionBuilder *builder, Cleanup cleanup);
/* Emits those above the first `count`, latest first. They stay due on the other ways out. */
void run_cleanups_down_to(FunctionBuilder *builder, int count);

/* The temporaries made between these two calls die at the second [class.temporary]. */
FullExpression full_expression_begin(FunctionBuilder *builder);
void full_expression_end(FunctionBuilder *builder, FullExpression outer);
