/* A stack of cleanups says which destructors are due. Each way out of a scope, such as its end, a
 * break or a return, gets its own copy of the calls, so nothing is decided at run time. */
#include "compiler/lowering/cleanups.h"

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

void cleanup_push(FunctionBuilder *builder, const Object *object, bool is_temporary)
{
    if (!object->cleanup || builder->lowering->has_failed)
        return;
    int flag = is_temporary && builder->conditional_depth ? emit_flag(builder, object->span) : NONE;
    arena_push(builder->lowering->arena, &builder->cleanups,
               (Cleanup){.object = object, .flag = flag, .is_temporary = is_temporary});
}

static void run_cleanup(FunctionBuilder *builder, Cleanup cleanup)
{
    int skip = emit_new_label(builder);
    if (cleanup.flag != NONE)
        emit_branch(builder, in_register(cleanup.flag), false, skip, cleanup.object->span);
    lower_effect(builder, cleanup.object->cleanup);
    if (cleanup.flag != NONE)
        emit_label(builder, skip, cleanup.object->span);
}

void run_cleanups_down_to(FunctionBuilder *builder, int count)
{
    assert(count >= 0);
    for (int i = builder->cleanups.count - 1; i >= count; i--)
        run_cleanup(builder, builder->cleanups.items[i]);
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
            array_remove(&builder->cleanups, i);
            run_cleanup(builder, cleanup);
        }
    }
    builder->conditional_depth = outer.conditional_depth;
    builder->expression_start = outer.start;
}
