/* Lowering exceptions: the way from a throw to its handler. */
#pragma once

#include "compiler/lowering/emit.h"

/* After a call that may throw, where builder->may_be_caught. */
void unwind_if_thrown(FunctionBuilder *builder, Span span);

void lower_throw(FunctionBuilder *builder, const Node *node);
void lower_try(FunctionBuilder *builder, const Node *node);
void lower_guard(FunctionBuilder *builder, const Node *node);
