/* TODO */
#include "compiler/ir/dominators.h"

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

/* Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm". */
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
            changed |= found != block->immediate_dominator;
            block->immediate_dominator = found;
        }
    }
}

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

bool dominates(const BasicBlock *a, const BasicBlock *b)
{
    return b->tree_first >= a->tree_first && b->tree_first < a->tree_first + a->tree_size;
}
