/* Finds and reads headers: beside the including file, then in the -I folders, then among ours. */
#include "base/suggest.h"
#include "compiler/preprocessor/internal.h"
#include "platform/file.h"
#include "platform/text_file.h"

typedef struct HeaderName {
    const char *name;
    bool is_quoted, is_for_system; /* The latter: one of our own headers includes it. */
    Span span;
} HeaderName;

/* The source goes into the program, since its lines are shown long after the compilation. */
SourceFile *file_from_text(Preprocessor *preprocessor, const char *path, const char *text,
                           bool is_system)
{
    Program *program = preprocessor->program;
    Source *source = source_new(&program->arena, path, text);
    source->is_system = is_system;
    arena_push(&program->arena, &program->sources, source);
    SourceFile *file = arena_new(preprocessor->arena, SourceFile);
    file->start = lexer_start(&preprocessor->spellings, source);
    return file;
}

static SourceFile *read_file(Preprocessor *preprocessor, const char *path, bool is_system,
                             Span span)
{
    Text text = {0};
    FileProblem problem = text_file_read(path, TEXT_ANY_BYTES, &text);
    SourceFile *file = NULL;
    bool is_empty_header = problem.kind == FILE_IS_BLANK && span.source;
    if (problem.kind != FILE_IS_FINE && !is_empty_header) {
        preprocessor_fail(preprocessor, span, "%p",
                          file_problem_message(preprocessor->arena, problem, path));
    } else {
        /* Messages name our headers as a program does, wherever they are installed. */
        const char *shown = is_system ? path + strlen(preprocessor->system_folder) + 1 : path;
        file = file_from_text(preprocessor, shown, text_string(&text), is_system);
    }
    text_free(&text);
    return file;
}

/* `#pragma once` must hold however the path is spelt, so the key is the real one. */
SourceFile *file_from_path(Preprocessor *preprocessor, const char *path, bool is_system, Span span)
{
    char *real_path = is_system ? NULL : path_resolve(path);
    const char *key = arena_string(preprocessor->arena, real_path ? real_path : path);
    free(real_path);
    SourceFile *file = map_get(&preprocessor->files, key);
    if (!file) {
        file = read_file(preprocessor, path, is_system, span);
        map_put(preprocessor->arena, &preprocessor->files, key, file);
    }
    return file;
}

void open_file(Preprocessor *preprocessor, SourceFile *file)
{
    const Source *source = file->start.source;
    arena_push(preprocessor->arena, &preprocessor->open_files,
               (OpenFile){.file = file,
                          .lexer = file->start,
                          .outer_conditionals = preprocessor->conditionals.count,
                          .name = source->path,
                          .line_shift = source->lines_before});
}

static bool read_header_name(Preprocessor *preprocessor, const Lexemes *words, HeaderName *header)
{
    const Lexeme *first = words->items, *last = first;
    *header =
        (HeaderName){.name = NULL,
                     .is_quoted = first->token.text[0] == '"' && first->token.kind == TOKEN_STRING,
                     .is_for_system = first->is_system,
                     .span = first->token.span};
    if (lexeme_is(first, "<"))
        while (last->token.kind != TOKEN_END && !lexeme_is(last, ">"))
            last++;
    if (!header->is_quoted && (last == first || last->token.kind == TOKEN_END)) {
        preprocessor_reject(preprocessor, last,
                            last == first ? "a header's name is written as <name> or \"name\""
                                          : "the header's name has no closing '>'");
        return false;
    }
    if (last->token.span.line == header->span.line)
        header->span.length =
            MAXIMUM(1, last->token.span.column + last->token.span.length - header->span.column);
    Text text = {0};
    spell_lexemes(&(Lexemes){.items = words->items, .count = (int)(last - first) + 1}, 0, &text);
    char *name = arena_substring(preprocessor->arena, text_string(&text) + 1, text.length - 2);
    text_free(&text);
    for (char *at = name; *at; at++)
        if (*at == '\\') /* As written on Windows. */
            *at = '/';
    header->name = name;
    return true;
}

static const char *including_folder(Preprocessor *preprocessor)
{
    const char *path = array_last(&preprocessor->open_files)->lexer.source->path;
    return arena_substring(preprocessor->arena, path, (size_t)(path_name(path) - path));
}

static const char *path_in(Preprocessor *preprocessor, const char *folder, const char *name)
{
    if (!*folder || *name == '/')
        return name;
    return arena_format(preprocessor->arena, "%s%s%s", folder,
                        string_ends_with(folder, "/") ? "" : "/", name);
}

static bool is_permitted_file(const CompileOptions *options, const char *path)
{
    char *real_path = path_resolve(path);
    bool is_permitted = false;
    array_each (file, &options->permitted_files)
        is_permitted = is_permitted || (real_path && string_equal(*file, real_path));
    free(real_path);
    return is_permitted;
}

/* A file that may not be included looks just like a missing one, so nothing is given away. */
static bool may_read(const Preprocessor *preprocessor, const char *path)
{
    const CompileOptions *options = preprocessor->options;
    if (!path_is_file(path))
        return false;
    return !options->confine_to || is_permitted_file(options, path) ||
           (!options->ignores_folder && path_is_inside(path, options->confine_to));
}

/* Makefiles often name NVIDIA's own headers with -I. Only nvcc can read those. */
static bool is_cuda_toolkit(Preprocessor *preprocessor, const char *folder)
{
    return path_is_file(path_in(preprocessor, folder, "crt/host_defines.h"));
}

