/* Debug information: where each source variable is at each pc. */
#pragma once

#include "compiler/backend/liveness.h"

/* Lengthens the intervals of variables to their whole scope, as a debug build does. */
void keep_variables_in_scope(const FlowGraph *graph, RegisterAllocation *allocation);
/* `pcs` gives each node's pc, or the next one's where it was not emitted. */
void place_variables(const FlowGraph *graph, const RegisterAllocation *allocation, const int *pcs,
                     const int *slot_offsets);
