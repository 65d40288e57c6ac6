/* How the front end gives up.
 *
 * A failure jumps (longjmp) to the nearest parser_try(), which puts the Context back. Everything
 * lives in one arena, so nothing leaks on the way. The outermost try reports the failure. An
 * inner one is a trial: of a template's substitution (SFINAE), of a constant, or of a
 * declaration that may be unsupported. */
#pragma once

#include "compiler/frontend/parser.h"

typedef void ParserAction(Parser *parser, void *data);
/* False, with the context restored and parser->failure set, if the action fails. */
bool parser_try(Parser *parser, ParserAction *action, void *data);
/* Repeats a failure that was kept, as it is. */
_Noreturn void parser_raise(Parser *parser, const Failure *failure);

/* A failure inside our headers is moved to the user's line that led there. */
_Noreturn void parser_fail_with(Parser *parser, Failure failure);
/* The program is wrong. The format is that of a Message, here and below. */
_Noreturn void parser_fail(Parser *parser, Span span, const char *format, ...) PRINTF_LIKE(3);
_Noreturn void parser_fail_noting(Parser *parser, Span span, const Message *problem, Span note_span,
                                  const Message *note);
/* The program may be right, but warpstep lacks something. This waits until it matters. */
_Noreturn void parser_unsupported(Parser *parser, Span span, const char *format, ...)
    PRINTF_LIKE(3);
/* Ends the compilation, even from within a trial. */
_Noreturn void parser_limit(Parser *parser, Span span, const char *format, ...) PRINTF_LIKE(3);
/* Says nothing of our own headers, or of code that never runs. */
void parser_warn(Parser *parser, Span span, const char *format, ...) PRINTF_LIKE(3);

/* A type's name, for a message. */
static inline const char *spell(Parser *parser, Type *type)
{
    return type_name(parser->arena, type);
}

/* The source that the span covers. */
const char *parser_quote(Parser *parser, Span span);

/* A sentence without arguments, from a table or from assets/include. */
const Message *parser_sentence(Parser *parser, const char *sentence);
