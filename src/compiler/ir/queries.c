/* The properties of a node that decide where it may move. They come from the opcode's row in
 * isa/opcode.h, so that a pass need not know each opcode. */
#include "compiler/ir/queries.h"

#include "compiler/ir/operands.h"
#include "isa/arithmetic.h"
#include "isa/math.h"

bool node_is_pure(const IrNode *node)
{
    Operand a = node->instruction.operands[0];
    /* These two look like constants, but depend on when and where they are read. */
    if (a.kind == OPERAND_SPECIAL && (a.index == SPECIAL_CLOCK || a.index == SPECIAL_ACTIVE_MASK))
        return false;
    return instruction_is_arithmetic(&node->instruction);
}

bool node_is_speculatable(const FlowGraph *graph, const IrNode *node)
{
    const Instruction *instruction = &node->instruction;
    bool divides =
        opcode_has(instruction->op, OPCODE_DIVIDES) && !value_is_float(instruction->type);
    /* A CPU traps on a zero divisor and on INT_MIN / -1, where a GPU carries on. */
    if (divides && !graph->is_device)
        return is_immediate(instruction->operands[1]) &&
               signed_value(instruction->type, instruction->operands[1].bits) > 0;
    return node_is_pure(node);
}

bool node_is_cheap(const IrNode *node)
{
    Opcode op = node->instruction.op;
    if (op == OP_MATH)
        return node->instruction.type == VALUE_F32 &&
               math_cost(node->instruction.math_function) <= MATH_COST_SPECIAL;
    return node_is_pure(node) && !opcode_has(op, OPCODE_DIVIDES);
}

bool node_has_side_effect(const IrNode *node)
{
    return opcode_has(node->instruction.op, OPCODE_ONLY_GIVES) ? node->instruction.is_volatile
                                                               : !node_is_pure(node);
}

bool guards_are_opposite(const IrNode *a, const IrNode *b)
{
    return is_register(a->guard) && operands_equal(a->guard, b->guard) &&
           a->instruction.guard_negated != b->instruction.guard_negated;
}

bool is_parameter_address(const FlowGraph *graph, Operand operand)
{
    return is_immediate(operand) &&
           operand.bits - WINDOW_PARAMETER < (uint64_t)graph->function->parameter_bytes;
}

NodeInput *phi_input(const IrNode *phi, const BasicBlock *from)
{
    array_each (input, &phi->inputs)
        if (input->from == from)
            return input;
    assert(!"a phi has an input for each predecessor");
    return NULL;
}

IrNode *first_after_phis(const BasicBlock *block)
{
    IrNode *node = block->first;
    while (node->instruction.op == OP_PHI)
        node = node->next;
    return node;
}

int block_size(const BasicBlock *block)
{
    int size = 0;
    for (const IrNode *node = first_after_phis(block); node != block->last; node = node->next)
        size++;
    return size;
}

uint64_t graph_evaluate(const FlowGraph *graph, const Instruction *instruction, uint64_t a,
                        uint64_t b, uint64_t c)
{
    return (graph->is_device ? arithmetic_evaluate : host_arithmetic_evaluate)(instruction, a, b,
                                                                               c);
}
