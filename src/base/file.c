/* Reads text files up to a limit, and replaces a file by renaming a finished copy over it. */
#include "base/file.h"

#include "base/encoding.h"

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

bool file_replace(const char *path, const void *bytes, size_t length)
{
    char *draft = string_format("%s.%ld.tmp", path, (long)getpid());
    FILE *file = fopen(draft, "wb");
    bool is_written = file && fwrite(bytes, 1, length, file) == length;
    is_written = file && fclose(file) == 0 && is_written && rename(draft, path) == 0;
    if (!is_written)
        remove(draft);
    free(draft);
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
