/* Finds the loops: a header, and all that can come back to it without leaving what it dominates.
 *
 * Each gets a single latch. Otherwise the lanes that `continue` would jump back to a low pc, and
 * run the next iteration while the others are still waiting to finish this one. */
#include "compiler/ir/graph.h"

static bool closes_loop(const Block *from, const Block *header)
{
    return dominates(header, from);
}

static void funnel_phi(Graph *graph, Node *phi, Block *funnel)
{
    Node *joined = insert_node(graph, funnel->last, OP_PHI, phi->is.type);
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
static void funnel_edges(Graph *graph, Block *header, bool closing, Block *last_source)
{
    Block *funnel = add_block(graph, closing ? last_source->next : header);
    end_with_jump(graph, funnel, header);
    funnel->last->is.span = last_source->last->is.span;
    array_each (predecessor, &header->predecessors)
        if (closes_loop(*predecessor, header) == closing)
            redirect(*predecessor, header, funnel);
    each_phi (phi, header)
        funnel_phi(graph, phi, funnel);
}

/* A block that closes two loops belongs to the inner one, and cannot be the outer one's latch. */
static bool closes_inner_loop(const Block *block, const Block *header)
{
    const Block *other = block->successors[block->successors[0] == header];
    return other && other->predecessors.count && other->index > header->index &&
           closes_loop(block, other);
}

static bool shape_loop(Graph *graph, Block *header)
{
    int counts[2] = {0};
    Block *last[2] = {0};
    array_each (predecessor, &header->predecessors) {
        bool closing = closes_loop(*predecessor, header);
        counts[closing]++;
        last[closing] = *predecessor;
    }
    if (!last[true] || !last[false])
        return false;
    bool needs_preheader = counts[false] > 1 || is_conditional(last[false]);
    bool needs_latch = counts[true] > 1 || closes_inner_loop(last[true], header);
    if (needs_preheader)
        funnel_edges(graph, header, false, last[false]);
    if (needs_latch)
        funnel_edges(graph, header, true, last[true]);
    return needs_preheader || needs_latch;
}

bool shape_loops(Graph *graph)
{
    bool changed = false;
    array_each (block, &graph->blocks)
        changed |= shape_loop(graph, *block);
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
    ARRAY(Block *) pending = {0};
    loop->header->loop = loop;
    array_push(&pending, loop->latch);
    while (pending.count) {
        Block *block = pending.items[--pending.count];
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

void find_loops(Graph *graph)
{
    graph->loops.count = 0;
    each_block (block, graph)
        block->loop = NULL;
    for (Block *block = graph->last; block; block = block->previous) {
        Block **predecessors = block->predecessors.items;
        if (block->predecessors.count != 2 || !closes_loop(predecessors[1], block))
            continue;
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

bool loop_contains(const Loop *loop, const Block *block)
{
    const Loop *around = block->loop;
    while (around && around->depth > loop->depth)
        around = around->parent;
    return around == loop;
}

bool is_loop_header(const Block *block)
{
    return block->loop && block->loop->header == block;
}

bool is_invariant(const Graph *graph, const Loop *loop, Operand operand)
{
    const Node *definition = definition_of(graph, operand);
    return !definition || !loop_contains(loop, definition->block);
}

int loop_size(const Loop *loop)
{
    int size = 0;
    array_each (block, &loop->blocks)
        size += block_size(*block) + is_conditional(*block);
    return size;
}
