/* The caller's half of the calling convention. The arguments are, in order: where a returned class
 * goes, `this`, the parameters, and the address of the variadic rest.
 *
 * Our headers bind some functions to one instruction (intrinsics), and others to a trap, which asks
 * the simulator for a service. Those are emitted in place of the call. */
#include "compiler/lowering/calls.h"
#include "compiler/lowering/unwinding.h"

#include "compiler/lowering/debug_info.h"
#include "compiler/lowering/expressions.h"
#include "compiler/lowering/instrumentation.h"
#include "compiler/lowering/references.h"
#include "isa/arithmetic.h"

enum { VARIADIC_CELL_BYTES = 8 };

typedef ARRAY(Argument) Arguments;

static void add_argument(FunctionBuilder *builder, Arguments *arguments, Operand operand,
                         ValueType type)
{
    arena_push(builder->lowering->arena, arguments, (Argument){.operand = operand, .type = type});
}

/* Variadic arguments go in memory, so that va_arg and printf can walk them with a pointer. */
static Operand pack_rest(FunctionBuilder *builder, const Argument *rest, int count, Span span)
{
    Lvalue cells = {.base = slot_new(builder, (uint64_t)count * VARIADIC_CELL_BYTES,
                                     VARIADIC_CELL_BYTES, NONE)};
    for (int i = 0; i < count; i++) {
        Type *type = type_basic(value_is_float(rest[i].type) ? TYPE_DOUBLE : TYPE_LONG);
        Operand value = emit_resized(builder, rest[i].operand, rest[i].type, VALUE_S64, span);
        lvalue_store(builder, lvalue_at(cells, (int64_t)i * VARIADIC_CELL_BYTES, type), value,
                     span);
    }
    return cells.base;
}

static bool touches_memory(const Instruction *instruction)
{
    return instruction_is_access(instruction) || opcode_has(instruction->op, OPCODE_SAMPLES);
}

/* An instruction with several results is declared as returning a struct, such as float4. */
static void store_vector(FunctionBuilder *builder, Instruction instruction,
                         const Lvalue *destination)
{
    const Record *record = destination->type->record;
    /* A vector may be narrower than the struct. Any other instruction fills every member. */
    int count = record->members.count;
    if (touches_memory(&instruction))
        count = MINIMUM(count, instruction.count);
    for (int i = 0; i < count; i++)
        instruction_set_result(
            builder->lowering->arena, &instruction, i,
            emit_register(builder, type_held_as(record->members.items[i]->type)));
    emit(builder, instruction);
    for (int i = 0; i < count; i++) {
        const Member *member = record->members.items[i];
        lvalue_store(builder, lvalue_at(*destination, (int64_t)member->offset, member->type),
                     in_register(instruction_result(&instruction, i)), instruction.span);
    }
}

/* `instruction` brings the span and the site. */
static Operand emit_bound(FunctionBuilder *builder, const Routine *routine, Instruction instruction,
                          const Arguments *arguments, const Lvalue *destination)
{
    const char *mnemonic = routine->attributes.instruction;
    Span span = instruction.span;
    if (!instruction_parse_mnemonic(&instruction, mnemonic) ||
        (instruction_is_arithmetic(&instruction) && arguments->count > ARITHMETIC_OPERANDS)) {
        lowering_fail(builder->lowering, span, "there is no instruction '%s'", mnemonic);
        return operand_immediate(0);
    }
    if (builder->side == SIDE_HOST &&
        opcode_has(instruction.op, OPCODE_COLLECTIVE | OPCODE_SAMPLES)) {
        lowering_fail(builder->lowering, span, "the host has no instruction '%s'", mnemonic);
        return operand_immediate(0);
    }
    if (!touches_memory(&instruction))
        instruction.site = NONE;
    for (int i = 0; i < arguments->count; i++) {
        Argument argument = arguments->items[i];
        /* The further operands keep the types that the header gave them. */
        if (i < INLINE_OPERANDS)
            argument.operand = emit_resized(builder, argument.operand, argument.type,
                                            instruction_operand_type(&instruction, i), span);
        instruction_set_operand(builder->lowering->arena, &instruction, i, argument);
    }
    Type *result = routine->type->target;
    if (destination)
        store_vector(builder, instruction, destination);
    else if (result->kind == TYPE_VOID)
        emit(builder, instruction);
    if (!type_is_scalar(result))
        return (Operand){0};
    ValueType given = instruction_result_type(&instruction), wanted = type_held_as(result);
    if (value_registers(given) == value_registers(wanted))
        return emit_giving(builder, instruction, wanted);
    return emit_resized(builder, emit_giving(builder, instruction, given), given, wanted, span);
}

static Operand emit_call(FunctionBuilder *builder, Instruction call, const Arguments *arguments)
{
    call.arguments = arguments->items;
    call.argument_count = arguments->count;
    if (call.type != VALUE_NONE)
        return emit_giving(builder, call, call.type);
    emit(builder, call);
    return (Operand){0};
}

static int service_index(Program *program, const char *name)
{
    for (int i = 0; i < program->services.count; i++)
        if (string_equal(program->services.items[i], name))
            return i;
    arena_push(&program->arena, &program->services, arena_string(&program->arena, name));
    return program->services.count - 1;
}

static Operand emit_trap(FunctionBuilder *builder, const Routine *routine, Instruction call,
                         const Arguments *arguments)
{
    call.op = OP_TRAP;
    call.service =
        service_index(builder->lowering->program,
                      routine->attributes.service ? routine->attributes.service : routine->name);
    return emit_call(builder, call, arguments);
}

