/* The types and meanings of the operators. Where an operand is a class or an enumeration, an
 * overloaded operator gets the first chance. */
#include "compiler/frontend/sema/operators.h"

#include "compiler/ast/span.h"
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"

typedef struct Operator {
    const char *symbol;
    int precedence;
    Opcode op;
    Comparison comparison;
    bool needs_integers;
} Operator;

static const Operator operators[] = {
    {"||", 1, OP_OR},
    {"&&", 2, OP_AND},
    {"|", 3, OP_OR, .needs_integers = true},
    {"^", 4, OP_XOR, .needs_integers = true},
    {"&", 5, OP_AND, .needs_integers = true},
    {"==", 6, OP_COMPARE, COMPARE_EQ},
    {"!=", 6, OP_COMPARE, COMPARE_NE},
    {"<", 7, OP_COMPARE, COMPARE_LT},
    {"<=", 7, OP_COMPARE, COMPARE_LE},
    {">", 7, OP_COMPARE, COMPARE_GT},
    {">=", 7, OP_COMPARE, COMPARE_GE},
    {"<<", 8, OP_SHIFT_LEFT, .needs_integers = true},
    {">>", 8, OP_SHIFT_RIGHT, .needs_integers = true},
    {"+", 9, OP_ADD},
    {"-", 9, OP_SUBTRACT},
    {"*", 10, OP_MULTIPLY},
    {"/", 10, OP_DIVIDE},
    {"%", 10, OP_REMAINDER, .needs_integers = true},
};

static const Operator *find_operator(const char *symbol)
{
    for (int i = 0; i < COUNT_OF(operators); i++)
        if (operators[i].symbol[0] == symbol[0] && string_equal(operators[i].symbol, symbol))
            return &operators[i];
    return NULL;
}

int operator_precedence(const char *symbol)
{
    const Operator *found = find_operator(symbol);
    return found ? found->precedence : 0;
}

/* NULL unless an operand is a class or an enumeration, and an overload fits. */
static Node *try_overloaded(Parser *parser, const char *symbol, Node *left, Node *right, Span span)
{
    if (!left->type->record && !(right && right->type->record))
        return NULL;
    return build_operator_call(parser, symbol, nodes_of(parser, left, right), span);
}

static Node *at_span(Node *node, Span span)
{
    node->span = span;
    return node;
}

static Node *promote(Parser *parser, Node *value)
{
    return node_convert(parser, value, type_promoted(value->type));
}

static Node *take_address(Parser *parser, Node *operand, Span span)
{
    /* Which function is meant depends on the type that the address is given to. */
    if (operand->kind == NODE_OVERLOADS) {
        if (operand->name->qualifier && operand->name->qualifier->record &&
            operand->name->found.items[0]->routine &&
            operand->name->found.items[0]->routine->has_this)
            parser_unsupported(parser, span, "pointers to members are not supported");
        operand->is_address = true;
        return operand;
    }
    if (operand->category != CATEGORY_LVALUE)
        parser_fail(parser, span, "'&' needs a variable, and '%s' is only a value",
                    parser_quote(parser, operand->span));
    if (operand->kind == NODE_MEMBER && operand->member->bit_count)
        parser_fail(parser, span, "a bit-field has no address");
    return at_span(node_address(parser, operand), span);
}

static Node *follow_pointer(Parser *parser, Node *pointer, Span span)
{
    if (pointer->type->kind != TYPE_POINTER)
        parser_fail(parser, span, "'%s' has type '%s', which is not a pointer",
                    parser_quote(parser, pointer->span), spell(parser, pointer->type));
    if (pointer->type->target->kind == TYPE_VOID)
        parser_fail(parser, span, "a 'void *' does not say what it points to; cast it first");
    return at_span(node_dereference(parser, pointer), span);
}

