/* The grammar of expressions, from the comma down to the unary operators. */
#include "compiler/frontend/syntax/expression.h"

#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/constexpr/constant.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/exceptions.h"
#include "compiler/frontend/sema/initialiser.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/operators.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/keywords.h"
#include "compiler/frontend/templates/pack.h"

/* Runs `parse` where ">" is an operator again, as it is inside any brackets. */
static Node *parse_inside(Parser *parser, Node *parse(Parser *))
{
    bool in_angles = parser->at.in_angles, in_launch = parser->at.in_launch;
    parser->at.in_angles = parser->at.in_launch = false;
    Node *node = parse(parser);
    parser->at.in_angles = in_angles;
    parser->at.in_launch = in_launch;
    return node;
}

Node *parse_enclosed(Parser *parser, const char *closer)
{
    Node *node = parse_inside(parser, parse_expression);
    parser_expect(parser, closer);
    return node;
}

/* element = {"." identifier | "[" constant "]"} "=" initialiser | initialiser */
static Node *parse_element(Parser *parser)
{
    bool is_index = at(parser, "[") && token_is(token_after_group(parser, parser->at.token), "=");
    if (token_is_identifier(parser->at.token) && token_is(peek(parser), ":"))
        parser_unsupported(parser, here(parser),
                           "write '.%s =': gcc's old form of designator is not supported",
                           text_here(parser));
    if (!at(parser, ".") && !is_index)
        return parse_initialiser(parser);
    Node *node =
        node_new(parser, NODE_DESIGNATED, type_basic(TYPE_UNTYPED), parser_advance(parser)->span);
    if (is_index)
        node->right = require_constant(parser, node_value(parser, parse_enclosed(parser, "]")),
                                       NEEDED_FOR_DESIGNATOR);
    else
        node->text = parser_expect_identifier(parser)->text;
    if (at(parser, ".") || at(parser, "["))
        parser_unsupported(parser, here(parser), "nested designators are not supported");
    take(parser, "=");
    node->left = parse_initialiser(parser);
    return node;
}

Nodes parse_arguments(Parser *parser, const char *closer)
{
    Nodes arguments = {0};
    bool in_braces = closer[0] == '}';
    /* Only a list in braces may end with a comma. */
    while (!at(parser, closer) || (arguments.count && !in_braces)) {
        for (Expansion each = expansion_begin(parser, false); expansion_next(parser, &each);)
            arena_push(parser->arena, &arguments,
                       parse_inside(parser, in_braces ? parse_element : parse_initialiser));
        if (!take(parser, ","))
            break;
    }
    if (!at(parser, closer) && !token_closes(parser->at.token) && !at(parser, ";") &&
        !at(parser, "{"))
        fail_expecting(parser, in_braces ? EXPECTED_MORE_VALUES : EXPECTED_MORE_ARGUMENTS);
    parser_expect(parser, closer);
    return arguments;
}

Node *parse_initialiser(Parser *parser)
{
    if (!at(parser, "{"))
        return parse_assignment(parser);
    parser_descend(parser);
    Node *braces =
        node_new(parser, NODE_BRACES, type_basic(TYPE_UNTYPED), parser_advance(parser)->span);
    braces->list = parse_arguments(parser, "}");
    braces->span = parser_span_from(parser, braces->span);
    parser_ascend(parser);
    return braces;
}

/* `sizeof...(pack)` counts the whole pack, even in the middle of expanding it. */
static Node *parse_pack_size(Parser *parser, Span start)
{
    parser_expect(parser, "(");
    const Token *name = parser_expect_identifier(parser);
    int index = parser->at.pack_index;
    parser->at.pack_index = NONE;
    const Entity *pack = scope_find_first(parser, name->text);
    parser->at.pack_index = index;
    if (!pack || pack->kind != ENTITY_PACK)
        parser_fail(parser, name->span, "'%s' is not a parameter pack", name->text);
    parser_expect(parser, ")");
    return node_size(parser, (uint64_t)pack->elements.count, start);
}

