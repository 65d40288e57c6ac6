/* The last changes to conditions, which SSA form could not express. A select becomes a predicated
 * instruction, which writes its result only in the lanes where its guard holds:
 *
 *     t = a + b; x = c ? t : y   =>   x = y; @c x = a + b
 *
 * That is one instruction fewer, since the move is then coalesced. Legalisation then puts every
 * condition in a register. */
#include "compiler/backend/backend.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/ir/ssa.h"

/* The node that makes operand `side` of `select` and serves nothing else, or NULL. */
static IrNode *sole_source(const FlowGraph *graph, const IrNode *select, int side)
{
    Operand value = select->instruction.operands[side];
    IrNode *source = definition_of(graph, value);
    bool is_sole = source && has_one_use(graph, value) && source->block == select->block &&
                   source->guard.kind == OPERAND_NONE && node_is_cheap(source) &&
                   source->instruction.op != OP_MOVE && source->instruction.op != OP_SELECT;
    return is_sole ? source : NULL;
}

static void guard_source(IrNode *source, IrNode *select, bool negated)
{
    source->instruction.results[0] = select->instruction.results[0];
    source->guard = select->instruction.operands[2];
    source->instruction.guard_negated = negated;
    source->instruction.replaces_branch = true;
    move_node(source, select);
}

/* With both sides made on the spot, two guarded instructions need no move at all. */
static void guard_instead(FlowGraph *graph, IrNode *select)
{
    IrNode *sources[2] = {sole_source(graph, select, 0), sole_source(graph, select, 1)};
    int side = !sources[0];
    Operand other = select->instruction.operands[!side];
    if (!sources[side] || (!sources[!side] && !is_register(other)))
        return;
    if (sources[!side])
        guard_source(sources[!side], select, !side);
    else
        insert_move(graph, select, select->instruction.results[0], other);
    guard_source(sources[side], select, side);
    sources[side]->keeps_old_value = true;
    remove_node(graph, select);
}

void predicate_selects(FlowGraph *graph)
{
    assert(!graph->is_ssa && "the result is assigned twice");
    count_uses(graph);
    each_block (block, graph)
        each_node (node, block)
            if (node->instruction.op == OP_SELECT && is_register(node->instruction.operands[2]))
                guard_instead(graph, node);
}

static void legalise_condition(FlowGraph *graph, IrNode *node, Operand *condition)
{
    if (condition->kind != OPERAND_NONE && !is_register(*condition))
        *condition = insert_binary(graph, node, OP_MOVE, VALUE_U32, *condition, NO_OPERAND);
}

void legalise_conditions(FlowGraph *graph)
{
    each_block (block, graph)
        each_node (node, block)
            legalise_condition(graph, node,
                               node->instruction.op == OP_BRANCH ? node->instruction.operands
                                                                 : &node->guard);
}
