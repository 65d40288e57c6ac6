/* A stack of cleanups says which destructors are due. Each way out of a scope, such as its end, a
 * break or a return, gets its own copy of the calls, so nothing is decided at run time. */
#include "compiler/lowering/cleanups.h"
#include "compiler/lowering/calls.h"

#include "compiler/lowering/statements.h"

/* A temporary in one arm of a condition may never be made, so a flag, cleared where the full
 * expression starts, records whether it was. */
static int emit_flag(FunctionBuilder *builder, Span span)
{
    int flag = emit_register(builder, VALUE_U32);
    emit_move(builder, flag, operand_immediate(0), span);
    Instruction *code = builder->function.code.items, clear = *array_last(&builder->function.code);
    int start = builder->expression_start;
    memmove(code + start + 1, code + start,
            sizeof *code * (size_t)(builder->function.code.count - 1 - start));
    code[start] = clear;
    emit_move(builder, flag, operand_immediate(1), span);
    return flag;
}

static void push(FunctionBuilder *builder, Cleanup cleanup)
{
    cleanup.handlers = cleanup.landing_pad = NONE;
    arena_push(builder->lowering->arena, &builder->cleanups, cleanup);
}

/* The landing pads above it would still run it. */
static void remove_at(FunctionBuilder *builder, int index)
{
    array_remove(&builder->cleanups, index);
    for (int i = index; i < builder->cleanups.count; i++)
        builder->cleanups.items[i].landing_pad = NONE;
}

/* The variable that is returned in place belongs to the caller, unless the function throws. */
void cleanup_push(FunctionBuilder *builder, const Object *object, bool is_temporary)
{
    if (!object->cleanup || builder->lowering->has_failed)
        return;
    bool may_be_unmade = (is_temporary || object->is_extended) && builder->conditional_depth;
    int flag = may_be_unmade ? emit_flag(builder, object->span) : NONE;
    push(builder, (Cleanup){.object = object,
                            .action = object->cleanup,
                            .flag = flag,
                            .is_temporary = is_temporary,
                            .is_only_for_throw = object == builder->routine->result_object});
}

void cleanup_push_parts(FunctionBuilder *builder, Lvalue place, Operand count, Span span)
{
    if (!builder->may_be_caught || !type_needs_destruction(place.type) ||
        type_innermost(place.type)->record->destructor->is_deleted)
        return;
    BuiltParts parts = {
        .address = lvalue_address(builder, place, span), .count = count, .type = place.type};
    push(builder, (Cleanup){.parts = parts, .flag = NONE, .is_only_for_throw = true});
}

void cleanup_push_undoing(FunctionBuilder *builder, const Node *action)
{
    if (builder->may_be_caught)
        push(builder, (Cleanup){.action = action, .flag = NONE, .is_only_for_throw = true});
}

void cleanups_forget_parts(FunctionBuilder *builder, int count)
{
    for (int i = builder->cleanups.count - 1; i >= count; i--)
        if (builder->cleanups.items[i].is_only_for_throw && !builder->cleanups.items[i].object)
            remove_at(builder, i);
}

/* From the last to the first, with arrays of arrays taken as flat. */
static void destroy_parts(FunctionBuilder *builder, BuiltParts parts)
{
    Span span = builder->routine->span;
    Type *element = type_innermost(parts.type);
    int end = emit_register(builder, VALUE_U64);
    int head = emit_new_label(builder), done = emit_new_label(builder);
    emit_move(builder, end,
              emit_element_address(builder, parts.address, parts.count, VALUE_U64,
                                   type_size(parts.type), span),
              span);
    emit_label(builder, head, span);
    emit_branch(builder,
                emit_compare(builder, COMPARE_EQ, VALUE_U64, in_register(end), parts.address, span),
                true, done, span);
    emit_move(builder, end,
              emit_binary(builder, OP_SUBTRACT, VALUE_U64, in_register(end),
                          operand_immediate(type_size(element)), span),
              span);
    emit_call_with_pointer(builder, element->record->destructor, in_register(end), span);
    emit_jump(builder, head, span);
    emit_label(builder, done, span);
}

void run_cleanup(FunctionBuilder *builder, Cleanup cleanup)
{
    int skip = emit_new_label(builder);
    if (cleanup.flag != NONE)
        emit_branch(builder, in_register(cleanup.flag), false, skip, cleanup.object->span);
    if (cleanup.parts.type)
        destroy_parts(builder, cleanup.parts);
    lower_effect(builder, cleanup.action);
    if (cleanup.flag != NONE)
        emit_label(builder, skip, cleanup.object->span);
}

/* A destructor may throw, and unwinding must then pass over those that have run. */
void run_cleanups_down_to(FunctionBuilder *builder, int count)
{
    assert(count >= 0);
    for (int i = builder->cleanups.count - 1; i >= count; i--) {
        if (builder->cleanups.items[i].is_only_for_throw)
            continue;
        builder->cleanups.items[i].has_run = true;
        run_cleanup(builder, builder->cleanups.items[i]);
    }
    for (int i = count; i < builder->cleanups.count; i++)
        builder->cleanups.items[i].has_run = false;
}

FullExpression full_expression_begin(FunctionBuilder *builder)
{
    FullExpression outer = {.cleanups = builder->cleanups.count,
                            .conditional_depth = builder->conditional_depth,
                            .start = builder->expression_start};
    builder->conditional_depth = 0;
    builder->expression_start = builder->function.code.count;
    return outer;
}

/* A temporary whose life a reference has extended stays on the stack, until its scope ends. */
void full_expression_end(FunctionBuilder *builder, FullExpression outer)
{
    for (int i = builder->cleanups.count - 1; i >= outer.cleanups; i--) {
        Cleanup cleanup = builder->cleanups.items[i];
        if (cleanup.is_temporary) {
            remove_at(builder, i);
            run_cleanup(builder, cleanup);
        }
    }
    builder->conditional_depth = outer.conditional_depth;
    builder->expression_start = outer.start;
}
