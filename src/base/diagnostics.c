/* Stores messages with a copy of their line, and renders them with a caret under the place. */
#include "base/diagnostics.h"

#include "base/utf8.h"

/* A longer line is shown in part, around the caret. */
enum { MAX_SHOWN_BYTES = 160, TAB_WIDTH = 4 };

/* Longer than a path, or a template's name, that anyone could read. */
enum { MAX_WORD_BYTES = 400, KEPT_OF_WORD = 60 };

void report_list(Diagnostics *diagnostics, Severity severity, Span span, const char *format,
                 va_list arguments)
{
    Arena *arena = &diagnostics->arena;
    Diagnostic diagnostic = {.severity = severity,
                             .message = arena_message_list(arena, format, arguments)};

    if (span.source) {
        int length;
        const char *line = source_line(span.source, span.line, &length);
        diagnostic.path = arena_string(arena, span.source->path);
        diagnostic.line = span.line ? span.line + span.source->lines_before : 0;
        diagnostic.column = span.column;
        diagnostic.length = span.length;
        diagnostic.line_text = arena_substring(arena, line, (size_t)length);
    }
    arena_push(arena, &diagnostics->list, diagnostic);
    diagnostics->error_count += severity == SEVERITY_ERROR;
}

#define DEFINE_REPORT(name, severity)                                       \
    void name(Diagnostics *diagnostics, Span span, const char *format, ...) \
    {                                                                       \
        va_list arguments;                                                  \
        va_start(arguments, format);                                        \
        report_list(diagnostics, severity, span, format, arguments);        \
        va_end(arguments);                                                  \
    }

DEFINE_REPORT(report_error, SEVERITY_ERROR)
DEFINE_REPORT(report_warning, SEVERITY_WARNING)
DEFINE_REPORT(report_note, SEVERITY_NOTE)

/* Returns the width of what it appended. */
static int append_printable(Text *out, const char *start, const char *end)
{
    int width = 0;
    while (start < end) {
        uint32_t character = utf8_next(&start);
        if (character == '\t') {
            text_repeat(out, " ", TAB_WIDTH);
            width += TAB_WIDTH;
            continue;
        }
        if (character != '\n' && character_is_control(character))
            character = '?';
        text_append_character(out, character);
        width += character_width(character);
    }
    return width;
}

static void append_whole(Text *out, const char *string)
{
    append_printable(out, string, string + strlen(string));
}

/* Cuts the middle out of each endless word, so that what the message says of it can be found. */
static void append_shortened(Text *out, const char *words)
{
    for (const char *end; *words; words = end) {
        end = words + MAXIMUM(strcspn(words, " \n"), 1);
        const char *rest = words;
        if (end - words > MAX_WORD_BYTES) {
            while (rest < words + KEPT_OF_WORD)
                utf8_next(&rest);
            append_printable(out, words, rest);
            text_append(out, "...");
            while (rest < end - KEPT_OF_WORD)
                utf8_next(&rest);
        }
        append_printable(out, rest, end);
    }
}

static void render_excerpt(const Diagnostic *diagnostic, Text *out)
{
    const char *line = diagnostic->line_text;
    int length = (int)strlen(line);
    int mark = CLAMP(diagnostic->column - 1, 0, length);
    int first = length > MAX_SHOWN_BYTES ? MAXIMUM(0, mark - MAX_SHOWN_BYTES / 2) : 0;
    int last = MINIMUM(length, first + MAX_SHOWN_BYTES);
    int mark_end = CLAMP(mark + diagnostic->length, mark, last);

    text_format(out, "%5d | ", diagnostic->line);
    int indent = append_printable(out, line + first, line + mark);
    int marked = append_printable(out, line + mark, line + mark_end);
    append_printable(out, line + mark_end, line + last);
    text_append(out, "\n");
    if (diagnostic->column) {
        text_format(out, "      | %*s^", indent, "");
        text_repeat(out, "~", marked - 1);
        text_append(out, "\n");
    }
}

static void render_one(const Diagnostic *diagnostic, const Phrases *phrases, Text *out)
{
    /* Never translated: editors and marking scripts look for these words. */
    static const char *const severities[] = {"error", "warning", "note"};
    append_whole(out, diagnostic->path ? diagnostic->path : "warpstep");
    if (diagnostic->line)
        text_format(out, ":%d", diagnostic->line);
    if (diagnostic->line && diagnostic->column)
        text_format(out, ":%d", diagnostic->column);
    text_format(out, ": %s: ", severities[diagnostic->severity]);
    Text words = {0};
    message_append_to(&words, diagnostic->message, phrases);
    append_shortened(out, text_string(&words));
    text_free(&words);
    text_append(out, "\n");
    if (diagnostic->line && *diagnostic->line_text)
        render_excerpt(diagnostic, out);
}

void diagnostics_render(const Diagnostics *diagnostics, const Phrases *phrases, Text *out)
{
    array_each (diagnostic, &diagnostics->list)
        render_one(diagnostic, phrases, out);
}

void diagnostics_free(Diagnostics *diagnostics)
{
    arena_free(&diagnostics->arena);
    *diagnostics = (Diagnostics){0};
}
