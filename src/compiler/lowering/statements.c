/* Lowering statements. A stack of cleanups says which destructors each way out must run. */
#include "compiler/lowering/lowering.h"

/* A temporary in one arm of a condition may never be made, so a flag, cleared where the full
 * expression starts, records whether it was. */
static int emit_flag(Emitter *emitter, Span span)
{
    int flag = emit_register(emitter, VALUE_U32);
    emit_move(emitter, flag, operand_immediate(0), span);
    Instruction *code = emitter->function.code.items, clear = *array_last(&emitter->function.code);
    int start = emitter->expression_start;
    memmove(code + start + 1, code + start,
            sizeof *code * (size_t)(emitter->function.code.count - 1 - start));
    code[start] = clear;
    emit_move(emitter, flag, operand_immediate(1), span);
    return flag;
}

void cleanup_push(Emitter *emitter, const Object *object, bool is_temporary)
{
    if (!object->cleanup || emitter->lowering->has_failed)
        return;
    int flag = is_temporary && emitter->conditional_depth ? emit_flag(emitter, object->span) : NONE;
    arena_push(emitter->lowering->arena, &emitter->cleanups, (Cleanup){object, flag, is_temporary});
}

static void run_cleanup(Emitter *emitter, Cleanup cleanup)
{
    int skip = emit_new_label(emitter);
    if (cleanup.flag != NONE)
        emit_branch(emitter, in_register(cleanup.flag), false, skip, cleanup.object->span);
    lower_effect(emitter, cleanup.object->cleanup);
    if (cleanup.flag != NONE)
        emit_label(emitter, skip, UNROLL_UNSPECIFIED, cleanup.object->span);
}

static void run_cleanups_down_to(Emitter *emitter, int count)
{
    for (int i = emitter->cleanups.count - 1; i >= count; i--)
        run_cleanup(emitter, emitter->cleanups.items[i]);
}

FullExpression full_expression_begin(Emitter *emitter)
{
    FullExpression outer = {emitter->cleanups.count, emitter->conditional_depth,
                            emitter->expression_start};
    emitter->conditional_depth = 0;
    emitter->expression_start = emitter->function.code.count;
    return outer;
}

void full_expression_end(Emitter *emitter, FullExpression outer)
{
    for (int i = emitter->cleanups.count - 1; i >= outer.cleanups; i--) {
        Cleanup cleanup = emitter->cleanups.items[i];
        if (cleanup.is_temporary) {
            array_remove(&emitter->cleanups, i);
            run_cleanup(emitter, cleanup);
        }
    }
    emitter->conditional_depth = outer.conditional_depth;
    emitter->expression_start = outer.start;
}

static bool makes_temporaries(const Node *node, int depth)
{
    if (!node || depth > MAX_TREE_DEPTH)
        return false;
    if (node->kind == NODE_TEMPORARY)
        return node->object->cleanup || makes_temporaries(node->object->initialiser, depth + 1);
    if (node->kind == NODE_CONSTANT || node->kind > NODE_INITIALISE)
        return node->kind != NODE_CONSTANT;
    array_each (item, &node->list)
        if (makes_temporaries(*item, depth + 1))
            return true;
    return makes_temporaries(node->left, depth + 1) || makes_temporaries(node->right, depth + 1) ||
           makes_temporaries(node->condition, depth + 1) ||
           makes_temporaries(node->step, depth + 1);
}

static Operand lower_full_value(Emitter *emitter, const Node *node)
{
    FullExpression outer = full_expression_begin(emitter);
    Operand value = lower_value(emitter, node);
    full_expression_end(emitter, outer);
    return value;
}

/* A statement's condition: its temporaries must die before the branch. */
static void lower_test(Emitter *emitter, const Node *condition, bool when, int label)
{
    if (makes_temporaries(condition, 0))
        emit_branch(emitter, lower_full_value(emitter, condition), when, label, condition->span);
    else
        lower_branch(emitter, condition, when, label);
}

static void lower_declaration(Emitter *emitter, Object *object)
{
    FullExpression outer = full_expression_begin(emitter);
    Place place = object_place(emitter, object, object->span);
    if (object->initialiser) {
        emitter->next_destination = is_plain_read(object->initialiser) ? object->name : NULL;
        lower_into(emitter, place, object->initialiser);
    }
    full_expression_end(emitter, outer);
    cleanup_push(emitter, object, false);
}

static void lower_list(Emitter *emitter, const Node *node)
{
    int cleanups = emitter->cleanups.count;
    array_each (item, &node->list)
        lower_effect(emitter, *item);
    if (node->kind == NODE_BLOCK) {
        run_cleanups_down_to(emitter, cleanups);
        emitter->cleanups.count = cleanups;
    }
}

/* Also a `?:` whose value is not wanted. */
static void lower_if(Emitter *emitter, const Node *node)
{

    int otherwise = emit_new_label(emitter), end = emit_new_label(emitter);
    (node->kind == NODE_IF ? lower_test : lower_branch)(emitter, node->condition, false, otherwise);
    emitter->conditional_depth++;
    lower_effect(emitter, node->left);
    if (node->right)
        emit_jump(emitter, end, node->span);
    emit_label(emitter, otherwise, UNROLL_UNSPECIFIED, node->span);
    if (node->right) {
        lower_effect(emitter, node->right);
        emit_label(emitter, end, UNROLL_UNSPECIFIED, node->span);
    }
    emitter->conditional_depth--;
}

