/* Messages about the user's input, kept as values so that the command line can print them and the
 * player can show them in place. Each copies what it needs, and so outlives its source.
 * A zeroed Diagnostics is empty; release it with diagnostics_free(). */
#pragma once

#include "base/message.h"
#include "base/source.h"

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct Diagnostic {
    Severity severity;
    const Message *message;
    const char *path; /* NULL where the message has no place. */
    int line, column, length;
    const char *line_text;
} Diagnostic;

typedef struct Diagnostics {
    Arena arena;
    ARRAY(Diagnostic) list;
    int error_count;
} Diagnostics;

#define NO_SPAN ((Span){0})

/* The format and its arguments are those of a Message. */
void report_error(Diagnostics *diagnostics, Span span, const char *format, ...) PRINTF_LIKE(3);
void report_warning(Diagnostics *diagnostics, Span span, const char *format, ...) PRINTF_LIKE(3);
void report_note(Diagnostics *diagnostics, Span span, const char *format, ...) PRINTF_LIKE(3);
void report_list(Diagnostics *diagnostics, Severity severity, Span span, const char *format,
                 va_list arguments);

/* Appends each message as `file:line:column: error: ...`, the line and a caret. The result holds
 * no control character but '\n', so it is safe to send to a terminal. */
void diagnostics_render(const Diagnostics *diagnostics, const Phrases *phrases, Text *out);
void diagnostics_free(Diagnostics *diagnostics);
