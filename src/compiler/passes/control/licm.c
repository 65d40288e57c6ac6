/* Loop-invariant code motion (LICM). What is the same in every iteration is hoisted into the
 * loop's preheader:
 *
 *     for (...) a[i] = x * y   =>   t = x * y; for (...) a[i] = t
 *
 * Inner loops go first, so a value can climb out of several. The reverse, sinking, moves what is
 * needed only after the loop to where it is used. */
#include "compiler/ir/dominators.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/loops.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/passes/analysis/alias.h"
#include "compiler/passes/control/control.h"

/* Each load is compared with each of a loop's effects, so with more of them we do not try. */
enum { MAX_EFFECTS = 64 };
/* A hoisted value holds a register all through the loop. Beyond this many, a GPU does better to
 * repeat cheap arithmetic than to run fewer warps. */
enum { MAX_HELD_REGISTERS = 20 };

typedef struct Hoister {
    FlowGraph *graph;
    const Loop *loop;
    ARRAY(IrNode *) effects; /* The loop's nodes that have side effects. */
    int held_registers;
} Hoister;

static bool reads_only_invariants(const Hoister *hoister, IrNode *node)
{
    each_operand (operand, node)
        if (!is_invariant(hoister->graph, hoister->loop, *operand))
            return false;
    return true;
}

static bool reads_unchanging_memory(const Hoister *hoister, const IrNode *node)
{
    if (node->instruction.op != OP_LOAD || node->instruction.is_volatile ||
        hoister->effects.count > MAX_EFFECTS)
        return false;
    array_each (effect, &hoister->effects)
        if (may_clobber(hoister->graph, *effect, node))
            return false;
    return true;
}

static bool may_leave(const Loop *loop, const BasicBlock *block)
{
    for (int edge = 0; edge < 2; edge++)
        if (block->successors[edge] && !loop_contains(loop, block->successors[edge]))
            return true;
    return false;
}

/* Moving a node out frees the registers of the operands that only it needed. */
static bool has_room_for(Hoister *hoister, IrNode *node)
{
    const FlowGraph *graph = hoister->graph;
    int held = hoister->held_registers;
    each_result (result, node)
        held += value_registers(graph->registers.items[*result].type);
    each_operand (operand, node)
        if (has_one_use(graph, *operand))
            held -= value_registers(register_of(graph, *operand)->type);
    bool fits = held <= MINIMUM(MAX_HELD_REGISTERS, graph->register_limit / 2) ||
                held <= hoister->held_registers;
    if (graph->is_device && !fits && node_is_cheap(node))
        return false;
    hoister->held_registers = held;
    return true;
}

static void hoist_from(Hoister *hoister)
{
    const Loop *loop = hoister->loop;
    /* A load may fault, so it moves only if the first time round is sure to reach it. */
    bool may_have_left = false;
    array_each (block, &loop->blocks) {
        bool is_certain = !may_have_left && dominates(*block, loop->latch);
        may_have_left |= may_leave(loop, *block);
        /* Inner loops have had their turn. */
        if ((*block)->loop != loop)
            continue;
        each_node (node, *block) {
            if (reads_only_invariants(hoister, node) &&
                (node_is_speculatable(hoister->graph, node) ||
                 (is_certain && reads_unchanging_memory(hoister, node))) &&
                has_room_for(hoister, node))
                move_node(node, loop->preheader->last);
        }
    }
}

void hoist_loop_invariants(FlowGraph *graph)
{
    assert(graph->is_ssa);
    array_each (loop, &graph->loops) {
        Hoister hoister = {.graph = graph, .loop = *loop};
        array_each (block, &(*loop)->blocks)
            each_node (node, *block)
                if (node_has_side_effect(node) && node->instruction.op != OP_BRANCH &&
                    hoister.effects.count <= MAX_EFFECTS)
                    arena_push(graph->scratch, &hoister.effects, node);
        hoist_from(&hoister);
    }
}

/* From the last node to the first, so that a whole chain follows its user out of the loop. */
void sink_from_loops(FlowGraph *graph)
{
    assert(graph->is_ssa);
    for (BasicBlock *block = graph->last; block; block = block->previous) {
        for (IrNode *user = block->last; user && user->instruction.op != OP_PHI;
             user = user->previous) {
            each_operand (operand, user) {
                IrNode *source =
                    has_one_use(graph, *operand) ? definition_of(graph, *operand) : NULL;
                const Loop *loop = source ? source->block->loop : NULL;
                if (loop && node_is_cheap(source) && loop != block->loop &&
                    loop->parent == block->loop)
                    move_node(source, user);
            }
        }
    }
}