Node *build_unary(Parser *parser, const char *symbol, Node *operand, Span span)
{
    Node *overloaded = try_overloaded(parser, symbol, operand, NULL, span);
    if (overloaded)
        return overloaded;
    if (symbol[0] == '&')
        return take_address(parser, operand, span);
    if (symbol[0] == '!') {
        Node *no = node_integer(parser, type_basic(TYPE_BOOL), 0, span);
        return node_arithmetic(parser, OP_COMPARE, COMPARE_EQ,
                               convert_to_condition(parser, operand), no);
    }
    Node *value = convert_to_operand(parser, operand);
    if (symbol[0] == '*')
        return follow_pointer(parser, value, span);
    if (symbol[0] == '+' && value->type->kind == TYPE_POINTER)
        return value;
    if (!(symbol[0] == '~' ? type_is_integer : type_is_arithmetic)(value->type))
        fail_operands(parser, symbol, operand, NULL);
    value = promote(parser, value);
    if (symbol[0] == '+')
        return value;
    return at_span(node_arithmetic(parser, symbol[0] == '-' ? OP_NEGATE : OP_NOT, 0, value, NULL),
                   span);
}

static Node *element_size(Parser *parser, const Node *pointer)
{
    Type *element = pointer->type->target;
    if (element->kind == TYPE_FUNCTION)
        parser_unsupported(
            parser, pointer->span,
            "arithmetic on a pointer to a function is not supported; a call is written with ( )");
    return element->kind == TYPE_VOID ? node_size(parser, 1, pointer->span)
                                      : node_size_of(parser, element, pointer->span);
}

/* Pointer arithmetic counts in elements [expr.add]. A row of a variable-length array has its
 * size only at run time. */
static Node *step_pointer(Parser *parser, Node *pointer, Node *index, int direction)
{
    assert(pointer->type->kind == TYPE_POINTER);
    Node *size = element_size(parser, pointer);
    if (size->kind == NODE_CONSTANT)
        return node_offset(parser, pointer, index, direction);
    Node *node = node_offset(parser, pointer, build_binary(parser, "*", index, size), direction);
    node->bits = (uint64_t)direction;
    return node;
}

/* The composite pointer type, which both convert to; or NULL. */
static Type *common_pointer(Parser *parser, Node *left, Node *right)
{
    if (node_is_null(left) || node_is_null(right)) {
        Type *other = node_is_null(left) && left->type->kind != TYPE_NULLPTR ? right->type
                      : node_is_null(right)                                  ? left->type
                                                                             : right->type;
        return other->kind == TYPE_POINTER || other->kind == TYPE_NULLPTR ? other : NULL;
    }
    if (left->type->kind != TYPE_POINTER || right->type->kind != TYPE_POINTER)
        return NULL;
    int qualifiers = left->type->target->qualifiers | right->type->target->qualifiers;
    for (int i = 0; i < 2; i++) {
        Type *type = type_pointer(
            parser->arena,
            type_qualified(parser->arena, (i ? right : left)->type->target, qualifiers));
        if (conversion_sequence(parser, i ? left : right, type, false).rank < RANK_NONE)
            return type;
    }
    return NULL;
}

static Node *pointer_difference(Parser *parser, Node *left, Node *right)
{
    Type *wide = type_basic(TYPE_LONG);
    Node *bytes = node_arithmetic(parser, OP_SUBTRACT, 0, node_convert(parser, left, wide),
                                  node_convert(parser, right, wide));
    Node *size = node_convert(parser, element_size(parser, left), wide);
    return size->kind == NODE_CONSTANT && size->bits <= 1
               ? bytes
               : node_arithmetic(parser, OP_DIVIDE, 0, bytes, size);
}

/* NULL where the operator does not apply to such values. */
static Node *apply_to_pointers(Parser *parser, const Operator *sign, Node *left, Node *right)
{
    bool is_additive = sign->op == OP_ADD || sign->op == OP_SUBTRACT;
    if (is_additive && left->type->kind == TYPE_POINTER && type_is_integer(right->type))
        return step_pointer(parser, left, right, sign->op == OP_ADD ? 1 : -1);
    if (sign->op == OP_ADD && right->type->kind == TYPE_POINTER && type_is_integer(left->type))
        return step_pointer(parser, right, left, 1);
    Type *common = common_pointer(parser, left, right);
    if (common && sign->op == OP_SUBTRACT && left->type->kind == TYPE_POINTER)
        return pointer_difference(parser, left, right);
    if (left->type->kind == TYPE_ENUM && type_equal(left->type, right->type))
        common = left->type->target;
    if (!common || sign->op != OP_COMPARE)
        return NULL;
    return node_arithmetic(parser, OP_COMPARE, (int)sign->comparison,
                           node_convert(parser, left, common), node_convert(parser, right, common));
}

