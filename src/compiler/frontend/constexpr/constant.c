/* Constants, and the places where the language demands one.
 *
 * Arithmetic is the GPU's own. It serves the host too, since g++ also saturates `(int)3e9` and
 * makes `1 << 32` zero where the source has such a constant. Only the running processor does not.
 */
#include "compiler/frontend/constexpr/constant.h"

#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/syntax/expression.h"
#include "isa/arithmetic.h"

static const struct {
    const char *unknown;
    const char *no_integer; /* Only for those that parse_integer_node() reads. */
} complaints[] = {
    [NEEDED_FOR_ARRAY_SIZE] = {MESSAGE(
        "the size of this array must be known when the program is compiled, but %p")},
    [NEEDED_FOR_DESIGNATOR] = {MESSAGE(
        "an index here must be known when the program is compiled, but %p")},
    [NEEDED_FOR_STATIC_ASSERT] = {MESSAGE(
        "the condition of a static_assert must be known when the program is compiled, but %p")},
    [NEEDED_FOR_IF_CONSTEXPR] = {MESSAGE(
        "the condition of 'if constexpr' must be known when the program is compiled, but %p")},
    [NEEDED_FOR_TEMPLATE_ARGUMENT] = {MESSAGE(
        "a template argument must be known when the program is compiled, but %p")},
    [NEEDED_FOR_NOEXCEPT] = {MESSAGE(
        "the condition of noexcept must be known when the program is compiled, but %p")},
    [NEEDED_FOR_OFFSET] = {MESSAGE("an offset must be known when the program is compiled, but %p")},
    [NEEDED_FOR_BIT_FIELD_WIDTH] =
        {MESSAGE("the width of a bit-field must be known when the program is compiled, but %p"),
         MESSAGE("the width of a bit-field must be an integer, not a '%s'")},
    [NEEDED_FOR_ENUMERATOR] =
        {MESSAGE("the value of an enumerator must be known when the program is compiled, but %p"),
         MESSAGE("the value of an enumerator must be an integer, not a '%s'")},
    [NEEDED_FOR_ALIGNMENT] =
        {MESSAGE("an alignment must be known when the program is compiled, but %p"),
         MESSAGE("an alignment must be an integer, not a '%s'")},
    [NEEDED_FOR_LAUNCH_BOUND] =
        {MESSAGE("a launch bound must be known when the program is compiled, but %p"),
         MESSAGE("a launch bound must be an integer, not a '%s'")},
    [NEEDED_FOR_UNROLL_COUNT] =
        {MESSAGE(
             "the count of '#pragma unroll' must be known when the program is compiled, but %p"),
         MESSAGE("the count of '#pragma unroll' must be an integer, not a '%s'")},
    [NEEDED_FOR_CASE] =
        {MESSAGE("the value of a case must be known when the program is compiled, but %p"),
         MESSAGE("the value of a case must be an integer, not a '%s'")},
};

uint64_t evaluate_conversion(Type *from, Type *to, uint64_t bits)
{
    Instruction steps[2];
    int count = conversion_steps(from, to, SIDE_DEVICE, NO_SPAN, steps);
    for (int i = 0; i < count; i++)
        bits = arithmetic_evaluate(&steps[i], bits, 0, 0);
    return bits;
}

bool evaluate_arithmetic(const Node *node, uint64_t left, uint64_t right, uint64_t *result)
{
    assert(node->kind == NODE_ARITHMETIC);
    Instruction instruction = instruction_new(node->op, type_held_as(node->left->type), node->span);
    instruction.variant = node->variant;
    if ((node->op == OP_DIVIDE || node->op == OP_REMAINDER) && !value_is_float(instruction.type) &&
        !right)
        return false;
    *result = arithmetic_evaluate(&instruction, left, right, 0);
    return true;
}

/* A body that the evaluation needed may have failed. That failure is then the reason. */
Node *require_constant(Parser *parser, Node *value, ConstantNeed need)
{
    parser->failure = NULL;
    Node *constant = evaluate_constant(parser, value);
    if (constant)
        return constant;
    const Failure *cause = parser->failure && parser->failure->span.source ? parser->failure : NULL;
    if (cause && cause->is_unsupported)
        parser_raise(parser, cause);
    parser_fail(parser, value->span, complaints[need].unknown,
                cause ? cause->problem
                      : arena_message(parser->arena, "'%s' is not a constant",
                                      parser_quote(parser, value->span)));
}

Node *parse_integer_node(Parser *parser, ConstantNeed need)
{
    assert(complaints[need].no_integer);
    Node *value = convert_to_operand(parser, parse_conditional(parser));
    if (!type_is_integer(value->type) && value->type->kind != TYPE_ENUM)
        parser_fail(parser, value->span, complaints[need].no_integer, spell(parser, value->type));
    return require_constant(parser, value, need);
}

int64_t parse_integer_constant(Parser *parser, ConstantNeed need)
{
    return constant_integer(parse_integer_node(parser, need));
}
