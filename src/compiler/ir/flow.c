/* The order of the blocks, and which of them dominate which.
 *
 * The machine runs the lanes with the lowest pc first, so lanes meet again only if every block
 * comes after all that lead to it, loop-closing branches aside. Blocks keep the source's order
 * wherever that already holds. The same order lets every pass see definitions before uses. */
#include "compiler/ir/graph.h"

typedef enum { UNSEEN, ON_PATH, FINISHED } Progress;

typedef struct Visit {
    Progress progress;
    int next_edge;
    bool closes_cycle[2];
    int waiting_for; /* Predecessors that must be placed first. */
    bool is_overdue;
} Visit;

static int number_blocks(Graph *graph)
{
    int count = 0;
    each_block (block, graph)
        block->index = count++;
    return count;
}

/* Depth first, without recursion: a function may have a hundred thousand blocks in a row. */
static void explore(Graph *graph, Visit *visits, Block **stack)
{
    int depth = 0;
    stack[depth++] = graph->first;
    visits[graph->first->index].progress = ON_PATH;
    while (depth) {
        Block *block = stack[depth - 1];
        Visit *visit = &visits[block->index];
        int edge = visit->next_edge++;
        if (edge == 2 || !block->successors[edge]) {
            visit->progress = FINISHED;
            depth--;
            continue;
        }
        Visit *target = &visits[block->successors[edge]->index];
        visit->closes_cycle[edge] = target->progress == ON_PATH;
        target->waiting_for += !visit->closes_cycle[edge];
        if (target->progress == UNSEEN) {
            target->progress = ON_PATH;
            stack[depth++] = block->successors[edge];
        }
    }
}

/* Places `first`, and every earlier block that has been waiting for it. */
static void place(Graph *graph, Block *first, Visit *visits, Block **stack)
{
    int depth = 0;
    stack[depth++] = first;
    while (depth) {
        Block *block = stack[--depth];
        arena_push(graph->arena, &graph->blocks, block);
        for (int edge = 0; edge < 2 && block->successors[edge]; edge++) {
            Visit *target = &visits[block->successors[edge]->index];
            if (!visits[block->index].closes_cycle[edge] && !--target->waiting_for &&
                target->is_overdue)
                stack[depth++] = block->successors[edge];
        }
    }
}

static void order_blocks(Graph *graph)
{
    int count = number_blocks(graph);
    Visit *visits = arena_array(graph->scratch, Visit, count);
    Block **stack = arena_array(graph->scratch, Block *, count);
    explore(graph, visits, stack);
    graph->blocks.count = 0;
    each_block (block, graph) {
        Visit *visit = &visits[block->index];
        if (visit->progress == UNSEEN) {
            remove_block(graph, block);
            block->successors[0] = block->successors[1] = NULL;
        } else if (visit->waiting_for) {
            visit->is_overdue = true;
        } else {
            place(graph, block, visits, stack);
        }
    }
    array_each (block, &graph->blocks)
        move_block(graph, *block, NULL);
    number_blocks(graph);
}

static void drop_stale_inputs(Node *phi)
{
    int kept = 0;
    array_each (input, &phi->inputs)
        if (input->from->successors[0] == phi->block || input->from->successors[1] == phi->block)
            phi->inputs.items[kept++] = *input;
    phi->inputs.count = kept;
}

static void find_predecessors(Graph *graph)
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

static Block *common_dominator(Block *a, Block *b)
{
    while (a != b) {
        if (a->index > b->index)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

/* Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm". */
static void find_dominators(Graph *graph)
{
    each_block (block, graph)
        block->dominator = block == graph->first ? block : NULL;
    for (bool changed = true; changed;) {
        changed = false;
        for (Block *block = graph->first->next; block; block = block->next) {
            Block *found = NULL;
            /* Latest first, so that a long chain of predecessors is climbed only once. */
            for (int i = block->predecessors.count - 1; i >= 0; i--) {
                Block *predecessor = block->predecessors.items[i];
                if (predecessor->dominator)
                    found = found ? common_dominator(found, predecessor) : predecessor;
            }
            changed |= found != block->dominator;
            block->dominator = found;
        }
    }
}

static void number_dominator_tree(Graph *graph)
{
    each_block (block, graph)
        block->tree_size = 1;
    /* At first `tree_first` is relative to the dominator's. */
    for (Block *block = graph->last; block != graph->first; block = block->previous) {
        block->tree_first = block->dominator->tree_size;
        block->dominator->tree_size += block->tree_size;
    }
    graph->first->tree_first = 0;
    for (Block *block = graph->first->next; block; block = block->next)
        block->tree_first += block->dominator->tree_first;
}

bool dominates(const Block *a, const Block *b)
{
    return b->tree_first >= a->tree_first && b->tree_first < a->tree_first + a->tree_size;
}

void analyse_flow(Graph *graph)
{
    do {
        order_blocks(graph);
        find_predecessors(graph);
        find_dominators(graph);
        number_dominator_tree(graph);
    } while (shape_loops(graph));
    find_loops(graph);
}