/* A shift keeps the type of its left side. The others first bring both sides to a common type. */
static Node *apply(Parser *parser, const Operator *sign, Node *left, Node *right)
{
    if (!type_is_arithmetic(left->type) || !type_is_arithmetic(right->type))
        return apply_to_pointers(parser, sign, left, right);
    Type *common = type_common(left->type, right->type);
    if (sign->needs_integers && type_is_floating(common))
        return NULL;
    if (sign->op == OP_SHIFT_LEFT || sign->op == OP_SHIFT_RIGHT)
        return node_arithmetic(parser, sign->op, 0, promote(parser, left),
                               node_convert(parser, right, type_basic(TYPE_UNSIGNED)));
    if ((sign->op == OP_DIVIDE || sign->op == OP_REMAINDER) && !type_is_floating(common) &&
        node_is_null(right))
        parser_warn(parser, right->span, "this divides by zero");
    return node_arithmetic(parser, sign->op, (int)sign->comparison,
                           node_convert(parser, left, common), node_convert(parser, right, common));
}

/* A constant left side decides at once, so `N > 0 && 10 / N` is a constant even for N = 0. */
static Node *build_logical(Parser *parser, NodeKind kind, Node *left, Node *right)
{
    left = convert_to_condition(parser, left);
    right = convert_to_condition(parser, right);
    if (left->kind == NODE_CONSTANT)
        return at_span(left->bits == (kind == NODE_OR) ? left : right,
                       span_join(left->span, right->span));
    return node_pair(parser, kind, left->type, left, right);
}

Node *build_binary(Parser *parser, const char *symbol, Node *left, Node *right)
{
    bool is_comma = symbol[0] == ',',
         has_void = left->type->kind == TYPE_VOID || right->type->kind == TYPE_VOID;
    Node *node = is_comma && has_void ? NULL
                                      : try_overloaded(parser, symbol, left, right,
                                                       span_join(left->span, right->span));
    if (node)
        return node;
    if (is_comma)
        return node_comma(parser, node_discarded(parser, left),
                          right->type->kind == TYPE_UNTYPED ? node_value(parser, right) : right);
    const Operator *sign = find_operator(symbol);
    assert(sign);
    /* && and || may not evaluate their right side, so they are no arithmetic. */
    if (sign->precedence <= operator_precedence("&&"))
        return build_logical(parser, sign->op == OP_OR ? NODE_OR : NODE_AND, left, right);
    if (sign->precedence == operator_precedence("<") && left->kind == NODE_ARITHMETIC &&
        left->op == OP_COMPARE && !left->is_parenthesised)
        parser_warn(parser, left->span, "comparisons do not chain; write 'a < b && b < c'");
    Node *left_value = convert_to_operand(parser, left),
         *right_value = convert_to_operand(parser, right);
    node = apply(parser, sign, left_value, right_value);
    if (!node)
        fail_operands(parser, symbol, left, right);
    return node;
}

/* `a += b` or `a++`. The place is evaluated once [expr.ass], so the new value reads it through
 * NODE_OLD. */
static Node *build_update(Parser *parser, const char *symbol, const Operator *sign, Node *place,
                          Node *operand)
{
    Node *value = convert_to_operand(parser, operand);
    if (!type_is_scalar(place->type) && place->type->kind != TYPE_ARRAY)
        fail_operands(parser, symbol, place, operand);
    check_assignable(parser, place);
    const Node *read = node_value(parser, place); /* A bit-field's is promoted. */
    Node *old = node_convert(parser,
                             node_new(parser, NODE_OLD,
                                      read->kind == NODE_CONVERT ? read->left->type : read->type,
                                      place->span),
                             read->type);
    Node *stand_in = value->kind == NODE_CONSTANT
                         ? value
                         : node_new(parser, NODE_OPERAND, value->type, value->span);
    Node *result = apply(parser, sign, old, stand_in);
    if (!result || place->type->kind == TYPE_ENUM ||
        (result->type->kind == TYPE_POINTER) != (old->type->kind == TYPE_POINTER))
        fail_operands(parser, symbol, place, operand);
    Node *update = node_pair(parser, NODE_UPDATE, place->type, place,
                             node_convert(parser, result, place->type));
    update->operand = value;
    return update;
}

