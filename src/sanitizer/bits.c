/* Follows undefined bits through arithmetic, by the rules of Valgrind's Memcheck (Seward and
 * Nethercote, 2005). A defined 0 decides an AND, and a defined 1 an OR. A carry spreads only to the
 * left. Where no such rule is known, one undefined bit spoils the whole result. */
#include "sanitizer/bits.h"

static uint64_t all_bits(ValueType type)
{
    return value_registers(type) == 2 ? UINT64_MAX : UINT32_MAX;
}

static uint64_t sign_bit(ValueType type)
{
    return value_is_signed(type) ? all_bits(type) / 2 + 1 : 0;
}

static uint64_t spread_left(uint64_t bits)
{
    return bits | -bits;
}

/* The defined zeros at the low end of one factor move the other's bits up. */
static uint64_t undefined_by_factor(PartialValue a, PartialValue b)
{
    uint64_t may_be_set = b.value | b.undefined;
    return may_be_set ? spread_left(a.undefined << __builtin_ctzll(may_be_set)) : 0;
}

static uint64_t undefined_product(PartialValue a, PartialValue b)
{
    return undefined_by_factor(a, b) | undefined_by_factor(b, a);
}

/* Dividing a number that is not negative by a power of two only shifts or masks it. */
static bool divides_by_shifting(const Instruction *instruction, PartialValue a, PartialValue b)
{
    return opcode_has(instruction->op, OPCODE_DIVIDES) && !value_is_float(instruction->type) &&
           !b.undefined && __builtin_popcountll(b.value) == 1 &&
           !((a.value | a.undefined | b.value) & sign_bit(instruction->type));
}

static bool is_comparison_settled(const Instruction *compare, PartialValue a, PartialValue b)
{
    if (comparison_is_equality(compare->comparison))
        return (a.value ^ b.value) & ~(a.undefined | b.undefined);
    /* Flipping the sign bit puts signed numbers in the order of unsigned ones. */
    uint64_t x = a.value ^ sign_bit(compare->type), y = b.value ^ sign_bit(compare->type);
    if (compare->comparison == COMPARE_LT || compare->comparison == COMPARE_GE)
        return (x | a.undefined) < (y & ~b.undefined) || (x & ~a.undefined) >= (y | b.undefined);
    return (x | a.undefined) <= (y & ~b.undefined) || (x & ~a.undefined) > (y | b.undefined);
}

static uint64_t undefined_integer(const Instruction *instruction, const PartialValue *operands)
{
    PartialValue a = operands[0], b = operands[1], c = operands[2];
    uint64_t either = a.undefined | b.undefined;
    switch (instruction->op) {
    case OP_AND: return either & (a.value | a.undefined) & (b.value | b.undefined);
    case OP_OR: return either & (~a.value | a.undefined) & (~b.value | b.undefined);
    case OP_XOR:
    case OP_NOT: return either;
    case OP_CONVERT:
    case OP_REVERSE_BITS:
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        return b.undefined ? UINT64_MAX : arithmetic_evaluate(instruction, a.undefined, b.value, 0);
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_NEGATE: return spread_left(either);
    case OP_MULTIPLY:
    case OP_MULTIPLY_ADD:
    case OP_MULTIPLY_ADD_WIDE: return undefined_product(a, b) | spread_left(c.undefined);
    case OP_DIVIDE:
    case OP_REMAINDER:
        return divides_by_shifting(instruction, a, b)
                   ? arithmetic_evaluate(instruction, a.undefined, b.value, 0)
                   : UINT64_MAX;
    case OP_COMPARE: return !is_comparison_settled(instruction, a, b);
    default: return UINT64_MAX;
    }
}

uint64_t undefined_bits(const Instruction *instruction,
                        const PartialValue operands[ARITHMETIC_OPERANDS])
{
    bool is_float =
        instruction->op == OP_CONVERT
            ? value_is_float(instruction->type) || value_is_float(instruction->from)
            : value_is_float(instruction->type) && !opcode_has(instruction->op, OPCODE_BITWISE);
    uint64_t bits = !is_float                       ? undefined_integer(instruction, operands)
                    : instruction->op == OP_COMPARE ? 1
                                                    : UINT64_MAX;
    return bits & all_bits(instruction_result_type(instruction));
}

bool only_moves_bits(const Instruction *instruction, const PartialValue operands[])
{
    Opcode op = instruction->op;
    return (opcode_has(op, OPCODE_BITWISE) && op != OP_SELECT) || op == OP_CONVERT ||
           ((op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) && !operands[1].undefined) ||
           divides_by_shifting(instruction, operands[0], operands[1]);
}