static const char *name_called(const Node *call)
{
    return call->routine ? call->routine->name : call->overridden ? call->overridden->name : "";
}

/* Where C++ leaves the order open, gcc, which compiles the host's code for nvcc on Linux, starts
 * from the last argument. Doing the same gives f(rand(), rand()) the numbers that it gets there. */
static bool runs_backwards(const FunctionBuilder *builder, const Node *call)
{
    bool is_operator = string_starts_with(name_called(call), "operator");
    return builder->side == SIDE_HOST && !is_operator && !call->is_in_order;
}

static void lower_arguments(FunctionBuilder *builder, const Node *call, Type *type,
                            Arguments *arguments)
{
    bool has_this = call->kind == NODE_CALL && call->routine && call->routine->has_this;
    int first = arguments->count, fixed = first + has_this + type->list.count;
    array_each (argument, &call->list)
        add_argument(builder, arguments, (Operand){0}, type_held_as((*argument)->type));
    for (int step = 0; step < call->list.count; step++) {
        int i = name_is_assignment(name_called(call)) ? call->list.count - 1 - step
                : runs_backwards(builder, call) && step >= has_this
                    ? call->list.count - 1 - step + has_this
                    : step;
        arguments->items[first + i].operand = lower_value(builder, call->list.items[i]);
    }
    if (!type->is_variadic)
        return;
    Operand rest =
        pack_rest(builder, arguments->items + fixed, arguments->count - fixed, call->span);
    arguments->count = fixed;
    add_argument(builder, arguments, rest, VALUE_U64);
}

/* With a second pointer, as memcpy has, the accesses need not all be through the first. */
static bool has_further_pointer(const Node *call)
{
    for (int i = 1; i < call->list.count; i++)
        if (call->list.items[i]->type->kind == TYPE_POINTER)
            return true;
    return false;
}

Operand lower_call(FunctionBuilder *builder, const Node *call, const Lvalue *destination)
{
    const Routine *routine = call->routine ? routine_for_side(call->routine, builder->side) : NULL;
    Operand pointer = call->routine ? (Operand){0} : lower_value(builder, call->left);
    bool is_bound = routine && routine->attributes.instruction;
    bool is_only_address = wants_only_address(builder, call);
    if (call->list.count && string_starts_with(name_called(call), "atomic"))
        builder->accessed_address = call->list.items[0];
    Arguments arguments = {0};
    if (destination && !is_bound)
        add_argument(builder, &arguments, lvalue_address(builder, *destination, call->span),
                     VALUE_U64);
    lower_arguments(builder, call, call->routine ? call->routine->type : call->left->type->target,
                    &arguments);

    Instruction instruction = instruction_new(OP_CALL, type_held_as(call->type), call->span);
    /* What one of our functions does through its pointer is shown as the caller's own access. */
    if (routine && span_is_system(routine->span) && !routine->has_this && call->list.count &&
        builder->side == SIDE_DEVICE && !has_further_pointer(call))
        instruction.site = describe_pointee(builder->lowering, builder->side, call->list.items[0]);
    if (is_bound)
        return emit_bound(builder, routine, instruction, &arguments, destination);
    if (routine && routine->attributes.is_trap) {
        if (instruction.site == NONE)
            instruction.site = describe_library_call(builder, call);
        return emit_trap(builder, routine, instruction, &arguments);
    }
    instruction.wants_only_address = is_only_address;
    instruction.operands[0] = pointer;
    if (call->routine)
        instruction.callee =
            reference_callee(builder->lowering, call->routine, builder->side, call->span);
    Operand result = emit_call(builder, instruction, &arguments);
    if (builder->may_be_caught && call_may_throw(builder->lowering->throws, call))
        unwind_if_thrown(builder, call->span);
    return result;
}

void emit_call_with_pointer(FunctionBuilder *builder, Routine *routine, Operand pointer, Span span)
{
    assert(builder->is_unwinding);
    Arguments arguments = {0};
    add_argument(builder, &arguments, pointer, VALUE_U64);
    Instruction call = instruction_new(OP_CALL, VALUE_NONE, span);
    call.callee = reference_callee(builder->lowering, routine, builder->side, span);
    emit_call(builder, call, &arguments);
    if (routine_may_throw(builder->lowering->throws, routine))
        unwind_if_thrown(builder, span);
}

void lower_wrapper(FunctionBuilder *builder)
{
    const Routine *routine = builder->routine;
    assert(routine->attributes.is_trap || routine->attributes.instruction);
    Type *type = routine->type;
    Arguments arguments = {0};
    Lvalue result = {.type = type->target};
    if (type->target->kind == TYPE_RECORD)
        result.base = in_register(emit_register(builder, VALUE_U64));
    for (int i = 0; i < type->list.count + type->is_variadic; i++) {
        ValueType held = i < type->list.count ? type_held_as(type->list.items[i]) : VALUE_U64;
        add_argument(builder, &arguments, in_register(emit_register(builder, held)), held);
    }
    builder->function.argument_count = builder->function.registers.count;
    Instruction call = instruction_new(OP_CALL, builder->function.result, routine->span);
    emit_return(builder,
                routine->attributes.is_trap ? emit_trap(builder, routine, call, &arguments)
                                            : emit_bound(builder, routine, call, &arguments,
                                                         result.base.kind ? &result : NULL),
                routine->span);
}
