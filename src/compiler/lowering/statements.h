/* Lowering statements. */
#pragma once

#include "compiler/lowering/emit.h"

/* A statement, or an expression whose value is not wanted. Accepts NULL. */
void lower_effect(FunctionBuilder *builder, const Node *node);