/* An overloaded postfix operator is told from the prefix one by an extra int [over.inc]. */
Node *build_increment(Parser *parser, const char *symbol, Node *operand, bool is_postfix, Span span)
{
    Node *dummy = is_postfix ? node_integer(parser, type_basic(TYPE_INT), 0, span) : NULL;
    Node *node = try_overloaded(parser, symbol, operand, dummy, span);
    if (node)
        return node;
    if (!type_is_scalar(operand->type) && operand->type->kind != TYPE_ARRAY)
        fail_operands(parser, symbol, operand, NULL);
    node = build_update(parser, symbol, find_operator(symbol + 1), operand,
                        node_integer(parser, type_basic(TYPE_INT), 1, span));
    if (is_postfix) {
        node->is_postfix = true;
        node->category = CATEGORY_VALUE;
        node->type = type_unqualified(parser->arena, node->type);
    }
    return at_span(node, span);
}

/* A class that declares no operator= is assigned by copying its bytes. */
static bool assigns_plainly(Parser *parser, Type *type)
{
    if (type->kind != TYPE_RECORD)
        return true;
    type_require_complete(parser, type, here(parser));
    return !type->record->needs_assignment && !type->record->has_assignment &&
           !type->record->needs_destruction && !type->record->needs_copy;
}

/* A proxy's operator= may be const, since it changes only what the proxy refers to. */
static bool has_const_assignment(Parser *parser, const Record *record)
{
    Entities assignments = scope_find_inside(parser, record->scope, "operator=");
    array_each (entity, &assignments)
        if (entity_signature(*entity)->this_qualifiers & QUALIFIER_CONST)
            return true;
    return false;
}

Node *build_assignment(Parser *parser, const char *symbol, Node *left, Node *right)
{
    Span span = span_join(left->span, right->span);
    /* A compound assignment, such as "+=". */
    if (symbol[1]) {
        Node *overloaded = try_overloaded(parser, symbol, left, right, span);
        const Operator *sign =
            find_operator(arena_substring(parser->arena, symbol, strlen(symbol) - 1));
        if (!overloaded && !sign)
            fail_operands(parser, symbol, left, right);
        return overloaded ? overloaded : build_update(parser, symbol, sign, left, right);
    }
    if (assigns_plainly(parser, left->type)) {
        check_assignable(parser, left);
        Node *value = convert_implicitly(parser, right, left->type);
        return at_span(node_pair(parser, NODE_ASSIGN, left->type, left, value), span);
    }
    record_declare_implicit_members(parser, left->type->record);
    if (type_is_const(left->type) && !has_const_assignment(parser, left->type->record))
        check_assignable(parser, left);
    return build_method_call(parser, left, "operator=", nodes_of(parser, right, NULL));
}

static Type *common_result(Parser *parser, Node *left, Node *right)
{
    if (type_equal_unqualified(left->type, right->type))
        return type_unqualified(parser->arena, left->type);
    if (type_is_arithmetic(left->type) && type_is_arithmetic(right->type))
        return type_common(left->type, right->type);
    if (left->type->kind != TYPE_RECORD && right->type->kind != TYPE_RECORD)
        return common_pointer(parser, left, right);
    if (conversion_sequence(parser, right, left->type, true).rank < RANK_NONE)
        return type_unqualified(parser->arena, left->type);
    return conversion_sequence(parser, left, right->type, true).rank < RANK_NONE
               ? type_unqualified(parser->arena, right->type)
               : NULL;
}

/* A bit-field has no address to choose between. */
static bool is_plain_place(const Node *node)
{
    return node->category == CATEGORY_LVALUE && node->type->kind != TYPE_UNTYPED &&
           !(node->kind == NODE_MEMBER && node->member->bit_count);
}

/* What std::move() gives, or a part of a temporary. */
static bool is_moved_place(const Node *node)
{
    return node->category == CATEGORY_EXPIRING &&
           !(node->kind == NODE_MEMBER && node->member->bit_count);
}

