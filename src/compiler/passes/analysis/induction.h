/* Induction variables: values that change by the same step in every iteration of a loop. */
#pragma once

#include "compiler/ir/graph.h"

/* A step below this, times any factor of unrolling, cannot overflow. */
enum { MAX_STEP = 1 << 24 };

/* The induction variable that ends a loop:
 * `next = counter + step; if (next COMPARISON limit) go round again`. */
typedef struct LoopCounter {
    ValueType type;
    Comparison comparison;
    Operand start, step, next, limit;
} LoopCounter;

/* What a phi of the loop's header grows by in each iteration, or no operand. */
Operand induction_step(const FlowGraph *graph, const Loop *loop, const IrNode *phi);
/* Looks only at the latch, so the loop must have been rotated. */
bool find_counter(const FlowGraph *graph, const Loop *loop, LoopCounter *counter);
bool counts_up(const LoopCounter *counter);
/* True if the test is by order, and a constant step is small and leads towards the limit. A step
 * that is not a constant is taken to lead upwards. */
bool approaches_limit(const LoopCounter *counter);
