/* Algebraic simplification: identities that make integer arithmetic shorter.
 *
 *     (x + 1) + 2   =>   x + 3            base + (long)i * 4   =>   madwide i, 4, base
 *
 * Every one is exact for all inputs, so few concern floating point, where even (a + b) + c may
 * differ from a + (b + c). Some only choose a canonical form: x - 1 becomes x + -1, and constants
 * move outward. Instruction selection turns those back where that reads better.
 *
 * Without optimisation only what lowering added is removed; the user's own operations stay. */
#include "compiler/ir/edit.h"
#include "compiler/ir/loops.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/passes/analysis/known_bits.h"
#include "compiler/passes/analysis/patterns.h"
#include "compiler/passes/scalar/identities.h"

static bool is_value(Operand operand, uint64_t bits)
{
    return is_immediate(operand) && operand.bits == bits;
}

/* The conversion that defines `operand`, if it makes a 64-bit integer of a narrower one. */
static const Instruction *as_extension(const FlowGraph *graph, Operand operand)
{
    const IrNode *node = defined_by(graph, operand, OP_CONVERT);
    if (!node || value_is_float(node->instruction.type) || value_is_float(node->instruction.from) ||
        value_bytes(node->instruction.type) != 8 || value_bytes(node->instruction.from) == 8)
        return NULL;
    bool is_held_extended =
        value_bytes(node->instruction.from) == 4 || is_register(node->instruction.operands[0]);
    return is_held_extended ? &node->instruction : NULL;
}

/* base + (long)index * size, the address of an array's element, is a single instruction. */
static Operand form_element_address(FlowGraph *graph, IrNode *node, Operand base, Operand distance)
{
    const IrNode *product = defined_by(graph, distance, OP_MULTIPLY_ADD_WIDE);
    if (product && is_value(product->instruction.operands[2], 0) && has_one_use(graph, distance) &&
        !is_immediate(base))
        return insert_ternary(graph, node, OP_MULTIPLY_ADD_WIDE, product->instruction.type,
                              product->instruction.operands[0], product->instruction.operands[1],
                              base);
    uint64_t size = 1;
    is_scaled(graph, distance, &distance, &size);
    const Instruction *index = as_extension(graph, distance);
    if (!index || size > INT32_MAX)
        return NO_OPERAND;
    return insert_ternary(graph, node, OP_MULTIPLY_ADD_WIDE, value_widened(index->from),
                          index->operands[0], immediate(VALUE_U32, size), base);
}

/* (x + 1) + y becomes (x + y) + 1, so that the copies of an unrolled body share x + y. An x from
 * outside the loop is left alone, since x + 1 is then worked out only once. */
static Operand move_constant_outward(FlowGraph *graph, IrNode *node, Operand sum, Operand other)
{
    const Instruction *inner = with_constant(graph, sum, OP_ADD);
    if (!inner || !has_one_use(graph, sum) ||
        (node->block->loop && is_invariant(graph, node->block->loop, inner->operands[0])))
        return NO_OPERAND;
    ValueType type = unsigned_type(node->instruction.type);
    return insert_binary(graph, node, OP_ADD, type,
                         insert_binary(graph, node, OP_ADD, type, inner->operands[0], other),
                         inner->operands[1]);
}

static Operand add_constant(FlowGraph *graph, IrNode *node, Operand a, uint64_t constant)
{
    ValueType type = node->instruction.type;
    if (!constant)
        return a;
    if ((a.kind == OPERAND_SYMBOL || a.kind == OPERAND_FRAME) && type_bits(type) == 64)
        return (Operand){.kind = a.kind, .index = a.index, .bits = a.bits + constant};
    const Instruction *inner = with_constant(graph, a, OP_ADD);
    if (!inner || (!graph->optimise && type_bits(type) == 32))
        return NO_OPERAND;
    /* A signed type promises that the sum does not overflow, which two small steps pass on. */
    bool are_small = (constant | inner->operands[1].bits) < 1 << 30;
    return insert_binary(graph, node, OP_ADD,
                         inner->type == type && are_small ? type : unsigned_type(type),
                         inner->operands[0], immediate(type, constant + inner->operands[1].bits));
}

static Operand simplify_add(FlowGraph *graph, IrNode *node)
{
    const Operand *operands = node->instruction.operands;
    Operand value = NO_OPERAND;
    if (is_immediate(operands[1]))
        value = add_constant(graph, node, operands[0], operands[1].bits);
    for (int i = 0; i < 2 && value.kind == OPERAND_NONE; i++) {
        if (type_bits(node->instruction.type) == 64)
            value = form_element_address(graph, node, operands[i], operands[!i]);
        if (value.kind == OPERAND_NONE && graph->optimise && !is_immediate(operands[1]))
            value = move_constant_outward(graph, node, operands[i], operands[!i]);
    }
    return value;
}

