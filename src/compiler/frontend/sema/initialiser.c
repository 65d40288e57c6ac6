/* The first value of an object: by default, from arguments, or from a list in braces. */
#include "compiler/frontend/sema/initialiser.h"

#include "compiler/ast/span.h"
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/exceptions.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"

/* In C++17, one that is `= default` or `= delete` does not count, unless it is explicit. */
static bool has_provided_constructor(const Record *record)
{
    if (!record->has_constructors || record->inherits_constructors)
        return record->has_constructors;
    for (const Entity *own = scope_own(record->scope, CONSTRUCTOR_NAME); own; own = own->next) {
        const Routine *constructor = entity_signature(own);
        if (constructor->is_explicit || !(constructor->is_generated || constructor->is_deleted))
            return true;
    }
    return false;
}

/* An aggregate takes its members' values from a list, with no constructor [dcl.init.aggr]. */
static bool type_is_aggregate(Type *type)
{
    if (type->kind != TYPE_RECORD)
        return type->kind == TYPE_ARRAY;
    return !has_provided_constructor(type->record) && !type->record->has_hidden_members &&
           !type->record->vtable;
}

/* A bit-field is written by changing part of a word, so that word must start as something. */
void aggregate_add(Parser *parser, Node *aggregate, uint64_t offset, const Member *member,
                   Node *value)
{
    assert(aggregate->kind == NODE_AGGREGATE);
    Node *element = node_wrap(parser, NODE_ELEMENT, value->type, value);
    reference_part_destructor(parser, value->type, value->span);
    element->bits = offset;
    element->member = member;
    aggregate->zeroes_first |= member && member->bit_count;
    node_append(parser, aggregate, element);
}

static Node *zeros(Parser *parser, Type *type, Span span)
{
    if (type_is_scalar(type))
        return node_integer(parser, type, 0, span);
    Node *node = node_new(parser, NODE_AGGREGATE, type_unqualified(parser->arena, type), span);
    node->zeroes_first = true;
    return node;
}

Node *initialise_elements(Parser *parser, Type *element, Node *value, Node *count)
{
    reference_part_destructor(parser, element, value->span);
    int64_t known = count->kind == NODE_CONSTANT ? (int64_t)count->bits : NONE;
    Node *node =
        node_pair(parser, NODE_REPEAT, type_array(parser->arena, element, known), value, count);
    node->object = object_new(parser, NULL, type_basic(TYPE_UNSIGNED_LONG), value->span);
    return node;
}

/* True for a trivial copy or move constructor [class.copy.ctor]. */
static bool copies_bytes(const Routine *constructor)
{
    const Types *list = &constructor->type->list;
    return constructor->is_generated && !constructor->owner->needs_copy && list->count == 1 &&
           type_without_reference(list->items[0])->record == constructor->owner;
}

static Node *build_construction(Parser *parser, Type *type, OverloadCall *call,
                                Routine *constructor)
{
    parser_check_stack(parser, call->span);
    overload_check(parser, call, constructor);
    type = type_unqualified(parser->arena, type);
    Nodes arguments =
        convert_arguments(parser, constructor->type, constructor, &call->arguments, call->span);
    if (copies_bytes(constructor))
        return node_wrap(parser, NODE_LOAD, type, node_referent(parser, arguments.items[0]));
    routine_note_call(parser, constructor, call->span);
    Node *node = node_new(parser, NODE_CONSTRUCT, type, call->span);
    node->routine = constructor;
    node->list = arguments;
    return node;
}

static OverloadCall constructor_call(Parser *parser, Type *type, Nodes arguments, Span span)
{
    return (OverloadCall){.candidates = record_constructors(parser, type->record),
                          .arguments = arguments,
                          .span = span};
}

static Node *construct(Parser *parser, Type *type, OverloadCall call)
{
    Routine *constructor = overload_choose(parser, &call);
    if (!constructor)
        fail_call(parser, &call);
    return build_construction(parser, type, &call, constructor);
}

bool can_be_made_from(Parser *parser, Type *type, Node *from)
{
    if (from->type->record != type->record)
        return conversion_sequence(parser, from, type, true).rank < RANK_NONE;
    if (!type->record->needs_copy)
        return true;
    OverloadCall call = constructor_call(parser, type, nodes_of(parser, from, NULL), from->span);
    return overload_choose(parser, &call) != NULL;
}

bool type_has_default(Parser *parser, Type *type)
{
    OverloadCall call = constructor_call(parser, type, (Nodes){0}, here(parser));
    return overload_choose(parser, &call) != NULL;
}

