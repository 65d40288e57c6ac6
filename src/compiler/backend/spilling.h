/* Spilling: values that found no register live in the frame. */
#pragma once

#include "compiler/ir/graph.h"

/* `is_spilled` has an entry for each register. Gives the bytes of frame that it took. */
int spill_registers(FlowGraph *graph, const bool *is_spilled);
