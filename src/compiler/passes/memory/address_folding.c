/* Address-mode folding. An access adds a constant offset for free, so each address is split into a
 * part that varies and a constant:
 *
 *     load [a + (i + 1) * 4]   =>   t = a + i * 4; load [t + 4]
 *
 * Neighbouring accesses then share one address register, and alias analysis can tell them apart.
 * Shared, local and constant memory are small, so their addresses are worked out in 32 bits. */
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"
#include "compiler/passes/analysis/known_bits.h"
#include "compiler/passes/analysis/patterns.h"
#include "compiler/passes/memory/memory.h"

/* How far back an address is followed. Each step may lead two ways, so this bounds the work. */
enum { MAX_DEPTH = 8 };
/* Real loads and stores have 24 bits for their offset. */
enum { MAX_OFFSET = 1 << 23 };

/* A value, as `rest` + `constant`. */
typedef struct AddressParts {
    Operand rest; /* No operand where the value is all constant. */
    uint64_t constant;
    int symbol; /* NONE, or the symbol whose address the constant includes. */
} AddressParts;

typedef struct Splitter {
    FlowGraph *graph;
    IrNode *access;
} Splitter;

static AddressParts whole(Operand operand)
{
    return (AddressParts){.rest = operand, .symbol = NONE};
}

static bool is_unchanged(AddressParts parts, Operand operand)
{
    return operands_equal(parts.rest, operand);
}

static Operand or_zero(Operand operand)
{
    return operand.kind == OPERAND_NONE ? immediate(VALUE_U32, 0) : operand;
}

static AddressParts add_parts(const Splitter *splitter, Opcode op, ValueType type, AddressParts a,
                              AddressParts b)
{
    AddressParts sum = {.rest = a.rest,
                        .constant =
                            op == OP_ADD ? a.constant + b.constant : a.constant - b.constant,
                        .symbol = a.symbol == NONE && op == OP_ADD ? b.symbol : a.symbol};
    if (b.rest.kind != OPERAND_NONE)
        sum.rest = op == OP_ADD && a.rest.kind == OPERAND_NONE
                       ? b.rest
                       : insert_binary(splitter->graph, splitter->access, op, type, or_zero(a.rest),
                                       b.rest);
    return sum;
}

static AddressParts scale_parts(const Splitter *splitter, ValueType type, AddressParts parts,
                                uint64_t scale)
{
    if (parts.rest.kind != OPERAND_NONE)
        parts.rest = insert_binary(splitter->graph, splitter->access, OP_MULTIPLY, type, parts.rest,
                                   immediate(type, scale));
    return (AddressParts){.rest = parts.rest, .constant = parts.constant * scale, .symbol = NONE};
}

static AddressParts split(const Splitter *splitter, Operand operand, ValueType type, int depth);

/* Taking a constant out of an index before it is widened is exact only if the sum does not wrap.
 * A signed index wraps near 2^31, far outside any array. An unsigned one wraps at zero. */
static AddressParts split_index(const Splitter *splitter, Operand index, ValueType type, int depth)
{
    const FlowGraph *graph = splitter->graph;
    if (value_is_signed(type) || is_never_negative(graph, index, type)) {
        AddressParts parts = split(splitter, index, VALUE_S32, depth);
        parts.constant = (uint64_t)signed_value(VALUE_S32, parts.constant);
        if (parts.constant + MAX_OFFSET < 2 * (uint64_t)MAX_OFFSET)
            return parts;
    }
    return whole(index);
}

/* Splits base + index * size. In 32 bits it is plain arithmetic, which wraps harmlessly. */
static AddressParts split_element(const Splitter *splitter, const IrNode *node, ValueType type,
                                  int depth)
{
    FlowGraph *graph = splitter->graph;
    const Operand *operands = node->instruction.operands;
    AddressParts base = split(splitter, operands[2], type, depth);
    bool has_size = is_immediate(operands[1]) && operands[1].bits <= INT32_MAX;
    if (type_bits(type) == 32) {
        AddressParts distance =
            has_size ? scale_parts(splitter, type, split(splitter, operands[0], type, depth),
                                   operands[1].bits)
                     : whole(insert_binary(graph, splitter->access, OP_MULTIPLY, type, operands[0],
                                           operands[1]));
        return add_parts(splitter, OP_ADD, type, distance, base);
    }
    AddressParts index = has_size
                             ? split_index(splitter, operands[0], node->instruction.type, depth)
                             : whole(operands[0]);
    if (is_unchanged(base, operands[2]) && is_unchanged(index, operands[0]))
        return whole(result_of(node));
    ValueType index_type = is_unchanged(index, operands[0]) ? node->instruction.type : VALUE_S32;
    return (AddressParts){.rest = insert_ternary(graph, splitter->access, OP_MULTIPLY_ADD_WIDE,
                                                 index_type, or_zero(index.rest), operands[1],
                                                 or_zero(base.rest)),
                          .constant = base.constant + index.constant * operands[1].bits,
                          .symbol = NONE};
}

