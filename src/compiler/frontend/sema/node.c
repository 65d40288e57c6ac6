/* Making nodes. Constants are folded as they are made, so most constant expressions never need
 * the evaluator. */
#include "compiler/frontend/sema/node.h"

#include "compiler/ast/span.h"
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/constexpr/constant.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/call.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"

Node *node_new(Parser *parser, NodeKind kind, Type *type, Span span)
{
    assert(type);
    parser_check_stack(parser, span);
    Node *node = arena_new(parser->arena, Node);
    node->kind = kind;
    node->type = type;
    node->span = span;
    node->category = kind <= NODE_UPDATE ? CATEGORY_LVALUE : CATEGORY_VALUE;
    return node;
}

Node *node_wrap(Parser *parser, NodeKind kind, Type *type, Node *left)
{
    Node *node = node_new(parser, kind, type, left->span);
    node->left = left;
    return node;
}

Node *node_pair(Parser *parser, NodeKind kind, Type *type, Node *left, Node *right)
{
    Node *node = node_wrap(parser, kind, type, left);
    node->right = right;
    node->span = span_join(left->span, right->span);
    return node;
}

Node *node_statement(Parser *parser, NodeKind kind, Span span)
{
    return node_new(parser, kind, type_basic(TYPE_VOID), span);
}

Node *node_copy(Parser *parser, const Node *node)
{
    return arena_copy(parser->arena, node, sizeof *node);
}

void node_append(Parser *parser, Node *node, Node *item)
{
    if (node && item)
        arena_push(parser->arena, &node->list, item);
}

Nodes nodes_of(Parser *parser, Node *first, Node *second)
{
    Nodes nodes = {0};
    arena_push(parser->arena, &nodes, first);
    if (second)
        arena_push(parser->arena, &nodes, second);
    return nodes;
}

/* The value is cut or rounded to the type, as a conversion would do. */
Node *node_integer(Parser *parser, Type *type, int64_t value, Span span)
{
    Node *node = node_new(parser, NODE_CONSTANT, type_unqualified(parser->arena, type), span);
    node->bits = evaluate_conversion(type_basic(TYPE_LONG), type, (uint64_t)value);
    return node;
}

Node *node_size(Parser *parser, uint64_t value, Span span)
{
    return node_integer(parser, type_basic(TYPE_UNSIGNED_LONG), (int64_t)value, span);
}

Node *node_size_of(Parser *parser, Type *type, Span span)
{
    if (type->run_time_size && type->run_time_size->owner != parser->at.routine)
        parser_unsupported(parser, span,
                           "using an array's run-time size in another function is not supported");
    if (type->run_time_size)
        return node_value(parser, node_object(parser, type->run_time_size, span));
    type_require_complete(parser, type, span);
    return node_size(parser, type_size(type), span);
}

/* A reference is stored as a pointer, and followed at every use. */
Node *node_referent(Parser *parser, Node *node)
{
    if (!type_is_reference(node->type))
        return node;
    bool is_named = node->category != CATEGORY_VALUE;
    Node *place = node_wrap(parser, NODE_DEREFERENCE, node->type->target,
                            is_named ? node_wrap(parser, NODE_LOAD, node->type, node) : node);
    if (!is_named && node->type->kind == TYPE_RVALUE_REFERENCE)
        place->category = CATEGORY_EXPIRING;
    return place;
}

Node *node_object(Parser *parser, Object *object, Span span)
{
    Node *node = node_new(parser, NODE_OBJECT, object->type, span);
    node->object = object;
    return node_referent(parser, node);
}

Node *node_string(Parser *parser, const char *bytes, size_t length, Span span)
{
    Type *character = type_qualified(parser->arena, type_basic(TYPE_CHAR), QUALIFIER_CONST);
    Node *node = node_new(parser, NODE_STRING,
                          type_array(parser->arena, character, (int64_t)length + 1), span);
    node->text = bytes;
    return node;
}

Node *node_routine(Parser *parser, Routine *routine, Span span)
{
    routine_reference(parser, routine, span);
    routine->is_address_taken = true;
    routine_result(parser, routine, span);
    Node *node = node_new(parser, NODE_ROUTINE, routine->type, span);
    node->routine = routine;
    return node;
}

Node *node_member(Parser *parser, Node *place, const Member *member)
{
    int qualifiers = place->type->qualifiers & ~(member->is_mutable ? QUALIFIER_CONST : 0);
    Node *node = node_wrap(parser, NODE_MEMBER,
                           type_qualified(parser->arena, member->type, qualifiers), place);
    node->member = member;
    node->category = place->category;
    return node_referent(parser, node);
}

Node *node_address(Parser *parser, Node *place)
{
    return node_wrap(parser, NODE_ADDRESS, type_pointer(parser->arena, place->type), place);
}

Node *node_dereference(Parser *parser, Node *pointer)
{
    return node_wrap(parser, NODE_DEREFERENCE, pointer->type->target, pointer);
}

