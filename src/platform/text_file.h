/* Reads what people write: programs, lessons, machines and translations.
 *
 * Text is UTF-8. Nothing is guessed, since a wrong guess gives wrong words without a sign of it. A
 * file is converted only if it starts with UTF-16's byte order mark, or if the user has named an
 * encoding. */
#pragma once

#include "base/message.h"

/* Far above any program or lesson that a person writes, and quick to refuse. */
enum { MAX_TEXT_FILE_BYTES = 8 << 20 };

typedef enum {
    TEXT_UTF8_ONLY,
    /* Bytes that are not UTF-8 stay as they are. nvcc treats CUDA source so, and the lexer refuses
     * them outside comments and strings. */
    TEXT_ANY_BYTES,
} TextRule;

typedef enum {
    FILE_IS_FINE,
    FILE_IS_MISSING,
    FILE_IS_FOLDER,
    FILE_IS_FORBIDDEN,
    FILE_IS_UNREADABLE,
    FILE_IS_TOO_LARGE,
    FILE_IS_BLANK, /* It has no bytes, or only a byte order mark. */
    FILE_IS_BINARY,
    FILE_IS_NOT_UTF8,
    FILE_IS_NOT_UTF16,
    FILE_IS_NOT_AS_NAMED,
} FileProblemKind;

typedef struct FileProblem {
    FileProblemKind kind;
    int line; /* Of the first byte that cannot be decoded; else 0. */
} FileProblem;

/* Appends the file to `out` with '\n' line ends and no byte order mark. After a problem, `out` is
 * as it was. */
FileProblem text_file_read(const char *path, TextRule rule, Text *out);
/* A sentence such as "'a.cu' does not exist", with `name` for the file. */
const Message *file_problem_message(Arena *arena, FileProblem problem, const char *name) NEVER_NULL;

/* Like file_create(), for UTF-8 that text_file_read() must give back whatever encoding is named. */
bool text_file_create(const char *path, const char *text);

/* Names the encoding of the user's files, as iconv spells it; NULL for UTF-8. Like the locale, it
 * holds for the whole process. It never applies to bundled files, or to those with a byte order
 * mark. False if the system does not know the name. The string is borrowed. */
bool text_files_are_in(const char *encoding);
