/* What expressions mean. Each function checks its operands, converts them and returns a typed
 * node, or fails. */
#pragma once

#include "compiler/frontend/parser.h"

Node *build_unary(Parser *parser, const char *symbol, Node *operand, Span span);
Node *build_increment(Parser *parser, const char *symbol, Node *operand, bool is_postfix,
                      Span span);
Node *build_binary(Parser *parser, const char *symbol, Node *left, Node *right);
Node *build_assignment(Parser *parser, const char *symbol, Node *left, Node *right);
Node *build_conditional(Parser *parser, Node *condition, Node *left, Node *right);
Node *build_index(Parser *parser, Node *array, Node *index, Span span);
/* 0 for a token that is no binary operator; higher binds tighter. */
int operator_precedence(const char *symbol);

/* A name that lookup has found, other than a function's. */
Node *build_entity(Parser *parser, Entity *entity, Span span);
Node *build_variable(Parser *parser, Object *object, Span span);
Node *build_this(Parser *parser, Span span);
/* `name` was looked up in the class of `object`. */
Node *build_member(Parser *parser, Node *object, const QualifiedName *name);
/* The object that `pointer->` leads to, through any operator-> on the way [over.ref]. */
Node *follow_arrow(Parser *parser, Node *pointer, Span span);

/* These two read their own grammar, since the calls that they become depend on each part. */
Node *parse_new(Parser *parser);
Node *parse_delete(Parser *parser);
/* The call is of our function for `text`, such as "operator new". The user may yet replace it. */
void note_allocator_call(Parser *parser, Node *call, const char *text);
/* At the end of the file: a global operator new or delete serves the code above it too. */
void replace_allocators(Parser *parser);
