/* Exceptions [except], as calls of warpstep/exceptions.h. docs/exceptions.md has the whole story.
 */
#pragma once

#include "compiler/frontend/parser.h"

/* `operand` is NULL for `throw;`. */
Node *build_throw(Parser *parser, Node *operand, Span span);
/* A call of the library for `action`, such as "__rethrow", as a THROW. */
Node *build_library_throw(Parser *parser, const char *action, Nodes arguments, Span span);
/* `action`, followed by `undoing` only if an exception leaves it. Accepts NULL for either. */
Node *node_guard(Parser *parser, Node *action, Node *undoing);
/* An exception may have to destroy this part of an object that is never finished. */
void reference_part_destructor(Parser *parser, Type *part, Span span);

/* A TRY without its body and its handlers. The caller adds each handler's type to `block`. */
Node *try_begin(Parser *parser, TryBlock *block, Span span);
/* True while running the handlers if the one of this number, from 1, is to take the exception. */
Node *try_chooses(Parser *parser, const Node *statement, int number);
/* The statements that start a handler. `type` is NULL for `...`, and `name` for no name. */
Node *handler_begin(Parser *parser, Type *type, const char *name, Span span);

/* Completes the tables of handlers, once the unit has its entry. */
void exceptions_finish(Parser *parser);

/* Exception specifications [except.spec]: see noexcept.c. */

bool function_type_is_noexcept(Parser *parser, Type *function);
/* Only as it is declared: a generated constructor or assignment gives false. */
bool routine_is_noexcept(Parser *parser, const Routine *routine);
/* The opposite of the noexcept operator. */
bool is_potentially_throwing(Parser *parser, const Node *expression);
