/* Changes to a flow graph. Lists and counts are kept right, but what analyse_cfg() found is not:
 * whoever changes a block's successors calls that afterwards.
 *
 * Where `before` is a block, NULL stands for the end of the function. */
#pragma once

#include "compiler/ir/graph.h"

int add_register(FlowGraph *graph, ValueType type);
Operand add_slot(FlowGraph *graph, FrameSlot slot);
BasicBlock *add_block(FlowGraph *graph, BasicBlock *before);
void move_block(FlowGraph *graph, BasicBlock *block, BasicBlock *before);
void remove_block(FlowGraph *graph, BasicBlock *block);
/* Moves `node` and all after it to a new block, which takes over the successors. */
BasicBlock *split_block(FlowGraph *graph, IrNode *node);
/* Puts an empty block, laid out just after `from`, on the edge between the two. */
BasicBlock *split_edge(FlowGraph *graph, BasicBlock *from, BasicBlock *to);
/* Sets each block's `copy`. Edges among the blocks become edges among the copies. */
void copy_blocks(FlowGraph *graph, BasicBlock *const *blocks, int count, BasicBlock *before);
void redirect(BasicBlock *block, const BasicBlock *old, BasicBlock *new);
/* Tells the phis of `block`'s successors that `block` has taken the place of `old`. */
void inherit_edges(const BasicBlock *block, const BasicBlock *old);
/* Gives `block` this ending instead of any that it has. */
void end_with_branch(FlowGraph *graph, BasicBlock *block, Operand condition, BasicBlock *taken,
                     BasicBlock *otherwise);
void end_with_jump(FlowGraph *graph, BasicBlock *block, BasicBlock *target);

IrNode *append_node(FlowGraph *graph, BasicBlock *block, Instruction instruction);
IrNode *insert_node(FlowGraph *graph, IrNode *before, Opcode op, ValueType type);
void move_node(IrNode *node, IrNode *before);
void remove_node(FlowGraph *graph, IrNode *node);
/* Gives `node` a new register for its result number `index`. */
Operand add_result(FlowGraph *graph, IrNode *node, int index);
void add_input(FlowGraph *graph, IrNode *phi, Operand operand, BasicBlock *from);
/* Keeps the result, the place and the span. */
void turn_into_move(FlowGraph *graph, IrNode *node, Operand value);

/* These insert one instruction before `before`, with its span, and give the new result. */
Operand insert_binary(FlowGraph *graph, IrNode *before, Opcode op, ValueType type, Operand a,
                      Operand b);
Operand insert_ternary(FlowGraph *graph, IrNode *before, Opcode op, ValueType type, Operand a,
                       Operand b, Operand c);
Operand insert_compare(FlowGraph *graph, IrNode *before, Comparison comparison, ValueType type,
                       Operand a, Operand b);
Operand insert_convert(FlowGraph *graph, IrNode *before, ValueType to, ValueType from, Operand a);
IrNode *insert_move(FlowGraph *graph, IrNode *before, int result, Operand value);
