/* Leaving when the source makes no sense, and warning when it merely looks wrong. */
#include "compiler/frontend/fail.h"

#include "compiler/ast/span.h"
#include "compiler/frontend/syntax/cursor.h"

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
    parser->failure = failure;
    longjmp(*parser->handler, 1);
}

/* A failure inside our headers is reported at the user's line that led there. */
void parser_fail_with(Parser *parser, Failure failure)
{
    if (span_is_system(failure.span) && parser->at.blame.source) {
        failure.note_span = failure.span;
        failure.note = "found in this library code, which that line uses";
        failure.span = parser->at.blame;
    } else if (!failure.note && parser->at.template_depth && parser->at.blame.source) {
        failure.note_span = parser->at.blame;
        failure.note = "the template gets its arguments here";
    }
    parser_raise(parser, arena_copy(parser->arena, &failure, sizeof failure));
}

static const char *format_message(Parser *parser, const char *format, va_list arguments)
{
    Text text = {0};
    text_format_list(&text, format, arguments);
    const char *message = arena_string(parser->arena, text_string(&text));
    text_free(&text);
    return message;
}

void parser_fail(Parser *parser, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = format_message(parser, format, arguments);
    va_end(arguments);
    parser_fail_with(parser, (Failure){.span = span, .message = message});
}

void parser_fail_noting(Parser *parser, Span span, const char *message, Span note_span,
                        const char *note)
{
    parser_fail_with(
        parser, (Failure){.span = span, .message = message, .note_span = note_span, .note = note});
}

void parser_unsupported(Parser *parser, Span span, const char *feature)
{
    const char *message = arena_format(parser->arena, "%s not supported", feature);
    parser_fail_with(parser, (Failure){.span = span, .message = message, .is_unsupported = true});
}

void parser_limit(Parser *parser, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = format_message(parser, format, arguments);
    va_end(arguments);
    parser_fail_with(parser, (Failure){.span = span, .message = message, .is_limit = true});
}

/* A template's body, and a file that asks for __CUDA_ARCH__, are read more than once. */
static bool was_reported(const Parser *parser, Span span, const char *message)
{
    array_each (earlier, &parser->diagnostics->list)
        if (span.source && earlier->line == span.line + span.source->lines_before &&
            string_equal(earlier->message, message))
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
    const char *message = format_message(parser, format, arguments);
    va_end(arguments);
    if (!was_reported(parser, span, message))
        report_warning(parser->diagnostics, span, "%s", message);
}

const char *parser_quote(Parser *parser, Span span)
{
    return span_text(parser->arena, span);
}