static Exit new_exit(Emitter *emitter)
{
    return (Exit){emit_new_label(emitter), emitter->cleanups.count};
}

static void lower_loop(Emitter *emitter, const Node *loop)
{
    Exit outer_break = emitter->on_break, outer_continue = emitter->on_continue;
    Exit end = new_exit(emitter), next = new_exit(emitter);
    int head = emit_new_label(emitter);
    emit_label(emitter, head, loop->variant, loop->span);
    if (loop->condition && !loop->is_postfix)
        lower_test(emitter, loop->condition, false, end.label);
    emitter->on_break = end;
    emitter->on_continue = next;
    lower_effect(emitter, loop->left);
    emitter->on_break = outer_break;
    emitter->on_continue = outer_continue;
    emit_label(emitter, next.label, UNROLL_UNSPECIFIED, loop->span);
    lower_effect(emitter, loop->step);
    if (loop->is_postfix)
        lower_test(emitter, loop->condition, true, head);
    else
        emit_jump(emitter, head, loop->span);
    emit_label(emitter, end.label, UNROLL_UNSPECIFIED, loop->span);
}

static int label_of(Emitter *emitter, Node *label)
{
    if (label->label_function != emitter->index + 1) {
        label->label_function = emitter->index + 1;
        label->label = emit_new_label(emitter);
    }
    return label->label;
}

static void lower_switch(Emitter *emitter, const Node *node)
{
    Exit outer = emitter->on_break, end = new_exit(emitter);
    Operand value = lower_full_value(emitter, node->condition);
    int fallback = end.label;
    array_each (item, &node->list) {
        Node *label = *item;
        if (!label->right) {
            fallback = label_of(emitter, label);
            continue;
        }
        Operand matches = emit_compare(emitter, COMPARE_EQ, type_held_as(node->condition->type),
                                       value, operand_immediate(label->right->bits), node->span);
        emit_branch(emitter, matches, true, label_of(emitter, label), node->span);
    }
    emit_jump(emitter, fallback, node->span);
    emitter->on_break = end;
    lower_effect(emitter, node->left);
    emitter->on_break = outer;
    emit_label(emitter, end.label, UNROLL_UNSPECIFIED, node->span);
}

static void leave_by(Emitter *emitter, Exit exit, Span span)
{
    run_cleanups_down_to(emitter, exit.cleanups);
    emit_jump(emitter, exit.label, span);
}

static void lower_goto(Emitter *emitter, const Node *node)
{
    int kept = emitter->cleanups.count;
    while (kept && emitter->cleanups.items[kept - 1].object != node->left->object)
        kept--;
    leave_by(emitter, (Exit){label_of(emitter, node->left), kept}, node->span);
}

static void lower_return(Emitter *emitter, const Node *node)
{
    Operand value = {0};
    const Node *result = emitter->routine->result_object ? NULL : node->left;
    FullExpression outer = full_expression_begin(emitter);
    if (result && type_is_scalar(result->type))
        value = lower_value(emitter, result);
    else if (result && result->type->kind == TYPE_RECORD)
        lower_into(emitter, (Place){emitter->result_address, 0, result->type}, result);
    else
        lower_effect(emitter, result);
    full_expression_end(emitter, outer);
    run_cleanups_down_to(emitter, 0);
    emit_return(emitter, value, node->span);
}

static void lower_discarded(Emitter *emitter, const Node *node)
{
    if (node->category != CATEGORY_VALUE)
        lower_place(emitter, node);
    else if (node->type->kind == TYPE_RECORD || node->type->kind == TYPE_ARRAY)
        lower_into(emitter, scratch_place(emitter, node->type), node);
    else
        lower_value(emitter, node);
}

static void lower_full_effect(Emitter *emitter, const Node *node)
{
    FullExpression outer = full_expression_begin(emitter);
    lower_effect(emitter, node);
    full_expression_end(emitter, outer);
}

void lower_effect(Emitter *emitter, const Node *node)
{
    if (!node || !emit_descend(emitter, node))
        return;
    switch (node->kind) {
    case NODE_INITIALISE: lower_into(emitter, lower_place(emitter, node->left), node->right); break;
    case NODE_EXPRESSION: lower_full_effect(emitter, node->left); break;
    case NODE_DECLARE: lower_declaration(emitter, node->object); break;
    case NODE_BLOCK:
    case NODE_SEQUENCE: lower_list(emitter, node); break;
    case NODE_CONDITIONAL:
    case NODE_IF: lower_if(emitter, node); break;
    case NODE_LOOP: lower_loop(emitter, node); break;
    case NODE_SWITCH: lower_switch(emitter, node); break;
    case NODE_LABEL:
        emit_label(emitter, label_of(emitter, (Node *)node), UNROLL_UNSPECIFIED, node->span);
        break;
    case NODE_GOTO: lower_goto(emitter, node); break;
    case NODE_BREAK: leave_by(emitter, emitter->on_break, node->span); break;
    case NODE_CONTINUE: leave_by(emitter, emitter->on_continue, node->span); break;
    case NODE_RETURN: lower_return(emitter, node); break;
    case NODE_CONVERT: lower_effect(emitter, node->left); break;
    case NODE_COMMA:
        lower_effect(emitter, node->left);
        lower_effect(emitter, node->right);
        break;
    default: lower_discarded(emitter, node);
    }
    emit_ascend(emitter);
}
