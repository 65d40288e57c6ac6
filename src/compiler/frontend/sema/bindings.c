/* Names for the parts of one hidden variable: structured bindings and anonymous unions. */
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/operators.h"
#include "compiler/frontend/syntax/cursor.h"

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
    array_each (member, &type->record->members) {
        Node *part = node_member(parser, whole, *member);
        bool holds_rest = (*member)->known == KNOWN_ELEMENTS;
        Nodes more = holds_rest ? parts_of(parser, part) : nodes_of(parser, part, NULL);
        array_each (each, &more)
            arena_push(parser->arena, &parts, *each);
    }
    return parts;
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
    Nodes parts = parts_of(parser, node_object(parser, declaration->object, names->span));
    const Token *end = parser->at.token;
    parser->at.token = names + 1;
    Type *reference = type_reference(parser->arena, type_basic(TYPE_AUTO), TYPE_REFERENCE);
    array_each (part, &parts) {
        if (part != parts.items)
            parser_expect(parser, ",");
        const Token *name = parser_expect_identifier(parser);
        Node *binding = declare_local(parser, name->text, reference, *part, name->span);
        binding->object->is_binding =
            (*part)->kind != NODE_DEREFERENCE || !type_is_reference((*part)->left->type);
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
