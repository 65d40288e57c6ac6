/* Names for the parts of one hidden variable: structured bindings and anonymous unions. */
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/constexpr/constant.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/call.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/operators.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/templates/templates.h"

/* Of an array, an element; of a std::tuple or std::array, an item; of a struct, a member. */
static Nodes parts_of(Parser *parser, Node *whole)
{
    Nodes parts = {0};
    Type *type = whole->type;
    for (int i = 0; type->kind == TYPE_ARRAY && i < MINIMUM(type->count, MAX_NESTING); i++)
        arena_push(
            parser->arena, &parts,
            build_index(parser, whole, node_size(parser, (uint64_t)i, whole->span), whole->span));
    if (type->kind == TYPE_ARRAY)
        return parts;
    if (type->kind != TYPE_RECORD || type->record->has_hidden_members)
        parser_unsupported(parser, whole->span,
                           "structured bindings of such a type are not supported");
    if (type->record->base && !type->record->members.count)
        return parts_of(parser, node_retyped(parser, whole,
                                             type_qualified(parser->arena, type->record->base,
                                                            type->qualifiers)));
    array_each (member, &type->record->members) {
        Node *part = node_member(parser, whole, *member);
        bool holds_rest = (*member)->known == KNOWN_ELEMENTS;
        Nodes more = holds_rest ? parts_of(parser, part) : nodes_of(parser, part, NULL);
        array_each (each, &more)
            arena_push(parser->arena, &parts, *each);
    }
    return parts;
}

/* The `value` of std::tuple_size for one of the user's classes, or NONE where it has none. */
static int64_t tuple_size_of(Parser *parser, const Node *whole)
{
    const Entity *std = scope_own(parser->global, "std");
    const Entity *trait = std && std->scope ? scope_own(std->scope, "tuple_size") : NULL;
    if (!trait || !trait->template || whole->type->kind != TYPE_RECORD ||
        !type_is_users_class(whole->type))
        return NONE;
    Types arguments = {0};
    arena_push(parser->arena, &arguments, type_unqualified(parser->arena, whole->type));
    Type *size = instantiate_type(parser, trait->template, &arguments, whole->span);
    Entities value = type_is_complete(parser, size)
                         ? scope_find_inside(parser, size->record->scope, "value")
                         : (Entities){0};
    if (!value.count)
        return NONE;
    Node *count = node_value(parser, build_entity(parser, value.items[0], whole->span));
    return constant_integer(require_constant(parser, count, NEEDED_FOR_TEMPLATE_ARGUMENT));
}

/* `whole.get<index>()` if there is such a method, and otherwise `get<index>(whole)`. */
static Node *call_get(Parser *parser, Node *whole, int64_t index)
{
    QualifiedName name = {.text = "get",
                          .span = whole->span,
                          .found = scope_find_inside(parser, whole->type->record->scope, "get"),
                          .has_arguments = true};
    struct Type number = {
        .kind = TYPE_VALUE, .target = type_basic(TYPE_UNSIGNED_LONG), .count = index};
    arena_push(parser->arena, &name.arguments, type_new(parser->arena, number));
    if (name.found.count && name.found.items[0]->template)
        return build_call(parser, build_member(parser, whole, &name), (Nodes){0}, whole->span);
    name.found = (Entities){0};
    Node function = {.kind = NODE_OVERLOADS, .name = &name};
    return build_call(parser, &function, nodes_of(parser, whole, NULL), whole->span);
}

/* Structured bindings [dcl.struct.bind]: each name is a reference to a part of one hidden
 * variable. */
Node *declare_bindings(Parser *parser, Type *type, const Token *names, Node *value)
{
    Node *statements = node_statement(parser, NODE_SEQUENCE, names->span);
    Node *declaration = value->type->kind == TYPE_ARRAY && !type_is_reference(type)
                            ? declare_array_copy(parser, value, names->span)
                            : declare_local(parser, NULL, type, value, names->span);
    node_append(parser, statements, declaration);
    Node *whole = node_object(parser, declaration->object, names->span);
    int64_t tuple_size = tuple_size_of(parser, whole);
    Nodes parts = tuple_size == NONE ? parts_of(parser, whole) : (Nodes){0};
    if (declaration->object->type->kind != TYPE_REFERENCE)
        whole = node_expiring(parser, whole);
    for (int i = 0; i < MINIMUM(tuple_size, MAX_NESTING); i++)
        arena_push(parser->arena, &parts, call_get(parser, whole, i));
    const Token *end = parser->at.token;
    parser->at.token = names + 1;
    Type *reference = type_reference(parser->arena, type_basic(TYPE_AUTO), TYPE_RVALUE_REFERENCE);
    array_each (part, &parts) {
        if (part != parts.items)
            parser_expect(parser, ",");
        const Token *name = parser_expect_identifier(parser);
        Node *binding = declare_local(parser, name->text, reference, *part, name->span);
        binding->object->is_binding = tuple_size != NONE || (*part)->kind != NODE_DEREFERENCE ||
                                      !type_is_reference((*part)->left->type);
        node_append(parser, statements, binding);
    }
    parser_expect(parser, "]");
    parser->at.token = end;
    return statements;
}

/* Likewise, each member's name refers into a hidden union [class.union.anon]. */
Node *declare_anonymous_union(Parser *parser, Type *type, Span span)
{
    Node *statements = node_statement(parser, NODE_SEQUENCE, span);
    Node *whole = node_object(parser, object_new(parser, NULL, type, span), span);
    Type *reference = type_reference(parser->arena, type_basic(TYPE_AUTO), TYPE_REFERENCE);
    array_each (entity, &type->record->scope->entities)
        if ((*entity)->kind == ENTITY_MEMBER)
            node_append(parser, statements,
                        declare_local(parser, (*entity)->name, reference,
                                      node_member(parser, whole, (*entity)->member),
                                      (*entity)->span));
    return statements;
}
