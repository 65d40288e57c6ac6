/* Making nodes. These functions trust their callers about types, and fold constants as they go.
 * What checks the user's operands is in operators.h and convert.h. */
#pragma once

#include "compiler/frontend/parser.h"

Node *node_new(Parser *parser, NodeKind kind, Type *type, Span span);
Node *node_wrap(Parser *parser, NodeKind kind, Type *type, Node *left);
Node *node_pair(Parser *parser, NodeKind kind, Type *type, Node *left, Node *right);
Node *node_statement(Parser *parser, NodeKind kind, Span span);
Node *node_copy(Parser *parser, const Node *node);
/* Does nothing if either is NULL. */
void node_append(Parser *parser, Node *node, Node *item);
/* `second` may be NULL. */
Nodes nodes_of(Parser *parser, Node *first, Node *second);

/* Places. */

Node *node_object(Parser *parser, Object *object, Span span);
Node *node_string(Parser *parser, const char *bytes, size_t length, Span span);
Node *node_routine(Parser *parser, Routine *routine, Span span);
Node *node_member(Parser *parser, Node *place, const Member *member);
Node *node_dereference(Parser *parser, Node *pointer);
Node *node_element(Parser *parser, Node *array, Node *index);
/* The place that a value of reference type refers to; any other node itself. */
Node *node_referent(Parser *parser, Node *node);
/* Temporary materialisation [conv.rval]: gives a value a place to live. A place is returned as
 * it is. */
Node *node_materialise(Parser *parser, Node *value);
/* The same bytes as another type, such as a base class. */
Node *node_retyped(Parser *parser, Node *place, Type *type);
/* The place as std::move() gives it. */
Node *node_expiring(Parser *parser, Node *place);

/* Values. */

Node *node_integer(Parser *parser, Type *type, int64_t value, Span span);
Node *node_size(Parser *parser, uint64_t value, Span span);
Node *node_size_of(Parser *parser, Type *type, Span span);
Node *node_address(Parser *parser, Node *place);
/* Loads a scalar [conv.lval], or turns an array or a function into a pointer [conv.array].
 * Classes are left as they are. */
Node *node_value(Parser *parser, Node *node);
Node *node_convert(Parser *parser, Node *value, Type *type);
/* `right` is NULL for a unary operation. */
Node *node_arithmetic(Parser *parser, Opcode op, int variant, Node *left, Node *right);
/* `direction` is 1 or -1. */
Node *node_offset(Parser *parser, Node *pointer, Node *index, int direction);
Node *node_comma(Parser *parser, Node *left, Node *right);
/* `condition ? left : right`, between two values of one type. */
Node *node_choice(Parser *parser, Node *condition, Node *left, Node *right, Span span);
/* The value of a const variable, also through a lambda's reference to it; NULL if not known. */
Node *place_constant(const Node *place);
/* True for a null pointer constant [conv.ptr]. */
bool node_is_null(const Node *node);

/* Statements. */

Node *node_if(Parser *parser, Node *condition, Node *then);
Node *node_initialise(Parser *parser, Node *place, Node *value);
/* Its temporaries die at its end [class.temporary]. */
Node *node_full_expression(Parser *parser, Node *expression);
/* Evaluates `value` once, as the next statement of `sequence`, and returns a node that reads it. */
Node *node_remember(Parser *parser, Node *sequence, Node *value);
/* An expression whose result nobody uses. */
Node *node_discarded(Parser *parser, Node *node);
