/* The work between two passes: checking the graph, and bounding scratch memory. */
#include "compiler/passes/pass_manager.h"

#include "compiler/ir/verify.h"

/* Scratch memory is kept from pass to pass until there is this much of it. */
enum { MAX_IDLE_SCRATCH_BYTES = 256 << 10 };

void end_pass(PassManager *manager, FlowGraph *graph, const char *name)
{
    const Message *fault = manager->verifies ? verify_graph(graph) : NULL;
    if (fault && !manager->has_failed) {
        report_error(manager->diagnostics, graph->function->span,
                     "internal error in '%s' after %s: %p", graph->function->name, name,
                     (const void *)fault);
        manager->has_failed = true;
    }
    if (graph->scratch->total > MAX_IDLE_SCRATCH_BYTES)
        arena_free(graph->scratch);
}
