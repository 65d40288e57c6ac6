/* Both ends of a call. The arguments are, in order: where a returned class goes, `this`, the
 * parameters, and the address of the variadic rest. Our headers bind some functions to one
 * instruction, or to a trap, and those are emitted in place. */
#include "compiler/lowering/lowering.h"

#include "isa/arithmetic.h"

enum { VARIADIC_CELL_BYTES = 8 };

typedef ARRAY(Argument) Arguments;

static void add_argument(Emitter *emitter, Arguments *arguments, Operand operand, ValueType type)
{
    arena_push(emitter->lowering->arena, arguments, (Argument){operand, type});
}

/* Widens or narrows an integer between what a header declares and what an instruction uses. */
static Operand resized(Emitter *emitter, Operand value, ValueType from, ValueType to, Span span)
{
    if (value_registers(from) == value_registers(to) || value_is_float(from) || value_is_float(to))
        return value;
    Instruction convert = instruction_new(OP_CONVERT, to, span);
    convert.from = from;
    convert.operands[0] = value;
    return emit_giving(emitter, convert, to);
}

static Operand pack_rest(Emitter *emitter, const Argument *rest, int count, Span span)
{
    Place cells = {
        slot_new(emitter, (uint64_t)count * VARIADIC_CELL_BYTES, VARIADIC_CELL_BYTES, NONE)};
    for (int i = 0; i < count; i++) {
        Type *type = type_basic(value_is_float(rest[i].type) ? TYPE_DOUBLE : TYPE_LONG);
        Operand value = resized(emitter, rest[i].operand, rest[i].type, VALUE_S64, span);
        place_store(emitter, place_at(cells, (int64_t)i * VARIADIC_CELL_BYTES, type), value, span);
    }
    return cells.base;
}

static bool touches_memory(const Instruction *instruction)
{
    return instruction_is_access(instruction) || opcode_has(instruction->op, OPCODE_SAMPLES);
}

static void store_vector(Emitter *emitter, Instruction instruction, const Place *destination)
{
    const Record *record = destination->type->record;
    /* A vector may be narrower than the struct. Any other instruction fills every member. */
    int count = record->members.count;
    if (touches_memory(&instruction))
        count = MINIMUM(count, instruction.count);
    for (int i = 0; i < count; i++)
        instruction_set_result(
            emitter->lowering->arena, &instruction, i,
            emit_register(emitter, type_held_as(record->members.items[i]->type)));
    emit(emitter, instruction);
    for (int i = 0; i < count; i++) {
        const Member *member = record->members.items[i];
        place_store(emitter, place_at(*destination, (int64_t)member->offset, member->type),
                    in_register(instruction_result(&instruction, i)), instruction.span);
    }
}

/* `instruction` brings the span and the site. */
static Operand emit_bound(Emitter *emitter, const Routine *routine, Instruction instruction,
                          const Arguments *arguments, const Place *destination)
{
    const char *mnemonic = routine->attributes.instruction;
    Span span = instruction.span;
    if (!instruction_parse_mnemonic(&instruction, mnemonic) ||
        (instruction_is_arithmetic(&instruction) && arguments->count > ARITHMETIC_OPERANDS)) {
        lowering_fail(emitter->lowering, span, "there is no instruction '%s'", mnemonic);
        return operand_immediate(0);
    }
    if (emitter->side == SIDE_HOST &&
        opcode_has(instruction.op, OPCODE_COLLECTIVE | OPCODE_SAMPLES)) {
        lowering_fail(emitter->lowering, span, "the host has no instruction '%s'", mnemonic);
        return operand_immediate(0);
    }
    if (!touches_memory(&instruction))
        instruction.site = NONE;
    for (int i = 0; i < arguments->count; i++) {
        Argument argument = arguments->items[i];
        /* The further operands keep the types that the header gave them. */
        if (i < INLINE_OPERANDS)
            argument.operand = resized(emitter, argument.operand, argument.type,
                                       instruction_operand_type(&instruction, i), span);
        instruction_set_operand(emitter->lowering->arena, &instruction, i, argument);
    }
    Type *result = routine->type->target;
    if (destination)
        store_vector(emitter, instruction, destination);
    else if (result->kind == TYPE_VOID)
        emit(emitter, instruction);
    if (!type_is_scalar(result))
        return (Operand){0};
    ValueType given = instruction_result_type(&instruction), wanted = type_held_as(result);
    if (value_registers(given) == value_registers(wanted))
        return emit_giving(emitter, instruction, wanted);
    return resized(emitter, emit_giving(emitter, instruction, given), given, wanted, span);
}

