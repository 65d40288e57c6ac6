/* Simplifies the control-flow graph. It skips blocks that only jump, and merges blocks that always
 * run in turn:
 *
 *     A -> (empty) -> B                     =>   A -> B
 *     A -> B, with no other way out or in   =>   AB
 *
 * Most passes work within a block, so longer blocks give them more to find. */
#include "compiler/ir/cfg.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/loops.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/passes/control/control.h"

static bool leads_to(const BasicBlock *block, const BasicBlock *target)
{
    return block->successors[0] == target || block->successors[1] == target;
}

/* The blocks that enter and close a loop stay, even when empty. */
static bool only_jumps(const BasicBlock *block)
{
    const BasicBlock *target = block->successors[0];
    return block->first == block->last && target && !is_conditional(block) &&
           target->index > block->index && !is_loop_header(block) && !is_loop_header(target);
}

static bool phis_agree(const BasicBlock *join, const BasicBlock *a, const BasicBlock *b)
{
    each_phi (phi, join)
        if (!operands_equal(phi_input(phi, a)->operand, phi_input(phi, b)->operand))
            return false;
    return true;
}

static bool skip_empty_successor(FlowGraph *graph, BasicBlock *block, int edge)
{
    BasicBlock *empty = block->successors[edge];
    if (!empty || empty->index <= block->index || !only_jumps(empty))
        return false;
    BasicBlock *target = empty->successors[0];
    /* The moves that a phi becomes belong on their own side of a branch. */
    bool has_phis = target->first->instruction.op == OP_PHI;
    if (leads_to(block, target)) {
        /* Both ways would lead straight to `target`, whose phis could not tell them apart. */
        if (!phis_agree(target, block, empty))
            return false;
    } else if (has_phis && is_conditional(block) &&
               (!graph->optimise || block->loop != target->loop)) {
        return false;
    } else {
        each_phi (phi, target)
            add_input(graph, phi, phi_input(phi, empty)->operand, block);
    }
    redirect(block, empty, target);
    return true;
}

static bool skip_empty_blocks(FlowGraph *graph)
{
    bool changed = false;
    for (BasicBlock *block = graph->last; block; block = block->previous)
        for (int edge = 0; edge < 2; edge++)
            while (skip_empty_successor(graph, block, edge))
                changed = true;
    return changed;
}

/* The joined block stands where the second one stood. Were it to move up, code that follows a loop
 * could land inside it, and the first lanes to leave would no longer wait for the rest. */
static bool absorb_successor(FlowGraph *graph, BasicBlock *block)
{
    BasicBlock *next = block->successors[0];
    if (!next || is_conditional(block) || next->predecessors.count != 1)
        return false;
    if (next != block->next && (!graph->optimise || block == graph->first))
        return false;
    move_block(graph, block, next);
    IrNode *jump = block->last;
    each_node (node, next) {
        /* With one predecessor, a phi has only one input. */
        if (node->instruction.op == OP_PHI)
            turn_into_move(graph, node, node->inputs.items[0].operand);
        move_node(node, jump);
    }
    remove_node(graph, jump);
    memcpy(block->successors, next->successors, sizeof block->successors);
    inherit_edges(block, next);
    next->successors[0] = next->successors[1] = NULL;
    remove_block(graph, next);
    return true;
}

static bool merge_blocks(FlowGraph *graph)
{
    bool changed = false;
    array_each (block, &graph->blocks)
        while (absorb_successor(graph, *block))
            changed = true;
    return changed;
}

bool simplify_cfg(FlowGraph *graph)
{
    bool skipped = skip_empty_blocks(graph);
    if (skipped)
        analyse_cfg(graph);
    bool joined = merge_blocks(graph);
    if (joined)
        analyse_cfg(graph);
    return skipped || joined;
}
