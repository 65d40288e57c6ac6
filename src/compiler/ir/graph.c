/* Small questions about a graph, and small changes to it. */
#include "compiler/ir/graph.h"

#include "isa/arithmetic.h"
#include "isa/math.h"

ValueType integer_type(int bytes, bool is_signed)
{
    switch (bytes) {
    case 1: return is_signed ? VALUE_S8 : VALUE_U8;
    case 2: return is_signed ? VALUE_S16 : VALUE_U16;
    case 4: return is_signed ? VALUE_S32 : VALUE_U32;
    default: return is_signed ? VALUE_S64 : VALUE_U64;
    }
}

ValueType unsigned_type(ValueType type)
{
    return integer_type(value_bytes(type), false);
}

Operand immediate(ValueType type, uint64_t bits)
{
    return (Operand){OPERAND_IMMEDIATE, 0, bits & low_bits(type_bits(type))};
}

int64_t signed_value(ValueType type, uint64_t bits)
{
    return type_bits(type) == 64 ? (int64_t)bits : (int32_t)bits;
}

int exact_log2(uint64_t value)
{
    return value && !(value & (value - 1)) ? __builtin_ctzll(value) : NONE;
}

Node *defined_by(const Graph *graph, Operand operand, Opcode op)
{
    Node *definition = definition_of(graph, operand);
    return definition && definition->is.op == op ? definition : NULL;
}

bool has_one_use(const Graph *graph, Operand operand)
{
    return is_register(operand) && register_of(graph, operand)->uses == 1;
}

bool node_is_pure(const Node *node)
{
    Operand a = node->is.operands[0];
    if (a.kind == OPERAND_SPECIAL && (a.index == SPECIAL_CLOCK || a.index == SPECIAL_ACTIVE_MASK))
        return false;
    return instruction_is_arithmetic(&node->is);
}

bool node_is_harmless(const Graph *graph, const Node *node)
{
    const Instruction *is = &node->is;
    bool divides = opcode_has(is->op, OPCODE_DIVIDES) && !value_is_float(is->type);
    /* A CPU traps on a zero divisor, where a GPU carries on. */
    if (divides && !graph->is_device)
        return is_immediate(is->operands[1]) && signed_value(is->type, is->operands[1].bits) > 0;
    return node_is_pure(node);
}

bool node_is_cheap(const Node *node)
{
    Opcode op = node->is.op;
    if (op == OP_MATH)
        return node->is.type == VALUE_F32 && math_cost(node->is.math_function) <= MATH_COST_SPECIAL;
    return node_is_pure(node) && !opcode_has(op, OPCODE_DIVIDES);
}

bool node_has_effect(const Node *node)
{
    return opcode_has(node->is.op, OPCODE_ONLY_GIVES) ? node->is.is_volatile : !node_is_pure(node);
}

bool guards_are_opposite(const Node *a, const Node *b)
{
    return is_register(a->guard) && operands_equal(a->guard, b->guard) &&
           a->is.guard_negated != b->is.guard_negated;
}

bool is_conditional(const Block *block)
{
    return block->successors[1];
}

Input *phi_input(const Node *phi, const Block *from)
{
    array_each (input, &phi->inputs)
        if (input->from == from)
            return input;
    assert(!"a phi has an input for each predecessor");
    return NULL;
}

Node *first_after_phis(const Block *block)
{
    Node *node = block->first;
    while (node->is.op == OP_PHI)
        node = node->next;
    return node;
}

int block_size(const Block *block)
{
    int size = 0;
    for (const Node *node = first_after_phis(block); node != block->last; node = node->next)
        size++;
    return size;
}

int add_register(Graph *graph, ValueType type)
{
    arena_push(graph->arena, &graph->registers, (Register){.type = value_widened(type), .uses = 1});
    return graph->registers.count - 1;
}

Operand add_slot(Graph *graph, FrameSlot slot)
{
    arena_push(graph->arena, &graph->slots, slot);
    return (Operand){OPERAND_FRAME, graph->slots.count - 1, 0};
}

static void link_block(Graph *graph, Block *block, Block *before)
{
    block->next = before;
    block->previous = before ? before->previous : graph->last;
    *(block->previous ? &block->previous->next : &graph->first) = block;
    *(before ? &before->previous : &graph->last) = block;
}

static void unlink_block(Graph *graph, const Block *block)
{
    *(block->previous ? &block->previous->next : &graph->first) = block->next;
    *(block->next ? &block->next->previous : &graph->last) = block->previous;
}

Block *add_block(Graph *graph, Block *before)
{
    Block *block = arena_new(graph->arena, Block);
    link_block(graph, block, before);
    return block;
}

void move_block(Graph *graph, Block *block, Block *before)
{
    if (block == before)
        return;
    unlink_block(graph, block);
    link_block(graph, block, before);
}

void remove_block(Graph *graph, Block *block)
{
    each_node (node, block)
        graph->node_count--;
    unlink_block(graph, block);
}

static void link_node(Node *node, Block *block, Node *before)
{
    node->block = block;
    node->next = before;
    node->previous = before ? before->previous : block->last;
    *(node->previous ? &node->previous->next : &block->first) = node;
    *(before ? &before->previous : &block->last) = node;
}

static void unlink_node(const Node *node)
{
    *(node->previous ? &node->previous->next : &node->block->first) = node->next;
    *(node->next ? &node->next->previous : &node->block->last) = node->previous;
}

static Node *new_node(Graph *graph, Block *block, Node *before, const Instruction *instruction)
{
    Node *node = arena_new(graph->arena, Node);
    node->is = *instruction;
    link_node(node, block, before);
    graph->node_count++;
    return node;
}

Node *append_node(Graph *graph, Block *block, Instruction instruction)
{
    Node *node = new_node(graph, block, NULL, &instruction);
    instruction_unshare_results(graph->arena, &node->is);
    return node;
}

