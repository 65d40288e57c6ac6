/* The passes that change control flow, or move code between basic blocks. */
#pragma once

#include "compiler/ir/graph.h"

/* Before SSA form. `callees` has, for each function, its prepared graph or NULL. */
void inline_calls(FlowGraph *graph, FlowGraph *const *callees);

/* These need SSA form, and keep it. Those that give a result are true if they changed anything. */
bool simplify_cfg(FlowGraph *graph);
bool convert_ifs(FlowGraph *graph);
void hoist_and_sink_common_code(FlowGraph *graph);
void hoist_loop_invariants(FlowGraph *graph);
void sink_from_loops(FlowGraph *graph);
void reduce_strength(FlowGraph *graph);
void delete_dead_loops(FlowGraph *graph);

/* These need SSA form, and leave it if they copy any block. */
void rotate_loops(FlowGraph *graph);
void unroll_fully(FlowGraph *graph);
void unroll_partly(FlowGraph *graph);
