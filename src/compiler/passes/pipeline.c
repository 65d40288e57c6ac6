/* The order of the passes.
 *
 * First each function is built and cleaned, callees before callers, so that it can be inlined.
 * Then those that are still needed are optimised, given registers and written out. */
#include "compiler/backend/registers.h"
#include "compiler/passes/passes.h"

enum {
    /* Registers are handed to threads in multiples of this. */
    REGISTER_UNIT = 8,
    /* ptxas charges a thread for two registers more than its code names, and no recorded kernel is
     * charged fewer than 16. */
    RESERVED_REGISTERS = 2,
    LEAST_THREAD_REGISTERS = 16,
    /* One round of a pass makes work for the next, as deep as loops or pointers are nested. */
    MAX_ROUNDS = 8,
    /* To bound compile time, a function may grow to this many nodes; or, once the program has as
       many as it may, to very few. */
    MAX_FUNCTION_NODES = 20000,
    MAX_PROGRAM_NODES = 150000,
    LAST_RESORT_NODES = 100,
    /* Scratch memory is kept from pass to pass until there is this much of it. */
    MAX_IDLE_SCRATCH_BYTES = 256 << 10,
};

typedef struct Generator {
    IrModule *module;
    const CompileOptions *options;
    Diagnostics *diagnostics;
    Graph **graphs; /* For each function; NULL until it is ready to be inlined. */
    bool *is_started, *is_wanted;
    ARRAY(int) wanted;
    int64_t node_count; /* Of all graphs so far. */
    bool has_failed;
} Generator;

static void end_pass(Generator *generator, Graph *graph, const char *name)
{
    const char *fault = generator->options->verify ? verify_graph(graph) : NULL;
    if (fault && !generator->has_failed) {
        report_error(generator->diagnostics, graph->function->span,
                     "internal error in '%s' after %s: %s", graph->function->name, name, fault);
        generator->has_failed = true;
    }
    if (generator->module->scratch.total > MAX_IDLE_SCRATCH_BYTES)
        arena_free(&generator->module->scratch);
}

