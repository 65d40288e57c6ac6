/* Evaluates one arithmetic instruction for one lane, from the tables in operations.h and math.h. */
#include "isa/arithmetic.h"

#include "isa/operations.h"

enum {
    DETAIL_ANY,
#define X(name, text) DETAIL_##name = COMPARE_##name,
    COMPARISONS(X)
#undef X
#define X(name, text, bytes) DETAIL_##name = VALUE_##name,
        VALUE_TYPES(X)
#undef X
#define X(name, ...) DETAIL_##name = MATH_##name,
            MATH_FUNCTIONS(X)
#undef X
};

#define OPERATION_KEY(op, type, detail) ((int)(op) << 12 | (int)(type) << 8 | (int)(detail))

static Operation find_row(Opcode opcode, ValueType value_type, int which)
{
    switch (OPERATION_KEY(opcode, value_type, which)) {
#define X(op, type, detail, ...)                                \
    case OPERATION_KEY(OP_##op, VALUE_##type, DETAIL_##detail): \
        return OPERATION_##op##_##type##_##detail;
        OPERATIONS(X)
#undef X
    default: return OPERATION_COUNT;
    }
}

Operation operation_of(const Instruction *instruction)
{
    Opcode op = instruction->op;
    ValueType type = op == OP_CONVERT ? instruction->type : value_widened(instruction->type);
    int detail = op == OP_CONVERT                    ? (int)value_widened(instruction->from)
                 : op == OP_COMPARE || op == OP_MATH ? instruction->variant
                                                     : DETAIL_ANY;
    Operation row = find_row(op, type, detail);
    if (row != OPERATION_COUNT)
        return row;
    return find_row(op, value_bytes(type) == 8 ? VALUE_U64 : VALUE_U32, detail);
}

bool instruction_is_arithmetic(const Instruction *instruction)
{
    return instruction->op <= OP_MATH;
}

MathCost math_cost(MathFunction function)
{
#define X(name, text, operands, cost, value) MATH_COST_##cost,
    static const MathCost costs[] = { MATH_FUNCTIONS(X) };
#undef X
    return costs[function];
}

static uint64_t math_evaluate(const Instruction *instruction, uint64_t a, uint64_t b)
{
    bool is_single = instruction->type == VALUE_F32;
    double value = math_value(instruction->variant, is_single ? F32_from(a) : F64_from(a),
                              is_single ? F32_from(b) : F64_from(b), is_single);
    return is_single ? F32_bits(F32_tidy((F32)value)) : F64_bits(value);
}

uint64_t arithmetic_evaluate(const Instruction *instruction, uint64_t a, uint64_t b, uint64_t c)
{
    if (instruction->op == OP_MATH)
        return math_evaluate(instruction, a, b);
    switch (operation_of(instruction)) {
#define X(op, type, detail, ...) \
    case OPERATION_##op##_##type##_##detail: return compute_##op##_##type##_##detail(a, b, c);
        OPERATIONS(X)
#undef X
    default: return 0;
    }
}
