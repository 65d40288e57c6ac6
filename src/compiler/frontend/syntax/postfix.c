/* What may follow an operand: subscripts, calls, launches, members, ++ and --. */
#include "compiler/frontend/parser.h"

static Node *call_destructor(Parser *parser, Node *object)
{
    parse_name(parser, NULL);
    parser_expect(parser, "(");
    parser_expect(parser, ")");
    Node *call = dispatch_virtually(parser, destroy(parser, node_materialise(parser, object)));
    return call ? call : node_convert(parser, object, type_basic(TYPE_VOID));
}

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

Node *build_member(Parser *parser, Node *object, const Name *name)
{
    Span span = span_join(object->span, name->span);
    if (!name->found.count) {
        Name missing = *name;
        missing.qualifier = object->type->record->scope;
        name_fail_undeclared(parser, &missing);
    }
    Entity *entity = name->found.items[0];
    Node *node;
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

static Node *follow_arrow(Parser *parser, Node *pointer, Span span)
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

/* member = ("." | "->") name */
static Node *parse_member(Parser *parser, Node *object)
{
    const Token *sign = parser_advance(parser);
    if (token_is(sign, "->"))
        object = follow_arrow(parser, object, sign->span);
    if (at(parser, "~"))
        return call_destructor(parser, object);
    Type *type = object->type;
    if (type->kind == TYPE_POINTER && type->target->kind == TYPE_RECORD)
        parser_fail(parser, sign->span, "'%s' is a pointer; use '->' instead of '.'",
                    parser_quote(parser, object->span));
    if (type->kind != TYPE_RECORD)
        parser_fail(parser, span_join(object->span, here(parser)),
                    "'%s' has type '%s', which has no members", parser_quote(parser, object->span),
                    spell(parser, type));
    if (type->record->state != RECORD_BEING_DEFINED)
        type_require_complete(parser, type, object->span);
    if (at(parser, "operator"))
        record_declare_implicit_members(parser, type->record);
    Name name = parse_name(parser, type->record->scope);
    return build_member(parser, object, &name);
}

Node *build_method_call(Parser *parser, Node *object, const char *text, Nodes arguments)
{
    Name name = {text, object->span,
                 .found = scope_find_inside(parser, object->type->record->scope, text)};
    return build_call(parser, build_member(parser, object, &name), arguments, object->span);
}

Node *parse_postfix(Parser *parser, Node *node)
{
    for (;;) {
        Span start = node->span;
        if (take(parser, "[")) {
            Node *index = at(parser, "{") ? parse_initialiser(parser) : parse_enclosed(parser, "]");
            if (index->kind == NODE_BRACES)
                parser_expect(parser, "]");
            node = build_index(parser, node, index, parser_span_from(parser, start));
        } else if (take(parser, "(")) {
            Nodes arguments = parse_arguments(parser, ")");
            node = build_call(parser, node, arguments, parser_span_from(parser, start));
        } else if (parser_at_launch(parser)) {
            node = parse_launch(parser, node);
        } else if (at(parser, ".") || at(parser, "->")) {
            node = parse_member(parser, node);
        } else if (at(parser, "++") || at(parser, "--")) {
            const char *symbol = parser_advance(parser)->text;
            node = build_increment(parser, symbol, node, true, parser_span_from(parser, start));
        } else if (at(parser, ".*") || at(parser, "->*")) {
            parser_unsupported(parser, here(parser), "pointers to members are");
        } else {
            return node;
        }
    }
}
