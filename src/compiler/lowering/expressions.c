/* Lowering expressions, by one walk of the tree in the order in which C++ evaluates it.
 * The front end has made conversions, loads and temporaries explicit, so each node has one
 * translation for each way in which it can be wanted. */
#include "compiler/lowering/expressions.h"

#include "compiler/lowering/calls.h"
#include "compiler/lowering/cleanups.h"
#include "compiler/lowering/debug_info.h"
#include "compiler/lowering/instrumentation.h"
#include "compiler/lowering/references.h"
#include "compiler/lowering/statements.h"

/* Where the arms of a `?:` leave their result: in a register, or built in a place. */
typedef struct ArmTarget {
    int result;
    const Lvalue *place;
} ArmTarget;

static void lower_arm(FunctionBuilder *builder, const Node *node, const Node *arm, ArmTarget target)
{
    if (target.place)
        lower_into(builder, *target.place, arm);
    else if (node->category != CATEGORY_VALUE)
        emit_move(builder, target.result,
                  lvalue_address(builder, lower_lvalue(builder, arm), arm->span), arm->span);
    else
        emit_move(builder, target.result, lower_value(builder, arm), arm->span);
}

static void lower_conditional(FunctionBuilder *builder, const Node *node, ArmTarget target)
{
    int otherwise = emit_new_label(builder), end = emit_new_label(builder);
    lower_branch(builder, node->condition, false, otherwise);
    builder->conditional_depth++;
    lower_arm(builder, node, node->left, target);
    emit_jump(builder, end, node->span);
    emit_label(builder, otherwise, node->span);
    lower_arm(builder, node, node->right, target);
    emit_label(builder, end, node->span);
    builder->conditional_depth--;
}

static Operand conditional_operand(FunctionBuilder *builder, const Node *node, ValueType type)
{
    int result = emit_register(builder, type);
    lower_conditional(builder, node, (ArmTarget){.result = result});
    return in_register(result);
}

/* True for an element of an array that a packed struct holds. */
static bool is_inside_packed(const Node *node)
{
    for (; node->kind == NODE_OFFSET || node->kind == NODE_ADDRESS || node->kind == NODE_MEMBER ||
           node->kind == NODE_DEREFERENCE;
         node = node->left)
        if (node->kind == NODE_MEMBER && node->left->type->record->packing)
            return true;
    return false;
}

/* A pointer, with a constant that it adds left for the access to add. */
static Lvalue pointed_at(FunctionBuilder *builder, const Node *pointer, Type *type)
{
    if (pointer->kind == NODE_ADDRESS)
        return lvalue_at(lower_lvalue(builder, pointer->left), 0, type);
    if (pointer->kind != NODE_OFFSET || pointer->right->kind != NODE_CONSTANT)
        return (Lvalue){.base = lower_value(builder, pointer),
                        .type = type,
                        .is_packed = is_inside_packed(pointer)};
    if (!emit_descend(builder, pointer))
        return (Lvalue){.type = type};
    Lvalue place = pointed_at(builder, pointer->left, type);
    emit_ascend(builder);
    /* Unsigned, since the user's constant may be large enough to overflow. */
    place.offset = (int64_t)((uint64_t)place.offset +
                             (uint64_t)constant_integer(pointer->right) * pointer->bits);
    return place;
}

static Lvalue lower_dereference(FunctionBuilder *builder, const Node *node)
{
    const Node *array = array_to_check(builder, node), *offset = node->left;
    if (node == builder->unaccessed && offset->kind == NODE_OFFSET &&
        offset->left->kind == NODE_ADDRESS)
        note_address_taken(builder, offset->left);
    if (!array && !needs_reach_check(builder, node))
        return pointed_at(builder, offset, node->type);
    Operand first = array ? lvalue_address(builder, lower_lvalue(builder, array), node->span)
                          : lower_value(builder, offset->left);
    Operand index = lower_value(builder, offset->right);
    if (array)
        emit_bound_check(builder, node, index);
    Operand address = emit_element_address(builder, first, index, type_held_as(offset->right->type),
                                           offset->bits, offset->span);
    if (!array)
        emit_reach_check(builder, node, first, address);
    return (Lvalue){.base = address, .type = node->type, .is_packed = is_inside_packed(offset)};
}

static Lvalue lower_temporary(FunctionBuilder *builder, const Object *object)
{
    Lvalue place = object_lvalue(builder, object, object->span);
    lower_into(builder, place, object->initialiser);
    cleanup_push(builder, object, !object->is_extended);
    return place;
}

