/* Blocks and nodes are doubly linked lists, so any edit takes constant time. All lie in an arena,
 * so a node that has been removed can still be read, and still points at its old neighbours. */
#include "compiler/ir/edit.h"

#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"

/* A new register counts as used once, since it is made for one reader. */
int add_register(FlowGraph *graph, ValueType type)
{
    arena_push(graph->arena, &graph->registers,
               (VirtualRegister){.type = value_widened(type), .uses = 1});
    return graph->registers.count - 1;
}

Operand add_slot(FlowGraph *graph, FrameSlot slot)
{
    arena_push(graph->arena, &graph->slots, slot);
    return (Operand){.kind = OPERAND_FRAME, .index = graph->slots.count - 1};
}

static void link_block(FlowGraph *graph, BasicBlock *block, BasicBlock *before)
{
    block->next = before;
    block->previous = before ? before->previous : graph->last;
    *(block->previous ? &block->previous->next : &graph->first) = block;
    *(before ? &before->previous : &graph->last) = block;
}

static void unlink_block(FlowGraph *graph, const BasicBlock *block)
{
    *(block->previous ? &block->previous->next : &graph->first) = block->next;
    *(block->next ? &block->next->previous : &graph->last) = block->previous;
}

BasicBlock *add_block(FlowGraph *graph, BasicBlock *before)
{
    BasicBlock *block = arena_new(graph->arena, BasicBlock);
    link_block(graph, block, before);
    return block;
}

void move_block(FlowGraph *graph, BasicBlock *block, BasicBlock *before)
{
    if (block == before)
        return;
    unlink_block(graph, block);
    link_block(graph, block, before);
}

void remove_block(FlowGraph *graph, BasicBlock *block)
{
    each_node (node, block)
        graph->node_count--;
    unlink_block(graph, block);
}

static void link_node(IrNode *node, BasicBlock *block, IrNode *before)
{
    node->block = block;
    node->next = before;
    node->previous = before ? before->previous : block->last;
    *(node->previous ? &node->previous->next : &block->first) = node;
    *(before ? &before->previous : &block->last) = node;
}

static void unlink_node(const IrNode *node)
{
    *(node->previous ? &node->previous->next : &node->block->first) = node->next;
    *(node->next ? &node->next->previous : &node->block->last) = node->previous;
}

static IrNode *new_node(FlowGraph *graph, BasicBlock *block, IrNode *before,
                        const Instruction *instruction)
{
    IrNode *node = arena_new(graph->arena, IrNode);
    node->instruction = *instruction;
    link_node(node, block, before);
    graph->node_count++;
    return node;
}

IrNode *append_node(FlowGraph *graph, BasicBlock *block, Instruction instruction)
{
    IrNode *node = new_node(graph, block, NULL, &instruction);
    instruction_unshare_results(graph->arena, &node->instruction);
    return node;
}

IrNode *insert_node(FlowGraph *graph, IrNode *before, Opcode op, ValueType type)
{
    Instruction instruction = instruction_new(op, type, before->instruction.span);
    return new_node(graph, before->block, before, &instruction);
}

void move_node(IrNode *node, IrNode *before)
{
    assert(node != before);
    unlink_node(node);
    link_node(node, before->block, before);
}

void remove_node(FlowGraph *graph, IrNode *node)
{
    unlink_node(node);
    graph->node_count--;
}

void redirect(BasicBlock *block, const BasicBlock *old, BasicBlock *new)
{
    for (int i = 0; i < 2; i++)
        if (block->successors[i] == old)
            block->successors[i] = new;
    /* A branch whose two ways lead to one block is a jump. */
    if (block->successors[0] == block->successors[1]) {
        block->successors[1] = NULL;
        block->last->instruction.operands[0] = NO_OPERAND;
    }
}

void inherit_edges(const BasicBlock *block, const BasicBlock *old)
{
    for (int i = 0; i < 2 && block->successors[i]; i++)
        each_phi (phi, block->successors[i])
            phi_input(phi, old)->from = (BasicBlock *)block;
}

void end_with_branch(FlowGraph *graph, BasicBlock *block, Operand condition, BasicBlock *taken,
                     BasicBlock *otherwise)
{
    assert(taken);
    IrNode *last = block->last;
    Instruction branch =
        instruction_new(OP_BRANCH, VALUE_NONE, last ? last->instruction.span : NO_SPAN);
    if (otherwise == taken)
        otherwise = NULL;
    branch.operands[0] = otherwise ? condition : NO_OPERAND;
    if (last && opcode_has(last->instruction.op, OPCODE_ENDS_BLOCK))
        last->instruction = branch;
    else
        append_node(graph, block, branch);
    block->successors[0] = taken;
    block->successors[1] = otherwise;
}

