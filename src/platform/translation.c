/* Chooses the language, and finds its catalogues. */
#include "platform/translation.h"

#include "base/po.h"
#include "platform/data.h"
#include "platform/environment.h"
#include "platform/file.h"
#include "platform/text_file.h"

/* Those that the interface is translated into. */
static const char *const languages[] = {"zh"};

const char *language_at(int index)
{
    return index < COUNT_OF(languages) ? languages[index] : NULL;
}

static char *path_beside(const char *lua_path, const char *language)
{
    int stem = (int)(strlen(lua_path) - (string_ends_with(lua_path, ".lua") ? strlen(".lua") : 0));
    return string_format("%.*s.%s.po", stem, lua_path, language);
}

bool translation_exists(const char *lua_path, const char *language)
{
    char *path = path_beside(lua_path, language), *folder = path_folder(lua_path);
    bool exists = path_is_inside(path, folder); /* It could be a link to anywhere. */
    free(folder);
    free(path);
    return exists;
}

/* "zh" and "zh_CN.UTF-8" both name "zh". */
static bool names_language(const char *name, const char *language)
{
    return string_starts_with(name, language) && strchr("_-.", name[strlen(language)]);
}

const char *language_choose(const char *chosen, Diagnostics *diagnostics)
{
    for (int i = 0; i < COUNT_OF(languages); i++)
        if (names_language(chosen ? chosen : environment_locale("LC_MESSAGES"), languages[i]))
            return languages[i];
    if (!chosen || names_language(chosen, "en"))
        return NULL;
    const char *known = "en";
    for (int i = 0; i < COUNT_OF(languages); i++)
        known = arena_format(&diagnostics->arena, "%s, %s", known, languages[i]);
    report_error(diagnostics, NO_SPAN, "there is no language '%s'; there are: %s", chosen, known);
    return NULL;
}

/* Frees `path`. */
static Phrases *load(char *path, bool may_be_read, Diagnostics *diagnostics)
{
    Phrases *phrases = allocate(sizeof *phrases);
    Text text = {0};
    FileProblem problem = {.kind = FILE_IS_BLANK};
    if (may_be_read && path_is_file(path))
        problem = text_file_read(path, TEXT_UTF8_ONLY, &text);
    bool is_read = problem.kind == FILE_IS_FINE || problem.kind == FILE_IS_BLANK;
    if (!is_read)
        report_error(diagnostics, NO_SPAN, "%p",
                     file_problem_message(&phrases->arena, problem, path));
    const Source *source = source_new(&phrases->arena, path, text_string(&text));
    text_free(&text);
    free(path);
    if (is_read && po_read(phrases, source, diagnostics))
        return phrases;
    phrases_free(phrases);
    return NULL;
}

Phrases *phrases_of_interface(const char *language, Diagnostics *diagnostics)
{
    if (!language)
        return NULL;
    char *folder = data_path("assets/translations");
    char *path = string_format("%s/%s.po", folder, language);
    free(folder);
    return load(path, true, diagnostics);
}

Phrases *phrases_beside(const char *lua_path, const char *language, Diagnostics *diagnostics)
{
    if (!language)
        return NULL;
    return load(path_beside(lua_path, language), translation_exists(lua_path, language),
                diagnostics);
}