static Operand emit_call(Emitter *emitter, Instruction call, const Arguments *arguments)
{
    call.arguments = arguments->items;
    call.argument_count = arguments->count;
    if (call.type != VALUE_NONE)
        return emit_giving(emitter, call, call.type);
    emit(emitter, call);
    return (Operand){0};
}

static Operand emit_trap(Emitter *emitter, const Routine *routine, Instruction call,
                         const Arguments *arguments)
{
    call.op = OP_TRAP;
    call.service =
        service_index(emitter->lowering,
                      routine->attributes.service ? routine->attributes.service : routine->name);
    return emit_call(emitter, call, arguments);
}

static const char *name_called(const Node *call)
{
    return call->routine ? call->routine->name : call->text ? call->text : "";
}

/* Where C++ leaves the order open, gcc, which compiles the host's code for nvcc on Linux, starts
 * from the last argument. Doing the same gives f(rand(), rand()) the numbers that it gets there. */
static bool runs_backwards(const Emitter *emitter, const Node *call)
{
    bool is_operator = string_starts_with(name_called(call), "operator");
    return emitter->side == SIDE_HOST && !is_operator && !call->is_in_order;
}

static void lower_arguments(Emitter *emitter, const Node *call, Type *type, Arguments *arguments)
{
    bool has_this = call->kind == NODE_CALL && call->routine && call->routine->has_this;
    int first = arguments->count, fixed = first + has_this + type->list.count;
    array_each (argument, &call->list)
        add_argument(emitter, arguments, (Operand){0}, type_held_as((*argument)->type));
    for (int step = 0; step < call->list.count; step++) {
        int i = name_is_assignment(name_called(call)) ? call->list.count - 1 - step
                : runs_backwards(emitter, call) && step >= has_this
                    ? call->list.count - 1 - step + has_this
                    : step;
        arguments->items[first + i].operand = lower_value(emitter, call->list.items[i]);
    }
    if (!type->is_variadic)
        return;
    Operand rest =
        pack_rest(emitter, arguments->items + fixed, arguments->count - fixed, call->span);
    arguments->count = fixed;
    add_argument(emitter, arguments, rest, VALUE_U64);
}

/* With a second pointer, as memcpy has, the accesses need not all be through the first. */
static bool has_further_pointer(const Node *call)
{
    for (int i = 1; i < call->list.count; i++)
        if (call->list.items[i]->type->kind == TYPE_POINTER)
            return true;
    return false;
}

Operand lower_call(Emitter *emitter, const Node *call, const Place *destination)
{
    Routine *routine = call->routine ? routine_for_side(call->routine, emitter->side) : NULL;
    Operand pointer = call->routine ? (Operand){0} : lower_value(emitter, call->left);
    bool is_bound = routine && routine->attributes.instruction;
    Arguments arguments = {0};
    if (destination && !is_bound)
        add_argument(emitter, &arguments, place_address(emitter, *destination, call->span),
                     VALUE_U64);
    lower_arguments(emitter, call, call->routine ? call->routine->type : call->left->type->target,
                    &arguments);

    Instruction instruction = instruction_new(OP_CALL, type_held_as(call->type), call->span);
    if (routine && span_is_system(routine->span) && !routine->has_this && call->list.count &&
        emitter->side == SIDE_DEVICE && !has_further_pointer(call))
        instruction.site = describe_pointee(emitter, call->list.items[0]);
    if (is_bound)
        return emit_bound(emitter, routine, instruction, &arguments, destination);
    if (routine && routine->attributes.is_trap)
        return emit_trap(emitter, routine, instruction, &arguments);
    instruction.operands[0] = pointer;
    if (call->routine)
        instruction.callee =
            function_index(emitter->lowering, call->routine, emitter->side, call->span);
    return emit_call(emitter, instruction, &arguments);
}

/* A bound function whose address is taken needs a body after all. */
static void lower_wrapper(Emitter *emitter)
{
    const Routine *routine = emitter->routine;
    Type *type = routine->type;
    Arguments arguments = {0};
    Place result = {.type = type->target};
    if (type->target->kind == TYPE_RECORD)
        result.base = in_register(emit_register(emitter, VALUE_U64));
    for (int i = 0; i < type->list.count + type->is_variadic; i++) {
        ValueType held = i < type->list.count ? type_held_as(type->list.items[i]) : VALUE_U64;
        add_argument(emitter, &arguments, in_register(emit_register(emitter, held)), held);
    }
    emitter->function.argument_count = emitter->function.registers.count;
    Instruction call = instruction_new(OP_CALL, emitter->function.result, routine->span);
    emit_return(emitter,
                routine->attributes.is_trap ? emit_trap(emitter, routine, call, &arguments)
                                            : emit_bound(emitter, routine, call, &arguments,
                                                         result.base.kind ? &result : NULL),
                routine->span);
}

