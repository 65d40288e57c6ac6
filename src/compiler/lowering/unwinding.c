/* Unwinding, with ordinary branches and returns.
 *
 * A throw stores the exception in a global variable, and returns. Each caller tests that variable,
 * and goes to a landing pad: code that runs the cleanups that are due, and then jumps to the
 * handlers of a try block or returns in turn. A pad ends with a jump to the pad of the cleanup
 * below it, so each is emitted once however many calls need it. */
#include "compiler/lowering/unwinding.h"

#include "compiler/lowering/calls.h"
#include "compiler/lowering/cleanups.h"
#include "compiler/lowering/references.h"
#include "compiler/lowering/statements.h"

static Lvalue pending_exception(FunctionBuilder *builder, Span span)
{
    return object_lvalue(builder, builder->lowering->unit->exceptions.pending, span);
}

static Operand exception_register(FunctionBuilder *builder)
{
    if (builder->exception == NONE)
        builder->exception = emit_register(builder, VALUE_U64);
    return in_register(builder->exception);
}

static void emit_terminate(FunctionBuilder *builder, Operand exception, Span span)
{
    emit_call_with_pointer(builder, builder->lowering->unit->exceptions.terminate, exception, span);
}

static void leave_function(FunctionBuilder *builder, Span span)
{
    if (builder->routine->is_noexcept)
        emit_terminate(builder, exception_register(builder), span);
    else
        lvalue_store(builder, pending_exception(builder, span), exception_register(builder), span);
    emit_return(builder,
                builder->function.result == VALUE_NONE ? (Operand){0} : operand_immediate(0), span);
}

/* Pads are shared only below the cleanups that have run, since those above would differ. */
static int count_shareable(const FunctionBuilder *builder)
{
    int count = 0;
    while (count < builder->cleanups.count && !builder->cleanups.items[count].has_run)
        count++;
    return count;
}

static void emit_landing_pads(FunctionBuilder *builder, Span span)
{
    int shareable = count_shareable(builder);
    for (int i = builder->cleanups.count - 1; i >= 0; i--) {
        Cleanup cleanup = builder->cleanups.items[i];
        if (cleanup.has_run)
            continue;
        if (i < shareable && cleanup.landing_pad != NONE) {
            emit_jump(builder, cleanup.landing_pad, span);
            return;
        }
        if (i < shareable)
            emit_label(builder, builder->cleanups.items[i].landing_pad = emit_new_label(builder),
                       span);
        run_cleanup(builder, cleanup);
        if (cleanup.handlers != NONE) {
            emit_jump(builder, cleanup.handlers, span);
            return;
        }
    }
    leave_function(builder, span);
}

void unwind_if_thrown(FunctionBuilder *builder, Span span)
{
    assert(builder->may_be_caught);
    int next = emit_new_label(builder);
    Operand exception = lvalue_load(builder, pending_exception(builder, span), span);
    emit_branch(builder,
                emit_compare(builder, COMPARE_NE, VALUE_U64, exception, operand_immediate(0), span),
                false, next, span);
    if (builder->is_unwinding) {
        /* Two exceptions cannot both be on their way [except.terminate]. */
        emit_terminate(builder, exception, span);
    } else {
        /* Nothing is pending while destructors run, since they test after their own calls. */
        emit_move(builder, exception_register(builder).index, exception, span);
        lvalue_store(builder, pending_exception(builder, span), operand_immediate(0), span);
        builder->is_unwinding = true;
        emit_landing_pads(builder, span);
        builder->is_unwinding = false;
    }
    emit_label(builder, next, span);
}

void lower_throw(FunctionBuilder *builder, const Node *node)
{
    if (builder->side == SIDE_DEVICE)
        lowering_fail(builder->lowering, node->span, "GPU code cannot throw exceptions");
    lower_effect(builder, node->left);
}

/* The cleanup stays on the stack even where it does nothing, since a goto finds its place by it. */
static void lower_idle_try(FunctionBuilder *builder, const Node *node)
{
    array_last(&builder->cleanups)->action = NULL;
    lower_effect(builder, node->left);
    builder->cleanups.count--;
}

void lower_try(FunctionBuilder *builder, const Node *node)
{
    Span span = node->span;
    if (builder->side == SIDE_DEVICE)
        lowering_fail(builder->lowering, span, "GPU code cannot catch exceptions");
    if (builder->lowering->has_failed)
        return;
    int outer_cleanups = builder->cleanups.count;
    cleanup_push(builder, node->object, false);
    if (!try_body_may_throw(builder->lowering->throws, node)) {
        lower_idle_try(builder, node);
        return;
    }
    int handlers = emit_new_label(builder), end = emit_new_label(builder);
    bool outer_may_be_caught = builder->may_be_caught;
    array_last(&builder->cleanups)->handlers = handlers;
    lower_effect(builder, node->condition);
    builder->may_be_caught = true;
    lower_effect(builder, node->left);
    builder->may_be_caught = outer_may_be_caught;
    run_cleanups_down_to(builder, outer_cleanups);
    builder->cleanups.count = outer_cleanups;
    emit_jump(builder, end, span);

    emit_label(builder, handlers, span);
    lvalue_store(builder, pending_exception(builder, span), exception_register(builder), span);
    lower_effect(builder, node->right);
    emit_label(builder, end, span);
}

void lower_guard(FunctionBuilder *builder, const Node *node)
{
    int outer_cleanups = builder->cleanups.count;
    cleanup_push_undoing(builder, node->right);
    lower_effect(builder, node->left);
    cleanups_forget_parts(builder, outer_cleanups);
}
