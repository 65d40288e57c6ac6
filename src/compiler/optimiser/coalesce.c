/* Gives the two sides of a move one register wherever their lives allow, so that it can go. */
#include "compiler/optimiser/registers.h"

typedef struct Coalescer {
    Graph *graph;
    Ranges *lives;
    int *leaders; /* A union-find forest. */
    bool *is_variable;
} Coalescer;

static int leader_of(Coalescer *coalescer, int index)
{
    int *leaders = coalescer->leaders;
    while (leaders[index] != index)
        index = leaders[index] = leaders[leaders[index]];
    return index;
}

static bool is_plain_move(const Node *node)
{
    return node->is.op == OP_MOVE && is_register(node->is.operands[0]) &&
           node->guard.kind == OPERAND_NONE;
}

bool is_idle_move(const Node *node)
{
    return is_plain_move(node) && node->is.operands[0].index == node->is.results[0];
}

/* Both may be live from the move to the end of its block, since they hold the same value there. */
static bool lives_conflict(const Ranges *few, const Ranges *many, const Node *move)
{
    int moved = 2 * move->position + 1, block_end = 2 * move->block->last->position + 2;
    array_each (a, few) {
        for (int i = first_range_after(many, a->start); i < many->count; i++) {
            const Range *b = &many->items[i];
            if (b->start >= a->end)
                break;
            if (MAXIMUM(a->start, b->start) != moved || MINIMUM(a->end, b->end) > block_end)
                return true;
        }
    }
    return false;
}

static void coalesce(Coalescer *coalescer, const Node *move)
{
    Graph *graph = coalescer->graph;
    int a = leader_of(coalescer, move->is.results[0]);
    int b = leader_of(coalescer, move->is.operands[0].index);
    /* Without optimisation, `y = x` is an instruction that the student expects to see. */
    if (a == b || (!graph->optimise && coalescer->is_variable[a] && coalescer->is_variable[b]) ||
        type_bits(graph->registers.items[a].type) != type_bits(graph->registers.items[b].type))
        return;
    Ranges few = coalescer->lives[a], many = coalescer->lives[b];
    if (few.count > many.count) {
        few = coalescer->lives[b];
        many = coalescer->lives[a];
    }
    if (lives_conflict(&few, &many, move))
        return;
    array_each (range, &few)
        add_range(graph, &many, *range);
    /* Arguments have the lowest numbers, and must keep their registers. */
    int kept = MINIMUM(a, b), gone = MAXIMUM(a, b);
    coalescer->leaders[gone] = kept;
    coalescer->is_variable[kept] |= coalescer->is_variable[gone];
    coalescer->lives[kept] = many;
    coalescer->lives[gone] = (Ranges){0};
}

static int depth_of(const Node *node)
{
    return node->block->loop ? node->block->loop->depth : 0;
}

/* The moves that run most often get the first chance. */
static int compare_moves(const void *a, const void *b)
{
    const Node *x = *(Node *const *)a, *y = *(Node *const *)b;
    return depth_of(x) != depth_of(y) ? depth_of(y) - depth_of(x) : x->position - y->position;
}

void coalesce_moves(Graph *graph, Allocation *allocation)
{
    int count = graph->registers.count;
    Coalescer coalescer = {graph, allocation->lives, arena_array(graph->scratch, int, count),
                           arena_array(graph->scratch, bool, count)};
    for (int i = 0; i < count; i++) {
        coalescer.leaders[i] = i;
        coalescer.is_variable[i] = graph->registers.items[i].piece.size;
    }
    ARRAY(Node *) moves = {0};
    each_block (block, graph)
        each_node (node, block)
            if (is_plain_move(node))
                arena_push(graph->scratch, &moves, node);
    if (moves.count)
        qsort(moves.items, moves.count, sizeof *moves.items, compare_moves);
    array_each (move, &moves)
        coalesce(&coalescer, *move);
    each_block (block, graph) {
        each_node (node, block) {
            each_operand (operand, node)
                if (is_register(*operand))
                    operand->index = leader_of(&coalescer, operand->index);
            each_result (result, node)
                *result = leader_of(&coalescer, *result);
        }
    }
}
