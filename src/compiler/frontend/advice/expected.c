/* What to say of a syntax error, and where to point. */
#include "compiler/ast/span.h"
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/keywords.h"
#include "compiler/frontend/syntax/skipped.h"

typedef struct ExpectationWords {
    const char *before_token, *at_end;
    bool names_tokens; /* Something was left out, rather than written wrongly. */
} ExpectationWords;

static const ExpectationWords expectations[] = {
    [EXPECTED_NAME] = {MESSAGE("expected a name before '%s'%p"),
                       MESSAGE("expected a name, but the file ends here")},
    [EXPECTED_TYPE] = {MESSAGE("expected a type before '%s'%p"),
                       MESSAGE("expected a type, but the file ends here")},
    [EXPECTED_EXPRESSION] = {MESSAGE("expected an expression before '%s'%p"),
                             MESSAGE("expected an expression, but the file ends here")},
    [EXPECTED_DECLARATION] = {MESSAGE("expected a declaration before '%s'%p"),
                              MESSAGE("expected a declaration, but the file ends here")},
    [EXPECTED_OPERATOR] = {MESSAGE("expected an operator before '%s'%p"),
                           MESSAGE("expected an operator, but the file ends here")},
    [EXPECTED_STRING] = {MESSAGE("expected a string before '%s'%p"),
                         MESSAGE("expected a string, but the file ends here")},
    [EXPECTED_PARAMETER_TYPE] = {MESSAGE("expected a parameter's type before '%s'%p"),
                                 MESSAGE("expected a parameter's type, but the file ends here")},
    [EXPECTED_LAMBDA_BODY] = {MESSAGE("expected the lambda's body before '%s'%p"),
                              MESSAGE("expected the lambda's body, but the file ends here")},
    [EXPECTED_KERNEL_ARGUMENTS] =
        {MESSAGE("expected the kernel's arguments in '(' and ')' before '%s'%p"),
         MESSAGE("expected the kernel's arguments in '(' and ')', but the file ends here")},
    [EXPECTED_TEMPLATE_PARAMETER] = {MESSAGE("expected 'typename' or a type before '%s'%p"),
                                     MESSAGE(
                                         "expected 'typename' or a type, but the file ends here"),
                                     true},
    [EXPECTED_MORE_VALUES] = {MESSAGE("expected ',' or '}' before '%s'%p"),
                              MESSAGE("expected ',' or '}', but the file ends here"), true},
    [EXPECTED_MORE_ARGUMENTS] = {MESSAGE("expected ',' or ')' before '%s'%p"),
                                 MESSAGE("expected ',' or ')', but the file ends here"), true},
};

/* The grammar has no rule for such a keyword, so a program that uses one seems malformed. */
static void refuse_unsupported_keyword(Parser *parser)
{
    const Keyword *keyword = keyword_of(parser->at.token);
    if (keyword && keyword->kind == KEYWORD_UNSUPPORTED)
        parser_unsupported(parser, here(parser), "%p", parser_sentence(parser, keyword->refusal));
}

/* Nor does it know what may follow a name whose declaration was skipped, or one of gcc's own. */
static void refuse_unsupported_name(Parser *parser)
{
    const Token *previous = parser->at.token - 1;
    if (!token_is_identifier(previous) || scope_find_first(parser, previous->text))
        return;
    if (at(parser, "<"))
        skipped_check_name(parser, previous->text);
    if (string_starts_with(previous->text, "__") && string_ends_with(previous->text, "_TYPE__"))
        parser_unsupported(parser, previous->span, "'%s' is not supported", previous->text);
}

/* What is left out belongs after the previous token, which is often on an earlier line. */
static Span place_of_gap(const Parser *parser, bool is_left_out)
{
    const Token *token = parser->at.token;
    Span previous = token[-1].span;
    bool is_far = token->kind == TOKEN_END || (is_left_out && previous.line != token->span.line);
    if (!is_far || !previous.source || span_is_system(previous))
        return token->span;
    return (Span){.source = previous.source,
                  .line = previous.line,
                  .column = previous.column + previous.length,
                  .length = 1};
}

/* The line that is shown does not hold a token that a macro made, which would be puzzling. */
static const Message *macro_hint(Parser *parser, Span shown)
{
    const Token *token = parser->at.token;
    if (!token->from_macro || !token->span.length || span_is_system(token->span) ||
        token->span.line != shown.line)
        return NULL;
    const char *use = parser_quote(parser, token->span);
    return arena_message(parser->arena, ", which comes from the macro '%.*s'",
                         (int)strcspn(use, "("), use);
}

void fail_expecting(Parser *parser, Expectation what)
{
    refuse_unsupported_keyword(parser);
    refuse_unsupported_name(parser);
    const ExpectationWords *words = &expectations[what];
    Span span = place_of_gap(parser, words->names_tokens);
    if (at(parser, ""))
        parser_fail(parser, span, "%p", parser_sentence(parser, words->at_end));
    parser_fail(parser, span, words->before_token, text_here(parser), macro_hint(parser, span));
}

void fail_expecting_token(Parser *parser, const char *text)
{
    refuse_unsupported_keyword(parser);
    refuse_unsupported_name(parser);
    Span span = place_of_gap(parser, true);
    if (at(parser, ""))
        parser_fail(parser, span, "expected '%s', but the file ends here", text);
    parser_fail(parser, span, "expected '%s' before '%s'%p", text, text_here(parser),
                macro_hint(parser, span));
}
