/* Goes by lines and evaluates nothing, so nvcc still sees every #if as the lesson wrote it. The
 * program's list of sources tells which headers were really read. */
#include "player/export/directives.h"

#include "platform/file.h"
#include "platform/text_file.h"

typedef struct {
    const Program *program;
    Text *out;
    bool *is_open, *is_written; /* For each source. */
} Inliner;

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

/* What follows "#name" on this line; NULL if it holds no such directive. */
static const char *after_directive(const char *line, const char *name)
{
    line += strspn(line, " \t");
    if (*line != '#')
        return NULL;
    line += 1 + strspn(line + 1, " \t");
    if (!string_starts_with(line, name))
        return NULL;
    line += strlen(name);
    return line + strspn(line, " \t");
}

/* The header that this line includes, which the caller frees; else NULL. */
static char *included_name(const char *line)
{
    const char *rest = after_directive(line, "include");
    if (!rest || (*rest != '"' && *rest != '<'))
        return NULL;
    char *name = string_format("%.*s", (int)strcspn(rest + 1, "\">\n"), rest + 1);
    for (char *slash = name; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return name;
}

static bool is_pragma_once(const char *line)
{
    const char *rest = after_directive(line, "pragma");
    return rest && string_starts_with(rest, "once");
}

static bool is_same_file(const char *a, const char *b)
{
    char *real_a = path_resolve(a), *real_b = path_resolve(b);
    bool is_same = real_a && real_b && string_equal(real_a, real_b);
    free(real_a);
    free(real_b);
    return is_same;
}

/* The index of the lesson's own header that `line` of `includer` names, or NONE. */
static int own_header(const Program *program, const Source *includer, const char *line)
{
    char *name = included_name(line);
    if (!name)
        return NONE;
    char *folder = path_folder(includer->path);
    char *path = *name == '/' ? string_copy(name) : string_format("%s/%s", folder, name);
    int found = NONE;
    for (int i = 1; i < program->sources.count; i++)
        if (!program->sources.items[i]->is_system &&
            is_same_file(program->sources.items[i]->path, path))
            found = i;
    free(path);
    free(folder);
    free(name);
    return found;
}

/* `#pragma once` becomes a guard. A header that is already open has one, or it would not have
 * compiled. */
static void write_source(Inliner *inliner, int index)
{
    const Source *source = inliner->program->sources.items[index];
    if (inliner->is_open[index] || inliner->out->length > MAX_TEXT_FILE_BYTES)
        return;
    inliner->is_open[index] = inliner->is_written[index] = true;
    bool is_once = false;
    for (const char *line = source->text; *line; line = next_line(line))
        is_once |= is_pragma_once(line);
    if (is_once)
        text_format(inliner->out, "#ifndef HEADER_%d_SEEN\n#define HEADER_%d_SEEN\n", index, index);
    for (const char *line = source->text; *line; line = next_line(line)) {
        int header = own_header(inliner->program, source, line);
        if (header != NONE)
            write_source(inliner, header);
        else if (!is_pragma_once(line))
            text_format(inliner->out, "%.*s\n", (int)strcspn(line, "\n"), line);
    }
    text_append(inliner->out, is_once ? "#endif\n" : "");
    inliner->is_open[index] = false;
}

bool directives_inline(const Program *program, Text *out, Diagnostics *diagnostics)
{
    size_t count = (size_t)program->sources.count;
    Inliner inliner = {program, out, allocate(count), allocate(count)};
    write_source(&inliner, 0);
    const Source *missed = NULL;
    for (size_t i = 0; i < count; i++)
        if (!inliner.is_written[i] && !program->sources.items[i]->is_system &&
            path_is_file(program->sources.items[i]->path))
            missed = program->sources.items[i];
    free(inliner.is_open);
    free(inliner.is_written);
    bool is_too_long = out->length > MAX_TEXT_FILE_BYTES;
    if (is_too_long)
        report_error(diagnostics, NO_SPAN, "with its headers, this code passes the limit of %d MiB",
                     MAX_TEXT_FILE_BYTES >> 20);
    else if (missed)
        report_error(diagnostics, NO_SPAN,
                     "'%s' cannot be exported unless a plain #include \"...\" names it",
                     missed->path);
    return !is_too_long && !missed;
}

void directives_repeat_includes(const Program *program, const char *code, Text *out)
{
    for (const char *line = code; *line; line = next_line(line)) {
        char *name = included_name(line);
        array_each (source, &program->sources)
            if (name && (*source)->is_system && string_equal((*source)->path, name))
                text_format(out, "#include <%s>\n", name);
        free(name);
    }
}

void directives_undefine(const char *code, Text *out)
{
    for (const char *line = code; *line; line = next_line(line)) {
        const char *name = after_directive(line, "define");
        if (name)
            text_format(out, "#undef %.*s\n", (int)strcspn(name, " \t\n("), name);
    }
}