/* `= default` on a class whose parts need nothing leaves the bytes as they are. */
static bool does_nothing(const Routine *constructor)
{
    const Record *record = constructor->owner;
    if (!constructor->is_generated || constructor->formals.count || record->base || record->vtable)
        return false;
    array_each (member, &record->members)
        if ((*member)->initialiser.token || type_innermost((*member)->type)->kind == TYPE_RECORD)
            return false;
    return true;
}

Node *initialise_by_default(Parser *parser, Type *type, Span span)
{
    if (type->kind == TYPE_ARRAY) {
        Node *each = initialise_by_default(parser, type->target, span);
        return each
                   ? initialise_elements(parser, type->target, each,
                                         node_size(parser, (uint64_t)MAXIMUM(type->count, 0), span))
                   : NULL;
    }
    if (type->kind != TYPE_RECORD)
        return NULL;
    type_require_complete(parser, type, span);
    if (!type->record->needs_construction)
        return NULL;
    Node *node = construct(parser, type, constructor_call(parser, type, (Nodes){0}, span));
    return does_nothing(node->routine) ? NULL : node;
}

/* Value-initialisation [dcl.init], `T()`: zeros, unless a constructor that the user wrote
 * decides otherwise. */
static Node *initialise_as_empty(Parser *parser, Type *type, Span span)
{
    if (type_is_reference(type))
        parser_fail(parser, span, "a reference needs something to refer to");
    if (type->kind == TYPE_VOID)
        return node_statement(parser, NODE_SEQUENCE, span);
    type_require_complete(parser, type, span);
    Node *node = initialise_by_default(parser, type, span);
    if (!node)
        return zeros(parser, type, span);
    /* Without a constructor of the user's, the object is cleared first. */
    Node *each = node;
    while (each->kind == NODE_REPEAT)
        each = each->left;
    each->zeroes_first = each->routine->is_generated;
    return node;
}

/* A template, or one that takes a derived class, may fit better than the copy constructor. */
static bool has_competing_constructor(const Record *record, const Node *from)
{
    if (!record->has_constructors || (from->type->qualifiers & QUALIFIER_VOLATILE))
        return false;
    for (const Entity *own = scope_own(record->scope, CONSTRUCTOR_NAME); own; own = own->next)
        if (!span_is_system(own->span) && (own->template || from->type->record != record))
            return true;
    return false;
}

/* A value of the same class is built right in its final place, with no copy. C++17 guarantees
 * that [dcl.init]. */
static Node *copy_class(Parser *parser, Type *type, Node *from, bool is_direct)
{
    if (from->category == CATEGORY_VALUE && from->type->record == type->record)
        return from;
    if (!type->record->needs_copy && !has_competing_constructor(type->record, from)) {
        Node *place = node_materialise(parser, from);
        return node_wrap(parser, NODE_LOAD, type_unqualified(parser->arena, type), place);
    }
    OverloadCall call = constructor_call(parser, type, nodes_of(parser, from, NULL), from->span);
    call.forbids_explicit = !is_direct;
    return construct(parser, type, call);
}

/* By a converting constructor, or else by a conversion operator [over.match.copy]. */
Node *initialise_class(Parser *parser, Type *type, Node *from)
{
    assert(type->kind == TYPE_RECORD);
    if (from->kind == NODE_COMMA && from->is_parenthesised && type_known_as(type) == KNOWN_DIM3)
        parser_warn(parser, from->span, "only the last of these values counts; write dim3(x, y)");
    type_require_complete(parser, type, from->span);
    if (from->type->kind == TYPE_RECORD && type_is_complete(parser, from->type) &&
        type_base_distance(from->type, type) != NONE)
        return copy_class(parser, type, from, false);
    OverloadCall call = constructor_call(parser, type, nodes_of(parser, from, NULL), from->span);
    call.forbids_explicit = call.forbids_user_conversions = true;
    Routine *constructor = overload_choose(parser, &call);
    Node *node = constructor ? build_construction(parser, type, &call, constructor)
                             : convert_by_operator(parser, from, type, false);
    if (!node)
        fail_conversion(parser, from, type);
    return node;
}

