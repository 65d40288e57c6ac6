/* Recognises induction variables. In SSA form one is a phi in the loop's header that feeds itself
 * through an addition:
 *
 *     i = phi(start, next); ...; next = i + step */
#include "compiler/passes/analysis/induction.h"

#include "compiler/ir/loops.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/passes/analysis/patterns.h"

Operand induction_step(const FlowGraph *graph, const Loop *loop, const IrNode *phi)
{
    assert(phi->block == loop->header);
    const IrNode *next = defined_by(graph, phi_input(phi, loop->latch)->operand, OP_ADD);
    for (int i = 0; next && !value_is_float(next->instruction.type) && i < 2; i++)
        if (operands_equal(next->instruction.operands[i], result_of(phi)) &&
            is_invariant(graph, loop, next->instruction.operands[!i]))
            return next->instruction.operands[!i];
    return NO_OPERAND;
}

bool find_counter(const FlowGraph *graph, const Loop *loop, LoopCounter *counter)
{
    const BasicBlock *latch = loop->latch;
    const IrNode *test = defined_by(graph, latch->last->instruction.operands[0], OP_COMPARE);
    if (!test || value_is_float(test->instruction.type))
        return false;
    for (int side = 0; side < 2; side++) {
        Operand next = test->instruction.operands[side], limit = test->instruction.operands[!side];
        Comparison comparison = test->instruction.comparison;
        /* Turn the test into the form `next COMPARISON limit`, true for going round again. */
        if (side)
            comparison = mirrored_comparison(comparison);
        if (latch->successors[0] != loop->header)
            comparison = opposite_comparison(comparison);
        each_phi (phi, loop->header) {
            if (!operands_equal(phi_input(phi, latch)->operand, next) ||
                !is_invariant(graph, loop, limit))
                continue;
            *counter = (LoopCounter){.type = test->instruction.type,
                                     .comparison = comparison,
                                     .start = phi_input(phi, loop->preheader)->operand,
                                     .step = induction_step(graph, loop, phi),
                                     .next = next,
                                     .limit = limit};
            return counter->step.kind != OPERAND_NONE;
        }
    }
    return false;
}

bool counts_up(const LoopCounter *counter)
{
    return counter->comparison == COMPARE_LT || counter->comparison == COMPARE_LE;
}

bool approaches_limit(const LoopCounter *counter)
{
    if (counter->comparison <= COMPARE_NE)
        return false;
    if (!is_immediate(counter->step))
        return counts_up(counter);
    int64_t step = signed_value(counter->type, counter->step.bits);
    return counts_up(counter) ? step > 0 && step < MAX_STEP : step < 0 && step > -MAX_STEP;
}