Node *node_materialise(Parser *parser, Node *value)
{
    if (value->category != CATEGORY_VALUE)
        return value;
    Object *object = object_new(parser, NULL, value->type, value->span);
    object->initialiser = value;
    object->cleanup = destroy(parser, node_object(parser, object, value->span));
    Node *node = node_new(parser, NODE_TEMPORARY, value->type, value->span);
    node->object = object;
    node->category = CATEGORY_EXPIRING;
    return node;
}

Node *node_retyped(Parser *parser, Node *place, Type *type)
{
    Node *node = node_wrap(parser, NODE_DEREFERENCE, type, node_address(parser, place));
    node->category = place->category;
    return node;
}

Node *node_expiring(Parser *parser, Node *place)
{
    Node *node = node_copy(parser, place);
    node->category = CATEGORY_EXPIRING;
    return node;
}

/* For warn_of_unset_variables(). */
static void note_read(Parser *parser, Object *object, Span span)
{
    if (parser->at.unevaluated)
        return;
    if (++object->reads == 1 && object->mentions == 1) {
        object->first_read = span;
        object->is_read_outside_loops = parser->at.loop_depth == object->loop_depth;
    }
}

/* With no type to choose by, an overloaded name must mean just one function. */
static Node *only_function(Parser *parser, Node *overloads)
{
    assert(overloads->kind == NODE_OVERLOADS);
    Routine *routine = overload_pick(parser, overloads, NULL);
    const char *name = overloads->name->text;
    if (overloads->left && !entity_signature(overloads->name->found.items[0])->has_this)
        parser_unsupported(parser, overloads->span,
                           "name the class before '%s': taking a static method's address through "
                           "an object is not supported",
                           name);
    if (overloads->left || (routine && routine->has_this))
        parser_fail(parser, overloads->span, "'%s' is a method; to call it, write '%s()'", name,
                    name);
    if (!routine)
        parser_fail(parser, overloads->span,
                    "'%s' is overloaded or a template, and nothing here "
                    "says which function is meant",
                    name);
    return node_routine(parser, routine, overloads->span);
}

/* A bit-field of a wider type is an int if its values fit in one, and else perhaps an unsigned. */
static Node *promote_bit_field(Parser *parser, Node *value, const Member *member)
{
    if (!member->bit_count || member->bit_count > 32 || value->type->kind < TYPE_UNSIGNED ||
        value->type->kind == TYPE_ENUM)
        return value;
    return node_convert(
        parser, value,
        type_basic(member->bit_count < 32 || member->is_signed ? TYPE_INT : TYPE_UNSIGNED));
}

Node *place_constant(const Node *place)
{
    if (place->kind == NODE_OBJECT)
        return place->object->constant;
    bool is_captured = place->kind == NODE_DEREFERENCE && place->left->kind == NODE_LOAD &&
                       place->left->left->kind == NODE_MEMBER;
    return is_captured ? place->left->left->member->constant : NULL;
}

static bool may_choose_constant(const Node *place)
{
    if (place->kind == NODE_CONDITIONAL)
        return may_choose_constant(place->left) || may_choose_constant(place->right);
    return place_constant(place);
}

Node *node_choice(Parser *parser, Node *condition, Node *left, Node *right, Span span)
{
    Node *chosen = condition->bits ? left : right;
    if (condition->kind == NODE_CONSTANT && chosen->kind == NODE_CONSTANT) {
        chosen->span = span;
        return chosen;
    }
    Node *node = node_pair(parser, NODE_CONDITIONAL, type_unqualified(parser->arena, left->type),
                           left, right);
    node->condition = condition;
    node->span = span;
    return node;
}

Node *node_value(Parser *parser, Node *node)
{
    if (node->kind == NODE_OVERLOADS)
        node = only_function(parser, node);
    if (node->type->kind == TYPE_UNTYPED)
        parser_fail(parser, node->span, "a list in braces cannot stand here");
    if (node->type->kind == TYPE_ARRAY || node->type->kind == TYPE_FUNCTION)
        return node_wrap(parser, NODE_ADDRESS, type_decayed(parser->arena, node->type),
                         node_materialise(parser, node));
    if (node->category == CATEGORY_VALUE || !type_is_scalar(node->type))
        return node;
    /* A const variable with a known value is that value, so it can size an array. */
    if (place_constant(node)) {
        Node *constant = node_copy(parser, place_constant(node));
        constant->span = node->span;
        return constant;
    }
    if (node->kind == NODE_CONDITIONAL && may_choose_constant(node))
        return node_choice(parser, node->condition, node_value(parser, node->left),
                           node_value(parser, node->right), node->span);
    if (node->kind == NODE_OBJECT)
        note_read(parser, node->object, node->span);
    Node *load = node_wrap(parser, NODE_LOAD, type_unqualified(parser->arena, node->type), node);
    return node->kind == NODE_MEMBER ? promote_bit_field(parser, load, node->member) : load;
}

