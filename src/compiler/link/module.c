/* Decides which functions the program has: the entry, the kernels, and whatever they reach. */
#include "compiler/lowering/lowering.h"

void lowering_fail(Lowering *lowering, Span span, const char *format, ...)
{
    if (lowering->has_failed)
        return;
    lowering->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    report_list(lowering->diagnostics, SEVERITY_ERROR,
                span_is_system(span) && lowering->reason.source ? lowering->reason : span, format,
                arguments);
    va_end(arguments);
}

int service_index(Lowering *lowering, const char *name)
{
    Program *program = lowering->program;
    for (int i = 0; i < program->services.count; i++)
        if (string_equal(program->services.items[i], name))
            return i;
    arena_push(&program->arena, &program->services, arena_string(&program->arena, name));
    return program->services.count - 1;
}

static void describe_kernel(Lowering *lowering, Function *function, const Routine *kernel)
{
    Arena *arena = &lowering->program->arena;
    for (int i = 0; i < kernel->formals.count; i++) {
        const Formal *formal = &kernel->formals.items[i];
        arena_push(arena, &function->parameters,
                   (Parameter){arena_string(arena, formal->name ? formal->name : ""),
                               describe_type(lowering, formal->type),
                               (int)kernel_argument_offset(kernel->type, i)});
    }
    function->kind = FUNCTION_KERNEL;
    function->parameter_bytes = (int)kernel_argument_offset(kernel->type, NONE);
    function->max_threads = kernel->attributes.max_threads;
    function->least_blocks = kernel->attributes.least_blocks;
}

static int add_function(Lowering *lowering, Routine *routine, Side side, Span reason)
{
    Program *program = lowering->program;
    Function function = {arena_string(&program->arena, routine->name),
                         arena_string(&program->arena, routine->full_name),
                         side == SIDE_HOST ? FUNCTION_HOST : FUNCTION_DEVICE, routine->span,
                         routine->last_line};
    if (routine->attributes.is_global)
        describe_kernel(lowering, &function, routine);
    arena_push(&program->arena, &program->functions, function);
    arena_push(lowering->arena, &lowering->module->functions, (IrFunction){0});
    arena_push(lowering->arena, &lowering->pending,
               (Pending){routine, side, span_is_system(reason) ? lowering->reason : reason});
    return program->functions.count;
}

/* Where the sides read the file differently, the device's reading defines its kernels. */
static Routine *device_twin(Lowering *lowering, Routine *kernel, Span span)
{
    const char *signature = type_name(lowering->arena, kernel->type);
    array_each (other, &lowering->units[SIDE_DEVICE]->kernels)
        if (string_equal((*other)->full_name, kernel->full_name) &&
            string_equal(type_name(lowering->arena, (*other)->type), signature))
            return *other;
    lowering_fail(lowering, span,
                  "the kernel '%s' must be declared and launched the same way "
                  "whether or not __CUDA_ARCH__ is defined",
                  kernel->full_name);
    return kernel;
}

int function_index(Lowering *lowering, Routine *wanted, Side side, Span span)
{
    if (wanted->attributes.is_global && side == SIDE_HOST) {
        if (lowering->units[SIDE_HOST] != lowering->units[SIDE_DEVICE])
            wanted = device_twin(lowering, wanted, span);
        side = SIDE_DEVICE;
    }
    Routine *routine = routine_for_side(wanted, side);
    if (!routine) {
        lowering_fail(lowering, span, "%s", routine_side_message(lowering->arena, wanted, side));
    } else if (routine->failure && !lowering->has_failed) {
        failure_report(routine->failure, lowering->diagnostics);
        lowering->has_failed = true;
    } else if (!routine->body && !routine->attributes.instruction && !routine->attributes.is_trap) {
        lowering_fail(lowering, span,
                      "'%s' is declared but never defined; warpstep compiles one file, "
                      "so #include the one that defines it",
                      routine->full_name);
    }
    if (!routine || lowering->has_failed)
        return 0;
    if (!routine->function[side])
        routine->function[side] = add_function(lowering, routine, side, span);
    return routine->function[side] - 1;
}

Address function_address(Lowering *lowering, Routine *routine, Side side, Span span)
{
    if (side == SIDE_HOST && !routine_for_side(routine, side) && !routine->attributes.is_global)
        lowering_fail(lowering, span,
                      "host code cannot take the address of the __device__ function '%s'; "
                      "keep it in a __device__ variable",
                      routine->name);
    int index = function_index(lowering, routine, side, span);
    if (!lowering->has_failed && !routine->attributes.is_global)
        lowering->module->functions.items[index].is_address_taken = true;
    return WINDOW_CODE + (Address)index;
}

/* The first unsupported thing that the kernel reaches, or NULL. */
static const Failure *reached_failure(Lowering *lowering, Routine *kernel)
{
    ARRAY(Routine *) waiting = {0};
    lowering->visit++;
    arena_push(lowering->arena, &waiting, kernel);
    while (waiting.count) {
        Routine *routine = routine_for_side(waiting.items[--waiting.count], SIDE_DEVICE);
        if (!routine || routine->visited == lowering->visit)
            continue;
        if (routine->failure)
            return routine->failure;
        routine->visited = lowering->visit;
        array_each (callee, &routine->callees)
            arena_push(lowering->arena, &waiting, *callee);
    }
    return NULL;
}

/* A kernel that needs something unsupported is left out. That is an error if it is launched, or
 * if the file offers nothing else to run. */
static void add_kernels(Lowering *lowering)
{
    const Unit *unit = lowering->units[SIDE_DEVICE];
    bool has_entry = lowering->units[SIDE_HOST]->entry;
    ARRAY(const Failure *) left_out = {0};
    array_each (kernel, &unit->kernels) {
        const Failure *failure = reached_failure(lowering, *kernel);
        if (failure)
            arena_push(lowering->arena, &left_out, failure);
        else if ((*kernel)->body)
            function_index(lowering, *kernel, SIDE_DEVICE, (*kernel)->span);
    }
    if (has_entry)
        return;
    if (!left_out.count && unit->skipped && !lowering->pending.count)
        arena_push(lowering->arena, &left_out, unit->skipped);
    array_each (failure, &left_out) {
        if (lowering->pending.count)
            report_warning(lowering->diagnostics, (*failure)->span, "%s, so a kernel is left out",
                           (*failure)->message);
        else
            lowering_fail(lowering, (*failure)->span, "%s", (*failure)->message);
    }
}

bool lower_module(IrModule *module, Unit *units[2], const CompileOptions *options,
                  Diagnostics *diagnostics)
{
    Lowering lowering = {module,      module->program,      module->arena,
                         diagnostics, {units[0], units[1]}, .is_optimising = options->optimise};
    array_each (object, &units[SIDE_DEVICE]->statics)
        if (((*object)->space == SPACE_GLOBAL || (*object)->space == SPACE_CONSTANT) &&
            !span_is_system((*object)->span))
            symbol_for_object(&lowering, *object, SIDE_DEVICE, (*object)->span);
    add_kernels(&lowering);
    Routine *entry = units[SIDE_HOST]->entry;
    module->program->entry =
        entry ? function_index(&lowering, entry, SIDE_HOST, entry->span) : NONE;
    symbols_relocate(&lowering);
    for (int i = 0; i < lowering.pending.count && !lowering.has_failed; i++) {
        module->in_hand = i;
        lower_function(&lowering, i);
        symbols_relocate(&lowering);
    }
    return !lowering.has_failed;
}
