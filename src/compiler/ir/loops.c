/* Finds the natural loops. A back edge is one whose target, the header, dominates its source. The
 * loop is the header and all that can reach that edge without passing through the header (Aho,
 * Lam, Sethi and Ullman, "Compilers", section 9.6). A cycle with two entries, which `goto` can
 * make, is no natural loop, and the loop passes leave it alone.
 *
 * Each loop gets a single latch. Otherwise the lanes that `continue` would jump back to a low pc,
 * and run the next iteration while the others are still waiting to finish this one. */
#include "compiler/ir/loops.h"

#include "compiler/ir/dominators.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"

static bool is_back_edge(const BasicBlock *from, const BasicBlock *header)
{
    return dominates(header, from);
}

/* The inputs that now arrive through `funnel` meet in a phi there, which feeds the header's. */
static void funnel_phi(FlowGraph *graph, IrNode *phi, BasicBlock *funnel)
{
    IrNode *joined = insert_node(graph, funnel->last, OP_PHI, phi->instruction.type);
    Operand value = add_result(graph, joined, 0);
    int kept = 0;
    array_each (input, &phi->inputs) {
        if (input->from->successors[0] == funnel || input->from->successors[1] == funnel)
            add_input(graph, joined, input->operand, input->from);
        else
            phi->inputs.items[kept++] = *input;
    }
    phi->inputs.count = kept;
    add_input(graph, phi, value, funnel);
}

/* Makes the branches that close the loop, or else those that enter it, meet in a new block. */
static void funnel_edges(FlowGraph *graph, BasicBlock *header, bool closing,
                         BasicBlock *last_source)
{
    BasicBlock *funnel = add_block(graph, closing ? last_source->next : header);
    end_with_jump(graph, funnel, header);
    funnel->last->instruction.span = last_source->last->instruction.span;
    array_each (predecessor, &header->predecessors)
        if (is_back_edge(*predecessor, header) == closing)
            redirect(*predecessor, header, funnel);
    each_phi (phi, header)
        funnel_phi(graph, phi, funnel);
}

/* A block that closes two loops belongs to the inner one, and cannot be the outer one's latch. */
static bool closes_inner_loop(const BasicBlock *block, const BasicBlock *header)
{
    const BasicBlock *other = block->successors[block->successors[0] == header];
    return other && other->predecessors.count && other->index > header->index &&
           is_back_edge(block, other);
}

static bool canonicalise_loop(FlowGraph *graph, BasicBlock *header)
{
    /* Both are indexed by whether the edge is a back edge. */
    int counts[2] = {0};
    BasicBlock *last[2] = {0};
    array_each (predecessor, &header->predecessors) {
        bool closing = is_back_edge(*predecessor, header);
        counts[closing]++;
        last[closing] = *predecessor;
    }
    if (!last[true] || !last[false])
        return false;
    /* What is hoisted into the preheader must run only on the way into the loop. */
    bool needs_preheader = counts[false] > 1 || is_conditional(last[false]);
    bool needs_latch = counts[true] > 1 || closes_inner_loop(last[true], header);
    if (needs_preheader)
        funnel_edges(graph, header, false, last[false]);
    if (needs_latch)
        funnel_edges(graph, header, true, last[true]);
    return needs_preheader || needs_latch;
}

bool canonicalise_loops(FlowGraph *graph)
{
    bool changed = false;
    array_each (block, &graph->blocks)
        changed |= canonicalise_loop(graph, *block);
    return changed;
}

static Loop *outermost(Loop *loop)
{
    while (loop->parent)
        loop = loop->parent;
    return loop;
}

/* Walks back from the latch. Inner loops are known already, and are crossed in one step. */
static void claim_blocks(Loop *loop)
{
    ARRAY(BasicBlock *) pending = {0};
    loop->header->loop = loop;
    array_push(&pending, loop->latch);
    while (pending.count) {
        BasicBlock *block = pending.items[--pending.count];
        Loop *inner = block->loop ? outermost(block->loop) : NULL;
        if (!inner) {
            block->loop = loop;
            array_each (predecessor, &block->predecessors)
                array_push(&pending, *predecessor);
        } else if (inner != loop) {
            inner->parent = loop;
            loop->has_inner_loop = true;
            array_push(&pending, inner->preheader);
        }
    }
    array_free(&pending);
}

/* From the last block to the first, so that inner loops are found before outer ones. */
void find_natural_loops(FlowGraph *graph)
{
    graph->loops.count = 0;
    each_block (block, graph)
        block->loop = NULL;
    for (BasicBlock *block = graph->last; block; block = block->previous) {
        BasicBlock **predecessors = block->predecessors.items;
        if (block->predecessors.count != 2 || !is_back_edge(predecessors[1], block))
            continue;
        assert(!is_back_edge(predecessors[0], block) && !is_conditional(predecessors[0]));
        Loop *loop = arena_new(graph->arena, Loop);
        *loop = (Loop){.preheader = predecessors[0], .header = block, .latch = predecessors[1]};
        claim_blocks(loop);
        arena_push(graph->arena, &graph->loops, loop);
    }
    for (int i = graph->loops.count - 1; i >= 0; i--) {
        Loop *loop = graph->loops.items[i];
        loop->depth = loop->parent ? loop->parent->depth + 1 : 1;
    }
    each_block (block, graph)
        for (Loop *loop = block->loop; loop; loop = loop->parent)
            arena_push(graph->arena, &loop->blocks, block);
}

bool loop_contains(const Loop *loop, const BasicBlock *block)
{
    const Loop *around = block->loop;
    while (around && around->depth > loop->depth)
        around = around->parent;
    return around == loop;
}

bool is_loop_header(const BasicBlock *block)
{
    return block->loop && block->loop->header == block;
}

bool is_invariant(const FlowGraph *graph, const Loop *loop, Operand operand)
{
    const IrNode *definition = definition_of(graph, operand);
    return !definition || !loop_contains(loop, definition->block);
}

int loop_size(const Loop *loop)
{
    int size = 0;
    array_each (block, &loop->blocks)
        size += block_size(*block) + is_conditional(*block);
    return size;
}