/* The right side comes first, as in C++17. A class goes through a scratch copy unless it is
 * already in memory, since computing it may read the old value. */
static Lvalue lower_assignment(FunctionBuilder *builder, const Node *node, Operand *stored)
{
    const char *destination = describe_destination(builder->lowering, node->left, node->right);
    Lvalue from = {0};
    if (type_is_scalar(node->type)) {
        builder->next_destination = destination;
        *stored = lower_value(builder, node->right);
    } else if (node->right->kind == NODE_LOAD) {
        from = lower_lvalue(builder, node->right->left);
    } else {
        lower_into(builder, from = scratch_lvalue(builder, node->type), node->right);
    }
    Lvalue place = lower_lvalue(builder, node->left);
    if (type_is_scalar(node->type)) {
        lvalue_store(builder, place, *stored, node->span);
    } else {
        builder->destination = destination;
        lvalue_copy(builder, place, from, node->span);
        builder->destination = NULL;
    }
    return place;
}

/* `x += y` and `x++` must find x only once [expr.ass]. So their arithmetic does not hold x and y
 * themselves, but nodes that stand for the two values kept here. */
static Lvalue lower_update(FunctionBuilder *builder, const Node *node, Operand *given)
{
    Operand operand = lower_value(builder, node->operand);
    Lvalue place = lower_lvalue(builder, node->left);
    builder->operand = operand;
    builder->old = lvalue_load(builder, place, node->span);
    Operand value = lower_value(builder, node->right);
    lvalue_store(builder, place, value, node->span);
    *given = node->is_postfix ? builder->old : value;
    return place;
}

static Lvalue dispatch_lvalue(FunctionBuilder *builder, const Node *node)
{
    Lowering *lowering = builder->lowering;
    Lvalue place = {.type = node->type};
    Operand unused;
    switch (node->kind) {
    case NODE_OBJECT: place = object_lvalue(builder, node->object, node->span); break;
    case NODE_TEMPORARY: return lower_temporary(builder, node->object);
    case NODE_STRING:
        place.base = operand_symbol(reference_string(lowering, node, builder->side));
        break;
    case NODE_ROUTINE:
        place.base = operand_symbol(
            reference_function_address(lowering, node->routine, builder->side, node->span));
        break;
    case NODE_MEMBER:
        place = lower_lvalue(builder, node->left);
        if (place.offset % type_alignment(node->left->type) == 0)
            place.alignment = MAXIMUM(place.alignment, type_alignment(node->left->type));
        place = lvalue_at(place, (int64_t)node->member->offset, node->type);
        place.member = node->member->bit_count ? node->member : NULL;
        break;
    case NODE_DEREFERENCE: place = lower_dereference(builder, node); break;
    case NODE_ASSIGN: return lower_assignment(builder, node, &unused);
    case NODE_UPDATE: return lower_update(builder, node, &unused);
    case NODE_CONDITIONAL: place.base = conditional_operand(builder, node, VALUE_U64); break;
    case NODE_COMMA: lower_effect(builder, node->left); return lower_lvalue(builder, node->right);
    default: lowering_fail(lowering, node->span, "this has no place in memory");
    }
    place.node = node;
    return place;
}

Lvalue lower_lvalue(FunctionBuilder *builder, const Node *node)
{
    if (!emit_descend(builder, node))
        return (Lvalue){.type = node->type};
    Lvalue place = dispatch_lvalue(builder, node);
    emit_ascend(builder);
    return place;
}

/* What a chain such as `(a = b) += c` finally assigns to. */
static const Node *without_assignments(const Node *place)
{
    while (place->kind == NODE_ASSIGN || place->kind == NODE_UPDATE)
        place = place->left;
    return place;
}

/* The value of an assignment is what it stored. That of a `?:` between places is read in each
 * arm, so that the variables can stay in registers. */
static Operand lower_load(FunctionBuilder *builder, const Node *node)
{
    const Node *source = node->left, *target = without_assignments(source);
    const char *destination = builder->next_destination;
    builder->next_destination = NULL;
    Operand value = {0};
    if (source->kind == NODE_CONDITIONAL) {
        Node choice = *source, arms[2] = {*node, *node};
        arms[0].left = source->left;
        arms[1].left = source->right;
        choice.category = CATEGORY_VALUE;
        choice.left = &arms[0];
        choice.right = &arms[1];
        return conditional_operand(builder, &choice, type_held_as(node->type));
    }
    /* A bit-field is read back, since it may have kept only a part of what was stored. */
    if (target != source && !(target->kind == NODE_MEMBER && target->member->bit_count)) {
        (source->kind == NODE_ASSIGN ? lower_assignment : lower_update)(builder, source, &value);
        return value;
    }
    Lvalue place = lower_lvalue(builder, source);
    builder->destination = destination;
    value = lvalue_load(builder, place, node->span);
    builder->destination = NULL;
    return value;
}

