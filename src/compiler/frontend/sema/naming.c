/* What a name means as an expression, by itself [expr.prim.id] or after "." or "->" [expr.ref].
 * Lookup has found the entity; this builds the node that reaches it. */
#include "compiler/ast/span.h"
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/initialiser.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/operators.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/templates/templates.h"

static Node *special_value(Parser *parser, const char *name, Type *type, Span span)
{
    int special = 0;
    while (special < SPECIAL_CLOCK && !string_equal(special_name(special), name))
        special++;
    bool is_wide = special >= SPECIAL_ACTIVE_MASK;
    Node *node = node_new(parser, NODE_SPECIAL,
                          type_basic(is_wide ? TYPE_UNSIGNED_LONG : TYPE_UNSIGNED), span);
    node->variant = special;
    node->text = name;
    return node_convert(parser, node, type);
}

/* threadIdx is a struct made on the spot. Naming one of its members keeps only that one. */
static Node *build_special(Parser *parser, const Object *object, Span span)
{
    const Routine *routine = parser->at.routine;
    if (routine && routine->sides == ON_HOST && !parser->at.unevaluated && !span_is_system(span))
        parser_fail(parser, span,
                    "'%s' exists only on the GPU, and '%s' runs on the host; is "
                    "__global__ or __device__ missing?",
                    object->name, routine->name);
    if (object->type->kind != TYPE_RECORD)
        return special_value(parser, object->special, object->type, span);
    Node *whole = node_new(parser, NODE_AGGREGATE, object->type, span);
    whole->text = object->name;
    array_each (member, &object->type->record->members) {
        const char *name = arena_format(parser->arena, "%s.%s", object->special, (*member)->name);
        aggregate_add(parser, whole, (*member)->offset, *member,
                      special_value(parser, name, (*member)->type, span));
    }
    return whole;
}

/* A lambda may use a constant of the function around it without capturing it, since only its
 * value is needed. */
Node *build_variable(Parser *parser, Object *object, Span span)
{
    if (object->special)
        return build_special(parser, object, span);
    if (object->failure)
        parser_raise(parser, object->failure);
    if (type_has_auto(object->type))
        parser_fail(parser, span, "'%s' is used in its own initial value", object->name);
    Node *node = node_object(parser, object, span);
    if (parser->at.unevaluated)
        return node;
    object->is_referenced = true;
    object->mentions++;
    if (object->is_thread_local)
        return use_thread_local(parser, node, object);
    if (object->is_static || object->owner == parser->at.routine)
        return node;
    if (!object->constant)
        parser_fail(parser, span,
                    "'%s' belongs to the enclosing function; a lambda must capture it, "
                    "as in [=] or [&]",
                    object->name);
    return node_value(parser, node);
}

Node *build_this(Parser *parser, Span span)
{
    Entity *entity = scope_find_first(parser, "this");
    if (!entity)
        parser_fail(parser, span,
                    "there is no object here: 'this' and members need a method that is not static");
    return node_value(parser, build_entity(parser, entity, span));
}

/* A bare member means `this->member`, and a capture is a member of the lambda's object. In
 * sizeof or decltype no object is needed, so a null pointer stands in. */
static Node *build_own_member(Parser *parser, const Entity *entity, Span span)
{
    Node *pointer;
    if (entity->kind == ENTITY_CAPTURE && parser->at.routine &&
        parser->at.routine->owner == entity->type->record)
        pointer = node_value(parser, node_object(parser, parser->at.routine->this_object, span));
    else if (parser->at.unevaluated)
        pointer = node_integer(
            parser, type_pointer(parser->arena, entity->owner ? entity->owner->type : entity->type),
            0, span);
    else if (entity->kind == ENTITY_CAPTURE && entity->member->constant)
        return node_copy(parser, entity->member->constant);
    else if (entity->kind == ENTITY_CAPTURE)
        parser_fail(parser, span, "this lambda must capture '%s' too", entity->name);
    else
        pointer = build_this(parser, span);
    if (entity->kind == ENTITY_MEMBER && entity->owner &&
        type_base_distance(pointer->type->target, entity->owner->type) == NONE)
        parser_fail(parser, span, "'%s' needs an object of type '%s'", entity->name,
                    entity->owner->full_name);
    return node_member(parser, node_dereference(parser, pointer), entity->member);
}

