/* Division by a constant, without dividing. A GPU has no integer divider, and spends some twenty
 * instructions on a quotient. But n / d is also the upper half of n times about 2^32 / d:
 *
 *     n / 3   =>   mulhi(n, 0xaaaaaaab) >> 1
 *
 * See Granlund and Montgomery, "Division by Invariant Integers using Multiplication" (1994). */
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"
#include "compiler/passes/analysis/known_bits.h"
#include "compiler/passes/scalar/identities.h"

typedef struct Divider {
    FlowGraph *graph;
    IrNode *node;
    ValueType type;
    int bits;
} Divider;

static Operand apply(const Divider *divider, Opcode op, Operand a, Operand b)
{
    return insert_binary(divider->graph, divider->node, op, divider->type, a, b);
}

static Operand apply_constant(const Divider *divider, Opcode op, Operand a, uint64_t constant)
{
    return apply(divider, op, a, immediate(divider->type, constant));
}

static Operand shift_in_zeros(const Divider *divider, Operand a, int count)
{
    return insert_binary(divider->graph, divider->node, OP_SHIFT_RIGHT,
                         unsigned_type(divider->type), a, immediate(VALUE_U32, count));
}

static int ceiling_log2(uint64_t value)
{
    assert(value > 1);
    return 64 - __builtin_clzll(value - 1);
}

/* The low 64 bits of 2^power / divisor rounded up, and by how much that times divisor is over. */
static uint64_t reciprocal(int power, uint64_t divisor, uint64_t *excess)
{
    uint64_t quotient = 0, remainder = 1;
    /* Long division, a bit at a time, since 2^power does not fit in any integer type. */
    for (int i = 0; i < power; i++) {
        bool fits = remainder >= divisor - remainder;
        remainder = fits ? remainder - (divisor - remainder) : 2 * remainder;
        quotient = 2 * quotient + fits;
    }
    *excess = divisor - remainder;
    return quotient + 1;
}

static Operand divide_unsigned(const Divider *divider, Operand a, uint64_t divisor)
{
    if (exact_log2(divisor) != NONE)
        return shift_in_zeros(divider, a, exact_log2(divisor));
    int shift = ceiling_log2(divisor) - 1;
    uint64_t excess, factor = reciprocal(divider->bits + shift, divisor, &excess);
    bool has_spare_bit = is_never_negative(divider->graph, a, divider->type);
    /* The factor was rounded up. That must be too little to change any quotient. */
    if (has_spare_bit || excess <= UINT64_C(1) << shift)
        return shift_in_zeros(divider, apply_constant(divider, OP_MULTIPLY_HIGH, a, factor), shift);
    /* The factor needs one bit more than a register has; adding `a` supplies that bit. */
    factor = reciprocal(divider->bits + shift + 1, divisor, &excess);
    Operand high = apply_constant(divider, OP_MULTIPLY_HIGH, a, factor);
    Operand half = shift_in_zeros(divider, apply(divider, OP_SUBTRACT, a, high), 1);
    return shift_in_zeros(divider, apply(divider, OP_ADD, half, high), shift);
}

/* C rounds towards zero and a shift rounds down, so a negative dividend needs a correction. */
static Operand divide_signed(const Divider *divider, Operand a, uint64_t divisor)
{
    int shift = ceiling_log2(divisor), bits = divider->bits;
    if (exact_log2(divisor) != NONE) {
        Operand sign = shift == 1 ? a : apply_constant(divider, OP_SHIFT_RIGHT, a, bits - 1);
        Operand biased = apply(divider, OP_ADD, a, shift_in_zeros(divider, sign, bits - shift));
        return apply_constant(divider, OP_SHIFT_RIGHT, biased, shift);
    }
    uint64_t excess, factor = reciprocal(bits + shift - 2, divisor, &excess);
    Operand high;
    if (excess < UINT64_C(1) << (shift - 1)) {
        high = apply_constant(divider, OP_MULTIPLY_HIGH, a, factor);
        shift--;
    } else {
        factor = reciprocal(bits + shift - 1, divisor, &excess);
        high = apply(divider, OP_ADD, apply_constant(divider, OP_MULTIPLY_HIGH, a, factor), a);
    }
    return apply(divider, OP_ADD, apply_constant(divider, OP_SHIFT_RIGHT, high, shift - 1),
                 shift_in_zeros(divider, a, bits - 1));
}

Operand simplify_division(FlowGraph *graph, IrNode *node)
{
    Operand a = node->instruction.operands[0], b = node->instruction.operands[1];
    Divider divider = {.graph = graph,
                       .node = node,
                       .type = node->instruction.type,
                       .bits = type_bits(node->instruction.type)};
    bool wants_quotient = node->instruction.op == OP_DIVIDE;
    if (!is_immediate(b) || signed_value(divider.type, b.bits) <= 0)
        return NO_OPERAND;
    if (b.bits == 1)
        return wants_quotient ? a : immediate(divider.type, 0);
    if (known_maximum(graph, a, divider.type) < b.bits)
        return wants_quotient ? immediate(divider.type, 0) : a;
    if (is_never_negative(graph, a, divider.type))
        divider.type = unsigned_type(divider.type);
    bool is_signed = value_is_signed(divider.type);
    bool is_one_step = !is_signed && exact_log2(b.bits) != NONE;
    if (is_one_step && !wants_quotient)
        return apply_constant(&divider, OP_AND, a, b.bits - 1);
    /* The host has a divider. */
    if (!is_one_step && !graph->is_device)
        return NO_OPERAND;
    Operand quotient =
        is_signed ? divide_signed(&divider, a, b.bits) : divide_unsigned(&divider, a, b.bits);
    if (wants_quotient)
        return quotient;
    /* The remainder is a - quotient * b. */
    return apply(&divider, OP_ADD, a, apply_constant(&divider, OP_MULTIPLY, quotient, -b.bits));
}
