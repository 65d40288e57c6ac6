/* Evaluates one arithmetic instruction for one lane, from the tables in operations.h and math.h. */
#include "isa/arithmetic.h"

#include "isa/math.h"
#include "isa/operations.h"

enum {
    DETAIL_ANY,
#define X(name, text) DETAIL_##name = COMPARE_##name,
    COMPARISONS(X)
#undef X
#define X(name, text, bytes) DETAIL_##name = VALUE_##name,
        VALUE_TYPES(X)
#undef X
};

#define OPERATION_KEY(op, type, detail) ((int)(op) << 8 | (int)(type) << 4 | (int)(detail))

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

/* The type of the register that holds such a value. */
static ValueType held_as(ValueType type)
{
    if (value_bytes(type) >= 4)
        return type;
    return value_is_signed(type) ? VALUE_S32 : VALUE_U32;
}

Operation operation_of(const Instruction *instruction)
{
    Opcode op = instruction->op;
    ValueType type = op == OP_CONVERT ? instruction->type : held_as(instruction->type);
    int detail = op == OP_CONVERT   ? (int)held_as(instruction->from)
                 : op == OP_COMPARE ? instruction->variant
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

/* sin(pi * a), exact at whole numbers since the argument is reduced first. */
static double sine_of_half_turns(double a)
{
    double turn = remainder(a, 2);
    return sin(M_PI * (fabs(turn) > 0.5 ? copysign(1, turn) - turn : turn));
}

static double cosine_of_half_turns(double a)
{
    return sine_of_half_turns(0.5 - fabs(remainder(a, 2)));
}

static double scale_by_power_of_two(double a, double exponent)
{
    return ldexp(a, (int)fmax(-1e5, fmin(exponent, 1e5)));
}

static double next_after(double a, double b, bool is_single)
{
    return is_single ? nextafterf((float)a, (float)b) : nextafter(a, b);
}

static double math_value(MathFunction function, double a, double b, bool is_single)
{
    switch (function) {
#define X(name, text, operands, cost, value) \
    case MATH_##name: return value;
        MATH_FUNCTIONS(X) /* NOLINT(bugprone-branch-clone): a fast twin has the same value. */
#undef X
    default: return NAN;
    }
}

static const struct {
    int operands;
    MathCost cost;
} math_facts[] = {
#define X(name, text, operands, cost, value) {operands, MATH_COST_##cost},
    MATH_FUNCTIONS(X)
#undef X
};

int math_operand_count(MathFunction function)
{
    return math_facts[function].operands;
}

MathCost math_cost(MathFunction function)
{
    return math_facts[function].cost;
}

static uint64_t math_evaluate(const Instruction *instruction, uint64_t a, uint64_t b)
{
    MathFunction function = instruction->variant;
    if (instruction->type == VALUE_F64)
        return F64_bits(math_value(function, F64_from(a), F64_from(b), false));
    return F32_bits(F32_tidy((F32)math_value(function, F32_from(a), F32_from(b), true)));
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
