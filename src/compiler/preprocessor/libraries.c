/* Reads libraries.txt, and looks things up in it. */
#include "compiler/preprocessor/libraries.h"

#include "platform/text_file.h"

struct Libraries {
    Arena *arena;
    const char *path;
    bool is_read;
    ARRAY(LibraryEntry) entries;
};

static const char *const kind_words[] = {
    [ENTRY_LIBRARY] = "library",
    [ENTRY_FEATURE] = "feature",
    [ENTRY_LACKING] = "lacking",
    [ENTRY_MEMBERS] = "members",
    [ENTRY_DEVICE_RUNTIME] = "device-runtime",
    [ENTRY_NAMESPACES] = "namespaces",
    [ENTRY_PREFIXES] = "prefixes",
    [ENTRY_HEADER] = "header",
};

Libraries *libraries_new(Arena *arena, const char *path)
{
    Libraries *libraries = arena_new(arena, Libraries);
    *libraries = (Libraries){.arena = arena, .path = path};
    return libraries;
}

static void extend_list(Arena *arena, const char **list, const char *words)
{
    *list = **list ? arena_format(arena, "%s %s", *list, words) : words;
}

/* A comment or an empty line starts with no word that is known here, and so does nothing. */
static void read_line(Libraries *libraries, const char *line)
{
    Arena *arena = libraries->arena;
    line += strspn(line, " ");
    size_t length = strcspn(line, " ");
    const char *word = arena_substring(arena, line, length);
    const char *rest = line + length + strspn(line + length, " ");
    for (int kind = 0; kind < COUNT_OF(kind_words); kind++)
        if (string_equal(word, kind_words[kind]))
            arena_push(
                arena, &libraries->entries,
                (LibraryEntry){.kind = (EntryKind)kind, .text = rest, .headers = "", .names = ""});
    if (!libraries->entries.count)
        return;
    if (string_equal(word, "headers"))
        extend_list(arena, &array_last(&libraries->entries)->headers, rest);
    else if (string_equal(word, "names"))
        extend_list(arena, &array_last(&libraries->entries)->names, rest);
}

/* Without the file nothing is listed, and what is lacking is reported as merely not found. */
static void read_once(Libraries *libraries)
{
    if (libraries->is_read)
        return;
    libraries->is_read = true;
    Text text = {0};
    text_file_read(libraries->path, TEXT_UTF8_ONLY, &text);
    for (const char *line = text_string(&text); *line;) {
        size_t length = strcspn(line, "\n");
        read_line(libraries, arena_substring(libraries->arena, line, length));
        line += length + (line[length] == '\n');
    }
    text_free(&text);
}

const LibraryEntry *libraries_find_header(Libraries *libraries, const char *header)
{
    read_once(libraries);
    array_each (entry, &libraries->entries)
        if (words_include(entry->headers, header))
            return entry;
    return NULL;
}

const LibraryEntry *libraries_find_name(Libraries *libraries, EntryKind kind, const char *name)
{
    read_once(libraries);
    array_each (entry, &libraries->entries)
        if (entry->kind == kind && words_include(entry->names, name))
            return entry;
    return NULL;
}