static const char *find_users_header(Preprocessor *preprocessor, const HeaderName *header)
{
    const char *beside = path_in(preprocessor, including_folder(preprocessor), header->name);
    if (header->is_quoted && may_read(preprocessor, beside))
        return beside;
    array_each (folder, &preprocessor->options->include_folders) {
        const char *path = path_in(preprocessor, *folder, header->name);
        if (may_read(preprocessor, path) && !is_cuda_toolkit(preprocessor, *folder))
            return path;
    }
    return NULL;
}

/* Our headers never include the user's files, and no name may lead out of our folder. */
static const char *find_header(Preprocessor *preprocessor, const HeaderName *header,
                               bool *is_system)
{
    const char *path = header->is_for_system ? NULL : find_users_header(preprocessor, header);
    *is_system = !path;
    if (path || header->name[0] == '/' || strstr(header->name, ".."))
        return path;
    path = path_in(preprocessor, preprocessor->system_folder, header->name);
    return path_is_file(path) ? path : NULL;
}

bool header_exists(Preprocessor *preprocessor, const Lexemes *words)
{
    HeaderName header;
    bool is_system;
    return read_header_name(preprocessor, words, &header) &&
           find_header(preprocessor, &header, &is_system);
}

/* Offers the headers in `folder`, or in the subfolder of it that the typed name begins with. */
static void offer_headers(Preprocessor *preprocessor, const char *folder, Suggestion *suggestion)
{
    Arena *arena = preprocessor->arena;
    const char *typed = suggestion->typed;
    const char *subfolder = arena_substring(arena, typed, (size_t)(path_name(typed) - typed));
    const char *path = path_in(preprocessor, *folder ? folder : ".", subfolder);
    FolderListing entries = folder_list(arena, path, "");
    array_each (entry, &entries) {
        const char *name = path_in(preprocessor, subfolder, *entry);
        const char *whole = path_in(preprocessor, folder, name);
        bool is_ours = folder == preprocessor->system_folder && path_is_inside(whole, folder);
        if ((is_ours || may_read(preprocessor, whole)) && !string_ends_with(name, ".cu"))
            suggestion_offer(suggestion, name);
    }
}

static void report_missing(Preprocessor *preprocessor, const HeaderName *header)
{
    const char *folder = including_folder(preprocessor);
    Suggestion suggestion = {.typed = header->name};
    offer_headers(preprocessor, folder, &suggestion);
    offer_headers(preprocessor, preprocessor->system_folder, &suggestion);
    Arena *arena = preprocessor->arena;
    const Message *hint;
    if (may_read(preprocessor, path_in(preprocessor, folder, header->name)))
        hint = arena_message(arena, "; a file beside yours is included as \"%s\"", header->name);
    else if (suggestion.best)
        hint = suggestion_hint(arena, &suggestion);
    else if (preprocessor->options->ignores_folder)
        hint = arena_message(arena, "; an answer may include only the starter's headers, and "
                                    "its own if it has a folder to itself");
    else if (preprocessor->options->confine_to)
        hint = arena_message(arena, "; only files in this program's own folder may be included");
    else
        hint = arena_message(arena, "; if it is in another folder, name that folder with -I");
    preprocessor_fail(preprocessor, header->span, "cannot find the header '%s'%p", header->name,
                      hint);
}

/* A header of a library that we lack is no error yet, since the program may use nothing from it. */
static void note_missing(Preprocessor *preprocessor, const HeaderName *header)
{
    const LibraryEntry *library = libraries_find_header(preprocessor->libraries, header->name);
    if (!library) {
        report_missing(preprocessor, header);
        return;
    }
    array_each (missing, &preprocessor->missing)
        if (missing->library == library)
            return;
    arena_push(preprocessor->arena, &preprocessor->missing,
               (MissingHeader){.name = header->name, .library = library});
}

static bool is_within_limits(Preprocessor *preprocessor, Span span)
{
    if (preprocessor->open_files.count > MAX_INCLUDE_DEPTH)
        preprocessor_fail(preprocessor, span,
                          "includes are nested deeper than the limit of %d; does a header include "
                          "itself? Begin it with #pragma once",
                          MAX_INCLUDE_DEPTH);
    if (++preprocessor->spent.includes > MAX_INCLUDES)
        preprocessor_fail(preprocessor, span, "more than the limit of %d files are included",
                          MAX_INCLUDES);
    return !preprocessor->failed;
}

void include_header(Preprocessor *preprocessor, const Lexemes *words)
{
    assert(array_last(words)->token.kind == TOKEN_END);
    HeaderName header;
    if (!read_header_name(preprocessor, words, &header) ||
        !is_within_limits(preprocessor, header.span))
        return;
    bool is_system;
    const char *path = find_header(preprocessor, &header, &is_system);
    if (!path) {
        note_missing(preprocessor, &header);
        return;
    }
    SourceFile *file = file_from_path(preprocessor, path, is_system, header.span);
    if (!file || file->once_in_run == preprocessor->run)
        return;
    preprocessor->spent.included_bytes += file->start.source->length;
    if (preprocessor->spent.included_bytes > MAX_INCLUDED_BYTES)
        preprocessor_fail(preprocessor, header.span,
                          "the included files add up to more than the limit of %d MiB",
                          MAX_INCLUDED_BYTES >> 20);
    open_file(preprocessor, file);
}
