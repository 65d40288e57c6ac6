/* Moving through tokens, and leaving when they make no sense. */
#include "compiler/frontend/parser.h"

bool span_is_system(Span span)
{
    return span.source && span.source->is_system;
}

void failure_report(const Failure *failure, Diagnostics *diagnostics)
{
    report_error(diagnostics, failure->span, "%s", failure->message);
    if (failure->note)
        report_note(diagnostics, failure->note_span, "%s", failure->note);
}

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
    parser_fail_with(parser, (Failure){span, message});
}

void parser_fail_noting(Parser *parser, Span span, const char *message, Span note_span,
                        const char *note)
{
    parser_fail_with(parser, (Failure){span, message, note_span, note});
}

void parser_unsupported(Parser *parser, Span span, const char *feature)
{
    const char *message = arena_format(parser->arena, "%s not supported", feature);
    parser_fail_with(parser, (Failure){span, message, .is_unsupported = true});
}

void parser_limit(Parser *parser, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = format_message(parser, format, arguments);
    va_end(arguments);
    parser_fail_with(parser, (Failure){span, message, .is_limit = true});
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

void parser_descend(Parser *parser)
{
    if (++parser->at.nesting > MAX_NESTING)
        parser_limit(parser, here(parser), "this is nested more than %d levels deep", MAX_NESTING);
    if (parser->arena->total > MAX_TREE_BYTES)
        parser_limit(parser, here(parser), "the program takes more than %d MiB to compile",
                     MAX_TREE_BYTES >> 20);
}

void parser_check_stack(Parser *parser, Span span)
{
    enum { MAX_STACK_BYTES = 6 << 20 }; /* Of the 8 MiB that Linux and macOS give a process. */
    if (parser->stack_start - (uintptr_t)__builtin_frame_address(0) > MAX_STACK_BYTES)
        parser_limit(parser, span,
                     "this goes round in a circle: each conversion, copy or instance that it needs "
                     "needs another");
}

void parser_count_search(Parser *parser, int length)
{
    enum { MAX_COMPARISONS = 400 * 1000 * 1000 }; /* About a second. */
    parser->comparisons += length;
    if (parser->comparisons > MAX_COMPARISONS)
        parser_limit(parser, here(parser),
                     "the program has too many overloads of one name, or cases in one switch: "
                     "telling them apart takes more than the limit of %d comparisons",
                     MAX_COMPARISONS);
}

void parser_ascend(Parser *parser)
{
    parser->at.nesting--;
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

bool token_is_identifier(const Parser *parser, const Token *token)
{
    return token->kind == TOKEN_NAME && !keyword_of(parser, token);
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

Span span_join(Span first, Span last)
{
    if (!first.source || first.source != last.source || last.line < first.line)
        return first;
    int end = MAXIMUM(first.column + first.length, last.column + last.length);
    if (last.line > first.line) {
        source_line(first.source, first.line, &end);
        end++;
    } else {
        first.column = MINIMUM(first.column, last.column);
    }
    first.length = MAXIMUM(end - first.column, 1);
    return first;
}

Span parser_span_from(const Parser *parser, Span first)
{
    return span_join(first, parser->at.token[-1].span);
}

const char *parser_quote(Parser *parser, Span span)
{
    return span_text(parser->arena, span);
}

const char *span_text(Arena *arena, Span span)
{
    if (!span.source || span.column < 1)
        return "";
    int length;
    const char *line = source_line(span.source, span.line, &length);
    int start = MINIMUM(span.column - 1, length);
    return arena_substring(arena, line + start, (size_t)MINIMUM(span.length, length - start));
}
