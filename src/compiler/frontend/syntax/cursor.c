/* Moving through tokens, and leaving when they make no sense. */
#include "compiler/frontend/syntax/cursor.h"

#include "compiler/ast/span.h"
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/keywords.h"

/* What is missing belongs after the previous token, which is often on an earlier line. */
void parser_expected(Parser *parser, const char *what)
{
    const Token *token = parser->at.token;
    const Keyword *keyword = keyword_of(parser, token);
    if (keyword && keyword->kind == KEYWORD_UNSUPPORTED)
        parser_unsupported(parser, token->span, keyword->feature);
    Span span = token->span, previous = token[-1].span;
    if (previous.source && !span_is_system(previous) &&
        (token->kind == TOKEN_END || (what[0] == '\'' && previous.line != span.line)))
        span = (Span){previous.source, previous.line, previous.column + previous.length, 1};
    if (token->kind == TOKEN_END)
        parser_fail(parser, span, "expected %s, but the file ends here", what);
    const char *origin = token->from_macro && token->span.length && !span_is_system(token->span) &&
                                 token->span.line == span.line
                             ? arena_format(parser->arena, ", which comes from the macro '%.*s'",
                                            (int)strcspn(parser_quote(parser, token->span), "("),
                                            parser_quote(parser, token->span))
                             : "";
    parser_fail(parser, span, "expected %s before '%s'%s", what, token->text + parser->at.split,
                origin);
}

Context parser_visit(Parser *parser, Deferred source, Span reason)
{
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
        parser_expected(parser, arena_format(parser->arena, "'%s'", text));
}

const Token *parser_expect_identifier(Parser *parser)
{
    if (!token_is_identifier(parser, parser->at.token))
        parser_expected(parser, "a name");
    return parser_advance(parser);
}

bool parser_at_closing_angle(const Parser *parser)
{
    return parser->at.token->text[parser->at.split] == '>';
}

void parser_close_angle(Parser *parser)
{
    if (!parser_at_closing_angle(parser))
        parser_expected(parser, "'>'");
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

/* Without parsing, a "<" is taken to open template arguments unless it follows a known value. */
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
        const Keyword *before = keyword_of(parser, token - 1);
        has_value |= token_is(token, "=") && !token_is(token - 1, "operator");
        is_function |= token_is(token, "(") && (!before || before->kind != KEYWORD_ATTRIBUTE);
        parser->at.token = token_after_group(parser, token);
        parser->at.split = 0;
        if (token_is(token, "{") && is_function && !has_value && !at(parser, ",") &&
            !at(parser, "{"))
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
