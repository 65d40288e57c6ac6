/* The grammar of expressions [expr]. Each function returns a node that has its type: what an
 * operator or a call means is asked of sema/ as soon as its operands are read. */
#pragma once

#include "compiler/frontend/parser.h"

Node *parse_expression(Parser *parser);
Node *parse_assignment(Parser *parser);
Node *parse_conditional(Parser *parser);
Node *parse_unary(Parser *parser);
Node *parse_primary(Parser *parser);
/* Whatever follows `node`. */
Node *parse_postfix(Parser *parser, Node *node);
/* An expression, and then `closer`. */
Node *parse_enclosed(Parser *parser, const char *closer);
/* Up to and including `closer`. */
Nodes parse_arguments(Parser *parser, const char *closer);
/* An expression or a list in braces. */
Node *parse_initialiser(Parser *parser);
/* Reads `= value`, `(value)` or `{value}`, where the type comes from the value. */
Node *parse_single_initialiser(Parser *parser);
/* Reads `= value`, `(arguments)` or `{list}`. */
Node *parse_initialiser_for(Parser *parser, Type *type);

bool parser_at_name(const Parser *parser);
/* `object` is the class whose member is being named, or NULL. */
QualifiedName parse_name(Parser *parser, Scope *object);
/* The bytes of one or more neighbouring literals. `length` may be NULL. */
const char *parse_string(Parser *parser, size_t *length);
bool parser_at_launch(const Parser *parser);
Node *parse_launch(Parser *parser, Node *callee);

/* These two give NULL where none starts here. */
Node *parse_builtin(Parser *parser);
Node *parse_literal(Parser *parser);
