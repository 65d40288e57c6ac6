/* Lowering statements: `if`, loops and `switch` all become labels and branches. Whatever leaves a
 * scope first runs the cleanups that are due. */
#include "compiler/lowering/statements.h"
#include "compiler/lowering/unwinding.h"

#include "compiler/lowering/cleanups.h"
#include "compiler/lowering/debug_info.h"
#include "compiler/lowering/expressions.h"
#include "compiler/lowering/instrumentation.h"

/* Whether it may make a temporary that has a destructor. */
static bool makes_temporaries(const Node *node, int depth)
{
    if (!node || depth > MAX_TREE_DEPTH)
        return false;
    if (node->kind == NODE_TEMPORARY)
        return node->object->cleanup || makes_temporaries(node->object->initialiser, depth + 1);
    if (node->kind == NODE_CONSTANT)
        return false;
    /* The kinds after this are statements, which are not searched. */
    if (node->kind > NODE_INITIALISE)
        return true;
    array_each (item, &node->list)
        if (makes_temporaries(*item, depth + 1))
            return true;
    return makes_temporaries(node->left, depth + 1) || makes_temporaries(node->right, depth + 1) ||
           makes_temporaries(node->condition, depth + 1) ||
           makes_temporaries(node->operand, depth + 1);
}

static Operand lower_full_value(FunctionBuilder *builder, const Node *node)
{
    FullExpression outer = full_expression_begin(builder);
    Operand value = lower_value(builder, node);
    full_expression_end(builder, outer);
    return value;
}

/* A statement's condition: its temporaries must die before the branch. */
static void lower_test(FunctionBuilder *builder, const Node *condition, bool when, int label)
{
    if (makes_temporaries(condition, 0))
        emit_branch(builder, lower_full_value(builder, condition), when, label, condition->span);
    else
        lower_branch(builder, condition, when, label);
}

static void lower_declaration(FunctionBuilder *builder, const Object *object)
{
    FullExpression outer = full_expression_begin(builder);
    Lvalue place = object_lvalue(builder, object, object->span);
    instrument_declaration(builder, object, place);
    if (object->initialiser) {
        builder->next_destination = is_plain_read(object->initialiser) ? object->name : NULL;
        lower_into(builder, place, object->initialiser);
    }
    cleanup_push(builder, object, false);
    full_expression_end(builder, outer);
}

static void lower_list(FunctionBuilder *builder, const Node *node)
{
    int cleanups = builder->cleanups.count;
    array_each (item, &node->list)
        lower_effect(builder, *item);
    if (node->kind == NODE_BLOCK) {
        run_cleanups_down_to(builder, cleanups);
        builder->cleanups.count = cleanups;
    }
}

/* Also a `?:` whose value is not wanted. */
static void lower_if(FunctionBuilder *builder, const Node *node)
{
    int otherwise = emit_new_label(builder), end = emit_new_label(builder);
    (node->kind == NODE_IF ? lower_test : lower_branch)(builder, node->condition, false, otherwise);
    builder->conditional_depth++;
    lower_effect(builder, node->left);
    if (node->right)
        emit_jump(builder, end, node->span);
    emit_label(builder, otherwise, node->span);
    if (node->right) {
        lower_effect(builder, node->right);
        emit_label(builder, end, node->span);
    }
    builder->conditional_depth--;
}

static JumpTarget new_target(FunctionBuilder *builder)
{
    return (JumpTarget){.label = emit_new_label(builder), .cleanups = builder->cleanups.count};
}

/* The test stays where the source has it. The optimiser moves it to the bottom: loop rotation. */
static void lower_loop(FunctionBuilder *builder, const Node *loop)
{
    JumpTarget outer_break = builder->on_break, outer_continue = builder->on_continue;
    JumpTarget end = new_target(builder), next = new_target(builder);
    int head = emit_new_label(builder);
    emit_loop_label(builder, head, loop->unrolling, loop->span);
    if (loop->condition && !loop->tests_last)
        lower_test(builder, loop->condition, false, end.label);
    builder->on_break = end;
    builder->on_continue = next;
    lower_effect(builder, loop->left);
    builder->on_break = outer_break;
    builder->on_continue = outer_continue;
    emit_label(builder, next.label, loop->span);
    lower_effect(builder, loop->step);
    if (loop->tests_last)
        lower_test(builder, loop->condition, true, head);
    else
        emit_jump(builder, head, loop->span);
    emit_label(builder, end.label, loop->span);
}

