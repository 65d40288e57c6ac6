/* One walk over the function that replaces each node by the simplest thing known to equal it:
 *
 *     constant folding        3 * 4        =>  12
 *     algebraic identities    x * 1        =>  x                   (algebra.c)
 *     value numbering         a + b again  =>  the earlier result  (value_numbering.c)
 *     branch folding          if (0) s     =>  nothing
 *
 * Each makes work for the others, so they share the walk. Definitions come before uses, so a node's
 * operands are already as simple as they get. That is also how constants propagate. Unlike sparse
 * conditional constant propagation, it assumes nothing about what comes round a loop. */
#include "compiler/ir/cfg.h"
#include "compiler/ir/dominators.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/ir/ssa.h"
#include "compiler/passes/analysis/known_bits.h"
#include "compiler/passes/analysis/patterns.h"
#include "compiler/passes/control/control.h"
#include "compiler/passes/scalar/identities.h"
#include "compiler/passes/scalar/scalar.h"
#include "compiler/passes/scalar/value_numbering.h"
#include "isa/arithmetic.h"

/* A walk can miss what flows round a loop, so it is repeated, but not for ever. */
enum { MAX_WALKS = 8 };

typedef struct Simplifier {
    FlowGraph *graph;
    ValueTable values;
    bool *is_reached; /* For each block: whether an edge that is still there leads to it. */
    bool folded_branch;
} Simplifier;

/* Registers have no lists of their users. A replaced one notes its replacement, and each user
 * looks that up when the walk reaches it. */
static bool resolve_operands(const FlowGraph *graph, IrNode *node)
{
    bool changed = false;
    each_operand (operand, node) {
        while (is_register(*operand) &&
               register_of(graph, *operand)->replacement.kind != OPERAND_NONE) {
            *operand = register_of(graph, *operand)->replacement;
            changed = true;
        }
    }
    return changed;
}

/* It uses the arithmetic that the machine runs, so folding cannot change a result. */
static Operand fold_constants(const FlowGraph *graph, IrNode *node)
{
    each_operand (operand, node)
        if (!is_immediate(*operand))
            return NO_OPERAND;
    const Operand *operands = node->instruction.operands;
    /* Dividing by zero must still fail when the host runs it. */
    bool may_trap = !node_is_speculatable(graph, node) && !operands[1].bits;
    if (may_trap)
        return NO_OPERAND;
    return immediate(instruction_result_type(&node->instruction),
                     graph_evaluate(graph, &node->instruction, operands[0].bits, operands[1].bits,
                                    operands[2].bits));
}

/* Canonicalisation: every identity then needs to look at only one side. */
static void put_constant_second(Instruction *instruction)
{
    Operand a = instruction->operands[0];
    if (!is_immediate(a) || is_immediate(instruction->operands[1]) ||
        !(commutes(instruction) || instruction->op == OP_COMPARE))
        return;
    instruction->operands[0] = instruction->operands[1];
    instruction->operands[1] = a;
    if (instruction->op == OP_COMPARE)
        instruction->comparison = mirrored_comparison(instruction->comparison);
}

static Operand simplify_pure(Simplifier *simplifier, IrNode *node)
{
    FlowGraph *graph = simplifier->graph;
    put_constant_second(&node->instruction);
    Operand value = fold_constants(graph, node);
    if (value.kind == OPERAND_NONE)
        value = simplify_arithmetic(graph, node);
    if (value.kind == OPERAND_NONE && graph->optimise)
        value = find_equal_value(&simplifier->values, node);
    return value;
}

/* An edge from further down has not been visited yet, and is assumed to be taken. */
static bool is_live_edge(const Simplifier *simplifier, const BasicBlock *from, const BasicBlock *to)
{
    return (from->index >= to->index || simplifier->is_reached[from->index]) &&
           (from->successors[0] == to || from->successors[1] == to);
}

/* The one value that a phi can have, if there is only one. */
static Operand simplify_phi(const Simplifier *simplifier, const IrNode *phi)
{
    Operand only = NO_OPERAND;
    bool comes_from_above = false;
    array_each (input, &phi->inputs) {
        if (!is_live_edge(simplifier, input->from, phi->block) ||
            operands_equal(input->operand, result_of(phi)))
            continue;
        comes_from_above |= input->from->index < phi->block->index;
        if (only.kind != OPERAND_NONE && !operands_equal(only, input->operand))
            return NO_OPERAND;
        only = input->operand;
    }
    /* A loop with two entries can lose the upper one. Its value is then made further down, where
     * this walk has not been yet, so the phi must stay until the blocks are put in order again. */
    return comes_from_above ? only : NO_OPERAND;
}

static void simplify_branch(Simplifier *simplifier, BasicBlock *block)
{
    FlowGraph *graph = simplifier->graph;
    Operand condition = block->last->instruction.operands[0];
    bool flipped = strip_condition(graph, &condition);
    BasicBlock *taken = block->successors[flipped], *otherwise = block->successors[!flipped];
    if (is_immediate(condition)) {
        end_with_jump(graph, block, condition.bits ? taken : otherwise);
        simplifier->folded_branch = true;
    } else {
        end_with_branch(graph, block, condition, taken, otherwise);
    }
}

