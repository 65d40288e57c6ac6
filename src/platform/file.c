/* Reads text files up to a limit, and replaces a file by renaming a finished copy over it. */
#include "platform/file.h"

#include "base/encoding.h"
#include "base/suggest.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *read_bytes(const char *path, Text *out)
{
    if (path_is_folder(path))
        return "is a folder, not a file";
    FILE *file = fopen(path, "rb");
    if (!file)
        return errno == EACCES ? "may not be read (permission denied)" : "does not exist";

    char buffer[16 << 10];
    size_t count;
    while (out->length <= MAX_TEXT_FILE_BYTES && (count = fread(buffer, 1, sizeof buffer, file)))
        text_append_bytes(out, buffer, count);
    bool failed = ferror(file);
    fclose(file);
    if (out->length > MAX_TEXT_FILE_BYTES)
        return "is larger than the limit of 8 MiB";
    return failed ? "could not be read" : NULL;
}

const char *file_read_text(const char *path, Text *out)
{
    Text saved = {0};
    size_t length_before = out->length;
    const char *problem = read_bytes(path, &saved);
    if (!problem && !decode_text(&saved, out))
        problem = "is not a text file";
    text_free(&saved);
    if (problem)
        text_truncate(out, length_before);
    return problem || out->length > length_before ? problem : FILE_IS_EMPTY;
}

/* Closes the file. */
static bool write_all(FILE *file, const void *bytes, size_t length)
{
    bool is_written = file && fwrite(bytes, 1, length, file) == length;
    return file && fclose(file) == 0 && is_written;
}

/* Keeps errno. */
static void discard(const char *path)
{
    int cause = errno;
    remove(path);
    errno = cause;
}

bool file_create(const char *path, const void *bytes, size_t length)
{
    FILE *file = fopen(path, "wbx");
    bool is_opened = file != NULL, is_written = write_all(file, bytes, length);
    if (is_opened && !is_written)
        discard(path);
    return is_written;
}

static bool replace_by_draft(const char *path, const void *bytes, size_t length)
{
    char *draft = string_format("%s.%ld.tmp", path, (long)getpid());
    remove(draft);
    struct stat old;
    bool is_written = file_create(draft, bytes, length);
    if (is_written && stat(path, &old) == 0)
        chmod(draft, old.st_mode & 0777);
    is_written = is_written && rename(draft, path) == 0;
    if (!is_written)
        discard(draft);
    free(draft);
    return is_written;
}

bool file_replace(const char *path, const void *bytes, size_t length)
{
    /* Links stay links, and a device, a pipe or /dev/stdout has nothing to replace. */
    char *real = realpath(path, NULL);
    struct stat status;
    bool is_written;
    if (lstat(real ? real : path, &status) != 0)
        is_written = replace_by_draft(path, bytes, length);
    else if (real && S_ISREG(status.st_mode) && !string_starts_with(path, "/dev/"))
        is_written = access(real, W_OK) == 0 && replace_by_draft(real, bytes, length);
    else
        is_written = write_all(fopen(path, "wb"), bytes, length);
    free(real);
    return is_written;
}

bool folder_make(const char *path)
{
    char *start = string_copy(path);
    for (char *slash = start; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(start, 0777);
        *slash = '/';
    }
    free(start);
    return mkdir(path, 0777) == 0 || path_is_folder(path);
}

bool path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_inside(const char *path, const char *folder)
{
    char *real_path = realpath(path, NULL), *real_folder = realpath(folder, NULL);
    bool inside = real_path && real_folder && string_starts_with(real_path, real_folder) &&
                  (real_path[strlen(real_folder)] == '/' || string_equal(real_folder, "/"));
    free(real_path);
    free(real_folder);
    return inside;
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_folder(const char *path)
{
    int length = (int)(path_name(path) - path);
    return length ? string_format("%.*s", MAXIMUM(length - 1, 1), path) : string_copy(".");
}

void path_suggest(const char *path, const char *suffix, Text *out)
{
    char *folder = path_folder(path);
    const char *name = path_name(path);
    char *whole = string_format("%s%s", name, string_ends_with(name, suffix) ? "" : suffix);
    struct dirent **entries = NULL;
    int count = access(path, F_OK) == 0 ? 0 : scandir(folder, &entries, NULL, alphasort);
    Suggestion suggestion = {.typed = whole};
    for (int i = 0; i < count; i++)
        if (string_ends_with(entries[i]->d_name, suffix))
            suggestion_offer(&suggestion, entries[i]->d_name);
    /* The suffix that they share makes no two names alike. */
    if (suggestion.best && 3 * suggestion.distance <= (int)(strlen(whole) - strlen(suffix)))
        text_format(out, "; did you mean '%.*s%s'?", (int)(name - path), path, suggestion.best);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    free(whole);
    free(folder);
}
