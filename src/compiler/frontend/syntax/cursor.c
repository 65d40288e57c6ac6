/* Moving through tokens. What is read later, such as a body or a default argument, is passed
 * over by counting brackets. */
#include "compiler/frontend/syntax/cursor.h"

#include "compiler/ast/span.h"
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/keywords.h"

/* The depths are kept, since the C stack goes on growing. The rest starts afresh, so that a
 * template means the same wherever it is first needed. */
Context parser_visit(Parser *parser, Deferred source, Span reason)
{
    assert(source.token && source.scope);
    Context outer = parser->at;
    parser->at = (Context){
        .token = source.token,
        .scope = source.scope,
        .nesting = outer.nesting,
        .template_depth = outer.template_depth,
        .pack_index = NONE,
        .blame = reason.source && !span_is_system(reason) ? reason : outer.blame,
    };
    parser_descend(parser);
    return outer;
}

const Token *parser_advance(Parser *parser)
{
    const Token *token = parser->at.token;
    parser->at.token = peek(parser);
    parser->at.split = 0;
    return token;
}

void parser_expect(Parser *parser, const char *text)
{
    if (!take(parser, text))
        fail_expecting_token(parser, text);
}

const Token *parser_expect_identifier(Parser *parser)
{
    if (!token_is_identifier(parser->at.token))
        fail_expecting(parser, EXPECTED_NAME);
    return parser_advance(parser);
}

bool parser_at_closing_angle(const Parser *parser)
{
    return parser->at.token->text[parser->at.split] == '>';
}

void parser_close_angle(Parser *parser)
{
    if (!parser_at_closing_angle(parser))
        fail_expecting_token(parser, ">");
    if (!parser->at.token->text[++parser->at.split])
        parser_advance(parser);
}

static bool token_opens(const Token *token)
{
    return token->kind == TOKEN_PUNCTUATION && strchr("([{", token->text[0]);
}

bool token_closes(const Token *token)
{
    return token->kind == TOKEN_PUNCTUATION && strchr(")]}", token->text[0]);
}

/* Only brackets of the opening kind count, so that a mistake inside is found where it is. */
const Token *token_after_group(Parser *parser, const Token *token)
{
    if (!token_opens(token))
        return token + (token->kind != TOKEN_END);
    char opener = token->text[0];
    char closer = opener == '(' ? ')' : opener == '[' ? ']' : '}';
    int depth = 0;
    for (const Token *next = token; next->kind != TOKEN_END; next++) {
        depth += (next->text[0] == opener) - (next->text[0] == closer);
        if (depth == 0)
            return next + 1;
    }
    parser_fail(parser, token->span, "this '%c' is never closed by a '%c'", opener, closer);
}

/* Without parsing, a "<" is taken to open template arguments unless it follows a known value.
 *
 * After "::" nothing can be looked up, as the qualifier may be a template's parameter. There it
 * opens them unless the name is `value`, which the standard's traits use for numbers. */
static bool opens_arguments(Parser *parser, const Token *token)
{
    if (!token_is(token, "<") || token[-1].kind != TOKEN_NAME)
        return false;
    if (token_is(token - 2, "::"))
        return !token_is(token - 1, "value");
    const Entity *entity = scope_find_first(parser, token[-1].text);
    return entity ? entity->kind == ENTITY_TEMPLATE || entity->kind == ENTITY_TYPE
                  : string_ends_with(token[-1].text, "_cast");
}

/* A "," between template arguments does not end the element, so angle brackets are counted too. */
void parser_skip_element(Parser *parser, bool in_angles)
{
    int depth = 0;
    while (parser->at.token->kind != TOKEN_END && !token_closes(parser->at.token) &&
           !at(parser, ";") && (depth || !at(parser, ","))) {
        if (parser_at_closing_angle(parser) && !at(parser, ">=") && (depth || in_angles)) {
            if (depth-- == 0)
                return;
            parser_close_angle(parser);
            continue;
        }
        depth += opens_arguments(parser, parser->at.token);
        parser->at.token = token_after_group(parser, parser->at.token);
        parser->at.split = 0;
    }
}

/* A declaration ends at a ";", or at a "}" that closes a function's body. */
void parser_skip_declaration(Parser *parser)
{
    bool is_function = false, has_value = false;
    while (parser->at.token->kind != TOKEN_END && !at(parser, "}") && !take(parser, ";")) {
        const Token *token = parser->at.token;
        const Keyword *before = keyword_of(token - 1);
        has_value |= token_is(token, "=") && !token_is(token - 1, "operator");
        is_function |= token_is(token, "(") && (!before || before->kind != KEYWORD_ATTRIBUTE);
        parser->at.token = token_after_group(parser, token);
        parser->at.split = 0;
        if (token_is(token, "{") && is_function && !has_value && !at(parser, ",") &&
            !at(parser, "{") && !at(parser, "catch"))
            return;
    }
}

Span parser_span_from(const Parser *parser, Span first)
{
    return span_join(first, parser->at.token[-1].span);
}

bool parser_header_has(Parser *parser, const char *text, const char *stop)
{
    const Token *token = parser->at.token;
    while (token->kind != TOKEN_END && !token_closes(token) && !token_is(token, text) &&
           !token_is(token, stop))
        token = token_after_group(parser, token);
    return token_is(token, text);
}
