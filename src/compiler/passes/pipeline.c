/* The pass pipeline: which passes run, and in which order.
 *
 * Each pass does one thing, and leaves the tidying to simplify(). That is why simplify() runs so
 * often. docs/compiler.md lists the passes in this order. */
#include "compiler/passes/pipeline.h"

#include "compiler/ir/ssa.h"
#include "compiler/passes/analysis/points_to.h"
#include "compiler/passes/control/control.h"
#include "compiler/passes/memory/memory.h"
#include "compiler/passes/pass_manager.h"
#include "compiler/passes/scalar/scalar.h"

/* One round of a pass makes work for the next, as deep as loops or pointers are nested. */
enum { MAX_ROUNDS = 8 };

/* A promoted slot may have held the address of another, which is then free to be promoted.
 * Promotion leaves SSA form whenever it finds work, so a graph still in that form is finished. */
static void promote_repeatedly(PassManager *manager, FlowGraph *graph)
{
    for (int round = 0; round < MAX_ROUNDS && !manager->has_failed; round++) {
        if (graph->program->is_instrumented)
            RUN(drop_needless_undefines);
        RUN(expand_slot_copies);
        RUN(promote_to_registers);
        if (graph->is_ssa)
            return;
        RUN(simplify);
    }
}

void prepare_function(PassManager *manager, FlowGraph *graph)
{
    /* This must see the copy whole, before it is expanded into loads and stores. */
    if (graph->optimise && copies_parameter(graph)) {
        RUN(promote_to_registers);
        RUN(simplify);
        RUN(elide_parameter_copies);
        RUN(destruct_ssa);
    }
    RUN(loop_large_copies);
    promote_repeatedly(manager, graph);
    RUN(destruct_ssa);
    RUN(drop_unused_slots);
}

/* The user's variables move to registers only after the last simplify(), which would otherwise
 * fold one line into another. */
static void run_unoptimised(PassManager *manager, FlowGraph *graph)
{
    RUN(expand_all_copies);
    RUN(infer_address_spaces);
    RUN(fold_addresses);
    RUN(simplify);
    RUN(select_instructions);
    if (graph->program->is_instrumented)
        RUN(drop_needless_undefines);
    RUN(promote_variables);
    /* An address that a variable held can be followed only now. */
    RUN(infer_address_spaces);
}

/* Inner loops go first, and each may leave an array with only constant indices. */
static void unroll_repeatedly(PassManager *manager, FlowGraph *graph)
{
    for (int round = 0; round < MAX_ROUNDS && !manager->has_failed; round++) {
        RUN(unroll_fully);
        if (graph->is_ssa)
            return;
        RUN(simplify);
        promote_repeatedly(manager, graph);
    }
}

/* Once an inner branch is straight code, the one around it may be short enough too. */
static void convert_ifs_repeatedly(PassManager *manager, FlowGraph *graph)
{
    for (int round = 0; round < MAX_ROUNDS && !manager->has_failed; round++) {
        if (!convert_ifs(graph))
            return;
        end_pass(manager, graph, "convert_ifs");
        RUN(simplify);
        RUN(merge_predicated_pairs);
    }
}

/* Alias analysis compares bases and offsets, so addresses are brought into that form first. */
static void optimise_accesses(PassManager *manager, FlowGraph *graph)
{
    RUN(infer_address_spaces);
    RUN(fold_addresses);
    RUN(simplify);
    RUN(eliminate_redundant_accesses);
    RUN(hoist_loop_invariants);
    RUN(simplify);
}

/* These want a loop of one block, so they come after if-conversion. */
static void optimise_remaining_loops(PassManager *manager, FlowGraph *graph)
{
    RUN(promote_scalars);
    RUN(eliminate_dead_code);
    RUN(delete_dead_loops);
    RUN(reduce_strength);
    RUN(simplify);
    /* The second round unrolls the remainder loop that a long unrolling leaves. */
    for (int round = 0; round < 2; round++) {
        RUN(unroll_partly);
        if (!graph->is_ssa)
            RUN(simplify);
    }
    optimise_accesses(manager, graph);
}

static void run_optimised(PassManager *manager, FlowGraph *graph)
{
    if (graph->loops.count) {
        RUN(rotate_loops);
        RUN(simplify);
        unroll_repeatedly(manager, graph);
    }
    if (graph->is_device && !manager->has_failed && select_array_elements(graph)) {
        end_pass(manager, graph, "select_array_elements");
        RUN(simplify);
        promote_repeatedly(manager, graph);
    }
    RUN(expand_all_copies);
    optimise_accesses(manager, graph);
    /* Only a warp pays for both sides of a branch. */
    if (graph->is_device) {
        RUN(hoist_and_sink_common_code);
        RUN(simplify);
        convert_ifs_repeatedly(manager, graph);
    }
    if (graph->loops.count)
        optimise_remaining_loops(manager, graph);
    RUN(vectorise_accesses);
    RUN(select_instructions);
    RUN(sink_from_loops);
    RUN(destruct_ssa);
}

void optimise_function(PassManager *manager, FlowGraph *graph)
{
    RUN(simplify);
    if (graph->optimise)
        run_optimised(manager, graph);
    else
        run_unoptimised(manager, graph);
}
