/* Constants, and the places where the language demands one. Arithmetic is the machine's own, so a
 * constant has the value that the program would have computed. */
#include "compiler/frontend/parser.h"
#include "isa/arithmetic.h"

int conversion_steps(Type *from, Type *to, Span span, Instruction steps[2])
{
    ValueType source = type_held_as(from), target = type_stored_as(to);
    if (to->kind == TYPE_BOOL && from->kind != TYPE_BOOL) {
        steps[0] = instruction_new(OP_COMPARE, source, span);
        steps[0].variant = COMPARE_NE;
        return 1;
    }
    bool are_integers = !value_is_float(source) && !value_is_float(target);
    if (type_stored_as(from) == target ||
        (are_integers && value_bytes(source) == value_bytes(target)) ||
        (are_integers && from->kind == TYPE_BOOL && value_bytes(target) < 8))
        return 0;
    int count = 0;
    if (value_is_float(source) && value_bytes(target) < 4) {
        steps[count] =
            instruction_new(OP_CONVERT, value_is_signed(target) ? VALUE_S32 : VALUE_U32, span);
        steps[count].from = source;
        source = steps[count++].type;
    }
    steps[count] = instruction_new(OP_CONVERT, target, span);
    steps[count].from = source;
    return count + 1;
}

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
