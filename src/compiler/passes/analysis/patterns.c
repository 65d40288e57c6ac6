/* In SSA form an operand leads straight to its definition, so matching an expression is a matter
 * of following a few pointers. */
#include "compiler/passes/analysis/patterns.h"

#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"

const Instruction *with_constant(const FlowGraph *graph, Operand operand, Opcode op)
{
    const IrNode *node = defined_by(graph, operand, op);
    bool matches = node && !value_is_float(node->instruction.type) &&
                   is_immediate(node->instruction.operands[1]);
    return matches ? &node->instruction : NULL;
}

bool is_scaled(const FlowGraph *graph, Operand operand, Operand *factor, uint64_t *scale)
{
    const Instruction *product = with_constant(graph, operand, OP_MULTIPLY);
    const Instruction *shift = with_constant(graph, operand, OP_SHIFT_LEFT);
    if (product) {
        *factor = product->operands[0];
        *scale = product->operands[1].bits;
    } else if (shift && shift->operands[1].bits < (uint64_t)type_bits(shift->type)) {
        *factor = shift->operands[0];
        *scale = UINT64_C(1) << shift->operands[1].bits;
    } else {
        return false;
    }
    return true;
}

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

/* Leaves in `value` what a constant was added to, and gives that constant. */
static Operand split_constant(const FlowGraph *graph, ValueType type, Operand *value)
{
    const IrNode *sum = defined_by(graph, *value, OP_ADD);
    if (!sum || sum->instruction.type != type || !is_immediate(sum->instruction.operands[1]))
        return immediate(type, 0);
    *value = sum->instruction.operands[0];
    return sum->instruction.operands[1];
}

/* Neither a signed sum nor an address within one array overflows, so "first < first + 4" is
 * "0 < 4". */
bool drop_common_base(const FlowGraph *graph, ValueType type, Operand *a, Operand *b)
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
