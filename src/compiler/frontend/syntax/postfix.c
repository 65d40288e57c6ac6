/* What may follow an operand: subscripts, calls, launches, members, ++ and --. */
#include "compiler/ast/span.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/call.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/operators.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"

static Node *call_destructor(Parser *parser, Node *object)
{
    parse_name(parser, NULL);
    parser_expect(parser, "(");
    parser_expect(parser, ")");
    Node *call = dispatch_virtually(parser, destroy(parser, node_materialise(parser, object)));
    return call ? call : node_convert(parser, object, type_basic(TYPE_VOID));
}

/* `p->Base::~Base()` or `p->~auto()`. */
static void refuse_rare_destructor_call(Parser *parser)
{
    const Token *token = parser->at.token;
    while (token->kind == TOKEN_NAME || words_include(":: < >", token->text))
        token++;
    if (token_is(token, "~") && (token_is(token - 1, "::") || token_is(token + 1, "auto")))
        parser_unsupported(parser, token->span,
                           "calling a destructor by such a name is not supported");
}

/* member = ("." | "->") name */
static Node *parse_member(Parser *parser, Node *object)
{
    const Token *sign = parser_advance(parser);
    if (token_is(sign, "->"))
        object = follow_arrow(parser, object, sign->span);
    if (at(parser, "~") || token_is(peek(parser), "::") || token_is(peek(parser), "<"))
        refuse_rare_destructor_call(parser);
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
    QualifiedName name = parse_name(parser, type->record->scope);
    return build_member(parser, object, &name);
}

/* postfix = {"[" index "]" | "(" arguments ")" | launch | member | "++" | "--"} */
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
            parser_unsupported(parser, here(parser), "pointers to members are not supported");
        } else {
            return node;
        }
    }
}
