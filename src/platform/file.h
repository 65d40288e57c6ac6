/* Files, folders and paths. Where a function fails, errno says why. */
#pragma once

#include "base/message.h"

#include <stdio.h>

/* Appends a file's bytes to `out`. Fails with EFBIG if there are more than `limit`. For what people
 * write, see text_file.h. */
bool file_read(const char *path, size_t limit, Text *out);
/* Writes a file whole or not at all: a reader, or a crash, never meets half of it. */
bool file_replace(const char *path, const void *bytes, size_t length);
/* Likewise, and waits until the disk has it, so that it outlasts a power cut. */
bool file_replace_durably(const char *path, const void *bytes, size_t length);
/* Like file_replace(), but fails with EEXIST rather than replace anything. */
bool file_create(const char *path, const void *bytes, size_t length);
bool file_rename(const char *from, const char *to);
bool file_remove(const char *path);

/* fopen() for a simulated program, which may open only ordinary files, /dev/null and /dev/urandom.
 * Through /proc it could reach warpstep's own memory, and a pipe or a device could make it wait for
 * ever. */
FILE *file_open_ordinary(const char *path, const char *mode);
/* With all that has been written to it; NONE after a failure. */
int64_t file_size(FILE *file);

/* Makes the file if need be, and waits until no other process holds it. The result is for
 * file_unlock(), and is NONE after a failure. A crash gives the lock up too. */
int file_lock(const char *path);
void file_unlock(int lock);

/* Makes the folder and those above it, unless they exist. */
bool folder_make(const char *path);
/* Likewise, but only the user may enter those that it makes, as XDG asks of its folders. */
bool folder_make_private(const char *path);

typedef ARRAY(char *) FolderListing;

/* The names that end in `suffix`, in the order of their bytes, without "." and "..". Empty if the
 * folder cannot be read. */
FolderListing folder_list(Arena *arena, const char *folder, const char *suffix);

bool path_exists(const char *path);
bool path_is_file(const char *path);
bool path_is_folder(const char *path);
bool path_is_link(const char *path);
/* The one absolute path to a file, with links followed; NULL if there is no such file. The caller
 * frees it. */
char *path_resolve(const char *path);
/* True if `path` exists and, with links followed, lies inside `folder`. */
bool path_is_inside(const char *path, const char *folder);
/* The part after the last slash. */
const char *path_name(const char *path);
/* The part before the last slash, or "."; the caller frees it. */
char *path_folder(const char *path) NEVER_NULL;
/* Where nothing is at `path`, but a file that ends in `suffix` has nearly that name:
 * "; did you mean 'PATH'?". Else NULL. */
const Message *path_hint(Arena *arena, const char *path, const char *suffix);
