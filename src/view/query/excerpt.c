/* Finds a kernel in its source, and measures lines. */
#include "view/query/excerpt.h"

Excerpt kernel_excerpt(const ViewContext *at)
{
    const Function *kernel = at->launch ? at->launch->kernel : NULL;
    if (kernel && kernel->span.source)
        return (Excerpt){.source = kernel->span.source,
                         .first = kernel->span.line,
                         .last = MAXIMUM(kernel->last_line, kernel->span.line)};
    const Source *source =
        at->program && at->program->sources.count ? at->program->sources.items[0] : NULL;
    return (Excerpt){.source = source, .first = 1, .last = source ? source_line_count(source) : 0};
}

int excerpt_width(Excerpt excerpt)
{
    int widest = 0;
    for (int line = excerpt.first; line <= excerpt.last; line++) {
        int length;
        source_line(excerpt.source, line, &length);
        widest = MAXIMUM(widest, length);
    }
    return widest;
}

bool line_is_highlighted(const Scene *scene, int line)
{
    array_each (highlighted, &scene->highlights.lines)
        if (*highlighted == line)
            return true;
    return false;
}

bool line_has_words(const Source *source, int line)
{
    int length;
    const char *text = source_line(source, line, &length);
    return length > 0 && (int)strspn(text, " \t{};") < length;
}

int line_indentation(const Source *source, int line)
{
    int length, columns = 0;
    const char *text = source_line(source, line, &length);
    for (int i = 0; i < length && (text[i] == ' ' || text[i] == '\t'); i++)
        columns += text[i] == ' ' ? 1 : CODE_TAB_COLUMNS - columns % CODE_TAB_COLUMNS;
    return columns;
}
