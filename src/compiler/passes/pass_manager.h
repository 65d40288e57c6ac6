/* The pass manager: what happens between one pass and the next. */
#pragma once

#include "compiler/ir/graph.h"

typedef struct PassManager {
    Diagnostics *diagnostics;
    bool verifies;
    bool has_failed; /* An error has been reported, and no further pass runs. */
} PassManager;

/* Verifies the graph if that is asked for, and may release all scratch memory. */
void end_pass(PassManager *manager, FlowGraph *graph, const char *name);

/* Runs a pass on the `graph`, under the `manager`, that are in scope. It is a macro so that the
 * verifier can name the pass that broke the graph. */
#define RUN(pass) (manager->has_failed ? (void)0 : (pass(graph), end_pass(manager, graph, #pass)))