#define RUN(pass) \
    (generator->has_failed ? (void)0 : (pass(graph), end_pass(generator, graph, #pass)))

static int or_default(int value, int otherwise)
{
    return value > 0 ? value : otherwise;
}

/* __launch_bounds__ promises that so many blocks of so many threads fit on an SM. */
static int thread_register_limit(const CompileOptions *options, const Function *function)
{
    int limit = or_default(options->max_thread_registers, H100_THREAD_REGISTERS);
    if (function->max_threads > 0) {
        int64_t warp = or_default(options->warp_size, H100_WARP_SIZE);
        int64_t threads =
            ROUND_UP(function->max_threads, warp) * or_default(function->least_blocks, 1);
        int64_t share = or_default(options->registers_per_sm, H100_REGISTERS_PER_SM) / threads;
        limit = (int)MINIMUM(limit, share / REGISTER_UNIT * REGISTER_UNIT);
    } else if (options->max_registers > 0) {
        limit = MINIMUM(limit, options->max_registers);
    }
    return MAXIMUM(limit, LEAST_THREAD_REGISTERS);
}

static int node_limit(const Generator *generator)
{
    return generator->node_count < MAX_PROGRAM_NODES ? MAX_FUNCTION_NODES : LAST_RESORT_NODES;
}

/* A promoted slot may have held the address of another, which is then free to be promoted. */
static void clean(Generator *generator, Graph *graph)
{
    for (int round = 0; round < MAX_ROUNDS && !generator->has_failed; round++) {
        RUN(expand_slot_copies);
        RUN(promote_slots);
        if (graph->is_single_assignment)
            return;
        RUN(simplify);
    }
}

static void prepare_function(Generator *generator, int index)
{
    IrModule *module = generator->module;
    Function *function = &module->program->functions.items[index];
    module->in_hand = index;
    Graph *graph = arena_new(module->arena, Graph);
    *graph = (Graph){module->arena,
                     &module->scratch,
                     module->program,
                     function,
                     &module->functions.items[index],
                     generator->options->optimise,
                     function->kind != FUNCTION_HOST};
    graph->register_limit =
        graph->is_device ? thread_register_limit(generator->options, function) - RESERVED_REGISTERS
                         : INT32_MAX;
    graph->node_limit = node_limit(generator);
    build_graph(graph);
    inline_calls(graph, generator->graphs);
    end_pass(generator, graph, "inline_calls");
    generator->node_count += graph->node_count;
    if (graph->optimise && copies_parameter(graph)) {
        RUN(promote_slots);
        RUN(simplify);
        RUN(read_parameters_in_place);
        RUN(leave_single_assignment);
    }
    RUN(loop_large_copies);
    clean(generator, graph);
    RUN(leave_single_assignment);
    RUN(drop_unused_slots);
    generator->graphs[index] = graph;
}

/* Depth first through the calls, without recursion. */
static void prepare_with_callees(Generator *generator, int root)
{
    typedef struct Visit {
        int function, next;
    } Visit;
    ARRAY(Visit) path = {0};
    Arena *arena = generator->module->arena;
    if (!generator->is_started[root])
        arena_push(arena, &path, (Visit){root, 0});
    while (path.count && !generator->has_failed) {
        Visit *visit = array_last(&path);
        const IrFunction *source = &generator->module->functions.items[visit->function];
        generator->is_started[visit->function] = true;
        if (visit->next == source->code.count) {
            prepare_function(generator, path.items[--path.count].function);
            continue;
        }
        const Instruction *call = &source->code.items[visit->next++];
        if (call->op == OP_CALL && call->callee != NONE && !generator->is_started[call->callee])
            arena_push(arena, &path, (Visit){call->callee, 0});
    }
}

static void tidy_plainly(Generator *generator, Graph *graph)
{
    RUN(expand_all_copies);
    RUN(find_spaces);
    RUN(fold_addresses);
    RUN(simplify);
    RUN(fuse_instructions);
    RUN(promote_variables);
    RUN(find_spaces);
}

static void flatten(Generator *generator, Graph *graph)
{
    for (int round = 0; round < MAX_ROUNDS && graph->is_device && !generator->has_failed; round++) {
        if (!flatten_branches(graph))
            return;
        end_pass(generator, graph, "flatten_branches");
        RUN(simplify);
        RUN(pair_accesses);
    }
}

/* Inner loops go first, and each may leave an array with only constant indices. */
static void dissolve_loops(Generator *generator, Graph *graph)
{
    for (int round = 0; round < MAX_ROUNDS && !generator->has_failed; round++) {
        RUN(unroll_fully);
        if (graph->is_single_assignment)
            return;
        RUN(simplify);
        clean(generator, graph);
    }
}

static void improve_accesses(Generator *generator, Graph *graph)
{
    RUN(find_spaces);
    RUN(fold_addresses);
    RUN(simplify);
    RUN(reuse_loads);
    RUN(hoist_invariants);
    RUN(simplify);
}

static void optimise(Generator *generator, Graph *graph)
{
    if (graph->loops.count) {
        RUN(rotate_loops);
        RUN(simplify);
        dissolve_loops(generator, graph);
    }
    if (graph->is_device && !generator->has_failed && select_elements(graph)) {
        end_pass(generator, graph, "select_elements");
        RUN(simplify);
        clean(generator, graph);
    }
    RUN(expand_all_copies);
    improve_accesses(generator, graph);
    if (graph->is_device) {
        RUN(share_common_code);
        RUN(simplify);
    }
    flatten(generator, graph);
    if (graph->loops.count) {
        RUN(carry_memory);
        RUN(remove_dead_code);
        RUN(remove_idle_loops);
        RUN(step_pointers);
        RUN(simplify);
        for (int round = 0; round < 2; round++) {
            RUN(unroll_partly);
            if (!graph->is_single_assignment)
                RUN(simplify);
        }
        improve_accesses(generator, graph);
    }
    RUN(merge_accesses);
    RUN(fuse_instructions);
    RUN(sink_from_loops);
    RUN(leave_single_assignment);
    if (graph->is_device) {
        RUN(schedule);
        RUN(guard_selected_nodes);
    }
}

static void want(Generator *generator, int function)
{
    if (!generator->is_wanted[function])
        arena_push(generator->module->arena, &generator->wanted, function);
    generator->is_wanted[function] = true;
}

static void finish_function(Generator *generator, Graph *graph)
{
    generator->module->in_hand = (int)(graph->function - graph->program->functions.items);
    graph->node_limit = node_limit(generator);
    RUN(simplify);
    if (graph->optimise)
        optimise(generator, graph);
    else
        tidy_plainly(generator, graph);
    RUN(load_conditions);
    generator->node_count += graph->node_count;
    if (generator->has_failed)
        return;
    Allocation allocation = allocate_registers(graph);
    generator->has_failed = !emit_function(graph, &allocation, generator->diagnostics);
    const Program *program = graph->program;
    for (int pc = graph->function->first_pc; pc < graph->function->end_pc; pc++)
        if (program->code.items[pc].op == OP_CALL && program->code.items[pc].callee != NONE)
            want(generator, program->code.items[pc].callee);
}

/* A function that nothing calls is compiled too, as it may be there to be looked at. */
static void want_roots(Generator *generator)
{
    const IrModule *module = generator->module;
    bool *is_called = arena_array(module->arena, bool, module->functions.count);
    array_each (function, &module->functions)
        array_each (instruction, &function->code)
            if (instruction->op == OP_CALL && instruction->callee != NONE)
                is_called[instruction->callee] = true;
    for (int i = 0; i < module->functions.count; i++)
        if (!is_called[i] || module->functions.items[i].is_address_taken ||
            module->program->functions.items[i].kind == FUNCTION_KERNEL ||
            i == module->program->entry)
            want(generator, i);
}

/* A call through a pointer may reach any device function whose address is taken. */
static void want_callees(Generator *generator, const Instruction *call)
{
    const IrModule *module = generator->module;
    if (call->callee != NONE) {
        want(generator, call->callee);
        return;
    }
    for (int i = 0; i < module->functions.count; i++)
        if (module->functions.items[i].is_address_taken &&
            module->program->functions.items[i].kind == FUNCTION_DEVICE)
            want(generator, i);
}

/* A real callee saves and reuses its caller's registers, so a thread needs only the most that any
 * one function does. Frames add up; each is counted once, however deep a recursion goes. */
static void charge_kernel(Generator *generator, Function *kernel)
{
    const Program *program = generator->module->program;
    memset(generator->is_wanted, 0, program->functions.count * sizeof *generator->is_wanted);
    generator->wanted.count = 0;
    want(generator, (int)(kernel - program->functions.items));
    int registers = 0;
    int64_t local_bytes = 0;
    for (int i = 0; i < generator->wanted.count; i++) {
        const Function *function = &program->functions.items[generator->wanted.items[i]];
        registers = MAXIMUM(registers, function->register_count + RESERVED_REGISTERS);
        local_bytes += function->frame_bytes;
        for (int pc = function->first_pc; pc < function->end_pc; pc++)
            if (program->code.items[pc].op == OP_CALL)
                want_callees(generator, &program->code.items[pc]);
    }
    kernel->thread_registers =
        CLAMP(registers, LEAST_THREAD_REGISTERS, thread_register_limit(generator->options, kernel));
    kernel->local_bytes = (int)MINIMUM(local_bytes, INT32_MAX);
}

bool generate_code(IrModule *module, const CompileOptions *options, Diagnostics *diagnostics)
{
    int count = module->functions.count;
    Generator generator = {module,
                           options,
                           diagnostics,
                           arena_array(module->arena, Graph *, count),
                           arena_array(module->arena, bool, count),
                           arena_array(module->arena, bool, count)};
    module->program->is_optimised = options->optimise;
    generator.has_failed = !lay_out_shared_memory(module, diagnostics);
    want_roots(&generator);
    array_each (root, &generator.wanted)
        prepare_with_callees(&generator, *root);
    for (int i = 0; i < generator.wanted.count && !generator.has_failed; i++)
        finish_function(&generator, generator.graphs[generator.wanted.items[i]]);
    array_each (function, &module->program->functions)
        if (function->kind == FUNCTION_KERNEL && !generator.has_failed)
            charge_kernel(&generator, function);
    arena_free(&module->scratch);
    return !generator.has_failed;
}
