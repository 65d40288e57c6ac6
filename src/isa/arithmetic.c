/* Evaluates one arithmetic instruction for one lane, from the tables in operations.h and math.h. */
#include "isa/arithmetic.h"

#include "isa/host_operations.h"

/* A row's detail is a member of one of three enums. These give them all one prefix. */
enum {
    DETAIL_ANY,
#define X(name, text) DETAIL_##name = COMPARE_##name,
    COMPARISONS(X)
#undef X
#define X(name, ...) DETAIL_##name = VALUE_##name,
        VALUE_TYPES(X)
#undef X
#define X(name, ...) DETAIL_##name = MATH_##name,
            MATH_FUNCTIONS(X)
#undef X
};

/* One number for a row, so that the C compiler builds the search and refuses a row given twice. */
#define OPERATION_KEY(op, type, detail) ((int)(op) << 16 | (int)(type) << 8 | (int)(detail))

static OperationRow find_row(Opcode opcode, ValueType value_type, int which)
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

OperationRow operation_of(const Instruction *instruction)
{
    Opcode op = instruction->op;
    ValueType type = op == OP_CONVERT ? instruction->type : value_widened(instruction->type);
    int detail = op == OP_CONVERT                    ? (int)value_widened(instruction->from)
                 : op == OP_COMPARE || op == OP_MATH ? instruction->variant
                                                     : DETAIL_ANY;
    OperationRow row = find_row(op, type, detail);
    if (row != OPERATION_COUNT || (value_is_float(type) && !opcode_has(op, OPCODE_BITWISE)))
        return row;
    /* In two's complement, most signed operations give the same bits as the unsigned ones. */
    return find_row(op, value_bytes(type) == 8 ? VALUE_U64 : VALUE_U32, detail);
}

int host_operation_of(const Instruction *instruction)
{
    OperationRow row = operation_of(instruction);
    switch (row) {
#define X(op, type, detail, ...) \
    case OPERATION_##op##_##type##_##detail: return HOST_OPERATION_##op##_##type##_##detail;
        HOST_OPERATIONS(X)
#undef X
    default: return (int)row;
    }
}

bool arithmetic_is_defined(const Instruction *instruction)
{
    if (instruction->op == OP_MATH)
        return instruction->type == VALUE_F32 || instruction->type == VALUE_F64;
    return operation_of(instruction) != OPERATION_COUNT;
}

MathCost math_cost(MathFunction function)
{
#define X(name, text, operands, cost, value) MATH_COST_##cost,
    static const MathCost costs[] = { MATH_FUNCTIONS(X) };
#undef X
    return costs[function];
}

/* Singles are computed as doubles, and rounded once at the end. */
static uint64_t math_evaluate(const Instruction *instruction, uint64_t a, uint64_t b, bool on_host)
{
    bool is_single = instruction->type == VALUE_F32;
    double value = math_value(instruction->math_function, is_single ? F32_from(a) : F64_from(a),
                              is_single ? F32_from(b) : F64_from(b), is_single);
    if (!is_single)
        return F64_bits(value);
    return F32_bits(on_host ? (F32)value : F32_tidy((F32)value));
}

uint64_t arithmetic_evaluate(const Instruction *instruction, uint64_t a, uint64_t b, uint64_t c)
{
    if (instruction->op == OP_MATH)
        return math_evaluate(instruction, a, b, false);
    switch (operation_of(instruction)) {
#define X(op, type, detail, ...) \
    case OPERATION_##op##_##type##_##detail: return compute_##op##_##type##_##detail(a, b, c);
        OPERATIONS(X)
#undef X
    case OPERATION_COUNT: break;
    }
    assert(!"the operation has a meaning for its type");
    return 0;
}

uint64_t host_arithmetic_evaluate(const Instruction *instruction, uint64_t a, uint64_t b,
                                  uint64_t c)
{
    if (instruction->op == OP_MATH)
        return math_evaluate(instruction, a, b, true);
    switch (host_operation_of(instruction)) {
#define X(op, type, detail, ...)                  \
    case HOST_OPERATION_##op##_##type##_##detail: \
        return host_compute_##op##_##type##_##detail(a, b, c);
        HOST_OPERATIONS(X)
#undef X
    default: return arithmetic_evaluate(instruction, a, b, c);
    }
}