Node *initialise_directly(Parser *parser, Type *type, Nodes arguments, Span span)
{
    if (!arguments.count)
        return initialise_as_empty(parser, type, span);
    Node *first = arguments.items[0];
    if (type->kind != TYPE_RECORD) {
        if (arguments.count > 1)
            parser_fail(parser, span, "a '%s' is made from one value, not %d", spell(parser, type),
                        arguments.count);
        Node *converted = convert_by_operator(parser, first, type, true);
        return converted ? converted : convert_implicitly(parser, first, type);
    }
    type_require_complete(parser, type, span);
    if (arguments.count == 1 && first->type->record == type->record)
        return copy_class(parser, type, first, true);
    OverloadCall call = constructor_call(parser, type, arguments, span);
    Routine *constructor = overload_choose(parser, &call);
    /* What a conversion gives is the object itself, and g++ does not copy it again. */
    bool only_copies =
        constructor && constructor->type->list.count == 1 &&
        type_base_distance(first->type, type) == NONE &&
        type_without_reference(constructor->type->list.items[0])->record == type->record;
    Node *converted = (!constructor || only_copies) && arguments.count == 1
                          ? convert_by_operator(parser, first, type, true)
                          : NULL;
    if (only_copies && !converted && !call.ambiguous_with)
        return convert_implicitly(parser, first, type);
    if (!constructor && !converted)
        fail_call(parser, &call);
    return converted ? converted : build_construction(parser, type, &call, constructor);
}

Node *initialise_as_copy(Parser *parser, Type *type, Node *place)
{
    if (type_is_reference(type) && type_is_reference(place->type))
        return node_wrap(parser, NODE_LOAD, type, place);
    if (type->kind != TYPE_ARRAY)
        return convert_implicitly(parser, place, type);
    if (type_is_plain(type))
        return node_wrap(parser, NODE_LOAD, type, place);
    Node *node = initialise_elements(parser, type->target, place,
                                     node_size(parser, (uint64_t)type->count, place->span));
    node->left = initialise_as_copy(
        parser, type->target,
        node_element(parser, place, node_object(parser, node->object, place->span)));
    return node;
}

static bool is_text_array(Type *type)
{
    return type->kind == TYPE_ARRAY && type->target->kind >= TYPE_CHAR &&
           type->target->kind <= TYPE_UNSIGNED_CHAR;
}

Node *initialise_from_string(Parser *parser, Type *type, Node *string)
{
    assert(string->kind == NODE_STRING);
    int64_t needed = string->type->count;
    if (!is_text_array(type))
        fail_conversion(parser, string, type);
    if (type->count != NONE && type->count < needed)
        parser_fail(parser, string->span,
                    "this string needs %d bytes with its closing zero, but the array has %d",
                    (int)needed, (int)type->count);
    Node *node = node_new(
        parser, NODE_AGGREGATE,
        type->count == NONE ? type_array(parser->arena, type->target, needed) : type, string->span);
    node->zeroes_first = node->type->count > needed;
    aggregate_add(parser, node, 0, NULL, node_wrap(parser, NODE_LOAD, string->type, string));
    return node;
}

/* A member's default is read anew for each constructor, where it can see `this`. */
Node *initialise_member_by_default(Parser *parser, const Member *member, Object *self, Span span)
{
    if (!member->initialiser.token)
        return initialise_as_empty(parser, member->type, span);
    Context outer = parser->at;

    parser_descend(parser);
    parser->at.token = member->initialiser.token;
    parser->at.split = 0;
    parser->at.scope = scope_new(parser, SCOPE_BLOCK, member->initialiser.scope);
    scope_add(parser, parser->at.scope,
              (Entity){.kind = ENTITY_OBJECT, .name = "this", .object = self});
    Node *value = parse_initialiser_for(parser, member->type);
    parser->at = outer;
    return value;
}

/* The values of a list that are still to be placed. Inner braces may be left out. */
typedef struct Supply {
    const Nodes *items;
    int next;
    Span span;
} Supply;

static Node *fill_aggregate(Parser *parser, Type *type, Supply *supply, bool owns_list);

/* Brace elision [dcl.init.aggr]: where the next value cannot be the whole of an inner aggregate,
 * that takes as many values as it needs. */
static Node *take_value(Parser *parser, Type *type, Supply *supply)
{
    Node *item = supply->items->items[supply->next];
    if (item->kind == NODE_DESIGNATED) {
        supply->next++;
        return convert_implicitly(parser, item->left, type);
    }
    bool is_whole =
        item->kind == NODE_BRACES || !type_is_aggregate(type) ||
        (type->kind == TYPE_RECORD ? conversion_sequence(parser, item, type, true).rank < RANK_NONE
                                   : item->kind == NODE_STRING && is_text_array(type));
    int before = supply->next;
    Node *value = is_whole ? NULL : fill_aggregate(parser, type, supply, false);
    if (supply->next > before)
        return value;
    supply->next++;
    return convert_implicitly(parser, item, type);
}

static const Node *next_designator(const Supply *supply)
{
    const Node *item =
        supply->next < supply->items->count ? supply->items->items[supply->next] : NULL;
    return item && item->kind == NODE_DESIGNATED ? item : NULL;
}

