/* The file is replaced whole, and only once whatever we could not take from it is safe elsewhere.
 */
#include "lesson/progress_file.h"

#include "platform/environment.h"

#define NAME "progress"

/* Room for some hundred thousand steps. */
enum { MAX_FILE_BYTES = 64 << 20, COURSE_DIGITS = 8 };

void progress_file_open(ProgressFile *file)
{
    *file = (ProgressFile){.lock = NONE};
    char *folder = state_folder();
    file->folder = arena_string(&file->ledger.arena, folder);
    file->path = arena_format(&file->ledger.arena, "%s/" NAME, folder);
    free(folder);
}

void progress_file_close(ProgressFile *file)
{
    text_free(&file->text);
    arena_free(&file->ledger.arena);
}

/* Reading a pipe that stood in its place might never end. */
static bool read_plain_file(const char *path, Text *out)
{
    return path_is_file(path) && file_read(path, MAX_FILE_BYTES, out);
}

static bool texts_equal(const Text *a, const Text *b)
{
    return a->length == b->length && memcmp(text_string(a), text_string(b), a->length) == 0;
}

static void read_main_file(ProgressFile *file)
{
    Text text = {0};
    bool exists = path_exists(file->path);
    file->is_unreadable = exists && !read_plain_file(file->path, &text);
    if (!exists || file->is_unreadable) {
        text_free(&text);
        file->reading = (LedgerReading){0};
    } else if (text.length == 0 || !texts_equal(&text, &file->text)) {
        file->reading = ledger_read(&file->ledger, &text, 0);
    }
    text_free(&file->text);
    file->text = text;
}

/* Format 1 had "progress-HASH" for each course of the user's own, and a ".copy" of every file. */
static bool is_old_name(const char *name, uint32_t *course)
{
    if (!string_starts_with(name, NAME))
        return false;
    const char *rest = name + strlen(NAME);
    bool has_course = *rest == '-' && strspn(rest + 1, "0123456789abcdef") == COURSE_DIGITS;
    *course = has_course ? (uint32_t)strtoul(rest + 1, NULL, 16) : 0;
    rest += has_course ? 1 + COURSE_DIGITS : 0;
    return string_equal(rest, ".copy") || (has_course && !*rest);
}

static void read_old_files(ProgressFile *file)
{
    Arena arena = {0}, *lasting = &file->ledger.arena;
    FolderListing names = folder_list(&arena, file->folder, "");
    file->old_files.count = 0;
    array_each (name, &names) {
        uint32_t course;
        Text text = {0};
        const char *path = arena_format(&arena, "%s/%s", file->folder, *name);
        if (is_old_name(*name, &course) && read_plain_file(path, &text) &&
            ledger_read(&file->ledger, &text, course).version <= LEDGER_VERSION)
            arena_push(lasting, &file->old_files, arena_string(lasting, path));
        text_free(&text);
    }
    arena_free(&arena);
}

/* A relative folder means that the user has no home. */
void progress_file_begin(ProgressFile *file)
{
    assert(file->lock == NONE);
    if (*file->folder == '/' && folder_make_private(file->folder)) {
        char *path = string_format("%s/lock", file->folder);
        file->lock = file_lock(path);
        free(path);
    }
    read_main_file(file);
    read_old_files(file);
}

static void report(ProgressFile *file, ProgressProblemKind kind, const char *path)
{
    arena_push(&file->ledger.arena, &file->problems, (ProgressProblem){.kind = kind, .path = path});
}

/* PATH.WHY, or PATH.WHY.2 and so on: the first that is free, or that holds `text` already. */
static const char *path_aside(ProgressFile *file, const char *path, const char *why,
                              const Text *text)
{
    for (int number = 1;; number++) {
        Arena *arena = &file->ledger.arena;
        const char *aside = number == 1 ? arena_format(arena, "%s.%s", path, why)
                                        : arena_format(arena, "%s.%s.%d", path, why, number);
        Text there = {0};
        bool is_right = !path_exists(aside) ||
                        (text && read_plain_file(aside, &there) && texts_equal(&there, text));
        text_free(&there);
        if (is_right)
            return aside;
    }
}

/* What could be read is copied and not moved, so that it is still there if the disk then is full.
 */
static bool make_way(ProgressFile *file)
{
    bool is_bad = file->is_unreadable || file->reading.is_damaged;
    if (!is_bad && file->reading.version != 1)
        return true;
    const char *aside = path_aside(file, file->path, is_bad ? "damaged" : "format-1",
                                   file->is_unreadable ? NULL : &file->text);
    bool is_safe = file->is_unreadable
                       ? file_rename(file->path, aside)
                       : path_exists(aside) || file_replace_durably(aside, text_string(&file->text),
                                                                    file->text.length);
    if (is_safe && is_bad && !file->has_failed)
        report(file, PROGRESS_WAS_SET_ASIDE, aside);
    return is_safe;
}

static void save(ProgressFile *file, Text *text)
{
    bool is_newer = file->reading.version > LEDGER_VERSION;
    bool is_saved = !is_newer && file->lock != NONE && make_way(file) &&
                    file_replace_durably(file->path, text->bytes, text->length);
    if (!is_saved && !file->has_failed)
        report(file, is_newer ? PROGRESS_IS_NEWER : PROGRESS_CANNOT_BE_SAVED,
               is_newer ? file->path : file->folder);
    file->has_failed = !is_saved;
    if (!is_saved)
        return;
    array_each (path, &file->old_files)
        file_rename(*path, path_aside(file, *path, "format-1", NULL));
    text_free(&file->text);
    text_append_bytes(&file->text, text->bytes, text->length);
    file->reading = (LedgerReading){.version = LEDGER_VERSION};
}

void progress_file_end(ProgressFile *file)
{
    Text text = {0};
    ledger_write(&file->ledger, &text);
    bool is_needed =
        file->ledger.lessons.count > 0 || path_exists(file->path) || file->old_files.count > 0;
    if (is_needed && (!texts_equal(&text, &file->text) || file->old_files.count > 0))
        save(file, &text);
    text_free(&text);
    file_unlock(file->lock);
    file->lock = NONE;
}