static bool is_throw(const Node *node)
{
    return node->kind == NODE_THROW;
}

/* An arm that throws takes the type and the category of the other [expr.cond]. */
static Node *throwing_arm(Parser *parser, Node *thrown, const Node *other)
{
    Node *never_made;
    if (other->category != CATEGORY_VALUE) {
        Type *pointer = type_pointer(parser->arena, other->type);
        never_made = node_dereference(parser, node_integer(parser, pointer, 0, thrown->span));
        never_made->category = other->category;
    } else if (type_is_scalar(other->type)) {
        never_made = node_integer(parser, other->type, 0, thrown->span);
    } else {
        never_made = node_new(parser, NODE_AGGREGATE, other->type, thrown->span);
    }
    return node_comma(parser, thrown, never_made);
}

/* A variable of a derived class, beside one of its base, stands for its base part. */
static Node *as_base_of(Parser *parser, Node *place, const Node *other)
{
    if (!is_plain_place(place) || !is_plain_place(other) ||
        type_base_distance(place->type, other->type) <= 0)
        return place;
    return node_retyped(parser, place,
                        type_qualified(parser->arena, other->type, place->type->qualifiers));
}

/* Two places of one type give a place, so `(c ? a : b) = 1` works. Anything else gives a value
 * of a common type [expr.cond]. */
Node *build_conditional(Parser *parser, Node *condition, Node *left, Node *right)
{
    Span span = span_join(condition->span, right->span);
    condition = convert_to_condition(parser, condition);
    if (is_throw(left) && right->type->kind != TYPE_VOID)
        left = throwing_arm(parser, left, right);
    if (is_throw(right) && left->type->kind != TYPE_VOID)
        right = throwing_arm(parser, right, left);
    left = as_base_of(parser, left, right);
    right = as_base_of(parser, right, left);
    bool are_moved = is_moved_place(left) && is_moved_place(right);
    if ((are_moved || (is_plain_place(left) && is_plain_place(right))) &&
        type_equal_unqualified(left->type, right->type)) {
        Node *place = node_choice(parser, condition, left, right, span);
        place->category = left->category;
        place->type = type_qualified(parser->arena, left->type, right->type->qualifiers);
        return place;
    }
    left = node_value(parser, left);
    right = node_value(parser, right);
    Type *type = common_result(parser, left, right);
    if (!type)
        parser_fail(parser, span, "the two results of '?:' do not agree: '%s' and '%s'",
                    spell(parser, left->type), spell(parser, right->type));
    if (type->kind != TYPE_VOID) {
        left = convert_implicitly(parser, left, type);
        right = convert_implicitly(parser, right, type);
    }
    return node_choice(parser, condition, left, right, span);
}

/* `a[i]` is `*(a + i)`, so `i[a]` is legal too [expr.sub]. */
Node *build_index(Parser *parser, Node *array, Node *index, Span span)
{
    Node *overloaded =
        array->type->kind == TYPE_RECORD ? try_overloaded(parser, "[]", array, index, span) : NULL;
    if (overloaded)
        return overloaded;
    Node *pointer = convert_to_operand(parser, array), *offset = convert_to_operand(parser, index);
    if (offset->type->kind == TYPE_POINTER && type_is_integer(pointer->type)) {
        Node *first = node_statement(parser, NODE_SEQUENCE, span);
        if (pointer->kind != NODE_CONSTANT)
            pointer = node_remember(parser, first, pointer);
        return build_index(parser, node_comma(parser, first, offset), pointer, span);
    }
    if (pointer->type->kind != TYPE_POINTER)
        fail_not_indexable(parser, array, span);
    if (!type_is_integer(offset->type))
        fail_index(parser, index);
    if (index->kind == NODE_COMMA && !index->is_parenthesised &&
        index->left->type->kind != TYPE_VOID)
        parser_warn(parser, index->span,
                    "only the last of these indices counts; write [row][column]");
    Node *element = follow_pointer(parser, step_pointer(parser, pointer, offset, 1), span);
    if (array->type->kind == TYPE_ARRAY && array->category == CATEGORY_VALUE)
        element->category = CATEGORY_EXPIRING;
    return element;
}
