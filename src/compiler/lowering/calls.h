/* Lowering calls. */
#pragma once

#include "compiler/lowering/lvalue.h"

/* `destination` is for a class that is returned or constructed; otherwise NULL. */
Operand lower_call(FunctionBuilder *builder, const Node *call, const Lvalue *destination);
/* Calls a function that takes just one pointer, such as a destructor. Only for unwinding. */
void emit_call_with_pointer(FunctionBuilder *builder, Routine *routine, Operand pointer, Span span);
/* The whole of a function that is bound to an instruction or a trap. It needs a body only where its
 * address is taken. */
void lower_wrapper(FunctionBuilder *builder);
