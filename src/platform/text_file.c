/* Reads a file's bytes, has iconv convert them if need be, and makes its line ends alike. */
#include "platform/text_file.h"

#include "base/utf8.h"
#include "platform/data.h"
#include "platform/file.h"

#include <errno.h>
#include <iconv.h>

#define UTF8_MARK "\xef\xbb\xbf"

/* Old Windows editors end a file with Ctrl-Z. */
enum { DOS_END_OF_FILE = 0x1a };

static const char *named_encoding;

static bool is_open(iconv_t converter)
{
    return (intptr_t)converter != -1;
}

bool text_files_are_in(const char *encoding)
{
    if (encoding) {
        iconv_t converter = iconv_open("UTF-8", encoding);
        if (!is_open(converter))
            return false;
        iconv_close(converter);
    }
    named_encoding = encoding;
    return true;
}

/* Replaces `text` by its UTF-8. After a failure, that is the part before the faulty bytes. */
static bool convert(Text *text, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    size_t left = text->length, room = UTF8_MAX_BYTES * left;
    char *converted = allocate(room + 1), *from = text->bytes, *to = converted;
    if (is_open(converter)) {
        iconv(converter, &from, &left, &to, &room);
        iconv_close(converter);
    }
    text_truncate(text, 0);
    text_append_bytes(text, converted, (size_t)(to - converted));
    free(converted);
    return left == 0;
}

/* Drops what editors add, in place. False if there is a control byte that no text has. */
static bool normalise(Text *text)
{
    const char *from = text->bytes, *end = from + text->length;
    from += string_starts_with(from, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
    end -= end > from && end[-1] == DOS_END_OF_FILE;
    char *to = text->bytes;
    /* Most files need no change, and the C library scans faster than the loop does. */
    if (from == to && from + strcspn(from, "\1\2\3\4\5\6\r") == end)
        from = to += end - from;
    for (; from < end; from++) {
        if ((uint8_t)*from < '\a')
            return false;
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    text_truncate(text, (size_t)(to - text->bytes));
    return true;
}

static int line_at(const Text *text, size_t offset)
{
    int line = 1;
    for (size_t i = 0; i < offset; i++)
        line += text->bytes[i] == '\n';
    return line;
}

static FileProblem decode(Text *text, const char *path, TextRule rule)
{
    bool is_utf16 =
        string_starts_with(text->bytes, "\xff\xfe") || string_starts_with(text->bytes, "\xfe\xff");
    bool is_as_named =
        named_encoding && !string_starts_with(text->bytes, UTF8_MARK) && !path_is_bundled(path);
    const char *encoding = is_utf16 ? "UTF-16" : is_as_named ? named_encoding : NULL;
    bool is_converted = !encoding || convert(text, encoding);
    if (!normalise(text))
        return (FileProblem){.kind = FILE_IS_BINARY};
    if (!is_converted)
        return (FileProblem){.kind = is_utf16 ? FILE_IS_NOT_UTF16 : FILE_IS_NOT_AS_NAMED,
                             .line = line_at(text, text->length)};
    size_t valid = rule == TEXT_UTF8_ONLY ? utf8_valid_length(text->bytes) : text->length;
    if (valid < text->length)
        return (FileProblem){.kind = FILE_IS_NOT_UTF8, .line = line_at(text, valid)};
    return (FileProblem){.kind = text->length ? FILE_IS_FINE : FILE_IS_BLANK};
}

static FileProblemKind kind_of_error(int error)
{
    switch (error) {
    case EISDIR: return FILE_IS_FOLDER;
    case EACCES: return FILE_IS_FORBIDDEN;
    case EFBIG: return FILE_IS_TOO_LARGE;
    case ENOENT:
    case ENOTDIR:
    case ENAMETOOLONG:
    case ELOOP: return FILE_IS_MISSING;
    default: return FILE_IS_UNREADABLE;
    }
}

FileProblem text_file_read(const char *path, TextRule rule, Text *out)
{
    Text text = {0};
    FileProblem problem = {.kind = FILE_IS_BLANK};
    if (!file_read(path, MAX_TEXT_FILE_BYTES, &text))
        problem.kind = kind_of_error(errno);
    else if (text.length > 0)
        problem = decode(&text, path, rule);
    if (problem.kind == FILE_IS_FINE)
        text_append_bytes(out, text.bytes, text.length);
    text_free(&text);
    return problem;
}

const Message *file_problem_message(Arena *arena, FileProblem problem, const char *name)
{
    assert(problem.kind != FILE_IS_FINE);
    switch (problem.kind) {
    case FILE_IS_MISSING: return arena_message(arena, "'%s' does not exist", name);
    case FILE_IS_FOLDER: return arena_message(arena, "'%s' is a folder, not a file", name);
    case FILE_IS_FORBIDDEN:
        return arena_message(arena, "'%s' may not be read (permission denied)", name);
    case FILE_IS_TOO_LARGE:
        return arena_message(arena, "'%s' is larger than the limit of %d MiB", name,
                             MAX_TEXT_FILE_BYTES >> 20);
    case FILE_IS_BLANK: return arena_message(arena, "'%s' is empty", name);
    case FILE_IS_BINARY:
        return arena_message(arena,
                             "'%s' is not a text file; if it is UTF-16 without a byte order mark, "
                             "add --encoding UTF-16LE or --encoding UTF-16BE",
                             name);
    case FILE_IS_NOT_UTF8:
        return arena_message(arena,
                             "line %d of '%s' is not UTF-8; save the file as UTF-8, or name its "
                             "encoding, as in --encoding GBK or --encoding WINDOWS-1252",
                             problem.line, name);
    case FILE_IS_NOT_UTF16:
        return arena_message(arena,
                             "line %d of '%s' is not UTF-16, though the file starts as UTF-16; "
                             "save it again",
                             problem.line, name);
    case FILE_IS_NOT_AS_NAMED:
        return arena_message(arena, "line %d of '%s' is not %s, which --encoding names",
                             problem.line, name, named_encoding);
    case FILE_IS_FINE:
    case FILE_IS_UNREADABLE: break;
    }
    return arena_message(arena, "'%s' could not be read", name);
}

bool text_file_create(const char *path, const char *text)
{
    char *marked = string_format("%s%s", named_encoding ? UTF8_MARK : "", text);
    bool is_written = file_create(path, marked, strlen(marked));
    free(marked);
    return is_written;
}
