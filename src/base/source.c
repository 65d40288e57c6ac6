/* Finds where each line starts once, so that any line can then be had at once. */
#include "base/source.h"

Source *source_new(Arena *arena, const char *path, const char *text)
{
    Source *source = arena_new(arena, Source);
    source->path = arena_string(arena, path);
    source->text = arena_string(arena, text);
    source->length = (int)strlen(text);
    for (const char *line = text; *line;) {
        arena_push(arena, &source->line_starts, (int)(line - text));
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    return source;
}

int source_line_count(const Source *source)
{
    return source->line_starts.count;
}

const char *source_line(const Source *source, int line, int *length)
{
    bool exists = line >= 1 && line <= source_line_count(source);
    const char *start = exists ? source->text + source->line_starts.items[line - 1] : "";
    bool has_next = exists && line < source_line_count(source);
    const char *end = has_next ? source->text + source->line_starts.items[line] - 1
                      : exists ? source->text + source->length
                               : start;
    *length = (int)(end - start) - (!has_next && end > start && end[-1] == '\n');
    return start;
}