/* size = ("sizeof" | "alignof") ("(" type ")" | unary) */
static Node *parse_size(Parser *parser)
{
    const Token *keyword = parser_advance(parser);
    if (take(parser, "..."))
        return parse_pack_size(parser, keyword->span);
    bool was_unevaluated = parser->at.unevaluated;
    parser->at.unevaluated = true;
    int alignment = 0;
    Type *type;
    if (parser_at_parenthesised_type(parser)) {
        parser_advance(parser);
        type = type_without_reference(parse_type(parser));
        parser_expect(parser, ")");
    } else {
        const Node *operand = parse_unary(parser);
        type = operand->type;
        alignment = operand->kind == NODE_OBJECT ? operand->object->alignment : 0;
    }
    parser->at.unevaluated = was_unevaluated;
    Span span = parser_span_from(parser, keyword->span);
    Node *size = node_size_of(parser, type, span);
    return token_is(keyword, "sizeof")
               ? size
               : node_size(parser, (uint64_t)MAXIMUM(alignment, type_alignment(type)), span);
}

/* noexcept = "noexcept" "(" expression ")" */
static Node *parse_noexcept(Parser *parser)
{
    Span start = parser_advance(parser)->span;
    parser_expect(parser, "(");
    bool was_unevaluated = parser->at.unevaluated;
    parser->at.unevaluated = true;
    Node *operand = node_discarded(parser, parse_enclosed(parser, ")"));
    parser->at.unevaluated = was_unevaluated;
    return node_integer(parser, type_basic(TYPE_BOOL), !is_potentially_throwing(parser, operand),
                        parser_span_from(parser, start));
}

/* cast = "(" type ")" (unary | braces) */
static Node *parse_cast(Parser *parser)
{
    Span start = parser_advance(parser)->span;
    Type *type = parse_type(parser);
    parser_expect(parser, ")");
    if (at(parser, "{"))
        return parse_postfix(parser,
                             initialise_from_braces(parser, type, parse_initialiser(parser), true));
    Node *operand = parse_unary(parser);
    return build_cast(parser, NULL, type, operand, parser_span_from(parser, start));
}

/* After "&". In `&Point::x` the member belongs to no object, even inside a method [expr.unary.op].
 */
static void refuse_member_pointer(Parser *parser)
{
    if (!parser_at_name(parser) || (!token_is(peek(parser), "::") && !token_is(peek(parser), "<")))
        return;
    Context start = parser->at;
    QualifiedName name = parse_name(parser, NULL);
    if (name.qualifier && name.found.count && name.found.items[0]->kind == ENTITY_MEMBER &&
        !at(parser, ".") && !at(parser, "->") && !at(parser, "["))
        parser_unsupported(parser, name.span, "pointers to members are not supported");
    parser->at = start;
}

static Node *parse_prefixed(Parser *parser)
{
    const Token *token = parser->at.token;
    if (at(parser, "++") || at(parser, "--")) {
        parser_advance(parser);
        Node *operand = parse_unary(parser);
        return build_increment(parser, token->text, operand, false,
                               parser_span_from(parser, token->span));
    }
    if (token->kind == TOKEN_PUNCTUATION && !token->text[1] && strchr("+-!~*&", token->text[0])) {
        parser_advance(parser);
        if (token_is(token, "&"))
            refuse_member_pointer(parser);
        Node *operand = parse_unary(parser);
        return build_unary(parser, token->text, operand, parser_span_from(parser, token->span));
    }
    if (at(parser, "sizeof") || at(parser, "alignof") || at(parser, "__alignof__") ||
        at(parser, "__alignof"))
        return parse_size(parser);
    if (at(parser, "&&") && token_is_identifier(peek(parser)) &&
        !scope_find_first(parser, peek(parser)->text))
        parser_unsupported(parser, token->span, "the address of a label is not supported");
    if (at(parser, "noexcept"))
        return parse_noexcept(parser);
    if (at(parser, "::") && (token_is(peek(parser), "new") || token_is(peek(parser), "delete")))
        parser_advance(parser);
    if (at(parser, "new"))
        return parse_new(parser);
    if (at(parser, "delete"))
        return parse_delete(parser);
    if (parser_at_parenthesised_type(parser))
        return parse_cast(parser);
    return parse_postfix(parser, parse_primary(parser));
}

