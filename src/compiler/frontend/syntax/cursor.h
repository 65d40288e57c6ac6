/* Moving through tokens. The whole file is one array of them, so looking ahead is pointer
 * arithmetic, and going back is assignment. */
#pragma once

#include "compiler/frontend/parser.h"

/* Returns the token that it passes. It never passes the end. */
const Token *parser_advance(Parser *parser);
/* These two take the token, or fail. */
void parser_expect(Parser *parser, const char *text);
const Token *parser_expect_identifier(Parser *parser);

/* Moves to other tokens, outside any function. Returns the context to come back to. */
Context parser_visit(Parser *parser, Deferred source, Span reason);

/* In `vector<vector<int>>` one token closes two lists [temp.names]. These take it a ">" at a
 * time. */
bool parser_at_closing_angle(const Parser *parser);
void parser_close_angle(Parser *parser);

bool token_closes(const Token *token);
/* The token after this one or, if it is an opening bracket, after its partner. */
const Token *token_after_group(Parser *parser, const Token *token);
/* Moves to the next "," or ";" or closing bracket of this level. */
void parser_skip_element(Parser *parser, bool in_angles);
void parser_skip_declaration(Parser *parser);
/* Whether `text` comes before `stop` and before the end of the parentheses that we are in. */
bool parser_header_has(Parser *parser, const char *text, const char *stop);
/* From `first` to the last token read. */
Span parser_span_from(const Parser *parser, Span first);

static inline bool token_is(const Token *token, const char *text)
{
    return token->text[0] == text[0] && strcmp(token->text, text) == 0;
}

/* What is left of the current token. The end of the file is spelt "". */
static inline const char *text_here(const Parser *parser)
{
    return parser->at.token->text + parser->at.split;
}

static inline bool at(const Parser *parser, const char *text)
{
    const char *rest = text_here(parser);
    return rest[0] == text[0] && strcmp(rest, text) == 0;
}

static inline bool take(Parser *parser, const char *text)
{
    return at(parser, text) && parser_advance(parser);
}

/* The token after the current one. */
static inline const Token *peek(const Parser *parser)
{
    return parser->at.token + (parser->at.token->kind != TOKEN_END);
}

static inline Span here(const Parser *parser)
{
    return parser->at.token->span;
}
