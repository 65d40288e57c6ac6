/* Lists a folder's lessons, in the order of its course.lua or else of their names. */
#include "lesson/course.h"

#include "base/suggest.h"
#include "lesson/load.h"
#include "lesson/lua/machines.h"
#include "lesson/lua/tables.h"
#include "platform/data.h"
#include "platform/file.h"
#include "platform/translation.h"

#define ORDER_FILE "course.lua"

typedef struct {
    Course *course;
    const char *language;
    Phrases *translation;
    Sandbox *order; /* Of course.lua, while that runs. */
} CourseReader;

static bool add_lesson(CourseReader *reader, const char *path, const char *part,
                       Diagnostics *diagnostics)
{
    Lesson *lesson = lesson_load_within(reader->order, path, reader->language, diagnostics);
    if (!lesson)
        return false;
    Arena *arena = &reader->course->arena;
    CourseEntry entry = {
        .id = arena_string(arena, lesson->id),
        .path = arena_string(arena, path),
        .title = arena_string(arena, lesson->title),
        .summary = arena_string(arena, lesson->summary),
        .part = part,
        .step_count = lesson->steps.count,
        .outline = outline_copy(arena, &lesson->outline),
    };
    array_each (need, &lesson->needs)
        arena_push(arena, &entry.needs, arena_string(arena, *need));
    arena_push(arena, &reader->course->lessons, entry);
    lesson_free(lesson);
    return true;
}

static const char *read_heading(lua_State *lua, const CourseReader *reader, const char *key)
{
    Arena *arena = &reader->course->arena;
    const char *english = table_string(lua, key, arena);
    if (english && phrases_newly_lack(reader->translation, english))
        arena_push(arena, &reader->course->untranslated, english);
    return english ? arena_string(arena, tr(reader->translation, english)) : NULL;
}

static CoursePlace read_place(lua_State *lua, int line)
{
#define X(name, word) word,
    static const char *const words[] = { COURSE_PLACES(X) };
#undef X
    const char *given = table_string(lua, "place", &sandbox_of(lua)->arena);
    if (!given)
        return PLACE_WHOLE;
    Suggestion suggestion = {.typed = given};
    for (CoursePlace place = 0; place < PLACE_COUNT; place++) {
        if (string_equal(given, words[place]))
            return place;
        suggestion_offer(&suggestion, words[place]);
    }
    sandbox_fail(lua, line, given, "there is no place '%s' on the map%p", given,
                 suggestion_hint(&sandbox_of(lua)->arena, &suggestion));
}

static int read_order(lua_State *lua)
{
    Sandbox *sandbox = sandbox_of(lua);
    CourseReader *reader = sandbox->context;
    Arena *arena = &sandbox->arena;
    run_lesson_file(lua, "course");
    reader->course->span =
        (Span){source_new(&reader->course->arena, sandbox->source->path, sandbox->source->text),
               (int)table_integer(lua, "defined_at", 0)};
    reader->course->title = read_heading(lua, reader, "title");
    table_each (lua, "lessons", i) {
        int line = (int)table_integer(lua, "line", 0);
        const char *path = find_lesson(lua, table_string(lua, "name", arena), line);
        if (!add_lesson(reader, path, read_heading(lua, reader, "part"), sandbox->diagnostics))
            sandbox_abandon(lua);
        array_last(&reader->course->lessons)->place = read_place(lua, reader->course->span.line);
    }
    return 0;
}

static bool list_in_order(CourseReader *reader, const char *path, Diagnostics *diagnostics)
{
    Phrases *translation = phrases_beside(path, reader->language, diagnostics);
    reader->translation = translation;
    Sandbox *sandbox =
        translation || !reader->language ? sandbox_open(path, NULL, diagnostics) : NULL;
    reader->order = sandbox;
    bool listed = sandbox && sandbox_protect(sandbox, read_order, reader, diagnostics);
    sandbox_close(sandbox);
    phrases_free(translation);
    return listed;
}

/* Without a course.lua, the files' names give the order. Machines may lie among them. */
static bool list_by_name(CourseReader *reader, const char *folder, Diagnostics *diagnostics)
{
    Arena *arena = &reader->course->arena;
    reader->course->title = folder;
    FolderListing names = folder_list(arena, folder, ".lua");
    array_each (name, &names) {
        const char *path = arena_format(arena, "%s/%s", folder, *name);
        bool is_hidden = **name == '.'; /* As an editor's backups and locks are. */
        if (!is_hidden && !path_is_machine(path) && !add_lesson(reader, path, NULL, diagnostics))
            return false;
    }
    return true;
}

static bool list_lessons(CourseReader *reader, const char *folder, Diagnostics *diagnostics)
{
    if (!path_is_folder(folder)) {
        report_error(diagnostics, NO_SPAN,
                     path_is_file(folder) ? MESSAGE("'%s' is a file, not a folder")
                                          : MESSAGE("there is no folder '%s'"),
                     folder);
        return false;
    }
    const char *order = arena_format(&reader->course->arena, "%s/" ORDER_FILE, folder);
    bool listed = path_is_file(order) ? list_in_order(reader, order, diagnostics)
                                      : list_by_name(reader, folder, diagnostics);
    if (listed && !reader->course->lessons.count)
        report_error(diagnostics, NO_SPAN,
                     "the folder '%s' holds no lesson; 'warpstep new NAME' writes one", folder);
    return listed && reader->course->lessons.count;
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
    const char *folder = course->folder = arena_string(&course->arena, found);
    free(found);
    if (list_lessons(&(CourseReader){.course = course, .language = language}, folder, diagnostics))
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
