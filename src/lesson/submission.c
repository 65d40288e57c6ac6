/* A submission is one file, and the headers beside it if it has a folder to itself. */
#include "lesson/submission.h"

#include "base/text.h"
#include "platform/file.h"

#include <stdlib.h>
#include <string.h>

static bool is_header(const char *name)
{
    static const char *const suffixes[] = {".h", ".hh", ".hpp", ".hxx", ".cuh", ".inc", ".inl"};
    for (int i = 0; i < COUNT_OF(suffixes); i++)
        if (string_ends_with(name, suffixes[i]))
            return true;
    return false;
}

/* Answers may be marked one at a time, so a file that is named like an answer counts as one. */
static bool holds_other_work(const FolderListing *names, const char *own_name)
{
    const char *own_suffix = strrchr(own_name, '.');
    array_each (name, names)
        if (!string_equal(*name, own_name) &&
            (string_ends_with(*name, ".cu") || string_ends_with(*name, ".lua") ||
             (own_suffix && string_ends_with(*name, own_suffix))))
            return true;
    return false;
}

static bool holds_other_submission(const char *folder, const char *path, const Submissions *all)
{
    array_each (other, all)
        if (!string_equal(*other, path) && path_is_inside(*other, folder))
            return true;
    return false;
}

const char *const *submission_headers(Arena *arena, const char *path, const Submissions *all)
{
    char *folder = path_folder(path), *real_folder = path_resolve(folder);
    FolderListing names = folder_list(arena, folder, "");
    ARRAY(const char *) headers = {0};
    if (real_folder && !holds_other_work(&names, path_name(path)) &&
        !holds_other_submission(folder, path, all)) {
        /* A link is listed under its own path, which is not a real one, so it permits nothing. */
        array_each (name, &names)
            if (is_header(*name))
                arena_push(arena, &headers, arena_format(arena, "%s/%s", real_folder, *name));
    }
    arena_push(arena, &headers, NULL);
    free(real_folder);
    free(folder);
    return headers.items;
}
