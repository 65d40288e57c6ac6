/* Identities for comparisons and selects. */
#include "compiler/passes/passes.h"

#include "isa/arithmetic.h"

Comparison opposite_comparison(Comparison comparison)
{
    static const Comparison opposites[] = {
        [COMPARE_EQ] = COMPARE_NE, [COMPARE_NE] = COMPARE_EQ, [COMPARE_LT] = COMPARE_GE,
        [COMPARE_LE] = COMPARE_GT, [COMPARE_GT] = COMPARE_LE, [COMPARE_GE] = COMPARE_LT};
    return opposites[comparison];
}

Comparison mirrored_comparison(Comparison comparison)
{
    static const Comparison mirrors[] = {
        [COMPARE_EQ] = COMPARE_EQ, [COMPARE_NE] = COMPARE_NE, [COMPARE_LT] = COMPARE_GT,
        [COMPARE_LE] = COMPARE_GE, [COMPARE_GT] = COMPARE_LT, [COMPARE_GE] = COMPARE_LE};
    return mirrors[comparison];
}

static bool tests_for_zero(const Instruction *is)
{
    return is->op == OP_COMPARE && comparison_is_equality(is->comparison) &&
           !value_is_float(is->type) && type_bits(is->type) == 32 &&
           operands_equal(is->operands[1], immediate(VALUE_U32, 0));
}

bool strip_condition(const Graph *graph, Operand *condition)
{
    bool flipped = false;
    for (const Node *test; (test = definition_of(graph, *condition));) {
        Operand tested = test->is.operands[0];
        bool is_not = test->is.op == OP_XOR && is_boolean(graph, tested) &&
                      operands_equal(test->is.operands[1], immediate(VALUE_U32, 1));
        /* Without optimisation, `x == 0` stays a comparison that the student can see. */
        bool is_redundant = tests_for_zero(&test->is) && is_register(tested) &&
                            (graph->optimise || is_boolean(graph, tested));
        if (!is_not && !is_redundant)
            break;
        flipped ^= is_not || test->is.comparison == COMPARE_EQ;
        *condition = tested;
    }
    return flipped;
}

static Operand truth(bool value)
{
    return immediate(VALUE_U32, value);
}

/* Decides a comparison with a constant, where the range of the other side settles it. */
static Operand compare_by_range(const Graph *graph, const Instruction *is)
{
    if (value_is_signed(is->type) && !is_never_negative(graph, is->operands[0], is->type))
        return NO_OPERAND;
    uint64_t maximum = known_maximum(graph, is->operands[0], is->type), b = is->operands[1].bits;
    Comparison comparison = is->comparison;
    if (value_is_signed(is->type) && signed_value(is->type, b) < 0)
        return truth(comparison == COMPARE_NE || comparison >= COMPARE_GT);
    if (b > maximum)
        return truth(comparison >= COMPARE_NE && comparison <= COMPARE_LE);
    if (b == 0 && (comparison == COMPARE_LT || comparison == COMPARE_GE))
        return truth(comparison == COMPARE_GE);
    if (b == maximum && (comparison == COMPARE_GT || comparison == COMPARE_LE))
        return truth(comparison == COMPARE_LE);
    return NO_OPERAND;
}

static Operand simplify_zero_test(Graph *graph, Node *node)
{
    Operand a = node->is.operands[0];
    if (node->is.comparison == COMPARE_NE)
        return is_boolean(graph, a) ? a : NO_OPERAND;
    /* With floats, "not less" is not "greater or equal": a NaN is neither. */
    const Node *inner = defined_by(graph, a, OP_COMPARE);
    if (!inner || (value_is_float(inner->is.type) && !comparison_is_equality(inner->is.comparison)))
        return NO_OPERAND;
    return insert_compare(graph, node, opposite_comparison(inner->is.comparison), inner->is.type,
                          inner->is.operands[0], inner->is.operands[1]);
}

/* Leaves in `value` what a constant was added to, and gives that constant. */
static Operand split_constant(const Graph *graph, ValueType type, Operand *value)
{
    const Node *sum = defined_by(graph, *value, OP_ADD);
    if (!sum || sum->is.type != type || !is_immediate(sum->is.operands[1]))
        return immediate(type, 0);
    *value = sum->is.operands[0];
    return sum->is.operands[1];
}

