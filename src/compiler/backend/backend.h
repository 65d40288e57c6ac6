/* The back end's steps, in the order in which they run. The graph must have left SSA form. */
#pragma once

#include "compiler/backend/liveness.h"

/* Only for optimised device code. */
void schedule_instructions(FlowGraph *graph);
void predicate_selects(FlowGraph *graph);

/* Puts in a register any condition that is not in one, since the machine guards only by those. */
void legalise_conditions(FlowGraph *graph);
/* The result lies in scratch memory. */
RegisterAllocation allocate_registers(FlowGraph *graph);
/* Appends the function to the program. False if its frame is too large. */
bool emit_function(FlowGraph *graph, const RegisterAllocation *allocation,
                   Diagnostics *diagnostics);
