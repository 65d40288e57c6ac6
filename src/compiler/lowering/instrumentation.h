/* What lowering adds for the sanitizer. In a program that is not instrumented, these add nothing.
 */
#pragma once

#include "compiler/lowering/lvalue.h"

/* Marks a variable that is coming to life, unless its initialiser sets all of it. */
void instrument_declaration(FunctionBuilder *builder, const Object *object, Lvalue place);
/* What a function gives if it runs off its end. */
Operand lower_missing_result(FunctionBuilder *builder, Span span);

/* Call this before lowering the operand of a NODE_ADDRESS. */
void note_address_taken(FunctionBuilder *builder, const Node *address);
/* The array, if this NODE_DEREFERENCE is a subscript that needs a check; otherwise NULL. */
const Node *array_to_check(const FunctionBuilder *builder, const Node *element);
void emit_bound_check(FunctionBuilder *builder, const Node *element, Operand index);
/* Whether it is a subscript of a pointer that may lead from one variable into another. */
bool needs_reach_check(const FunctionBuilder *builder, const Node *element);
void emit_reach_check(FunctionBuilder *builder, const Node *element, Operand pointer,
                      Operand address);
/* For a call's instruction: whether it is the `v[i]` of `&v[i]`. */
bool wants_only_address(const FunctionBuilder *builder, const Node *call);
/* The site of a call of the C library: what its first argument points to. Or NONE. */
int describe_library_call(FunctionBuilder *builder, const Node *call);