static Operand simplify_subtract(FlowGraph *graph, IrNode *node)
{
    ValueType type = node->instruction.type;
    Operand a = node->instruction.operands[0], b = node->instruction.operands[1];
    if (is_immediate(b) && (graph->optimise || !is_register(a) || !b.bits))
        return insert_binary(graph, node, OP_ADD, type, a, immediate(type, -b.bits));
    if (!graph->optimise)
        return NO_OPERAND;
    if (operands_equal(a, b))
        return immediate(type, 0);
    const IrNode *sum = defined_by(graph, a, OP_ADD);
    for (int i = 0; sum && !value_is_float(sum->instruction.type) && i < 2; i++)
        if (operands_equal(sum->instruction.operands[i], b))
            return sum->instruction.operands[!i];
    return NO_OPERAND;
}

/* ((x + 1) & 7) * 4 becomes (x * 4 + 4) & 28, so that the places of a ring buffer share x * 4. */
static Operand scale_ring_index(FlowGraph *graph, IrNode *node, Operand a, uint64_t constant)
{
    const Instruction *masked = with_constant(graph, a, OP_AND);
    const Instruction *sum = masked ? with_constant(graph, masked->operands[0], OP_ADD) : NULL;
    if (!sum || exact_log2(constant) == NONE || !has_one_use(graph, a) ||
        !has_one_use(graph, masked->operands[0]) || has_one_use(graph, sum->operands[0]))
        return NO_OPERAND;
    ValueType type = unsigned_type(node->instruction.type);
    Operand scaled = insert_binary(graph, node, OP_MULTIPLY, type, masked->operands[0],
                                   immediate(type, constant));
    return insert_binary(graph, node, OP_AND, type, scaled,
                         immediate(type, masked->operands[1].bits * constant));
}

static Operand multiply_by_constant(FlowGraph *graph, IrNode *node, Operand a, uint64_t constant)
{
    ValueType type = node->instruction.type;
    if (constant <= 1)
        return constant ? a : immediate(type, 0);
    if (!graph->optimise)
        return NO_OPERAND;
    Operand factor;
    uint64_t scale;
    if (is_scaled(graph, a, &factor, &scale))
        return insert_binary(graph, node, OP_MULTIPLY, type, factor,
                             immediate(type, scale * constant));
    const Instruction *sum = with_constant(graph, a, OP_ADD);
    if (!sum || !has_one_use(graph, a))
        return scale_ring_index(graph, node, a, constant);
    /* (x + 1) * 4 becomes x * 4 + 4, whose constant can then go into an address. */
    Operand product =
        insert_binary(graph, node, OP_MULTIPLY, type, sum->operands[0], immediate(type, constant));
    return insert_binary(graph, node, OP_ADD, unsigned_type(type), product,
                         immediate(type, sum->operands[1].bits * constant));
}

/* The product of two widened integers, as in `(size_t)row * width`. */
static Operand multiply_wide(FlowGraph *graph, IrNode *node)
{
    const Instruction *a = as_extension(graph, node->instruction.operands[0]);
    const Instruction *b = as_extension(graph, node->instruction.operands[1]);
    if (!a || !b || value_widened(a->from) != value_widened(b->from))
        return NO_OPERAND;
    return insert_ternary(graph, node, OP_MULTIPLY_ADD_WIDE, value_widened(a->from), a->operands[0],
                          b->operands[0], immediate(VALUE_U64, 0));
}

/* A wide multiply-add of two constants is an addition. */
static Operand simplify_wide(FlowGraph *graph, IrNode *node)
{
    const Operand *operands = node->instruction.operands;
    if (!is_immediate(operands[0]) || !is_immediate(operands[1]))
        return NO_OPERAND;
    uint64_t product = operands[0].bits * operands[1].bits;
    if (value_is_signed(node->instruction.type))
        product = (uint64_t)((int64_t)(int32_t)operands[0].bits * (int32_t)operands[1].bits);
    return insert_binary(graph, node, OP_ADD, VALUE_U64, operands[2],
                         immediate(VALUE_U64, product));
}

/* `value`, less any term of it that has no bit within `reach`. */
static Operand without_high_term(const FlowGraph *graph, Operand value, uint64_t reach)
{
    const IrNode *sum = defined_by(graph, value, OP_ADD);
    for (int i = 0; sum && !value_is_float(sum->instruction.type) && i < 2; i++)
        if (!(known_maximum(graph, sum->instruction.operands[i], sum->instruction.type) & reach))
            return sum->instruction.operands[!i];
    return value;
}