static Operand lower_arithmetic(FunctionBuilder *builder, const Node *node)
{
    Operand left = lower_value(builder, node->left);
    Operand right = node->right ? lower_value(builder, node->right) : (Operand){0};
    Instruction instruction = instruction_new(node->op, type_held_as(node->left->type), node->span);
    instruction.variant = node->variant;
    instruction.operands[0] = left;
    instruction.operands[1] = right;
    return emit_giving(builder, instruction, type_held_as(node->type));
}

static Operand lower_offset(FunctionBuilder *builder, const Node *node)
{
    if (node->right->kind == NODE_CONSTANT)
        return lvalue_address(builder, pointed_at(builder, node, node->type), node->span);
    Operand pointer = lower_value(builder, node->left);
    return emit_element_address(builder, pointer, lower_value(builder, node->right),
                                type_held_as(node->right->type), node->bits, node->span);
}

/* `&&` or `||` as a value. Where the left side decides, the right side must not run. */
static Operand lower_logical(FunctionBuilder *builder, const Node *node)
{
    int result = emit_register(builder, type_held_as(node->type)), end = emit_new_label(builder);
    bool decides = node->kind == NODE_OR;
    emit_move(builder, result, operand_immediate(decides), node->span);
    lower_branch(builder, node->left, decides, end);
    builder->conditional_depth++;
    emit_move(builder, result, lower_value(builder, node->right), node->span);
    builder->conditional_depth--;
    emit_label(builder, end, node->span);
    return in_register(result);
}

static Operand lower_special(FunctionBuilder *builder, const Node *node)
{
    if (builder->side == SIDE_HOST)
        lowering_fail(builder->lowering, node->span,
                      "'%s' exists only on the GPU, but the host runs this code too", node->text);
    int result = emit_register(builder, type_held_as(node->type));
    emit_move(builder, result, (Operand){.kind = OPERAND_SPECIAL, .index = node->variant},
              node->span);
    return in_register(result);
}

static Operand dispatch_value(FunctionBuilder *builder, const Node *node)
{
    Operand value = {0};
    switch (node->kind) {
    case NODE_CONSTANT: return operand_immediate(node->bits);
    case NODE_SPECIAL: return lower_special(builder, node);
    case NODE_OLD: return builder->old;
    case NODE_OPERAND: return builder->operand;
    case NODE_LOAD: return lower_load(builder, node);
    case NODE_ADDRESS:
        note_address_taken(builder, node);
        return lvalue_address(builder, lower_lvalue(builder, node->left), node->span);
    case NODE_UPDATE: lower_update(builder, node, &value); return value;
    case NODE_CONVERT:
        return emit_conversion(builder, lower_value(builder, node->left), node->left->type,
                               node->type, node->span);
    case NODE_ARITHMETIC: return lower_arithmetic(builder, node);
    case NODE_OFFSET: return lower_offset(builder, node);
    case NODE_AND:
    case NODE_OR: return lower_logical(builder, node);
    case NODE_CALL: return lower_call(builder, node, NULL);
    case NODE_CONDITIONAL: return conditional_operand(builder, node, type_held_as(node->type));
    case NODE_COMMA: lower_effect(builder, node->left); return lower_value(builder, node->right);
    default: lowering_fail(builder->lowering, node->span, "this has no value"); return value;
    }
}

Operand lower_value(FunctionBuilder *builder, const Node *node)
{
    if (!emit_descend(builder, node))
        return operand_immediate(0);
    Operand value = dispatch_value(builder, node);
    emit_ascend(builder);
    return value;
}

