/* Constants, and the places where the language demands one. Arithmetic is the machine's own, so a
 * constant has the value that the program would have computed. */
#include "compiler/frontend/constexpr/constant.h"

#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/syntax/expression.h"
#include "isa/arithmetic.h"

uint64_t evaluate_conversion(Type *from, Type *to, uint64_t bits)
{
    Instruction steps[2];
    int count = conversion_steps(from, to, NO_SPAN, steps);
    for (int i = 0; i < count; i++)
        bits = arithmetic_evaluate(&steps[i], bits, 0, 0);
    return bits;
}

bool evaluate_arithmetic(const Node *node, uint64_t left, uint64_t right, uint64_t *result)
{
    Instruction instruction = instruction_new(node->op, type_held_as(node->left->type), node->span);
    instruction.variant = node->variant;
    if ((node->op == OP_DIVIDE || node->op == OP_REMAINDER) && !value_is_float(instruction.type) &&
        !right)
        return false;
    *result = arithmetic_evaluate(&instruction, left, right, 0);
    return true;
}

Node *require_constant(Parser *parser, Node *value, const char *what)
{
    parser->failure = NULL;
    Node *constant = evaluate_constant(parser, value);
    if (constant)
        return constant;
    const Failure *cause = parser->failure && parser->failure->span.source ? parser->failure : NULL;
    if (cause && cause->is_unsupported)
        parser_raise(parser, cause);
    parser_fail(parser, value->span, "%s must be known when the program is compiled, but %s", what,
                cause ? cause->message
                      : arena_format(parser->arena, "'%s' is not a constant",
                                     parser_quote(parser, value->span)));
}

Node *parse_integer_node(Parser *parser, const char *what)
{
    Node *value = convert_to_operand(parser, parse_conditional(parser));
    if (!type_is_integer(value->type) && value->type->kind != TYPE_ENUM)
        parser_fail(parser, value->span, "%s must be an integer, not a '%s'", what,
                    spell(parser, value->type));
    return require_constant(parser, value, what);
}

int64_t parse_integer_constant(Parser *parser, const char *what)
{
    return constant_integer(parse_integer_node(parser, what));
}
