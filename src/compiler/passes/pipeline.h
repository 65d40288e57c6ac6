/* The optimiser, as the driver sees it: two pipelines of passes for each function. */
#pragma once

#include "compiler/passes/pass_manager.h"

/* Readies a function, whose calls have been inlined, to be inlined itself. */
void prepare_function(PassManager *manager, FlowGraph *graph);
/* For a prepared function that will be emitted. Without optimisation it does what little is
 * needed. Both leave the graph outside SSA form. */
void optimise_function(PassManager *manager, FlowGraph *graph);
