/* Files and paths. */
#pragma once

#include "base/text.h"

/* Far above any program or lesson that a person writes, and quick to refuse. */
enum { MAX_TEXT_FILE_BYTES = 8 << 20 };

#define FILE_IS_EMPTY "is empty"

/* Appends a text file to `out`, as UTF-8 with '\n' line ends. Returns NULL, or what is wrong as
 * words that follow the file's name: "does not exist", "is a folder", FILE_IS_EMPTY. */
const char *file_read_text(const char *path, Text *out);

/* Writes a file whole or not at all: a reader, or a crash, never meets half of it. After a
 * failure, errno says why. */
bool file_replace(const char *path, const void *bytes, size_t length);
/* Likewise, but fails with EEXIST rather than replace anything. */
bool file_create(const char *path, const void *bytes, size_t length);
/* Makes the folder and those above it, unless they exist. */
bool folder_make(const char *path);

bool path_is_file(const char *path);
bool path_is_folder(const char *path);
/* True if `path` exists and, with links followed, lies inside `folder`. */
bool path_is_inside(const char *path, const char *folder);
/* The part after the last slash. */
const char *path_name(const char *path);
/* The part before the last slash, or "."; the caller frees it. */
char *path_folder(const char *path) NEVER_NULL;
/* Where nothing is at `path`, but a file that ends in `suffix` has nearly that name, appends
 * "; did you mean 'PATH'?". */
void path_suggest(const char *path, const char *suffix, Text *out);
