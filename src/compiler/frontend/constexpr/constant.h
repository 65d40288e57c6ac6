/* Constant expressions [expr.const]: values that are worked out while compiling. */
#pragma once

#include "compiler/frontend/parser.h"

/* The places where the language demands a constant. */
typedef enum {
    NEEDED_FOR_ARRAY_SIZE,
    NEEDED_FOR_DESIGNATOR,
    NEEDED_FOR_STATIC_ASSERT,
    NEEDED_FOR_IF_CONSTEXPR,
    NEEDED_FOR_TEMPLATE_ARGUMENT,
    NEEDED_FOR_OFFSET,
    NEEDED_FOR_BIT_FIELD_WIDTH,
    NEEDED_FOR_ENUMERATOR,
    NEEDED_FOR_ALIGNMENT,
    NEEDED_FOR_LAUNCH_BOUND,
    NEEDED_FOR_UNROLL_COUNT,
    NEEDED_FOR_CASE,
    NEEDED_FOR_NOEXCEPT,
} ConstantNeed;

/* A CONSTANT, or NULL where the value is not known while compiling. */
Node *evaluate_constant(Parser *parser, Node *value);
/* Likewise, but fails, and says why, where it is not known. */
Node *require_constant(Parser *parser, Node *value, ConstantNeed need);
/* Reads a conditional expression, which must be an integer. */
Node *parse_integer_node(Parser *parser, ConstantNeed need);
int64_t parse_integer_constant(Parser *parser, ConstantNeed need);
/* Sets object->value if the initialiser is constant. */
bool evaluate_initialiser(Parser *parser, Object *object);
/* For a global whose initialiser is not constant. Its constant parts move to object->value. */
void evaluate_constant_parts(Parser *parser, Object *object);

/* Of a scalar, as a register holds it. */
uint64_t evaluate_conversion(Type *from, Type *to, uint64_t bits);
/* False for a division by zero. */
bool evaluate_arithmetic(const Node *node, uint64_t left, uint64_t right, uint64_t *result);