/* A template's argument that is the address of a function or a variable. */
static Node *build_address_value(Parser *parser, const Storage *storage, Type *type, Span span)
{
    Node *place = storage->routine  ? node_routine(parser, storage->routine, span)
                  : storage->object ? node_object(parser, storage->object, span)
                                    : node_copy(parser, storage->string);
    return node_wrap(parser, NODE_ADDRESS, type, place);
}

/* An enumerator, or a template's non-type argument [temp.arg.nontype]. */
static Node *build_value(Parser *parser, Type *value, Span span)
{
    if (value->kind != TYPE_VALUE)
        parser_unsupported(parser, span, "a template parameter in this place is not supported");
    const Storage *storage = value->target->kind == TYPE_POINTER
                                 ? storage_at(parser->unit, (uint64_t)value->count)
                                 : NULL;
    if (storage && (storage->routine || storage->object || storage->string))
        return build_address_value(parser, storage, value->target, span);
    return node_integer(parser, value->target, value->count, span);
}

Node *build_entity(Parser *parser, Entity *entity, Span span)
{
    entity_check_use(parser, entity, span);
    switch (entity->kind) {
    case ENTITY_OBJECT:
        /* A template's static member may be defined outside its class. */
        if (entity->owner && entity->object->is_extern)
            instantiate_outside_members(parser, entity->owner);
        return build_variable(parser, entity->object, span);
    case ENTITY_VALUE: return build_value(parser, entity->type, span);
    case ENTITY_MEMBER:
    case ENTITY_CAPTURE: return build_own_member(parser, entity, span);
    case ENTITY_PACK:
        parser_fail(parser, span, "the pack '%s' must be expanded with '...'", entity->name);
    case ENTITY_NAMESPACE:
        parser_fail(parser, span, "'%s' is a namespace; '::' should follow it", entity->name);
    default: parser_fail(parser, span, "'%s' is a type, but a value is needed here", entity->name);
    }
}

/* `threadIdx.x` reads one special register, rather than build all three. */
static Node *special_member(const Node *special, const Member *member)
{
    array_each (element, &special->list)
        if ((*element)->member == member)
            return (*element)->left;
    return NULL;
}

/* Naming a static member through such an object evaluates nothing, and can be a constant. */
static bool names_variable(const Node *node)
{
    while (node->kind == NODE_MEMBER || node->kind == NODE_DEREFERENCE || node->kind == NODE_LOAD)
        node = node->left;
    return node->kind == NODE_OBJECT;
}

Node *build_member(Parser *parser, Node *object, const QualifiedName *name)
{
    assert(object->type->kind == TYPE_RECORD);
    Span span = span_join(object->span, name->span);
    if (!name->found.count) {
        QualifiedName missing = *name;
        missing.qualifier = object->type->record->scope;
        name_fail_undeclared(parser, &missing);
    }
    Entity *entity = name->found.items[0];
    Node *node;
    /* A method stays a set of overloads until its arguments are known. */
    if (entity_is_function(entity)) {
        node = node_wrap(parser, NODE_OVERLOADS, type_basic(TYPE_UNTYPED), object);
        node->name = arena_copy(parser->arena, name, sizeof *name);
    } else if (entity->kind != ENTITY_MEMBER) {
        node = build_entity(parser, entity, span);
        if (!names_variable(object))
            node = node_comma(parser, node_discarded(parser, object), node);
    } else if (type_base_distance(object->type, entity->owner->type) == NONE) {
        parser_fail(parser, span, "'%s' is not a member of '%s'", name->text,
                    spell(parser, object->type));
    } else if (object->kind == NODE_AGGREGATE && object->text) {
        node = special_member(object, entity->member);
    } else {
        entity_check_use(parser, entity, name->span);
        node = node_member(parser, node_materialise(parser, object), entity->member);
    }
    node->span = span;
    return node;
}

Node *follow_arrow(Parser *parser, Node *pointer, Span span)
{
    for (int steps = 0; pointer->type->kind == TYPE_RECORD && steps < MAX_NESTING; steps++) {
        Node *next = build_operator_call(parser, "->", nodes_of(parser, pointer, NULL), span);
        if (!next)
            parser_fail(parser, span, "'%s' is not a pointer; use '.' instead of '->'",
                        parser_quote(parser, pointer->span));
        pointer = next;
    }
    return build_unary(parser, "*", pointer, pointer->span);
}

Node *build_method_call(Parser *parser, Node *object, const char *text, Nodes arguments)
{
    QualifiedName name = {.text = text,
                          .span = object->span,
                          .found = scope_find_inside(parser, object->type->record->scope, text)};
    return build_call(parser, build_member(parser, object, &name), arguments, object->span);
}