/* Initialises the elements of an array in a loop, so that a large one takes little code. */
static void lower_repeat(FunctionBuilder *builder, Lvalue place, const Node *node)
{
    Span span = node->span;
    Type *element = node->type->target;
    Operand first = lvalue_address(builder, place, span), count = lower_value(builder, node->right);
    Lvalue counter = object_lvalue(builder, node->object, span);
    int head = emit_new_label(builder), end = emit_new_label(builder);
    lvalue_store(builder, counter, operand_immediate(0), span);
    emit_label(builder, head, span);
    Operand index = lvalue_load(builder, counter, span);
    emit_branch(builder, emit_compare(builder, COMPARE_LT, VALUE_S64, index, count, span), false,
                end, span);
    Operand address =
        emit_element_address(builder, first, index, VALUE_U64, type_size(element), span);
    int outer_cleanups = builder->cleanups.count;
    cleanup_push_parts(builder, (Lvalue){.base = first, .type = element}, index, span);
    FullExpression outer = full_expression_begin(builder);
    lower_part(builder, (Lvalue){.base = address, .type = element}, node->left);
    full_expression_end(builder, outer);
    cleanups_forget_parts(builder, outer_cleanups);
    lvalue_store(builder, counter,
                 emit_binary(builder, OP_ADD, VALUE_U64, index, operand_immediate(1), span), span);
    emit_jump(builder, head, span);
    emit_label(builder, end, span);
}

static void lower_aggregate(FunctionBuilder *builder, Lvalue place, const Node *node)
{
    if (node->object)
        lvalue_store(builder, object_lvalue(builder, node->object, node->span),
                     lvalue_address(builder, place, node->span), node->span);
    int outer_cleanups = builder->cleanups.count;
    array_each (item, &node->list) {
        const Node *element = *item;
        Lvalue part = lvalue_at(place, (int64_t)element->bits, element->type);
        if (element->member && element->member->bit_count) {
            part.member = element->member;
            part.type = element->member->type;
        }
        lower_part(builder, part, element->left);
    }
    cleanups_forget_parts(builder, outer_cleanups);
}

static void dispatch_into(FunctionBuilder *builder, Lvalue place, const Node *value)
{
    Lvalue from;
    const char *destination = builder->next_destination;
    builder->next_destination = NULL;
    place.type = value->type;
    if (value->zeroes_first)
        lvalue_clear(builder, place, value->span);
    switch (value->kind) {
    case NODE_LOAD:
        from = lower_lvalue(builder, value->left);
        builder->destination = destination;
        lvalue_copy(builder, place, from, value->span);
        builder->destination = NULL;
        break;
    case NODE_AGGREGATE: lower_aggregate(builder, place, value); break;
    case NODE_REPEAT: lower_repeat(builder, place, value); break;
    case NODE_CALL:
    case NODE_CONSTRUCT: lower_call(builder, value, &place); break;
    case NODE_CONDITIONAL:
        lower_conditional(builder, value, (ArmTarget){.result = NONE, .place = &place});
        break;
    case NODE_COMMA:
        lower_effect(builder, value->left);
        lower_into(builder, place, value->right);
        break;
    default: lowering_fail(builder->lowering, value->span, "this has no value");
    }
}

void lower_into(FunctionBuilder *builder, Lvalue place, const Node *value)
{
    if (type_is_scalar(value->type)) {
        lvalue_store(builder, place, lower_value(builder, value), value->span);
    } else if (emit_descend(builder, value)) {
        dispatch_into(builder, place, value);
        emit_ascend(builder);
    }
}

void lower_part(FunctionBuilder *builder, Lvalue place, const Node *value)
{
    lower_into(builder, place, value);
    place.type = value->type;
    cleanup_push_parts(builder, place, operand_immediate(1), value->span);
}

/* The front end writes `!x` as `x == false`. */
static bool is_negation(const Node *node)
{
    return node->kind == NODE_ARITHMETIC && node->op == OP_COMPARE && node->variant == COMPARE_EQ &&
           node->left->type->kind == TYPE_BOOL && node->right->kind == NODE_CONSTANT &&
           !node->right->bits;
}

/* Short-circuit code: `!`, `&&` and `||` become branches, and their value is never computed.
 * See Aho, Lam, Sethi and Ullman, "Compilers", 2nd edition, section 6.6. */
void lower_branch(FunctionBuilder *builder, const Node *condition, bool when, int label)
{
    if (!emit_descend(builder, condition))
        return;
    if (is_negation(condition)) {
        lower_branch(builder, condition->left, !when, label);
    } else if (condition->kind == NODE_AND || condition->kind == NODE_OR) {
        bool decides = condition->kind == NODE_OR;
        int skip = emit_new_label(builder);
        lower_branch(builder, condition->left, decides, decides == when ? label : skip);
        builder->conditional_depth++;
        lower_branch(builder, condition->right, when, label);
        builder->conditional_depth--;
        emit_label(builder, skip, condition->span);
    } else {
        emit_branch(builder, lower_value(builder, condition), when, label, condition->span);
    }
    emit_ascend(builder);
}