/* Under a mask of low bits, only the low bits of a sum's terms matter. */
static Operand mask_sum(FlowGraph *graph, IrNode *node, Operand a, uint64_t mask)
{
    ValueType type = unsigned_type(node->instruction.type);
    uint64_t reach = low_bits(64 - __builtin_clzll(mask));
    Operand reduced = without_high_term(graph, a, reach);
    const Instruction *sum = with_constant(graph, reduced, OP_ADD);
    if (sum) {
        Operand rest = without_high_term(graph, sum->operands[0], reach), term = sum->operands[1];
        if (signed_value(type, term.bits) > 0)
            term.bits &= reach;
        if (!operands_equal(rest, sum->operands[0]) || !operands_equal(term, sum->operands[1]))
            reduced = insert_binary(graph, node, OP_ADD, type, rest, term);
    }
    if (operands_equal(reduced, a))
        return NO_OPERAND;
    return insert_binary(graph, node, OP_AND, type, reduced, immediate(type, mask));
}

/* The known bits may show that the mask clears all of `a`, or none of it. */
static Operand simplify_and(FlowGraph *graph, IrNode *node, Operand a, uint64_t mask)
{
    uint64_t possible = known_maximum(graph, a, node->instruction.type);
    if (!(possible & mask))
        return immediate(node->instruction.type, 0);
    if (!(possible & ~mask))
        return a;
    return mask_sum(graph, node, a, mask);
}

static Operand simplify_logic(FlowGraph *graph, IrNode *node)
{
    Opcode op = node->instruction.op;
    ValueType type = node->instruction.type;
    Operand a = node->instruction.operands[0], b = node->instruction.operands[1];
    if (is_value(b, op == OP_AND ? low_bits(type_bits(type)) : 0))
        return a;
    if (!graph->optimise)
        return NO_OPERAND;
    if (operands_equal(a, b))
        return op == OP_XOR ? immediate(type, 0) : a;
    if (!is_immediate(b))
        return NO_OPERAND;
    /* This is the "not" of a comparison, which simplify_compare() can turn round. */
    if (op == OP_XOR && b.bits == 1 && type_bits(type) == 32 && defined_by(graph, a, OP_COMPARE) &&
        !value_is_float(definition_of(graph, a)->instruction.type))
        return insert_compare(graph, node, COMPARE_EQ, VALUE_U32, a, immediate(VALUE_U32, 0));
    /* (x & 12) & 6 becomes x & (12 & 6), and likewise for the other two. */
    const Instruction *inner = with_constant(graph, a, op);
    if (!inner)
        return op == OP_AND ? simplify_and(graph, node, a, b.bits) : NO_OPERAND;
    Operand both = insert_binary(graph, node, op, type, inner->operands[1], b);
    return insert_binary(graph, node, op, type, inner->operands[0], both);
}

static Operand simplify_shift(FlowGraph *graph, IrNode *node)
{
    const Instruction *instruction = &node->instruction;
    Operand a = instruction->operands[0], b = instruction->operands[1];
    uint64_t bits = type_bits(instruction->type);
    if (is_value(b, 0))
        return a;
    if (!graph->optimise || !is_immediate(b) || b.bits >= bits)
        return NO_OPERAND;
    /* A left shift is a multiplication, and shares its identities. */
    if (instruction->op == OP_SHIFT_LEFT)
        return multiply_by_constant(graph, node, a, UINT64_C(1) << b.bits);
    if (!(known_maximum(graph, a, instruction->type) >> b.bits))
        return immediate(instruction->type, 0);
    const Instruction *inner = with_constant(graph, a, OP_SHIFT_RIGHT);
    if (!inner || inner->type != instruction->type || inner->operands[1].bits + b.bits >= bits)
        return NO_OPERAND;
    return insert_binary(graph, node, OP_SHIFT_RIGHT, instruction->type, inner->operands[0],
                         immediate(VALUE_U32, inner->operands[1].bits + b.bits));
}

/* True if every value of type `from` is also a value of type `to`. */
static bool type_fits(ValueType from, ValueType to)
{
    if (value_is_signed(from) == value_is_signed(to))
        return value_bytes(from) <= value_bytes(to);
    return value_is_signed(to) && value_bytes(from) < value_bytes(to);
}

static bool value_fits(const FlowGraph *graph, Operand value, ValueType type)
{
    const IrNode *source = definition_of(graph, value);
    if (source && (source->instruction.op == OP_LOAD || source->instruction.op == OP_CONVERT) &&
        type_fits(source->instruction.type, type))
        return true;
    return known_maximum(graph, value, VALUE_U32) <=
           low_bits(8 * value_bytes(type) - value_is_signed(type));
}

