/* Debug information: what the program keeps of the source. */
#pragma once

#include "compiler/lowering/context.h"

const DataType *describe_type(Lowering *lowering, Type *type);

/* These give an index into the program's variables or sites; NONE for what is not worth showing. */
int describe_variable(Lowering *lowering, const Object *object);
int describe_site(Lowering *lowering, Side side, const Node *place, const char *destination);
int describe_pointee(Lowering *lowering, Side side, const Node *pointer);

/* True for a load, perhaps converted, and nothing more. */
bool is_plain_read(const Node *value);
/* The text of `place`, if `place = value` gives a site its destination; otherwise NULL. */
const char *describe_destination(Lowering *lowering, const Node *place, const Node *value);
/* Sites that instrumented code has for what is no access in the source: the memory that a library
 * call is given, and the result of a function that ends without returning one. */
int describe_buffer(Lowering *lowering, const Node *pointer);
int describe_missing_result(Lowering *lowering, const Routine *routine, Span span);