static bool has_value(const Supply *supply, bool owns_list)
{
    return supply->next < supply->items->count && (owns_list || !next_designator(supply));
}

/* Elements without a value are value-initialised, which is why `int a[100] = {0}` clears them
 * all. */
static void fill_array(Parser *parser, Node *array, Supply *supply, bool owns_list)
{
    Type *element = array->type->target;
    int64_t limit = array->type->count != NONE
                        ? array->type->count
                        : (int64_t)(MAX_OBJECT_BYTES / MAXIMUM(type_size(element), 1));
    int64_t index = 0, end = 0;
    for (; has_value(supply, owns_list); end = MAXIMUM(end, index)) {
        const Node *designator = next_designator(supply);
        if (designator && !designator->right)
            parser_fail(parser, designator->span, "an array has no member '%s'", designator->text);
        if (designator)
            index = constant_integer(designator->right);
        array->zeroes_first |= designator != NULL;
        if (index < 0 || index >= limit)
            break;
        aggregate_add(parser, array, (uint64_t)index++ * type_size(element), NULL,
                      take_value(parser, element, supply));
    }
    if (array->type->count == NONE)
        array->type = type_array(parser->arena, element, end);
    if (end == array->type->count)
        return;
    Node *rest = initialise_as_empty(
        parser, type_array(parser->arena, element, array->type->count - end), supply->span);
    if (rest->kind == NODE_AGGREGATE)
        array->zeroes_first = true;
    else
        aggregate_add(parser, array, (uint64_t)end * type_size(element), NULL, rest);
}

static int designated_member(Parser *parser, const Record *record, const Node *designator)
{
    for (int i = 0; i < record->members.count && designator->text; i++)
        if (record->members.items[i]->name &&
            string_equal(record->members.items[i]->name, designator->text))
            return i;
    const Entity *inner = designator->text ? scope_own(record->scope, designator->text) : NULL;
    if (inner && inner->kind == ENTITY_MEMBER)
        parser_unsupported(parser, designator->span,
                           "designating a member of an anonymous struct or union is not supported");
    name_fail_undeclared(parser,
                         &(QualifiedName){.text = designator->text ? designator->text : "[]",
                                          .span = designator->span,
                                          .qualifier = record->scope});
}

/* A member without a value gets its default member initialiser, which may use the members before
 * it through `self`. */
static void fill_record(Parser *parser, Node *aggregate, Supply *supply, bool owns_list)
{
    const Record *record = aggregate->type->record;
    int count = record->members.count, given = 0;
    Node **values = arena_array(parser->arena, Node *, count + 1);
    /* Since C++17 a base takes the first value, as if it were a member. */
    if (record->base)
        aggregate_add(parser, aggregate, 0, NULL,
                      has_value(supply, false)
                          ? take_value(parser, record->base, supply)
                          : initialise_as_empty(parser, record->base, supply->span));
    for (int i = 0; has_value(supply, owns_list) && !(record->is_union && given); i++, given++) {
        if (next_designator(supply))
            i = designated_member(parser, record, next_designator(supply));
        if (i >= count)
            break;
        Type *type = record->members.items[i]->type;
        values[i] = take_value(parser, type, supply);
        if (type->kind == TYPE_ARRAY && type->count == NONE && values[i]->type->count)
            parser_unsupported(parser, values[i]->span,
                               "giving values to a member array without a size is not supported");
    }
    aggregate->zeroes_first |= record->is_union;
    Object *self =
        object_new(parser, NULL, type_pointer(parser->arena, record->type), supply->span);
    for (int i = 0; i < count; i++) {
        const Member *member = record->members.items[i];
        if (!values[i] && (!record->is_union || (!given && member->initialiser.token)) &&
            (member->type->kind != TYPE_ARRAY || member->type->count != NONE))
            values[i] = initialise_member_by_default(parser, member, self, supply->span);
        if (values[i])
            aggregate_add(parser, aggregate, member->offset, member, values[i]);
    }
    aggregate->object = self->mentions ? self : NULL;
}

static Node *fill_aggregate(Parser *parser, Type *type, Supply *supply, bool owns_list)
{
    assert(type_is_aggregate(type));
    Node *node = node_new(parser, NODE_AGGREGATE,
                          type->kind == TYPE_ARRAY ? type : type_unqualified(parser->arena, type),
                          supply->span);
    parser_descend(parser);
    (type->kind == TYPE_ARRAY ? fill_array : fill_record)(parser, node, supply, owns_list);
    parser_ascend(parser);
    if (owns_list && supply->next < supply->items->count)
        parser_fail(parser, supply->items->items[supply->next]->span,
                    "there are more values here than '%s' holds", spell(parser, type));
    return node;
}