/* As g++ folds `(unsigned char)300.0` to 255. */
static uint64_t saturated(const Node *real, Type *narrow)
{
    int32_t whole = (int32_t)evaluate_conversion(real->type, type_basic(TYPE_INT), real->bits);
    bool is_signed = value_is_signed(type_stored_as(narrow));
    int32_t highest = (int32_t)low_bits(8 * (int)type_size(narrow) - is_signed);
    return (uint32_t)CLAMP(whole, is_signed ? -highest - 1 : 0, highest);
}

Node *node_convert(Parser *parser, Node *value, Type *type)
{
    type = type_unqualified(parser->arena, type);
    if (type_equal(value->type, type))
        return value;
    if (value->kind != NODE_CONSTANT || type->kind == TYPE_VOID)
        return node_wrap(parser, NODE_CONVERT, type, value);
    Node *constant = node_new(parser, NODE_CONSTANT, type, value->span);
    constant->bits = evaluate_conversion(value->type, type, value->bits);
    bool is_hosts = !parser->at.routine || parser->at.routine->sides == ON_HOST;
    if (is_hosts && type_is_floating(value->type) && type->kind >= TYPE_CHAR &&
        type->kind <= TYPE_UNSIGNED_SHORT)
        constant->bits = saturated(value, type);
    return constant;
}

Node *node_arithmetic(Parser *parser, Opcode op, int variant, Node *left, Node *right)
{
    Type *type = op == OP_COMPARE ? type_basic(TYPE_BOOL) : left->type;
    Node *node = node_pair(parser, NODE_ARITHMETIC, type, left, right ? right : left);
    node->right = right;
    node->op = op;
    node->variant = variant;
    if (left->kind == NODE_CONSTANT && (!right || right->kind == NODE_CONSTANT) &&
        evaluate_arithmetic(node, left->bits, right ? right->bits : 0, &node->bits))
        node->kind = NODE_CONSTANT;
    return node;
}

/* An unsigned index is widened before it is subtracted, or its negative would wrap at 32 bits. */
Node *node_offset(Parser *parser, Node *pointer, Node *index, int direction)
{
    assert(direction == 1 || direction == -1);
    index = node_convert(parser, index, type_promoted(index->type));
    if (direction < 0 && index->type->kind == TYPE_UNSIGNED)
        index = node_convert(parser, index, type_basic(TYPE_LONG));
    Node *node = node_pair(parser, NODE_OFFSET, pointer->type, pointer, index);
    node->bits = (uint64_t)(int64_t)direction * type_size(pointer->type->target);
    return node;
}

Node *node_element(Parser *parser, Node *array, Node *index)
{
    Node *element = node_dereference(
        parser, node_offset(parser, node_value(parser, array), node_value(parser, index), 1));
    element->category = array->category;
    return element;
}

Node *node_comma(Parser *parser, Node *left, Node *right)
{
    Node *node = node_pair(parser, NODE_COMMA, right->type, left, right);
    node->category = right->category;
    return node;
}

Node *node_if(Parser *parser, Node *condition, Node *then)
{
    Node *node = node_wrap(parser, NODE_IF, type_basic(TYPE_VOID), then);
    node->condition = condition;
    return node;
}

Node *node_initialise(Parser *parser, Node *place, Node *value)
{
    Node *node = node_pair(parser, NODE_INITIALISE, type_basic(TYPE_VOID), place, value);
    node->span = value->span;
    return node;
}

Node *node_full_expression(Parser *parser, Node *expression)
{
    return node_wrap(parser, NODE_EXPRESSION, type_basic(TYPE_VOID), expression);
}

Node *node_remember(Parser *parser, Node *sequence, Node *value)
{
    assert(sequence->kind == NODE_SEQUENCE || sequence->kind == NODE_BLOCK);
    Node *place =
        node_object(parser, object_new(parser, NULL, value->type, value->span), value->span);
    node_append(parser, sequence, node_initialise(parser, place, value));
    return node_value(parser, place);
}

bool node_is_null(const Node *node)
{
    return node->type->kind == TYPE_NULLPTR ||
           (node->kind == NODE_CONSTANT && !node->bits && node->type->kind >= TYPE_INT &&
            node->type->kind <= TYPE_UNSIGNED_LONG_LONG);
}

/* A discarded class value still needs its destructor, and so a place. */
Node *node_discarded(Parser *parser, Node *node)
{
    if (node->kind == NODE_OVERLOADS && node->name->found.count) {
        parser_warn(parser, node->span, "this names '%s' without calling it; write '%s()'",
                    node->name->text, node->name->text);
        return node_statement(parser, NODE_SEQUENCE, node->span);
    }
    if (node->type->kind == TYPE_UNTYPED)
        return node_value(parser, node);
    return type_needs_destruction(node->type) ? node_materialise(parser, node) : node;
}
