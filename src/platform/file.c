/* POSIX's files. One is replaced by renaming a finished copy over it, since rename() is atomic. */
#include "platform/file.h"

#include "base/suggest.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_read(const char *path, size_t limit, Text *out)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    char buffer[16 << 10];
    size_t total = 0;
    /* Not by the file's size, which a pipe does not have. */
    for (size_t count; total <= limit && (count = fread(buffer, 1, sizeof buffer, file));
         total += count)
        text_append_bytes(out, buffer, count);
    int error = ferror(file) ? errno : total > limit ? EFBIG : 0;
    fclose(file);
    errno = error;
    return !error;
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

/* Of a file or a folder. Some file systems cannot, and say EINVAL. */
static bool flush_to_disk(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor == NONE)
        return false;
    bool is_flushed = fsync(descriptor) == 0 || errno == EINVAL;
    close(descriptor);
    return is_flushed;
}

static bool replace_by_draft(const char *path, const void *bytes, size_t length, bool is_durable)
{
    char *draft = string_format("%s.%ld.tmp", path, (long)getpid());
    remove(draft);
    struct stat old;
    bool is_written = file_create(draft, bytes, length) && (!is_durable || flush_to_disk(draft));
    if (is_written && stat(path, &old) == 0)
        chmod(draft, old.st_mode & 0777);
    is_written = is_written && rename(draft, path) == 0;
    if (!is_written)
        discard(draft);
    if (is_written && is_durable) { /* The new name is part of the folder. */
        char *folder = path_folder(path);
        flush_to_disk(folder);
        free(folder);
    }
    free(draft);
    return is_written;
}

static bool replace(const char *path, const void *bytes, size_t length, bool is_durable)
{
    /* Links stay links, and a device, a pipe or /dev/stdout has nothing to replace. */
    char *real = realpath(path, NULL);
    struct stat status;
    bool is_written;
    if (lstat(real ? real : path, &status) != 0)
        is_written = replace_by_draft(path, bytes, length, is_durable);
    else if (real && S_ISREG(status.st_mode) && !string_starts_with(path, "/dev/"))
        is_written = access(real, W_OK) == 0 && replace_by_draft(real, bytes, length, is_durable);
    else
        is_written = write_all(fopen(path, "wb"), bytes, length);
    free(real);
    return is_written;
}

bool file_replace(const char *path, const void *bytes, size_t length)
{
    return replace(path, bytes, length, false);
}

bool file_replace_durably(const char *path, const void *bytes, size_t length)
{
    return replace(path, bytes, length, true);
}

bool file_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool file_remove(const char *path)
{
    return remove(path) == 0;
}

static bool is_ordinary(const struct stat *status)
{
    struct stat process;
    return S_ISREG(status->st_mode) &&
           (stat("/proc/self", &process) != 0 || process.st_dev != status->st_dev);
}

FILE *file_open_ordinary(const char *path, const char *mode)
{
    struct stat status;
    bool is_harmless = string_equal(path, "/dev/null") || string_equal(path, "/dev/urandom");
    if (is_harmless || stat(path, &status) != 0 || is_ordinary(&status))
        return fopen(path, mode);
    errno = S_ISDIR(status.st_mode) ? EISDIR : EACCES;
    return NULL;
}

int64_t file_size(FILE *file)
{
    struct stat status;
    return fflush(file) == 0 && fstat(fileno(file), &status) == 0 ? status.st_size : NONE;
}

int file_lock(const char *path)
{
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    struct flock whole_file = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (descriptor != NONE)
        fcntl(descriptor, F_SETLKW, &whole_file);
    return descriptor;
}

void file_unlock(int lock)
{
    if (lock != NONE)
        close(lock);
}

static bool make_folders(const char *path, mode_t mode)
{
    char *start = string_copy(path);
    for (char *slash = start; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(start, mode);
        *slash = '/';
    }
    free(start);
    return mkdir(path, mode) == 0 || path_is_folder(path);
}

bool folder_make(const char *path)
{
    return make_folders(path, 0777);
}

bool folder_make_private(const char *path)
{
    return make_folders(path, 0700);
}

FolderListing folder_list(Arena *arena, const char *folder, const char *suffix)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    FolderListing listing = {0};
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (string_ends_with(name, suffix) && !string_equal(name, ".") && !string_equal(name, ".."))
            arena_push(arena, &listing, arena_string(arena, name));
        free(entries[i]);
    }
    free(entries);
    return listing;
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

char *path_resolve(const char *path)
{
    return realpath(path, NULL);
}

bool path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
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

const Message *path_hint(Arena *arena, const char *path, const char *suffix)
{
    if (path_exists(path))
        return NULL;
    const char *name = path_name(path);
    const char *before = arena_substring(arena, path, (size_t)(name - path));
    const char *whole =
        string_ends_with(name, suffix) ? name : arena_format(arena, "%s%s", name, suffix);
    FolderListing listing = folder_list(arena, *before ? before : ".", suffix);
    Suggestion suggestion = {.typed = whole};
    array_each (known, &listing)
        suggestion_offer(&suggestion, *known);
    /* The suffix that they share makes no two names alike. */
    if (!suggestion.best || 3 * suggestion.distance > (int)(strlen(whole) - strlen(suffix)))
        return NULL;
    suggestion.best = arena_format(arena, "%s%s", before, suggestion.best);
    return suggestion_hint(arena, &suggestion);
}
