/* Analyses the control-flow graph, starting with the order of its blocks.
 *
 * The order is topological: every block comes after all that lead to it, back edges aside. Lanes
 * reconverge only in code that is laid out so (see docs/timing-model.md). It also lets every pass
 * see definitions before their uses. Textbooks take the reverse postorder for this. Here blocks
 * keep the source's order wherever they can, so that the code stays easy to follow. */
#include "compiler/ir/cfg.h"

#include "compiler/ir/dominators.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/loops.h"

typedef enum { UNSEEN, ON_PATH, FINISHED } SearchState;

typedef struct BlockVisit {
    SearchState state;
    int next_edge;
    bool is_retreating[2]; /* The edge leads to a block on the path, and so closes a cycle. */
    int waiting_for;       /* Predecessors that must be placed first. */
    bool is_overdue;       /* Its turn in the source's order has passed. */
} BlockVisit;

static int number_blocks(FlowGraph *graph)
{
    int count = 0;
    each_block (block, graph)
        block->index = count++;
    return count;
}

/* Depth first, without recursion: a function may have a hundred thousand blocks in a row. */
static void search_depth_first(FlowGraph *graph, BlockVisit *visits, BasicBlock **stack)
{
    int depth = 0;
    stack[depth++] = graph->first;
    visits[graph->first->index].state = ON_PATH;
    while (depth) {
        BasicBlock *block = stack[depth - 1];
        BlockVisit *visit = &visits[block->index];
        int edge = visit->next_edge++;
        if (edge == 2 || !block->successors[edge]) {
            visit->state = FINISHED;
            depth--;
            continue;
        }
        BlockVisit *target = &visits[block->successors[edge]->index];
        visit->is_retreating[edge] = target->state == ON_PATH;
        target->waiting_for += !visit->is_retreating[edge];
        if (target->state == UNSEEN) {
            target->state = ON_PATH;
            stack[depth++] = block->successors[edge];
        }
    }
}

/* Places `first`, and every earlier block that has been waiting for it. */
static void place(FlowGraph *graph, BasicBlock *first, BlockVisit *visits, BasicBlock **stack)
{
    int depth = 0;
    stack[depth++] = first;
    while (depth) {
        BasicBlock *block = stack[--depth];
        arena_push(graph->arena, &graph->blocks, block);
        for (int edge = 0; edge < 2 && block->successors[edge]; edge++) {
            BlockVisit *target = &visits[block->successors[edge]->index];
            if (!visits[block->index].is_retreating[edge] && !--target->waiting_for &&
                target->is_overdue)
                stack[depth++] = block->successors[edge];
        }
    }
}

/* Kahn's topological sort: a block is placed once all of its predecessors are. */
static void order_blocks(FlowGraph *graph)
{
    int count = number_blocks(graph);
    BlockVisit *visits = arena_array(graph->scratch, BlockVisit, count);
    BasicBlock **stack = arena_array(graph->scratch, BasicBlock *, count);
    search_depth_first(graph, visits, stack);
    graph->blocks.count = 0;
    each_block (block, graph) {
        BlockVisit *visit = &visits[block->index];
        if (visit->state == UNSEEN) {
            remove_block(graph, block);
            /* So that phis drop the inputs that came from it. */
            block->successors[0] = block->successors[1] = NULL;
        } else if (visit->waiting_for) {
            visit->is_overdue = true;
        } else {
            place(graph, block, visits, stack);
        }
    }
    assert(graph->blocks.items[0] == graph->first);
    array_each (block, &graph->blocks)
        move_block(graph, *block, NULL);
    number_blocks(graph);
}

/* A pass that removes an edge need not mend the phis at its end. */
static void drop_stale_inputs(IrNode *phi)
{
    int kept = 0;
    array_each (input, &phi->inputs)
        if (input->from->successors[0] == phi->block || input->from->successors[1] == phi->block)
            phi->inputs.items[kept++] = *input;
    phi->inputs.count = kept;
}

/* They come in the blocks' order, so a loop's header has its preheader first and its latch last. */
static void find_predecessors(FlowGraph *graph)
{
    each_block (block, graph) {
        block->predecessors.count = 0;
        each_phi (phi, block)
            drop_stale_inputs(phi);
    }
    each_block (block, graph)
        for (int edge = 0; edge < 2 && block->successors[edge]; edge++)
            arena_push(graph->arena, &block->successors[edge]->predecessors, block);
}

/* Loops are recognised by dominators, but the blocks that they are given change those again. */
void analyse_cfg(FlowGraph *graph)
{
    do {
        order_blocks(graph);
        find_predecessors(graph);
        find_dominators(graph);
    } while (canonicalise_loops(graph));
    find_natural_loops(graph);
}