/* Neither a signed sum nor an address within one array overflows, so "first < first + 4" is
 * "0 < 4". */
bool drop_common_base(const Graph *graph, ValueType type, Operand *a, Operand *b)
{
    if (a->kind == OPERAND_FRAME && b->kind == OPERAND_FRAME && a->index == b->index &&
        (a->bits | b->bits) <= INT32_MAX) {
        *a = immediate(type, a->bits);
        *b = immediate(type, b->bits);
        return true;
    }
    Operand base_a = *a, base_b = *b;
    Operand offset_a = split_constant(graph, type, &base_a);
    Operand offset_b = split_constant(graph, type, &base_b);
    if (!value_is_signed(type))
        return false;
    /* The base may itself be a sum. */
    if (operands_equal(*a, base_b))
        offset_a = immediate(type, 0);
    else if (!operands_equal(base_a, base_b))
        return false;
    *a = offset_a;
    *b = offset_b;
    return true;
}

Operand simplify_compare(Graph *graph, Node *node)
{
    const Instruction *is = &node->is;
    Operand value = tests_for_zero(is) ? simplify_zero_test(graph, node) : NO_OPERAND;
    if (value.kind != OPERAND_NONE || value_is_float(is->type) || !graph->optimise)
        return value;
    if (operands_equal(is->operands[0], is->operands[1]))
        return truth(is->comparison == COMPARE_EQ || is->comparison == COMPARE_LE ||
                     is->comparison == COMPARE_GE);
    Operand a = is->operands[0], b = is->operands[1];
    if (drop_common_base(graph, is->type, &a, &b))
        return truth(arithmetic_evaluate(is, a.bits, b.bits, 0));
    return is_immediate(is->operands[1]) ? compare_by_range(graph, is) : NO_OPERAND;
}

static Operand select_extreme(Graph *graph, Node *node)
{
    const Operand *operands = node->is.operands;
    const Node *test = defined_by(graph, operands[2], OP_COMPARE);
    if (!test || value_is_float(test->is.type) || comparison_is_equality(test->is.comparison) ||
        type_bits(test->is.type) != type_bits(node->is.type))
        return NO_OPERAND;
    for (int swapped = 0; swapped < 2; swapped++) {
        bool takes_less =
            (test->is.comparison == COMPARE_LT || test->is.comparison == COMPARE_LE) != swapped;
        if (operands_equal(test->is.operands[0], operands[swapped]) &&
            operands_equal(test->is.operands[1], operands[!swapped]))
            return insert_binary(graph, node, takes_less ? OP_MINIMUM : OP_MAXIMUM, test->is.type,
                                 operands[0], operands[1]);
    }
    return NO_OPERAND;
}

static Operand select_boolean(Graph *graph, Node *node)
{
    Operand a = node->is.operands[0], b = node->is.operands[1], condition = node->is.operands[2];
    if (operands_equal(a, truth(true)) && operands_equal(b, truth(false)))
        return insert_compare(graph, node, COMPARE_NE, VALUE_U32, condition, truth(false));
    if (operands_equal(a, truth(false)) && operands_equal(b, truth(true)))
        return insert_compare(graph, node, COMPARE_EQ, VALUE_U32, condition, truth(false));
    if (!is_boolean(graph, condition))
        return NO_OPERAND;
    if (operands_equal(b, truth(false)) && is_boolean(graph, a))
        return insert_binary(graph, node, OP_AND, VALUE_U32, condition, a);
    if (operands_equal(a, truth(true)) && is_boolean(graph, b))
        return insert_binary(graph, node, OP_OR, VALUE_U32, condition, b);
    return NO_OPERAND;
}

Operand simplify_select(Graph *graph, Node *node)
{
    Operand *operands = node->is.operands;
    if (strip_condition(graph, &operands[2])) {
        Operand first = operands[0];
        operands[0] = operands[1];
        operands[1] = first;
    }
    if (is_immediate(operands[2]))
        return operands[!operands[2].bits];
    if (operands_equal(operands[0], operands[1]))
        return operands[0];
    if (!graph->optimise || value_is_float(node->is.type))
        return NO_OPERAND;
    Operand value = select_extreme(graph, node);
    if (value.kind == OPERAND_NONE && type_bits(node->is.type) == 32)
        value = select_boolean(graph, node);
    return value;
}