Operand as_loaded_back(FlowGraph *graph, IrNode *before, ValueType type, Operand value)
{
    if (value_bytes(type) >= 4 || (is_register(value) && value_fits(graph, value, type)))
        return value;
    int unused = 64 - 8 * value_bytes(type);
    uint64_t top = value.bits << unused;
    if (is_immediate(value))
        return immediate(type, value_is_signed(type) ? (uint64_t)((int64_t)top >> unused)
                                                     : top >> unused);
    /* A parameter is read no wider than it is. */
    return insert_convert(graph, before, type, value.kind == OPERAND_PARAMETER ? type : VALUE_U32,
                          value);
}

static Operand simplify_convert(FlowGraph *graph, IrNode *node)
{
    ValueType to = node->instruction.type, from = node->instruction.from;
    Operand a = node->instruction.operands[0];
    if (value_is_float(to) || value_is_float(from))
        return to == from ? a : NO_OPERAND;
    /* A narrow parameter has other bytes beside it, which only the conversion leaves out. */
    if (a.kind == OPERAND_PARAMETER && value_bytes(from) < 4)
        return NO_OPERAND;
    if (type_bits(to) == type_bits(from))
        return value_bytes(to) >= 4 || value_fits(graph, a, to) ? a : NO_OPERAND;
    /* Widening and then narrowing again is one conversion at most. */
    const Instruction *extension = type_bits(from) == 64 ? as_extension(graph, a) : NULL;
    if (extension)
        return insert_convert(graph, node, to, extension->from, extension->operands[0]);
    return NO_OPERAND;
}

/* x * 1 is x, and x / 4 is x * 0.25. The constants are taken apart as IEEE 754 lays them out. */
static Operand simplify_float(FlowGraph *graph, IrNode *node)
{
    const Instruction *instruction = &node->instruction;
    bool is_single = instruction->type == VALUE_F32;
    int fraction_bits = is_single ? 23 : 52;
    uint64_t bias = is_single ? 127 : 1023, b = instruction->operands[1].bits;
    if (!graph->optimise || !is_immediate(instruction->operands[1]))
        return NO_OPERAND;
    if (instruction->op == OP_MULTIPLY && b == bias << fraction_bits)
        return instruction->operands[0];
    /* Only a power of two has an exact reciprocal. */
    uint64_t exponent = b >> fraction_bits;
    if (instruction->op != OP_DIVIDE || b & low_bits(fraction_bits) || !exponent ||
        exponent >= 2 * bias || instruction->is_exact)
        return NO_OPERAND;
    return insert_binary(graph, node, OP_MULTIPLY, instruction->type, instruction->operands[0],
                         immediate(instruction->type, (2 * bias - exponent) << fraction_bits));
}

/* Copy propagation. A special value that differs by lane, or has 64 bits, can be read only by a
 * move. */
static Operand simplify_move(const IrNode *node)
{
    Operand a = node->instruction.operands[0];
    bool differs_by_lane = a.index <= SPECIAL_THREAD_Z || a.index == SPECIAL_LANE;
    bool needs_move =
        a.kind == OPERAND_SPECIAL && (differs_by_lane || type_bits(node->instruction.type) == 64);
    return needs_move ? NO_OPERAND : a;
}

Operand simplify_arithmetic(FlowGraph *graph, IrNode *node)
{
    const Operand *operands = node->instruction.operands;
    switch (node->instruction.op) {
    case OP_MOVE: return simplify_move(node);
    case OP_CONVERT: return simplify_convert(graph, node);
    case OP_SELECT: return simplify_select(graph, node);
    case OP_COMPARE: return simplify_compare(graph, node);
    default: break;
    }
    if (value_is_float(node->instruction.type))
        return simplify_float(graph, node);
    switch (node->instruction.op) {
    case OP_ADD: return simplify_add(graph, node);
    case OP_SUBTRACT: return simplify_subtract(graph, node);
    case OP_MULTIPLY:
        return is_immediate(operands[1])
                   ? multiply_by_constant(graph, node, operands[0], operands[1].bits)
                   : multiply_wide(graph, node);
    case OP_MULTIPLY_ADD_WIDE: return simplify_wide(graph, node);
    case OP_DIVIDE:
    case OP_REMAINDER: return graph->optimise ? simplify_division(graph, node) : NO_OPERAND;
    case OP_AND:
    case OP_OR:
    case OP_XOR: return simplify_logic(graph, node);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT: return simplify_shift(graph, node);
    default: return NO_OPERAND;
    }
}
