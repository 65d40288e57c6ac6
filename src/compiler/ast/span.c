/* Spans as the tree uses them. A span never leaves its line, since a message shows just one. */
#include "compiler/ast/span.h"

bool span_is_system(Span span)
{
    return span.source && span.source->is_system;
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

const char *span_text(Arena *arena, Span span)
{
    if (!span.source || span.column < 1)
        return "";
    int length;
    const char *line = source_line(span.source, span.line, &length);
    int start = MINIMUM(span.column - 1, length);
    return arena_substring(arena, line + start, (size_t)MINIMUM(span.length, length - start));
}
