/* warpstep new: writes a working lesson to start from. */
#include "base/data.h"
#include "base/file.h"
#include "cli/commands.h"

#include <errno.h>
#include <stdio.h>

/* Returns 0, or an errno. Never replaces a file, and leaves no half-written one. */
static int write_new_file(const char *path, const Text *contents)
{
    FILE *file = fopen(path, "wx");
    if (!file)
        return errno;
    bool is_written = fwrite(text_string(contents), 1, contents->length, file) == contents->length;
    if (fclose(file) == 0 && is_written)
        return 0;
    int cause = errno;
    remove(path);
    return cause;
}

static int write_lesson(const char *path, const Text *template)
{
    int cause = write_new_file(path, template);
    if (cause == EEXIST)
        return print_error("'%s' already exists, and was left as it is", path);
    if (cause)
        return print_error("'%s' could not be written: %s", path, strerror(cause));
    Text advice = {0};
    const char *quote = strchr(path, ' ') ? "'" : "";
    text_format(&advice, "Wrote %s. Open it with\n\n    warpstep %s%s%s\n\n", path, quote, path,
                quote);
    text_append(&advice, "and edit it beside that: each save shows at once.\n");
    return print_text(&advice, EXIT_FINE);
}

int command_new(const Options *options)
{
    const char *name = options->operands.items[0];
    char *stem = string_copy(name);
    if (string_ends_with(stem, ".lua"))
        stem[strlen(stem) - strlen(".lua")] = '\0';
    const char *id = path_name(stem);
    char *path = string_format("%s.lua", stem);
    char *template_path = data_path("assets/templates/lesson.lua");
    Text template = {0};
    const char *problem = file_read_text(template_path, &template);

    int status;
    if (!*id || is_command_name(id) || string_equal(id, "course"))
        status = print_error("'%s' cannot be a lesson's name%s", name,
                             *id ? ", since warpstep uses that word itself" : "");
    else if (problem)
        status = print_error("'%s' %s", template_path, problem);
    else
        status = write_lesson(path, &template);
    text_free(&template);
    free(template_path);
    free(path);
    free(stem);
    return status;
}