Node *insert_node(Graph *graph, Node *before, Opcode op, ValueType type)
{
    Instruction instruction = instruction_new(op, type, before->is.span);
    return new_node(graph, before->block, before, &instruction);
}

void move_node(Node *node, Node *before)
{
    unlink_node(node);
    link_node(node, before->block, before);
}

void remove_node(Graph *graph, Node *node)
{
    unlink_node(node);
    graph->node_count--;
}

void redirect(Block *block, const Block *old, Block *new)
{
    for (int i = 0; i < 2; i++)
        if (block->successors[i] == old)
            block->successors[i] = new;
    if (block->successors[0] == block->successors[1]) {
        block->successors[1] = NULL;
        block->last->is.operands[0] = NO_OPERAND;
    }
}

void inherit_edges(const Block *block, const Block *old)
{
    for (int i = 0; i < 2 && block->successors[i]; i++)
        each_phi (phi, block->successors[i])
            phi_input(phi, old)->from = (Block *)block;
}

void end_with_branch(Graph *graph, Block *block, Operand condition, Block *taken, Block *otherwise)
{
    Node *last = block->last;
    Instruction branch = instruction_new(OP_BRANCH, VALUE_NONE, last ? last->is.span : NO_SPAN);
    if (otherwise == taken)
        otherwise = NULL;
    branch.operands[0] = otherwise ? condition : NO_OPERAND;
    if (last && opcode_has(last->is.op, OPCODE_ENDS_BLOCK))
        last->is = branch;
    else
        append_node(graph, block, branch);
    block->successors[0] = taken;
    block->successors[1] = otherwise;
}

void end_with_jump(Graph *graph, Block *block, Block *target)
{
    end_with_branch(graph, block, NO_OPERAND, target, NULL);
}

Block *split_block(Graph *graph, Node *node)
{
    Block *head = node->block, *tail = add_block(graph, head->next);
    Span span = node->is.span;
    for (Node *next; node; node = next) {
        next = node->next;
        unlink_node(node);
        link_node(node, tail, NULL);
    }
    memcpy(tail->successors, head->successors, sizeof tail->successors);
    end_with_jump(graph, head, tail);
    head->last->is.span = span;
    inherit_edges(tail, head);
    return tail;
}

Block *split_edge(Graph *graph, Block *from, Block *to)
{
    Block *middle = add_block(graph, from->next);
    end_with_jump(graph, middle, to);
    middle->last->is.span = from->last->is.span;
    redirect(from, to, middle);
    inherit_edges(middle, from);
    return middle;
}

static void copy_node(Graph *graph, Block *block, const Node *node)
{
    Node *copy = append_node(graph, block, node->is);
    copy->guard = node->guard;
    memcpy(copy->objects, node->objects, sizeof copy->objects);
    array_each (input, &node->inputs)
        arena_push(graph->arena, &copy->inputs, *input);
}

void copy_blocks(Graph *graph, Block *const *blocks, int count, Block *before)
{
    for (int i = 0; i < count; i++)
        for (int j = 0; j < 2 && blocks[i]->successors[j]; j++)
            blocks[i]->successors[j]->copy = blocks[i]->successors[j];
    for (int i = 0; i < count; i++)
        blocks[i]->copy = add_block(graph, before);
    for (int i = 0; i < count; i++) {
        const Block *block = blocks[i];
        block->copy->unroll = block->unroll;
        for (int j = 0; j < 2 && block->successors[j]; j++)
            block->copy->successors[j] = block->successors[j]->copy;
        each_node (node, block)
            copy_node(graph, block->copy, node);
    }
}

Operand add_result(Graph *graph, Node *node, int index)
{
    int result = add_register(graph, instruction_result_type(&node->is));
    graph->registers.items[result].definition = node;
    instruction_set_result(graph->arena, &node->is, index, result);
    return in_register(result);
}

void add_input(Graph *graph, Node *phi, Operand operand, Block *from)
{
    arena_push(graph->arena, &phi->inputs, (Input){operand, phi->is.type, from});
}

void turn_into_move(Graph *graph, Node *node, Operand value)
{
    int result = node->is.results[0];
    node->is = instruction_new(OP_MOVE, graph->registers.items[result].type, node->is.span);
    node->is.results[0] = result;
    node->is.operands[0] = value;
    node->guard = NO_OPERAND;
    node->inputs.count = 0;
}

Operand insert_ternary(Graph *graph, Node *before, Opcode op, ValueType type, Operand a, Operand b,
                       Operand c)
{
    Node *node = insert_node(graph, before, op, type);
    node->is.operands[0] = a;
    node->is.operands[1] = b;
    node->is.operands[2] = c;
    return add_result(graph, node, 0);
}

Operand insert_binary(Graph *graph, Node *before, Opcode op, ValueType type, Operand a, Operand b)
{
    return insert_ternary(graph, before, op, type, a, b, NO_OPERAND);
}

Operand insert_compare(Graph *graph, Node *before, Comparison comparison, ValueType type, Operand a,
                       Operand b)
{
    Operand result = insert_binary(graph, before, OP_COMPARE, type, a, b);
    before->previous->is.comparison = comparison;
    return result;
}

Operand insert_convert(Graph *graph, Node *before, ValueType to, ValueType from, Operand a)
{
    Operand result = insert_binary(graph, before, OP_CONVERT, to, a, NO_OPERAND);
    before->previous->is.from = from;
    return result;
}

Node *insert_move(Graph *graph, Node *before, int result, Operand value)
{
    Node *move = insert_node(graph, before, OP_MOVE, graph->registers.items[result].type);
    move->is.results[0] = result;
    move->is.operands[0] = value;
    return move;
}