static AddressParts split_constant(const Splitter *splitter, Operand operand, ValueType type)
{
    Space space = splitter->access->instruction.space;
    if (is_immediate(operand) &&
        (type_bits(type) == 32 || operand.bits + MAX_OFFSET < 2 * MAX_OFFSET))
        return (AddressParts){.rest = NO_OPERAND, .constant = operand.bits, .symbol = NONE};
    if (operand.kind == OPERAND_SYMBOL && type_bits(type) == 32 &&
        (space == SPACE_SHARED || space == SPACE_CONSTANT))
        return (AddressParts){
            .rest = NO_OPERAND, .constant = operand.bits, .symbol = operand.index};
    if (operand.kind == OPERAND_FRAME)
        return (AddressParts){.rest = {.kind = OPERAND_FRAME, .index = operand.index},
                              .constant = operand.bits,
                              .symbol = NONE};
    return whole(operand);
}

/* `type` may be narrower than the operand, of which only the low half is then wanted. */
static AddressParts split(const Splitter *splitter, Operand operand, ValueType type, int depth)
{
    FlowGraph *graph = splitter->graph;
    if (!is_register(operand))
        return split_constant(splitter, operand, type);
    bool narrows = type_bits(register_of(graph, operand)->type) > type_bits(type);
    /* Without optimisation, the user's own arithmetic on an index stays as it was written. */
    bool is_opaque = depth == MAX_DEPTH || (!graph->optimise && !narrows && type_bits(type) == 32);
    const IrNode *node = is_opaque ? NULL : definition_of(graph, operand);
    Opcode op = node && !value_is_float(node->instruction.type) ? node->instruction.op : OP_MOVE;
    Operand factor;
    uint64_t scale;
    if (op == OP_MULTIPLY_ADD_WIDE)
        return split_element(splitter, node, type, depth + 1);
    if (op == OP_ADD || op == OP_SUBTRACT) {
        AddressParts a = split(splitter, node->instruction.operands[0], type, depth + 1);
        AddressParts b = split(splitter, node->instruction.operands[1], type, depth + 1);
        if (narrows || !is_unchanged(a, node->instruction.operands[0]) ||
            !is_unchanged(b, node->instruction.operands[1]))
            return add_parts(splitter, op, type, a, b);
    } else if (node && is_scaled(graph, operand, &factor, &scale)) {
        AddressParts parts = split(splitter, factor, type, depth + 1);
        if (narrows || !is_unchanged(parts, factor))
            return scale_parts(splitter, type, parts, scale);
    } else if (op == OP_CONVERT && narrows && value_bytes(node->instruction.from) == 4 &&
               node->instruction.from != VALUE_F32) {
        return split(splitter, node->instruction.operands[0], type, depth + 1);
    }
    /* The access itself reads only the low half of its address. */
    if (narrows && depth > 0)
        return whole(insert_convert(graph, splitter->access, VALUE_U32, VALUE_U64, operand));
    return whole(operand);
}

static void fold_address(FlowGraph *graph, IrNode *access, int index)
{
    Instruction *instruction = &access->instruction;
    ValueType type = instruction_operand_type(instruction, index);
    if (!is_register(instruction->operands[index]))
        return;
    AddressParts parts =
        split(&(Splitter){.graph = graph, .access = access}, instruction->operands[index], type, 0);
    int64_t offset =
        signed_value(type, parts.constant + (uint64_t)(int64_t)instruction->accesses[index].offset);
    /* What split() has built is then unused, and is removed as dead code. */
    if (offset < -MAX_OFFSET || offset >= MAX_OFFSET)
        return;
    if (parts.rest.kind == OPERAND_NONE && type_bits(type) == 64)
        return;
    instruction->operands[index] = or_zero(parts.rest);
    instruction->accesses[index].offset = (int)offset;
    if (parts.symbol != NONE)
        instruction->accesses[index].offset_symbol = parts.symbol;
}

/* One address has one form, whichever way it was reached. */
static void fold_constant_address(const FlowGraph *graph, Operand *address, MemoryOperand *access)
{
    if (is_immediate(*address) && access->offset_symbol != NONE) {
        Address symbol = graph->program->symbols.items[access->offset_symbol].address;
        int32_t distance = (int32_t)(address->bits + (uint64_t)access->offset - symbol);
        *address =
            (Operand){.kind = OPERAND_SYMBOL, .index = access->offset_symbol, .bits = symbol};
        access->offset = distance;
        access->offset_symbol = NONE;
    } else if (address->kind == OPERAND_FRAME || address->kind == OPERAND_SYMBOL) {
        Address start = address->kind == OPERAND_FRAME
                            ? 0
                            : graph->program->symbols.items[address->index].address;
        uint64_t offset = address->bits - start + (uint64_t)(int64_t)access->offset;
        if (offset < MAX_OFFSET) {
            address->bits = start;
            access->offset = (int)offset;
        }
    }
}

void fold_addresses(FlowGraph *graph)
{
    assert(graph->is_ssa);
    each_block (block, graph) {
        each_node (node, block) {
            assert(node->instruction.op != OP_COPY && node->instruction.op != OP_CLEAR &&
                   "they take no offset");
            for (int i = 0; i < instruction_access_count(&node->instruction); i++) {
                fold_address(graph, node, i);
                fold_constant_address(graph, &node->instruction.operands[i],
                                      &node->instruction.accesses[i]);
            }
        }
    }
}
