/* Turns a name into a bundled file, or else into a hint at what was meant. */
#include "lesson/lua/bundled.h"

#include "base/suggest.h"
#include "lesson/lua/sandbox.h"
#include "platform/data.h"
#include "platform/file.h"

#include <stdlib.h>
#include <string.h>

/* More names than this are not listed in a message. */
enum { MAX_LISTED = 12 };

static const struct {
    const char *folder;
    const char *is_program, *is_folder;
    const char *unknown, *unknown_in_file; /* On the command line, and in a Lua file. */
} kinds[] = {
    [BUNDLED_LESSON] = {"lessons", MESSAGE("'%s' is a program, but a lesson belongs here"),
                        MESSAGE("'%s' is a folder, not a lesson"),
                        MESSAGE("there is no lesson '%s'%p"), MESSAGE("there is no lesson '%s'%p")},
    [BUNDLED_GPU] = {"assets/gpus", MESSAGE("'%s' is a program, but a GPU belongs here"),
                     MESSAGE("'%s' is a folder, not a GPU"), MESSAGE("there is no GPU '%s'%p"),
                     MESSAGE("there is no machine '%s'%p")},
};

bool name_is_path(const char *name)
{
    return strchr(name, '/') || string_ends_with(name, ".lua");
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

/* For the end of a message: the nearest name, or else what names there are. */
static const Message *hint_for(Arena *arena, BundledKind kind, const char *name)
{
    char *folder = data_path(kinds[kind].folder);
    FolderListing files = folder_list(arena, folder, ".lua"), names = {0};
    free(folder);
    array_each (file, &files)
        if (!string_equal(*file, "course.lua"))
            arena_push(arena, &names,
                       arena_substring(arena, *file, strlen(*file) - strlen(".lua")));

    Suggestion suggestion = {.typed = name};
    array_each (known, &names)
        suggestion_offer(&suggestion, *known);
    array_each (known, &names)
        if (!suggestion.best && *name && resembles_part(name, *known))
            suggestion.best = *known;
    if (suggestion.best)
        return suggestion_hint(arena, &suggestion);
    if (names.count == 0 || names.count > MAX_LISTED)
        return arena_message(arena, "; 'warpstep list' prints them all");
    const char *list = names.items[0];
    for (int i = 1; i < names.count; i++)
        list = arena_format(arena, "%s, %s", list, names.items[i]);
    return arena_message(arena, "; there are: %s", list);
}

/* NULL if there is none. */
static const char *bundled_path(Arena *arena, BundledKind kind, const char *name)
{
    char *folder = data_path(kinds[kind].folder);
    const char *path = arena_format(arena, "%s/%s.lua", folder, name);
    free(folder);
    return path_is_file(path) && !string_equal(name, "course") ? path : NULL;
}

char *named_path(BundledKind kind, const char *name, Diagnostics *diagnostics)
{
    if (string_ends_with(name, ".cu")) {
        report_error(diagnostics, NO_SPAN, kinds[kind].is_program, name);
        return NULL;
    }
    if (name_is_path(name) || (strchr(name, '.') && path_is_file(name)))
        return string_copy(name);
    Arena arena = {0};
    const char *path = bundled_path(&arena, kind, name);
    if (!path && path_is_folder(name)) {
        report_error(diagnostics, NO_SPAN, kinds[kind].is_folder, name);
    } else if (!path) {
        const Message *own = path_hint(&arena, name, ".lua");
        report_error(diagnostics, NO_SPAN, kinds[kind].unknown, name,
                     own ? own : hint_for(&arena, kind, name));
    }
    char *copy = path ? string_copy(path) : NULL;
    arena_free(&arena);
    return copy;
}

const char *bundled_path_or_fail(lua_State *lua, BundledKind kind, const char *name, int line)
{
    Arena *arena = &sandbox_of(lua)->arena;
    const char *path = bundled_path(arena, kind, name);
    if (!path)
        sandbox_fail(lua, line, name, kinds[kind].unknown_in_file, name,
                     hint_for(arena, kind, name));
    return path;
}