void end_with_jump(FlowGraph *graph, BasicBlock *block, BasicBlock *target)
{
    end_with_branch(graph, block, NO_OPERAND, target, NULL);
}

BasicBlock *split_block(FlowGraph *graph, IrNode *node)
{
    assert(node->instruction.op != OP_PHI);
    BasicBlock *head = node->block, *tail = add_block(graph, head->next);
    Span span = node->instruction.span;
    for (IrNode *next; node; node = next) {
        next = node->next;
        unlink_node(node);
        link_node(node, tail, NULL);
    }
    memcpy(tail->successors, head->successors, sizeof tail->successors);
    end_with_jump(graph, head, tail);
    head->last->instruction.span = span;
    inherit_edges(tail, head);
    return tail;
}

BasicBlock *split_edge(FlowGraph *graph, BasicBlock *from, BasicBlock *to)
{
    assert(from->successors[0] == to || from->successors[1] == to);
    BasicBlock *middle = add_block(graph, from->next);
    end_with_jump(graph, middle, to);
    middle->last->instruction.span = from->last->instruction.span;
    redirect(from, to, middle);
    inherit_edges(middle, from);
    return middle;
}

static void copy_node(FlowGraph *graph, BasicBlock *block, const IrNode *node)
{
    IrNode *copy = append_node(graph, block, node->instruction);
    copy->guard = node->guard;
    memcpy(copy->objects, node->objects, sizeof copy->objects);
    array_each (input, &node->inputs)
        arena_push(graph->arena, &copy->inputs, *input);
}

void copy_blocks(FlowGraph *graph, BasicBlock *const *blocks, int count, BasicBlock *before)
{
    assert(!graph->is_ssa && "a copy assigns the same registers as its original");
    /* A block outside the set stands for its own copy, so that edges which leave need no test. */
    for (int i = 0; i < count; i++)
        for (int j = 0; j < 2 && blocks[i]->successors[j]; j++)
            blocks[i]->successors[j]->copy = blocks[i]->successors[j];
    for (int i = 0; i < count; i++)
        blocks[i]->copy = add_block(graph, before);
    for (int i = 0; i < count; i++) {
        const BasicBlock *block = blocks[i];
        block->copy->unroll = block->unroll;
        for (int j = 0; j < 2 && block->successors[j]; j++)
            block->copy->successors[j] = block->successors[j]->copy;
        each_node (node, block)
            copy_node(graph, block->copy, node);
    }
}

Operand add_result(FlowGraph *graph, IrNode *node, int index)
{
    int result = add_register(graph, instruction_result_type(&node->instruction));
    graph->registers.items[result].definition = node;
    instruction_set_result(graph->arena, &node->instruction, index, result);
    return in_register(result);
}

void add_input(FlowGraph *graph, IrNode *phi, Operand operand, BasicBlock *from)
{
    assert(phi->instruction.op == OP_PHI);
    arena_push(graph->arena, &phi->inputs,
               (NodeInput){.operand = operand, .type = phi->instruction.type, .from = from});
}

void turn_into_move(FlowGraph *graph, IrNode *node, Operand value)
{
    int result = node->instruction.results[0];
    assert(result != NONE);
    node->instruction =
        instruction_new(OP_MOVE, graph->registers.items[result].type, node->instruction.span);
    node->instruction.results[0] = result;
    node->instruction.operands[0] = value;
    node->guard = NO_OPERAND;
    node->inputs.count = 0;
}

Operand insert_ternary(FlowGraph *graph, IrNode *before, Opcode op, ValueType type, Operand a,
                       Operand b, Operand c)
{
    IrNode *node = insert_node(graph, before, op, type);
    node->instruction.operands[0] = a;
    node->instruction.operands[1] = b;
    node->instruction.operands[2] = c;
    return add_result(graph, node, 0);
}

Operand insert_binary(FlowGraph *graph, IrNode *before, Opcode op, ValueType type, Operand a,
                      Operand b)
{
    return insert_ternary(graph, before, op, type, a, b, NO_OPERAND);
}

Operand insert_compare(FlowGraph *graph, IrNode *before, Comparison comparison, ValueType type,
                       Operand a, Operand b)
{
    Operand result = insert_binary(graph, before, OP_COMPARE, type, a, b);
    before->previous->instruction.comparison = comparison;
    return result;
}

Operand insert_convert(FlowGraph *graph, IrNode *before, ValueType to, ValueType from, Operand a)
{
    Operand result = insert_binary(graph, before, OP_CONVERT, to, a, NO_OPERAND);
    before->previous->instruction.from = from;
    return result;
}

IrNode *insert_move(FlowGraph *graph, IrNode *before, int result, Operand value)
{
    IrNode *move = insert_node(graph, before, OP_MOVE, graph->registers.items[result].type);
    move->instruction.results[0] = result;
    move->instruction.operands[0] = value;
    return move;
}
