/* Dead-loop deletion. A loop that has no side effect, and whose values nothing reads afterwards,
 * can go if it is counted towards a limit:
 *
 *     for (i = 0; i < n; i++) unused += i;   =>   nothing
 *
 * Dead-code elimination cannot do this, since it keeps every branch. Here the loop's test is made
 * to fail at once, and simplify() then removes all that is left. */
#include "compiler/ir/loops.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/passes/analysis/induction.h"
#include "compiler/passes/control/control.h"

static bool is_dead(const FlowGraph *graph, const Loop *loop, int *uses_inside)
{
    LoopCounter counter;
    if (loop->blocks.count > 1 || !find_counter(graph, loop, &counter) ||
        !approaches_limit(&counter))
        return false;
    each_node (node, loop->header)
        each_operand (operand, node)
            if (is_register(*operand) && !is_invariant(graph, loop, *operand))
                uses_inside[operand->index]++;
    each_node (node, loop->header) {
        if (node != loop->header->last && node_has_side_effect(node))
            return false;
        each_result (result, node)
            /* Any further use lies outside the loop. */
            if (uses_inside[*result] != graph->registers.items[*result].uses)
                return false;
    }
    return true;
}

void delete_dead_loops(FlowGraph *graph)
{
    assert(graph->is_ssa);
    int *uses_inside = arena_array(graph->scratch, int, graph->registers.count);
    array_each (loop, &graph->loops)
        if (is_dead(graph, *loop, uses_inside))
            (*loop)->latch->last->instruction.operands[0] =
                immediate(VALUE_U32, (*loop)->latch->successors[0] != (*loop)->header);
}