static void note_restricted(Emitter *emitter, const Object *parameter, int position)
{
    if ((parameter->type->qualifiers & QUALIFIER_RESTRICT) && position < 64)
        emitter->function.restricted_arguments |= UINT64_C(1) << position;
}

static void receive_kernel_arguments(Emitter *emitter)
{
    const Routine *kernel = emitter->routine;
    for (int i = 0; i < kernel->parameters.count; i++) {
        Object *parameter = kernel->parameters.items[i];
        Type *type = parameter->type;
        int offset = (int)kernel_argument_offset(kernel->type, i);
        Place to = object_place(emitter, parameter, parameter->span);
        Place from = {operand_immediate(WINDOW_PARAMETER), offset, type};
        note_restricted(emitter, parameter, i);
        if (!type_is_scalar(type))
            place_copy(emitter, to, from, parameter->span);
        else if (type_size(type) < 4)
            place_store(emitter, to, place_load(emitter, from, parameter->span), parameter->span);
        else
            place_store(emitter, to, (Operand){OPERAND_PARAMETER, offset}, parameter->span);
    }
}

/* A plain struct is copied into a slot of its own, so that it can be shown like any variable. */
static void receive_argument(Emitter *emitter, Object *parameter, int position)
{
    Operand value = in_register(position);
    Span span = parameter->span;
    note_restricted(emitter, parameter, position);
    if (type_is_scalar(parameter->type))
        place_store(emitter, object_place(emitter, parameter, span), value, span);
    else if (type_is_plain(parameter->type) && !span_is_system(span))
        place_copy(emitter, object_place(emitter, parameter, span),
                   (Place){value, 0, parameter->type}, span);
    else
        object_live_at(emitter, parameter, value);
}

static void receive_arguments(Emitter *emitter)
{
    const Routine *routine = emitter->routine;
    if (routine->type->target->kind == TYPE_RECORD)
        emitter->result_address = in_register(emit_register(emitter, VALUE_U64));
    if (routine->result_object)
        object_live_at(emitter, routine->result_object, emitter->result_address);
    ARRAY(Object *) all = {0};
    if (routine->this_object)
        arena_push(emitter->lowering->arena, &all, routine->this_object);
    array_each (parameter, &routine->parameters)
        arena_push(emitter->lowering->arena, &all, *parameter);
    if (routine->rest_object)
        arena_push(emitter->lowering->arena, &all, routine->rest_object);
    int first = emitter->function.registers.count;
    array_each (object, &all)
        emit_register(emitter,
                      type_is_scalar((*object)->type) ? type_held_as((*object)->type) : VALUE_U64);
    emitter->function.argument_count = emitter->function.registers.count;
    for (int i = 0; i < all.count; i++)
        receive_argument(emitter, all.items[i], first + i);
}

static Inlining inlining_of(const Lowering *lowering, const Routine *routine)
{
    if (routine->attributes.is_never_inline)
        return INLINE_NEVER;
    /* Without optimisation the user's own functions stay calls, so that one can step into them. */
    bool may_force = lowering->is_optimising || span_is_system(routine->span);
    return routine->attributes.is_forced_inline && may_force ? INLINE_ALWAYS : INLINE_AT_WILL;
}

void lower_function(Lowering *lowering, int index)
{
    Pending pending = lowering->pending.items[index];
    Routine *routine = pending.routine;
    Emitter emitter = {lowering, routine, pending.side, index};
    lowering->reason = pending.reason;
    emitter.function.result = type_held_as(routine->type->target);
    emitter.function.inlining = inlining_of(lowering, routine);
    if (routine->body) {
        (routine->attributes.is_global ? receive_kernel_arguments : receive_arguments)(&emitter);
        lower_effect(&emitter, routine->body);
        Span end = {routine->span.source, routine->last_line};
        emit_return(&emitter,
                    emitter.function.result == VALUE_NONE ? (Operand){0} : operand_immediate(0),
                    end);
    } else {
        lower_wrapper(&emitter);
    }
    emitter.function.is_address_taken = lowering->module->functions.items[index].is_address_taken;
    lowering->module->functions.items[index] = emitter.function;
}
