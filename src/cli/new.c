/* warpstep new: writes a working lesson to start from. */
#include "cli/commands.h"
#include "platform/data.h"
#include "platform/file.h"
#include "platform/text_file.h"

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

static bool is_among(const char *word, const WordList *words)
{
    array_each (other, words)
        if (string_equal(*other, word))
            return true;
    return false;
}

int command_new(const Options *options, const WordList *reserved)
{
    const char *name = options->operands.items[0];
    char *stem = string_copy(name);
    if (string_ends_with(stem, ".lua"))
        stem[strlen(stem) - strlen(".lua")] = '\0';
    const char *id = path_name(stem);
    char *path = string_format("%s.lua", stem);
    char *template_path = data_path("assets/templates/lesson.lua");
    Text template = {0};
    FileProblem problem = text_file_read(template_path, TEXT_UTF8_ONLY, &template);
    Arena arena = {0};

    int status;
    if (!*id)
        status = print_error("'%s' cannot be a lesson's name", name);
    else if (is_among(id, reserved))
        status = print_error("'%s' cannot be a lesson's name, since warpstep uses that word itself",
                             name);
    else if (problem.kind != FILE_IS_FINE)
        status = print_error("%p", file_problem_message(&arena, problem, template_path));
    else
        status = write_lesson(path, &template);
    arena_free(&arena);
    text_free(&template);
    free(template_path);
    free(path);
    free(stem);
    return status;
}
