/* Leaving when the source makes no sense, and warning when it merely looks wrong. */
#include "compiler/frontend/fail.h"

#include "compiler/ast/span.h"
#include "compiler/frontend/syntax/cursor.h"

/* Only the position is put back. What the action declared or instantiated stays. */
bool parser_try(Parser *parser, ParserAction *action, void *data)
{
    jmp_buf handler;
    jmp_buf *const outer = parser->handler;
    const Context context = parser->at;
    const int class_depth = parser->class_depth, evaluation_depth = parser->evaluation_depth;
    parser->handler = &handler;
    if (setjmp(handler) == 0) {
        action(parser, data);
        parser->handler = outer;
        return true;
    }
    parser->handler = outer;
    parser->at = context;
    parser->class_depth = class_depth;
    parser->evaluation_depth = evaluation_depth;
    if (outer && parser->failure->is_limit)
        parser_raise(parser, parser->failure);
    return false;
}

void parser_raise(Parser *parser, const Failure *failure)
{
    assert(failure && parser->handler);
    parser->failure = failure;
    longjmp(*parser->handler, 1);
}

void parser_fail_with(Parser *parser, Failure failure)
{
    assert(failure.problem);
    Arena *arena = parser->arena;
    if (span_is_system(failure.span) && parser->at.blame.source) {
        failure.note_span = failure.span;
        failure.note = arena_message(arena, "found in this library code, which that line uses");
        failure.span = parser->at.blame;
    } else if (!failure.note && parser->at.template_depth && parser->at.blame.source) {
        failure.note_span = parser->at.blame;
        failure.note = arena_message(arena, "the template gets its arguments here");
    }
    parser_raise(parser, arena_copy(arena, &failure, sizeof failure));
}

void parser_fail(Parser *parser, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const Message *problem = arena_message_list(parser->arena, format, arguments);
    va_end(arguments);
    parser_fail_with(parser, (Failure){.span = span, .problem = problem});
}

void parser_fail_noting(Parser *parser, Span span, const Message *problem, Span note_span,
                        const Message *note)
{
    parser_fail_with(
        parser, (Failure){.span = span, .problem = problem, .note_span = note_span, .note = note});
}

void parser_unsupported(Parser *parser, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const Message *problem = arena_message_list(parser->arena, format, arguments);
    va_end(arguments);
    parser_fail_with(parser, (Failure){.span = span, .problem = problem, .is_unsupported = true});
}

void parser_limit(Parser *parser, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const Message *problem = arena_message_list(parser->arena, format, arguments);
    va_end(arguments);
    parser_fail_with(parser, (Failure){.span = span, .problem = problem, .is_limit = true});
}

/* A template's body, and a file that asks for __CUDA_ARCH__, are read more than once. */
static bool was_reported(const Parser *parser, Span span, const Message *message)
{
    array_each (earlier, &parser->diagnostics->list)
        if (span.source && earlier->line == span.line + span.source->lines_before &&
            message_equal(earlier->message, message))
            return true;
    return false;
}

void parser_warn(Parser *parser, Span span, const char *format, ...)
{
    if (span_is_system(span) || parser->at.unevaluated ||
        parser->diagnostics->list.count >= MAX_WARNINGS)
        return;
    va_list arguments;
    va_start(arguments, format);
    const Message *message = arena_message_list(parser->arena, format, arguments);
    va_end(arguments);
    if (was_reported(parser, span, message))
        return;
    va_start(arguments, format);
    report_list(parser->diagnostics, SEVERITY_WARNING, span, format, arguments);
    va_end(arguments);
}

const char *parser_quote(Parser *parser, Span span)
{
    return span_text(parser->arena, span);
}

const Message *parser_sentence(Parser *parser, const char *sentence)
{
    assert(!strchr(sentence, '%'));
    /* The spare argument tells the C compiler that a format from a variable is meant. */
    return arena_message(parser->arena, sentence, NULL);
}
