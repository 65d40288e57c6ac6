/* Coalescing. The two sides of a move get one register wherever they do not interfere, so that the
 * move can go. Most moves come from phis:
 *
 *     next = i + 1; i = next   =>   i = i + 1
 *
 * It is aggressive coalescing, as in Chaitin's allocator: it does not ask whether the merged
 * register will be harder to place. Interference is tested on live intervals, without a graph. */
#include "compiler/backend/coalescing.h"

#include "compiler/backend/liveness.h"
#include "compiler/ir/operands.h"

typedef struct Coalescer {
    FlowGraph *graph;
    LiveInterval *intervals;
    int *leaders; /* A union-find forest. */
    bool *is_variable;
    const IrNode **nodes; /* By position. */
} Coalescer;

/* The "find" of union-find, with path halving. */
static int leader_of(Coalescer *coalescer, int index)
{
    int *leaders = coalescer->leaders;
    while (leaders[index] != index)
        index = leaders[index] = leaders[leaders[index]];
    return index;
}

static bool is_plain_move(const IrNode *node)
{
    return node->instruction.op == OP_MOVE && is_register(node->instruction.operands[0]) &&
           node->guard.kind == OPERAND_NONE;
}

bool is_identity_move(const IrNode *node)
{
    return is_plain_move(node) &&
           node->instruction.operands[0].index == node->instruction.results[0];
}

/* After a move between two registers, both hold the same value until one of them is written or
 * the block ends. A write starts a new range, so an overlap is harmless if such a move begins it.
 */
static bool hold_same_value(Coalescer *coalescer, LiveRange a, LiveRange b)
{
    int start = MAXIMUM(a.start, b.start);
    const IrNode *move = coalescer->nodes[start / 2];
    if (start % 2 == 0 || !is_plain_move(move) ||
        MINIMUM(a.end, b.end) > 2 * move->block->last->position + 2)
        return false;
    int read = leader_of(coalescer, move->instruction.operands[0].index);
    return read == leader_of(coalescer, a.start < b.start ? a.owner : b.owner);
}

/* Two registers interfere if both are live at some time, and may then hold different values. */
static bool interfere(Coalescer *coalescer, const LiveInterval *few, const LiveInterval *many)
{
    array_each (range, few)
        for (int i = first_range_after(many, range->start);
             i < many->count && many->items[i].start < range->end; i++)
            if (!hold_same_value(coalescer, *range, many->items[i]))
                return true;
    return false;
}

static void coalesce(Coalescer *coalescer, const IrNode *move)
{
    FlowGraph *graph = coalescer->graph;
    int a = leader_of(coalescer, move->instruction.results[0]);
    int b = leader_of(coalescer, move->instruction.operands[0].index);
    /* Without optimisation, `y = x` is an instruction that the student expects to see. */
    if (a == b || (!graph->optimise && coalescer->is_variable[a] && coalescer->is_variable[b]) ||
        type_bits(graph->registers.items[a].type) != type_bits(graph->registers.items[b].type))
        return;
    /* Each range of the shorter interval is looked up in the longer one. */
    LiveInterval few = coalescer->intervals[a], many = coalescer->intervals[b];
    if (few.count > many.count) {
        few = coalescer->intervals[b];
        many = coalescer->intervals[a];
    }
    if (interfere(coalescer, &few, &many))
        return;
    array_each (range, &few)
        add_range(graph, &many, *range);
    /* Arguments have the lowest numbers, and must keep their registers. */
    int kept = MINIMUM(a, b), gone = MAXIMUM(a, b);
    coalescer->leaders[gone] = kept;
    coalescer->is_variable[kept] |= coalescer->is_variable[gone];
    coalescer->intervals[kept] = many;
    coalescer->intervals[gone] = (LiveInterval){0};
}

static int depth_of(const IrNode *node)
{
    return node->block->loop ? node->block->loop->depth : 0;
}

/* The moves that run most often get the first chance. */
static int compare_moves(const void *a, const void *b)
{
    const IrNode *x = *(IrNode *const *)a, *y = *(IrNode *const *)b;
    return depth_of(x) != depth_of(y) ? depth_of(y) - depth_of(x) : x->position - y->position;
}

void coalesce_moves(FlowGraph *graph, RegisterAllocation *allocation)
{
    int count = graph->registers.count;
    Coalescer coalescer = {.graph = graph,
                           .intervals = allocation->intervals,
                           .leaders = arena_array(graph->scratch, int, count),
                           .is_variable = arena_array(graph->scratch, bool, count),
                           .nodes =
                               arena_array(graph->scratch, const IrNode *, allocation->node_count)};
    for (int i = 0; i < count; i++) {
        coalescer.leaders[i] = i;
        coalescer.is_variable[i] = graph->registers.items[i].piece.size;
    }
    ARRAY(IrNode *) moves = {0};
    each_block (block, graph) {
        each_node (node, block) {
            coalescer.nodes[node->position] = node;
            if (is_plain_move(node))
                arena_push(graph->scratch, &moves, node);
        }
    }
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
