/* Constant expressions [expr.const]: values that are worked out while compiling. */
#pragma once

#include "compiler/frontend/parser.h"

/* A CONSTANT, or NULL where the value is not known while compiling. */
Node *evaluate_constant(Parser *parser, Node *value);
/* `what` starts the message if it is no constant: "the size of an array". */
Node *require_constant(Parser *parser, Node *value, const char *what);
Node *parse_integer_node(Parser *parser, const char *what);
int64_t parse_integer_constant(Parser *parser, const char *what);
/* Sets object->value if the initialiser is constant. */
bool evaluate_initialiser(Parser *parser, Object *object);

/* Of a scalar, as a register holds it. */
uint64_t evaluate_conversion(Type *from, Type *to, uint64_t bits);
/* False for a division by zero. */
bool evaluate_arithmetic(const Node *node, uint64_t left, uint64_t right, uint64_t *result);
