#include "compiler/optimiser/passes.h"

Operand induction_step(const Graph *graph, const Loop *loop, const Node *phi)
{
    const Node *next = defined_by(graph, phi_input(phi, loop->latch)->operand, OP_ADD);
    for (int i = 0; next && !value_is_float(next->is.type) && i < 2; i++)
        if (operands_equal(next->is.operands[i], result_of(phi)) &&
            is_invariant(graph, loop, next->is.operands[!i]))
            return next->is.operands[!i];
    return NO_OPERAND;
}
