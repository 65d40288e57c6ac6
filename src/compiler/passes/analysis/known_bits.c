/* Known-bits analysis. High zeros bound a value, and show that it is not negative. Low zeros show
 * that an address is aligned. For example, threadIdx.x is below 1024, so threadIdx.x * 16 has
 * ones only in bits 4 to 13.
 *
 * What is known is a mask, `zeros`, so `~zeros` is the greatest possible value. Each opcode has a
 * transfer function from the masks of its operands. Unlike LLVM's analysis of this name, it does
 * not track bits that are known to be one. */
#include "compiler/passes/analysis/known_bits.h"

#include "compiler/ir/loops.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/passes/analysis/induction.h"

/* No CUDA device has more threads in a block, more blocks in a grid, or wider warps. */
enum { MOST_THREADS = 1024, MOST_BLOCKS = INT32_MAX, MOST_LANES = 64 };

static uint64_t zeros_above(uint64_t maximum)
{
    return maximum ? ~low_bits(64 - __builtin_clzll(maximum)) : UINT64_MAX;
}

/* How many of the lowest bits are known to be zero. */
static int trailing_zeros(uint64_t zeros)
{
    return zeros == UINT64_MAX ? 64 : __builtin_ctzll(~zeros);
}

static uint64_t special_zeros(Special special)
{
    if (special <= SPECIAL_THREAD_Z)
        return zeros_above(MOST_THREADS - 1);
    if (special >= SPECIAL_BLOCK_SIZE_X && special <= SPECIAL_BLOCK_SIZE_Z)
        return zeros_above(MOST_THREADS);
    if (special == SPECIAL_WARP_SIZE || special == SPECIAL_LANE)
        return zeros_above(MOST_LANES);
    return special <= SPECIAL_GRID_SIZE_Z ? zeros_above(MOST_BLOCKS) : 0;
}

static uint64_t known_zeros(const FlowGraph *graph, Operand operand, ValueType type)
{
    uint64_t unused = ~low_bits(type_bits(type));
    switch (operand.kind) {
    case OPERAND_REGISTER: return unused | register_of(graph, operand)->zeros;
    case OPERAND_IMMEDIATE: return unused | ~operand.bits;
    case OPERAND_SPECIAL: return unused | special_zeros(operand.index);
    /* Only the alignment of an address is used. */
    case OPERAND_SYMBOL: return unused | low_bits(trailing_zeros(~operand.bits));
    case OPERAND_FRAME: {
        uint64_t alignment = MINIMUM(graph->slots.items[operand.index].alignment, FRAME_UNIT);
        return unused | low_bits(trailing_zeros(~(operand.bits | alignment)));
    }
    default: return unused;
    }
}

uint64_t known_maximum(const FlowGraph *graph, Operand operand, ValueType type)
{
    return ~known_zeros(graph, operand, type);
}

bool is_never_negative(const FlowGraph *graph, Operand operand, ValueType type)
{
    return known_zeros(graph, operand, type) >> (type_bits(type) - 1) & 1;
}

bool is_boolean(const FlowGraph *graph, Operand operand)
{
    return known_maximum(graph, operand, VALUE_U32) <= 1;
}

/* Low zeros that both terms have stay, since no carry reaches them. */
static uint64_t sum_zeros(uint64_t a, uint64_t b)
{
    uint64_t maximum, low = low_bits(trailing_zeros(a & b));
    return __builtin_add_overflow(~a, ~b, &maximum) ? low : low | zeros_above(maximum);
}

static uint64_t product_zeros(uint64_t a, uint64_t b)
{
    uint64_t maximum, low = low_bits(trailing_zeros(a) + trailing_zeros(b));
    return __builtin_mul_overflow(~a, ~b, &maximum) ? low : low | zeros_above(maximum);
}

/* A sign extension copies the top bit, so it adds zeros only if that bit is known to be zero. */
static uint64_t extension_zeros(uint64_t zeros, ValueType from)
{
    int bits = 8 * value_bytes(from);
    bool may_be_negative = value_is_signed(from) && !(zeros >> (bits - 1) & 1);
    return may_be_negative ? zeros & low_bits(bits) : zeros | ~low_bits(bits);
}

/* A counter keeps the low zeros that its start and its step share. C lets us assume that a signed
 * one does not overflow, so if it counts up from zero or more, it is never negative. */
