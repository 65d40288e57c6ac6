/* A slot escapes if its address is used for anything except a plain load or store at a constant
 * offset: passed to a call, stored, or added to a run-time index. For a slot that does not escape,
 * these loads and stores are all that can touch it, and so it can move to registers. */
#include "compiler/passes/analysis/escape.h"

#include "compiler/ir/operands.h"

Operand element_address(const Instruction *access, int element)
{
    Operand address = access->operands[0];
    address.bits += (uint64_t)(int64_t)(access->offset + element * value_bytes(access->type));
    return address;
}

void shape_add(FlowGraph *graph, SlotShape *shapes, Operand address, ValueType type)
{
    assert(address.kind == OPERAND_FRAME);
    SlotShape *shape = &shapes[address.index];
    uint64_t size = graph->slots.items[address.index].size, bytes = value_bytes(type);
    /* An access that is out of bounds or misaligned must stay, so that it can be reported. */
    if (size > MAX_PROMOTED_BYTES || address.bits >= size || address.bits + bytes > size ||
        address.bits % bytes) {
        shape->escapes = true;
        return;
    }
    if (!shape->types)
        shape->types = arena_allocate(graph->scratch, size);
    if ((uint64_t)value_bytes(shape->types[address.bits]) < bytes)
        memset(shape->types + address.bits, type, bytes);
}

bool is_slot_access(const IrNode *node)
{
    const Instruction *instruction = &node->instruction;
    return (instruction->op == OP_LOAD || instruction->op == OP_STORE) &&
           instruction->operands[0].kind == OPERAND_FRAME && !instruction->is_volatile &&
           node->guard.kind == OPERAND_NONE;
}

static void analyse_node(FlowGraph *graph, SlotShape *shapes, IrNode *node)
{
    const Instruction *instruction = &node->instruction;
    each_operand (operand, node) {
        if (operand->kind != OPERAND_FRAME)
            continue;
        SlotShape *shape = &shapes[operand->index];
        /* Only the first operand is an address. Anywhere else, the address is being used as a
         * value. */
        if (operand != instruction->operands || !is_slot_access(node)) {
            shape->escapes = true;
            continue;
        }
        for (int i = 0; i < instruction->count; i++)
            shape_add(graph, shapes, element_address(instruction, i), instruction->type);
        if (instruction->op == OP_STORE) {
            shape->stores++;
            bool is_whole =
                value_bytes(instruction->type) == graph->slots.items[operand->index].size;
            shape->stored = is_whole ? instruction->operands[1] : NO_OPERAND;
        }
    }
}

SlotShape *analyse_slots(FlowGraph *graph)
{
    SlotShape *shapes = arena_array(graph->scratch, SlotShape, graph->slots.count);
    each_block (block, graph)
        each_node (node, block)
            analyse_node(graph, shapes, node);
    return shapes;
}