/* A goto or a switch may come to a label before the label itself is lowered. */
static int label_of(FunctionBuilder *builder, const Node *node)
{
    assert(node->kind == NODE_LABEL);
    int label = side_table_get(&builder->label_of_node, node);
    if (label == NONE) {
        label = emit_new_label(builder);
        side_table_put(builder->lowering->arena, &builder->label_of_node, node, label);
    }
    return label;
}

/* A chain of comparisons. The machine has no indirect branch for a jump table to use. */
static void lower_switch(FunctionBuilder *builder, const Node *node)
{
    JumpTarget outer = builder->on_break, end = new_target(builder);
    Operand value = lower_full_value(builder, node->condition);
    int fallback = end.label;
    array_each (item, &node->list) {
        const Node *label = *item;
        if (!label->right) {
            fallback = label_of(builder, label);
            continue;
        }
        Operand matches = emit_compare(builder, COMPARE_EQ, type_held_as(node->condition->type),
                                       value, operand_immediate(label->right->bits), node->span);
        emit_branch(builder, matches, true, label_of(builder, label), node->span);
    }
    emit_jump(builder, fallback, node->span);
    builder->on_break = end;
    lower_effect(builder, node->left);
    builder->on_break = outer;
    emit_label(builder, end.label, node->span);
}

static void leave_by(FunctionBuilder *builder, JumpTarget target, Span span)
{
    run_cleanups_down_to(builder, target.cleanups);
    emit_jump(builder, target.label, span);
}

/* The label knows the last object with a cleanup that is alive there. Those after it die. */
static void lower_goto(FunctionBuilder *builder, const Node *node)
{
    int kept = node->left->object ? builder->cleanups.count : 0;
    while (kept && builder->cleanups.items[kept - 1].object != node->left->object)
        kept--;
    leave_by(builder, (JumpTarget){.label = label_of(builder, node->left), .cleanups = kept},
             node->span);
}

static void lower_return(FunctionBuilder *builder, const Node *node)
{
    Operand value = {0};
    /* A variable that already lives where the result goes needs no copy [class.copy.elision]. */
    const Node *result = builder->routine->result_object ? NULL : node->left;
    int outer_cleanups = builder->cleanups.count;
    FullExpression outer = full_expression_begin(builder);
    if (result && type_is_scalar(result->type))
        value = lower_value(builder, result);
    else if (result && result->type->kind == TYPE_RECORD)
        lower_part(builder, (Lvalue){.base = builder->result_address, .type = result->type},
                   result);
    else
        lower_effect(builder, result);
    full_expression_end(builder, outer);
    run_cleanups_down_to(builder, 0);
    cleanups_forget_parts(builder, outer_cleanups);
    emit_return(builder, value, node->span);
}

void lower_effect(FunctionBuilder *builder, const Node *node)
{
    if (!node || !emit_descend(builder, node))
        return;
    switch (node->kind) {
    case NODE_INITIALISE:
        (node->is_part ? lower_part : lower_into)(builder, lower_lvalue(builder, node->left),
                                                  node->right);
        break;
    case NODE_EXPRESSION: {
        FullExpression outer = full_expression_begin(builder);
        lower_effect(builder, node->left);
        full_expression_end(builder, outer);
        break;
    }
    case NODE_DECLARE: lower_declaration(builder, node->object); break;
    case NODE_BLOCK:
    case NODE_SEQUENCE: lower_list(builder, node); break;
    case NODE_CONDITIONAL:
    case NODE_IF: lower_if(builder, node); break;
    case NODE_LOOP: lower_loop(builder, node); break;
    case NODE_SWITCH: lower_switch(builder, node); break;
    case NODE_LABEL: emit_label(builder, label_of(builder, node), node->span); break;
    case NODE_GOTO: lower_goto(builder, node); break;
    case NODE_BREAK: leave_by(builder, builder->on_break, node->span); break;
    case NODE_CONTINUE: leave_by(builder, builder->on_continue, node->span); break;
    case NODE_RETURN: lower_return(builder, node); break;
    case NODE_THROW: lower_throw(builder, node); break;
    case NODE_TRY: lower_try(builder, node); break;
    case NODE_GUARD: lower_guard(builder, node); break;
    case NODE_CONVERT: lower_effect(builder, node->left); break;
    case NODE_COMMA:
        lower_effect(builder, node->left);
        lower_effect(builder, node->right);
        break;
    default:
        if (node->category != CATEGORY_VALUE)
            lower_lvalue(builder, node);
        else if (node->type->kind == TYPE_RECORD || node->type->kind == TYPE_ARRAY)
            lower_into(builder, scratch_lvalue(builder, node->type), node);
        else
            lower_value(builder, node);
    }
    emit_ascend(builder);
}
