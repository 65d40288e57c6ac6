/* warpstep new: writes a working lesson to start from. */
#include "cli/commands.h"
#include "platform/data.h"
#include "platform/file.h"

#include <errno.h>

static int write_lesson(const char *path, const Text *template)
{
    if (!file_create(path, text_string(template), template->length))
        return errno == EEXIST
                   ? print_error("'%s' already exists, and was left as it is", path)
                   : print_error("'%s' could not be written: %s", path, strerror(errno));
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
