/* Turns a name into a bundled file, or else into a hint at what was meant. */
#include "lesson/bundled.h"

#include "base/suggest.h"
#include "lesson/lua/sandbox.h"
#include "platform/data.h"
#include "platform/file.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

/* More names than this are not listed in a message. */
enum { MAX_LISTED = 12 };

bool name_is_path(const char *name)
{
    return strchr(name, '/') || string_ends_with(name, ".lua");
}

static int is_offered(const struct dirent *entry)
{
    return string_ends_with(entry->d_name, ".lua") && !string_equal(entry->d_name, "course.lua");
}

/* Whether `name` is a part of `known`, or is near its first word: "banks" for "bank-conflicts". */
static bool resembles_part(const char *name, const char *known)
{
    char *word = string_format("%.*s", (int)strcspn(known, "-"), known);
    Suggestion suggestion = {.typed = name};
    suggestion_offer(&suggestion, word);
    bool resembles = suggestion.best || strstr(known, name);
    free(word);
    return resembles;
}

static void append_hint(const char *folder, const char *name, Text *hint)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_offered, alphasort);
    Suggestion suggestion = {.typed = name};
    for (int i = 0; i < count; i++) {
        entries[i]->d_name[strlen(entries[i]->d_name) - strlen(".lua")] = '\0';
        suggestion_offer(&suggestion, entries[i]->d_name);
    }
    for (int i = 0; i < count && !suggestion.best && *name; i++)
        if (resembles_part(name, entries[i]->d_name))
            suggestion.best = entries[i]->d_name;

    suggestion_append(&suggestion, hint);
    for (int i = 0; i < count && !suggestion.best && count <= MAX_LISTED; i++)
        text_format(hint, "%s %s", i ? "," : "; there are:", entries[i]->d_name);
    if (!hint->length)
        text_append(hint, "; 'warpstep list' prints them all");
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
}

/* NULL if there is none; `hint` then says what there is. */
static char *bundled_path(const char *folder, const char *name, Text *hint)
{
    char *whole_folder = data_path(folder);
    char *path = string_format("%s/%s.lua", whole_folder, name);
    if (!path_is_file(path) || string_equal(name, "course")) {
        append_hint(whole_folder, name, hint);
        free(path);
        path = NULL;
    }
    free(whole_folder);
    return path;
}

char *named_path(const char *folder, const char *kind, const char *name, Diagnostics *diagnostics)
{
    if (string_ends_with(name, ".cu")) {
        report_error(diagnostics, NO_SPAN, "'%s' is a program, but a %s belongs here", name, kind);
        return NULL;
    }
    if (name_is_path(name) || (strchr(name, '.') && path_is_file(name)))
        return string_copy(name);
    Text hint = {0}, own = {0};
    char *path = bundled_path(folder, name, &hint);
    if (!path && path_is_folder(name)) {
        report_error(diagnostics, NO_SPAN, "'%s' is a folder, not a %s", name, kind);
    } else if (!path) {
        path_suggest(name, ".lua", &own);
        report_error(diagnostics, NO_SPAN, "there is no %s '%s'%s", kind, name,
                     text_string(own.length ? &own : &hint));
    }
    text_free(&own);
    text_free(&hint);
    return path;
}

const char *bundled_path_or_fail(lua_State *lua, const char *folder, const char *kind,
                                 const char *name, int line)
{
    Text hint = {0};
    char *path = bundled_path(folder, name, &hint);
    bool exists = path != NULL;
    const char *kept = arena_string(&sandbox_of(lua)->arena, exists ? path : text_string(&hint));
    text_free(&hint);
    free(path);
    if (!exists)
        sandbox_fail(lua, line, name, "there is no %s '%s'%s", kind, name, kept);
    return kept;
}
