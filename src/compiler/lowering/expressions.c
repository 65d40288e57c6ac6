/* Lowering expressions: as a place, as a value in a register, into a place, or as a branch. */
#include "compiler/lowering/lowering.h"

/* Where the arms of a `?:` leave their result: in a register, or built in a place. */
typedef struct Outcome {
    int result;
    const Place *place;
} Outcome;

static void lower_arm(Emitter *emitter, const Node *node, const Node *arm, Outcome outcome)
{
    if (outcome.place)
        lower_into(emitter, *outcome.place, arm);
    else if (node->category != CATEGORY_VALUE)
        emit_move(emitter, outcome.result,
                  place_address(emitter, lower_place(emitter, arm), arm->span), arm->span);
    else
        emit_move(emitter, outcome.result, lower_value(emitter, arm), arm->span);
}

static void lower_conditional(Emitter *emitter, const Node *node, Outcome outcome)
{

    int otherwise = emit_new_label(emitter), end = emit_new_label(emitter);
    lower_branch(emitter, node->condition, false, otherwise);
    emitter->conditional_depth++;
    lower_arm(emitter, node, node->left, outcome);
    emit_jump(emitter, end, node->span);
    emit_label(emitter, otherwise, UNROLL_UNSPECIFIED, node->span);
    lower_arm(emitter, node, node->right, outcome);
    emit_label(emitter, end, UNROLL_UNSPECIFIED, node->span);
    emitter->conditional_depth--;
}