/* unary = ("+" | "-" | "!" | "~" | "*" | "&" | "++" | "--") unary | size | noexcept | new | delete
 *       | cast | primary {postfix} */
Node *parse_unary(Parser *parser)
{
    parser_descend(parser);
    Node *node = parse_prefixed(parser);
    parser_ascend(parser);
    return node;
}

/* 0 where the expression ends. In template arguments or a launch, a ">" is a closing bracket. */
static int precedence_here(const Parser *parser)
{
    if (parser->at.token->kind != TOKEN_PUNCTUATION)
        return 0;
    if (parser->at.in_angles && parser_at_closing_angle(parser) && !at(parser, ">="))
        return 0;
    if (parser->at.in_launch && at(parser, ">>") && token_is(peek(parser), ">"))
        return 0;
    return operator_precedence(text_here(parser));
}

/* binary = unary {operator unary}, grouped by precedence
 *
 * Precedence climbing: the right side takes only operators that bind more tightly, so those of
 * one level group from the left. */
static Node *parse_binary(Parser *parser, int weakest)
{
    Node *left = parse_unary(parser);
    for (int precedence; (precedence = precedence_here(parser)) >= weakest;) {
        const char *symbol = text_here(parser);
        parser_advance(parser);
        left = build_binary(parser, symbol, left, parse_binary(parser, precedence + 1));
    }
    return left;
}

/* conditional = binary ["?" expression ":" assignment] */
Node *parse_conditional(Parser *parser)
{
    Node *condition = parse_binary(parser, 1);
    if (!take(parser, "?"))
        return condition;
    if (at(parser, ":"))
        parser_unsupported(parser, here(parser), "'?:' with nothing in between is not supported");
    parser_descend(parser);
    Node *left = parse_enclosed(parser, ":");
    Node *right = parse_assignment(parser);
    parser_ascend(parser);
    return build_conditional(parser, condition, left, right);
}

static bool at_assignment(const Parser *parser)
{
    const char *text = text_here(parser);
    return parser->at.token->kind == TOKEN_PUNCTUATION && string_ends_with(text, "=") &&
           !operator_precedence(text);
}

/* throw = "throw" [assignment] */
static Node *parse_throw(Parser *parser)
{
    Span span = parser_advance(parser)->span;
    bool has_operand =
        !at(parser, ";") && !at(parser, ",") && !at(parser, ":") && !token_closes(parser->at.token);
    parser_descend(parser);
    Node *operand = has_operand ? parse_assignment(parser) : NULL;
    parser_ascend(parser);
    return build_throw(parser, operand, span);
}

/* assignment = conditional [("=" | "+=" | ...) initialiser] | throw */
Node *parse_assignment(Parser *parser)
{
    if (at(parser, "throw"))
        return parse_throw(parser);
    Node *left = parse_conditional(parser);
    if (!at_assignment(parser))
        return left;
    const char *symbol = text_here(parser);
    parser_advance(parser);
    parser_descend(parser);
    Node *right = parse_initialiser(parser);
    parser_ascend(parser);
    return build_assignment(parser, symbol, left, right);
}

/* expression = assignment {"," assignment} */
Node *parse_expression(Parser *parser)
{
    Node *node = parse_assignment(parser);
    while (take(parser, ","))
        node = build_binary(parser, ",", node, parse_assignment(parser));
    return node;
}

Node *parse_single_initialiser(Parser *parser)
{
    if (at(parser, "(") || at(parser, "{"))
        return parse_enclosed(parser, token_is(parser_advance(parser), "(") ? ")" : "}");
    parser_expect(parser, "=");
    Node *value = parse_initialiser(parser);
    if (value->kind == NODE_BRACES)
        parser_unsupported(parser, value->span,
                           "giving a list in braces to 'auto' is not supported");
    return value;
}

Node *parse_initialiser_for(Parser *parser, Type *type)
{
    Span start = here(parser);
    if (take(parser, "="))
        return convert_implicitly(parser, parse_initialiser(parser), type);
    if (at(parser, "{"))
        return initialise_from_braces(parser, type, parse_initialiser(parser), true);
    parser_expect(parser, "(");
    Nodes arguments = parse_arguments(parser, ")");
    return initialise_directly(parser, type, arguments, parser_span_from(parser, start));
}