/* A std::initializer_list is the address and the length of a hidden array. */
static Node *build_initializer_list(Parser *parser, Type *type, Type *element, Node *braces)
{
    Type *array = type_array(parser->arena, element, braces->list.count);
    type_require_complete(parser, element, braces->span);
    Node *values = node_new(parser, NODE_AGGREGATE, array, braces->span);
    for (int i = 0; i < braces->list.count; i++)
        aggregate_add(parser, values, (uint64_t)i * type_size(element), NULL,
                      convert_implicitly(parser, braces->list.items[i], element));
    Node *list =
        node_new(parser, NODE_AGGREGATE, type_unqualified(parser->arena, type), braces->span);
    if (type_size(type) != 2 * sizeof(uint64_t))
        parser_fail(parser, braces->span, "this is not the standard initializer_list");
    aggregate_add(parser, list, 0, NULL, node_value(parser, values));
    aggregate_add(parser, list, sizeof(uint64_t), NULL,
                  node_size(parser, (uint64_t)braces->list.count, braces->span));
    return list;
}

static bool takes_list(const Entity *constructor)
{
    const Types *list = &entity_signature(constructor)->type->list;
    Type *first = list->count ? type_without_reference(list->items[0]) : NULL;
    return first && type_known_as(first) == KNOWN_INITIALIZER_LIST;
}

static bool holds_one_of(const Node *braces, Type *type)
{
    return braces->list.count == 1 && type->kind == TYPE_RECORD &&
           braces->list.items[0]->type->record == type->record;
}

/* In `T{{x}}`, the inner braces are not meant to make another T to be copied [over.best.ics]. */
static void prefer_converting(Parser *parser, const Record *record, OverloadCall *call)
{
    OverloadCall trial = *call;
    if (!overload_choose(parser, &trial) || !trial.ambiguous_with)
        return;
    call->candidates = (Entities){0};
    array_each (entity, &trial.candidates) {
        const Types *list = &entity_signature(*entity)->type->list;
        if (!list->count || type_without_reference(list->items[0])->record != record)
            arena_push(parser->arena, &call->candidates, *entity);
    }
    if (!call->candidates.count)
        call->candidates = trial.candidates;
}

/* Constructors that take an initializer_list come first [over.match.list]. That is why
 * `vector<int>{3, 4}` has two elements, and `vector<int>(3, 4)` three. */
static Node *construct_from_braces(Parser *parser, Type *type, Node *braces, bool is_direct)
{
    OverloadCall call = constructor_call(parser, type, braces->list, braces->span);
    OverloadCall as_list = {.arguments = nodes_of(parser, braces, NULL), .span = braces->span};
    array_each (entity, &call.candidates)
        if (takes_list(*entity))
            arena_push(parser->arena, &as_list.candidates, *entity);
    Routine *constructor = overload_choose(parser, &as_list);
    if (constructor)
        return build_construction(parser, type, &as_list, constructor);
    if (holds_one_of(braces, type))
        return copy_class(parser, type, braces->list.items[0], is_direct);
    call.forbids_explicit = !is_direct;
    if (braces->list.count == 1 && braces->list.items[0]->kind == NODE_BRACES)
        prefer_converting(parser, type->record, &call);
    Node *node = construct(parser, type, call);
    node->is_in_order = true;
    return node;
}

/* List-initialisation [dcl.init.list]. */
Node *initialise_from_braces(Parser *parser, Type *type, Node *braces, bool is_direct)
{
    assert(braces->kind == NODE_BRACES);
    Node *only = braces->list.count == 1 ? braces->list.items[0] : NULL;
    if (type->kind != TYPE_ARRAY && !type_is_reference(type))
        type_require_complete(parser, type, braces->span);
    Type *element = initializer_list_element(type);
    if (element)
        return build_initializer_list(parser, type, element, braces);
    if (only && only->kind == NODE_STRING && is_text_array(type))
        return initialise_from_string(parser, type, only);
    if (holds_one_of(braces, type) && type_is_aggregate(type))
        return copy_class(parser, type, only, is_direct);
    if (type_is_aggregate(type))
        return fill_aggregate(parser, type, &(Supply){.items = &braces->list, .span = braces->span},
                              true);
    if (type->kind != TYPE_RECORD || !braces->list.count)
        return initialise_directly(parser, type, braces->list, braces->span);
    return construct_from_braces(parser, type, braces, is_direct);
}
