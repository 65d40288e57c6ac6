/* Finds the dominator tree, in which a block's parent is the nearest block that dominates it.
 *
 * This is Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001). They number the
 * blocks in postorder. We use the order of layout, in which a dominator always comes first. */
#include "compiler/ir/dominators.h"

/* The paper's "intersect": the later block climbs the tree until the two meet. */
static BasicBlock *common_dominator(BasicBlock *a, BasicBlock *b)
{
    while (a != b) {
        if (a->index > b->index)
            a = a->immediate_dominator;
        else
            b = b->immediate_dominator;
    }
    return a;
}

/* A block's immediate dominator is the nearest one that all its predecessors have in common. */
static void find_immediate_dominators(FlowGraph *graph)
{
    each_block (block, graph)
        block->immediate_dominator = block == graph->first ? block : NULL;
    for (bool changed = true; changed;) {
        changed = false;
        for (BasicBlock *block = graph->first->next; block; block = block->next) {
            BasicBlock *found = NULL;
            /* Latest first, so that a long chain of predecessors is climbed only once. */
            for (int i = block->predecessors.count - 1; i >= 0; i--) {
                BasicBlock *predecessor = block->predecessors.items[i];
                if (predecessor->immediate_dominator)
                    found = found ? common_dominator(found, predecessor) : predecessor;
            }
            assert(found && "every block but the entry has an earlier predecessor");
            changed |= found != block->immediate_dominator;
            block->immediate_dominator = found;
        }
    }
}

/* In a preorder walk every subtree is a run of numbers, so dominates() is a test of range. */
static void number_dominator_tree(FlowGraph *graph)
{
    each_block (block, graph)
        block->tree_size = 1;
    /* At first `tree_first` is relative to the dominator's. */
    for (BasicBlock *block = graph->last; block != graph->first; block = block->previous) {
        block->tree_first = block->immediate_dominator->tree_size;
        block->immediate_dominator->tree_size += block->tree_size;
    }
    graph->first->tree_first = 0;
    for (BasicBlock *block = graph->first->next; block; block = block->next)
        block->tree_first += block->immediate_dominator->tree_first;
}

void find_dominators(FlowGraph *graph)
{
    find_immediate_dominators(graph);
    number_dominator_tree(graph);
}
