/* A function as a whole: its prototype, and the callee's half of the calling convention. Each
 * argument is stored in its parameter's slot, and from then on is a variable like any other. */
#include "compiler/lowering/calls.h"
#include "compiler/lowering/debug_info.h"
#include "compiler/lowering/instrumentation.h"
#include "compiler/lowering/references.h"
#include "compiler/lowering/statements.h"

/* Past the bits of the mask, __restrict__ is ignored. That can only cost speed. */
static void note_restricted(FunctionBuilder *builder, const Object *parameter, int position)
{
    if ((parameter->type->qualifiers & QUALIFIER_RESTRICT) && position < 64)
        builder->function.restricted_arguments |= UINT64_C(1) << position;
}

/* A kernel's arguments lie in a block of memory that the launch fills. A PARAMETER operand reads
 * whole registers from it, so a char or a short takes a load. */
static void receive_kernel_arguments(FunctionBuilder *builder)
{
    const Routine *kernel = builder->routine;
    for (int i = 0; i < kernel->parameters.count; i++) {
        const Object *parameter = kernel->parameters.items[i];
        Type *type = parameter->type;
        int offset = (int)kernel_argument_offset(kernel->type, i);
        Lvalue to = object_lvalue(builder, parameter, parameter->span);
        Lvalue from = {.base = operand_immediate(WINDOW_PARAMETER), .offset = offset, .type = type};
        note_restricted(builder, parameter, i);
        if (!type_is_scalar(type))
            lvalue_copy(builder, to, from, parameter->span);
        else if (type_size(type) < 4)
            lvalue_store(builder, to, lvalue_load(builder, from, parameter->span), parameter->span);
        else
            lvalue_store(builder, to, (Operand){.kind = OPERAND_PARAMETER, .index = offset},
                         parameter->span);
    }
}

/* A plain struct is copied into a slot of its own, so that it can be shown like any variable. */
static void receive_argument(FunctionBuilder *builder, const Object *parameter, int position)
{
    Operand value = in_register(position);
    Span span = parameter->span;
    note_restricted(builder, parameter, position);
    if (type_is_scalar(parameter->type))
        lvalue_store(builder, object_lvalue(builder, parameter, span), value, span);
    else if (type_is_plain(parameter->type) && !span_is_system(span))
        lvalue_copy(builder, object_lvalue(builder, parameter, span),
                    (Lvalue){.base = value, .type = parameter->type}, span);
    else
        object_live_at(builder, parameter, value);
}

static void receive_arguments(FunctionBuilder *builder)
{
    const Routine *routine = builder->routine;
    if (routine->type->target->kind == TYPE_RECORD)
        builder->result_address = in_register(emit_register(builder, VALUE_U64));
    if (routine->result_object)
        object_live_at(builder, routine->result_object, builder->result_address);
    ARRAY(const Object *) all = {0};
    if (routine->this_object)
        arena_push(builder->lowering->arena, &all, routine->this_object);
    array_each (parameter, &routine->parameters)
        arena_push(builder->lowering->arena, &all, *parameter);
    if (routine->rest_object)
        arena_push(builder->lowering->arena, &all, routine->rest_object);
    /* Arguments arrive in the first registers, so all are made before any code takes one. */
    int first = builder->function.registers.count;
    array_each (object, &all)
        emit_register(builder,
                      type_is_scalar((*object)->type) ? type_held_as((*object)->type) : VALUE_U64);
    builder->function.argument_count = builder->function.registers.count;
    for (int i = 0; i < all.count; i++)
        receive_argument(builder, all.items[i], first + i);
}

static Inlining inlining_of(const Lowering *lowering, const Routine *routine)
{
    if (routine->attributes.is_never_inline)
        return INLINE_NEVER;
    /* Without optimisation the user's own functions stay calls, so that one can step into them. */
    bool may_force = lowering->is_optimising || span_is_system(routine->span);
    return routine->attributes.is_forced_inline && may_force ? INLINE_ALWAYS : INLINE_AT_WILL;
}

static void describe_kernel(Lowering *lowering, Function *function, const Routine *kernel)
{
    Arena *arena = &lowering->program->arena;
    for (int i = 0; i < kernel->formals.count; i++) {
        const Formal *formal = &kernel->formals.items[i];
        Parameter parameter = {
            .name = arena_string(arena, formal->name ? formal->name : ""),
            .type = describe_type(lowering, formal->type),
            .offset = (int)kernel_argument_offset(kernel->type, i),
        };
        arena_push(arena, &function->parameters, parameter);
    }
    function->kind = FUNCTION_KERNEL;
    function->parameter_bytes = (int)kernel_argument_offset(kernel->type, NONE);
    function->max_threads = kernel->attributes.max_threads;
    function->least_blocks = kernel->attributes.least_blocks;
}

Function lower_prototype(ObjectFile *file, int symbol)
{
    Lowering *lowering = file->lowering;
    SymbolOrigin origin = lowering->origins.items[symbol];
    const Routine *routine = origin.routine;
    assert(routine);
    Function function = {
        .name = arena_string(&lowering->program->arena, routine->name),
        .full_name = arena_string(&lowering->program->arena, routine->full_name),
        .kind = origin.side == SIDE_HOST ? FUNCTION_HOST : FUNCTION_DEVICE,
        .span = routine->span,
        .last_line = routine->last_line,
    };
    if (routine->attributes.is_global)
        describe_kernel(lowering, &function, routine);
    return function;
}

static void lower_body(FunctionBuilder *builder)
{
    const Routine *routine = builder->routine;
    if (routine->attributes.is_global)
        receive_kernel_arguments(builder);
    else
        receive_arguments(builder);
    lower_effect(builder, routine->body);
    Span end = {.source = routine->span.source, .line = routine->last_line};
    emit_return(builder, lower_missing_result(builder, end), end);
}

/* Most functions are short, and growing an array for each is much of lowering's work. So all are
 * written in one array and copied out. A long one keeps the array, so as not to take twice the
 * room. */
static void take_code(Lowering *lowering, IrFunction *function)
{
    enum { LONGEST_COPIED = 1024 };
    bool is_copied = function->code.count <= LONGEST_COPIED;
    lowering->spare_code = is_copied ? function->code.items : NULL;
    lowering->spare_capacity = is_copied ? function->code.capacity : 0;
    if (!is_copied)
        return;
    function->code.capacity = function->code.count;
    function->code.items = arena_copy(lowering->arena, function->code.items,
                                      (size_t)function->code.count * sizeof(Instruction));
}

CodeDefinition lower_code(ObjectFile *file, int symbol)
{
    Lowering *lowering = file->lowering;
    SymbolOrigin origin = lowering->origins.items[symbol];
    const Routine *routine = origin.routine;
    assert(routine && file->symbols.items[symbol].is_defined);
    FunctionBuilder builder = {
        .lowering = lowering,
        .routine = routine,
        .side = origin.side,
        .may_be_caught = origin.side == SIDE_HOST && runs_inside_try(lowering->throws, routine),
        .exception = NONE,
        .function = {.code = {.items = lowering->spare_code, .capacity = lowering->spare_capacity},
                     .result = type_held_as(routine->type->target),
                     .inlining = inlining_of(lowering, routine)},
    };
    int first_site = lowering->program->sites.count;
    if (routine->body)
        lower_body(&builder);
    else
        lower_wrapper(&builder);
    assert(builder.depth == 0 && builder.conditional_depth == 0);
    take_code(lowering, &builder.function);
    return (CodeDefinition){
        .function = builder.function,
        .first_site = first_site,
        .end_site = lowering->program->sites.count,
        .requests = take_requests(lowering),
    };
}
