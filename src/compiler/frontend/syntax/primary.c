/* The smallest expressions [expr.prim]: names, parentheses, and casts that start with a word. */
#include "compiler/ast/span.h"
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/initialiser.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/operators.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"
#include "compiler/frontend/syntax/keywords.h"
#include "compiler/frontend/syntax/statement.h"
#include "compiler/frontend/templates/pack.h"
#include "compiler/frontend/templates/templates.h"

/* gcc's __builtin_memcpy is the C library's memcpy, and so on. */
static Entities find_builtin_twin(Parser *parser, const char *name)
{
    static const char prefix[] = "__builtin_";
    Entities found = {0};
    if (string_starts_with(name, prefix))
        for (Entity *entity = scope_own(parser->global, name + strlen(prefix)); entity;
             entity = entity->next)
            if (entity->routine && span_is_system(entity->span))
                arena_push(parser->arena, &found, entity);
    return found;
}

/* A call may still find a function through its arguments' namespaces. */
static Node *parse_named(Parser *parser)
{
    QualifiedName name = parse_name(parser, NULL);
    if (!name.found.count)
        name.found = find_builtin_twin(parser, name.text);
    /* A reserved name is one of gcc's, such as __is_pod, whose arguments may be no expressions. */
    bool is_reserved = string_starts_with(name.text, "__") && !span_is_system(name.span);
    if (!name.found.count && (name.qualifier || !at(parser, "(") ||
                              (is_reserved && parser_at_parenthesised_type(parser))))
        name_fail_undeclared(parser, &name);
    if (!name.found.count || entity_is_function(name.found.items[0])) {
        Node *node = node_new(parser, NODE_OVERLOADS, type_basic(TYPE_UNTYPED), name.span);
        node->category = CATEGORY_LVALUE;
        node->name = arena_copy(parser->arena, &name, sizeof name);
        return node;
    }
    Template *template = name.found.items[0]->template;
    if (template && template->kind == TEMPLATE_VARIABLE)
        return build_variable(
            parser, instantiate_variable(parser, template, &name.arguments, name.span), name.span);
    return build_entity(parser, name.found.items[0], name.span);
}

/* construction = simple-type ("(" arguments ")" | braces) */
static Node *parse_construction(Parser *parser)
{
    Span start = here(parser);
    Type *type = parse_simple_type(parser);
    Node *node;
    if (at(parser, "{")) {
        node = initialise_from_braces(parser, type, parse_initialiser(parser), true);
    } else if (take(parser, "(")) {
        Nodes arguments = parse_arguments(parser, ")");
        Span span = parser_span_from(parser, start);
        node = arguments.count == 1 ? build_cast(parser, NULL, type, arguments.items[0], span)
                                    : initialise_directly(parser, type, arguments, span);
    } else {
        parser_fail(parser, parser_span_from(parser, start),
                    "'%s' is a type, but a value is needed here", spell(parser, type));
    }
    return node;
}

/* named-cast = keyword "<" type ">" "(" expression ")" */
static Node *parse_named_cast(Parser *parser)
{
    const Token *keyword = parser_advance(parser);
    parser_expect(parser, "<");
    Type *type = parse_type(parser);
    parser_close_angle(parser);
    parser_expect(parser, "(");
    Node *operand = parse_enclosed(parser, ")");
    return build_cast(parser, keyword->text, type, operand,
                      parser_span_from(parser, keyword->span));
}

static Node *parse_parenthesised(Parser *parser)
{
    Node *node =
        token_is(peek(parser), "{") ? parse_statement_expression(parser) : parse_fold(parser);
    if (node)
        return node;
    Span start = parser_advance(parser)->span;
    node = parse_enclosed(parser, ")");
    node->is_parenthesised = true;
    node->span = parser_span_from(parser, start);
    return node;
}

/* primary = literal | "(" expression ")" | lambda | "true" | "false" | "nullptr" | "this"
 *         | named-cast | builtin | construction | name */
Node *parse_primary(Parser *parser)
{
    Node *literal = parse_literal(parser);
    if (literal)
        return literal;
    if (at(parser, "("))
        return parse_parenthesised(parser);
    if (at(parser, "["))
        return parse_lambda(parser);
    Span span = here(parser);
    if (at(parser, "true") || at(parser, "false"))
        return node_integer(parser, type_basic(TYPE_BOOL), token_is(parser_advance(parser), "true"),
                            span);
    if (take(parser, "nullptr"))
        return node_integer(parser, type_basic(TYPE_NULLPTR), 0, span);
    if (take(parser, "this"))
        return build_this(parser, span);
    if (at(parser, "static_cast") || at(parser, "reinterpret_cast") || at(parser, "const_cast"))
        return parse_named_cast(parser);
    Node *builtin = parse_builtin(parser);
    if (builtin)
        return builtin;
    const Keyword *keyword = keyword_of(parser->at.token);
    if (keyword ? keyword->kind == KEYWORD_TYPE || keyword->kind == KEYWORD_TYPE_FORM
                : parser_at_specifier(parser))
        return parse_construction(parser);
    if (!parser_at_name(parser))
        fail_expecting(parser, EXPECTED_EXPRESSION);
    return parse_named(parser);
}
