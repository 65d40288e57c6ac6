/* Algebraic identities for comparisons and selects:
 *
 *     !(a < b)   =>   a >= b        threadIdx.x < 0   =>   0        a < b ? a : b   =>   min(a, b)
 */
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/passes/analysis/known_bits.h"
#include "compiler/passes/analysis/patterns.h"
#include "compiler/passes/scalar/identities.h"
#include "isa/arithmetic.h"

static bool tests_for_zero(const Instruction *instruction)
{
    return instruction->op == OP_COMPARE && comparison_is_equality(instruction->comparison) &&
           !value_is_float(instruction->type) && type_bits(instruction->type) == 32 &&
           operands_equal(instruction->operands[1], immediate(VALUE_U32, 0));
}

bool strip_condition(const FlowGraph *graph, Operand *condition)
{
    bool flipped = false;
    for (const IrNode *test; (test = definition_of(graph, *condition));) {
        Operand tested = test->instruction.operands[0];
        bool is_not = test->instruction.op == OP_XOR && is_boolean(graph, tested) &&
                      operands_equal(test->instruction.operands[1], immediate(VALUE_U32, 1));
        /* Without optimisation, `x == 0` stays a comparison that the student can see. */
        bool is_redundant = tests_for_zero(&test->instruction) && is_register(tested) &&
                            (graph->optimise || is_boolean(graph, tested));
        if (!is_not && !is_redundant)
            break;
        flipped ^= is_not || test->instruction.comparison == COMPARE_EQ;
        *condition = tested;
    }
    return flipped;
}

static Operand truth(bool value)
{
    return immediate(VALUE_U32, value);
}

/* Decides a comparison with a constant, where the range of the other side settles it. */
static Operand compare_by_range(const FlowGraph *graph, const Instruction *instruction)
{
    if (value_is_signed(instruction->type) &&
        !is_never_negative(graph, instruction->operands[0], instruction->type))
        return NO_OPERAND;
    uint64_t maximum = known_maximum(graph, instruction->operands[0], instruction->type),
             b = instruction->operands[1].bits;
    Comparison comparison = instruction->comparison;
    if (value_is_signed(instruction->type) && signed_value(instruction->type, b) < 0)
        return truth(comparison == COMPARE_NE || comparison >= COMPARE_GT);
    if (b > maximum)
        return truth(comparison >= COMPARE_NE && comparison <= COMPARE_LE);
    if (b == 0 && (comparison == COMPARE_LT || comparison == COMPARE_GE))
        return truth(comparison == COMPARE_GE);
    if (b == maximum && (comparison == COMPARE_GT || comparison == COMPARE_LE))
        return truth(comparison == COMPARE_LE);
    return NO_OPERAND;
}

/* `(a < b) != 0` is `a < b`, and `(a < b) == 0` is `a >= b`. */
static Operand simplify_zero_test(FlowGraph *graph, IrNode *node)
{
    Operand a = node->instruction.operands[0];
    if (node->instruction.comparison == COMPARE_NE)
        return is_boolean(graph, a) ? a : NO_OPERAND;
    /* With floats, "not less" is not "greater or equal": a NaN is neither. */
    const IrNode *inner = defined_by(graph, a, OP_COMPARE);
    if (!inner || (value_is_float(inner->instruction.type) &&
                   !comparison_is_equality(inner->instruction.comparison)))
        return NO_OPERAND;
    return insert_compare(graph, node, opposite_comparison(inner->instruction.comparison),
                          inner->instruction.type, inner->instruction.operands[0],
                          inner->instruction.operands[1]);
}

Operand simplify_compare(FlowGraph *graph, IrNode *node)
{
    const Instruction *instruction = &node->instruction;
    Operand value = tests_for_zero(instruction) ? simplify_zero_test(graph, node) : NO_OPERAND;
    if (value.kind != OPERAND_NONE || value_is_float(instruction->type) || !graph->optimise)
        return value;
    if (operands_equal(instruction->operands[0], instruction->operands[1]))
        return truth(instruction->comparison == COMPARE_EQ ||
                     instruction->comparison == COMPARE_LE ||
                     instruction->comparison == COMPARE_GE);
    Operand a = instruction->operands[0], b = instruction->operands[1];
    if (drop_common_base(graph, instruction->type, &a, &b))
        return truth(arithmetic_evaluate(instruction, a.bits, b.bits, 0));
    return is_immediate(instruction->operands[1]) ? compare_by_range(graph, instruction)
                                                  : NO_OPERAND;
}

/* A select between the two values that its condition compares is a minimum or a maximum. */
static Operand select_extreme(FlowGraph *graph, IrNode *node)
{
    const Operand *operands = node->instruction.operands;
    const IrNode *test = defined_by(graph, operands[2], OP_COMPARE);
    if (!test || value_is_float(test->instruction.type) ||
        comparison_is_equality(test->instruction.comparison) ||
        type_bits(test->instruction.type) != type_bits(node->instruction.type))
        return NO_OPERAND;
    for (int swapped = 0; swapped < 2; swapped++) {
        bool takes_less = (test->instruction.comparison == COMPARE_LT ||
                           test->instruction.comparison == COMPARE_LE) != swapped;
        if (operands_equal(test->instruction.operands[0], operands[swapped]) &&
            operands_equal(test->instruction.operands[1], operands[!swapped]))
            return insert_binary(graph, node, takes_less ? OP_MINIMUM : OP_MAXIMUM,
                                 test->instruction.type, operands[0], operands[1]);
    }
    return NO_OPERAND;
}

/* `c ? 1 : 0` is a comparison. Among truth values, `c ? a : 0` is an and, and `c ? 1 : b` an or. */
static Operand select_boolean(FlowGraph *graph, IrNode *node)
{
    Operand a = node->instruction.operands[0], b = node->instruction.operands[1],
            condition = node->instruction.operands[2];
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

Operand simplify_select(FlowGraph *graph, IrNode *node)
{
    Operand *operands = node->instruction.operands;
    if (strip_condition(graph, &operands[2])) {
        Operand first = operands[0];
        operands[0] = operands[1];
        operands[1] = first;
    }
    if (is_immediate(operands[2]))
        return operands[!operands[2].bits];
    if (operands_equal(operands[0], operands[1]))
        return operands[0];
    if (!graph->optimise || value_is_float(node->instruction.type))
        return NO_OPERAND;
    Operand value = select_extreme(graph, node);
    if (value.kind == OPERAND_NONE && type_bits(node->instruction.type) == 32)
        value = select_boolean(graph, node);
    return value;
}
