/* Coalescing: one register for both sides of a move. */
#pragma once

#include "compiler/backend/liveness.h"

/* Renames registers and joins their intervals. The moves stay, so that no position changes. */
void coalesce_moves(FlowGraph *graph, RegisterAllocation *allocation);
/* True for a move from a register to itself. */
bool is_identity_move(const IrNode *node);