static uint64_t counter_zeros(const FlowGraph *graph, const IrNode *phi)
{
    const Loop *loop = phi->block->loop;
    ValueType type = phi->instruction.type;
    Operand step = induction_step(graph, loop, phi),
            start = phi_input(phi, loop->preheader)->operand;
    if (step.kind == OPERAND_NONE)
        return 0;
    uint64_t shared = known_zeros(graph, start, type) & known_zeros(graph, step, type);
    const IrNode *next = definition_of(graph, phi_input(phi, loop->latch)->operand);
    uint64_t sign =
        value_is_signed(next->instruction.type) ? UINT64_C(1) << (type_bits(type) - 1) : 0;
    return low_bits(trailing_zeros(shared)) | (shared & sign);
}

static uint64_t phi_zeros(const FlowGraph *graph, const IrNode *phi)
{
    if (is_loop_header(phi->block))
        return counter_zeros(graph, phi);
    uint64_t zeros = UINT64_MAX;
    /* An input from further down has not been analysed yet. */
    array_each (input, &phi->inputs)
        zeros &= input->from->index < phi->block->index
                     ? known_zeros(graph, input->operand, phi->instruction.type)
                     : 0;
    return zeros;
}

static uint64_t integer_zeros(const FlowGraph *graph, const Instruction *instruction)
{
    uint64_t a =
        known_zeros(graph, instruction->operands[0], instruction_operand_type(instruction, 0));
    uint64_t b =
        known_zeros(graph, instruction->operands[1], instruction_operand_type(instruction, 1));
    /* Neither operand is negative, so unsigned reasoning holds. */
    bool is_plain =
        !value_is_signed(instruction->type) || ((a & b) >> (type_bits(instruction->type) - 1) & 1);
    int shift = is_immediate(instruction->operands[1]) &&
                        instruction->operands[1].bits < (uint64_t)type_bits(instruction->type)
                    ? (int)instruction->operands[1].bits
                    : NONE;
    switch (instruction->op) {
    case OP_MOVE: return a;
    case OP_CONVERT:
        return extension_zeros(
            value_is_float(instruction->from) ? 0 : extension_zeros(a, instruction->from),
            instruction->type);
    case OP_AND: return a | b;
    case OP_OR:
    case OP_XOR:
    case OP_MAXIMUM:
    case OP_SELECT: return a & b;
    case OP_MINIMUM: return is_plain ? (a & b) | zeros_above(MINIMUM(~a, ~b)) : a & b;
    case OP_ADD: return sum_zeros(a, b);
    case OP_SUBTRACT: return low_bits(trailing_zeros(a & b));
    case OP_MULTIPLY: return product_zeros(a, b);
    case OP_MULTIPLY_ADD_WIDE:
        return sum_zeros(product_zeros(extension_zeros(a, instruction->type),
                                       extension_zeros(b, instruction->type)),
                         known_zeros(graph, instruction->operands[2], VALUE_U64));
    case OP_MULTIPLY_HIGH: return is_plain ? zeros_above(MINIMUM(~a, ~b)) : 0;
    case OP_SHIFT_LEFT: return shift == NONE ? low_bits(trailing_zeros(a)) : ~(~a << shift);
    case OP_SHIFT_RIGHT:
        if (value_is_signed(instruction->type) &&
            !is_never_negative(graph, instruction->operands[0], instruction->type))
            return 0;
        return shift == NONE ? zeros_above(~a) : ~(~a >> shift);
    case OP_DIVIDE:
    case OP_REMAINDER:
        /* Dividing by zero gives all ones on a GPU. */
        return is_plain && is_immediate(instruction->operands[1]) && ~b
                   ? zeros_above(instruction->op == OP_DIVIDE ? ~a / ~b : ~b - 1)
                   : 0;
    default: return 0;
    }
}

uint64_t result_zeros(const FlowGraph *graph, const IrNode *node)
{
    const Instruction *instruction = &node->instruction;
    if (instruction->op == OP_COMPARE)
        return zeros_above(1);
    if (instruction->op == OP_COUNT_BITS || instruction->op == OP_LEADING_ZEROS)
        return zeros_above(64);
    if (value_is_float(instruction->type) || instruction->type == VALUE_NONE)
        return 0;
    if (instruction->op == OP_PHI)
        return phi_zeros(graph, node);
    /* A guarded load leaves anything in the lanes that it skips. */
    if (instruction->op == OP_LOAD)
        return node->guard.kind == OPERAND_NONE ? extension_zeros(0, instruction->type) : 0;
    return node_is_pure(node) ? integer_zeros(graph, instruction) : 0;
}