static Operand conditional_operand(Emitter *emitter, const Node *node, ValueType type)
{
    int result = emit_register(emitter, type);
    lower_conditional(emitter, node, (Outcome){result});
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
static Place pointed_at(Emitter *emitter, const Node *pointer, Type *type)
{
    if (pointer->kind == NODE_ADDRESS)
        return place_at(lower_place(emitter, pointer->left), 0, type);
    if (pointer->kind != NODE_OFFSET || pointer->right->kind != NODE_CONSTANT)
        return (Place){lower_value(emitter, pointer), 0, type,
                       .is_packed = is_inside_packed(pointer)};
    if (!emit_descend(emitter, pointer))
        return (Place){.type = type};
    Place place = pointed_at(emitter, pointer->left, type);
    emit_ascend(emitter);
    place.offset = (int64_t)((uint64_t)place.offset +
                             (uint64_t)constant_integer(pointer->right) * pointer->bits);
    return place;
}

static Place lower_temporary(Emitter *emitter, Object *object)
{
    Place place = object_place(emitter, object, object->span);
    lower_into(emitter, place, object->initialiser);
    cleanup_push(emitter, object, !object->is_extended);
    return place;
}

/* The right side comes first, as in C++17. A class goes through a scratch copy unless it is
 * already in memory, since computing it may read the old value. */
static Place lower_assignment(Emitter *emitter, const Node *node, Operand *stored)
{
    const char *destination = describe_destination(emitter, node->left, node->right);
    Place from = {0};
    if (type_is_scalar(node->type)) {
        emitter->next_destination = destination;
        *stored = lower_value(emitter, node->right);
    } else if (node->right->kind == NODE_LOAD) {
        from = lower_place(emitter, node->right->left);
    } else {
        lower_into(emitter, from = scratch_place(emitter, node->type), node->right);
    }
    Place place = lower_place(emitter, node->left);
    if (type_is_scalar(node->type)) {
        place_store(emitter, place, *stored, node->span);
    } else {
        emitter->destination = destination;
        place_copy(emitter, place, from, node->span);
        emitter->destination = NULL;
    }
    return place;
}

static Place lower_update(Emitter *emitter, const Node *node, Operand *given)
{
    Operand operand = lower_value(emitter, node->step);
    Place place = lower_place(emitter, node->left);
    emitter->operand = operand;
    emitter->old = place_load(emitter, place, node->span);
    Operand value = lower_value(emitter, node->right);
    place_store(emitter, place, value, node->span);
    *given = node->is_postfix ? emitter->old : value;
    return place;
}

static Place find_place(Emitter *emitter, const Node *node)
{
    Lowering *lowering = emitter->lowering;
    Place place = {.type = node->type};
    Operand unused;
    switch (node->kind) {
    case NODE_OBJECT: place = object_place(emitter, node->object, node->span); break;
    case NODE_TEMPORARY: return lower_temporary(emitter, node->object);
    case NODE_STRING:
        place.base = (Operand){OPERAND_SYMBOL, symbol_for_string(lowering, node, emitter->side)};
        break;
    case NODE_ROUTINE:
        place.base =
            operand_immediate(function_address(lowering, node->routine, emitter->side, node->span));
        break;
    case NODE_MEMBER:
        place = lower_place(emitter, node->left);
        if (place.offset % type_alignment(node->left->type) == 0)
            place.alignment = MAXIMUM(place.alignment, type_alignment(node->left->type));
        place = place_at(place, (int64_t)node->member->offset, node->type);
        place.member = node->member->bit_count ? node->member : NULL;
        break;
    case NODE_DEREFERENCE: place = pointed_at(emitter, node->left, node->type); break;
    case NODE_ASSIGN: return lower_assignment(emitter, node, &unused);
    case NODE_UPDATE: return lower_update(emitter, node, &unused);
    case NODE_CONDITIONAL: place.base = conditional_operand(emitter, node, VALUE_U64); break;
    case NODE_COMMA: lower_effect(emitter, node->left); return lower_place(emitter, node->right);
    default: lowering_fail(lowering, node->span, "this has no place in memory");
    }
    place.node = node;
    return place;
}

Place lower_place(Emitter *emitter, const Node *node)
{
    if (!emit_descend(emitter, node))
        return (Place){.type = node->type};
    Place place = find_place(emitter, node);
    emit_ascend(emitter);
    return place;
}

static const Node *without_assignments(const Node *place)
{
    while (place->kind == NODE_ASSIGN || place->kind == NODE_UPDATE)
        place = place->left;
    return place;
}

/* The value of an assignment is what it stored. That of a `?:` between places is read in each
 * arm, so that the variables can stay in registers. */
static Operand lower_load(Emitter *emitter, const Node *node)
{
    const Node *source = node->left, *target = without_assignments(source);
    const char *destination = emitter->next_destination;
    emitter->next_destination = NULL;
    Operand value = {0};
    if (source->kind == NODE_CONDITIONAL) {
        Node choice = *source, arms[2] = {*node, *node};
        arms[0].left = source->left;
        arms[1].left = source->right;
        choice.category = CATEGORY_VALUE;
        choice.left = &arms[0];
        choice.right = &arms[1];
        return conditional_operand(emitter, &choice, type_held_as(node->type));
    }
    if (target != source && !(target->kind == NODE_MEMBER && target->member->bit_count)) {
        (source->kind == NODE_ASSIGN ? lower_assignment : lower_update)(emitter, source, &value);
        return value;
    }
    Place place = lower_place(emitter, source);
    emitter->destination = destination;
    value = place_load(emitter, place, node->span);
    emitter->destination = NULL;
    return value;
}

static Operand lower_arithmetic(Emitter *emitter, const Node *node)
{
    Operand left = lower_value(emitter, node->left);
    Operand right = node->right ? lower_value(emitter, node->right) : (Operand){0};
    return emit_operation(emitter, node, left, right);
}

static Operand lower_offset(Emitter *emitter, const Node *node)
{
    if (node->right->kind == NODE_CONSTANT)
        return place_address(emitter, pointed_at(emitter, node, node->type), node->span);
    Operand pointer = lower_value(emitter, node->left);
    return emit_element_address(emitter, pointer, lower_value(emitter, node->right),
                                type_held_as(node->right->type), node->bits, node->span);
}

static Operand lower_logical(Emitter *emitter, const Node *node)
{
    int result = emit_register(emitter, type_held_as(node->type)), end = emit_new_label(emitter);
    bool decides = node->kind == NODE_OR;
    emit_move(emitter, result, operand_immediate(decides), node->span);
    lower_branch(emitter, node->left, decides, end);
    emitter->conditional_depth++;
    emit_move(emitter, result, lower_value(emitter, node->right), node->span);
    emitter->conditional_depth--;
    emit_label(emitter, end, UNROLL_UNSPECIFIED, node->span);
    return in_register(result);
}

static Operand lower_special(Emitter *emitter, const Node *node)
{
    if (emitter->side == SIDE_HOST)
        lowering_fail(emitter->lowering, node->span,
                      "'%s' exists only on the GPU, but the host runs this code too", node->text);
    int result = emit_register(emitter, type_held_as(node->type));
    emit_move(emitter, result, (Operand){OPERAND_SPECIAL, node->variant}, node->span);
    return in_register(result);
}

static Operand compute(Emitter *emitter, const Node *node)
{
    Operand value = {0};
    switch (node->kind) {
    case NODE_CONSTANT: return operand_immediate(node->bits);
    case NODE_SPECIAL: return lower_special(emitter, node);

    case NODE_OLD: return emitter->old;
    case NODE_OPERAND: return emitter->operand;
    case NODE_LOAD: return lower_load(emitter, node);
    case NODE_ADDRESS: return place_address(emitter, lower_place(emitter, node->left), node->span);
    case NODE_UPDATE: lower_update(emitter, node, &value); return value;
    case NODE_CONVERT:
        return emit_conversion(emitter, lower_value(emitter, node->left), node->left->type,
                               node->type, node->span);
    case NODE_ARITHMETIC: return lower_arithmetic(emitter, node);
    case NODE_OFFSET: return lower_offset(emitter, node);
    case NODE_AND:
    case NODE_OR: return lower_logical(emitter, node);
    case NODE_CALL: return lower_call(emitter, node, NULL);
    case NODE_CONDITIONAL: return conditional_operand(emitter, node, type_held_as(node->type));
    case NODE_COMMA: lower_effect(emitter, node->left); return lower_value(emitter, node->right);
    default: lowering_fail(emitter->lowering, node->span, "this has no value"); return value;
    }
}

Operand lower_value(Emitter *emitter, const Node *node)
{
    if (!emit_descend(emitter, node))
        return operand_immediate(0);
    Operand value = compute(emitter, node);
    emit_ascend(emitter);
    return value;
}

static void lower_repeat(Emitter *emitter, Place place, const Node *node)
{
    Span span = node->span;
    Type *element = node->type->target;
    Operand first = place_address(emitter, place, span), count = lower_value(emitter, node->right);
    Place counter = object_place(emitter, node->object, span);
    int head = emit_new_label(emitter), end = emit_new_label(emitter);
    place_store(emitter, counter, operand_immediate(0), span);
    emit_label(emitter, head, UNROLL_UNSPECIFIED, span);
    Operand index = place_load(emitter, counter, span);
    emit_branch(emitter, emit_compare(emitter, COMPARE_LT, VALUE_S64, index, count, span), false,
                end, span);
    Operand address =
        emit_element_address(emitter, first, index, VALUE_U64, type_size(element), span);
    FullExpression outer = full_expression_begin(emitter);
    lower_into(emitter, (Place){address, 0, element}, node->left);
    full_expression_end(emitter, outer);
    place_store(emitter, counter,
                emit_binary(emitter, OP_ADD, VALUE_U64, index, operand_immediate(1), span), span);
    emit_jump(emitter, head, span);
    emit_label(emitter, end, UNROLL_UNSPECIFIED, span);
}

static void lower_aggregate(Emitter *emitter, Place place, const Node *node)
{
    if (node->object)
        place_store(emitter, object_place(emitter, node->object, node->span),
                    place_address(emitter, place, node->span), node->span);
    array_each (item, &node->list) {
        const Node *element = *item;
        Place part = place_at(place, (int64_t)element->bits, element->type);
        if (element->member && element->member->bit_count) {
            part.member = element->member;
            part.type = element->member->type;
        }
        lower_into(emitter, part, element->left);
    }
}

static void build(Emitter *emitter, Place place, const Node *value)
{
    Place from;
    const char *destination = emitter->next_destination;
    emitter->next_destination = NULL;
    place.type = value->type;
    if (value->zeroes_first)
        place_clear(emitter, place, value->span);
    switch (value->kind) {
    case NODE_LOAD:
        from = lower_place(emitter, value->left);
        emitter->destination = destination;
        place_copy(emitter, place, from, value->span);
        emitter->destination = NULL;
        break;
    case NODE_AGGREGATE: lower_aggregate(emitter, place, value); break;
    case NODE_REPEAT: lower_repeat(emitter, place, value); break;
    case NODE_CALL:
    case NODE_CONSTRUCT: lower_call(emitter, value, &place); break;
    case NODE_CONDITIONAL: lower_conditional(emitter, value, (Outcome){NONE, &place}); break;
    case NODE_COMMA:
        lower_effect(emitter, value->left);
        lower_into(emitter, place, value->right);
        break;
    default: lowering_fail(emitter->lowering, value->span, "this has no value");
    }
}

void lower_into(Emitter *emitter, Place place, const Node *value)
{
    if (type_is_scalar(value->type)) {
        place_store(emitter, place, lower_value(emitter, value), value->span);
    } else if (emit_descend(emitter, value)) {
        build(emitter, place, value);
        emit_ascend(emitter);
    }
}

static bool is_negation(const Node *node)
{
    return node->kind == NODE_ARITHMETIC && node->op == OP_COMPARE && node->variant == COMPARE_EQ &&
           node->left->type->kind == TYPE_BOOL && node->right->kind == NODE_CONSTANT &&
           !node->right->bits;
}

void lower_branch(Emitter *emitter, const Node *condition, bool when, int label)
{
    if (!emit_descend(emitter, condition))
        return;
    if (is_negation(condition)) {
        lower_branch(emitter, condition->left, !when, label);
    } else if (condition->kind == NODE_AND || condition->kind == NODE_OR) {
        bool decides = condition->kind == NODE_OR;
        int skip = emit_new_label(emitter);
        lower_branch(emitter, condition->left, decides, decides == when ? label : skip);
        emitter->conditional_depth++;
        lower_branch(emitter, condition->right, when, label);
        emitter->conditional_depth--;
        emit_label(emitter, skip, UNROLL_UNSPECIFIED, condition->span);
    } else {
        emit_branch(emitter, lower_value(emitter, condition), when, label, condition->span);
    }
    emit_ascend(emitter);
}
