/* Takes each function through the optimiser and the back end.
 *
 * First every function is built and prepared, bottom-up in the call graph, so that a callee is
 * already small when it is inlined. Then the functions that are still called are optimised, given
 * registers and emitted. One that was inlined everywhere costs nothing more. */
#include "compiler/generate.h"

#include "compiler/backend/backend.h"
#include "compiler/backend/liveness.h"
#include "compiler/backend/resources.h"
#include "compiler/ir/cfg.h"
#include "compiler/ir/worklist.h"
#include "compiler/passes/control/control.h"
#include "compiler/passes/pass_manager.h"
#include "compiler/passes/pipeline.h"

/* To bound compile time, a function may grow to this many nodes; or, once the program has as many
 * as it may, to very few. */
enum { MAX_FUNCTION_NODES = 20000, MAX_PROGRAM_NODES = 150000, LAST_RESORT_NODES = 100 };

typedef struct CodeGenerator {
    IrModule *module;
    const CompileOptions *options;
    PassManager manager;
    FlowGraph **graphs; /* For each function; NULL until it is ready to be inlined. */
    bool *is_started;
    Worklist wanted;    /* The functions to emit. */
    int64_t node_count; /* Of all graphs so far. */
} CodeGenerator;

static int node_limit(const CodeGenerator *generator)
{
    return generator->node_count < MAX_PROGRAM_NODES ? MAX_FUNCTION_NODES : LAST_RESORT_NODES;
}

static void start_function(CodeGenerator *generator, int index)
{
    IrModule *module = generator->module;
    Function *function = &module->program->functions.items[index];
    module->in_hand = index;
    FlowGraph *graph = arena_new(module->arena, FlowGraph);
    *graph = (FlowGraph){.arena = module->arena,
                         .scratch = &module->scratch,
                         .program = module->program,
                         .function = function,
                         .source = &module->functions.items[index],
                         .optimise = generator->options->optimise,
                         .is_device = function->kind != FUNCTION_HOST,
                         .register_limit = usable_registers(generator->options, function),
                         .node_limit = node_limit(generator)};
    build_cfg(graph);
    inline_calls(graph, generator->graphs);
    end_pass(&generator->manager, graph, "inline_calls");
    generator->node_count += graph->node_count;
    prepare_function(&generator->manager, graph);
    generator->graphs[index] = graph;
}

/* A postorder walk of the call graph, with a stack of its own, since a chain of calls may be very
 * long. A recursive call finds its callee started but without a graph, and so stays a call. */
static void start_with_callees(CodeGenerator *generator, int root)
{
    typedef struct CallVisit {
        int function, next;
    } CallVisit;
    ARRAY(CallVisit) path = {0};
    Arena *arena = generator->module->arena;
    if (!generator->is_started[root])
        arena_push(arena, &path, (CallVisit){.function = root});
    while (path.count && !generator->manager.has_failed) {
        CallVisit *visit = array_last(&path);
        const IrFunction *source = &generator->module->functions.items[visit->function];
        generator->is_started[visit->function] = true;
        if (visit->next == source->code.count) {
            start_function(generator, path.items[--path.count].function);
            continue;
        }
        const Instruction *call = &source->code.items[visit->next++];
        if (call->op == OP_CALL && call->callee != NONE && !generator->is_started[call->callee])
            arena_push(arena, &path, (CallVisit){.function = call->callee});
    }
}

static void finish_function(CodeGenerator *generator, int index)
{
    PassManager *manager = &generator->manager;
    FlowGraph *graph = generator->graphs[index];
    assert(graph && "whatever a root can reach has been started");
    generator->module->in_hand = index;
    graph->node_limit = node_limit(generator);
    optimise_function(manager, graph);

    if (graph->optimise && graph->is_device) {
        RUN(schedule_instructions);
        RUN(predicate_selects);
    }
    RUN(legalise_conditions);
    generator->node_count += graph->node_count;
    if (manager->has_failed)
        return;
    RegisterAllocation allocation = allocate_registers(graph);
    manager->has_failed = !emit_function(graph, &allocation, manager->diagnostics);

    const Program *program = graph->program;
    for (int pc = graph->function->first_pc; pc < graph->function->end_pc; pc++)
        if (program->code.items[pc].op == OP_CALL && program->code.items[pc].callee != NONE)
            worklist_add(&generator->wanted, program->code.items[pc].callee);
}

/* A function that nothing calls is compiled too, as it may be there to be looked at. */
static Worklist find_roots(const IrModule *module)
{
    Worklist roots = worklist_new(module);
    bool *is_called = arena_array(module->arena, bool, module->functions.count);
    array_each (function, &module->functions)
        array_each (instruction, &function->code)
            if (instruction->op == OP_CALL && instruction->callee != NONE)
                is_called[instruction->callee] = true;
    for (int i = 0; i < module->functions.count; i++)
        if (!is_called[i] || module->functions.items[i].is_address_taken ||
            module->program->functions.items[i].kind == FUNCTION_KERNEL ||
            i == module->program->entry)
            worklist_add(&roots, i);
    return roots;
}

bool generate_code(IrModule *module, const CompileOptions *options, Diagnostics *diagnostics)
{
    int count = module->functions.count;
    assert(count == module->program->functions.count);

    CodeGenerator generator = {.module = module,
                               .options = options,
                               .manager = {.diagnostics = diagnostics, .verifies = options->verify},
                               .graphs = arena_array(module->arena, FlowGraph *, count),
                               .is_started = arena_array(module->arena, bool, count),
                               .wanted = find_roots(module)};
    module->program->is_optimised = options->optimise;
    array_each (root, &generator.wanted.functions)
        start_with_callees(&generator, *root);
    for (int i = 0; i < generator.wanted.functions.count && !generator.manager.has_failed; i++)
        finish_function(&generator, generator.wanted.functions.items[i]);
    arena_free(&module->scratch);
    if (generator.manager.has_failed)
        return false;
    charge_kernels(module, options);
    return true;
}
