/* Lists a folder's lessons, in the order of its course.lua or else of their names. */
#include "lesson/course.h"

#include "lesson/lua/machines.h"
#include "lesson/staging.h"
#include "lesson/translation.h"
#include "platform/data.h"
#include "platform/file.h"

#include <dirent.h>

#define ORDER_FILE "course.lua"

typedef struct {
    Course *course;
    const char *language;
    Phrases *translation;
    Sandbox *order; /* Of course.lua, while that runs. */
} Listing;

static bool add_lesson(Listing *listing, const char *path, const char *part,
                       Diagnostics *diagnostics)
{
    Lesson *lesson = lesson_load_within(listing->order, path, listing->language, diagnostics);
    if (!lesson)
        return false;
    Arena *arena = &listing->course->arena;
    CourseEntry entry = {
        .id = arena_string(arena, lesson->id),
        .path = arena_string(arena, path),
        .title = arena_string(arena, lesson->title),
        .summary = arena_string(arena, lesson->summary),
        .part = part,
        .step_count = lesson->steps.count,
    };
    array_each (need, &lesson->needs)
        arena_push(arena, &entry.needs, arena_string(arena, *need));
    arena_push(arena, &listing->course->lessons, entry);
    lesson_free(lesson);
    return true;
}

static const char *read_heading(lua_State *lua, const Listing *listing, const char *key)
{
    Arena *arena = &listing->course->arena;
    const char *english = table_string(lua, key, arena);
    if (english && phrases_newly_lack(listing->translation, english))
        arena_push(arena, &listing->course->untranslated, english);
    return english ? arena_string(arena, tr(listing->translation, english)) : NULL;
}

static int read_order(lua_State *lua)
{
    Sandbox *sandbox = sandbox_of(lua);
    Listing *listing = sandbox->context;
    Arena *arena = &sandbox->arena;
    run_lesson_file(lua, "course");
    listing->course->span =
        (Span){source_new(&listing->course->arena, sandbox->source->path, sandbox->source->text),
               (int)table_integer(lua, "defined_at", 0)};
    listing->course->title = read_heading(lua, listing, "title");
    table_each (lua, "lessons", i) {
        int line = (int)table_integer(lua, "line", 0);
        const char *path = find_lesson(lua, table_string(lua, "name", arena), line);
        if (!add_lesson(listing, path, read_heading(lua, listing, "part"), sandbox->diagnostics))
            sandbox_abandon(lua);
    }
    return 0;
}

static bool list_in_order(Listing *listing, const char *path, Diagnostics *diagnostics)
{
    Phrases *translation = phrases_beside(path, listing->language, diagnostics);
    listing->translation = translation;
    Sandbox *sandbox =
        translation || !listing->language ? sandbox_open(path, NULL, diagnostics) : NULL;
    listing->order = sandbox;
    bool listed = sandbox && sandbox_protect(sandbox, read_order, listing, diagnostics);
    sandbox_close(sandbox);
    phrases_free(translation);
    return listed;
}

static int is_lesson_file(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && string_ends_with(entry->d_name, ".lua");
}

/* Without a course.lua, the files' names give the order. Machines may lie among them. */
static bool list_by_name(Listing *listing, const char *folder, Diagnostics *diagnostics)
{
    Arena *arena = &listing->course->arena;
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_lesson_file, alphasort);
    bool listed = true;
    for (int i = 0; i < count; i++) {
        const char *path = arena_format(arena, "%s/%s", folder, entries[i]->d_name);
        listed = listed && (path_is_machine(path) || add_lesson(listing, path, NULL, diagnostics));
        free(entries[i]);
    }
    free(entries);
    listing->course->title = folder;
    return listed;
}

static bool list_lessons(Listing *listing, const char *folder, Diagnostics *diagnostics)
{
    if (!path_is_folder(folder)) {
        report_error(diagnostics, NO_SPAN,
                     path_is_file(folder) ? "'%s' is a file, not a folder"
                                          : "there is no folder '%s'",
                     folder);
        return false;
    }
    const char *order = arena_format(&listing->course->arena, "%s/" ORDER_FILE, folder);
    bool listed = path_is_file(order) ? list_in_order(listing, order, diagnostics)
                                      : list_by_name(listing, folder, diagnostics);
    if (listed && !listing->course->lessons.count)
        report_error(diagnostics, NO_SPAN,
                     "the folder '%s' holds no lesson; 'warpstep new NAME' writes one", folder);
    return listed && listing->course->lessons.count;
}

bool name_is_course(const char *name)
{
    return path_is_folder(name) ||
           (string_equal(path_name(name), ORDER_FILE) && path_is_file(name));
}

char *course_folder(const char *name)
{
    if (!name)
        return data_path("lessons");
    return name_is_course(name) && !path_is_folder(name) ? path_folder(name) : string_copy(name);
}

Course *course_load(const char *name, const char *language, Diagnostics *diagnostics)
{
    Course *course = allocate(sizeof *course);
    char *found = course_folder(name);
    const char *folder = arena_string(&course->arena, found);
    free(found);
    if (list_lessons(&(Listing){course, language}, folder, diagnostics))
        return course;
    course_free(course);
    return NULL;
}

void course_free(Course *course)
{
    if (course)
        arena_free(&course->arena);
    free(course);
}
