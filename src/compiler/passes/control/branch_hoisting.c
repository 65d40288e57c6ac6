/* Code hoisting and sinking at a branch. A divergent warp runs both sides in turn, so it would do
 * twice what both have in common. Loads and arithmetic that both begin with move above the branch,
 * and a store that both end with moves below it:
 *
 *     if (c) *p = f(*q); else *p = g(*q);   =>   t = *q; if (c) x = f(t); else x = g(t); *p = x */
#include "compiler/ir/edit.h"
#include "compiler/ir/loops.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/passes/control/control.h"

/* Nodes are compared pairwise, so only so many of each side are looked at. */
enum { REACH = 48 };

static bool do_the_same(const IrNode *a, const IrNode *b, int compared_operands)
{
    const Instruction *x = &a->instruction, *y = &b->instruction;
    for (int i = 0; i < compared_operands; i++)
        if (!operands_equal(x->operands[i], y->operands[i]))
            return false;
    return x->op == y->op && x->type == y->type && x->from == y->from && x->variant == y->variant &&
           x->is_exact == y->is_exact && x->space == y->space && x->offset == y->offset &&
           x->count == 1 && y->count == 1 && !x->is_volatile && !y->is_volatile &&
           a->guard.kind == OPERAND_NONE && b->guard.kind == OPERAND_NONE;
}

static bool can_move_up(const FlowGraph *graph, IrNode *node)
{
    each_operand (operand, node)
        if (definition_of(graph, *operand) && definition_of(graph, *operand)->block == node->block)
            return false;
    if (node->instruction.op != OP_LOAD)
        return node_is_speculatable(graph, node);
    /* An earlier store or barrier could change what the load reads. */
    for (const IrNode *earlier = node->previous; earlier; earlier = earlier->previous)
        if (node_has_side_effect(earlier))
            return false;
    return true;
}

/* The twin becomes a move, which the side's later nodes are made to see through at once. */
static void replace_twin(FlowGraph *graph, IrNode *twin, Operand value)
{
    Operand old = result_of(twin);
    turn_into_move(graph, twin, value);
    IrNode *later = twin->next;
    for (int i = 0; later && i < REACH; i++, later = later->next)
        each_operand (operand, later)
            if (operands_equal(*operand, old))
                *operand = value;
}

static void hoist_common_start(FlowGraph *graph, const BasicBlock *head)
{
    IrNode *node = head->successors[0]->first;
    for (int i = 0; node && i < REACH; i++) {
        IrNode *next = node->next,
               *twin = can_move_up(graph, node) ? head->successors[1]->first : NULL;
        for (int j = 0; twin && !do_the_same(node, twin, INLINE_OPERANDS); j++)
            twin = j < REACH ? twin->next : NULL;
        if (twin && can_move_up(graph, twin)) {
            move_node(node, head->last);
            replace_twin(graph, twin, result_of(node));
        }
        node = next;
    }
}

/* The two may store different values, which a phi then chooses between. */
static void sink_common_store(FlowGraph *graph, BasicBlock *join)
{
    assert(join->predecessors.count == 2);
    BasicBlock *const *sides = join->predecessors.items;
    IrNode *stores[] = {sides[0]->last->previous, sides[1]->last->previous};
    if (is_conditional(sides[0]) || is_conditional(sides[1]) || !stores[0] || !stores[1] ||
        stores[0]->instruction.op != OP_STORE || !do_the_same(stores[0], stores[1], 1))
        return;
    IrNode *phi =
        insert_node(graph, join->first, OP_PHI, value_widened(stores[0]->instruction.type));
    for (int i = 0; i < 2; i++)
        add_input(graph, phi, stores[i]->instruction.operands[1], sides[i]);
    stores[0]->instruction.operands[1] = add_result(graph, phi, 0);
    move_node(stores[0], first_after_phis(join));
    remove_node(graph, stores[1]);
}

void hoist_and_sink_common_code(FlowGraph *graph)
{
    assert(graph->is_ssa);
    each_block (block, graph) {
        if (block->predecessors.count == 2 && !is_loop_header(block) &&
            block->predecessors.items[1]->index < block->index)
            sink_common_store(graph, block);
        if (is_conditional(block) && block->successors[0]->predecessors.count == 1 &&
            block->successors[1]->predecessors.count == 1 &&
            block->successors[0]->loop == block->loop && block->successors[1]->loop == block->loop)
            hoist_common_start(graph, block);
    }
}
