/* What a pass may ask about a node or a basic block. Nothing here changes the graph. */
#pragma once

#include "compiler/ir/operands.h"

/* The definition of `operand` if that is an `op`, or NULL. */
static inline IrNode *defined_by(const FlowGraph *graph, Operand operand, Opcode op)
{
    IrNode *definition = definition_of(graph, operand);
    return definition && definition->instruction.op == op ? definition : NULL;
}

static inline bool has_one_use(const FlowGraph *graph, Operand operand)
{
    return is_register(operand) && register_of(graph, operand)->uses == 1;
}

/* True for a constant address among the kernel's arguments. */
bool is_parameter_address(const FlowGraph *graph, Operand operand);

static inline bool commutes(const Instruction *instruction)
{
    return opcode_has(instruction->op, OPCODE_COMMUTES) ||
           (opcode_has(instruction->op, OPCODE_COMMUTES_IF_INTEGER) &&
            !value_is_float(instruction->type));
}

/* Depends on its operands alone, and only gives a result. */
bool node_is_pure(const IrNode *node);
/* Pure, and cannot fail whatever its operands are. So it may run where the source would not. */
bool node_is_speculatable(const FlowGraph *graph, const IrNode *node);
/* Pure, and one instruction on a real GPU, where a division or a sine is a long sequence. */
bool node_is_cheap(const IrNode *node);
/* Does more than give results, or must keep its place among other nodes that do. */
bool node_has_side_effect(const IrNode *node);
/* True if no lane can execute both. */
bool guards_are_opposite(const IrNode *a, const IrNode *b);

/* True if it has two successors. */
static inline bool is_conditional(const BasicBlock *block)
{
    return block->successors[1];
}

NodeInput *phi_input(const IrNode *phi, const BasicBlock *from);
IrNode *first_after_phis(const BasicBlock *block);
/* Phis and the terminator are not counted. */
int block_size(const BasicBlock *block);

/* What an arithmetic instruction gives on the side that runs this function. */
uint64_t graph_evaluate(const FlowGraph *graph, const Instruction *instruction, uint64_t a,
                        uint64_t b, uint64_t c);