/* A call through a pointer that has turned out to be a constant becomes a direct call. */
static void simplify_call(const FlowGraph *graph, Instruction *call)
{
    FunctionKind callable = graph->is_device ? FUNCTION_DEVICE : FUNCTION_HOST;
    uint64_t index = call->operands[0].bits - WINDOW_CODE;
    if (call->callee == NONE && is_immediate(call->operands[0]) &&
        index < (uint64_t)graph->program->functions.count &&
        graph->program->functions.items[index].kind == callable && graph->optimise) {
        call->callee = (int)index;
        call->operands[0] = NO_OPERAND;
    }
}

/* A kernel reads its arguments for free, members of a struct too. */
static void read_parameters_directly(FlowGraph *graph, IrNode *load)
{
    const Instruction *instruction = &load->instruction;
    uint64_t offset = instruction->operands[0].bits + instruction->offset - WINDOW_PARAMETER;
    int bytes = value_bytes(instruction->type);
    if (!is_immediate(instruction->operands[0]) || offset > INT32_MAX || offset % bytes ||
        (int64_t)offset + bytes * instruction->count > graph->function->parameter_bytes)
        return;
    for (int i = 0; i < instruction->count && instruction->results[i] != NONE; i++) {
        Operand value = {.kind = OPERAND_PARAMETER, .index = (int)offset + i * bytes};
        if (bytes < 4)
            value = insert_convert(graph, load, instruction->type, instruction->type, value);
        graph->registers.items[instruction->results[i]].replacement = value;
    }
    remove_node(graph, load);
}

static void replace(FlowGraph *graph, IrNode *node, Operand value)
{
    VirtualRegister *old = register_of(graph, result_of(node));
    old->replacement = value;
    if (is_register(value)) {
        VirtualRegister *new = register_of(graph, value);
        /* A node that was made for this one stands in its place, and has no other user. */
        bool is_fresh = new->definition &&new->definition->position == 0;
        new->uses = is_fresh ? old->uses : new->uses + old->uses;
        if (!new->piece.size)
            new->piece = old->piece;
    }
    remove_node(graph, node);
}

/* Gives the next node to look at, which may be one that it has just made. */
static IrNode *simplify_node(Simplifier *simplifier, IrNode *node)
{
    FlowGraph *graph = simplifier->graph;
    IrNode *previous = node->previous;
    /* Marks it as visited. A node that an identity has just made has position 0. */
    node->position = 1;
    resolve_operands(graph, node);
    Operand value = NO_OPERAND;
    if (node->instruction.op == OP_PHI)
        value = simplify_phi(simplifier, node);
    else if (node_is_pure(node))
        value = simplify_pure(simplifier, node);
    if (value.kind != OPERAND_NONE) {
        replace(graph, node, value);
        return previous ? previous->next : node->block->first;
    }
    each_result (result, node)
        graph->registers.items[*result].zeros = result_zeros(graph, node);
    if (node->guard.kind != OPERAND_NONE)
        node->instruction.guard_negated ^= strip_condition(graph, &node->guard);
    /* The sanitizer must see the loads of a struct argument, whose members may be unset. */
    if (node->instruction.op == OP_LOAD && !graph->program->is_instrumented)
        read_parameters_directly(graph, node);
    else if (node->instruction.op == OP_CALL)
        simplify_call(graph, &node->instruction);
    return node->next;
}

static void simplify_block(Simplifier *simplifier, BasicBlock *block)
{
    bool is_reached = block == simplifier->graph->first;
    /* A loop's own back edge cannot keep it alive. */
    array_each (predecessor, &block->predecessors)
        is_reached |=
            is_live_edge(simplifier, *predecessor, block) && !dominates(block, *predecessor);
    simplifier->is_reached[block->index] = is_reached;
    if (!is_reached)
        return;
    for (IrNode *node = block->first; node;)
        node = simplify_node(simplifier, node);
    if (is_conditional(block))
        simplify_branch(simplifier, block);
}

/* The inputs that come round a loop were replaced after their phi had been passed. True if that
 * has left a phi with only one value. */
static bool resolve_phis(const Simplifier *simplifier)
{
    bool found_more = false;
    each_block (block, simplifier->graph) {
        if (!simplifier->is_reached[block->index])
            continue;
        each_phi (phi, block)
            if (resolve_operands(simplifier->graph, phi) || simplifier->folded_branch)
                found_more |= simplify_phi(simplifier, phi).kind != OPERAND_NONE;
    }
    return found_more;
}

/* True if another walk may find more. */
static bool walk(FlowGraph *graph)
{
    Simplifier simplifier = {.graph = graph,
                             .values = {.arena = graph->scratch},
                             .is_reached = arena_array(graph->scratch, bool, graph->blocks.count)};
    each_block (block, graph)
        simplify_block(&simplifier, block);
    bool found_more = resolve_phis(&simplifier);
    if (simplifier.folded_branch)
        analyse_cfg(graph);
    eliminate_dead_code(graph);
    return found_more;
}

void simplify(FlowGraph *graph)
{
    if (!graph->is_ssa) {
        construct_ssa(graph);
        eliminate_dead_code(graph);
    }
    for (int i = 0; i < MAX_WALKS; i++) {
        bool found_more = walk(graph);
        if (!simplify_cfg(graph) && !found_more)
            break;
    }
}
