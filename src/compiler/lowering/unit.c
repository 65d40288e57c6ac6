/* What a translation unit offers the linker: the roots that it starts from, and the exports.
 *
 * Kernels and the GPU's variables are roots, since a lesson or the command line may ask for one by
 * its name though no code mentions it. */
#include "compiler/lowering/references.h"

typedef ARRAY(const Failure *) Failures;

/* The first unsupported thing that the kernel reaches, or NULL. `searches` holds the last search
 * that came to each routine. */
static const Failure *reached_failure(Arena *arena, Routine *kernel, SideTable *searches,
                                      int search)
{
    ARRAY(Routine *) waiting = {0};
    arena_push(arena, &waiting, kernel);
    while (waiting.count) {
        const Routine *routine = routine_for_side(waiting.items[--waiting.count], SIDE_DEVICE);
        if (!routine || side_table_get(searches, routine) == search)
            continue;
        if (routine->failure)
            return routine->failure;
        side_table_put(arena, searches, routine, search);
        array_each (callee, &routine->callees)
            arena_push(arena, &waiting, *callee);
    }
    return NULL;
}

/* A kernel that needs something unsupported is left out. That is an error if it is launched, or
 * if the file offers nothing else to run. */
static void request_kernels(Lowering *lowering, bool has_main)
{
    const TranslationUnit *unit = lowering->unit;
    SideTable searches = {0};
    Failures left_out = {0};
    bool has_kernel = false;
    for (int i = 0; i < unit->kernels.count; i++) {
        Routine *kernel = unit->kernels.items[i];
        const Failure *failure = reached_failure(lowering->arena, kernel, &searches, i);
        if (failure) {
            arena_push(lowering->arena, &left_out, failure);
        } else if (kernel->body) {
            reference_callee(lowering, kernel, SIDE_DEVICE, kernel->span);
            has_kernel = true;
        }
    }
    if (has_main || lowering->has_failed)
        return;
    if (!left_out.count && unit->skipped && !has_kernel)
        arena_push(lowering->arena, &left_out, unit->skipped);
    array_each (failure, &left_out) {
        if (has_kernel)
            lowering_warn(lowering, (*failure)->span, "%p, so a kernel is left out",
                          (*failure)->problem);
        else
            lowering_fail(lowering, (*failure)->span, "%p", (*failure)->problem);
    }
}

/* Unlike shared memory, it lasts from launch to launch, and the host can copy to and from it. */
static bool is_device_variable(const Object *object)
{
    return object->space == SPACE_GLOBAL || object->space == SPACE_CONSTANT;
}

static void request_variables(Lowering *lowering)
{
    array_each (object, &lowering->unit->statics)
        if (is_device_variable(*object) && !span_is_system((*object)->span))
            reference_object(lowering, *object, SIDE_DEVICE, (*object)->span);
}

static void export_to_host(Lowering *lowering)
{
    array_each (kernel, &lowering->unit->kernels)
        export_kernel(lowering, *kernel);
    array_each (object, &lowering->unit->statics)
        if (is_device_variable(*object))
            export_variable(lowering, *object);
}

ObjectFile *lower_unit(IrModule *module, const TranslationUnit *unit, Sides sides, bool has_main,
                       const CompileOptions *options)
{
    Lowering *lowering = arena_new(module->arena, Lowering);
    *lowering = (Lowering){
        .arena = module->arena,
        .program = module->program,
        .unit = unit,
        .sides = sides,
        .is_optimising = options->optimise,
        .throws = sides & ON_HOST ? analyse_throws(module->arena, unit) : NULL,
        .file = {.entry = NONE, .lowering = lowering},
    };
    if (sides == ON_DEVICE)
        export_to_host(lowering);
    if (sides & ON_DEVICE) {
        request_variables(lowering);
        request_kernels(lowering, has_main);
    }
    if (sides & ON_HOST && unit->entry)
        lowering->file.entry =
            reference_callee(lowering, unit->entry, SIDE_HOST, unit->entry->span);
    lowering->file.roots = take_requests(lowering);
    return &lowering->file;
}
