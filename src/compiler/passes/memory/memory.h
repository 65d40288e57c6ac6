/* The passes that remove loads and stores, or make them cheaper. */
#pragma once

#include "compiler/ir/graph.h"

/* Copy expansion. The first makes loops, and so must run outside SSA form. */
void loop_large_copies(FlowGraph *graph);
void expand_slot_copies(FlowGraph *graph);
void expand_all_copies(FlowGraph *graph);

/* Scalar replacement of aggregates. It leaves SSA form if it finds a slot to promote. Without
 * optimisation the first takes only temporaries, and the second the user's variables. */
void promote_to_registers(FlowGraph *graph);
void promote_variables(FlowGraph *graph);
/* Lets the variables of instrumented code be promoted, where they cannot be read too early. */
void drop_needless_undefines(FlowGraph *graph);
/* Otherwise each caller that inlines the function would take them on. */
void drop_unused_slots(FlowGraph *graph);

/* True if elide_parameter_copies() may find something to do. */
bool copies_parameter(const FlowGraph *graph);

/* These need SSA form, and keep it. */
void elide_parameter_copies(FlowGraph *graph);
/* True if it left an array with only constant indices. */
bool select_array_elements(FlowGraph *graph);
void fold_addresses(FlowGraph *graph);
void eliminate_redundant_accesses(FlowGraph *graph);
void merge_predicated_pairs(FlowGraph *graph);
void promote_scalars(FlowGraph *graph);
void vectorise_accesses(FlowGraph *graph);
